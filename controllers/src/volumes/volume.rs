//! The binder's next step for one volume.

use coracle_registry::Record;
use coracle_schema::{Object, Result, Tree};

use super::views::{BOUND_BY_CONTROLLER, Claim, PROVISIONED_BY, Volume};
use crate::runtime::Context;

pub async fn reconcile(volume: &Volume, context: &Context) -> Result<()> {
    let is_taken = volume.spec.claim_ref.as_ref().is_some_and(|claim| !claim.uid.is_empty());
    let claim = volume
        .claim_key()
        .map(|key| Claim::get(&key, context))
        .transpose()?
        .flatten()
        .filter(|claim| volume.is_for(claim));
    let is_disposable =
        volume.annotation(PROVISIONED_BY).is_some() && volume.spec.persistent_volume_reclaim_policy == "Delete";
    let phase = match claim.map(|claim| claim.spec.volume_name) {
        _ if !is_taken => "Available",
        // The claim's own turn completes the binding.
        Some(None) => return Ok(()),
        Some(Some(name)) if name == volume.record.name() => "Bound",
        Some(Some(_)) if !is_disposable => return context.update(&volume.record, unbind).await.map(drop),
        _ if volume.status.phase == "Failed" => return Ok(()),
        _ => "Released",
    };
    if volume.status.phase == phase { Ok(()) } else { set_phase(&volume.record, phase, context).await }
}

pub async fn set_phase(volume: &Record, phase: &str, context: &Context) -> Result<()> {
    let change = |volume: &mut Object| {
        volume.set("status.phase", phase);
        volume.remove("status.message");
    };
    context.update_status(volume, change).await.map(drop)
}

/// Its claim went to another volume. What a user promised stays promised.
fn unbind(volume: &mut Object) {
    let by_controller = volume.meta().annotation(BOUND_BY_CONTROLLER).is_some();
    volume.remove(if by_controller { "spec.claimRef" } else { "spec.claimRef.uid" });
    volume.remove_entry("metadata.annotations", BOUND_BY_CONTROLLER);
}
