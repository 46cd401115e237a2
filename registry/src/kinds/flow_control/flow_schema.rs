//! FlowSchema: which requests belong to which priority level.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::flowcontrol_v1, check::Check, go_form, names};
use serde_json::{Value, json};

use super::{API_VERSION, status};
use crate::{
    Column, Generation, Resource, Strategy, Table, UpdateStrategy, kinds::core::finalizers::validate_metadata,
};

const VERBS: [&str; 9] = ["create", "delete", "deletecollection", "get", "list", "patch", "proxy", "update", "watch"];
/// Each kind of subject, and the field that describes one.
const SUBJECTS: [(&str, &str); 3] = [("ServiceAccount", "serviceAccount"), ("User", "user"), ("Group", "group")];

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "FlowSchema", &flowcontrol_v1::FLOW_SCHEMA);
    Resource {
        generation: Generation::Of(&["spec"]),
        table: Table::new([
            Column::name(),
            Column::text("PriorityLevel", "spec.priorityLevelConfiguration.name", ""),
            Column::new("MatchingPrecedence", "string", |row| row.object.int("spec.matchingPrecedence")),
            Column::text("DistinguisherMethod", "spec.distinguisherMethod.type", "<none>"),
            Column::age(),
            Column::new("MissingPL", "string", |row| {
                let dangling =
                    row.object.items("status.conditions").iter().find(|condition| condition.text("type") == "Dangling");
                dangling.map_or("?", |condition| condition.text("status")).to_owned()
            }),
        ]),
        subresources: vec![status()],
        ..Resource::new(kind, "flowschemas", Scope::Cluster, FlowSchema)
    }
}

struct FlowSchema;

impl Strategy for FlowSchema {
    fn apply_defaults(&self, schema: &mut Object) {
        if schema.int("spec.matchingPrecedence") == 0 {
            schema.set("spec.matchingPrecedence", 1000);
        }
    }

    fn prepare_create(&self, schema: &mut Object) {
        schema.set("status", json!({}));
    }

    fn validate_create(&self, schema: &Check<'_>) {
        validate_metadata(schema, Scope::Cluster, names::dns_subdomain);
        let (name, spec) = (schema.text("metadata.name"), schema.field("spec"));
        let precedence = spec.int("matchingPrecedence");
        spec.field("matchingPrecedence")
            .must(precedence > 0, "must be a positive value")
            .must(precedence <= 10_000, "must not be greater than 10000")
            .must(precedence != 1 || name == "exempt", "only the schema named 'exempt' may have matchingPrecedence 1");
        if let Some(method) = spec
            .present("distinguisherMethod")
            .filter(|method| !matches!(method.text("type"), "ByNamespace" | "ByUser"))
        {
            let shown = go_form::shown(&method, &flowcontrol_v1::FLOW_DISTINGUISHER_METHOD);
            method.field("type").unsupported_shown_as(shown, &["ByNamespace", "ByUser"]);
        }
        spec.field("priorityLevelConfiguration.name")
            .required_because("must reference a priority level")
            .format(names::dns_subdomain);
        spec.field("rules").for_each(rule);
        if fixed_spec(name).is_some_and(|fixed| fixed != *spec) {
            let shown = go_form::shown(&spec, &flowcontrol_v1::FLOW_SCHEMA_SPEC);
            spec.invalid_shown_as(shown, format_args!("spec of '{name}' must equal the fixed value"));
        }
    }
}

impl UpdateStrategy for FlowSchema {
    fn prepare_update(&self, schema: &mut Object, old: &Object) {
        schema.copy_from(old, "status");
    }

    fn validate_update(&self, schema: &Check<'_>, _old: &Object) {
        self.validate_create(schema);
    }
}

