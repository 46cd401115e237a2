//! APIServices.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::apiregistration_v1::API_SERVICE,
    check::{Check, metadata},
    conditions,
    go::quote,
    names,
    ownership::Reach,
};
use serde_json::{Value, json};

use super::client_config;
use crate::{
    Column, Context, Habits, Resource, Strategy, Subresource, Table, UpdateStrategy,
    aggregation::{API_SERVICES, Availability},
};

/// The `apiservices` resource.
pub(super) fn resource() -> Resource {
    let kind = Kind::built_in(API_SERVICES.api_version, "APIService", &API_SERVICE);
    Resource {
        categories: vec!["api-extensions".into()],
        habits: Habits { update_needs_version: true, ..Habits::default() },
        table: Table::new([
            Column::name(),
            Column::new("Service", "string", |row| match row.object.at("spec.service") {
                Value::Null => "Local".into(),
                service => format!("{}/{}", service.text("namespace"), service.text("name")),
            }),
            Column::new("Available", "string", |row| available(conditions::find(row.object, "Available"))),
            Column::age(),
        ]),
        subresources: vec![("status", Subresource::Part(Arc::new(Status)))],
        ..Resource::new(kind, API_SERVICES.plural, Scope::Cluster, ApiService)
    }
}

fn available(condition: &Value) -> String {
    match (condition.text("status"), condition.text("reason")) {
        ("", _) => "Unknown".into(),
        (status @ "True", _) | (status, "") => status.into(),
        (status, reason) => format!("{status} ({reason})"),
    }
}

struct ApiService;

impl Strategy for ApiService {
    fn apply_defaults(&self, api: &mut Object) {
        if let Some(service) = api.at_mut("spec.service") {
            service.set_default("port", 443);
        }
    }

    fn prepare_create(&self, api: &mut Object) {
        api.set("status", json!({}));
    }

    fn stamp_create(&self, api: &mut Object, context: Context<'_>) {
        if !api.has("spec.service") {
            Availability::Local.show_on(api, context.registry.clock().now());
        }
    }

    fn validate_create(&self, api: &Check<'_>) {
        metadata::validate(api, Scope::Cluster, names::path_segment);
        let spec = api.field("spec");
        let (group, version) = (spec.text("group"), spec.text("version"));
        let wanted = format!("{version}.{group}");
        for name in ["metadata.generateName", "metadata.name"].map(|path| api.field(path).optional()) {
            name.when(names::path_segment(name.text("")).is_empty()).must(
                name.text("") == wanted,
                format_args!("must be `spec.version+\".\"+spec.group`: {}", quote(&wanted)),
            );
        }
        spec.field("group")
            .when(version != "v1")
            .required_because("only v1 may have an empty group and it better be legacy kube");
        spec.field("group").optional().format(names::dns_subdomain);
        spec.field("version").format(names::dns_1035_label);
        for (name, most) in [("groupPriorityMinimum", 20_000), ("versionPriority", 1000)] {
            spec.field(name)
                .when(!(1..=most).contains(&spec.int(name)))
                .invalid_value(spec.int(name), format_args!("must be positive and less than {most}"));
        }
        validate_backend(&spec);
    }
}

fn validate_backend(spec: &Check<'_>) {
    let insecure = spec.field("insecureSkipTLSVerify").optional();
    let bundle_bytes = BASE64_STANDARD.decode(spec.text("caBundle")).unwrap_or_default().len();
    let Some(service) = spec.present("service") else {
        spec.field("caBundle")
            .when(bundle_bytes > 0)
            .invalid_value(format!("{bundle_bytes} bytes"), "local APIServices may not have a caBundle");
        return insecure.invalid("local APIServices may not have insecureSkipTLSVerify");
    };
    service.field("namespace").required();
    service.field("name").required();
    client_config::port(&service);
    insecure.must(bundle_bytes == 0, "may not be true if caBundle is present");
}

impl UpdateStrategy for ApiService {
    fn prepare_update(&self, api: &mut Object, old: &Object) {
        api.copy_from(old, "status");
    }

    fn validate_update(&self, api: &Check<'_>, _: &Object) {
        self.validate_create(api);
    }
}

struct Status;

impl UpdateStrategy for Status {
    fn prepare_update(&self, api: &mut Object, old: &Object) {
        for path in
            ["spec", "metadata.labels", "metadata.annotations", "metadata.finalizers", "metadata.ownerReferences"]
        {
            api.copy_from(old, path);
        }
    }

    fn validate_update(&self, api: &Check<'_>, _: &Object) {
        api.field("status.conditions")
            .for_each(|condition| _ = condition.field("status").one_of(&["True", "False", "Unknown"]));
    }

    fn reach(&self) -> Option<Reach> {
        Some(Reach::all_but(&["metadata", "spec"]))
    }
}
