//! The defaults and rules of what says which writes a policy, a binding or a webhook applies to.

use std::collections::HashSet;

use coracle_cel::Type;
use coracle_schema::{
    Tree,
    check::{Check, metadata},
    names,
};
use serde_json::{Value, json};

use crate::admission::Names;

pub(super) const MATCH_POLICIES: [&str; 2] = ["Equivalent", "Exact"];
const OPERATIONS: [&str; 5] = ["*", "CONNECT", "CREATE", "DELETE", "UPDATE"];
const MAX_CONDITIONS: usize = 64;

pub(super) fn apply_defaults(criteria: &mut Value) {
    let defaults =
        [("matchPolicy", json!("Equivalent")), ("namespaceSelector", json!({})), ("objectSelector", json!({}))];
    defaults.into_iter().for_each(|(name, default)| criteria.set_if_unset(name, default));
    for rules in ["rules", "resourceRules", "excludeResourceRules"] {
        criteria.items_mut(rules).iter_mut().for_each(|rule| rule.set_if_unset("scope", "*"));
    }
}

pub(super) fn selectors(criteria: &Check<'_>) {
    metadata::label_selector(&criteria.field("namespaceSelector"));
    metadata::label_selector(&criteria.field("objectSelector"));
}

/// The `matchConstraints` of a policy, or the `matchResources` of a binding.
pub(super) fn match_resources(criteria: &Check<'_>) {
    criteria.field("matchPolicy").one_of(&MATCH_POLICIES);
    selectors(criteria);
    for rules in ["resourceRules", "excludeResourceRules"] {
        criteria.field(rules).for_each(|named| {
            let mut seen = HashSet::new();
            named.field("resourceNames").for_each(|name| _ = name.format(names::path_segment).unique_in(&mut seen));
            rule(named);
        });
    }
}

pub(super) fn rule(rule: &Check<'_>) {
    let wildcard_alone = |name, what: &str| {
        let list = rule.field(name).required();
        let is_alone = list.items("").len() == 1 || !list.texts("").any(|item| item == "*");
        list.must(is_alone, format_args!("if '*' is present, must not specify other {what}"))
    };
    wildcard_alone("operations", "operations").for_each(|operation| _ = operation.one_of(&OPERATIONS));
    wildcard_alone("apiGroups", "API groups");
    wildcard_alone("apiVersions", "API versions").for_each(|version| _ = version.required());
    resources(&rule.field("resources").required());
    rule.field("scope").one_of(&["*", "Cluster", "Namespaced"]);
}

fn resources(list: &Check<'_>) {
    let mut seen = HashSet::new();
    for item in list.each() {
        let text = item.required().value().text("");
        let Some((resource, subresource)) = text.split_once('/') else { continue };
        for wider in [format!("{resource}/*"), format!("*/{subresource}")] {
            item.must(!seen.contains(&*wider), format_args!("if '{wider}' is present, must not specify {text}"));
        }
        seen.insert(text);
    }
    let has = |wanted| list.texts("").any(|text| text == wanted);
    // The real server looks only at the last resource that has no subresource.
    let last_plain = list.texts("").filter(|text| !text.is_empty() && !text.contains('/')).last();
    list.must(list.items("").len() == 1 || !has("*/*"), "if '*/*' is present, must not specify other resources").must(
        !has("*") || last_plain == Some("*"),
        "if '*' is present, must not specify other resources without subresources",
    );
}

pub(super) fn conditions(conditions: &Check<'_>, has_params: bool) {
    let (environment, mut seen) = (Names { params: has_params, authorizer: true }.environment(), HashSet::new());
    conditions.max_items(MAX_CONDITIONS).for_each(|condition| {
        match condition.text("expression").trim() {
            "" => condition.field("expression").missing(""),
            source => super::expression(&condition.field("expression"), source, &environment, &[Type::Bool]),
        }
        condition.field("name").required().format(names::qualified_name).unique_in(&mut seen);
    });
}
