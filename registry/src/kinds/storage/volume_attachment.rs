//! VolumeAttachment: the wish that a driver attach a volume to a node, and how that went.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::storage_v1, check::Check, names};
use serde_json::json;

use super::{API_VERSION, MAX_MAP_BYTES, bounded_map, driver_habits};
use crate::{
    Column, Resource, Strategy, Table, UpdateStrategy,
    kinds::{
        core::{finalizers::validate_metadata, persistent_volume::spec},
        pod_spec::validation::volume_sources::driver_name,
        status::Status,
    },
};

const VOLUME: &str = "spec.source.persistentVolumeName";
const INLINE: &str = "spec.source.inlineVolumeSpec";
const ERRORS: [&str; 2] = ["status.attachError", "status.detachError"];

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "VolumeAttachment", &storage_v1::VOLUME_ATTACHMENT);
    Resource {
        habits: driver_habits(),
        table: Table::new([
            Column::name(),
            Column::text("Attacher", "spec.attacher", "").format("name"),
            Column::text("PV", VOLUME, ""),
            Column::text("Node", "spec.nodeName", ""),
            Column::flag("Attached", "status.attached"),
            Column::age(),
        ]),
        subresources: vec![
            Status::alone(|attachment, old| VolumeAttachment.validate_update(attachment, old))
                .dropping(&["status.attachError.errorCode", "status.detachError.errorCode"])
                .serve(),
        ],
        ..Resource::new(kind, "volumeattachments", Scope::Cluster, VolumeAttachment)
    }
}

struct VolumeAttachment;

impl Strategy for VolumeAttachment {
    fn apply_defaults(&self, attachment: &mut Object) {
        attachment.at_mut(INLINE).into_iter().for_each(spec::source_defaults);
    }

    fn prepare_create(&self, attachment: &mut Object) {
        attachment.set("status", json!({"attached": false}));
    }

    fn validate_create(&self, attachment: &Check<'_>) {
        rules(attachment);
        driver_name(&attachment.field("spec.attacher"));
        attachment.field(VOLUME).if_set().format(names::dns_subdomain);
    }
}

impl UpdateStrategy for VolumeAttachment {
    fn prepare_update(&self, attachment: &mut Object, old: &Object) {
        attachment.copy_from(old, "status");
    }

    fn validate_update(&self, attachment: &Check<'_>, old: &Object) {
        rules(attachment);
        rules(attachment);
        attachment.field("spec").immutable_struct(old.at("spec"), &storage_v1::VOLUME_ATTACHMENT_SPEC);
    }
}

fn rules(attachment: &Check<'_>) {
    const ONE_SOURCE: &str = "must specify exactly one of inlineVolumeSpec and persistentVolumeName";
    validate_metadata(attachment, Scope::Cluster, names::dns_subdomain);
    attachment.field("spec.attacher").required();
    match (attachment.present(VOLUME), attachment.present(INLINE)) {
        (None, None) => attachment.field("spec.source").missing(ONE_SOURCE),
        (Some(_), Some(_)) => attachment.field("spec.source").forbidden(ONE_SOURCE),
        (Some(name), None) => _ = name.required_because("must specify non empty persistentVolumeName"),
        (None, Some(inline)) => spec::inline(&inline),
    }
    attachment.field("spec.nodeName").format(names::dns_subdomain);
    bounded_map(&attachment.field("status.attachmentMetadata"));
    for error in ERRORS.map(|path| attachment.field(path)) {
        // The real server names another limit than the one that it applies.
        error.field("message").when(error.text("message").len() > 1024).too_long(MAX_MAP_BYTES);
    }
}
