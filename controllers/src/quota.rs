//! Keeps each ResourceQuota's status. Admission adds to its usage, and this counts it anew as objects change and go.

use std::sync::Arc;

use coracle_registry::{
    Change, Endpoint, Interest, ObjectKey, Record, StorageMap, Verb,
    quota::{Counted, Usage, in_scope, overdue_at},
};
use coracle_schema::{Object, Result, Scope, Tree, quantity::Quantity, time::Time};
use imbl::{OrdMap, OrdSet};
use serde_json::{Value, json};

use crate::{
    resources::{CUSTOM_RESOURCE_DEFINITIONS, PODS, RESOURCE_QUOTAS},
    runtime::{Context, Controller, Next, Queue},
};

#[derive(Clone, Default)]
pub struct QuotaUsage {
    by_namespace: OrdMap<String, OrdMap<ObjectKey, Tally>>,
}

/// What is used of one quota.
#[derive(Clone)]
struct Tally {
    /// The quota as it was last observed. The objects that it had been charged for by then have been observed too,
    /// so a write that is made on condition of this version can never undo a charge.
    record: Record,
    quota: Arc<Object>,
    /// The resources that it counts.
    counted: Vec<Arc<Endpoint>>,
    /// The sum of the shares, under each name that counts something which is served.
    used: OrdMap<String, Quantity>,
    shares: OrdMap<ObjectKey, Arc<Usage>>,
    /// When deleted Pods stop counting.
    overdue: OrdSet<(Time, ObjectKey)>,
}

impl Controller for QuotaUsage {
    type Key = ObjectKey;
    const NAME: &str = "resource-quota";
    const INTEREST: Interest = Interest::Everything;

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let record = change.record();
        if record.is(RESOURCE_QUOTAS) {
            self.observe_quota(change, context);
            queue.push(record.key());
        } else if record.is(CUSTOM_RESOURCE_DEFINITIONS) {
            let counting =
                |tally: &&Tally| tally.quota.at("spec.hard").get(format!("count/{}", record.name())).is_some();
            let concerned: Vec<_> =
                self.by_namespace.values().flat_map(OrdMap::values).filter(counting).cloned().collect();
            for Tally { record, quota, .. } in concerned {
                queue.push(record.key());
                self.insert(Tally::count(record, quota, context));
            }
        }
        let Some(tallies) = self.by_namespace.get_mut(record.namespace()) else { return };
        for quota in Vec::from_iter(tallies.keys().cloned()) {
            if tallies.get_mut(&quota).is_some_and(|tally| tally.observe(&record.key(), change.after(), context)) {
                queue.push(quota);
            }
        }
    }

    fn reserve(&mut self, key: &ObjectKey, context: &Context) {
        let Some(tally) = self.by_namespace.get_mut(key.namespace()).and_then(|tallies| tallies.get_mut(key)) else {
            return;
        };
        while let Some(due) = tally.overdue.get_min().filter(|(time, _)| *time <= context.now()).cloned() {
            tally.overdue.remove(&due);
            tally.observe(&due.1, context.get(&due.1).as_ref(), context);
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(tally) = self.tally(key) else { return Ok(Next::Idle) };
        let (hard, stored) = (tally.quota.at("spec.hard"), tally.quota.at("status.used"));
        // What nothing here can count is left to whoever wrote it.
        let used_of =
            |name| Some((name, tally.used.get(name).copied().or_else(|| stored.get(name)?.as_str()?.parse().ok())?));
        let used: Vec<(&str, Quantity)> = hard.entries("").filter_map(|(name, _)| used_of(name)).collect();
        let is_stored = |(name, amount): &(&str, Quantity)| stored[name].text("").parse().ok() == Some(*amount);
        if tally.quota.at("status.hard") != hard
            || used.len() != stored.entries("").count()
            || !used.iter().all(is_stored)
        {
            let status = json!({"hard": hard, "used": used.iter().map(|(name, amount)| (*name, amount.to_string())).collect::<Value>()});
            context.update_status(&tally.record, |quota| quota.set("status", status.clone())).await?;
        }
        Ok(tally.overdue.get_min().map_or(Next::Idle, |(time, _)| Next::At(*time)))
    }
}

