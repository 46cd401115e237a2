//! ResourceQuota: the most that a namespace may hold. [`quota`](crate::quota) enforces it.

use std::collections::BTreeSet;

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check, go_form, names};
use serde_json::{Value, json};

use super::finalizers::{validate_metadata, validate_metadata_update};
use crate::{
    Column, Habits, Resource, Strategy, Table, UpdateStrategy,
    kinds::{
        pod_spec::{
            resources::{self, quantity},
            validation::resources::{any_name, is_standard, resource_quantity},
        },
        status,
    },
};

const COMPUTE: &[&str] = &["pods", "cpu", "memory", "limits.cpu", "limits.memory", "requests.cpu", "requests.memory"];
/// Each scope, whether it has values to select by, and the standard resources that it can limit.
const SCOPES: [(&str, bool, &[&str]); 7] = [
    ("BestEffort", false, &["pods"]),
    ("CrossNamespacePodAffinity", false, COMPUTE),
    ("NotBestEffort", false, COMPUTE),
    ("NotTerminating", false, COMPUTE),
    ("PriorityClass", true, COMPUTE),
    ("Terminating", false, COMPUTE),
    ("VolumeAttributesClass", true, &["persistentvolumeclaims", "requests.storage"]),
];
const MISAPPLIED: &str = "unsupported scope applied to resource";

pub fn resource() -> Resource {
    let kind = Kind::built_in("v1", "ResourceQuota", &core_v1::RESOURCE_QUOTA);
    Resource {
        short_names: vec!["quota".into()],
        habits: Habits { delete_returns_object: true, ..Habits::default() },
        table: Table::new([
            Column::name(),
            Column::new("Request", "string", |row| usage(row.object, false)),
            Column::new("Limit", "string", |row| usage(row.object, true)),
            Column::age(),
        ]),
        subresources: vec![status::with_metadata(|quota, old| {
            validate_metadata_update(quota, old);
            amounts(&quota.field("status.hard"));
            amounts(&quota.field("status.used"));
        })],
        ..Resource::new(kind, "resourcequotas", Scope::Namespaced, ResourceQuota)
    }
}

struct ResourceQuota;

impl Strategy for ResourceQuota {
    fn apply_defaults(&self, quota: &mut Object) {
        ["spec.hard", "status.hard", "status.used"].into_iter().for_each(|list| resources::round(quota, list));
    }

    fn prepare_create(&self, quota: &mut Object) {
        quota.set("status", json!({}));
    }

    fn validate_create(&self, quota: &Check<'_>) {
        validate_metadata(quota, Scope::Namespaced, names::dns_subdomain);
        spec(&quota.field("spec"));
    }
}

impl UpdateStrategy for ResourceQuota {
    fn prepare_update(&self, quota: &mut Object, old: &Object) {
        quota.copy_from(old, "status");
    }

    fn validate_update(&self, quota: &Check<'_>, old: &Object) {
        validate_metadata_update(quota, old);
        spec(&quota.field("spec"));
        let [now, before] = [quota.value(), old].map(|quota| quota.texts("spec.scopes").collect::<BTreeSet<_>>());
        quota.field("spec.scopes").must(now == before, "field is immutable");
    }
}

fn is_standard_for_quota(name: &str) -> bool {
    is_standard(name) && name != "storage"
}

fn amounts(list: &Check<'_>) {
    for (name, amount) in list.each_entry() {
        any_name(name, &amount);
        if !name.contains('/') && !is_standard_for_quota(name) {
            amount.invalid_as_json(name, "must be a standard resource for quota");
        }
        resource_quantity(name, &amount);
    }
}

fn spec(spec: &Check<'_>) {
    amounts(&spec.field("hard"));
    let standard: Vec<_> =
        spec.entries("hard").map(|(name, _)| name).filter(|name| is_standard_for_quota(name)).collect();
    let misapplied = |allowed: &[&str]| standard.iter().filter(|name| !allowed.contains(name)).count();
    let scope_named = |name| SCOPES.iter().find(|(scope, ..)| *scope == name);

    let scopes = spec.field("scopes");
    let shown = scopes.value().to_string();
    for scope in scopes.texts("").take_while(|_| spec.may_repeat(shown.len())) {
        let (count, detail) =
            scope_named(scope).map_or((1, "unsupported scope"), |(.., allowed)| (misapplied(allowed), MISAPPLIED));
        scopes.invalid_repeatedly(count, &shown, detail);
    }
    no_conflict(&scopes, scopes.texts(""));

    let expressions = spec.field("scopeSelector.matchExpressions");
    let shown = go_form::shown(spec.at("scopeSelector"), &core_v1::SCOPE_SELECTOR);
    for expression in expressions.items("").iter().take_while(|_| spec.may_repeat(shown.len())) {
        // The real server reports these without the expression's index.
        let (place, scope) = (expressions.holding(expression), scope_named(expression.text("scopeName")));
        place.field("scopeName").must(scope.is_some(), "unsupported scope");
        expressions.invalid_repeatedly(scope.map_or(0, |(.., allowed)| misapplied(allowed)), &shown, MISAPPLIED);
        operator(&place, scope.is_none_or(|(_, has_values, _)| *has_values));
    }
    no_conflict(
        &expressions.holding(&scopes),
        expressions.items("").iter().map(|expression| expression.text("scopeName")),
    );
}

fn operator(expression: &Check<'_>, has_values: bool) {
    let (operator, values) = (expression.field("operator"), expression.field("values"));
    operator.must(
        has_values || operator.text("") == "Exists",
        "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, \
         ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity",
    );
    match operator.text("") {
        "In" | "NotIn" => {
            values.required_because("must be at least one value when `operator` is 'In' or 'NotIn' for scope selector")
        }
        "Exists" | "DoesNotExist" => values
            .must(values.is_null(), "must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector"),
        _ => operator.must(false, "not a valid selector operator"),
    };
}

fn no_conflict<'a>(place: &Check<'_>, scopes: impl Iterator<Item = &'a str>) {
    let scopes: BTreeSet<_> = scopes.collect();
    for pair in [["BestEffort", "NotBestEffort"], ["Terminating", "NotTerminating"]] {
        place.must(!pair.iter().all(|scope| scopes.contains(scope)), "conflicting scopes");
    }
}

fn usage(quota: &Value, of_limits: bool) -> String {
    let mut hard: Vec<_> =
        quota.entries("status.hard").filter(|(name, _)| name.starts_with("limits.") == of_limits).collect();
    hard.sort_by_key(|(name, _)| *name);
    let cell =
        |(name, hard): (&str, _)| format!("{name}: {}/{}", quantity(&quota.at("status.used")[name]), quantity(hard));
    hard.into_iter().map(cell).collect::<Vec<_>>().join(", ")
}
