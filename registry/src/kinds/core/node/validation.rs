//! The rules for a Node.

use std::collections::HashSet;

use coracle_schema::{
    Object, Scope, Tree,
    check::{Check, Problem},
    embedded::GoType,
    ip, names,
};
use serde_json::Value;

use crate::kinds::{
    core::finalizers::{validate_metadata, validate_metadata_update},
    pod_spec::validation::resource_quantity,
};

const TAINTS: &str = "scheduler.alpha.kubernetes.io/taints";
const AVOID_PODS: &str = "scheduler.alpha.kubernetes.io/preferAvoidPods";

/// The real server reports these two under `metadata`.
const MISPLACED_TAINTS: &str = "metadata.taints";
const MISPLACED_SWAP: &str = "metadata.nodeSwapStatus.capacity";

const STRING: GoType = GoType::Text("string");
const ADDRESS: GoType = GoType::Struct("core.NodeAddress", &[("Type", STRING), ("Address", STRING)]);
const TAINT: GoType = GoType::Struct(
    "core.Taint",
    &[("Key", STRING), ("Value", STRING), ("Effect", GoType::Text("core.TaintEffect")), ("TimeAdded", GoType::Time)],
);
const AVOIDED_PODS: GoType = {
    const OWNER: GoType = GoType::Struct("v1.OwnerReference", &[("controller", GoType::Bool)]);
    const SIGNATURE: GoType = GoType::Struct("v1.PodSignature", &[("podController", OWNER)]);
    const ENTRY: GoType = GoType::Struct("v1.PreferAvoidPodsEntry", &[("podSignature", SIGNATURE)]);
    GoType::Struct("v1.AvoidPods", &[("preferAvoidPods", GoType::List(&ENTRY))])
};

pub(super) fn node(node: &Check<'_>) {
    validate_metadata(node, Scope::Cluster, names::dns_subdomain);
    annotations(&node.field("metadata.annotations"));
    taints(&node.field("spec.taints").named(MISPLACED_TAINTS));
    resources(node);
    let swap = node.field("status.nodeInfo.swap.capacity").named(MISPLACED_SWAP);
    swap.if_set().must(swap.int("") > 0, "must be greater than zero");
    pod_cidrs(&node.field("spec.podCIDRs"));
}

pub(super) fn update(node: &Check<'_>, old: &Object) {
    validate_metadata_update(node, old);
    annotations(&node.field("metadata.annotations"));
    resources(node);
    let mut seen = HashSet::new();
    for address in node.field("status.addresses").each().filter(|address| !seen.insert(address.value())) {
        address.duplicate_shown_as(ADDRESS.show(&address), "");
    }

    let (cidrs, old_cidrs) = (node.items("spec.podCIDRs"), old.items("spec.podCIDRs"));
    let changed_cidrs = match old_cidrs.len() {
        count if count == 0 || count == cidrs.len() => {
            cidrs.iter().zip(old_cidrs).filter(|(new, old)| new != old).count()
        }
        _ => 1,
    };
    for _ in 0..changed_cidrs {
        node.field("spec.podCIDRs").forbidden("node updates may not change podCIDR except from \"\" to valid");
    }
    let changed = |path| node.field(path).when(node.at(path) != old.at(path));
    changed("spec.providerID")
        .when(old.has("spec.providerID"))
        .forbidden("node updates may not change providerID except from \"\" to valid");
    taints(&node.field("spec.taints").named(MISPLACED_TAINTS));
    changed("spec.externalID").forbidden("may not be updated");
}

fn resources(node: &Check<'_>) {
    for list in ["status.capacity", "status.allocatable"] {
        for (name, quantity) in node.field(list).each_entry() {
            resource_quantity(name, &quantity.named(name));
        }
    }
}

fn pod_cidrs(cidrs: &Check<'_>) {
    cidrs.for_each(|cidr| _ = cidr.format(ip::cidr));
    if cidrs.items("").len() < 2 {
        return;
    }
    if let Some((index, text)) = cidrs.texts("").enumerate().find(|(_, text)| ip::parse_cidr(text).is_none()) {
        let why = format_args!("invalid CIDR[{index}]: <nil> (invalid CIDR address: {text})");
        let why = format_args!("invalid PodCIDRs. failed to check with dual stack with error:{why}");
        cidrs.report(cidrs.error(Problem::Internal, why));
    }
    let families: Vec<_> =
        cidrs.texts("").map(|text| ip::parse_cidr(text).map(|network| network.addr().is_ipv4())).collect();
    let one_of_each = matches!(families[..], [Some(first), Some(second)] if first != second);
    cidrs.must(one_of_each, "may specify no more than one CIDR for each IP family");
}

fn taints(taints: &Check<'_>) {
    let mut seen = HashSet::new();
    for taint in taints.each() {
        taint.field("key").format(names::qualified_name);
        taint.field("value").format(label_value_as_one_fault);
        taint.field("effect").required().one_of(&["NoSchedule", "PreferNoSchedule", "NoExecute"]);
        if !seen.insert(["key", "effect"].map(|field| taint.value().text(field))) {
            taint.duplicate_shown_as(TAINT.show(&taint), "taints must be unique by key and effect pair");
        }
    }
}

fn label_value_as_one_fault(text: &str) -> Vec<String> {
    let faults = names::label_value(text);
    if faults.len() > 1 { vec![faults.join(";")] } else { faults }
}

/// Two old annotations hold JSON, which must be valid though nothing acts on it.
fn annotations(annotations: &Check<'_>) {
    let json = |key| annotations.get(key).and_then(Value::as_str).filter(|text| !text.is_empty());
    match json(TAINTS).map(|text| GoType::List(&TAINT).read(text)) {
        Some(Ok(listed)) => taints(&annotations.field(TAINTS).holding(&listed)),
        Some(Err(why)) => annotations.invalid_value(TAINTS, why),
        None => {}
    }
    match json(AVOID_PODS).map(|text| AVOIDED_PODS.read(text)) {
        Some(Ok(avoided)) => avoided_pods(&annotations.field(AVOID_PODS).holding(avoided.at("preferAvoidPods"))),
        Some(Err(why)) => annotations.field("AvoidPods").invalid_value(AVOID_PODS, why),
        None => {}
    }
}

fn avoided_pods(entries: &Check<'_>) {
    entries.for_each(|entry| match entry.at("podSignature.podController") {
        Value::Null => entry.field("PodSignature").missing(""),
        owner if owner.flag("controller") => {}
        _ => entry.field("PodSignature.PodController.Controller").invalid_value(false, "must point to a controller"),
    });
}
