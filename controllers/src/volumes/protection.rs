//! Takes the finalizer off a deleted claim, volume or VolumeAttributesClass once nothing uses it.

use coracle_registry::{
    Change, Interest, ObjectKey, Record,
    volumes::{ATTRIBUTES_PROTECTION, CLAIM_PROTECTION, VOLUME_PROTECTION, attributes_classes},
};
use coracle_schema::{Result, Tree};

use super::views::claimed_volumes;
use crate::{
    resources::{PERSISTENT_VOLUME_CLAIMS, PERSISTENT_VOLUMES, PODS, VOLUME_ATTRIBUTES_CLASSES},
    runtime::{Context, Controller, Index, Next, Queue},
};

#[derive(Clone, Default)]
pub struct Protection {
    /// The Pods that name each claim, and the volumes and claims that name each class.
    users: Index<ObjectKey>,
}

impl Controller for Protection {
    type Key = ObjectKey;
    const NAME: &str = "volume-protection";
    const INTEREST: Interest =
        Interest::In(&[PODS, PERSISTENT_VOLUMES, PERSISTENT_VOLUME_CLAIMS, VOLUME_ATTRIBUTES_CLASSES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        let record = change.record();
        // A Pod's volumes never change, so most of its changes need no look.
        if record.is(PODS) && matches!(change, Change::Modified { .. }) && !record.is_deleting() {
            return;
        }
        self.users.update(change, used_by);
        queue.extend(change.before().into_iter().flat_map(used_by));
        queue.extend(change.after().filter(|record| !record.is(PODS)).map(Record::key));
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(record) = context.get(key) else { return Ok(Next::Idle) };
        let object = record.object()?;
        let finalizer = match key {
            _ if key.is(PERSISTENT_VOLUME_CLAIMS) => CLAIM_PROTECTION,
            _ if key.is(PERSISTENT_VOLUMES) => VOLUME_PROTECTION,
            _ => ATTRIBUTES_PROTECTION,
        };
        let is_in_use = || match finalizer {
            CLAIM_PROTECTION => self.users.get(key).filter_map(|pod| context.get(pod)).any(|pod| holds(&pod, &record)),
            VOLUME_PROTECTION => object.text("status.phase") == "Bound",
            _ => self.users.count(key) > 0,
        };
        match (record.is_deleting(), object.meta().has_finalizer(finalizer)) {
            (true, true) if !is_in_use() => {
                _ = context.update(&record, |object| object.remove_finalizer(finalizer)).await?
            }
            (false, false) => _ = context.update(&record, |object| object.add_finalizer(finalizer)).await?,
            _ => {}
        }
        Ok(Next::Idle)
    }
}

fn used_by(record: &Record) -> Vec<ObjectKey> {
    if record.is(PODS) {
        return claimed_volumes(record).into_iter().map(|(claim, _)| claim).collect();
    }
    let object = record.object().unwrap_or_default();
    attributes_classes(&object).map(|name| VOLUME_ATTRIBUTES_CLASSES.key("", name)).collect()
}

/// A Pod holds a claim from when it has a node. It lets go of one of its own once it has stopped, since it may be
/// waiting for that claim to go.
fn holds(pod: &Record, claim: &Record) -> bool {
    let is_own = claim.controller().is_some_and(|owner| owner.uid == pod.uid());
    pod.object()
        .is_ok_and(|pod| pod.has("spec.nodeName") && !(is_own && pod.meta().deletion_grace_period_seconds() == Some(0)))
}
