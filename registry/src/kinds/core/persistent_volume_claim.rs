//! PersistentVolumeClaim: a request for storage, which is bound to one volume.

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::core_v1::{PERSISTENT_VOLUME_CLAIM, PERSISTENT_VOLUME_CLAIM_SPEC},
    check::Check,
    equivalence::same_fields,
    names,
};
use serde_json::{Value, json};

use super::{
    finalizers::{validate_metadata, validate_metadata_update},
    persistent_volume::{access_modes, class_annotation_warning, class_column, phase_column, spec::basic_amount},
};
use crate::{
    Column, Habits, Resource, Strategy, Table, UpdateStrategy,
    kinds::{
        pod_spec::{
            resources::{self, quantity},
            validation::{claim::claim_spec, resources::is_native},
            warnings,
        },
        spec_diff, status,
    },
    volumes::CLASS_ANNOTATION,
};

const SIZE: &str = "resources.requests.storage";
const ATTRIBUTES: &str = "volumeAttributesClassName";
const RESIZE_STATES: [&str; 5] = [
    "ControllerResizeInProgress",
    "ControllerResizeInfeasible",
    "NodeResizeInProgress",
    "NodeResizeInfeasible",
    "NodeResizePending",
];

pub fn resource() -> Resource {
    let kind = Kind::built_in("v1", "PersistentVolumeClaim", &PERSISTENT_VOLUME_CLAIM);
    let once_bound = |name, cell: fn(&Value) -> String| {
        Column::new(name, "string", move |row| {
            if row.object.has("spec.volumeName") { cell(row.object.at("status")) } else { String::new() }
        })
    };
    Resource {
        short_names: vec!["pvc".into()],
        habits: Habits { delete_returns_object: true, ..Habits::default() },
        table: Table::new([
            Column::name(),
            phase_column(),
            Column::text("Volume", "spec.volumeName", ""),
            once_bound("Capacity", |status| quantity(status.at("capacity.storage")).to_string()),
            once_bound("Access Modes", access_modes),
            class_column(),
            Column::new("VolumeAttributesClass", "string", |row| {
                row.object.at("spec").at(ATTRIBUTES).as_str().unwrap_or("<unset>").to_owned()
            }),
            Column::age(),
            Column::text("VolumeMode", "spec.volumeMode", "").wide(),
        ]),
        subresources: vec![status::with_metadata(|claim, old| {
            validate_metadata_update(claim, old);
            validate_status(&claim.field("status"));
        })],
        ..Resource::new(kind, "persistentvolumeclaims", Scope::Namespaced, PersistentVolumeClaim)
    }
}

struct PersistentVolumeClaim;

impl Strategy for PersistentVolumeClaim {
    fn apply_defaults(&self, claim: &mut Object) {
        claim.set_default("status.phase", "Pending");
        claim.set_if_missing("spec.volumeMode", "Filesystem");
        resources::round_requirements(claim.make("spec"));
        resources::round(claim, "status.capacity");
        resources::round(claim, "status.allocatedResources");
    }

    /// Its phase is such a default.
    fn is_first_stored_bare(&self, _claim: &Object) -> bool {
        true
    }

    fn prepare_create(&self, claim: &mut Object) {
        claim.set("status", json!({"phase": "Pending"}));
        settle_data_source(claim.make("spec"), &Value::Null);
    }

    fn validate_create(&self, claim: &Check<'_>) {
        validate_metadata(claim, Scope::Namespaced, names::dns_subdomain);
        claim_spec(&claim.field("spec"));
    }

    fn create_warnings(&self, claim: &Object) -> Vec<String> {
        warnings::gather(claim, |claim, warnings| {
            class_annotation_warning(claim, warnings);
            warnings.fractional_bytes(&claim.field("spec.resources"), &["requests", "limits"], &["storage"]);
        })
    }
}

impl UpdateStrategy for PersistentVolumeClaim {
    fn prepare_update(&self, claim: &mut Object, old: &Object) {
        claim.copy_from(old, "status");
        settle_data_source(claim.make("spec"), old.at("spec"));
    }

