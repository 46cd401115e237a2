//! What a Service gains when a client leaves it out, and loses when its type has no use for it.

use std::collections::HashSet;

use coracle_schema::{Tree, tree::is_zero};
use serde_json::{Value, json};

use super::{
    spec::{Spec, Type},
    validation::TRAFFIC_POLICIES,
};

const AFFINITY_SECONDS: i64 = 3 * 60 * 60;

pub(super) fn apply(service: &mut Value) {
    let spec = service.make("spec");
    spec.set_default("type", "ClusterIP");
    spec.set_default("sessionAffinity", "None");
    match spec.text("sessionAffinity") {
        "None" => drop(spec.remove("sessionAffinityConfig")),
        "ClientIP" => spec.set_default("sessionAffinityConfig.clientIP.timeoutSeconds", AFFINITY_SECONDS),
        _ => {}
    }
    for port in spec.items_mut("ports") {
        port.set_default("protocol", "TCP");
        if is_zero(port.at("targetPort")) {
            port.set("targetPort", port.int("port"));
        }
    }
    if Spec(spec).is_externally_accessible() {
        spec.set_default("externalTrafficPolicy", "Cluster");
    }
    let service_type = Spec(spec).service_type();
    if !matches!(service_type, Type::ExternalName | Type::Unknown) && !spec.has("internalTrafficPolicy") {
        spec.set("internalTrafficPolicy", "Cluster");
    }
    if service_type == Type::LoadBalancer {
        spec.set_default("allocateLoadBalancerNodePorts", true);
        for ingress in service.items_mut("status.loadBalancer.ingress") {
            if ingress.has("ip") && !ingress.has("ipMode") {
                ingress.set("ipMode", "VIP");
            }
        }
    }
}

/// An ExternalName Service shows no internal traffic policy. A wrong one stays, for validation to refuse.
pub(super) fn drop_unused_traffic_policy(service: &mut Value) {
    const POLICY: &str = "spec.internalTrafficPolicy";
    if Spec::of(service).is(Type::ExternalName) && TRAFFIC_POLICIES.contains(&service.text(POLICY)) {
        service.remove(POLICY);
    }
}

/// Lets a client change the type alone. A field that it changed as well stays, for validation to refuse.
pub(super) fn drop_what_the_old_type_needed(service: &mut Value, old: &Value) {
    type Need = fn(Spec<'_>) -> bool;
    const NEEDS: [(Need, &[&str]); 7] = [
        (|spec| spec.has_cluster_ip(), &["clusterIP", "clusterIPs"]),
        (|spec| spec.has_cluster_ip(), &["ipFamilies"]),
        (|spec| spec.has_cluster_ip(), &["ipFamilyPolicy"]),
        (|spec| spec.is(Type::LoadBalancer), &["allocateLoadBalancerNodePorts"]),
        (|spec| spec.is(Type::LoadBalancer), &["loadBalancerClass"]),
        (|spec| spec.has_health_check(), &["healthCheckNodePort"]),
        (|spec| spec.is_externally_accessible(), &["externalTrafficPolicy"]),
    ];
    let (spec, old) = (service.make("spec"), Spec::of(old));
    for (needs, fields) in NEEDS {
        if needs(old) && !needs(Spec(spec)) && fields.iter().all(|field| old.same(Spec(spec), field)) {
            fields.iter().for_each(|field| drop(spec.remove(field)));
        }
    }
    if old.has_node_ports() && !Spec(spec).has_node_ports() {
        let held: HashSet<_> = old.node_ports().collect();
        if Spec(spec).node_ports().all(|port| held.contains(&port)) {
            spec.items_mut("ports").iter_mut().for_each(|port| drop(port.remove("nodePort")));
        }
    }
    if !Spec(spec).is(Type::LoadBalancer) {
        service.set("status.loadBalancer", json!({}));
    }
}
