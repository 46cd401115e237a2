//! Removes an Event an hour after its last write, as the lease on its key does on a cluster.

use chrono::TimeDelta;
use coracle_registry::{Change, DeleteOptions, Interest, ObjectKey};
use coracle_schema::Result;

use crate::{
    resources::EVENTS,
    runtime::{Context, Controller, Next, Queue},
};

const TIME_TO_LIVE: TimeDelta = TimeDelta::hours(1);

#[derive(Clone)]
pub struct EventExpiry;

impl Controller for EventExpiry {
    type Key = ObjectKey;
    const NAME: &str = "event-expiry";
    const INTEREST: Interest = Interest::In(&[EVENTS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        match change.after() {
            Some(event) => queue.set_timer(event.key(), context.now() + TIME_TO_LIVE),
            None => queue.clear_timer(&change.record().key()),
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        if let Some(event) = context.get(key) {
            context.delete(&event, DeleteOptions::default()).await?;
        }
        Ok(Next::Idle)
    }
}
