//! Empties a deleted namespace, its Pods first, and then lets it go.

use coracle_registry::{Change, DeleteOptions, Interest, ObjectKey, Propagation, Record};
use coracle_schema::{Object, Result, Tree, conditions, time::Time};
use imbl::OrdMap;
use serde_json::json;

use super::contents::{self, Contents};
use crate::{
    resources::{NAMESPACES, PODS},
    runtime::{Context, Controller, Next, Queue},
};

const FINALIZER: &str = "kubernetes";

/// A key is a terminating namespace's, or that of an object to delete in one.
#[derive(Clone, Default)]
pub struct NamespaceDeletion {
    terminating: OrdMap<String, Contents>,
}

impl Controller for NamespaceDeletion {
    type Key = ObjectKey;
    const NAME: &str = "namespace";
    const INTEREST: Interest = Interest::Everything;

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let record = change.record();
        if record.is(NAMESPACES) {
            return self.observe_namespace(change, queue, context);
        }
        let Some(contents) = self.terminating.get_mut(record.namespace()) else {
            // A create that was admitted just before its namespace was deleted may be stored after it is gone.
            if matches!(change, Change::Added(_)) && is_doomed(record.namespace(), context) {
                queue.push(record.key());
            }
            return;
        };
        let had_pods = contents.has_pods();
        match change.after() {
            Some(record) => contents.insert(record, context),
            None => contents.remove(&record.key()),
        }
        if had_pods && !contents.has_pods() {
            queue.extend(contents.keys().cloned());
        }
        queue.extend(change.after().filter(|record| !record.is_deleting()).map(Record::key));
        queue.push(NAMESPACES.key("", record.namespace()));
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        match context.get(key) {
            Some(namespace) if key.is(NAMESPACES) => self.report_and_release(namespace, context).await?,
            Some(object)
                if !object.is_deleting() && is_doomed(key.namespace(), context) && !self.waits_for_pods(key) =>
            {
                let propagation = Some(Propagation::Background);
                context.delete(&object, DeleteOptions { propagation, ..DeleteOptions::default() }).await?;
            }
            _ => {}
        }
        Ok(Next::Idle)
    }
}

impl NamespaceDeletion {
    fn waits_for_pods(&self, key: &ObjectKey) -> bool {
        !key.is(PODS) && self.terminating.get(key.namespace()).is_some_and(Contents::has_pods)
    }

    fn observe_namespace(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let name = change.record().name();
        if !change.after().is_some_and(Record::is_deleting) {
            self.terminating.remove(name);
            return;
        }
        if !self.terminating.contains_key(name) {
            let mut contents = Contents::default();
            contents::list(name, context).iter().for_each(|record| contents.insert(record, context));
            queue.extend(contents.keys().cloned());
            self.terminating.insert(name.into(), contents);
        }
        queue.push(change.record().key());
    }

    async fn report_and_release(&self, namespace: Record, context: &Context) -> Result<()> {
        let Some(contents) = self.terminating.get(namespace.name()).filter(|_| namespace.is_deleting()) else {
            return Ok(());
        };
        if !namespace.object()?.texts("spec.finalizers").any(|name| name == FINALIZER) {
            return Ok(());
        }
        let now = context.now();
        let namespace = context.update_status(&namespace, |object| set_conditions(object, contents, now)).await?;
        if contents.is_empty() && contents::list(namespace.name(), context).is_empty() {
            let release = |object: &mut Object| object.retain("spec.finalizers", |name| name != FINALIZER);
            context.update_part(&namespace, "finalize", release).await?;
        }
        Ok(())
    }
}

fn is_doomed(namespace: &str, context: &Context) -> bool {
    !namespace.is_empty() && context.get(&NAMESPACES.key("", namespace)).is_none_or(|record| record.is_deleting())
}

fn set_conditions(namespace: &mut Object, contents: &Contents, now: Time) {
    // A cluster counts nothing until the Pods are gone.
    let nothing = Contents::default();
    let contents = if contents.has_pods() { &nothing } else { contents };
    let resources = contents.remaining_resources().map(|which| format!("Some resources are remaining: {which}"));
    let finalizers = contents
        .remaining_finalizers()
        .map(|which| format!("Some content in the namespace has finalizers remaining: {which}"));
    let stages = [
        ("NamespaceDeletionDiscoveryFailure", "ResourcesDiscovered", "All resources successfully discovered", None),
        (
            "NamespaceDeletionGroupVersionParsingFailure",
            "ParsedGroupVersions",
            "All legacy kube types successfully parsed",
            None,
        ),
        (
            "NamespaceDeletionContentFailure",
            "ContentDeleted",
            "All content successfully deleted, may be waiting on finalization",
            None,
        ),
        (
            "NamespaceContentRemaining",
            "ContentRemoved",
            "All content successfully removed",
            resources.as_deref().map(|message| ("SomeResourcesRemain", message)),
        ),
        (
            "NamespaceFinalizersRemaining",
            "ContentHasNoFinalizers",
            "All content-preserving finalizers finished",
            finalizers.as_deref().map(|message| ("SomeFinalizersRemain", message)),
        ),
    ];
    for (kind, reason, message, obstacle) in stages {
        let status = conditions::status(obstacle.is_some());
        let (reason, message) = obstacle.unwrap_or((reason, message));
        conditions::set(namespace, json!({"type": kind, "status": status, "reason": reason, "message": message}), now);
    }
}