/// Two names stand for schemas that cannot be chosen: the first to match, and the last.
fn fixed_spec(name: &str) -> Option<Value> {
    let (mut spec, groups) = match name {
        "exempt" => (json!({"matchingPrecedence": 1}), &["system:masters"][..]),
        "catch-all" => (
            json!({"matchingPrecedence": 10_000, "distinguisherMethod": {"type": "ByUser"}}),
            &["system:unauthenticated", "system:authenticated"][..],
        ),
        _ => return None,
    };
    let everything = json!({
        "subjects": groups.iter().map(|group| json!({"kind": "Group", "group": {"name": group}})).collect::<Value>(),
        "resourceRules": [{"verbs": ["*"], "apiGroups": ["*"], "resources": ["*"], "clusterScope": true, "namespaces": ["*"]}],
        "nonResourceRules": [{"verbs": ["*"], "nonResourceURLs": ["*"]}],
    });
    spec.set("priorityLevelConfiguration.name", name);
    spec.push("rules", everything);
    Some(spec)
}

fn rule(rule: &Check<'_>) {
    rule.field("subjects").required_because("subjects must contain at least one value").for_each(subject);
    if !rule.has("resourceRules") && !rule.has("nonResourceRules") {
        rule.missing("at least one of resourceRules and nonResourceRules has to be non-empty");
    }
    rule.field("resourceRules").for_each(|rule| {
        verbs(rule);
        all_or_some(
            rule.field("apiGroups").required_because("resource rules must supply at least one api group"),
            "api groups",
        );
        all_or_some(
            rule.field("resources").required_because("resource rules must supply at least one resource"),
            "resources",
        );
        let namespaces = rule.field("namespaces");
        namespaces
            .when(!rule.flag("clusterScope"))
            .required_because("resource rules that are not cluster scoped must supply at least one namespace");
        all_or_some(namespaces, "namespaces").for_each(|namespace| {
            for fault in names::dns_label(namespace.text("")) {
                namespace.invalid(format_args!("each member of this list must be '*' or a DNS-1123 label; {fault}"));
            }
        });
    });
    rule.field("nonResourceRules").for_each(|rule| {
        verbs(rule);
        let urls = rule.field("nonResourceURLs").required_because("nonResourceURLs must contain at least one value");
        all_or_some(urls, "non-resource URLs").for_each(|url| _ = url.format(url_pattern));
    });
}

fn subject(subject: &Check<'_>) {
    let Some((kind, field)) = SUBJECTS.into_iter().find(|(kind, _)| *kind == subject.text("kind")) else {
        return subject.field("kind").unsupported(&["Group", "ServiceAccount", "User"]);
    };
    match subject.present(field) {
        None => subject.field(field).missing(format_args!("{field} is required when subject kind is '{kind}'")),
        Some(account) if kind == "ServiceAccount" => {
            account.field("name").required().when(account.text("name") != "*").format(names::dns_subdomain);
            account
                .field("namespace")
                .required_because("must specify namespace for service account")
                .format(names::dns_label);
        }
        Some(named) => _ = named.field("name").required(),
    }
    for (kind, field) in SUBJECTS.into_iter().filter(|(other, _)| *other != kind) {
        subject.field(field).if_set().forbidden(format_args!("{field} is forbidden when subject kind is not '{kind}'"));
    }
}

fn verbs(rule: &Check<'_>) {
    let verbs = all_or_some(rule.field("verbs").required_because("verbs must contain at least one value"), "verbs");
    if !verbs.texts("").all(|verb| VERBS.contains(&verb)) {
        verbs.unsupported_shown_as(verbs.value(), &VERBS);
    }
}

/// A list holds a wildcard alone, or else items to which the rules that follow apply.
fn all_or_some<'a>(list: Check<'a>, items: &str) -> Check<'a> {
    let has_wildcard = list.texts("").any(|item| item == "*");
    list.must(
        !has_wildcard || list.items("").len() == 1,
        format_args!("if '*' is present, must not specify other {items}"),
    )
    .when(!has_wildcard)
}

fn url_pattern(url: &str) -> Vec<String> {
    let faults = [
        (url.is_empty(), "must not be empty"),
        (!url.starts_with('/'), "must start with slash"),
        (url.contains(' '), "must not contain white-space"),
        (url.contains("//"), "must not contain double slash"),
        (url.strip_suffix("/*").unwrap_or(url).contains('*'), "wildcard can only do suffix matching"),
    ];
    faults.into_iter().filter(|(holds, _)| *holds).take(1).map(|(_, fault)| fault.into()).collect()
}
