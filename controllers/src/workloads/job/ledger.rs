//! Counts a Job's Pods as they end, and tells from the counts how the Job ends. Nothing here writes.
//!
//! A Pod is counted in three steps, each of which may be repeated: its uid goes into the status, it loses its
//! finalizer, and its uid gives way to a higher count.

use std::collections::{BTreeMap, HashSet};

use coracle_schema::{Tree, indexes::Indexes, time::Time};

use super::{
    attempt::{Attempt, Attempts, Failures, backed_off},
    policy::Action,
    view::{Spec, Status},
};
use crate::{
    placement::Phase,
    workloads::shared::{BURST, Brood, Condition, Member, after},
};

pub const SUCCEEDING: &str = "SuccessCriteriaMet";
pub const FAILING: &str = "FailureTarget";

pub struct Ledger<'a> {
    spec: &'a Spec,
    pub status: Status,
    /// The Pods that the status now accounts for, which can lose their finalizers.
    pub counted: Vec<&'a Attempt>,
    /// Whether more Pods have ended than one turn counts.
    pub is_behind: bool,
    pub completed: Indexes,
    pub failed_indexes: Indexes,
    /// The indexes to try again, with their failures so far and the end of their wait. The Pod that failed last keeps
    /// its finalizer until it is replaced, since it alone holds that history.
    pub retries: BTreeMap<i64, (Failures, Time)>,
    noted: HashSet<String>,
    fatal: Option<String>,
}

impl<'a> Ledger<'a> {
    pub fn open(spec: &'a Spec, mut status: Status, pods: &'a Brood<Attempt, Attempts>) -> Self {
        let uncounted = &mut status.uncounted_terminated_pods;
        for (uids, count) in
            [(&mut uncounted.succeeded, &mut status.succeeded), (&mut uncounted.failed, &mut status.failed)]
        {
            *count += uids.extract_if(.., |uid| !pods.totals.tracked.contains(uid.as_str())).count() as i64;
        }
        let in_range = Indexes::below(spec.indexes().unwrap_or_default());
        let read = |text: &str| Indexes::parse(text, i32::MAX.into()).unwrap_or_default().shared_with(&in_range);
        let mut ledger = Self {
            spec,
            counted: Vec::new(),
            is_behind: false,
            completed: read(&status.completed_indexes),
            failed_indexes: read(status.failed_indexes.as_deref().unwrap_or_default()),
            retries: BTreeMap::new(),
            noted: uncounted.succeeded.iter().chain(&uncounted.failed).cloned().collect(),
            fatal: None,
            status,
        };
        let is_ending = [SUCCEEDING, FAILING].iter().any(|name| ledger.status.conditions.holding(name).is_some());
        for attempt in pods.totals.to_count.iter().filter_map(|key| pods.members.get(key)) {
            if ledger.counted.len() == BURST {
                ledger.is_behind = true;
                break;
            } else if attempt.pod.phase == Phase::Succeeded {
                ledger.count_success(attempt);
            } else if attempt.pod.phase == Phase::Failed || !spec.waits_for_ending() || is_ending {
                let is_replaced = attempt.index.is_some_and(|index| pods.totals.busy_indexes.contains(index));
                ledger.judge_failure(attempt, !is_replaced && !is_ending);
            }
        }
        if spec.indexes().is_some() {
            ledger.status.succeeded = ledger.completed.count();
            ledger.status.completed_indexes = ledger.completed.to_string();
            ledger.status.failed_indexes = spec.backoff_limit_per_index.map(|_| ledger.failed_indexes.to_string());
        }
        ledger
    }

    pub fn succeeded(&self) -> i64 {
        self.status.succeeded + self.status.uncounted_terminated_pods.succeeded.len() as i64
    }

    pub fn count_failure(&mut self, attempt: &'a Attempt) {
        let is_stray = self.spec.indexes().is_some() && self.index_of(attempt).is_none();
        if attempt.is_tracked && !is_stray && self.noted.insert(attempt.record().uid().into()) {
            self.status.uncounted_terminated_pods.failed.push(attempt.record().uid().into());
        }
    }

