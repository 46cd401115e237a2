//! The loop that runs one controller.

use std::panic::AssertUnwindSafe;

use coracle_schema::{ApiError, Reason, Result};
use futures_util::{
    FutureExt,
    future::{OptionFuture, join_all},
};
use tokio::sync::mpsc::UnboundedReceiver;

use super::{Context, Controller, IdleProbe, Next, Queue};

/// How many keys are reconciled at once.
const BATCH: usize = 64;

/// Runs until the store closes. A controller that falls behind the history begins again from what exists.
pub(super) async fn run<C: Controller>(pristine: C, context: Context, mut probes: UnboundedReceiver<IdleProbe>) {
    let mut waiting = Vec::new();
    while let Err(ApiError { reason: Reason::Expired, .. }) =
        follow(pristine.clone(), &context, &mut probes, &mut waiting).await
    {
        log::debug!("the {} controller fell behind, and lists again", C::NAME);
    }
}

async fn follow<C: Controller>(
    mut controller: C,
    context: &Context,
    probes: &mut UnboundedReceiver<IdleProbe>,
    waiting: &mut Vec<IdleProbe>,
) -> Result<()> {
    let mut feed = context.registry().feed(C::INTEREST)?;
    let mut queue = Queue::default();
    loop {
        for change in feed.take()? {
            controller.observe(&change, &mut queue, context);
        }
        let keys = queue.take(BATCH, context.now());
        if !keys.is_empty() {
            reconcile_batch(&mut controller, keys, &mut queue, context).await;
            // In memory no write ever waits, so nothing else would get a turn.
            tokio::task::yield_now().await;
            continue;
        }
        waiting.drain(..).for_each(|probe| _ = probe.send(()));
        let timer = OptionFuture::from(queue.next_timer().map(|time| context.registry().clock().sleep_until(time)));
        tokio::select! {
            changed = feed.changed() => changed?,
            Some(()) = timer => {}
            Some(probe) = probes.recv() => waiting.push(probe),
        }
    }
}

async fn reconcile_batch<C: Controller>(
    controller: &mut C,
    keys: Vec<C::Key>,
    queue: &mut Queue<C::Key>,
    context: &Context,
) {
    keys.iter().for_each(|key| controller.reserve(key, context));
    let outcomes = join_all(keys.iter().map(|key| AssertUnwindSafe(controller.reconcile(key, context)).catch_unwind()));
    for (outcome, key) in outcomes.await.into_iter().zip(keys) {
        controller.release(&key, queue);
        match outcome.unwrap_or_else(|_| Err(ApiError::internal("the controller panicked"))) {
            Ok(next) => queue.finish(key, next),
            // The object changed under it, so the next turn has something new to go on.
            Err(error) if Context::lost_race(&error) => queue.finish(key, Next::Again),
            Err(error) => {
                log::debug!("the {} controller failed on {key:?}: {:?}", C::NAME, error.message);
                queue.retry(key, context.now());
            }
        }
    }
}
