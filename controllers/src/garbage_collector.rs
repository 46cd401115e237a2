//! Deletes objects whose owners are gone, and carries out foreground and orphan deletion.

use coracle_registry::{Change, DeleteOptions, Interest, ObjectKey, Propagation, Record};
use coracle_schema::{
    ApiError, OwnerReference, Result, Scope, Tree,
    check::metadata::{FOREGROUND_FINALIZER, ORPHAN_FINALIZER},
};
use imbl::{OrdMap, OrdSet};

use crate::{
    resources::NAMESPACES,
    runtime::{Context, Controller, Index, Next, Notice, Queue},
};

/// Every map is by the owner's uid.
#[derive(Clone, Default)]
pub struct GarbageCollector {
    dependents: Index<String>,
    /// The dependents that a foreground deletion waits for.
    blockers: Index<String>,
    /// The deleted owners that a finalizer of this controller's still keeps.
    waiting: OrdMap<String, (ObjectKey, Propagation)>,
    /// Owners that were seen to go and still have dependents. Their kind may have gone too, with its definition.
    gone: OrdSet<String>,
}

/// What an owner means for its dependent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    /// It keeps the dependent alive.
    Present,
    /// It does not exist where the reference points.
    Absent,
    /// It waits for the dependent to go.
    Waiting,
    /// It lets the dependent live on without it.
    Orphaning,
    /// It is namespaced and the dependent is not, so nothing can be said of it.
    OutOfScope,
}

impl Controller for GarbageCollector {
    type Key = ObjectKey;
    const NAME: &str = "garbage-collector";
    const INTEREST: Interest = Interest::Everything;

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        let [before, after] = [change.before(), change.after()].map(|record| record.map_or(&[][..], Record::owners));
        if before != after {
            self.dependents.update(change, |record| owner_uids(record, |_| true));
            self.blockers.update(change, |record| owner_uids(record, blocks));
            for owner in before {
                queue.extend(self.waiting.get(&owner.uid).map(|(key, _)| key.clone()));
                if self.dependents.count(&owner.uid) == 0 {
                    self.gone.remove(&owner.uid);
                }
            }
            queue.extend((!after.is_empty()).then(|| change.record().key()));
        }
        match change {
            Change::Deleted(owner) => self.observe_removal(owner, queue),
            _ if change.record().is_deleting() => self.observe_deletion(change.record(), queue),
            _ => {}
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(record) = context.get(key) else { return Ok(Next::Idle) };
        let finished = self.waiting.get(record.uid()).and_then(|(_, propagation)| match propagation {
            Propagation::Orphan => (self.dependents.count(record.uid()) == 0).then_some(ORPHAN_FINALIZER),
            _ => (self.blockers.count(record.uid()) == 0).then_some(FOREGROUND_FINALIZER),
        });
        let Some(finalizer) = finished else { return self.follow_owners(&record, context).await };
        context.update(&record, |owner| owner.remove_finalizer(finalizer)).await?;
        Ok(Next::Again)
    }
}

impl GarbageCollector {
    fn observe_removal(&mut self, owner: &Record, queue: &mut Queue<ObjectKey>) {
        self.waiting.remove(owner.uid());
        if self.dependents.count(owner.uid()) > 0 {
            self.gone.insert(owner.uid().into());
            queue.extend(self.dependents.get(owner.uid()).cloned());
        }
    }

    fn observe_deletion(&mut self, owner: &Record, queue: &mut Queue<ObjectKey>) {
        let finalizers = owner.finalizers();
        let policies = [(ORPHAN_FINALIZER, Propagation::Orphan), (FOREGROUND_FINALIZER, Propagation::Foreground)];
        let Some((_, propagation)) = policies.into_iter().find(|(name, _)| finalizers.iter().any(|own| own == name))
        else {
            self.waiting.remove(owner.uid());
            return;
        };
        let entry = (owner.key(), propagation);
        if self.waiting.insert(owner.uid().into(), entry.clone()) != Some(entry) {
            queue.extend(self.dependents.get(owner.uid()).cloned().chain([owner.key()]));
        }
    }

