//! A Job, as the controller reads it.

use coracle_schema::time::Time;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::policy::{FailurePolicy, SuccessPolicy};
use crate::workloads::shared::{Condition, Conditions};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    pub template: Value,
    pub parallelism: i64,
    pub completions: Option<i64>,
    pub suspend: bool,
    pub active_deadline_seconds: Option<i64>,
    pub backoff_limit: i64,
    pub backoff_limit_per_index: Option<i64>,
    pub max_failed_indexes: Option<i64>,
    pub pod_failure_policy: FailurePolicy,
    pub success_policy: SuccessPolicy,
    completion_mode: String,
    pod_replacement_policy: String,
    managed_by: Option<String>,
}

impl Spec {
    /// How many indexes it has, if it is indexed.
    pub fn indexes(&self) -> Option<i64> {
        self.completions.filter(|_| self.completion_mode == "Indexed")
    }

    /// Whether a Pod that is being deleted holds its place until it has ended.
    pub fn waits_for_ending(&self) -> bool {
        self.pod_replacement_policy == "Failed"
    }

    pub fn is_managed_elsewhere(&self) -> bool {
        self.managed_by.as_ref().is_some_and(|manager| manager != "kubernetes.io/job-controller")
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    pub conditions: Conditions,
    pub start_time: Option<Time>,
    pub completion_time: Option<Time>,
    pub active: i64,
    pub ready: Option<i64>,
    pub terminating: Option<i64>,
    pub succeeded: i64,
    pub failed: i64,
    pub completed_indexes: String,
    pub failed_indexes: Option<String>,
    pub uncounted_terminated_pods: Uncounted,
}

impl Status {
    /// The condition that says that the Job is over.
    pub fn finish(&self) -> Option<&Condition> {
        self.conditions.holding("Complete").or(self.conditions.holding("Failed"))
    }
}

/// The uids of the Pods that have ended and still have the finalizer. They keep a crash from counting one twice.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Uncounted {
    pub succeeded: Vec<String>,
    pub failed: Vec<String>,
}
