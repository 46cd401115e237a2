//! The part of a status that says where a load balancer is, which an Ingress has too.

use std::collections::BTreeSet;

use coracle_schema::{Tree, check::Check, ip, names};
use serde_json::Value;

/// The path of the places at which a load balancer is reached.
pub const INGRESS: &str = "status.loadBalancer.ingress";

/// Each place by its address or else its name, in order.
pub fn addresses(object: &Value) -> BTreeSet<&str> {
    object.items(INGRESS).iter().filter_map(|place| place.at("ip").as_str().or(place.at("hostname").as_str())).collect()
}

/// Checks the name of one place.
pub fn hostname(place: &Check<'_>) {
    let is_address = ip::parse_address(place.text("hostname")).is_some();
    let hostname = place.field("hostname").optional();
    hostname.format(names::dns_subdomain).must(!is_address, "must be a DNS name, not an IP address");
}

/// The warnings for addresses that are not written in the standard way.
pub fn warnings(object: &Value) -> Vec<String> {
    let places = object.items(INGRESS).iter().enumerate();
    places
        .filter_map(|(index, place)| ip::address_warning(format_args!("{INGRESS}[{index}]"), place.text("ip")))
        .collect()
}
