//! The loop that runs one controller.

use std::{fmt::Debug, panic::AssertUnwindSafe, sync::Arc};

use coracle_registry::{Position, Registry};
use coracle_schema::{ApiError, Reason, Result, time::Time};
use futures_util::{
    FutureExt,
    future::{BoxFuture, OptionFuture, join_all},
};
use parking_lot::Mutex;
use tokio::sync::{mpsc::UnboundedReceiver, oneshot};

use super::{Context, Controller, Next, Queue};

/// How many keys are reconciled at once.
const BATCH: usize = 64;

/// What a worker is asked between two batches.
pub(super) enum Question {
    /// To be told when it has nothing left to do, with its next timer.
    Idle(oneshot::Sender<Option<Time>>),
    /// For a copy of itself. It then pauses until the sender that comes with the copy is dropped.
    Copy(oneshot::Sender<(Arc<dyn Launch>, oneshot::Sender<()>)>),
}

/// One of the keys that a worker is busy with. It can be read while the worker is stuck.
pub(super) type Occupation = Mutex<Option<Box<dyn Debug + Send>>>;

/// A worker's end of its link with the runtime.
pub(super) struct Link {
    pub questions: UnboundedReceiver<Question>,
    pub occupation: Arc<Occupation>,
}

/// Whether a worker goes on from where it was copied.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Begin {
    Afresh,
    FromCopy,
}

/// A controller of any type.
pub(super) trait Launch: Send + Sync {
    fn launch(&self, registry: Arc<Registry>, link: Link, begin: Begin) -> BoxFuture<'static, ()>;
}

pub(super) struct Seed<C: Controller> {
    pub pristine: C,
    pub copied: Option<Progress<C>>,
}

/// A controller that has observed every change up to a position.
#[derive(Clone)]
pub(super) struct Progress<C: Controller> {
    controller: C,
    queue: Queue<C::Key>,
    position: Position,
}

impl<C: Controller> Launch for Seed<C> {
    fn launch(&self, registry: Arc<Registry>, link: Link, begin: Begin) -> BoxFuture<'static, ()> {
        let worker =
            Worker { pristine: self.pristine.clone(), context: Context::new::<C>(registry), link, waiting: Vec::new() };
        worker.run(self.copied.as_ref().filter(|_| begin == Begin::FromCopy).cloned()).boxed()
    }
}

struct Worker<C> {
    pristine: C,
    context: Context,
    link: Link,
    /// Those who want to know when it is idle.
    waiting: Vec<oneshot::Sender<Option<Time>>>,
}

impl<C: Controller> Worker<C> {
    /// Runs until the store closes. A controller that falls behind the history begins again from what exists.
    async fn run(mut self, mut progress: Option<Progress<C>>) {
        while let Err(ApiError { reason: Reason::Expired, .. }) = self.follow(progress.take()).await {
            log::debug!("the {} controller fell behind, and lists again", C::NAME);
        }
    }

    async fn follow(&mut self, progress: Option<Progress<C>>) -> Result<()> {
        let registry = self.context.registry().clone();
        let (mut controller, mut queue, mut feed) = match progress {
            Some(Progress { controller, queue, position }) => (controller, queue, registry.feed_from(&position)?),
            None => (self.pristine.clone(), Queue::default(), registry.feed(C::INTEREST)?),
        };
        let mut asked = None;
        loop {
            let (lag, now) = (registry.lags().of(C::NAME), self.context.now());
            let changes = feed.take()?;
            queue.with_lag(lag, now, |queue| {
                changes.into_iter().for_each(|change| controller.observe(&change, queue, &self.context));
            });
            while let Some(question) = asked.take().or_else(|| self.link.questions.try_recv().ok()) {
                match question {
                    Question::Idle(asker) => {
                        self.waiting.retain(|earlier| !earlier.is_closed());
                        self.waiting.push(asker);
                    }
                    Question::Copy(asker) => {
                        let (controller, queue, position) = (controller.clone(), queue.clone(), feed.position());
                        let copied = Some(Progress { controller, queue, position });
                        let (pause, released) = oneshot::channel();
                        _ = asker.send((Arc::new(Seed { pristine: self.pristine.clone(), copied }), pause));
                        _ = released.await;
                    }
                }
            }

            let keys = queue.take(BATCH, now);
            *self.link.occupation.lock() = keys.first().map(|key| Box::new(key.clone()) as _);
            if !keys.is_empty() {
                reconcile_batch(&mut controller, keys, &mut queue, &self.context).await;
                // In memory no write ever waits, so nothing else would get a turn.
                tokio::task::yield_now().await;
                continue;
            }
            // A question may have come after a write that this turn has not seen.
            if !self.waiting.is_empty() && feed.changed().now_or_never().transpose()?.is_some() {
                continue;
            }
            let timer = queue.next_timer();
            self.waiting.drain(..).for_each(|asker| _ = asker.send(timer));
            let quick_retry =
                registry.clock().is_frozen().then(|| queue.quick_retry()).flatten().map(tokio::time::sleep);
            tokio::select! {
                changed = feed.changed() => changed?,
                Some(()) = OptionFuture::from(timer.map(|time| registry.clock().sleep_until(time))) => {}
                Some(()) = OptionFuture::from(quick_retry) => queue.retry_quick_ones(),
                () = registry.lags().until_not(C::NAME, lag), if !lag.is_zero() => {}
                Some(question) = self.link.questions.recv() => asked = Some(question),
            }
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
