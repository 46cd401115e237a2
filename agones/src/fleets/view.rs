//! A typed view of a Fleet or a GameServerSet, which share most of their fields.

use std::collections::BTreeMap;

use coracle_registry::Record;
use coracle_schema::{Object, OwnerReference, Result, Tree};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    amount::Amount,
    census::{Order, Priority, Purpose, Scheduling},
    kinds::fleet::Template,
    names::FLEETS,
    server::{Counter, Metadata, or_empty},
};

/// A Fleet or a set.
#[derive(Clone)]
pub(crate) struct Group {
    pub record: Record,
    pub metadata: Metadata,
    pub spec: Spec,
    /// A new one has none.
    pub status: Option<Status>,
}

impl Group {
    pub fn of(record: &Record) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Fields {
            metadata: Metadata,
            spec: Spec,
            status: Option<Status>,
        }
        record.view().map(|Fields { metadata, spec, status }| Self { record: record.clone(), metadata, spec, status })
    }

    pub fn removal_order(&self) -> Order {
        let priorities = self.spec.priorities.as_slice().into();
        Order { purpose: Purpose::Removal, scheduling: self.spec.scheduling(), priorities }
    }

    /// A new object of a kind that this one controls, with the template's metadata and a name after this one's.
    pub fn offspring(&self, kind: &str, spec: Value) -> Object {
        let owner = OwnerReference {
            api_version: FLEETS.api_version.into(),
            kind: if self.record.is(FLEETS) { "Fleet" } else { "GameServerSet" }.into(),
            name: self.record.name().into(),
            uid: self.record.uid().into(),
            controller: Some(true),
            block_owner_deletion: Some(true),
        };
        let mut metadata = self.spec.template.tree().at("metadata").clone();
        metadata.set("generateName", format!("{}-", self.record.name()));
        metadata.set("namespace", self.record.namespace());
        metadata.push("ownerReferences", json!(owner));
        ["name", "uid", "resourceVersion"].into_iter().for_each(|name| drop(metadata.remove(name)));
        json!({"apiVersion": FLEETS.api_version, "kind": kind, "metadata": metadata, "spec": spec}).into()
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Spec {
    pub replicas: i64,
    pub scheduling: Option<Scheduling>,
    #[serde(deserialize_with = "or_empty")]
    pub priorities: Vec<Priority>,
    pub allocation_overflow: Option<MetadataPatch>,
    pub strategy: Strategy,
    pub template: Template,
}

impl Spec {
    fn scheduling(&self) -> Scheduling {
        self.scheduling.unwrap_or(Scheduling::Distributed)
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Strategy {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(deserialize_with = "or_empty")]
    pub rolling_update: RollingUpdate,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct RollingUpdate {
    pub max_surge: Amount,
    pub max_unavailable: Amount,
}

/// Labels and annotations to merge into a server's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MetadataPatch {
    #[serde(deserialize_with = "or_empty", skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    #[serde(deserialize_with = "or_empty", skip_serializing_if = "BTreeMap::is_empty")]
    pub annotations: BTreeMap<String, String>,
}

impl MetadataPatch {
    /// All that an object has.
    pub fn of(record: &Record, metadata: &Metadata) -> Self {
        let labels = record.labels().map(|(key, value)| (key.into(), value.into())).collect();
        Self { labels, annotations: metadata.annotations.clone() }
    }

    pub fn apply(&self, object: &mut Object) {
        self.labels.iter().for_each(|(key, value)| object.set_label(key, value));
        self.annotations.iter().for_each(|(key, value)| object.set_annotation(key, value));
    }

    pub fn is_on(&self, record: &Record, metadata: &Metadata) -> bool {
        self.labels.iter().all(|(key, value)| record.label(key) == Some(value))
            && self.annotations.iter().all(|(key, value)| metadata.annotations.get(key) == Some(value))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Status {
    pub replicas: i64,
    pub ready_replicas: i64,
    pub reserved_replicas: i64,
    pub allocated_replicas: i64,
    /// Only a set has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shutdown_replicas: Option<i64>,
    /// Only a Fleet has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allocations: Option<i64>,
    #[serde(deserialize_with = "or_empty")]
    pub players: Counter,
    #[serde(deserialize_with = "or_empty", skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, Totals>,
    #[serde(deserialize_with = "or_empty", skip_serializing_if = "BTreeMap::is_empty")]
    pub lists: BTreeMap<String, Totals>,
}

impl Status {
    /// Counts a set's servers in a Fleet's status.
    pub fn add(&mut self, set: &Self) {
        add_each([
            (&mut self.replicas, set.replicas),
            (&mut self.ready_replicas, set.ready_replicas),
            (&mut self.reserved_replicas, set.reserved_replicas),
            (&mut self.allocated_replicas, set.allocated_replicas),
            (&mut self.players.count, set.players.count),
            (&mut self.players.capacity, set.players.capacity),
        ]);
        for (sums, parts) in [(&mut self.counters, &set.counters), (&mut self.lists, &set.lists)] {
            for (key, part) in parts {
                let sum = sums.entry(key.clone()).or_default();
                add_each([
                    (&mut sum.count, part.count),
                    (&mut sum.capacity, part.capacity),
                    (&mut sum.allocated_count, part.allocated_count),
                    (&mut sum.allocated_capacity, part.allocated_capacity),
                ]);
            }
        }
    }
}

fn add_each<const N: usize>(terms: [(&mut i64, i64); N]) {
    terms.into_iter().for_each(|(sum, part)| *sum = sum.saturating_add(part));
}

/// One counter or list, summed over servers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Totals {
    pub allocated_count: i64,
    pub allocated_capacity: i64,
    pub count: i64,
    pub capacity: i64,
}
