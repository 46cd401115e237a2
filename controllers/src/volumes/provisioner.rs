//! A storage driver that holds no data. It makes, grows and deletes the volumes of the classes that name it.

use coracle_registry::{Change, Interest, ObjectKey, Record, Registry};
use coracle_schema::{Result, Tree};
use serde_json::json;

use super::views::{Claim, PROVISIONED_BY, PROVISIONER, Volume};
use crate::{
    resources::{PERSISTENT_VOLUME_CLAIMS, PERSISTENT_VOLUMES, STORAGE_CLASSES},
    runtime::{Context, Controller, Next, Notice, Queue},
};

/// What `--controllers` calls it.
pub const NAME: &str = "volume-provisioner";
/// What a StorageClass calls it.
const DRIVER: &str = "storage.coracle.test";

/// Makes the default StorageClass, unless the cluster has a class from an earlier run.
pub async fn register_default_class(registry: &Registry) -> Result<()> {
    if !registry.peek_all(STORAGE_CLASSES.api_version, STORAGE_CLASSES.plural, "").is_empty() {
        return Ok(());
    }
    let metadata = json!({"name": "standard", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}});
    let class = json!({"metadata": metadata, "provisioner": DRIVER, "allowVolumeExpansion": true});
    registry.ensure(STORAGE_CLASSES.api_version, STORAGE_CLASSES.plural, &class).await
}

#[derive(Clone)]
pub(crate) struct Provisioner;

impl Controller for Provisioner {
    type Key = ObjectKey;
    const NAME: &str = NAME;
    const MANAGER: &str = "csi-provisioner";
    const INTEREST: Interest = Interest::In(&[PERSISTENT_VOLUMES, PERSISTENT_VOLUME_CLAIMS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        queue.extend(change.after().map(Record::key));
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        match context.get(key).filter(|record| !record.is_deleting()) {
            Some(record) if key.is(PERSISTENT_VOLUMES) => reclaim(&Volume::of(record)?, context).await?,
            Some(record) => match Claim::of(record)? {
                claim if claim.annotation(PROVISIONER) != Some(DRIVER) => {}
                claim if claim.spec.volume_name.is_none() => provision(&claim, context).await?,
                claim => grow(&claim, context).await?,
            },
            None => {}
        }
        Ok(Next::Idle)
    }
}

async fn provision(claim: &Claim, context: &Context) -> Result<()> {
    let name = format!("pvc-{}", claim.record.uid());
    let Some(class) = claim.class(context).filter(|_| context.get(&PERSISTENT_VOLUMES.key("", &name)).is_none()) else {
        return Ok(());
    };
    if !claim.spec.selector.is_null() {
        let message = format!(
            "failed to provision volume with StorageClass \"{}\": claim Selector is not supported",
            claim.class_name()
        );
        context.report(&claim.record, Notice::warning(DRIVER, "ProvisioningFailed", message)).await;
        return Ok(());
    }
    let spec = json!({
        "accessModes": claim.terms.access_modes,
        "capacity": {"storage": claim.size()},
        "claimRef": claim.reference(),
        "csi": {"driver": DRIVER, "volumeHandle": name},
        "mountOptions": class.mount_options,
        "persistentVolumeReclaimPolicy": class.reclaim_policy,
        "storageClassName": claim.class_name(),
        "volumeAttributesClassName": claim.terms.volume_attributes_class_name.as_ref().filter(|name| !name.is_empty()),
        "volumeMode": claim.terms.volume_mode,
    });
    context
        .create(
            PERSISTENT_VOLUMES,
            &json!({"metadata": {"name": name, "annotations": {PROVISIONED_BY: DRIVER}}, "spec": spec}),
        )
        .await?;
    let message = format!("Successfully provisioned volume {name}");
    context.report(&claim.record, Notice::normal(DRIVER, "ProvisioningSucceeded", message)).await;
    Ok(())
}

async fn grow(claim: &Claim, context: &Context) -> Result<()> {
    let name = claim
        .spec
        .volume_name
        .as_deref()
        .filter(|_| claim.status.phase == "Bound" && claim.status.capacity.storage < claim.size());
    if let Some(volume) = name.and_then(|name| context.get(&PERSISTENT_VOLUMES.key("", name))) {
        let size = claim.size().to_string();
        context.update(&volume, |volume| volume.set("spec.capacity.storage", size.as_str())).await?;
        context.update_status(&claim.record, |claim| claim.set("status.capacity.storage", size.as_str())).await?;
    }
    Ok(())
}

async fn reclaim(volume: &Volume, context: &Context) -> Result<()> {
    let is_done_with = volume.status.phase == "Released" && volume.spec.persistent_volume_reclaim_policy == "Delete";
    if is_done_with && volume.annotation(PROVISIONED_BY) == Some(DRIVER) {
        context.delete(&volume.record, Default::default()).await?;
    }
    Ok(())
}
