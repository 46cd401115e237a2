//! What the controllers here read of Services and Pods.

use std::{collections::BTreeMap, net::IpAddr};

use coracle_registry::Record;
use coracle_schema::{Result, ip};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::placement::Phase;

#[derive(Deserialize)]
pub struct Service {
    pub metadata: Metadata,
    pub spec: ServiceSpec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    pub creation_timestamp: String,
    pub finalizers: Vec<String>,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "camelCase")]
pub struct ServiceSpec {
    #[serde(rename = "type")]
    pub service_type: String,
    pub selector: BTreeMap<String, String>,
    #[serde(rename = "clusterIP")]
    pub cluster_ip: String,
    pub ip_families: Vec<Family>,
    pub publish_not_ready_addresses: bool,
    pub traffic_distribution: Option<String>,
    pub load_balancer_class: Option<String>,
    #[serde(rename = "loadBalancerIP")]
    pub load_balancer_ip: String,
    ports: Vec<ServicePort>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Family {
    IPv4,
    IPv6,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "camelCase")]
struct ServicePort {
    name: String,
    protocol: String,
    app_protocol: Option<String>,
    target_port: Value,
}

/// A port at which backends are reached.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Port {
    pub name: String,
    port: i64,
    protocol: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    app_protocol: Option<String>,
}

#[derive(Deserialize)]
pub struct Pod {
    pub spec: PodSpec,
    status: PodStatus,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodSpec {
    pub node_name: Option<String>,
    pub hostname: Option<String>,
    pub subdomain: String,
    containers: Vec<Container>,
    init_containers: Vec<Container>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Container {
    ports: Vec<ContainerPort>,
    restart_policy: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ContainerPort {
    name: String,
    protocol: String,
    container_port: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PodStatus {
    phase: Phase,
    #[serde(rename = "podIPs")]
    addresses: Vec<PodAddress>,
    conditions: Vec<Condition>,
}

#[derive(Deserialize)]
struct PodAddress {
    ip: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    #[serde(rename = "type")]
    name: String,
    pub status: String,
    pub last_transition_time: Option<String>,
}

impl Family {
    pub fn of(address: IpAddr) -> Self {
        if address.is_ipv4() { Self::IPv4 } else { Self::IPv6 }
    }
}

impl Service {
    pub fn of(record: &Record) -> Result<Self> {
        record.view()
    }

    /// Whether its backends are found for it, and not written by hand.
    pub fn has_selector(&self) -> bool {
        self.spec.service_type != "ExternalName" && !self.spec.selector.is_empty()
    }

    pub fn selects(&self, pod: &Record) -> bool {
        self.spec.selector.iter().all(|(key, value)| pod.label(key) == Some(value))
    }

    pub fn is_headless(&self) -> bool {
        self.spec.cluster_ip == "None"
    }

    /// Its ports as a Pod serves them. One whose target the Pod does not name is left out.
    pub fn ports_of(&self, pod: &Pod) -> Vec<Port> {
        let resolve = |port: &ServicePort| {
            let number =
                port.target_port.as_i64().or_else(|| pod.port_named(port.target_port.as_str()?, &port.protocol))?;
            let ServicePort { name, protocol, app_protocol, .. } = port;
            Some(Port {
                name: name.clone(),
                port: number,
                protocol: protocol.clone(),
                app_protocol: app_protocol.clone(),
            })
        };
        self.spec.ports.iter().filter_map(resolve).collect()
    }

    pub fn has_ports(&self) -> bool {
        !self.spec.ports.is_empty()
    }
}

impl Pod {
    /// Its addresses, unless it has ended and given them up.
    pub fn addresses(&self) -> impl Iterator<Item = IpAddr> {
        let held = self.status.addresses.iter().filter(|_| !self.status.phase.has_ended());
        held.filter_map(|address| ip::parse_address(&address.ip))
    }

    pub fn readiness(&self) -> Option<&Condition> {
        self.status.conditions.iter().find(|condition| condition.name == "Ready")
    }

    fn port_named(&self, name: &str, protocol: &str) -> Option<i64> {
        let sidecars = self.spec.init_containers.iter().filter(|container| container.restart_policy == "Always");
        let mut ports = self.spec.containers.iter().chain(sidecars).flat_map(|container| &container.ports);
        ports.find(|port| port.name == name && port.protocol == protocol).map(|port| port.container_port)
    }
}
