//! What Agones adds to a new Fleet, and what it asks of Fleets and sets beyond their schemas.

use coracle_schema::{Object, Tree, check::Check};
use serde::Deserialize;
use serde_json::Value;

use super::Template;
use crate::{
    amount::Amount,
    kinds::game_server::{
        defaults::default_spec,
        validation::{game, hosted, labels_and_annotations},
    },
    names::SDK_VERSION,
};

pub(super) fn apply_defaults(fleet: &mut Object) {
    fleet.set_annotation(SDK_VERSION, crate::VERSION);
    fleet.set_default("spec.scheduling", "Packed");
    let strategy = fleet.make("spec.strategy");
    strategy.set_default("type", "RollingUpdate");
    for limit in ["rollingUpdate.maxSurge", "rollingUpdate.maxUnavailable"] {
        if strategy.text("type") == "RollingUpdate" && !strategy.has(limit) {
            strategy.set(limit, "25%");
        }
    }
}

pub(super) fn validate_fleet(fleet: &Check<'_>) {
    fleet.field("metadata.name").max_bytes(63);
    let strategy = fleet.field("spec.strategy");
    match strategy.text("type") {
        "RollingUpdate" => {
            rolling_limit(&strategy.field("rollingUpdate.maxUnavailable"));
            rolling_limit(&strategy.field("rollingUpdate.maxSurge"));
        }
        _ => _ = strategy.field("type").one_of(&["RollingUpdate", "Recreate"]),
    }
    template(&fleet.field("spec.template"));
    labels_and_annotations(&fleet.field("spec.allocationOverflow"));
}

pub(super) fn validate_set(set: &Check<'_>, old: Option<&Object>) {
    set.field("metadata.name").max_bytes(63);
    let own = set.field("spec.template");
    let Some(old) = old.map(|old| old.at("spec.template")) else { return template(&own) };
    let read = |template: &Value| Template::deserialize(template).ok();
    if read(&own) != read(old) {
        own.invalid_value(old.clone(), "GameServerSet template cannot be updated");
    }
}

fn rolling_limit(limit: &Check<'_>) {
    match Amount::of(limit) {
        _ if limit.is_null() => limit.missing("a RollingUpdate needs it"),
        Amount::Count(count) => _ = limit.must(count >= 1, "must be at least 1"),
        Amount::Percent(percent) => _ = limit.must((1..=99).contains(&percent), "must be between 1% and 99%"),
    }
}

/// A template is stored as it was written, but is judged as the GameServer that it will become.
fn template(template: &Check<'_>) {
    let (written, mut defaulted) = (template.field("spec"), template.at("spec").clone());
    default_spec(&mut defaulted);
    hosted(&written.holding(&defaulted));
    labels_and_annotations(&written.field("template.metadata"));
    labels_and_annotations(&template.field("metadata"));
    game(&template.field("metadata"));
}
