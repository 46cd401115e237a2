//! Who owns what: the members of each owner, and those that it has to adopt or release.

use std::sync::Arc;

use coracle_registry::{Change, ObjectKey, Record, ResourceName};
use coracle_schema::{Result, Tree, selector::LabelSelector};
use futures_util::future::join_all;
use imbl::{OrdMap, OrdSet};
use serde::Deserialize;
use serde_json::Value;

use super::{BURST, Owner, OwnerKind, Sign, Totals, View, in_namespace};
use crate::{
    resources::REPLICATION_CONTROLLERS,
    runtime::{Context, Queue},
};

/// What a controller reads of the objects that its kind owns.
pub trait Member: Clone {
    const RESOURCE: ResourceName;

    fn read(record: &Record) -> Result<Self>;

    fn record(&self) -> &Record;
}

/// One owner's members.
#[derive(Clone)]
pub struct Brood<M, T> {
    pub members: OrdMap<ObjectKey, Arc<M>>,
    pub totals: T,
}

/// All owners of one kind, with their members of another.
#[derive(Clone)]
pub struct Family<M, T = ()> {
    kind: &'static OwnerKind,
    owners: OrdMap<ObjectKey, Parent>,
    /// By the owner's key and uid. The owner need not exist.
    broods: OrdMap<(ObjectKey, Arc<str>), Brood<M, T>>,
    /// The members that have no controller.
    orphans: OrdMap<ObjectKey, Record>,
    /// For each owner, the members that it has to adopt or release.
    unsettled: OrdMap<ObjectKey, OrdSet<ObjectKey>>,
}

#[derive(Clone)]
struct Parent {
    record: Record,
    /// A kind without a selector keeps just what it has made.
    selector: Option<Arc<LabelSelector>>,
    owns_name: fn(&str, &str) -> bool,
}

impl Parent {
    fn selects(&self, member: &Record) -> Option<bool> {
        self.selector.as_ref().map(|selector| {
            selector.matches(|key| member.label(key)) && (self.owns_name)(self.record.name(), member.name())
        })
    }

    fn has_to_settle(&self, member: &Record) -> bool {
        match member.controller() {
            None => !member.is_deleting() && self.selects(member) == Some(true),
            Some(owner) => owner.uid == self.record.uid() && self.selects(member) == Some(false),
        }
    }
}

impl<M: Member, T: Totals<M>> Family<M, T> {
    pub fn new(kind: &'static OwnerKind) -> Self {
        Self { kind, owners: OrdMap::new(), broods: OrdMap::new(), orphans: OrdMap::new(), unsettled: OrdMap::new() }
    }

