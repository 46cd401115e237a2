//! The binder's next step for one claim.

use coracle_registry::volumes::default_class;
use coracle_schema::{Object, Result, Tree};
use serde_json::json;

use super::{
    views::{BIND_COMPLETED, BOUND_BY_CONTROLLER, Claim, PROVISIONER, SELECTED_NODE, Volume},
    volume::set_phase,
};
use crate::{
    resources::PERSISTENT_VOLUMES,
    runtime::{Context, Notice},
};

const COMPONENT: &str = "persistentvolume-controller";
const ATTRIBUTES: &str = "status.currentVolumeAttributesClassName";

/// `picked` is the volume that was found for a claim which names none.
pub async fn reconcile(claim: &Claim, picked: Option<&Volume>, context: &Context) -> Result<()> {
    let Some(name) = &claim.spec.volume_name else {
        return match picked {
            Some(volume) => bind(claim, volume, context).await,
            None => seek_volume(claim, context).await,
        };
    };
    let was_bound = claim.is_bound();
    let (reason, message) = match Volume::get(&PERSISTENT_VOLUMES.key("", name), context)? {
        None if was_bound => {
            ("ClaimLost", "Bound claim has lost its PersistentVolume. Data on the volume is lost!".into())
        }
        None => return Ok(()),
        Some(volume) if volume.is_for(claim) => return bind(claim, &volume, context).await,
        Some(volume) if volume.spec.claim_ref.is_none() => match volume.mismatch(claim).filter(|_| !was_bound) {
            Some(why) => ("VolumeMismatch", format!("Cannot bind to requested volume \"{name}\": {why}")),
            None => return bind(claim, &volume, context).await,
        },
        Some(_) if was_bound => {
            ("ClaimMisbound", "Two claims are bound to the same volume, this one is bound incorrectly".into())
        }
        Some(_) => ("FailedBinding", format!("volume \"{name}\" already bound to a different claim.")),
    };
    if was_bound {
        if claim.status.phase == "Lost" {
            return Ok(());
        }
        let lose = |claim: &mut Object| {
            claim.set("status.phase", "Lost");
            ["status.accessModes", "status.capacity", ATTRIBUTES].iter().for_each(|path| _ = claim.remove(path));
        };
        context.update_status(&claim.record, lose).await?;
    }
    context.report(&claim.record, Notice::warning(COMPONENT, reason, message)).await;
    Ok(())
}

/// The volume is written first, so that after a crash it is found again as one that is promised to the claim.
async fn bind(claim: &Claim, volume: &Volume, context: &Context) -> Result<()> {
    let (mut claim_record, mut volume_record) = (claim.record.clone(), volume.record.clone());
    if volume.spec.claim_ref.as_ref().is_none_or(|named| named.uid.is_empty()) {
        volume_record = context.update(&volume_record, |volume| Volume::give_to(volume, &claim.reference())).await?;
    }
    if volume.status.phase != "Bound" {
        set_phase(&volume_record, "Bound", context).await?;
    }
    if claim.spec.volume_name.is_none() || !claim.is_bound() {
        let name_volume = |object: &mut Object| {
            object.set("spec.volumeName", volume.record.name());
            object.set_annotation(BIND_COMPLETED, "yes");
            if claim.spec.volume_name.is_none() {
                object.set_annotation(BOUND_BY_CONTROLLER, "yes");
            }
        };
        claim_record = context.update(&claim_record, name_volume).await?;
    }
    if claim.status.phase != "Bound" || claim.status.access_modes != volume.terms.access_modes {
        context.update_status(&claim_record, |object| show_bound(object, volume)).await?;
    }
    Ok(())
}

/// Once a claim is bound, its capacity and its attributes are for the driver to report.
fn show_bound(claim: &mut Object, volume: &Volume) {
    if claim.text("status.phase") != "Bound" {
        claim.set("status.capacity", json!({"storage": volume.spec.capacity.storage}));
        claim.set(ATTRIBUTES, volume.terms.volume_attributes_class_name.as_deref());
    }
    claim.set("status.phase", "Bound");
    claim.set("status.accessModes", volume.terms.access_modes.as_slice());
}

/// No volume fits, so the claim is handed to a provisioner, or is told why not.
async fn seek_volume(claim: &Claim, context: &Context) -> Result<()> {
    if !claim.has_class()
        && let Some(class) = default_class(context.registry())?
    {
        return context
            .update(&claim.record, |claim| claim.set("spec.storageClassName", class.as_str()))
            .await
            .map(drop);
    }
    let notice = match (claim.class_name(), claim.class(context)) {
        ("", _) => Notice::normal(
            COMPONENT,
            "FailedBinding",
            "no persistent volumes available for this claim and no storage class is set",
        ),
        (name, None) => Notice::warning(
            COMPONENT,
            "ProvisioningFailed",
            format!("storageclass.storage.k8s.io \"{name}\" not found"),
        ),
        (_, Some(class)) if class.waits_for_pod() && claim.annotation(SELECTED_NODE).is_none() => {
            Notice::normal(COMPONENT, "WaitForFirstConsumer", "waiting for first consumer to be created before binding")
        }
        (_, Some(class)) if class.provisioner.starts_with("kubernetes.io/") => Notice::warning(
            COMPONENT,
            "ProvisioningFailed",
            format!("no volume plugin matched name: {}", class.provisioner),
        ),
        (_, Some(class)) => return hand_over(claim, &class.provisioner, context).await,
    };
    context.report(&claim.record, notice).await;
    Ok(())
}

async fn hand_over(claim: &Claim, provisioner: &str, context: &Context) -> Result<()> {
    if claim.annotation(PROVISIONER) == Some(provisioner) {
        return Ok(());
    }
    let annotations = [PROVISIONER, "volume.beta.kubernetes.io/storage-provisioner"];
    let record = context
        .update(&claim.record, |claim| annotations.iter().for_each(|key| claim.set_annotation(key, provisioner)))
        .await?;
    let message = format!(
        "Waiting for a volume to be created either by the external provisioner '{provisioner}' or manually by the system \
         administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered."
    );
    context.report(&record, Notice::normal(COMPONENT, "ExternalProvisioning", message)).await;
    Ok(())
}
