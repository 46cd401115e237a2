//! Runs a Job's Pods until enough have succeeded, or too many have failed.

mod attempt;
mod expiry;
mod ledger;
mod policy;
mod turn;
mod view;

use attempt::{Attempt, Attempts, FINALIZER};
use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::{Result, time::Time};
pub use expiry::FinishedJobExpiry;
use view::Spec;
pub(super) use view::Status;

use super::shared::{Condition, Family, Member, OwnerKind, View};
use crate::{
    resources::{JOBS, PODS},
    runtime::{Context, Controller, Next, Queue},
};

const KIND: OwnerKind = OwnerKind { finalizer: Some(FINALIZER), ..OwnerKind::new(JOBS, "Job", "job-controller") };

/// Its keys are those of Jobs, and of Pods whose finalizer no Job is left to remove.
#[derive(Clone)]
pub struct Jobs(Family<Attempt, Attempts>);

impl Default for Jobs {
    fn default() -> Self {
        Self(Family::new(&KIND))
    }
}

impl Controller for Jobs {
    type Key = ObjectKey;
    const NAME: &str = "job";
    const INTEREST: Interest = Interest::In(&[JOBS, PODS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        self.0.observe(change, queue);
        match change {
            Change::Deleted(job) if job.is(JOBS) => queue.extend(self.0.brood(job).members.keys().cloned()),
            _ => queue.extend(change.after().filter(|pod| pod.is(PODS) && is_abandoned(pod, context)).map(Record::key)),
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        if key.is(PODS) {
            if let Some(pod) = context.get(key).filter(|pod| is_abandoned(pod, context)) {
                untrack(&Attempt::read(&pod)?, context).await?;
            }
            return Ok(Next::Idle);
        }
        let Some(owner) = self.0.settled(key, context).await? else { return Ok(Next::Idle) };
        let View::<Spec, Status> { spec, status, .. } = owner.record.view()?;
        if spec.is_managed_elsewhere() {
            return Ok(Next::Idle);
        }
        turn::Turn { pods: &self.0.brood(&owner.record), owner, spec: &spec, now: context.now() }.take(&status).await
    }
}

/// Whether a Pod has finalizers, and no controller or one that was a Job and is gone.
fn is_abandoned(pod: &Record, context: &Context) -> bool {
    pod.has_finalizers()
        && pod.controller().is_none_or(|owner| {
            (owner.api_version.as_str(), owner.kind.as_str()) == (JOBS.api_version, KIND.name)
                && context.get(&JOBS.key(pod.namespace(), &owner.name)).is_none_or(|job| job.uid() != owner.uid)
        })
}

/// Takes the finalizer from a Pod, and gives the Pod as it then is.
async fn untrack(attempt: &Attempt, context: &Context) -> Result<Record> {
    match attempt.is_tracked {
        true => context.update(attempt.record(), |pod| pod.remove_finalizer(FINALIZER)).await,
        false => Ok(attempt.record().clone()),
    }
}

fn condition(name: &str, holds: bool, reason: &str, message: impl Into<String>, now: Time) -> Condition {
    let condition = Condition::new(name, holds, reason, message, now);
    Condition { last_probe_time: condition.last_transition_time, ..condition }
}
