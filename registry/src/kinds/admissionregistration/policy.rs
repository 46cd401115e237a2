//! ValidatingAdmissionPolicy: rules in CEL for the writes of any kind.

use std::collections::HashSet;

use coracle_cel::{Environment, Type};
use coracle_schema::{
    Object, Scope, Tree,
    catalogue::admissionregistration_v1::VALIDATING_ADMISSION_POLICY,
    check::{Check, metadata},
    jsonpath::JsonPath,
    names, split_api_version,
};

use super::{FAILURE_POLICIES, expression, matching};
use crate::{Column, Generation, Resource, Strategy, UpdateStrategy, admission::Names, kinds::status};

const MAX_ANNOTATIONS: usize = 20;
const MAX_ANNOTATION_BYTES: usize = 5 * 1024;

pub fn resource() -> Resource {
    let names = ("ValidatingAdmissionPolicy", "validatingadmissionpolicies", &VALIDATING_ADMISSION_POLICY);
    let columns = [
        Column::new("Validations", "integer", |row| row.object.items("spec.validations").len()),
        Column::new("ParamKind", "string", |row| match row.object.at("spec.paramKind") {
            kind if kind.is_null() => "<unset>".into(),
            kind => format!("{}/{}", kind.text("apiVersion"), kind.text("kind")),
        }),
    ];
    Resource {
        subresources: vec![status::alone(validate_status)],
        ..super::resource(names, Generation::Of(&["spec"]), columns, Policy)
    }
}

struct Policy;

impl Strategy for Policy {
    fn apply_defaults(&self, policy: &mut Object) {
        policy.set_if_unset("spec.failurePolicy", "Fail");
        policy.at_mut("spec.matchConstraints").into_iter().for_each(matching::apply_defaults);
    }

    fn prepare_create(&self, policy: &mut Object) {
        policy.set("status", serde_json::json!({}));
    }

    fn validate_create(&self, policy: &Check<'_>) {
        metadata::validate(policy, Scope::Cluster, names::dns_subdomain);
        spec(&policy.field("spec"), policy.text("metadata.name"));
    }
}

impl UpdateStrategy for Policy {
    fn prepare_update(&self, policy: &mut Object, old: &Object) {
        policy.copy_from(old, "status");
    }

    fn validate_update(&self, policy: &Check<'_>, _old: &Object) {
        self.validate_create(policy);
    }
}

fn validate_status(policy: &Check<'_>, _old: &Object) {
    policy.field("status.typeChecking.expressionWarnings").for_each(|warning| {
        warning.field("warning").required();
        let (field, path) = (warning.field("fieldRef"), warning.text("fieldRef").trim());
        match JsonPath::parse(path) {
            _ if path.is_empty() => field.missing(""),
            Ok(_) => {}
            Err(why) => field.invalid_value(path, format_args!("invalid JSONPath: {why}")),
        }
    });
    metadata::conditions(&policy.field("status.conditions"));
}

fn spec(spec: &Check<'_>, name: &str) {
    let params = spec.has("paramKind");
    spec.field("failurePolicy").one_of(&FAILURE_POLICIES);
    spec.field("paramKind").if_present(param_kind);
    spec.field("matchConstraints").required().if_present(|constraints| {
        matching::match_resources(constraints);
        constraints.field("resourceRules").required();
    });
    matching::conditions(&spec.field("matchConditions"), params);

    // A message may use the variables, but not the authorizer.
    let mut environment = Names { params, authorizer: true }.environment();
    spec.field("variables").for_each(|item| variable(item, &mut environment));
    let for_messages = Names { params, authorizer: false }.environment().with_variables_of(&environment);

    let (validations, annotations) = (spec.field("validations"), spec.field("auditAnnotations"));
    for list in [validations, annotations] {
        let is_empty = validations.items("").is_empty() && annotations.items("").is_empty();
        list.when(is_empty).missing("validations or auditAnnotations must contain at least one item");
    }
    validations.for_each(|item| validation(item, &environment, &for_messages));
    let mut keys = HashSet::new();
    annotations
        .must(
            annotations.items("").len() <= MAX_ANNOTATIONS,
            format_args!("must not have more than {MAX_ANNOTATIONS} auditAnnotations"),
        )
        .for_each(|item| {
            annotation(item, name, &environment);
            item.field("key").unique_in(&mut keys);
        });
}

fn param_kind(param_kind: &Check<'_>) {
    let api_version = param_kind.field("apiVersion").required();
    let text = api_version.text("");
    let is_split = text.matches('/').count() <= 1;
    let api_version = api_version.must(is_split, format_args!("unexpected GroupVersion string: {text}")).when(is_split);
    let part = |part: &str, format: names::Format| {
        let faults = format(part).join(",");
        api_version.when(!part.is_empty() && !faults.is_empty()).invalid_value(part, faults);
    };
    let (group, version) = split_api_version(text);
    part(group, names::dns_subdomain);
    api_version.must(!version.is_empty(), "version must be specified");
    part(version, names::dns_1035_label);
    let kind = param_kind.field("kind").required();
    let faults = names::dns_1035_label(&kind.text("").to_lowercase()).join(",");
    kind.must(faults.is_empty(), format_args!("may have mixed case, but should otherwise match: {faults}"));
}

/// The text of a field that may not be blank.
fn specified<'a>(owner: &Check<'a>, name: &str) -> Option<&'a str> {
    let text = Some(owner.value().text(name)).filter(|text| !text.trim().is_empty());
    owner.field(name).when(text.is_none()).missing(format_args!("{name} is not specified"));
    text
}

fn variable(variable: &Check<'_>, environment: &mut Environment) {
    if let Some(name) = specified(variable, "name") {
        variable.field("name").must(coracle_cel::is_identifier(name), "must be a valid CEL identifier");
    }
    if let Some(source) = specified(variable, "expression")
        && let Err(error) = environment.define(variable.text("name"), source).program
    {
        super::refuse(&variable.field("expression"), source, &error);
    }
}

fn validation(validation: &Check<'_>, environment: &Environment, for_messages: &Environment) {
    const NOT_BLANK: &str = "must be non-empty if specified";
    if let Some(source) = specified(validation, "expression") {
        expression(&validation.field("expression"), source, environment, &[Type::Bool]);
    }
    let computed = validation.field("messageExpression").optional();
    match computed.text("") {
        blank if blank.trim().is_empty() => computed.invalid(NOT_BLANK),
        source => expression(&computed, source, for_messages, &[Type::String]),
    }
    let message = validation.text("message").trim();
    validation
        .field("message")
        .optional()
        .must(!message.is_empty(), NOT_BLANK)
        .must(!message.contains(['\n', '\r']), "must not contain line breaks");
    validation.field("reason").if_set().one_of(&["Forbidden", "Invalid", "RequestEntityTooLarge"]);
}

fn annotation(annotation: &Check<'_>, policy: &str, environment: &Environment) {
    let (key, value) = (annotation.field("key"), annotation.field("valueExpression"));
    key.must(!policy.is_empty(), "requires metadata.name be non-empty")
        .when(!policy.is_empty())
        .format_of(&format!("{policy}/{}", key.text("")), names::qualified_name);
    match specified(annotation, "valueExpression").map(str::trim) {
        Some(source) if source.len() > MAX_ANNOTATION_BYTES => {
            value.missing(format_args!("must not exceed {MAX_ANNOTATION_BYTES} bytes in length"));
        }
        Some(source) => expression(&value, source, environment, &[Type::String, Type::Null]),
        None => {}
    }
}
