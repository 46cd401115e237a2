//! What admission and the controllers both need to know of volumes and claims.

use coracle_schema::{Meta, Object, Result, Tree};
use serde_json::Value;

use crate::{Record, Registry};

/// How a volume or a claim named its class before there was a field for it. It still wins.
pub const CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";
/// Keeps a claim while a Pod uses it.
pub const CLAIM_PROTECTION: &str = "kubernetes.io/pvc-protection";
/// Keeps a volume while a claim is bound to it.
pub const VOLUME_PROTECTION: &str = "kubernetes.io/pv-protection";
/// Keeps a VolumeAttributesClass while a volume or a claim names it.
pub const ATTRIBUTES_PROTECTION: &str = "kubernetes.io/vac-protection";

/// The StorageClass of a volume or a claim. A claim with an empty one asks for none.
pub fn class_of(object: &Value) -> Option<&str> {
    Meta::of(object).annotation(CLASS_ANNOTATION).or(object.at("spec.storageClassName").as_str())
}

/// The VolumeAttributesClasses that a volume or a claim has, wants or is on its way to.
pub fn attributes_classes(object: &Value) -> impl Iterator<Item = &str> {
    let paths = [
        "spec.volumeAttributesClassName",
        "status.currentVolumeAttributesClassName",
        "status.modifyVolumeStatus.targetVolumeAttributesClassName",
    ];
    paths.into_iter().map(|path| object.text(path)).filter(|name| !name.is_empty())
}

/// Whether a StorageClass is marked as the default.
pub fn is_default_class(class: &Value) -> bool {
    let marks = ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];
    marks.into_iter().any(|mark| Meta::of(class).annotation(mark) == Some("true"))
}

/// The name of the StorageClass that a claim gets if it names none.
pub fn default_class(registry: &Registry) -> Result<Option<String>> {
    newest(&registry.peek_all("storage.k8s.io/v1", "storageclasses", ""), is_default_class)
}

/// Of several classes that are marked as the default, the newest wins, and then the first by name.
pub(crate) fn newest(classes: &[Record], is_default: fn(&Value) -> bool) -> Result<Option<String>> {
    let classes: Vec<Object> = classes.iter().map(Record::object).collect::<Result<_>>()?;
    let newest =
        classes.iter().rev().filter(|class| is_default(class)).max_by_key(|class| class.meta().creation_timestamp());
    Ok(newest.map(|class| class.meta().name().to_owned()))
}
