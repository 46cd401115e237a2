//! The step of every write that settles who owns which field.

use coracle_schema::{
    Kind, Object, Result, Tree,
    check::{check, metadata},
    go::quote,
    ownership::{Managers, Reach, Writer},
};
use serde_json::Value;

use crate::{Endpoint, Handler, Record, Registry, Request, Review, versions::OtherVersions};

/// What a write wants to store. The managers travel beside the tree, where no strategy can lose them.
pub(super) struct Draft {
    pub object: Object,
    pub managers: Managers,
    /// An apply cannot do without its managers. Other writes drop them to make an object fit.
    pub is_applied: bool,
}

impl Draft {
    /// The answer to a write that stores nothing.
    pub fn into_transient(mut self, kind: &Kind) -> Record {
        self.managers.write_into(&mut self.object);
        Record::transient(&self.object, kind)
    }
}

/// An object as it is before a write, in the kind that the request's endpoint shows.
pub(super) struct Before<'a> {
    pub object: &'a Object,
    pub managers: Managers,
}

impl Registry {
    /// Gives the request's manager the fields that it creates or changes.
    pub(super) fn track(&self, request: &Request, old: Option<Before<'_>>, mut object: Object) -> Draft {
        let (old, stored) = old.map(|old| (&**old.object, old.managers)).unzip();
        let sent = object.remove("metadata.managedFields").filter(|_| request.endpoint.subresource().is_none());
        let managers = self.with_writer(request, |writer| {
            let managers = sent.as_ref().and_then(|sent| writer.managers_sent(sent)).or(stored).unwrap_or_default();
            writer.update(old, &object, managers)
        });
        if sent.is_some_and(|sent| has_faults(&sent)) {
            managers.write_into(&mut object);
        }
        Draft { object, managers, is_applied: false }
    }

    /// Runs mutating admission, in which a webhook may put other managers into the object.
    pub(super) async fn mutate_owned(
        &self,
        object: &mut Object,
        managers: &mut Managers,
        review: Review<'_>,
    ) -> Result<()> {
        self.run_mutating_admission(object, &review.owned_by(managers)).await?;
        let Some(entries) = object.remove("metadata.managedFields") else { return Ok(()) };
        match self.with_writer(review.request, |writer| writer.managers_sent(&entries)) {
            Some(changed) => *managers = changed,
            None => review.request.warn([spoiled(&entries)]),
        }
        if has_faults(&entries) {
            managers.write_into(object);
        }
        Ok(())
    }

    pub(crate) fn with_writer<T>(&self, request: &Request, write: impl FnOnce(Writer<'_>) -> T) -> T {
        let endpoint = &*request.endpoint;
        write(Writer {
            kind: &endpoint.kind,
            manager: &request.field_manager,
            subresource: endpoint.subresource().unwrap_or_default(),
            reach: reach(endpoint),
            now: self.clock().now(),
            versions: &OtherVersions { registry: self, request },
        })
    }
}

/// Names that are too long or unprintable are put back into the tree, for validation to find.
fn has_faults(entries: &Value) -> bool {
    !check(entries, metadata::managed_fields).is_empty()
}

/// The warning for managers that admission has made unreadable.
fn spoiled(entries: &Value) -> String {
    let fault = |(index, entry): (usize, &Value)| match entry.text("fieldsType") {
        _ if !matches!(entry.text("operation"), "Apply" | "Update") => {
            Some("operation must be `Apply` or `Update`".into())
        }
        _ if !entry.has("apiVersion") => Some("apiVersion must not be empty".into()),
        "FieldsV1" => None,
        "" => Some(format!("missing fieldsType in managed fields entry {index}")),
        other => Some(format!("invalid fieldsType {} in managed fields entry {index}", quote(other))),
    };
    format!(
        ".metadata.managedFields was in an invalid state after admission; this could be caused by an outdated mutating \
         admission controller; please fix your requests: {}",
        entries.items("").iter().enumerate().find_map(fault).unwrap_or("error decoding set".into())
    )
}

/// Unless a strategy says otherwise, `status` writes all but the spec, and the other endpoints all but the status.
fn reach(endpoint: &Endpoint) -> Reach {
    let (resource, own) = match &endpoint.handler {
        Handler::Objects(resource) => (resource, resource.strategy.reach()),
        Handler::Part(resource, part) => (resource, part.reach()),
        _ => return Reach::ALL,
    };
    own.unwrap_or_else(|| match endpoint.subresource() {
        Some("status") => Reach::all_but(&["spec"]),
        _ if resource.subresources.iter().any(|(name, _)| *name == "status") => Reach::all_but(&["status"]),
        _ => Reach::ALL,
    })
}
