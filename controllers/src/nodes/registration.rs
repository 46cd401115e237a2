//! What a simulated node says about itself.

use std::{net::Ipv4Addr, sync::Arc};

use coracle_registry::{Record, Registry};
use coracle_schema::{Object, Result, Tree, catalogue, time};
use futures_util::{StreamExt, TryStreamExt, stream};
use ipnet::Ipv4Net;
use serde_json::{Value, json};

use super::set_taints;
use crate::{kubelet::Kubelet, placement::Node, resources::NODES, runtime::Context};

/// How many nodes there are ranges of Pod addresses for.
pub const MAX_NODES: u32 = 4096;
const SIMULATED: (&str, &str) = ("coracle.test/node", "simulated");
const ZONES: [&str; 3] = ["local-a", "local-b", "local-c"];

/// Whether Coracle plays a node's kubelet.
pub fn is_simulated(node: &Record) -> bool {
    node.label(SIMULATED.0) == Some(SIMULATED.1)
}

/// Makes the nodes `node-1`, `node-2` and so on, unless they are there from an earlier run.
pub async fn register(registry: Arc<Registry>, count: u32) -> Result<()> {
    /// Writes that wait together share one flush to disk.
    const AT_ONCE: usize = 64;
    let context = Context::new::<Kubelet>(registry);
    let register = async |index: u32| {
        let name = format!("node-{}", index + 1);
        let exists = || context.get(&NODES.key("", &name)).is_some();
        if exists() {
            return Ok(());
        }
        let mut node = Object::from(json!({"metadata": {"name": name}}));
        node.set_label("topology.kubernetes.io/region", "local");
        node.set_label("topology.kubernetes.io/zone", ZONES[index as usize % ZONES.len()]);
        describe(&mut node, Some(pod_range(index)), context.now());
        let registered = async { set_taints(&context.create(NODES, &node).await?, &context).await };
        // Another replica may have come first, to the node or to its taints.
        registered.await.or_else(|error| if exists() { Ok(()) } else { Err(error) })
    };
    let registrations: Vec<_> = (0..count).map(register).collect();
    stream::iter(registrations).buffered(AT_ONCE).try_collect().await
}

/// Gives a node that a user made whatever it lacks of a simulated one.
pub(super) async fn complete(record: &Record, range: Option<Ipv4Net>, context: &Context) -> Result<Record> {
    let node = Node::of(record)?;
    if node.address.is_some() && node.condition("Ready").is_some() && !node.pod_cidr.is_empty() {
        return Ok(record.clone());
    }
    let change = |node: &mut Object| describe(node, range, context.now());
    context.update_status(&context.update(record, change).await?, change).await
}

/// One of the ranges into which 10.128.0.0/9 is cut. Each has twice the addresses that a full node needs.
pub(super) fn pod_range(index: u32) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::from_bits(Ipv4Addr::new(10, 128, 0, 0).to_bits() + (index << 11)), 21)
}

fn describe(node: &mut Object, range: Option<Ipv4Net>, now: time::Time) {
    let name = node.meta().name().to_owned();
    // A label's value is shorter than a node's name may be.
    let hostname = name[..name.floor_char_boundary(63)].trim_end_matches(['-', '.']);
    let labels = json!({
        SIMULATED.0: SIMULATED.1,
        "kubernetes.io/hostname": hostname,
        "kubernetes.io/os": "linux",
        "kubernetes.io/arch": "amd64",
        "beta.kubernetes.io/os": "linux",
        "beta.kubernetes.io/arch": "amd64",
    });
    fill(node.make("metadata.labels"), &labels);
    range.into_iter().for_each(|range| node.set_default("spec.podCIDR", range.to_string()));

    let room = json!({"cpu": "128", "memory": "512Gi", "ephemeral-storage": "4Ti", "pods": "1000"});
    fill(node.make("status.capacity"), &room);
    let capacity = node.at("status.capacity").clone();
    fill(node.make("status.allocatable"), &capacity);
    // It is the one loopback address that macOS has as well as Linux.
    add_by_type(node, "status.addresses", json!({"type": "InternalIP", "address": "127.0.0.1"}));
    add_by_type(node, "status.addresses", json!({"type": "Hostname", "address": name}));
    for (name, status, reason, message) in [
        ("MemoryPressure", "False", "KubeletHasSufficientMemory", "kubelet has sufficient memory available"),
        ("DiskPressure", "False", "KubeletHasNoDiskPressure", "kubelet has no disk pressure"),
        ("PIDPressure", "False", "KubeletHasSufficientPID", "kubelet has sufficient PID available"),
        ("Ready", "True", "KubeletReady", "kubelet is posting ready status"),
    ] {
        let condition = json!({
            "type": name, "status": status, "reason": reason, "message": message,
            "lastHeartbeatTime": time::seconds(now), "lastTransitionTime": time::seconds(now),
        });
        add_by_type(node, "status.conditions", condition);
    }
    let software = json!({
        "operatingSystem": "linux",
        "architecture": "amd64",
        "osImage": "Coracle",
        "kernelVersion": "simulated",
        "containerRuntimeVersion": concat!("coracle://", env!("CARGO_PKG_VERSION")),
        "kubeletVersion": catalogue::VERSION.git_version,
    });
    fill(node.make("status.nodeInfo"), &software);
}

fn fill(map: &mut Value, defaults: &Value) {
    for (key, value) in defaults.entries("") {
        if map.get(key).is_none_or(|held| held == "") {
            map.set_entry("", key, value.clone());
        }
    }
}

fn add_by_type(node: &mut Value, list: &str, item: Value) {
    if !node.items(list).iter().any(|held| held.at("type") == item.at("type")) {
        node.push(list, item);
    }
}
