//! The Pods that a DaemonSet makes.

use coracle_schema::{Object, Tree};
use serde_json::{Value, json};

/// What every daemon puts up with, since it is there to serve its node.
const TOLERATED: [(&str, &str); 7] = [
    ("node.kubernetes.io/not-ready", "NoExecute"),
    ("node.kubernetes.io/unreachable", "NoExecute"),
    ("node.kubernetes.io/disk-pressure", "NoSchedule"),
    ("node.kubernetes.io/memory-pressure", "NoSchedule"),
    ("node.kubernetes.io/pid-pressure", "NoSchedule"),
    ("node.kubernetes.io/unschedulable", "NoSchedule"),
    ("node.kubernetes.io/network-unavailable", "NoSchedule"),
];
const NODE_TERMS: &str = "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

/// Adds a daemon's tolerations. The last is only for one that uses its node's network.
pub fn tolerate_trouble(pod: &mut Object) {
    let count = TOLERATED.len() - usize::from(!pod.flag("spec.hostNetwork"));
    for (key, effect) in &TOLERATED[..count] {
        let toleration = json!({"key": key, "operator": "Exists", "effect": effect});
        let is_same =
            |held: &&mut Value| ["key", "operator", "effect"].iter().all(|name| held.at(name) == toleration.at(name));
        match pod.items_mut("spec.tolerations").iter_mut().find(is_same) {
            Some(held) => *held = toleration,
            None => pod.push("spec.tolerations", toleration),
        }
    }
}

/// A Pod that the scheduler can put on only one node.
pub fn pinned(pod: &Object, node: &str) -> Object {
    let mut pod = pod.clone();
    pod.set(NODE_TERMS, json!([{"matchFields": [{"key": "metadata.name", "operator": "In", "values": [node]}]}]));
    pod
}

/// The node that a Pod is pinned to.
pub fn target_of(pod: &Value) -> Option<&str> {
    let mut fields = pod.items(NODE_TERMS).iter().flat_map(|term| term.items("matchFields"));
    fields.find(|field| field.text("operator") == "In")?.texts("values").next()
}
