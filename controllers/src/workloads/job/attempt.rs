//! A Job's Pods.

use std::sync::Arc;

use coracle_registry::{ObjectKey, Record, ResourceName};
use coracle_schema::{Object, Result, Tree, indexes::Indexes, time::Time};
use imbl::{OrdMap, OrdSet};
use serde::Deserialize;
use serde_json::json;

use crate::{
    placement::Phase,
    workloads::shared::{Conditions, Expendability, Member, Pod, Sign, Tally, Totals, after},
};

/// Keeps a Pod until its Job has counted it.
pub const FINALIZER: &str = "batch.kubernetes.io/job-tracking";
const INDEX: &str = "batch.kubernetes.io/job-completion-index";
const FAILURES: &str = "batch.kubernetes.io/job-index-failure-count";
const IGNORED_FAILURES: &str = "batch.kubernetes.io/job-index-ignored-failure-count";

/// One Pod of a Job.
#[derive(Clone)]
pub struct Attempt {
    pub pod: Pod,
    pub index: Option<i64>,
    /// How the earlier Pods of its index failed.
    pub earlier: Failures,
    pub is_tracked: bool,
    pub ended_at: Time,
    /// The containers that have ended, with their exit codes.
    pub exits: Vec<(String, i64)>,
    pub conditions: Conditions,
}

#[derive(Clone, Copy, Default)]
pub struct Failures {
    pub counted: i64,
    pub ignored: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct View {
    metadata: Metadata,
    status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    annotations: std::collections::BTreeMap<String, String>,
    finalizers: Vec<String>,
    deletion_timestamp: Option<Time>,
    deletion_grace_period_seconds: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    conditions: Conditions,
    container_statuses: Vec<Container>,
    init_container_statuses: Vec<Container>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Container {
    name: String,
    state: State,
}

#[derive(Default, Deserialize)]
struct State {
    terminated: Option<Exit>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Exit {
    exit_code: i64,
    finished_at: Option<Time>,
}

impl Member for Attempt {
    const RESOURCE: ResourceName = Pod::RESOURCE;

    fn read(record: &Record) -> Result<Self> {
        let (pod, View { metadata, status }) = (Pod::read(record)?, record.view()?);
        let number = |key| metadata.annotations.get(key)?.parse::<u32>().ok().map(i64::from);
        let containers = status.container_statuses.into_iter().chain(status.init_container_statuses);
        let exits: Vec<_> =
            containers.filter_map(|container| Some((container.name, container.state.terminated?))).collect();
        let deleted_at = metadata.deletion_timestamp.map(|due| after(due, -metadata.deletion_grace_period_seconds));
        Ok(Self {
            index: number(INDEX),
            earlier: Failures {
                counted: number(FAILURES).unwrap_or_default(),
                ignored: number(IGNORED_FAILURES).unwrap_or_default(),
            },
            is_tracked: metadata.finalizers.iter().any(|finalizer| finalizer == FINALIZER),
            ended_at: exits.iter().filter_map(|(_, exit)| exit.finished_at).max().or(deleted_at).unwrap_or(pod.created),
            exits: exits.into_iter().map(|(name, exit)| (name, exit.exit_code)).collect(),
            conditions: status.conditions,
            pod,
        })
    }

    fn record(&self) -> &Record {
        &self.pod.record
    }
}

impl Failures {
    pub fn total(self) -> i64 {
        self.counted + self.ignored
    }
}

/// Makes a Pod the one for an index, and tells it which.
pub fn assign_index(pod: &mut Object, job: &str, index: i64, earlier: Option<Failures>) {
    const VARIABLE: &str = "JOB_COMPLETION_INDEX";
    const LONGEST_PREFIX: usize = 58;
    let (text, suffix) = (index.to_string(), format!("-{index}-"));
    pod.set(
        "metadata.generateName",
        format!("{}{suffix}", &job[..job.floor_char_boundary(LONGEST_PREFIX - suffix.len())]),
    );
    pod.set("spec.hostname", format!("{job}-{index}"));
    pod.set_label(INDEX, &text);
    pod.set_annotation(INDEX, &text);
    if let Some(Failures { counted, ignored }) = earlier {
        pod.set_annotation(FAILURES, &counted.to_string());
        if ignored > 0 {
            pod.set_annotation(IGNORED_FAILURES, &ignored.to_string());
        }
    }
    for list in ["spec.initContainers", "spec.containers"] {
        for container in pod.items_mut(list) {
            if container.items("env").iter().all(|variable| variable.text("name") != VARIABLE) {
                let source = json!({"fieldRef": {"fieldPath": format!("metadata.labels['{INDEX}']")}});
                container.push("env", json!({"name": VARIABLE, "valueFrom": source}));
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Attempts {
    pub active: OrdSet<Expendability>,
    pub ready: i64,
    /// How often the containers of the active ones have restarted.
    pub restarts: i64,
    /// Those that are being deleted and have not ended.
    pub stopping: OrdSet<ObjectKey>,
    /// Those that have the finalizer and are no longer active.
    pub to_count: OrdSet<ObjectKey>,
    /// The uids of all that have the finalizer.
    pub tracked: OrdSet<String>,
    /// The active ones of each index.
    pub by_index: OrdMap<i64, OrdSet<Expendability>>,
    pub busy_indexes: Indexes,
    successes: Tally<Time>,
    failures: Tally<Time>,
}

impl Totals<Attempt> for Attempts {
    fn count(&mut self, attempt: &Arc<Attempt>, sign: Sign) {
        let pod = &attempt.pod;
        if attempt.is_tracked {
            sign.apply(&mut self.tracked, pod.record.uid().into());
        }
        if pod.is_active() {
            sign.apply(&mut self.active, pod.expendability());
            self.ready += sign.one_if(pod.ready_since.is_some());
            self.restarts += sign as i64 * pod.restarts;
            if let Some(index) = attempt.index {
                sign.apply_in(&mut self.by_index, &index, pod.expendability());
                if self.by_index.contains_key(&index) {
                    self.busy_indexes.insert(index)
                } else {
                    self.busy_indexes.remove(index)
                }
            }
            return;
        }
        if attempt.is_tracked {
            sign.apply(&mut self.to_count, pod.record.key());
        }
        match pod.phase {
            Phase::Succeeded => self.successes.count(attempt.ended_at, sign),
            // One that is being deleted may have been stopped by its Job.
            Phase::Failed if attempt.is_tracked || !pod.record.is_deleting() => {
                self.failures.count(attempt.ended_at, sign)
            }
            Phase::Failed => {}
            _ => sign.apply(&mut self.stopping, pod.record.key()),
        }
    }
}

impl Attempts {
    /// When the next Pod may be made, if some have failed since one last succeeded.
    pub fn retry_at(&self) -> Option<Time> {
        let last_success = self.successes.iter().next_back().map_or(Time::MIN_UTC, |(time, _)| *time);
        let (last, _) = self.failures.iter().next_back().filter(|(time, _)| **time > last_success)?;
        Some(backed_off(*last, self.failures.above(last_success).take(8).map(|(_, count)| count).sum()))
    }
}

/// Ten seconds after the first failure in a row, twice as long after each further one, and at most ten minutes.
pub fn backed_off(last_failure: Time, failures: i64) -> Time {
    after(last_failure, (10 << (failures - 1).clamp(0, 6)).min(600))
}
