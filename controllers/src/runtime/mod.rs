//! The controller runtime. Nothing in it polls: a controller wakes for a change or for a timer on the cluster's clock.
//!
//! A controller takes turns. It first [observes](Controller::observe) every change so far, its own writes included,
//! and then [reconciles](Controller::reconcile) a batch of keys at once, so that their writes share a flush to disk.
//! Its indexes are therefore never behind its own work, and it needs no record of what it expects to see.

mod context;
mod crew;
mod index;
mod queue;
mod recorder;
mod worker;

use std::{fmt::Debug, hash::Hash};

use chrono::TimeDelta;
pub use context::{Context, controller_reference};
use coracle_registry::{Change, Interest};
use coracle_schema::{Result, time::Time};
pub use crew::{Registration, Runtime};
pub use index::Index;
pub use queue::Queue;
pub use recorder::{Notice, Recorder};

/// One job that keeps objects as they should be.
///
/// Its state is only what it has derived from the objects, so it can always begin again from a list of them.
/// That state is kept in persistent collections, which makes a clone cheap.
pub trait Controller: Clone + Send + Sync + 'static {
    /// What it works on, one at a time. It is usually an object's key.
    type Key: Clone + Debug + Hash + Ord + Send + Sync + 'static;

    /// What `--controllers` calls it. Parts of one job may share a name.
    const NAME: &str;
    /// The field manager of its writes.
    const MANAGER: &str = "kube-controller-manager";
    /// The objects that it observes.
    const INTEREST: Interest;

    /// Updates its indexes for one change, and queues the keys that the change concerns.
    fn observe(&mut self, change: &Change, queue: &mut Queue<Self::Key>, context: &Context);

    /// Makes the choices for a key that must not overlap with another key's, such as a node or a port.
    /// It runs for each key of a batch in turn, before any of them is reconciled.
    fn reserve(&mut self, _key: &Self::Key, _context: &Context) {}

    /// Takes one step towards what a key should be. After an error it runs again, later each time.
    fn reconcile(&self, key: &Self::Key, context: &Context) -> impl Future<Output = Result<Next>> + Send;

    /// Lets go of what was reserved for a key, once its whole batch has been reconciled, well or not.
    /// What was written is observed next, before anything else is reserved.
    fn release(&mut self, _key: &Self::Key, _queue: &mut Queue<Self::Key>) {}
}

/// Seconds from a client, of which there may be fewer than none, or more than a length of time can hold.
pub fn seconds(count: i64) -> TimeDelta {
    TimeDelta::try_seconds(count.max(0)).unwrap_or(TimeDelta::MAX)
}

/// When a key is next reconciled, if no change queues it sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Never.
    Idle,
    /// In its turn, since there is more to do.
    Again,
    /// At a time on the cluster's clock.
    At(Time),
}
