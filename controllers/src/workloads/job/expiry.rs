//! Deletes a Job once its `ttlSecondsAfterFinished` have passed.

use coracle_registry::{Change, DeleteOptions, Interest, ObjectKey, Propagation};
use coracle_schema::Result;
use serde::Deserialize;

use super::Status;
use crate::{
    resources::JOBS,
    runtime::{Context, Controller, Next, Queue},
    workloads::shared::{View, after},
};

#[derive(Clone)]
pub struct FinishedJobExpiry;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    ttl_seconds_after_finished: Option<i64>,
}

impl Controller for FinishedJobExpiry {
    type Key = ObjectKey;
    const NAME: &str = "ttl-after-finished";
    const INTEREST: Interest = Interest::In(&[JOBS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        queue.push(change.record().key());
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(job) = context.get(key).filter(|job| !job.is_deleting()) else { return Ok(Next::Idle) };
        let View::<Spec, Status> { spec, status, .. } = job.view()?;
        let finished = status.finish().and_then(|finish| finish.last_transition_time);
        match finished.zip(spec.ttl_seconds_after_finished).map(|(finished, seconds)| after(finished, seconds)) {
            Some(due) if due > context.now() => return Ok(Next::At(due)),
            Some(_) => {
                context
                    .delete(
                        &job,
                        DeleteOptions { propagation: Some(Propagation::Foreground), ..DeleteOptions::default() },
                    )
                    .await?
            }
            None => {}
        }
        Ok(Next::Idle)
    }
}