    async fn follow_owners(&self, dependent: &Record, context: &Context) -> Result<Next> {
        let classify = |reference| Ok((self.classify(reference, dependent, context)?, reference));
        let owners = dependent.owners().iter().map(classify).collect::<Result<Vec<_>>>()?;
        let any = |wanted| owners.iter().any(|(owner, _)| *owner == wanted);
        for (owner, reference) in &owners {
            if matches!(owner, Owner::Absent | Owner::OutOfScope) && !self.gone.contains(&reference.uid) {
                report_if_misplaced(reference, dependent, context).await;
            }
        }

        let uids_of = |wanted: &[Owner]| -> Vec<&str> {
            owners.iter().filter(|(owner, _)| wanted.contains(owner)).map(|(_, reference)| &*reference.uid).collect()
        };
        if any(Owner::Orphaning) {
            forget_owners(dependent, &uids_of(&[Owner::Orphaning]), context).await?;
        } else if owners.is_empty() || dependent.is_deleting() || any(Owner::OutOfScope) {
            return Ok(Next::Idle);
        } else if any(Owner::Present) {
            forget_owners(dependent, &uids_of(&[Owner::Absent, Owner::Waiting]), context).await?;
        } else if any(Owner::Waiting) && self.dependents.count(dependent.uid()) > 0 {
            self.delete_in_foreground(dependent, context).await?;
        } else {
            let finalizers = dependent.finalizers();
            let has_own_policy =
                finalizers.iter().any(|name| [ORPHAN_FINALIZER, FOREGROUND_FINALIZER].contains(&&**name));
            let propagation = (!has_own_policy).then_some(Propagation::Background);
            context.delete(dependent, DeleteOptions { propagation, ..DeleteOptions::default() }).await?;
        }
        Ok(Next::Idle)
    }

    fn classify(&self, reference: &OwnerReference, dependent: &Record, context: &Context) -> Result<Owner> {
        let waiting = self.waiting.get(&reference.uid).map(|(_, propagation)| *propagation);
        if waiting == Some(Propagation::Orphan) {
            return Ok(Owner::Orphaning);
        }
        let map = context.registry().storage_map();
        let endpoint = map.endpoint_for_kind(&reference.api_version, &reference.kind);
        let namespace = match endpoint.map(|endpoint| endpoint.scope) {
            Some(Scope::Namespaced) if dependent.namespace().is_empty() => return Ok(Owner::OutOfScope),
            _ if self.gone.contains(&reference.uid) => return Ok(Owner::Absent),
            Some(Scope::Namespaced) => dependent.namespace(),
            _ => "",
        };
        // The kind may yet be installed, so the dependent stays and is tried again.
        let endpoint = endpoint.ok_or_else(|| {
            ApiError::internal(format_args!(
                "its owner's kind {}/{} is not served",
                reference.api_version, reference.kind
            ))
        })?;
        Ok(match context.registry().peek(&endpoint.api_version, &endpoint.name, namespace, &reference.name) {
            Some(owner) if owner.uid() == reference.uid && waiting.is_some() => Owner::Waiting,
            Some(owner) if owner.uid() == reference.uid => Owner::Present,
            _ => Owner::Absent,
        })
    }

    /// If one of its own dependents already waits, the two may form a cycle, so it ceases to block its owners first.
    async fn delete_in_foreground(&self, record: &Record, context: &Context) -> Result<()> {
        let mut dependents = self.dependents.get(record.uid()).filter_map(|key| context.get(key));
        let may_be_cycle = dependents.any(|dependent| self.waiting.contains_key(dependent.uid()));
        let mut record = record.clone();
        if may_be_cycle {
            let unblock = context.update(&record, |object| {
                let references = object.items_mut("metadata.ownerReferences").iter_mut();
                references
                    .filter(|owner| owner.flag("blockOwnerDeletion"))
                    .for_each(|owner| owner.set("blockOwnerDeletion", false));
            });
            record = unblock.await?;
        }
        let propagation = Some(Propagation::Foreground);
        context.delete(&record, DeleteOptions { propagation, ..DeleteOptions::default() }).await
    }
}

fn blocks(owner: &OwnerReference) -> bool {
    owner.block_owner_deletion == Some(true)
}

fn owner_uids(record: &Record, wanted: fn(&OwnerReference) -> bool) -> Vec<String> {
    record.owners().iter().filter(|owner| wanted(owner)).map(|owner| owner.uid.clone()).collect()
}

async fn forget_owners(dependent: &Record, uids: &[&str], context: &Context) -> Result<()> {
    if !uids.is_empty() {
        let is_kept = |owner: &serde_json::Value| !uids.contains(&owner.text("uid"));
        context.update(dependent, |object| object.retain("metadata.ownerReferences", is_kept)).await?;
    }
    Ok(())
}

/// Tells the user why an owner that exists in another namespace does not count.
async fn report_if_misplaced(reference: &OwnerReference, dependent: &Record, context: &Context) {
    let OwnerReference { api_version, kind, name, uid, .. } = reference;
    let map = context.registry().storage_map();
    let Some(endpoint) = map.endpoint_for_kind(api_version, kind) else { return };
    let is_home = |namespace: &Record| {
        let owner = context.registry().peek(api_version, &endpoint.name, namespace.name(), name);
        owner.is_some_and(|owner| owner.uid() == uid)
    };
    if context.list(NAMESPACES, "").iter().any(is_home) {
        let namespace = dependent.namespace();
        let message = format!(
            "ownerRef [{api_version}/{kind}, namespace: {namespace}, name: {name}, uid: {uid}] \
             does not exist in namespace \"{namespace}\""
        );
        let notice = Notice::warning("garbage-collector-controller", "OwnerRefInvalidNamespace", message);
        context.report(dependent, notice).await;
    }
}
