//! ValidatingAdmissionPolicyBinding: puts a policy into force.

use std::collections::HashSet;

use coracle_schema::{
    Object, Scope, Tree,
    catalogue::admissionregistration_v1::VALIDATING_ADMISSION_POLICY_BINDING,
    check::{Check, metadata},
    names,
    selector::LabelSelector,
};
use serde_json::Value;

use super::matching;
use crate::{Column, Generation, Resource, Strategy, UpdateStrategy};

pub fn resource() -> Resource {
    let names =
        ("ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings", &VALIDATING_ADMISSION_POLICY_BINDING);
    let columns = [
        Column::text("PolicyName", "spec.policyName", ""),
        Column::new("ParamRef", "string", |row| shown(row.object.at("spec.paramRef"))),
    ];
    super::resource(names, Generation::Of(&["spec"]), columns, Binding)
}

fn shown(reference: &Value) -> String {
    match (reference.text("namespace"), reference.text("name")) {
        _ if reference.is_null() => "<unset>".into(),
        (_, "") => LabelSelector::from_structured(reference.at("selector")).unwrap_or_default().to_string(),
        ("", name) => format!("*/{name}"),
        (namespace, name) => format!("{namespace}/{name}"),
    }
}

struct Binding;

impl Strategy for Binding {
    fn apply_defaults(&self, binding: &mut Object) {
        binding.at_mut("spec.matchResources").into_iter().for_each(matching::apply_defaults);
    }

    fn validate_create(&self, binding: &Check<'_>) {
        metadata::validate(binding, Scope::Cluster, names::dns_subdomain);
        binding.field("spec.policyName").required().format(names::dns_subdomain);
        binding.field("spec.paramRef").if_present(param_ref);
        binding.field("spec.matchResources").if_present(matching::match_resources);
        actions(&binding.field("spec.validationActions"));
    }
}

impl UpdateStrategy for Binding {
    fn validate_update(&self, binding: &Check<'_>, _old: &Object) {
        self.validate_create(binding);
    }
}

fn param_ref(reference: &Check<'_>) {
    const EXCLUSIVE: &str = "name and selector are mutually exclusive";
    let (has_name, has_selector) = (reference.has("name"), reference.has("selector"));
    reference.field("name").optional().format(names::path_segment).when(has_selector).forbidden(EXCLUSIVE);
    reference.field("selector").if_present(metadata::label_selector).if_set().when(has_name).forbidden(EXCLUSIVE);
    reference.when(!has_name && !has_selector).missing("one of name or selector must be specified");
    reference.field("parameterNotFoundAction").required().one_of(&["Deny", "Allow"]);
}

fn actions(actions: &Check<'_>) {
    let mut seen = HashSet::new();
    actions.for_each(|action| _ = action.one_of(&["Audit", "Deny", "Warn"]).unique_in(&mut seen));
    actions.required_because("at least one validation action is required").must(
        !seen.contains("Deny") || !seen.contains("Warn"),
        "must not contain both Deny and Warn (repeating the same validation failure information in the API response \
         and headers serves no purpose)",
    );
}
