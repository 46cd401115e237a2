//! The rules for a Service, apart from those for its addresses, which [`families`](super::families) has.

use std::collections::HashSet;

use coracle_schema::{
    Meta, Object, Tree,
    check::{Check, metadata},
    embedded::GoType,
    ip, names,
};
use serde_json::{Value, json};

use super::spec::{Spec, Type};

pub(super) const TOPOLOGY_HINTS: &str = "service.kubernetes.io/topology-aware-hints";
pub(super) const TOPOLOGY_MODE: &str = "service.kubernetes.io/topology-mode";
pub(super) const TRAFFIC_POLICIES: &[&str] = &["Cluster", "Local"];

const SOURCE_RANGES: &str = "service.beta.kubernetes.io/load-balancer-source-ranges";
const ONLY_LOAD_BALANCER: &str = "may only be used when `type` is 'LoadBalancer'";
const MAX_AFFINITY_SECONDS: i64 = 24 * 60 * 60;

const PORT: GoType = GoType::Struct(
    "core.ServicePort",
    &[
        ("Name", GoType::Text("string")),
        ("Protocol", GoType::Text("core.Protocol")),
        ("AppProtocol", GoType::Pointer(&GoType::Text("string"))),
        ("Port", GoType::Int("int32")),
        ("TargetPort", GoType::Int("int32")),
        ("NodePort", GoType::Int("int32")),
    ],
);

