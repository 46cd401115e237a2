//! What a server's Pod and node say about it.

use std::net::IpAddr;

use coracle_controllers::{resources::NODES, runtime::Context};
use coracle_registry::{Change, Record};
use coracle_schema::{ApiError, Object, Result, Tree};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;

use crate::{
    names::SIDECAR,
    server::{Address, Spec, Status, StatusPort},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Pod {
    spec: PodSpec,
    status: PodStatus,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PodSpec {
    node_name: String,
    restart_policy: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PodStatus {
    phase: String,
    reason: String,
    #[serde(rename = "podIPs")]
    pod_ips: Vec<PodIp>,
    container_statuses: Vec<ContainerStatus>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PodIp {
    ip: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ContainerStatus {
    name: String,
    state: ContainerState,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ContainerState {
    running: Option<IgnoredAny>,
    terminated: Option<Termination>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Termination {
    exit_code: i32,
}

pub(super) enum Ending {
    Succeeded,
    Failed,
}

impl Pod {
    pub(super) fn is_running(&self, container: &str) -> bool {
        self.status.container_statuses.iter().any(|status| status.name == container && status.state.running.is_some())
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        match (self.status.phase.as_str(), self.status.reason.as_str()) {
            ("Failed", _) | (_, "Evicted") => Some(Ending::Failed),
            ("Succeeded", _) => Some(Ending::Succeeded),
            _ => self.ending_but_for_sidecar(),
        }
    }

    /// The sidecar is listed as an ordinary container, but as in Agones it does not keep the Pod going.
    fn ending_but_for_sidecar(&self) -> Option<Ending> {
        let others = self.status.container_statuses.iter().filter(|status| status.name != SIDECAR);
        let failures: Option<Vec<_>> =
            others.map(|status| Some(status.state.terminated.as_ref()?.exit_code != 0)).collect();
        match (failures?.into_iter().max()?, self.spec.restart_policy.as_str()) {
            (false, "Never" | "OnFailure") => Some(Ending::Succeeded),
            (true, "Never") => Some(Ending::Failed),
            _ => None,
        }
    }

    /// Where the Pod is, once it has a node and an address of its own.
    pub(super) fn location(&self, context: &Context) -> Result<Option<Location>> {
        let node_name = &self.spec.node_name;
        let node = context.get(&NODES.key("", node_name)).filter(|_| !self.status.pod_ips.is_empty());
        let Some(node) = node.filter(|node| !node.is_deleting()) else { return Ok(None) };
        let mut addresses = addresses_of(&node)?;
        let is_usable = |found: &Address| found.kind.ends_with("DNS") || found.address.parse::<IpAddr>().is_ok();
        let address = ["ExternalDNS", "ExternalIP", "InternalDNS", "InternalIP"]
            .into_iter()
            .find_map(|kind| addresses.iter().find(|found| found.kind == kind && is_usable(found)))
            .map(|found| found.address.clone())
            .ok_or_else(|| ApiError::internal(format_args!("the node {node_name} has no address")))?;
        addresses
            .extend(self.status.pod_ips.iter().map(|pod| Address { kind: "PodIP".into(), address: pod.ip.clone() }));
        Ok(Some(Location { node_name: node_name.clone(), address, addresses }))
    }
}

/// Where a server can be reached.
pub(super) struct Location {
    node_name: String,
    address: String,
    addresses: Vec<Address>,
}

impl Location {
    pub(super) fn outside(address: &str) -> Self {
        let addresses = vec![Address { kind: "InternalIP".into(), address: address.into() }];
        Self { node_name: address.into(), address: address.into(), addresses }
    }

    /// Whether the address in a server's status still leads here.
    pub(super) fn matches(&self, status: &Status) -> bool {
        self.node_name == status.node_name && self.addresses.iter().any(|known| known.address == status.address)
    }

    pub(super) fn write(&self, spec: &Spec, server: &mut Object) {
        let ports = spec.ports.iter().map(|port| StatusPort { name: port.name.clone(), port: port.public().into() });
        server.set("status.ports", json!(ports.collect::<Vec<_>>()));
        server.set("status.nodeName", self.node_name.as_str());
        server.set("status.address", self.address.as_str());
        server.set("status.addresses", json!(self.addresses));
    }
}

/// Whether a change to a node changed its addresses.
pub(super) fn node_has_moved(change: &Change) -> bool {
    matches!(change, Change::Modified { old, new } if addresses_of(old) != addresses_of(new))
}

fn addresses_of(node: &Record) -> Result<Vec<Address>> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Node {
        status: NodeStatus,
    }
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct NodeStatus {
        addresses: Vec<Address>,
    }
    Ok(node.view::<Node>()?.status.addresses)
}
