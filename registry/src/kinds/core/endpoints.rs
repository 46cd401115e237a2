//! Endpoints: the addresses behind a Service, in the older of two forms.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check, ip, names};
use serde_json::Value;

use super::finalizers::{validate_metadata, validate_metadata_update};
use crate::{Column, Habits, Resource, Strategy, Table, UpdateStrategy, abridged, kinds::pod_spec::warnings};

const ADDRESS_LISTS: [&str; 2] = ["addresses", "notReadyAddresses"];

pub fn resource() -> Resource {
    Resource {
        short_names: vec!["ep".into()],
        deprecation: Some("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice".into()),
        habits: Habits { update_creates: true, ..Habits::default() },
        table: Table::new([Column::name(), Column::new("Endpoints", "string", |row| ready(row.object)), Column::age()]),
        ..Resource::new(
            Kind::built_in("v1", "Endpoints", &core_v1::ENDPOINTS),
            "endpoints",
            Scope::Namespaced,
            Endpoints,
        )
    }
}

struct Endpoints;

impl Strategy for Endpoints {
    fn apply_defaults(&self, endpoints: &mut Object) {
        for port in endpoints.items_mut("subsets").iter_mut().flat_map(|subset| subset.items_mut("ports")) {
            port.set_default("protocol", "TCP");
        }
    }

    fn validate_create(&self, endpoints: &Check<'_>) {
        validate_metadata(endpoints, Scope::Namespaced, names::dns_subdomain);
        endpoints.field("subsets").for_each(subset);
    }

    fn create_warnings(&self, endpoints: &Object) -> Vec<String> {
        if endpoints.meta().label("endpoints.kubernetes.io/managed-by") == Some("endpoint-controller") {
            return Vec::new();
        }
        warnings::gather(endpoints, |endpoints, warnings| {
            for subset in endpoints.field("subsets").each() {
                for list in ADDRESS_LISTS {
                    subset.field(list).for_each(|address| warnings.address(&address.field("ip")));
                }
            }
        })
    }
}

impl UpdateStrategy for Endpoints {
    fn validate_update(&self, endpoints: &Check<'_>, old: &Object) {
        validate_metadata_update(endpoints, old);
        self.validate_create(endpoints);
    }

    fn update_warnings(&self, endpoints: &Object, _old: &Object) -> Vec<String> {
        self.create_warnings(endpoints)
    }
}

fn subset(subset: &Check<'_>) {
    if !ADDRESS_LISTS.iter().any(|list| subset.has(list)) {
        subset.missing("must specify `addresses` or `notReadyAddresses`");
    }
    ADDRESS_LISTS.iter().for_each(|list| _ = subset.field(list).for_each(address));
    subset.field("ports").for_each(|port| {
        let name = port.field("name");
        if subset.items("ports").len() > 1 { name.required() } else { name.optional() }.format(names::dns_label);
        port.field("port").port_number();
        port.field("protocol").one_of(&["SCTP", "TCP", "UDP"]);
        port.field("appProtocol").if_set().format(names::qualified_name);
    });
}

fn address(address: &Check<'_>) {
    let ip = address.field("ip");
    let is_address = ip.passes(|ip| _ = ip.format(ip::address));
    address.field("hostname").optional().format(names::dns_label);
    address.field("nodeName").if_set().format(names::dns_subdomain);
    ip.when(!is_address).invalid_value(ip.text(""), "must be a valid IP address");
    ip.when(is_address).format(ip::reachable_address);
}

/// Each ready address with each of its ports.
fn ready(endpoints: &Value) -> String {
    fn ports(subset: &Value) -> &[Value] {
        Some(subset.items("ports")).filter(|ports| !ports.is_empty()).unwrap_or(&[Value::Null])
    }
    let subsets = endpoints.items("subsets");
    let count = subsets.iter().map(|subset| ports(subset).len() * subset.items("addresses").len()).sum();
    let pairs = subsets.iter().flat_map(|subset| {
        ports(subset).iter().flat_map(|port| {
            subset.items("addresses").iter().map(|address| match (address.text("ip"), port.int("port")) {
                (ip, 0) => ip.to_owned(),
                (ip, port) if ip.contains(':') => format!("[{ip}]:{port}"),
                (ip, port) => format!("{ip}:{port}"),
            })
        })
    });
    abridged(pairs, count, if subsets.is_empty() { "<none>" } else { "" })
}
