//! The Fleet, and the GameServerSet, which is a Fleet with one template for life.

mod go_type;
mod rules;
mod schema;

use coracle_registry::{
    Operation::{Create, Update},
    ResourceName, ScalePaths,
    custom::{Definition, PrinterColumn},
};
use coracle_schema::catalogue::{core_v1::POD_TEMPLATE_SPEC, meta_v1::OBJECT_META};
pub(crate) use go_type::Template;
use serde_json::Value;

use crate::{
    names::{FLEETS, SETS},
    webhook::Webhook,
};

pub(crate) const WEBHOOK: Webhook = Webhook {
    resource: FLEETS,
    go_type: &go_type::FLEET,
    mutates: &[Create],
    apply_defaults: rules::apply_defaults,
    validates: &[Create, Update],
    validate: |fleet, _| rules::validate_fleet(fleet),
};

pub(crate) const SET_WEBHOOK: Webhook = Webhook {
    resource: SETS,
    go_type: &go_type::SET,
    mutates: &[],
    apply_defaults: |_| {},
    validates: &[Create, Update],
    validate: |set, review| rules::validate_set(set, review.old),
};

pub(crate) fn definition() -> Result<Definition, Box<dyn std::error::Error>> {
    scalable(FLEETS, "Fleet", &["flt"], schema::fleet)
}

pub(crate) fn set_definition() -> Result<Definition, Box<dyn std::error::Error>> {
    scalable(SETS, "GameServerSet", &["gss", "gsset"], schema::set)
}

fn scalable(
    resource: ResourceName,
    kind: &str,
    short_names: &[&'static str],
    schema: fn() -> Value,
) -> Result<Definition, Box<dyn std::error::Error>> {
    let built_in = [&POD_TEMPLATE_SPEC, &OBJECT_META];
    Ok(Definition {
        short_names: short_names.iter().map(|name| (*name).into()).collect(),
        columns: vec![
            PrinterColumn::new("Scheduling", "string", ".spec.scheduling")?,
            PrinterColumn::new("Desired", "integer", ".spec.replicas")?,
            PrinterColumn::new("Current", "integer", ".status.replicas")?,
            PrinterColumn::new("Allocated", "integer", ".status.allocatedReplicas")?,
            PrinterColumn::new("Ready", "integer", ".status.readyReplicas")?,
            PrinterColumn::new("Age", "date", ".metadata.creationTimestamp")?,
        ],
        status: true,
        scale: Some(ScalePaths {
            spec_replicas: "spec.replicas".into(),
            status_replicas: "status.replicas".into(),
            selector: Some("status.labelSelector".into()),
        }),
        ..Definition::constant(resource, kind, schema, &built_in)
    })
}
