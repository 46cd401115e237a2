//! One turn of one Job: count what has ended, then start or stop Pods.

use chrono::SubsecRound;
use coracle_registry::Record;
use coracle_schema::{Object, Result, time::Time};
use futures_util::future::join_all;

use super::{
    attempt::{Attempt, Attempts, assign_index},
    condition,
    ledger::{FAILING, Ledger},
    untrack,
    view::{Spec, Status, Uncounted},
};
use crate::{
    runtime::Next,
    workloads::shared::{BURST, Brood, Condition, Expendability, Owner, earliest},
};

pub(super) struct Turn<'a> {
    pub owner: Owner<'a>,
    pub spec: &'a Spec,
    pub pods: &'a Brood<Attempt, Attempts>,
    pub now: Time,
}

impl<'a> Turn<'a> {
    pub async fn take(&self, old: &Status) -> Result<Next> {
        let totals = &self.pods.totals;
        if old.finish().is_some() || self.owner.record.is_deleting() {
            let tracked = self.pods.members.values().filter(|attempt| attempt.is_tracked).map(AsRef::as_ref);
            return self.untrack(tracked.take(totals.tracked.len().min(BURST)).collect()).await.map(|_| Next::Idle);
        }
        let mut ledger = Ledger::open(self.spec, old.clone(), self.pods);
        ledger.status.active = totals.active.len() as i64;
        ledger.status.ready = Some(totals.ready);
        ledger.status.terminating = Some(totals.stopping.len() as i64);
        self.follow_suspension(&mut ledger.status);

        let verdict = ledger.verdict(totals, self.now);
        let surplus = if verdict.is_some() { self.attempts(totals.active.iter()) } else { self.surplus(&ledger) };
        let (pods, retry_at) =
            if verdict.is_none() && !ledger.is_behind { self.missing(&ledger) } else { (Vec::new(), None) };
        if let Some(verdict) = &verdict {
            if verdict.r#type == FAILING {
                surplus.iter().for_each(|attempt| ledger.count_failure(attempt));
            }
            self.conclude(&mut ledger.status, verdict);
        }

