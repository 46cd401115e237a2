//! Ingress: which HTTP requests from outside go to which Services.

use std::sync::Arc;

use coracle_schema::{Kind, Meta, Object, Scope, Tree, catalogue::networking_v1, check::Check, ip, names};
use serde_json::{Value, json};

use super::{API_VERSION, ingress_class::typed_reference};
use crate::{
    Column, Generation, Resource, Strategy, Subresource, Table, UpdateStrategy, abridged, joined,
    kinds::core::{
        finalizers::{validate_metadata, validate_metadata_update},
        service::load_balancer,
    },
};

/// How an Ingress named its class before there was a field for it.
pub const CLASS_ANNOTATION: &str = "kubernetes.io/ingress.class";

pub fn resource() -> Resource {
    Resource {
        short_names: vec!["ing".into()],
        generation: Generation::Of(&["spec"]),
        table: Table::new([
            Column::name(),
            Column::text("Class", "spec.ingressClassName", "<none>"),
            Column::new("Hosts", "string", |row| hosts(row.object.items("spec.rules"))),
            Column::new("Address", "string", |row| joined(load_balancer::addresses(row.object), "")),
            Column::new("Ports", "string", |row| if row.object.has("spec.tls") { "80, 443" } else { "80" }),
            Column::age(),
        ]),
        subresources: vec![("status", Subresource::Part(Arc::new(Status)))],
        ..Resource::new(
            Kind::built_in(API_VERSION, "Ingress", &networking_v1::INGRESS),
            "ingresses",
            Scope::Namespaced,
            Ingress,
        )
    }
}

struct Ingress;

impl Strategy for Ingress {
    fn prepare_create(&self, ingress: &mut Object) {
        ingress.set("status", json!({"loadBalancer": {}}));
    }

    fn validate_create(&self, ingress: &Check<'_>) {
        rules(ingress);
        let (annotation, class) =
            (Meta::of(ingress).annotation(CLASS_ANNOTATION), ingress.at("spec.ingressClassName").as_str());
        if let Some((annotation, _)) = annotation.zip(class).filter(|(annotation, class)| annotation != class) {
            let detail = "must match `ingressClassName` when both are specified";
            ingress.field("annotations").field(CLASS_ANNOTATION).invalid_value(annotation, detail);
        }
    }

    fn create_warnings(&self, ingress: &Object) -> Vec<String> {
        let only_annotated =
            ingress.meta().annotation(CLASS_ANNOTATION).is_some() && !ingress.has("spec.ingressClassName");
        let warning =
            || format!("annotation \"{CLASS_ANNOTATION}\" is deprecated, please use 'spec.ingressClassName' instead");
        only_annotated.then(warning).into_iter().collect()
    }
}

impl UpdateStrategy for Ingress {
    fn prepare_update(&self, ingress: &mut Object, old: &Object) {
        ingress.copy_from(old, "status");
    }

    fn validate_update(&self, ingress: &Check<'_>, old: &Object) {
        validate_metadata_update(ingress, old);
        rules(ingress);
    }
}

struct Status;

impl UpdateStrategy for Status {
    fn prepare_update(&self, ingress: &mut Object, old: &Object) {
        ingress.copy_from(old, "spec");
    }

    fn validate_update(&self, ingress: &Check<'_>, old: &Object) {
        validate_metadata_update(ingress, old);
        ingress.field(load_balancer::INGRESS).for_each(|point| {
            point.field("ip").optional().format(ip::address);
            load_balancer::hostname(point);
        });
    }

    fn update_warnings(&self, ingress: &Object, _old: &Object) -> Vec<String> {
        load_balancer::warnings(ingress)
    }
}

fn rules(ingress: &Check<'_>) {
    validate_metadata(ingress, Scope::Namespaced, names::dns_subdomain);
    let spec = ingress.field("spec");
    if !spec.has("rules") && !spec.has("defaultBackend") {
        spec.invalid_value(Value::Null, "either `defaultBackend` or `rules` must be specified");
    }
    spec.field("defaultBackend").if_present(backend);
    spec.field("rules").for_each(|rule| {
        let is_address = ip::parse_address(rule.text("host")).is_some();
        rule.field("host").optional().must(!is_address, "must be a DNS name, not an IP address").format(host);
        rule.field("http").if_present(|http| _ = http.field("paths").required().for_each(path));
    });
    spec.field("tls").for_each(|tls| {
        tls.field("hosts").for_each(|name| _ = name.format(host));
        tls.field("secretName").optional().format(names::dns_subdomain);
    });
    spec.field("ingressClassName").if_set().format(names::dns_subdomain);
}

fn host(text: &str) -> Vec<String> {
    if text.contains('*') { names::wildcard_subdomain(text) } else { names::dns_subdomain(text) }
}

fn path(rule: &Check<'_>) {
    let (path_type, text) = (rule.field("pathType"), rule.text("path"));
    let shown = text.into();
    let path = rule.member("path", &shown);
    match path_type.as_str() {
        None => return path_type.missing("pathType must be specified"),
        Some("Exact" | "Prefix") => {
            path.must(text.starts_with('/'), "must be an absolute path");
            for part in ["//", "/./", "/../", "%2f", "%2F"] {
                path.must(!text.contains(part), format_args!("must not contain '{part}'"));
            }
            for end in ["/..", "/."] {
                path.must(!text.ends_with(end), format_args!("cannot end with '{end}'"));
            }
        }
        Some("ImplementationSpecific") => _ = path.optional().must(text.starts_with('/'), "must be an absolute path"),
        Some(_) => path_type.unsupported(&["Exact", "ImplementationSpecific", "Prefix"]),
    }
    backend(&rule.field("backend"));
}

fn backend(backend: &Check<'_>) {
    match (backend.present("resource"), backend.present("service")) {
        (None, None) => backend.invalid_value("", "resource or service backend is required"),
        (Some(_), Some(_)) => backend.invalid_value("", "cannot set both resource and service backends"),
        (Some(resource), None) => typed_reference(&resource),
        (None, Some(service)) => {
            service.field("name").required().format(names::dns_1035_label);
            match (service.present("port.name"), service.present("port.number")) {
                (None, None) => backend.missing("port name or number is required"),
                (Some(_), Some(_)) => backend.invalid_value("", "cannot set both port name & port number"),
                (Some(name), None) => _ = name.format(names::port_name),
                (None, Some(number)) => _ = number.port_number(),
            }
        }
    }
}

/// What is left out is counted in rules, with or without a host, if any follows the third host.
fn hosts(rules: &[Value]) -> String {
    let named = || rules.iter().enumerate().filter(|(_, rule)| rule.has("host"));
    let has_more = named().nth(2).is_some_and(|(index, _)| index + 1 < rules.len());
    abridged(named().map(|(_, rule)| rule.text("host")), if has_more { rules.len() } else { 0 }, "*")
}
