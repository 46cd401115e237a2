//! How a Service's backends are spread over EndpointSlices, so that a change to one Pod rewrites one small object.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    sync::Arc,
};

use coracle_registry::{ObjectKey, Random, Record};
use coracle_schema::{Result, Tree};
use imbl::{OrdMap, OrdSet};
use serde_json::{Value, json};

use super::{
    HEADLESS,
    backends::{Backend, Backends},
    keep, labels_of, set_or_remove,
    views::{Family, Port},
};
use crate::{
    resources::{ENDPOINT_SLICES, SERVICES},
    runtime::{Context, controller_reference},
};

pub const MANAGER: &str = "endpointslice-controller.k8s.io";
const MANAGED_BY: &str = "endpointslice.kubernetes.io/managed-by";
const SERVICE_NAME: &str = "kubernetes.io/service-name";
const CAPACITY: usize = 100;

/// Every slice of one Service. Each family has one at least, which may be empty.
#[derive(Clone)]
pub struct Slices {
    owner: Record,
    families: Arc<[Family]>,
    by_key: OrdMap<ObjectKey, Slice>,
    with_room: OrdSet<ObjectKey>,
    homes: OrdMap<(Family, ObjectKey), ObjectKey>,
}

#[derive(Clone)]
struct Slice {
    family: Family,
    members: OrdMap<ObjectKey, Arc<Backend>>,
}

impl Slice {
    /// All of its members have the same.
    fn ports(&self) -> Option<&[Port]> {
        self.members.values().next().map(|backend| &*backend.ports)
    }
}

impl Slices {
    pub fn new(owner: &Record, families: &[Family]) -> Self {
        let (by_key, with_room, homes) = Default::default();
        let mut slices = Self { owner: owner.clone(), families: families.into(), by_key, with_room, homes };
        families.iter().for_each(|family| _ = slices.open(*family));
        slices
    }

    pub fn keys(&self) -> impl Iterator<Item = &ObjectKey> {
        self.by_key.keys()
    }

    /// Moves a Pod into, within or out of the slices, and gives those that change.
    pub fn set(&mut self, pod: &ObjectKey, backend: Option<&Arc<Backend>>) -> Vec<ObjectKey> {
        let mut changed = Vec::new();
        for family in self.families.clone().iter().copied() {
            let left = self.leave(family, pod);
            if let Some(backend) = backend.filter(|backend| backend.address(family).is_some()) {
                changed.push(self.join(family, backend, left.as_ref()));
            }
            left.iter().for_each(|key| self.close_if_spare(key, family));
            changed.extend(left);
        }
        changed
    }

    fn leave(&mut self, family: Family, pod: &ObjectKey) -> Option<ObjectKey> {
        let key = self.homes.remove(&(family, pod.clone()))?;
        self.by_key.get_mut(&key)?.members.remove(pod);
        self.with_room.insert(key.clone());
        Some(key)
    }

    fn join(&mut self, family: Family, backend: &Arc<Backend>, former: Option<&ObjectKey>) -> ObjectKey {
        let fits = |slice: &Slice| slice.family == family && slice.ports().is_none_or(|ports| ports == backend.ports);
        let found =
            former.into_iter().chain(&self.with_room).find(|key| self.by_key.get(*key).is_some_and(fits)).cloned();
        let key = found.unwrap_or_else(|| self.open(family));
        if let Some(slice) = self.by_key.get_mut(&key) {
            slice.members.insert(backend.pod.clone(), backend.clone());
            if slice.members.len() == CAPACITY {
                self.with_room.remove(&key);
            }
        }
        self.homes.insert((family, backend.pod.clone()), key.clone());
        key
    }

    fn open(&mut self, family: Family) -> ObjectKey {
        let mut number = self.by_key.len();
        while self.by_key.contains_key(&key_for(&self.owner, number)) {
            number += 1;
        }
        let key = key_for(&self.owner, number);
        self.by_key.insert(key.clone(), Slice { family, members: OrdMap::new() });
        self.with_room.insert(key.clone());
        key
    }

    fn close_if_spare(&mut self, key: &ObjectKey, family: Family) {
        let is_empty = self.by_key.get(key).is_some_and(|slice| slice.members.is_empty());
        if is_empty && self.by_key.iter().any(|(other, slice)| other != key && slice.family == family) {
            self.by_key.remove(key);
            self.with_room.remove(key);
        }
    }
}

/// The key of one of an owner's slices. Its name looks generated, but is the same after a restart.
pub fn key_for(owner: &Record, which: impl Hash) -> ObjectKey {
    let random = Random::seeded(BuildHasherDefault::<DefaultHasher>::new().hash_one((owner.uid(), which)));
    ENDPOINT_SLICES.key(owner.namespace(), &random.name(&format!("{}-", owner.name()), owner.namespace()))
}

/// The name of the Service that a slice is for, if the given manager keeps it.
pub fn service_of<'a>(slice: &'a Record, manager: &str) -> Option<&'a str> {
    slice.label(SERVICE_NAME).filter(|_| slice.label(MANAGED_BY) == Some(manager))
}

/// A slice without its ports and endpoints. It has the labels of its owner.
pub fn outline(key: &ObjectKey, family: Family, owner: &Record, reference: Value, manager: &str) -> Value {
    let mut labels = labels_of(owner);
    labels[SERVICE_NAME] = owner.name().into();
    labels[MANAGED_BY] = manager.into();
    let metadata = json!({
        "name": key.name(),
        "generateName": format!("{}-", owner.name()),
        "namespace": key.namespace(),
        "labels": labels,
        "ownerReferences": [reference],
    });
    json!({"metadata": metadata, "addressType": family})
}

/// Makes one slice what it should be, which may be gone.
pub async fn publish(backends: &Backends, key: &ObjectKey, context: &Context) -> Result<()> {
    let Backends { record, service, slices, .. } = backends;
    let Some(slice) = slices.by_key.get(key) else {
        let Some(spare) = context.get(key).filter(|spare| service_of(spare, MANAGER).is_some()) else { return Ok(()) };
        return context.delete(&spare, Default::default()).await;
    };
    let mut wanted = outline(key, slice.family, record, controller_reference(SERVICES, "Service", record), MANAGER);
    set_or_remove(&mut wanted, "metadata.labels", HEADLESS, service.is_headless().then_some(""));
    wanted.set("ports", json!(slice.ports().filter(|ports| !ports.is_empty())));
    slice.members.values().for_each(|backend| wanted.push("endpoints", backend.as_endpoint(slice.family, service)));
    keep(ENDPOINT_SLICES, wanted, &["metadata.labels", "ports", "endpoints"], backends.trigger_time.as_deref(), context)
        .await
}
