//! A Deployment's status: its counts, and the conditions that tell how its rollout goes.

use coracle_schema::{Object, Result, Tree, go::quote, time::Time};
use serde_json::json;

use super::{
    Rollout,
    view::{REVISION, Set, Status},
};
use crate::{
    runtime::Next,
    workloads::{
        replica_set::FAILURE,
        shared::{Condition, after, earliest},
    },
};

const PROGRESSING: &str = "Progressing";
const COMPLETE: &str = "NewReplicaSetAvailable";
const TIMED_OUT: &str = "ProgressDeadlineExceeded";
const PAUSED: &str = "DeploymentPaused";

impl Rollout<'_> {
    pub(super) fn progressing(&self) -> Option<&Condition> {
        self.status.conditions.get(PROGRESSING)
    }

    /// Says what became of the newest ReplicaSet, and which revision that is.
    pub(super) async fn announce(
        &self,
        revision: Option<i64>,
        holds: bool,
        reason: &str,
        message: String,
    ) -> Result<()> {
        let mut conditions = self.status.conditions.clone();
        if self.spec.progress_deadline().is_some() {
            conditions.set(self.condition(PROGRESSING, holds, reason, message));
        }
        let change = |deployment: &mut Object| {
            deployment.set("status.conditions", json!(conditions));
            revision.inspect(|revision| deployment.set_annotation(REVISION, &revision.to_string()));
        };
        self.owner.context.update_status(&self.owner.record, change).await.map(drop)
    }

    pub(super) fn is_complete(&self, status: &Status) -> bool {
        [status.replicas, status.updated_replicas, status.available_replicas] == [self.spec.replicas; 3]
    }

    /// The status that the ReplicaSets add up to.
    pub(super) fn counted(&self) -> Status {
        let sum = |count: fn(&Set) -> i64| self.all.iter().map(|set| count(set)).sum::<i64>();
        let available_replicas = sum(|set| set.status.available_replicas);
        let mut status = Status {
            observed_generation: self.metadata.generation,
            replicas: sum(|set| set.status.replicas),
            updated_replicas: self.new.map_or(0, |new| new.status.replicas),
            ready_replicas: sum(|set| set.status.ready_replicas),
            available_replicas,
            unavailable_replicas: (sum(|set| set.size) - available_replicas).max(0),
            ..self.status.clone()
        };
        status.conditions.set(match available_replicas >= self.spec.fewest() {
            true => {
                self.condition("Available", true, "MinimumReplicasAvailable", "Deployment has minimum availability.")
            }
            false => self.condition(
                "Available",
                false,
                "MinimumReplicasUnavailable",
                "Deployment does not have minimum availability.",
            ),
        });
        // The time for which it is paused does not count against its deadline.
        let reason = self.progressing().map_or("", |progressing| &progressing.reason);
        if self.spec.progress_deadline().is_some() && reason != TIMED_OUT && self.spec.paused != (reason == PAUSED) {
            let (reason, message) = if self.spec.paused {
                (PAUSED, "Deployment is paused")
            } else {
                ("DeploymentResumed", "Deployment is resumed")
            };
            status
                .conditions
                .set(Condition { status: "Unknown".into(), ..self.condition(PROGRESSING, false, reason, message) });
        }
        status
    }

    pub(super) async fn report_counts(&self) -> Result<Next> {
        self.owner.set_status(&self.status, &self.counted()).await.map(|()| Next::Idle)
    }

    pub(super) async fn report_progress(&self) -> Result<Next> {
        let mut status = self.counted();
        let deadline = match self.spec.progress_deadline() {
            Some(seconds) => self.judge(&mut status, seconds),
            None => {
                status.conditions.remove(PROGRESSING);
                None
            }
        };
        match self.new.iter().chain(&self.old).find_map(|set| set.status.conditions.get(FAILURE)) {
            Some(failure) => {
                status.conditions.set(Condition { last_update_time: failure.last_transition_time, ..failure.clone() })
            }
            None => status.conditions.remove(FAILURE),
        }
        self.owner.set_status(&self.status, &status).await.map(|()| earliest([deadline]))
    }

    /// Says whether the rollout is done, moving or stuck, and gives the time by which it has to move again.
    fn judge(&self, status: &mut Status, deadline_seconds: i64) -> Option<Time> {
        let subject = match self.new {
            Some(new) => format!("ReplicaSet {}", quote(new.record.name())),
            None => format!("Deployment {}", quote(self.owner.record.name())),
        };
        let verdict = |holds, reason, what| self.condition(PROGRESSING, holds, reason, format!("{subject} {what}."));
        let before = &self.status;
        let was_complete = self.progressing().is_some_and(|progressing| progressing.reason == COMPLETE);
        let has_moved = status.updated_replicas > before.updated_replicas
            || status.replicas - status.updated_replicas < before.replicas - before.updated_replicas
            || status.ready_replicas > before.ready_replicas
            || status.available_replicas > before.available_replicas;
        if self.is_complete(status) || was_complete && status.replicas == status.updated_replicas {
            status.conditions.set(verdict(true, COMPLETE, "has successfully progressed"));
        } else if has_moved {
            status.conditions.renew(verdict(true, "ReplicaSetUpdated", "is progressing"));
        }
        let waiting = status
            .conditions
            .get(PROGRESSING)
            .filter(|condition| ![COMPLETE, TIMED_OUT].contains(&&*condition.reason))?;
        // The time of the last update is cut to the second, so one more keeps the deadline from coming early.
        let deadline = after(waiting.last_update_time?, deadline_seconds + 1);
        if deadline > self.owner.context.now() {
            return Some(deadline);
        }
        status.conditions.set(verdict(false, TIMED_OUT, "has timed out progressing"));
        None
    }

    fn condition(&self, name: &str, holds: bool, reason: &str, message: impl Into<String>) -> Condition {
        let condition = Condition::new(name, holds, reason, message, self.owner.context.now());
        Condition { last_update_time: condition.last_transition_time, ..condition }
    }
}
