//! The FleetAutoscaler.

mod go_type;
mod rules;
mod schema;

use coracle_registry::{
    Operation::{Create, Update},
    custom::Definition,
};

use crate::{names::AUTOSCALERS, webhook::Webhook};

pub(crate) const WEBHOOK: Webhook = Webhook {
    resource: AUTOSCALERS,
    go_type: &go_type::AUTOSCALER,
    mutates: &[Create, Update],
    apply_defaults: rules::apply_defaults,
    validates: &[Create, Update],
    validate: |autoscaler, review| rules::validate(autoscaler, review.registry.clock().now()),
};

pub(crate) fn definition() -> Result<Definition, Box<dyn std::error::Error>> {
    Ok(Definition {
        short_names: vec!["fas".into()],
        status: true,
        ..Definition::constant(AUTOSCALERS, "FleetAutoscaler", schema::autoscaler, &[])
    })
}
