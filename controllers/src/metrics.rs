//! `metrics.k8s.io`, as metrics-server gives it to `kubectl top`. The figures are the `usage` of PodBehaviors.

use std::collections::HashMap;

use coracle_registry::{Record, Registry, ResourceName, StorageMap, View, aggregation::API_SERVICES};
use coracle_schema::{
    Dialect, Kind, Object, Result, Scope, Tree,
    catalogue::unlisted::{NODE_METRICS, POD_METRICS},
    time,
};
use serde_json::{Value, json};

use crate::{
    behavior::{Behaviors, Usage},
    kubelet::Reading,
    nodes::is_simulated,
    placement::{NodeName, Outline},
    resources::{NODES, PODS},
};

pub(crate) const GROUP: &str = "metrics.k8s.io";
pub(crate) const VERSION: &str = "v1beta1";
const API_VERSION: &str = "metrics.k8s.io/v1beta1";

/// Adds NodeMetrics and PodMetrics to a storage map. Like custom resources, they are not served as protobuf.
pub fn serve(map: &mut StorageMap) {
    let kind = |name, schema| Kind { dialect: Dialect::Custom, ..Kind::built_in(API_VERSION, name, schema) };
    map.insert_view(kind("NodeMetrics", &NODE_METRICS), Scope::Cluster, NodeMetrics);
    map.insert_view(kind("PodMetrics", &POD_METRICS), Scope::Namespaced, PodMetrics);
}

/// Makes the APIService by which clients tell that a cluster has metrics, if it has.
pub async fn register(registry: &Registry) -> Result<()> {
    if !is_served(registry) {
        return Ok(());
    }
    let spec = json!({"group": GROUP, "version": VERSION, "groupPriorityMinimum": 100, "versionPriority": 100});
    let api = json!({"metadata": {"name": format!("{VERSION}.{GROUP}")}, "spec": spec});
    registry.ensure(API_SERVICES.api_version, API_SERVICES.plural, &api).await
}

pub(crate) fn is_served(registry: &Registry) -> bool {
    registry.storage_map().group_version(API_VERSION).is_some()
}

struct PodMetrics;

impl View for PodMetrics {
    fn source(&self) -> ResourceName {
        PODS
    }

    fn show(&self, registry: &Registry, namespace: &str, pods: &[Record]) -> Result<Vec<Object>> {
        let (behaviors, mut shown) = (Behaviors::read(registry, namespace), Vec::new());
        for pod in pods {
            let reading = Reading::of(pod, &behaviors)?;
            let containers: Vec<_> =
                reading.running().map(|(name, usage)| json!({"name": name, "usage": amounts(usage)})).collect();
            if !containers.is_empty() {
                shown.push(sample(registry, pod, "containers", containers.into()));
            }
        }
        Ok(shown)
    }
}

/// A node uses what its Pods do.
struct NodeMetrics;

impl View for NodeMetrics {
    fn source(&self) -> ResourceName {
        NODES
    }

    fn show(&self, registry: &Registry, _: &str, nodes: &[Record]) -> Result<Vec<Object>> {
        let (behaviors, mut totals) = (Behaviors::read(registry, ""), HashMap::<NodeName, Usage>::new());
        for pod in registry.peek_all(PODS.api_version, PODS.plural, "") {
            let Some(node) = Outline::of(&pod)?.node else { continue };
            let total = totals.entry(node).or_default();
            for (_, usage) in Reading::of(&pod, &behaviors)?.running() {
                total.cpu += usage.cpu;
                total.memory += usage.memory;
            }
        }
        let usage = |node: &Record| amounts(totals.get(node.name()).copied().unwrap_or_default());
        Ok(nodes
            .iter()
            .filter(|node| is_simulated(node))
            .map(|node| sample(registry, node, "usage", usage(node)))
            .collect())
    }
}

fn amounts(usage: Usage) -> Value {
    json!({"cpu": usage.cpu, "memory": usage.memory})
}

fn sample(registry: &Registry, source: &Record, field: &str, figures: Value) -> Object {
    let now = time::seconds(registry.clock().now());
    let metadata = json!({"name": source.name(), "creationTimestamp": now});
    let mut sample = json!({"metadata": metadata, "timestamp": now, "window": "15s", field: figures});
    if !source.namespace().is_empty() {
        sample.set("metadata.namespace", source.namespace());
    }
    source.labels().for_each(|(key, value)| sample.set_entry("metadata.labels", key, value));
    sample.into()
}
