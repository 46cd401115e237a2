//! The controller of Fleets and GameServerSets.
//!
//! They are one controller so that a Fleet decides on its sets' servers as they are, and not on a status that lags.

mod fleet;
mod members;
mod rollout;
mod set;
mod tally;
pub(crate) mod view;

use std::sync::Arc;

use coracle_controllers::runtime::{Context, Controller, Index, Next, Queue};
use coracle_registry::{Change, Interest, ObjectKey, Record, ResourceName};
use coracle_schema::{Result, Tree};
use imbl::HashMap;
use members::Members;
use serde_json::json;
use view::{Group, Status};

use crate::{
    census::{Census, Server},
    names::{self, FLEET_LABEL, FLEETS, GAME_SERVERS, SET_LABEL, SETS},
    server::State,
};

#[derive(Clone, Default)]
pub(crate) struct Fleets {
    census: Census,
    /// The Fleets and the sets.
    groups: HashMap<ObjectKey, Arc<Group>>,
    /// The sets of each Fleet, by its uid.
    sets: Index<String>,
    /// The servers of each set, by its uid.
    members: HashMap<String, Members>,
    /// What each Fleet's `status.allocations` is to say.
    allocations: HashMap<ObjectKey, i64>,
}

impl Controller for Fleets {
    type Key = ObjectKey;
    const NAME: &str = names::CONTROLLER;
    const MANAGER: &str = names::MANAGER;
    const INTEREST: Interest = Interest::In(&[FLEETS, SETS, GAME_SERVERS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        if change.record().is(GAME_SERVERS) {
            self.observe_server(change, queue);
        } else {
            self.observe_group(change, queue);
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        match self.groups.get(key) {
            None => Ok(Next::Idle),
            Some(fleet) if key.is(FLEETS) => self.reconcile_fleet(fleet, context).await.map(|()| Next::Idle),
            Some(set) => set::reconcile(set, &self.members_of(set), &self.census, context).await,
        }
    }
}

impl Fleets {
    fn observe_group(&mut self, change: &Change, queue: &mut Queue<ObjectKey>) {
        let (record, key) = (change.record(), change.record().key());
        let group = change.after().and_then(|record| Group::of(record).ok());
        if record.is(SETS) {
            self.sets.update(change, |set| owner(set, FLEET_LABEL).map(String::from));
            let sets = change.before().into_iter().chain(change.after());
            queue.extend(sets.filter_map(|set| owner_key(set, FLEET_LABEL, FLEETS)));
        }
        let Some(group) = group else {
            self.groups.remove(&key);
            self.allocations.remove(&key);
            return self.forget_if_unused(record.uid(), &key);
        };
        if record.is(SETS) {
            self.members.entry(record.uid().into()).or_default().follow(&group);
        } else {
            let stored = group.status.as_ref().and_then(|status| status.allocations);
            self.allocations.entry(key.clone()).or_insert(stored.unwrap_or_default());
        }
        self.groups.insert(key.clone(), group.into());
        queue.push(key);
    }

    fn observe_server(&mut self, change: &Change, queue: &mut Queue<ObjectKey>) {
        let [before, after] = self.census.observe(change);
        if let (Some(before), Some(after)) = (&before, &after) {
            self.count_allocation(before, after, queue);
        }
        let set_of = |server: &Arc<Server>| {
            let uid = owner(&server.record, SET_LABEL)?.to_owned();
            Some((server.clone(), uid, owner_key(&server.record, SET_LABEL, SETS)?))
        };
        if let Some((server, uid, set)) = before.as_ref().and_then(set_of) {
            self.members.get_mut(&uid).into_iter().for_each(|members| members.remove(&server));
            self.forget_if_unused(&uid, &set);
            queue.push(set);
        }
        if let Some((server, uid, set)) = after.as_ref().and_then(set_of) {
            self.members.entry(uid).or_default().insert(&server);
            queue.push(set);
        }
    }

    fn count_allocation(&mut self, before: &Server, after: &Server, queue: &mut Queue<ObjectKey>) {
        if before.state() != State::Allocated
            && after.state() == State::Allocated
            && let Some(fleet) = after.record.label(FLEET_LABEL).map(|name| FLEETS.key(after.record.namespace(), name))
            && let Some(count) = self.allocations.get_mut(&fleet)
        {
            *count = count.saturating_add(1);
            queue.push(fleet);
        }
    }

    /// Servers may outlive their set, and a set its servers.
    fn forget_if_unused(&mut self, uid: &str, set: &ObjectKey) {
        let exists = self.groups.get(set).is_some_and(|set| set.record.uid() == uid);
        if !exists && self.members.get(uid).is_some_and(Members::is_empty) {
            self.members.remove(uid);
        }
    }

    fn members_of(&self, set: &Group) -> Members {
        self.members.get(set.record.uid()).cloned().unwrap_or_default()
    }
}

/// The uid of an object's controller. As in Agones, taking away the label that names it also sets the object free.
fn owner<'a>(record: &'a Record, label: &str) -> Option<&'a str> {
    record.controller().filter(|owner| record.label(label) == Some(&owner.name)).map(|owner| owner.uid.as_str())
}

fn owner_key(record: &Record, label: &str, resource: ResourceName) -> Option<ObjectKey> {
    owner(record, label).and(record.label(label)).map(|name| resource.key(record.namespace(), name))
}

async fn write_status(group: &Group, status: &Status, context: &Context) -> Result<()> {
    if group.status.as_ref() != Some(status) {
        context.update_status(&group.record, |object| object.set("status", json!(status))).await?;
    }
    Ok(())
}
