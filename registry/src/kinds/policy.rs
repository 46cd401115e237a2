//! PodDisruptionBudgets.

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::policy_v1::{POD_DISRUPTION_BUDGET, POD_DISRUPTION_BUDGET_SPEC},
    check::{Check, metadata},
    conditions,
    time::Time,
};
use serde_json::{Value, json};

use super::apps::{columns, workload};
use crate::{Column, Generation, Habits, Resource, Strategy, Table, UpdateStrategy};

/// The `poddisruptionbudgets` resource.
pub(super) fn budgets() -> Resource {
    let kind = Kind::built_in("policy/v1", "PodDisruptionBudget", &POD_DISRUPTION_BUDGET);
    let limit = |name, path| {
        Column::new(name, "string", move |row| match row.object.at(path) {
            Value::Null => "N/A".into(),
            Value::String(percentage) => percentage.clone(),
            count => count.to_string(),
        })
    };
    Resource {
        short_names: vec!["pdb".into()],
        generation: Generation::Of(&["spec"]),
        habits: Habits { update_needs_version: true, ..Habits::default() },
        table: Table::new([
            Column::name(),
            limit("Min Available", "spec.minAvailable"),
            limit("Max Unavailable", "spec.maxUnavailable"),
            columns::count("Allowed Disruptions", "integer", "status.disruptionsAllowed"),
            Column::age(),
        ]),
        subresources: vec![workload::status(validate_status)],
        ..Resource::new(kind, "poddisruptionbudgets", Scope::Namespaced, Budget)
    }
}

/// Sets how many disruptions a budget allows, with the condition that says so.
pub fn allow_disruptions(budget: &mut Object, count: i64, now: Time) {
    budget.set("status.disruptionsAllowed", count);
    let condition = json!({
        "type": "DisruptionAllowed",
        "status": conditions::status(count > 0),
        "reason": if count > 0 { "SufficientPods" } else { "InsufficientPods" },
        "observedGeneration": budget.int("status.observedGeneration"),
    });
    conditions::set(budget, condition, now);
}

struct Budget;

impl Strategy for Budget {
    fn prepare_create(&self, budget: &mut Object) {
        budget.set("status", json!({}));
    }

    fn validate_create(&self, budget: &Check<'_>) {
        let spec = budget.field("spec");
        let limits = ["minAvailable", "maxUnavailable"].map(|name| spec.field(name));
        if limits.iter().all(|limit| !limit.is_null()) {
            workload::invalid_struct(
                &spec,
                &POD_DISRUPTION_BUDGET_SPEC,
                "minAvailable and maxUnavailable cannot be both set",
            );
        }
        for limit in &limits {
            workload::int_or_percent(limit);
            workload::at_most_all(limit);
        }
        metadata::label_selector(&spec.field("selector"));
        spec.field("unhealthyPodEvictionPolicy").if_set().one_of(&["AlwaysAllow", "IfHealthyBudget"]);
    }
}

impl UpdateStrategy for Budget {
    fn prepare_update(&self, budget: &mut Object, old: &Object) {
        budget.copy_from(old, "status");
    }

    fn validate_update(&self, budget: &Check<'_>, _: &Object) {
        self.validate_create(budget);
    }
}

fn validate_status(budget: &Check<'_>, _: &Value) {
    let status = budget.field("status");
    metadata::conditions(&status.field("conditions"));
    workload::counts(&status, &["disruptionsAllowed", "currentHealthy", "desiredHealthy", "expectedPods"]);
}
