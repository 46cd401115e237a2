//! NetworkPolicy: what some Pods may talk to.

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::networking_v1,
    check::{Check, metadata},
    ip, names,
    selector::LabelSelector,
};
use serde_json::{Value, json};

use super::API_VERSION;
use crate::{
    Column, Generation, Resource, Strategy, Table, UpdateStrategy,
    kinds::{
        core::finalizers::{validate_metadata, validate_metadata_update},
        pod_spec::warnings,
    },
};

/// Each list of rules, and what its rules call their peers.
const DIRECTIONS: [(&str, &str); 2] = [("spec.ingress", "from"), ("spec.egress", "to")];

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "NetworkPolicy", &networking_v1::NETWORK_POLICY);
    let selector = Column::new("Pod-Selector", "string", |row| {
        let selector = LabelSelector::from_structured(row.object.at("spec.podSelector")).ok();
        selector
            .filter(|selector| !selector.is_empty())
            .map_or_else(|| "<none>".into(), |selector| selector.to_string())
    });
    Resource {
        short_names: vec!["netpol".into()],
        generation: Generation::OfExactly("spec"),
        table: Table::new([Column::name(), selector, Column::age()]),
        ..Resource::new(kind, "networkpolicies", Scope::Namespaced, NetworkPolicy)
    }
}

struct NetworkPolicy;

impl Strategy for NetworkPolicy {
    fn apply_defaults(&self, policy: &mut Object) {
        if policy.items("spec.policyTypes").is_empty() {
            let types =
                if policy.items("spec.egress").is_empty() { json!(["Ingress"]) } else { json!(["Ingress", "Egress"]) };
            policy.set("spec.policyTypes", types);
        }
        for (rules, _) in DIRECTIONS {
            for port in policy.items_mut(rules).iter_mut().flat_map(|rule| rule.items_mut("ports")) {
                port.set_if_missing("protocol", "TCP");
            }
        }
    }

    fn validate_create(&self, policy: &Check<'_>) {
        validate_metadata(policy, Scope::Namespaced, names::dns_subdomain);
        spec(policy);
    }

    fn create_warnings(&self, policy: &Object) -> Vec<String> {
        warnings::gather(policy, |policy, warnings| {
            for (rules, peers) in DIRECTIONS {
                for rule in policy.field(rules).each() {
                    for peer in rule.field(peers).each() {
                        warnings.cidr(&peer.field("ipBlock.cidr"));
                        peer.field("ipBlock.except").for_each(|range| warnings.cidr(range));
                    }
                }
            }
        })
    }
}

impl UpdateStrategy for NetworkPolicy {
    fn validate_update(&self, policy: &Check<'_>, old: &Object) {
        self.validate_create(policy);
        validate_metadata_update(policy, old);
        spec(policy);
    }

    fn update_warnings(&self, policy: &Object, _old: &Object) -> Vec<String> {
        self.create_warnings(policy)
    }
}

fn spec(policy: &Check<'_>) {
    metadata::label_selector(&policy.field("spec.podSelector"));
    for (rules, peers) in DIRECTIONS {
        policy.field(rules).for_each(|rule| {
            rule.field("ports").for_each(port);
            rule.field(peers).for_each(peer);
        });
    }
    let types = policy.field("spec.policyTypes");
    let is_short = types.items("").len() <= 2;
    types.must(is_short, "may not specify more than two policyTypes");
    types.when(is_short).for_each(|policy_type| _ = policy_type.one_of(&["Ingress", "Egress"]));
}

fn port(range: &Check<'_>) {
    range.field("protocol").one_of(&["TCP", "UDP", "SCTP"]);
    let (port, end) = (range.field("port"), range.field("endPort").if_set());
    match port.value() {
        Value::Null => end.invalid("may not be specified when `port` is not specified"),
        Value::String(_) => {
            end.invalid("may not be specified when `port` is non-numeric");
            port.format(names::port_name);
        }
        first => {
            port.port_number();
            end.holding(first).must(end.int("") >= first.int(""), "must be greater than or equal to `port`");
            end.port_number();
        }
    }
}

fn peer(peer: &Check<'_>) {
    let selectors =
        ["podSelector", "namespaceSelector"].map(|name| peer.field(name).if_present(metadata::label_selector));
    peer.field("ipBlock").if_present(ip_block);
    match (selectors.iter().any(|selector| !selector.is_null()), peer.has("ipBlock")) {
        (false, false) => peer.missing("must specify a peer"),
        (true, true) => peer.forbidden("may not specify both ipBlock and another peer"),
        _ => {}
    }
}

fn ip_block(block: &Check<'_>) {
    block.field("cidr").required().format(ip::cidr);
    let Some(whole) = ip::parse_cidr(block.text("cidr")) else { return };
    block.field("except").for_each(|range| {
        let is_inside = ip::parse_cidr(range.text("")).is_none_or(|part| whole.contains(&part) && part != whole);
        range.format(ip::cidr).must(is_inside, "must be a strict subset of `cidr`");
    });
}
