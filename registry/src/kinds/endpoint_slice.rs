//! EndpointSlice: some of the addresses behind a Service.

use std::collections::HashSet;

use coracle_schema::{
    Kind, Object, Scope, Tree, catalogue::discovery_v1, check::Check, equivalence::same_at, ip, names,
};
use serde_json::Value;

use super::{core::finalizers::validate_metadata, pod_spec::warnings};
use crate::{Column, Generation, Resource, Strategy, Table, UpdateStrategy, abridged};

const CONTROLLERS: [&str; 2] = ["endpointslice-controller.k8s.io", "endpointslicemirroring-controller.k8s.io"];

pub fn resource() -> Resource {
    let kind = Kind::built_in("discovery.k8s.io/v1", "EndpointSlice", &discovery_v1::ENDPOINT_SLICE);
    Resource {
        generation: Generation::Of(&["addressType", "endpoints", "ports", "metadata.labels"]),
        table: Table::new([
            Column::name(),
            Column::text("AddressType", "addressType", ""),
            Column::new("Ports", "string", |row| {
                let shown =
                    |port: &Value| port.get("port").map_or_else(|| port.text("name").to_owned(), Value::to_string);
                abridged(row.object.items("ports").iter().map(shown), row.object.items("ports").len(), "<unset>")
            }),
            Column::new("Endpoints", "string", |row| {
                let addresses = row.object.items("endpoints").iter().flat_map(|endpoint| endpoint.texts("addresses"));
                abridged(addresses.clone(), addresses.count(), "<unset>")
            }),
            Column::age(),
        ]),
        ..Resource::new(kind, "endpointslices", Scope::Namespaced, EndpointSlice)
    }
}

struct EndpointSlice;

impl Strategy for EndpointSlice {
    fn apply_defaults(&self, slice: &mut Object) {
        for port in slice.items_mut("ports") {
            port.set_if_missing("name", "");
            port.set_if_missing("protocol", "TCP");
        }
    }

    fn prepare_create(&self, slice: &mut Object) {
        slice.items_mut("endpoints").iter_mut().for_each(|endpoint| _ = endpoint.remove("deprecatedTopology"));
    }

    fn validate_create(&self, slice: &Check<'_>) {
        rules(slice, &Value::Null);
    }

    fn create_warnings(&self, slice: &Object) -> Vec<String> {
        let by_name =
            (slice.text("addressType") == "FQDN").then(|| "spec.addressType: FQDN endpoints are deprecated".into());
        by_name.into_iter().chain(self.update_warnings(slice, slice)).collect()
    }
}

impl UpdateStrategy for EndpointSlice {
    /// Even a field that is then dropped raises the generation.
    fn prepare_update(&self, slice: &mut Object, old: &Object) {
        if !same_at(slice, old, &discovery_v1::ENDPOINT_SLICE, "endpoints") {
            slice.set("metadata.generation", old.meta().generation().saturating_add(1));
        }
        self.prepare_create(slice);
    }

    fn validate_update(&self, slice: &Check<'_>, old: &Object) {
        rules(slice, old);
        slice.field("addressType").immutable(old.at("addressType"));
    }

    fn update_warnings(&self, slice: &Object, _old: &Object) -> Vec<String> {
        if slice
            .meta()
            .label("endpointslice.kubernetes.io/managed-by")
            .is_some_and(|manager| CONTROLLERS.contains(&manager))
        {
            return Vec::new();
        }
        warnings::gather(slice, |slice, warnings| {
            slice
                .field("endpoints")
                .for_each(|endpoint| _ = endpoint.field("addresses").for_each(|address| warnings.address(address)));
        })
    }
}

fn rules(slice: &Check<'_>, old: &Value) {
    validate_metadata(slice, Scope::Namespaced, names::dns_subdomain);
    slice.field("addressType").required().one_of(&["FQDN", "IPv4", "IPv6"]);
    let mut port_names = HashSet::new();
    at_most(slice.field("ports"), 20_000).for_each(|port| {
        port.field("name").optional().format(names::dns_label);
        port.field("name").unique_in(&mut port_names);
        port.field("protocol").one_of(&["SCTP", "TCP", "UDP"]);
        port.field("appProtocol").if_set().format(names::qualified_name);
    });
    if slice.at("endpoints") != old.at("endpoints") {
        at_most(slice.field("endpoints"), 1000).for_each(|item| endpoint(item, slice.text("addressType")));
    }
}

/// The items of a list that is too long are not looked at.
fn at_most(list: Check<'_>, limit: usize) -> Check<'_> {
    list.max_items(limit).when(list.items("").len() <= limit)
}

fn endpoint(endpoint: &Check<'_>, address_type: &str) {
    let addresses = endpoint.field("addresses").required_because("must contain at least 1 address").max_items(100);
    addresses.for_each(|address| match address_type {
        "FQDN" => _ = address.required().if_present(domain_name),
        "IPv4" | "IPv6" => {
            let wants_v6 = address_type == "IPv6";
            if address.passes(|address| _ = address.format(if wants_v6 { ip::strict_address } else { ip::address })) {
                let fits = ip::parse_address(address.text("")).is_some_and(|ip| ip.is_ipv6() == wants_v6);
                addresses.holding(address).must(fits, format_args!("must be an {address_type} address"));
                address.format(ip::reachable_address);
            }
        }
        _ => {}
    });
    endpoint.field("nodeName").if_set().format(names::dns_subdomain);
    endpoint.field("hostname").if_set().format(names::dns_label);
    if hints(endpoint.field("hints.forZones"), names::label_value) {
        hints(endpoint.field("hints.forNodes"), names::dns_subdomain);
    }
}

/// Tells whether the list was short enough to be looked at.
fn hints(list: Check<'_>, format: names::Format) -> bool {
    const MOST: usize = 8;
    let mut seen = HashSet::new();
    at_most(list, MOST).for_each(|hint| _ = hint.field("name").unique_in(&mut seen).format(format));
    list.items("").len() <= MOST
}

fn domain_name(address: &Check<'_>) {
    let name = address.text("").strip_suffix('.').unwrap_or(address.text(""));
    let first_fault =
        |text, format: names::Format| Some((text, format(text).join(","))).filter(|(_, faults)| !faults.is_empty());
    let fault = first_fault(name, names::dns_subdomain)
        .or_else(|| {
            (!name.contains('.'))
                .then(|| (name, "should be a domain with at least two segments separated by dots".into()))
        })
        .or_else(|| name.split('.').find_map(|label| first_fault(label, names::dns_label)));
    if let Some((shown, detail)) = fault {
        address.invalid_value(shown, detail);
    }
}
