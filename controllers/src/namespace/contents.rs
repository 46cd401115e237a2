//! What is left in a namespace that is being deleted, counted as it changes.

use coracle_registry::{ObjectKey, Record};
use imbl::OrdMap;

use crate::{resources::PODS, runtime::Context};

#[derive(Clone, Default)]
pub struct Contents {
    objects: OrdMap<ObjectKey, Remnant>,
    by_resource: Tally,
    by_finalizer: Tally,
    pods: usize,
}

#[derive(Clone)]
struct Remnant {
    /// The plural, a dot and the group.
    resource: String,
    finalizers: Vec<String>,
}

/// Every object in a namespace.
pub fn list(namespace: &str, context: &Context) -> Vec<Record> {
    let map = context.registry().storage_map();
    let namespaced = map.stored().filter(|endpoint| endpoint.scope == coracle_schema::Scope::Namespaced);
    namespaced
        .flat_map(|endpoint| context.registry().peek_all(&endpoint.api_version, &endpoint.name, namespace))
        .collect()
}

impl Contents {
    pub fn insert(&mut self, record: &Record, context: &Context) {
        let (key, map) = (record.key(), context.registry().storage_map());
        self.remove(&key);
        let Some(endpoint) = map.endpoint_for_key(&key) else { return };
        let resource = format!("{}.{}", endpoint.name, endpoint.group());
        let remnant = Remnant { resource, finalizers: record.finalizers() };
        self.by_resource.add(&remnant.resource);
        remnant.finalizers.iter().for_each(|finalizer| self.by_finalizer.add(finalizer));
        self.pods += usize::from(key.is(PODS));
        self.objects.insert(key, remnant);
    }

    pub fn remove(&mut self, key: &ObjectKey) {
        let Some(remnant) = self.objects.remove(key) else { return };
        self.by_resource.subtract(&remnant.resource);
        remnant.finalizers.iter().for_each(|finalizer| self.by_finalizer.subtract(finalizer));
        self.pods -= usize::from(key.is(PODS));
    }

    pub fn keys(&self) -> impl Iterator<Item = &ObjectKey> {
        self.objects.keys()
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub fn has_pods(&self) -> bool {
        self.pods > 0
    }

    /// The resources that are waited for, in words.
    pub fn remaining_resources(&self) -> Option<String> {
        sentence(
            self.by_resource.0.iter().map(|(resource, count)| format!("{resource} has {count} resource instances")),
        )
    }

    /// The finalizers that are waited for, in words.
    pub fn remaining_finalizers(&self) -> Option<String> {
        sentence(self.by_finalizer.0.iter().map(|(name, count)| format!("{name} in {count} resource instances")))
    }
}

fn sentence(parts: impl Iterator<Item = String>) -> Option<String> {
    parts.reduce(|all, part| all + ", " + &part)
}

#[derive(Clone, Default)]
struct Tally(OrdMap<String, usize>);

impl Tally {
    fn add(&mut self, name: &str) {
        *self.0.entry(name.into()).or_default() += 1;
    }

    fn subtract(&mut self, name: &str) {
        match self.0.get_mut(name) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(self.0.remove(name)),
        }
    }
}
