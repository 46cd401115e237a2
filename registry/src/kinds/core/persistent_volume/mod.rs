//! PersistentVolume: a piece of storage that a claim can be bound to.

mod sources;
pub mod spec;

use std::sync::Arc;

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::core_v1,
    check::Check,
    go_form, names,
    time::{self, Time},
};
use serde_json::{Value, json};

use super::finalizers::{validate_metadata, validate_metadata_update};
use crate::{
    Column, Habits, Resource, Strategy, Subresource, Table, UpdateStrategy,
    kinds::pod_spec::warnings::{self, Warnings},
    volumes::{self, CLASS_ANNOTATION},
};

const MOUNT_OPTIONS: &str = "volume.beta.kubernetes.io/mount-options";
const TRANSITION: &str = "status.lastPhaseTransitionTime";
const TERMS: &str = "required.nodeSelectorTerms";

/// The labels of nodes that have been renamed. An affinity may follow, though it is otherwise fixed.
const RENAMED_LABELS: [(&str, &str); 5] = [
    ("beta.kubernetes.io/arch", "kubernetes.io/arch"),
    ("beta.kubernetes.io/instance-type", "node.kubernetes.io/instance-type"),
    ("beta.kubernetes.io/os", "kubernetes.io/os"),
    ("failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region"),
    ("failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone"),
];

pub fn resource() -> Resource {
    let kind = Kind::built_in("v1", "PersistentVolume", &core_v1::PERSISTENT_VOLUME);
    Resource {
        short_names: vec!["pv".into()],
        habits: Habits { delete_returns_object: true, ..Habits::default() },
        table: Table::new([
            Column::name(),
            Column::text("Capacity", "spec.capacity.storage", "0"),
            Column::new("Access Modes", "string", |row| access_modes(row.object.at("spec"))),
            Column::text("Reclaim Policy", "spec.persistentVolumeReclaimPolicy", ""),
            phase_column(),
            Column::new("Claim", "string", |row| match row.object.at("spec.claimRef") {
                Value::Null => String::new(),
                claim => format!("{}/{}", claim.text("namespace"), claim.text("name")),
            }),
            class_column(),
            Column::text("VolumeAttributesClass", "spec.volumeAttributesClassName", "<unset>"),
            Column::text("Reason", "status.reason", ""),
            Column::age(),
            Column::text("VolumeMode", "spec.volumeMode", "").wide(),
        ]),
        subresources: vec![("status", Subresource::Part(Arc::new(Status)))],
        ..Resource::new(kind, "persistentvolumes", Scope::Cluster, PersistentVolume)
    }
}

struct PersistentVolume;

impl Strategy for PersistentVolume {
    fn apply_defaults(&self, volume: &mut Object) {
        volume.set_default("status.phase", "Pending");
        volume.set_default("spec.persistentVolumeReclaimPolicy", "Retain");
        volume.set_if_missing("spec.volumeMode", "Filesystem");
        spec::source_defaults(volume.make("spec"));
    }

    fn prepare_create(&self, volume: &mut Object) {
        let status = json!({"phase": "Pending", "lastPhaseTransitionTime": volume.at("metadata.creationTimestamp")});
        volume.set("status", status);
    }

    fn validate_create(&self, volume: &Check<'_>) {
        rules(volume);
        if volume.at("metadata.annotations").get(MOUNT_OPTIONS).is_some()
            && !sources::takes_mount_options(volume.at("spec"))
        {
            volume
                .field("metadata.annotations")
                .field(MOUNT_OPTIONS)
                .forbidden("may not specify mount options for this volume type");
        }
    }

    fn create_warnings(&self, volume: &Object) -> Vec<String> {
        warnings::gather(volume, |volume, warnings| {
            class_annotation_warning(volume, warnings);
            let (annotations, spec) = (volume.field("metadata.annotations"), volume.field("spec"));
            if annotations.get(MOUNT_OPTIONS).is_some() {
                warnings.add(
                    annotations.key(MOUNT_OPTIONS),
                    r#"deprecated since v1.31; use "mountOptions" attribute instead"#,
                );
            }
            if spec.text("persistentVolumeReclaimPolicy") == "Recycle" {
                warnings.add(
                    spec.field("persistentVolumeReclaimPolicy"),
                    "The Recycle reclaim policy is deprecated. Instead, the recommended approach is to use dynamic provisioning.",
                );
            }
            warnings.node_terms(&spec.field("nodeAffinity").field(TERMS));
            if !spec.has("flocker") && !spec.has("quobyte") {
                warnings.volume(&spec);
            }
        })
    }
}