        // The status comes first: a Pod may lose its finalizer only when it is accounted for.
        self.owner.set_status(old, &ledger.status).await?;
        self.announce(old, &ledger.status).await;
        self.untrack(std::mem::take(&mut ledger.counted)).await?;
        self.owner.delete_pods(self.untrack(surplus).await?).await?;
        self.owner.create_pods(pods).await?;
        Ok(earliest([ledger.deadline().filter(|_| verdict.is_none()), retry_at]))
    }

    /// The time for which a Job is suspended does not count against its deadline.
    fn follow_suspension(&self, status: &mut Status) {
        let was_suspended = status.conditions.holding("Suspended").is_some();
        if self.spec.suspend {
            status.conditions.set(condition("Suspended", true, "JobSuspended", "Job suspended", self.now));
        } else if was_suspended || status.start_time.is_none() {
            status.start_time = Some(self.now.trunc_subsecs(0));
        }
        if was_suspended && !self.spec.suspend {
            status.conditions.set(condition("Suspended", false, "JobResumed", "Job resumed", self.now));
        }
    }

    /// A Job is over only when its last Pod has stopped and been counted.
    fn conclude(&self, status: &mut Status, verdict: &Condition) {
        status.conditions.set(verdict.clone());
        let is_quiet = status.active == 0 && status.terminating == Some(0) && self.pods.totals.tracked.is_empty();
        if is_quiet && status.uncounted_terminated_pods == Uncounted::default() {
            let name = if verdict.r#type == FAILING { "Failed" } else { "Complete" };
            status.conditions.set(condition(name, true, &verdict.reason, &verdict.message, self.now));
            status.completion_time = (name == "Complete").then(|| self.now.trunc_subsecs(0));
        }
    }

    async fn announce(&self, old: &Status, status: &Status) {
        if let Some(changed) =
            status.conditions.get("Suspended").filter(|now| old.conditions.get("Suspended") != Some(now))
        {
            self.owner.tell(changed.reason.trim_start_matches("Job"), &changed.message).await;
        }
        match status.finish() {
            Some(failure) if failure.r#type == "Failed" => self.owner.warn(&failure.reason, &failure.message).await,
            Some(_) => {
                if self.spec.completions.is_some_and(|completions| status.succeeded > completions) {
                    let message = "Too many succeeded pods running after completion count reached";
                    self.owner.warn("TooManySucceededPods", message).await;
                }
                self.owner.tell("Completed", "Job completed").await;
            }
            None => {}
        }
    }

    /// How many Pods should be active. Without a number of completions, the first success ends the making of more.
    fn wanted(&self, ledger: &Ledger<'_>) -> i64 {
        match self.spec.completions {
            _ if self.spec.suspend => 0,
            Some(completions) => (completions - ledger.succeeded()).clamp(0, self.spec.parallelism),
            None if ledger.succeeded() > 0 => ledger.status.active,
            None => self.spec.parallelism,
        }
    }

    /// The active Pods to stop: those that have no index to themselves, or else those that are too many.
    fn surplus(&self, ledger: &Ledger<'_>) -> Vec<&'a Attempt> {
        let totals = &self.pods.totals;
        if let Some(indexes) = self.spec.indexes()
            && (totals.by_index.len() != totals.active.len() || totals.by_index.range(indexes..).next().is_some())
        {
            let keepers: std::collections::BTreeSet<_> =
                totals.by_index.range(..indexes).filter_map(|(_, pods)| pods.get_max()).collect();
            return self.attempts(totals.active.iter().filter(|pod| !keepers.contains(pod)));
        }
        self.attempts(
            totals.active.iter().take((ledger.status.active - self.wanted(ledger)).try_into().unwrap_or_default()),
        )
    }

    /// The Pods to make now, and when more may be made.
    fn missing(&self, ledger: &Ledger<'_>) -> (Vec<Object>, Option<Time>) {
        let (spec, totals) = (self.spec, &self.pods.totals);
        let held = if spec.waits_for_ending() { totals.stopping.len() as i64 } else { 0 };
        let count = BURST.min((self.wanted(ledger) - ledger.status.active - held).try_into().unwrap_or_default());
        let retry_at = totals.retry_at().filter(|at| *at > self.now && spec.backoff_limit_per_index.is_none());
        if count == 0 || retry_at.is_some() {
            return (Vec::new(), retry_at);
        }
        let pod = self.owner.pod_from(&spec.template);
        let Some(indexes) = spec.indexes() else { return (vec![pod; count], None) };

        let [open, others @ ..] =
            [&ledger.completed, &ledger.failed_indexes, &totals.busy_indexes].map(|taken| taken.gaps(0..indexes));
        let mut open = others.iter().fold(open, |open, other| open.shared_with(other));
        let stopping =
            totals.stopping.iter().take_while(|_| held > 0).filter_map(|key| self.pods.members.get(key)?.index);
        stopping.for_each(|index| open.remove(index));
        let wait = |index: &i64| ledger.retries.get(index).map(|(_, at)| *at).filter(|at| *at > self.now);
        let (ready, waiting): (Vec<_>, Vec<_>) = open.iter().take(count).partition(|index| wait(index).is_none());
        let for_index = |index| {
            let (mut pod, earlier) = (pod.clone(), ledger.retries.get(&index).map(|(failures, _)| *failures));
            assign_index(
                &mut pod,
                self.owner.record.name(),
                index,
                spec.backoff_limit_per_index.map(|_| earlier.unwrap_or_default()),
            );
            pod
        };
        (ready.into_iter().map(for_index).collect(), waiting.iter().filter_map(wait).min())
    }

    fn attempts<'b>(&self, pods: impl Iterator<Item = &'b Expendability>) -> Vec<&'a Attempt> {
        pods.take(BURST).filter_map(|pod| self.pods.members.get(&pod.pod)).map(AsRef::as_ref).collect()
    }

    async fn untrack(&self, attempts: Vec<&Attempt>) -> Result<Vec<Record>> {
        join_all(attempts.into_iter().map(|attempt| untrack(attempt, self.owner.context))).await.into_iter().collect()
    }
}
