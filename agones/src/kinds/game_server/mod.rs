//! The GameServer. Only its creation meets Agones' defaults and rules: an update meets just the schema.

pub(super) mod defaults;
pub(super) mod go_type;
pub(super) mod schema;
pub(crate) mod validation;

use coracle_registry::{
    Operation, ScalePaths,
    custom::{Definition, PrinterColumn},
};
use coracle_schema::catalogue::core_v1::POD_TEMPLATE_SPEC;

use crate::{names::GAME_SERVERS, webhook::Webhook};

pub(crate) const WEBHOOK: Webhook = Webhook {
    resource: GAME_SERVERS,
    go_type: &go_type::GAME_SERVER,
    mutates: &[Operation::Create],
    apply_defaults: defaults::apply,
    validates: &[Operation::Create],
    validate: |server, _| validation::validate(server),
};

pub(crate) fn definition() -> Result<Definition, Box<dyn std::error::Error>> {
    Ok(Definition {
        short_names: vec!["gs".into()],
        columns: vec![
            PrinterColumn::new("State", "string", ".status.state")?,
            PrinterColumn::new("Address", "string", ".status.address")?,
            PrinterColumn::new("Port", "string", ".status.ports[0].port")?,
            PrinterColumn::new("Node", "string", ".status.nodeName")?,
            PrinterColumn::new("Age", "date", ".metadata.creationTimestamp")?,
        ],
        selectable: vec!["status.state".into(), "status.nodeName".into()],
        // A GameServer cannot be scaled, but a PodDisruptionBudget needs its Pod's owner to have a Scale.
        scale: Some(ScalePaths {
            spec_replicas: "spec.immutableReplicas".into(),
            status_replicas: "status.immutableReplicas".into(),
            selector: None,
        }),
        ..Definition::constant(GAME_SERVERS, "GameServer", schema::game_server, &[&POD_TEMPLATE_SPEC])
    })
}