impl UpdateStrategy for PersistentVolume {
    fn prepare_update(&self, volume: &mut Object, old: &Object) {
        volume.copy_from(old, "status");
    }

    fn validate_update(&self, volume: &Check<'_>, old: &Object) {
        self.validate_create(volume);
        rules(volume);
        let (spec, old) = (volume.field("spec"), old.at("spec"));
        sources::immutable(&spec, old);
        volume.member("volumeMode", spec.at("volumeMode")).immutable(old.at("volumeMode"));
        let affinity = volume.member("nodeAffinity", spec.at("nodeAffinity"));
        if old.has("nodeAffinity") && !is_same_affinity(&affinity, old.at("nodeAffinity")) {
            let shown = go_form::shown(&affinity, &core_v1::VOLUME_NODE_AFFINITY);
            affinity.invalid_shown_as(shown, "field is immutable, except for updating from beta label to GA");
        }
        if old.has("volumeAttributesClassName") && !spec.has("volumeAttributesClassName") {
            spec.field("volumeAttributesClassName").forbidden("update from non-nil value to nil is forbidden");
        }
    }

    fn update_warnings(&self, volume: &Object, _old: &Object) -> Vec<String> {
        self.create_warnings(volume)
    }
}

struct Status;

impl UpdateStrategy for Status {
    fn prepare_update(&self, volume: &mut Object, old: &Object) {
        volume.copy_from(old, "spec");
        if !volume.has(TRANSITION) {
            volume.copy_from(old, TRANSITION);
        }
    }

    fn stamp_update(&self, volume: &mut Object, old: &Object, now: Time) {
        if volume.at("status.phase") != old.at("status.phase") && volume.at(TRANSITION) == old.at(TRANSITION) {
            volume.set(TRANSITION, time::seconds(now));
        }
    }

    fn validate_update(&self, volume: &Check<'_>, old: &Object) {
        validate_metadata_update(volume, old);
    }
}

fn rules(volume: &Check<'_>) {
    validate_metadata(volume, Scope::Cluster, names::dns_subdomain);
    spec::stored(&volume.field("spec"), volume.text("metadata.name"));
}

fn is_same_affinity(affinity: &Value, old: &Value) -> bool {
    let mut renamed = old.clone();
    for (old_term, term) in renamed.items_mut(TERMS).iter_mut().zip(affinity.items(TERMS)) {
        for (old, new) in old_term.items_mut("matchExpressions").iter_mut().zip(term.items("matchExpressions")) {
            if RENAMED_LABELS.contains(&(old.text("key"), new.text("key"))) {
                old.copy_from(new, "key");
            }
        }
    }
    renamed == *affinity
}

/// The warning for a volume or a claim that names its class in the old way.
pub(super) fn class_annotation_warning(object: &Check<'_>, warnings: &mut Warnings) {
    let annotations = object.field("metadata.annotations");
    if annotations.get(CLASS_ANNOTATION).is_some() {
        warnings.add(
            annotations.key(CLASS_ANNOTATION),
            r#"deprecated since v1.8; use "storageClassName" attribute instead"#,
        );
    }
}

pub(super) fn phase_column() -> Column {
    Column::new("Status", "string", |row| {
        if row.object.has("metadata.deletionTimestamp") { "Terminating" } else { row.object.text("status.phase") }
            .to_owned()
    })
}

pub(super) fn class_column() -> Column {
    Column::new("StorageClass", "string", |row| volumes::class_of(row.object).unwrap_or_default().to_owned())
}

/// The `accessModes` of a spec or a status, for short.
pub(super) fn access_modes(owner: &Value) -> String {
    let modes =
        [("ReadWriteOnce", "RWO"), ("ReadOnlyMany", "ROX"), ("ReadWriteMany", "RWX"), ("ReadWriteOncePod", "RWOP")];
    let held = modes.into_iter().filter(|(mode, _)| owner.texts("accessModes").any(|held| held == *mode));
    crate::joined(held.map(|(_, short)| short), "")
}