impl QuotaUsage {
    fn tally(&self, quota: &ObjectKey) -> Option<&Tally> {
        self.by_namespace.get(quota.namespace())?.get(quota)
    }

    fn insert(&mut self, tally: Tally) {
        self.by_namespace.entry(tally.record.namespace().into()).or_default().insert(tally.record.key(), tally);
    }

    fn observe_quota(&mut self, change: &Change, context: &Context) {
        let (record, key) = (change.record().clone(), change.record().key());
        let old = self.by_namespace.get_mut(key.namespace()).and_then(|tallies| tallies.remove(&key));
        match (change.after().and_then(|record| record.object().ok()).map(Arc::new), old) {
            (Some(quota), Some(old)) if quota.at("spec") == old.quota.at("spec") => {
                self.insert(Tally { record, quota, ..old })
            }
            (Some(quota), _) => self.insert(Tally::count(record, quota, context)),
            (None, _) if self.by_namespace.get(key.namespace()).is_some_and(OrdMap::is_empty) => {
                self.by_namespace.remove(key.namespace());
            }
            (None, _) => {}
        }
    }
}

impl Tally {
    /// Counts what exists. Changes that this has run ahead of do no harm later, since each replaces a share.
    fn count(record: Record, quota: Arc<Object>, context: &Context) -> Self {
        let map = context.registry().storage_map();
        let (mut counted, mut used) = (Vec::<Arc<Endpoint>>::new(), OrdMap::new());
        for (name, _) in quota.entries("spec.hard") {
            if let Some(endpoint) = Counted::by(name).and_then(|resource| served(&map, resource)) {
                used.insert(name.to_owned(), Quantity::zero());
                if !counted.iter().any(|known| Arc::ptr_eq(known, endpoint)) {
                    counted.push(endpoint.clone());
                }
            }
        }
        let list = |endpoint: &Arc<Endpoint>| {
            context.registry().peek_all(&endpoint.api_version, &endpoint.name, record.namespace())
        };
        let objects: Vec<_> = counted.iter().flat_map(list).collect();
        let mut tally = Self { record, quota, counted, used, shares: OrdMap::new(), overdue: OrdSet::new() };
        objects.iter().for_each(|object| _ = tally.observe(&object.key(), Some(object), context));
        tally
    }

    /// Replaces one object's share, and tells whether that changed anything.
    fn observe(&mut self, key: &ObjectKey, object: Option<&Record>, context: &Context) -> bool {
        let waiting = self.overdue.len();
        let share = object.and_then(|object| self.share_of(object, context)).map(Arc::new);
        let old = match &share {
            Some(share) => self.shares.insert(key.clone(), share.clone()),
            None => self.shares.remove(key),
        };
        let returned = old.iter().flat_map(|old| old.iter()).map(|(name, amount)| (name, -*amount));
        for (name, amount) in
            returned.chain(share.iter().flat_map(|share| share.iter()).map(|(name, amount)| (name, *amount)))
        {
            self.used.get_mut(name).into_iter().for_each(|used| *used += amount);
        }
        old != share || waiting != self.overdue.len()
    }

    fn share_of(&mut self, record: &Record, context: &Context) -> Option<Usage> {
        let map = context.registry().storage_map();
        let resource = Counted::at(map.endpoint_for_key(&record.key())?);
        self.counted.iter().find(|counted| Counted::at(counted) == resource)?;
        let (object, now) =
            (record.object().ok().filter(|object| in_scope(&self.quota, resource, object))?, context.now());
        self.overdue
            .extend(overdue_at(&object).filter(|time| record.is(PODS) && *time > now).map(|time| (time, record.key())));
        let mut share = resource.usage(&object, now);
        share.retain(|name, _| self.used.contains_key(name));
        Some(share)
    }
}

fn served<'a>(map: &'a StorageMap, resource: Counted<'_>) -> Option<&'a Arc<Endpoint>> {
    let mut named = map.group_versions().iter().filter_map(|version| version.endpoints.get(resource.plural));
    named.find(|endpoint| {
        endpoint.group() == resource.group
            && endpoint.scope == Scope::Namespaced
            && endpoint.verbs().contains(&Verb::List)
    })
}