    fn validate_update(&self, claim: &Check<'_>, old: &Object) {
        self.validate_create(claim);
        validate_metadata_update(claim, old);
        self.validate_create(claim);
        only_permitted_changes(claim, old);
        let (spec, old_spec) = (claim.field("spec"), old.at("spec"));
        let size = quantity(spec.at(SIZE));
        if size < quantity(old_spec.at(SIZE)) && size <= quantity(old.at("status.capacity.storage")) {
            spec.field(SIZE).forbidden("field can not be less than status.capacity");
        }
        claim.member("volumeMode", spec.at("volumeMode")).immutable(old_spec.at("volumeMode"));
        let attributes = spec.field(ATTRIBUTES);
        if old.has("status.currentVolumeAttributesClassName")
            && attributes.text("").is_empty()
            && *attributes != old_spec[ATTRIBUTES]
        {
            let nothing = if attributes.is_null() { "nil" } else { "empty string" };
            attributes.forbidden(format_args!(
                "update to {nothing} is forbidden when status.currentVolumeAttributesClassName is not nil"
            ));
        }
    }

    fn update_warnings(&self, claim: &Object, _old: &Object) -> Vec<String> {
        self.create_warnings(claim)
    }
}

/// Each of the two fields that name a source is filled in from the other. The older one alone takes only two kinds,
/// and a source in another namespace is a feature that is turned off.
fn settle_data_source(spec: &mut Value, old: &Value) {
    if !spec.text("dataSourceRef.namespace").is_empty() && !old.has("dataSourceRef") {
        spec.remove("dataSourceRef");
    }
    let is_classic = matches!(
        (spec.text("dataSource.apiGroup"), spec.text("dataSource.kind")),
        ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")
    );
    if !is_classic && !spec.has("dataSourceRef") && !old.has("dataSourceRef") {
        spec.remove("dataSource");
    }
    for (from, to) in [("dataSource", "dataSourceRef"), ("dataSourceRef", "dataSource")] {
        if spec.has(from) && !spec.has(to) && spec.at(from).text("namespace").is_empty() {
            let mut source = spec.at(from).clone();
            source.remove("namespace");
            spec.set(to, source);
        }
    }
}

/// A claim may gain a volume and a class. Once it is bound, its size and its attributes may change.
fn only_permitted_changes(claim: &Check<'_>, old: &Object) {
    let (mut now, mut before) = (claim.at("spec").clone(), old.at("spec").clone());
    if !before.has("volumeName") {
        before.copy_from(&now, "volumeName");
    }
    let (class, old_annotation) = (claim.at("spec.storageClassName").as_str(), old.meta().annotation(CLASS_ANNOTATION));
    let annotations = claim.field("metadata.annotations");
    let annotation = annotations.get(CLASS_ANNOTATION).and_then(Value::as_str);
    let gains_class =
        class.is_some() && !before.has("storageClassName") && (old_annotation.is_none() || old_annotation == class);
    if gains_class {
        now.remove("storageClassName");
    }
    if annotation.unwrap_or_default() != old_annotation.unwrap_or_default() && !(gains_class && annotation.is_none()) {
        annotations.field(CLASS_ANNOTATION).invalid_value(annotation.unwrap_or_default(), "field is immutable");
    }
    if claim.text("status.phase") == "Bound" {
        if now.has("resources.requests") {
            now.copy_from(&before, SIZE);
        }
        now.copy_from(&before, ATTRIBUTES);
    }
    if !same_fields(&now, &before, &PERSISTENT_VOLUME_CLAIM_SPEC, |_| true) {
        claim.field("spec").forbidden(format_args!(
            "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims\n{}",
            spec_diff::unified(&before, &now, &PERSISTENT_VOLUME_CLAIM_SPEC)
        ));
    }
}

fn validate_status(status: &Check<'_>) {
    status.field("capacity").each_entry().for_each(|(_, amount)| basic_amount(&amount));
    let states = status.field("allocatedResourceStatuses");
    for (name, state) in states.entries("") {
        resource_name(&states, name);
        if !RESIZE_STATES.contains(&state.text("")) {
            states.holding(&name.into()).unsupported(&RESIZE_STATES);
        }
    }
    let allocated = status.field("allocatedResources");
    for (name, amount) in allocated.each_entry() {
        if allocated.passes(|allocated| resource_name(allocated, name)) {
            basic_amount(&amount);
        }
    }
}

fn resource_name(list: &Check<'_>, name: &str) {
    if list.passes(|list| _ = list.format_of(name, names::qualified_name)) && is_native(name) && name != "storage" {
        list.holding(&name.into()).unsupported_text(&["storage"]);
    }
}
