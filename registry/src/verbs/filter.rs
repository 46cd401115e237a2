//! Which objects a list or a watch is about.

use std::sync::Arc;

use coracle_schema::{
    ApiError, Dialect, Result, Scope,
    go::quote,
    names,
    selector::{LabelSelector, Operator, Term},
};
use coracle_storage::{Entry, KeyRange};

use super::ListOptions;
use crate::{Record, Request, Resource, Summary, key, record::summary_of, summary::label_bits};

/// A request's selectors, resolved against its resource.
pub(super) struct Filter {
    pub resource: Arc<Resource>,
    labels: LabelSelector,
    /// The bits that every matching object has in its summary, in the version in which it is stored.
    label_bits: u64,
    fields: Vec<(Source, Term)>,
    /// What the keys of the objects in scope begin with.
    pub prefix: coracle_storage::Key,
    /// The narrowest range that holds every match.
    pub range: KeyRange,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Name,
    Namespace,
    Selectable(usize),
}

impl Filter {
    pub fn new(request: &Request, options: &ListOptions) -> Result<Self> {
        let resource = request.resource()?.clone();
        let resolve = |term: &Term| Ok((source(&resource, &term.field)?, term.clone()));
        let fields = options.field_selector.terms().iter().map(resolve).collect::<Result<Vec<_>>>()?;
        let exact = |wanted| {
            let term = fields.iter().find(|(source, term)| *source == wanted && !term.negated)?;
            Some(term.1.value.as_str()).filter(|value| !value.is_empty() && names::path_segment(value).is_empty())
        };
        let namespace = match (resource.scope, request.namespace.as_str()) {
            (Scope::Namespaced, "") => exact(Source::Namespace),
            (_, namespace) => Some(namespace),
        };
        let key_of = |name| key::object(&request.endpoint.key_prefix, namespace.unwrap_or_default(), name);
        let prefix = key_of("");
        let range = match namespace.and(exact(Source::Name)) {
            Some(name) => KeyRange::single(key_of(name)),
            None => KeyRange::prefix(prefix.clone()),
        };
        let labels = options.label_selector.clone();
        let required =
            labels.requirements().iter().map(|requirement| match (&requirement.operator, &*requirement.values) {
                (Operator::Equals | Operator::DoubleEquals | Operator::In, [value]) => {
                    label_bits(&requirement.key, value)
                }
                _ => 0,
            });
        let label_bits = if resource.keeps_labels() { required.fold(0, |all, bits| all | bits) } else { 0 };
        Ok(Self { label_bits, resource, labels, fields, prefix, range })
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty() && self.fields.is_empty()
    }

    /// Whether a stored object matches, or has to be converted to tell.
    #[inline]
    pub fn may_match(&self, entry: &Entry<Summary>) -> bool {
        let has_bits = || summary_of(entry).label_bits & self.label_bits == self.label_bits;
        (self.label_bits == 0 || has_bits()) && self.may_match_in_full(entry)
    }

    fn may_match_in_full(&self, entry: &Entry<Summary>) -> bool {
        if self.is_empty() || !self.resource.must_convert(entry) {
            return self.matches(entry);
        }
        !self.resource.keeps_labels() || self.matches_labels(summary_of(entry))
    }

    /// Whether an object that [may match](Self::may_match) does, now that it is in the resource's version.
    pub fn confirms(&self, record: &Record) -> bool {
        !record.is_converted() || self.matches(&record.entry)
    }

    pub fn matches(&self, entry: &Entry<Summary>) -> bool {
        if self.is_empty() {
            return true;
        }
        let summary = summary_of(entry);
        let value = |source| match source {
            Source::Name => key::name(&entry.key),
            Source::Namespace => key::namespace(&entry.key),
            Source::Selectable(index) => summary.field(&self.resource.selectable, index, &entry.value),
        };
        self.matches_labels(summary) && self.fields.iter().all(|(source, term)| term.matches(value(*source)))
    }

    fn matches_labels(&self, summary: &Summary) -> bool {
        self.labels.matches(|wanted| summary.labels().find_map(|(key, value)| (key == wanted).then_some(value)))
    }
}

fn source(resource: &Resource, field: &str) -> Result<Source> {
    let has_own_fields = !resource.selectable.is_empty() || resource.kind.dialect == Dialect::Custom;
    match (field, resource.selectable.iter().position(|selectable| selectable.name == field)) {
        (_, Some(index)) => Ok(Source::Selectable(index)),
        ("metadata.name", _) => Ok(Source::Name),
        ("metadata.namespace", _) if resource.scope == Scope::Namespaced || !has_own_fields => Ok(Source::Namespace),
        _ if has_own_fields => Err(ApiError::bad_request(format_args!("field label not supported: {field}"))),
        _ => Err(ApiError::bad_request(format_args!(
            "{} is not a known field selector: only \"metadata.name\", \"metadata.namespace\"",
            quote(field)
        ))),
    }
}