pub(super) fn service(service: &Check<'_>, old: Option<&Object>) {
    let (annotations, spec, view) = (service.field("metadata.annotations"), service.field("spec"), Spec::of(service));
    if let Some(hints) = annotations.get(TOPOLOGY_HINTS) {
        let mode = annotations.key(TOPOLOGY_MODE).if_set();
        mode.must(*mode == *hints, format_args!("must match annotations[{TOPOLOGY_HINTS}] when both are specified"));
    }
    spec.field("ports").when(view.has_cluster_ip() && !view.is_headless()).required();
    fits_type(&spec);
    each_port(&spec.field("ports"));
    metadata::labels(&spec.field("selector"));
    spec.field("sessionAffinity").one_of(&["ClientIP", "None"]);
    let timeout = spec.field("sessionAffinityConfig.clientIP.timeoutSeconds");
    timeout.when(spec.text("sessionAffinity") == "ClientIP").must(
        (1..=MAX_AFFINITY_SECONDS).contains(&timeout.int("")),
        format_args!("must be greater than 0 and less than {MAX_AFFINITY_SECONDS}"),
    );
    spec.field("externalIPs").for_each(|address| _ = address.format(ip::reachable_address));
    spec.field("type").one_of(&["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
    spec.field("ports").when(view.is(Type::ClusterIp)).for_each(|port| {
        port.field("nodePort").unset("may not be used when `type` is 'ClusterIP'");
    });
    distinct_ports(&spec.field("ports"));
    source_ranges(service, old);
    only_for_load_balancer(spec.field("allocateLoadBalancerNodePorts"), view);
    load_balancer_class(&spec);
    traffic(&spec);
}

/// What an update may not change.
pub(super) fn changes(service: &Check<'_>, old: &Value) {
    let (spec, view, old) = (service.field("spec"), Spec::of(service), Spec::of(old));
    let addresses = spec.field("clusterIPs").when(old.has_cluster_ip() && view.has_cluster_ip());
    addresses.index(0).holding(&addresses).must(view.same(old, "clusterIPs"), "may not change once set");
    spec.field("loadBalancerClass")
        .when(old.is(Type::LoadBalancer) && view.is(Type::LoadBalancer))
        .must(view.same(old, "loadBalancerClass"), "may not change once set");
    load_balancer_class(&spec);
    if old.has_health_check() && view.has_health_check() && !view.same(old, "healthCheckNodePort") {
        spec.field("healthCheckNodePort").forbidden("field is immutable");
    }
}

pub(super) fn status(service: &Check<'_>) {
    let ingresses = service.field("status.loadBalancer.ingress");
    if !Spec::of(service).is(Type::LoadBalancer) {
        ingresses.unset("may only be used when `spec.type` is 'LoadBalancer'");
        return;
    }
    ingresses.for_each(|ingress| {
        ingress.field("ip").optional().format(ip::address);
        let mode = ingress.field("ipMode");
        match (ingress.has("ip"), ingress.has("ipMode")) {
            (true, true) => _ = mode.one_of(&["Proxy", "VIP"]),
            (true, false) => mode.missing("must be specified when `ip` is set"),
            (false, true) => mode.forbidden("may not be specified when `ip` is not set"),
            (false, false) => {}
        }
        super::load_balancer::hostname(ingress);
    });
}

fn fits_type(spec: &Check<'_>) {
    let view = Spec(spec);
    if view.has_node_ports() && view.is_headless() {
        let why = format_args!("may not be set to 'None' for {} services", spec.text("type"));
        spec.field("clusterIPs").index(0).invalid(why);
    }
    if view.is(Type::ExternalName) {
        for field in ["clusterIPs", "ipFamilies", "ipFamilyPolicy"] {
            spec.field(field).if_set().forbidden("may not be set for ExternalName services");
        }
        let (field, name) = (spec.field("externalName"), spec.text("externalName"));
        match name.strip_suffix('.').unwrap_or(name) {
            "" => field.missing(""),
            name => _ = field.format_of(name, names::dns_subdomain),
        }
    }
}

fn each_port(ports: &Check<'_>) {
    let (several, mut names) = (ports.items("").len() > 1, HashSet::new());
    ports.for_each(|port| {
        let name = port.field("name");
        if several { name.required() } else { name.optional() }.format(names::dns_label).unique_in(&mut names);
        port.field("port").port_number();
        port.field("protocol").one_of(&["SCTP", "TCP", "UDP"]);
        let target = port.field("targetPort");
        _ = if target.is_string() { target.format(names::port_name) } else { target.port_number() };
        port.field("appProtocol").if_set().format(names::qualified_name);
    });
}

fn distinct_ports(ports: &Check<'_>) {
    let repeats = |field: &'static str| {
        let mut seen = HashSet::new();
        ports
            .each()
            .filter(move |port| port.has(field) && !seen.insert((port.value().text("protocol"), port.int(field))))
    };
    repeats("nodePort").for_each(|port| port.field("nodePort").duplicate(port.int("nodePort")));
    for port in repeats("port") {
        let key = json!({"protocol": port.at("protocol"), "port": port.at("port")});
        port.duplicate_shown_as(PORT.show(&key), "");
    }
}

/// The annotation counts only where the field is missing.
fn source_ranges(service: &Check<'_>, old: Option<&Object>) {
    let view = Spec::of(service);
    if let Some(ranges) = service.present("spec.loadBalancerSourceRanges") {
        only_for_load_balancer(ranges.named("spec.LoadBalancerSourceRanges"), view)
            .for_each(|range| _ = range.format_of(range.text("").trim(), ip::cidr));
    } else if let Some(ranges) = Meta::of(service).annotation(SOURCE_RANGES) {
        let annotations = service.field("metadata.annotations");
        let annotation = only_for_load_balancer(annotations.key(SOURCE_RANGES), view);
        if !ranges.trim().is_empty() && old.and_then(|old| old.meta().annotation(SOURCE_RANGES)) != Some(ranges) {
            ranges.split(',').for_each(|range| _ = annotation.format_of(range.trim(), ip::cidr));
        }
    }
}

fn only_for_load_balancer<'a>(field: Check<'a>, view: Spec<'_>) -> Check<'a> {
    if !field.is_null() && !view.is(Type::LoadBalancer) {
        field.forbidden(ONLY_LOAD_BALANCER);
    }
    field
}

fn load_balancer_class(spec: &Check<'_>) {
    let class = only_for_load_balancer(spec.field("loadBalancerClass"), Spec(spec));
    class.if_set().when(Spec(spec).is(Type::LoadBalancer)).format(names::qualified_name);
}

fn traffic(spec: &Check<'_>) {
    let (view, external, health) = (Spec(spec), spec.field("externalTrafficPolicy"), spec.field("healthCheckNodePort"));
    external
        .if_set()
        .must(view.is_externally_accessible(), "may only be set for externally-accessible services")
        .when(view.is_externally_accessible())
        .one_of(TRAFFIC_POLICIES);
    health
        .if_set()
        .must(
            view.has_health_check(),
            "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'",
        )
        .when(view.has_health_check())
        .port_number();
    spec.field("internalTrafficPolicy").if_set().one_of(TRAFFIC_POLICIES);
    spec.field("trafficDistribution").if_set().one_of(&["PreferClose", "PreferSameZone", "PreferSameNode"]);
}
