//! The nodes and the other Pods that a Pod wants to be near, or away from.

use std::collections::BTreeMap;

use coracle_schema::{
    Tree,
    check::{Check, metadata},
    names,
};

use super::seen::Seen;
use crate::kinds::pod_spec::{PREFERRED_TERMS, REQUIRED_TERMS};

/// Checks a Pod's `affinity`.
pub fn affinity(affinity: &Check<'_>) {
    let to_nodes = affinity.field("nodeAffinity");
    to_nodes.field(REQUIRED_TERMS).if_present(node_selector);
    to_nodes.field(PREFERRED_TERMS).for_each(|preferred| {
        weight(preferred);
        // A preference may be for a value that no label can have.
        node_term(&preferred.field("preference"), |_| Vec::new());
    });
    for to_pods in [affinity.field("podAffinity"), affinity.field("podAntiAffinity")] {
        to_pods.field(REQUIRED_TERMS).for_each(pod_term);
        to_pods.field(PREFERRED_TERMS).for_each(|preferred| {
            weight(preferred);
            pod_term(&preferred.field("podAffinityTerm"));
        });
    }
}

/// Checks a NodeSelector, which has `nodeSelectorTerms`.
pub fn node_selector(selector: &Check<'_>) {
    let terms = selector.field("nodeSelectorTerms").required_because("must have at least one node selector term");
    terms.for_each(|term| node_term(term, names::label_value));
}

fn weight(preferred: &Check<'_>) {
    preferred.field("weight").must((1..=100).contains(&preferred.int("weight")), "must be in the range 1-100");
}

fn node_term(term: &Check<'_>, value_format: names::Format) {
    term.field("matchExpressions").for_each(|expression| {
        match expression.text("operator") {
            "Gt" | "Lt" => single_value(expression, "must be specified single value when `operator` is 'Lt' or 'Gt'"),
            _ => metadata::set_operator(expression),
        }
        expression.field("key").format(names::qualified_name);
        expression.field("values").for_each(|value| _ = value.format(value_format));
    });
    term.field("matchFields").for_each(|expression| {
        match expression.text("operator") {
            "In" | "NotIn" => {
                single_value(
                    expression,
                    "must be only one value when `operator` is 'In' or 'NotIn' for node field selector",
                );
            }
            other => expression.field("operator").invalid_as_json(other, "not a valid selector operator"),
        }
        let is_by_name = expression.text("key") == "metadata.name";
        expression.field("key").must(is_by_name, "not a valid field selector key");
        expression.field("values").when(is_by_name).for_each(|name| _ = name.format(names::dns_subdomain));
    });
}

fn single_value(expression: &Check<'_>, detail: &str) {
    if expression.items("values").len() != 1 {
        expression.field("values").missing(detail);
    }
}

fn pod_term(term: &Check<'_>) {
    term.field("labelSelector").if_present(metadata::label_selector);
    term.field("namespaceSelector").if_present(metadata::label_selector);
    term.texts("namespaces").for_each(|name| _ = term.field("namespace").format_of(name, names::dns_label));
    label_keys(term);
    let key = term.field("topologyKey");
    key.required_because("can not be empty");
    key.format(names::qualified_name);
}

/// Checks the keys of the Pod's own labels that narrow the `labelSelector` of a term or a spread constraint.
pub fn label_keys(term: &Check<'_>) {
    let (matching, mismatching) = (term.field("matchLabelKeys"), term.field("mismatchLabelKeys"));
    for keys in [matching, mismatching] {
        if term.has("labelSelector") {
            keys.for_each(|key| _ = key.format(names::qualified_name));
        } else {
            keys.unset("must not be specified when labelSelector is not set");
        }
    }
    // A new Pod's selector has gained an expression for each key by now, so only a second use of one is a fault.
    let positions: BTreeMap<_, _> = matching.texts("").zip(0..).collect();
    let mut selected: Seen<_> = term.entries("labelSelector.matchLabels").map(|(key, _)| key).collect();
    for key in term.items("labelSelector.matchExpressions").iter().map(|expression| expression.text("key")) {
        if let Some(&position) = positions.get(key).filter(|_| !selected.insert(key)) {
            term.index(position).invalid_value(key, "exists in both matchLabelKeys and labelSelector");
        }
    }
    let excluded: Seen<_> = mismatching.texts("").collect();
    matching.for_each(|key| {
        _ = key.must(!excluded.contains(key.text("")), "exists in both matchLabelKeys and mismatchLabelKeys")
    });
}
