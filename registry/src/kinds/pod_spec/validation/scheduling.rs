//! Tolerations, scheduling gates and topology spread.

use std::collections::BTreeMap;

use coracle_schema::{
    Tree,
    check::{Check, metadata},
    names,
};
use serde_json::Value;

use super::{affinity, seen::Seen};

/// Checks a list of tolerations.
pub fn tolerations(tolerations: &Check<'_>) {
    tolerations.for_each(|toleration| {
        let [key, operator, effect] = ["key", "operator", "effect"].map(|name| toleration.field(name));
        key.optional().format(names::qualified_name);
        if key.text("").is_empty() && operator.text("") != "Exists" {
            let detail = "operator must be Exists when `key` is empty, which means \"match all values and all keys\"";
            operator.invalid_as_json(operator.text(""), detail);
        }
        if toleration.has("tolerationSeconds") && effect.text("") != "NoExecute" {
            effect.invalid_as_json(effect.text(""), "effect must be 'NoExecute' when `tolerationSeconds` is set");
        }
        // The real server reports the value's faults at the operator.
        let value = operator.holding(toleration.at("value")).optional();
        match operator.text("") {
            "" | "Equal" => {
                let faults = names::label_value(value.text(""));
                value.must(faults.is_empty(), faults.join(";"))
            }
            "Exists" => value.must(false, "value must be empty when `operator` is 'Exists'"),
            _ => operator.one_of(&["Equal", "Exists"]),
        };
        effect.optional().one_of(&["NoSchedule", "PreferNoSchedule", "NoExecute"]);
    });
}

/// Checks `schedulingGates`.
pub fn gates(gates: &Check<'_>) {
    let mut seen = Seen::default();
    for gate in gates.each() {
        let name = gate.value().text("name");
        gate.format_of(name, names::qualified_name);
        if !seen.insert(name) {
            gate.duplicate(name);
        }
    }
}

/// Checks `topologySpreadConstraints`.
pub fn topology_spread(constraints: &Check<'_>) {
    let last_positions: BTreeMap<_, _> = constraints.items("").iter().map(identity).zip(0..).collect();
    for (position, constraint) in constraints.each().enumerate() {
        let (key, action) = identity(&constraint);
        positive(constraint.field("maxSkew"));
        constraint.field("topologyKey").required_because("can not be empty");
        constraint.field("whenUnsatisfiable").one_of(&["DoNotSchedule", "ScheduleAnyway"]);
        if last_positions.get(&(key, action)) != Some(&position) {
            constraint.field("{topologyKey, whenUnsatisfiable}").duplicate(format!("{{{key}, {action}}}"));
        }
        positive(constraint.field("minDomains").if_set()).must(
            action == "DoNotSchedule",
            format_args!("can only use minDomains if whenUnsatisfiable=DoNotSchedule, not {action}"),
        );
        constraint.field("nodeAffinityPolicy").if_set().one_of(&["Honor", "Ignore"]);
        constraint.field("nodeTaintsPolicy").if_set().one_of(&["Honor", "Ignore"]);
        affinity::label_keys(&constraint);
        constraint.field("labelSelector").if_present(metadata::label_selector);
    }
}

fn identity(constraint: &Value) -> (&str, &str) {
    (constraint.text("topologyKey"), constraint.text("whenUnsatisfiable"))
}

fn positive(number: Check<'_>) -> Check<'_> {
    number.must(number.int("") > 0, "must be greater than zero")
}