    /// Follows a change of any object, and queues the owners that it concerns.
    pub fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>) {
        let record = change.record();
        if record.is(M::RESOURCE) {
            change.before().inspect(|before| self.count(before, Sign::Leaves, queue));
            change.after().inspect(|after| self.count(after, Sign::Joins, queue));
        } else if record.is(self.kind.resource) {
            self.observe_owner(record.key(), change.after());
            queue.push(record.key());
        }
    }

    /// The keys of the owners in a namespace.
    pub fn owners_in<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = ObjectKey> {
        in_namespace(&self.owners, self.kind.resource, namespace).map(|(key, _)| key.clone())
    }

    /// The keys of all owners.
    pub fn owners(&self) -> impl Iterator<Item = ObjectKey> {
        self.owners.keys().cloned()
    }

    /// The members of an owner.
    pub fn brood(&self, owner: &Record) -> Brood<M, T> {
        self.broods.get(&(owner.key(), owner.uid().into())).cloned().unwrap_or_default()
    }

    /// An owner whose members are just those that it selects. `None` means that there is nothing to do until the next
    /// change is observed: the owner is gone or has changed, or has just adopted or released some.
    pub async fn settled<'a>(&self, key: &ObjectKey, context: &'a Context) -> Result<Option<Owner<'a>>> {
        let is_current =
            |parent: &&Parent| context.get(key).is_some_and(|now| now.revision() == parent.record.revision());
        let Some(parent) = self.owners.get(key).filter(is_current) else { return Ok(None) };
        let owner = Owner { record: parent.record.clone(), kind: self.kind, context };
        let Some(unsettled) = self.unsettled.get(key).filter(|_| !owner.record.is_deleting()) else {
            return Ok(Some(owner));
        };
        let members = unsettled.iter().take(BURST).filter_map(|key| context.get(key));
        let members: Vec<_> = members.filter(|member| parent.has_to_settle(member)).collect();
        join_all(members.iter().map(|member| settle(&owner, member))).await.into_iter().collect::<Result<()>>()?;
        Ok(None)
    }

    fn count(&mut self, member: &Record, sign: Sign, queue: &mut Queue<ObjectKey>) {
        let (key, resource) = (member.key(), self.kind.resource);
        let Some(controller) = member.controller() else {
            match sign {
                Sign::Joins => self.orphans.insert(key.clone(), member.clone()),
                Sign::Leaves => self.orphans.remove(&key),
            };
            for (owner, _) in in_namespace(&self.owners, resource, member.namespace())
                .filter(|(_, parent)| parent.has_to_settle(member))
            {
                sign.apply_in(&mut self.unsettled, owner, key.clone());
                queue.push(owner.clone());
            }
            return;
        };
        if controller.kind != self.kind.name {
            return;
        }
        let owner = resource.key(member.namespace(), &controller.name);
        if self.owners.get(&owner).is_some_and(|parent| parent.has_to_settle(member)) {
            sign.apply_in(&mut self.unsettled, &owner, key.clone());
        }
        let place = (owner.clone(), controller.uid.as_str().into());
        let brood = self.broods.entry(place.clone()).or_default();
        let counted = match sign {
            Sign::Joins => {
                M::read(member).ok().map(Arc::new).inspect(|read| drop(brood.members.insert(key, read.clone())))
            }
            Sign::Leaves => brood.members.remove(&key),
        };
        counted.inspect(|counted| brood.totals.count(counted, sign));
        if brood.members.is_empty() {
            self.broods.remove(&place);
        }
        queue.push(owner);
    }

    fn observe_owner(&mut self, key: ObjectKey, record: Option<&Record>) {
        let Some(record) = record else {
            self.owners.remove(&key);
            self.unsettled.remove(&key);
            return;
        };
        let parent = Parent {
            record: record.clone(),
            selector: selector_of(record).map(Arc::new),
            owns_name: self.kind.owns_name,
        };
        if self.owners.insert(key.clone(), parent.clone()).is_some_and(|old| old.selector == parent.selector) {
            return;
        }
        let orphans = in_namespace(&self.orphans, M::RESOURCE, record.namespace()).map(|(_, orphan)| orphan);
        let brood = self.brood(record);
        let members = orphans.chain(brood.members.values().map(|member| member.record()));
        let unsettled: OrdSet<_> = members.filter(|member| parent.has_to_settle(member)).map(Record::key).collect();
        if unsettled.is_empty() {
            self.unsettled.remove(&key)
        } else {
            self.unsettled.insert(key, unsettled)
        };
    }
}

/// The selector in an object's spec.
pub fn selector_of(owner: &Record) -> Option<LabelSelector> {
    #[derive(Default, Deserialize)]
    struct Spec {
        selector: Option<Value>,
    }
    let selector = owner.view::<View<Spec, serde::de::IgnoredAny>>().ok()?.spec.selector?;
    if owner.is(REPLICATION_CONTROLLERS) {
        return Some(LabelSelector::from_labels(selector.entries("").map(|(key, value)| (key, value.text("")))));
    }
    LabelSelector::from_structured(&selector).ok()
}

/// Adopts a member that has no controller, and releases one that has.
async fn settle(owner: &Owner<'_>, member: &Record) -> Result<()> {
    let change = owner.context.update(member, |object| {
        object.retain("metadata.ownerReferences", |reference| reference.text("uid") != owner.record.uid());
        if member.controller().is_none() {
            object.push("metadata.ownerReferences", owner.reference());
        }
        if let Some(finalizer) = owner.kind.finalizer {
            if member.controller().is_none() {
                object.add_finalizer(finalizer)
            } else {
                object.remove_finalizer(finalizer)
            }
        }
    });
    change.await.map(drop)
}

impl<M, T: Default> Default for Brood<M, T> {
    fn default() -> Self {
        Self { members: OrdMap::new(), totals: T::default() }
    }
}
