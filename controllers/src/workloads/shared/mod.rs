//! What the workload controllers have in common.

mod condition;
mod family;
mod history;
mod lineage;
mod owner;
mod pod;
mod tally;

use chrono::TimeDelta;
pub use condition::{Condition, Conditions};
use coracle_registry::{ObjectKey, ResourceName};
use coracle_schema::time::Time;
pub use family::{Brood, Family, Member, selector_of};
pub use history::{History, REVISION_LABEL, Revision, hash_of, name_with_hash, same_template};
use imbl::OrdMap;
pub use lineage::Lineage;
pub use owner::{BURST, Owner, OwnerKind, in_doubling_batches};
pub use pod::{Expendability, Pod};
use serde::Deserialize;
use serde_json::Value;
pub use tally::{Readiness, Sign, Tally, Totals};

use crate::runtime::Next;

/// An object as its controller reads it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct View<Spec: Default, Status: Default> {
    pub metadata: Metadata,
    pub spec: Spec,
    pub status: Status,
}

/// The metadata that a [`Record`](coracle_registry::Record) does not have at hand.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    pub generation: i64,
    pub creation_timestamp: Time,
    pub annotations: std::collections::BTreeMap<String, String>,
}

impl Metadata {
    /// The number that an annotation holds.
    pub fn number(&self, annotation: &str) -> Option<i64> {
        self.annotations.get(annotation)?.parse().ok()
    }
}

/// A count, or a percentage of some whole.
#[derive(Clone, Default, Deserialize)]
pub struct Amount(Value);

impl Amount {
    pub fn rounded_down(&self, whole: i64) -> i64 {
        self.hundredths(whole) / 100
    }

    pub fn rounded_up(&self, whole: i64) -> i64 {
        (self.hundredths(whole) + 99) / 100
    }

    pub fn is_percentage(&self) -> bool {
        self.0.is_string()
    }

    fn hundredths(&self, whole: i64) -> i64 {
        let percent = self.0.as_str().map(|text| text.trim_end_matches('%').parse().unwrap_or(i64::MAX));
        let amount =
            percent.map_or_else(|| self.0.as_i64().unwrap_or_default() * 100, |percent| percent.saturating_mul(whole));
        amount.min(i64::from(i32::MAX) * 100)
    }
}

/// How far a rolling update may stray from the wanted number of Pods.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RollingLimits {
    pub max_surge: Amount,
    pub max_unavailable: Amount,
}

/// A time some seconds later. Go's durations end at about 292 years.
pub fn after(time: Time, seconds: i64) -> Time {
    time + TimeDelta::nanoseconds(seconds.saturating_mul(1_000_000_000))
}

/// When to look again, given the times at which something falls due.
pub fn earliest(times: impl IntoIterator<Item = Option<Time>>) -> Next {
    times.into_iter().flatten().min().map_or(Next::Idle, Next::At)
}

/// The entries of a map of one resource's objects that are in a namespace.
pub fn in_namespace<'a, V: Clone>(
    objects: &'a OrdMap<ObjectKey, V>,
    resource: ResourceName,
    namespace: &'a str,
) -> impl Iterator<Item = (&'a ObjectKey, &'a V)> {
    let from = (!objects.is_empty()).then(|| objects.range(resource.key(namespace, "")..));
    from.into_iter().flatten().take_while(move |(key, _)| key.namespace() == namespace)
}