    /// The time by which the Job has to be done.
    pub fn deadline(&self) -> Option<Time> {
        Some(after(self.status.start_time?, self.spec.active_deadline_seconds?)).filter(|_| !self.spec.suspend)
    }

    /// The condition that says how the Job will end, once that is known.
    pub fn verdict(&self, pods: &Attempts, now: Time) -> Option<Condition> {
        let (spec, conditions) = (self.spec, &self.status.conditions);
        if let Some(reached) = conditions.holding(SUCCEEDING).or(conditions.holding(FAILING)) {
            return Some(reached.clone());
        }
        let waiting_failures = self.retries.values().filter(|(failures, _)| failures.counted > 0).count();
        let failed =
            self.status.failed + (self.status.uncounted_terminated_pods.failed.len() + waiting_failures) as i64;
        let has_restarted_enough =
            spec.template.text("spec.restartPolicy") == "OnFailure" && pods.restarts >= spec.backoff_limit.max(1);
        let lost = self.failed_indexes.count();
        let rule = spec.success_policy.met_by(&self.completed);
        let (name, reason, message) = if let Some(why) = &self.fatal {
            (FAILING, "PodFailurePolicy", why.clone())
        } else if failed > spec.backoff_limit || has_restarted_enough {
            (FAILING, "BackoffLimitExceeded", "Job has reached the specified backoff limit".into())
        } else if self.deadline().is_some_and(|deadline| deadline <= now) {
            (FAILING, "DeadlineExceeded", "Job was active longer than specified deadline".into())
        } else if spec.max_failed_indexes.is_some_and(|most| lost > most) {
            (
                FAILING,
                "MaxFailedIndexesExceeded",
                "Job has exceeded the specified maximal number of failed indexes".into(),
            )
        } else if lost > 0 && Some(lost + self.succeeded()) >= spec.completions {
            (FAILING, "FailedIndexes", "Job has failed indexes".into())
        } else if let Some(rule) = rule {
            (SUCCEEDING, "SuccessPolicy", format!("Matched rules at index {rule}"))
        } else if self.succeeded() >= spec.completions.unwrap_or(1) && pods.active.is_empty() {
            (SUCCEEDING, "CompletionsReached", "Reached expected number of succeeded pods".into())
        } else {
            return None;
        };
        Some(super::condition(name, true, reason, message, now))
    }

    fn index_of(&self, attempt: &Attempt) -> Option<i64> {
        attempt.index.filter(|index| Some(*index) < self.spec.indexes())
    }

    fn count_success(&mut self, attempt: &'a Attempt) {
        self.counted.push(attempt);
        if !self.noted.insert(attempt.record().uid().into()) {
            return;
        }
        match self.index_of(attempt) {
            Some(index) if !self.failed_indexes.contains(index) => self.completed.insert(index),
            None if self.spec.indexes().is_none() => {
                self.status.uncounted_terminated_pods.succeeded.push(attempt.record().uid().into())
            }
            _ => {}
        }
    }

    fn judge_failure(&mut self, attempt: &'a Attempt, needs_replacing: bool) {
        let (action, why) = self.spec.pod_failure_policy.judge(attempt);
        let is_counted = action != Action::Ignore;
        if action == Action::FailJob {
            self.fatal.get_or_insert(why);
        }
        let open_index = self
            .index_of(attempt)
            .filter(|index| !self.completed.contains(*index) && !self.failed_indexes.contains(*index));
        if let Some((index, limit)) = open_index.zip(self.spec.backoff_limit_per_index) {
            let Failures { counted, ignored } = attempt.earlier;
            let failures =
                Failures { counted: counted + i64::from(is_counted), ignored: ignored + i64::from(!is_counted) };
            if action == Action::FailIndex || failures.counted > limit {
                self.failed_indexes.insert(index);
            } else if needs_replacing
                && self.retries.get(&index).is_none_or(|(known, _)| known.total() < failures.total())
            {
                self.retries.insert(index, (failures, backed_off(attempt.ended_at, failures.total())));
                return;
            }
        }
        self.counted.push(attempt);
        if is_counted {
            self.count_failure(attempt);
        }
    }
}
