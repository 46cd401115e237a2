//! A Deployment and its ReplicaSets, as the controller reads them.

use coracle_registry::{Record, ResourceName};
use coracle_schema::{Result, Tree};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    resources::REPLICA_SETS,
    workloads::{
        replica_set,
        shared::{Conditions, Member, Metadata, RollingLimits, View},
    },
};

pub const HASH_LABEL: &str = "pod-template-hash";
pub const REVISION: &str = "deployment.kubernetes.io/revision";
pub const REVISION_HISTORY: &str = "deployment.kubernetes.io/revision-history";
pub const DESIRED_REPLICAS: &str = "deployment.kubernetes.io/desired-replicas";
pub const MAX_REPLICAS: &str = "deployment.kubernetes.io/max-replicas";
pub const ROLLBACK_TO: &str = "deprecated.deployment.rollback.to";

/// Whether an annotation belongs to a revision, and so passes between a Deployment and its ReplicaSets.
pub fn is_passed_on(key: &str) -> bool {
    const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
    ![LAST_APPLIED, REVISION, REVISION_HISTORY, DESIRED_REPLICAS, MAX_REPLICAS, ROLLBACK_TO].contains(&key)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    pub replicas: i64,
    pub selector: Value,
    pub template: Value,
    pub min_ready_seconds: i64,
    pub revision_history_limit: usize,
    pub paused: bool,
    strategy: Strategy,
    progress_deadline_seconds: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Strategy {
    rolling_update: Option<RollingLimits>,
}

impl Spec {
    pub fn is_rolling(&self) -> bool {
        self.strategy.rolling_update.is_some()
    }

    /// The most replicas that all its ReplicaSets may ask for.
    pub fn most(&self) -> i64 {
        self.replicas
            + self.strategy.rolling_update.as_ref().map_or(0, |limits| limits.max_surge.rounded_up(self.replicas))
    }

    /// The fewest that must stay available.
    pub fn fewest(&self) -> i64 {
        // Percentages that both come to nothing would leave no room to move.
        let least_room = i64::from(self.most() == self.replicas);
        let limits = self.strategy.rolling_update.as_ref();
        (self.replicas - limits.map_or(0, |limits| limits.max_unavailable.rounded_down(self.replicas).max(least_room)))
            .max(0)
    }

    /// How many seconds a rollout may stand still. The largest number stands for no limit.
    pub fn progress_deadline(&self) -> Option<i64> {
        Some(self.progress_deadline_seconds).filter(|seconds| *seconds != i64::from(i32::MAX))
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    pub observed_generation: i64,
    pub replicas: i64,
    pub updated_replicas: i64,
    pub ready_replicas: i64,
    pub available_replicas: i64,
    pub unavailable_replicas: i64,
    pub collision_count: Option<i64>,
    pub conditions: Conditions,
}

/// A ReplicaSet of a Deployment.
#[derive(Clone)]
pub struct Set {
    pub record: Record,
    pub metadata: Metadata,
    /// How many replicas it asks for.
    pub size: i64,
    pub min_ready_seconds: i64,
    /// Without the label of its hash.
    pub template: Value,
    pub status: replica_set::Status,
}

impl Member for Set {
    const RESOURCE: ResourceName = REPLICA_SETS;

    fn read(record: &Record) -> Result<Self> {
        let View { metadata, spec, status } = record.view()?;
        let replica_set::Spec { replicas, min_ready_seconds, mut template } = spec;
        template.remove_entry("metadata.labels", HASH_LABEL);
        Ok(Self { record: record.clone(), metadata, size: replicas, min_ready_seconds, template, status })
    }

    fn record(&self) -> &Record {
        &self.record
    }
}

impl Set {
    pub fn revision(&self) -> i64 {
        self.metadata.number(REVISION).unwrap_or_default()
    }

    /// Its available Pods, but for those that it is about to delete.
    pub fn available(&self) -> i64 {
        self.status.available_replicas.min(self.size)
    }

    /// Whether it has no active Pod, and wants none.
    pub fn is_empty(&self) -> bool {
        self.size == 0 && self.status.replicas == 0 && self.status.observed_generation >= self.metadata.generation
    }
}
