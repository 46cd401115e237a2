//! The step of every write that settles who owns which field.

use coracle_schema::{
    Kind, Object, Tree,
    check::{check, metadata},
    ownership::{Managers, Reach, Writer},
};

use crate::{Endpoint, Handler, Record, Registry, Request};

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
        // Names that are too long or unprintable are left for validation to find.
        if sent.is_some_and(|sent| !check(&sent, metadata::managed_fields).is_empty()) {
            managers.write_into(&mut object);
        }
        Draft { object, managers, is_applied: false }
    }

    pub(crate) fn with_writer<T>(&self, request: &Request, write: impl FnOnce(Writer<'_>) -> T) -> T {
        let endpoint = &*request.endpoint;
        write(Writer {
            kind: &endpoint.kind,
            manager: &request.field_manager,
            subresource: endpoint.subresource().unwrap_or_default(),
            reach: reach(endpoint),
            now: self.clock().now(),
            has_version: &|api_version| self.has_version(endpoint, api_version),
        })
    }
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
