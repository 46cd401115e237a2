//! Node: a machine that Pods run on.

mod table;
mod validation;

use std::sync::Arc;

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check, ip};
use serde_json::json;

use crate::{Resource, Selectable, Strategy, Subresource, UpdateStrategy, kinds::pod_spec};

/// What is left of dynamic kubelet configuration: these fields are read, and then dropped.
const CONFIG_SOURCE: &str = "spec.configSource";
const CONFIG_STATUS: &str = "status.config";

pub fn resource() -> Resource {
    Resource {
        short_names: vec!["no".into()],
        selectable: vec![Selectable::computed("spec.unschedulable", |node| {
            node.flag("spec.unschedulable").to_string()
        })],
        table: table::table(),
        subresources: vec![("status", Subresource::Part(Arc::new(Status)))],
        ..Resource::new(Kind::built_in("v1", "Node", &core_v1::NODE), "nodes", Scope::Cluster, Node)
    }
}

struct Node;

impl Strategy for Node {
    fn apply_defaults(&self, node: &mut Object) {
        // Where the two disagree, the single CIDR wins: an old client knows no other.
        let first = node.texts("spec.podCIDRs").next().map(str::to_owned);
        match (node.at("spec.podCIDR").as_str().map(str::to_owned), first) {
            (Some(single), first) if first.as_ref() != Some(&single) => node.set("spec.podCIDRs", json!([single])),
            (None, Some(first)) if !first.is_empty() => node.set("spec.podCIDR", first),
            _ => {}
        }
        if !node.has("status.allocatable") && node.has("status.capacity") {
            let capacity = node.at("status.capacity").clone();
            node.set("status.allocatable", capacity);
        }
        for list in ["status.capacity", "status.allocatable"] {
            pod_spec::resources::round(node, list);
        }
    }

    fn prepare_create(&self, node: &mut Object) {
        node.remove(CONFIG_SOURCE);
        node.remove(CONFIG_STATUS);
    }

    fn validate_create(&self, node: &Check<'_>) {
        validation::node(node);
    }

    fn create_warnings(&self, node: &Object) -> Vec<String> {
        let mut warnings = Vec::new();
        if node.has("spec.externalID") {
            warnings.push("spec.externalID: this field is deprecated, and is unused by Kubernetes".into());
        }
        for (index, cidr) in node.texts("spec.podCIDRs").enumerate() {
            warnings.extend(ip::cidr_warnings(format_args!("spec.podCIDRs[{index}]"), cidr));
        }
        warnings
    }
}

impl UpdateStrategy for Node {
    fn prepare_update(&self, node: &mut Object, old: &Object) {
        node.copy_from(old, "status");
        node.remove(CONFIG_SOURCE);
    }

    fn validate_update(&self, node: &Check<'_>, old: &Object) {
        validation::node(node);
        validation::update(node, old);
    }

    fn update_warnings(&self, node: &Object, _old: &Object) -> Vec<String> {
        self.create_warnings(node)
    }
}

struct Status;

impl UpdateStrategy for Status {
    fn prepare_update(&self, node: &mut Object, old: &Object) {
        node.copy_from(old, "spec");
        node.remove(CONFIG_STATUS);
    }

    fn validate_update(&self, node: &Check<'_>, old: &Object) {
        validation::update(node, old);
    }
}
