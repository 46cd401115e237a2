//! Makes the claim behind each of a Pod's ephemeral volumes.

use coracle_registry::{Change, Interest, ObjectKey};
use coracle_schema::{Result, Tree};
use serde_json::json;

use super::views::claimed_volumes;
use crate::{
    resources::{PERSISTENT_VOLUME_CLAIMS, PODS},
    runtime::{Context, Controller, Next, Queue, controller_reference},
};

#[derive(Clone)]
pub struct EphemeralClaims;

impl Controller for EphemeralClaims {
    type Key = ObjectKey;
    const NAME: &str = "ephemeral-volume";
    const INTEREST: Interest = Interest::In(&[PODS, PERSISTENT_VOLUME_CLAIMS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        match change {
            Change::Added(pod) if pod.is(PODS) => queue.push(pod.key()),
            // A Pod may have been made anew under the name of the one whose claim this was.
            Change::Deleted(claim) if claim.is(PERSISTENT_VOLUME_CLAIMS) => {
                queue.extend(claim.controller().map(|owner| PODS.key(claim.namespace(), &owner.name)));
            }
            _ => {}
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(pod) = context.get(key).filter(|pod| !pod.is_deleting()) else { return Ok(Next::Idle) };
        for (key, volume) in claimed_volumes(&pod) {
            if let Some(mut claim) =
                volume.ephemeral.filter(|_| context.get(&key).is_none()).map(|source| source.volume_claim_template)
            {
                claim.set("metadata.name", key.name());
                claim.set("metadata.namespace", key.namespace());
                claim.set("metadata.ownerReferences", json!([controller_reference(PODS, "Pod", &pod)]));
                context.create(PERSISTENT_VOLUME_CLAIMS, &claim).await?;
            }
        }
        Ok(Next::Idle)
    }
}
