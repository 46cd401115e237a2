//! What a Service may say, but should not.

use coracle_schema::{Meta, Tree, ip};
use serde_json::Value;

use super::{
    spec::{Spec, Type},
    validation::{TOPOLOGY_HINTS, TOPOLOGY_MODE},
};

pub(super) fn of_spec(service: &Value) -> Vec<String> {
    let (spec, view, mut warnings) = (service.at("spec"), Spec::of(service), Vec::new());
    let odd_addresses = |field: &'static str| {
        let addresses = spec.texts(field).enumerate();
        addresses.filter_map(move |(index, text)| ip::address_warning(format_args!("spec.{field}[{index}]"), text))
    };
    if Meta::of(service).annotation(TOPOLOGY_HINTS).is_some() {
        warnings.push(format!("annotation {TOPOLOGY_HINTS} is deprecated, please use {TOPOLOGY_MODE} instead"));
    }
    warnings.extend(odd_addresses("clusterIPs"));
    for (field, is_set) in [
        ("loadBalancerIP", spec.has("loadBalancerIP")),
        ("externalIPs", spec.has("externalIPs")),
        ("SessionAffinity", spec.text("sessionAffinity") != "None"),
    ] {
        if is_set && view.is_headless() {
            warnings.push(format!("spec.{field} is ignored for headless services"));
        }
    }
    warnings.extend(odd_addresses("externalIPs"));
    warnings.extend(ip::address_warning("spec.loadBalancerIP", spec.text("loadBalancerIP")));
    for (index, range) in spec.texts("loadBalancerSourceRanges").enumerate() {
        warnings.extend(ip::cidr_warnings(format_args!("spec.loadBalancerSourceRanges[{index}]"), range));
    }
    let (unused, verb) = if view.is(Type::ExternalName) { ("externalIPs", "is") } else { ("externalName", "is not") };
    if spec.has(unused) {
        warnings.push(format!("spec.{unused} is ignored when spec.type {verb} \"ExternalName\""));
    }
    warnings
}
