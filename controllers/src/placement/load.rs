//! What Pods take up on their nodes: resources and host ports.

use std::{collections::BTreeMap, sync::Arc};

use coracle_registry::{ObjectKey, kinds::pod_spec};
use coracle_schema::{Quantity, Tree};
use imbl::{OrdMap, OrdSet};
use serde_json::Value;

use super::{Node, NodeName};

const ANY_ADDRESS: &str = "0.0.0.0";

/// Thousandths of a CPU and whole units of all else, wide enough that no sum overflows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Amounts(BTreeMap<String, i128>);

impl Amounts {
    fn get(&self, resource: &str) -> i128 {
        self.0.get(resource).copied().unwrap_or_default()
    }

    fn add(&mut self, resource: &str, amount: i128) {
        match self.0.get_mut(resource) {
            Some(sum) => *sum += amount,
            None => _ = self.0.insert(resource.into(), amount),
        }
    }
}

impl<R: AsRef<str>> FromIterator<(R, Quantity)> for Amounts {
    fn from_iter<I: IntoIterator<Item = (R, Quantity)>>(quantities: I) -> Self {
        let mut amounts = Self::default();
        for (resource, quantity) in quantities.into_iter().filter(|(_, quantity)| !quantity.is_zero()) {
            let resource = resource.as_ref();
            amounts.add(resource, if resource == "cpu" { quantity.milli_value() } else { quantity.value() }.into());
        }
        amounts
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct HostPort {
    number: i64,
    protocol: String,
    address: String,
}

/// What one Pod takes up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Footprint {
    /// The Pod itself counts as one of the resource `pods`.
    requests: Amounts,
    ports: Vec<HostPort>,
}

impl Footprint {
    /// What a Pod's spec asks for.
    pub fn asked_by(spec: &Value) -> Self {
        let quantities = |path| spec.entries(path).map(|(name, value)| (name, pod_spec::resources::quantity(value)));
        let mut requests = pod_spec::resources::peak(spec, "resources.requests");
        requests.extend(quantities("resources.requests"));
        let sidecars = spec.items("initContainers").iter().filter(|container| pod_spec::is_sidecar(container));
        let ports = sidecars.chain(spec.items("containers")).flat_map(|container| container.items("ports"));
        let host_port = |port: &Value| HostPort {
            number: port.int("hostPort"),
            protocol: port.text("protocol").into(),
            address: port.at("hostIP").as_str().unwrap_or(ANY_ADDRESS).into(),
        };
        Self {
            requests: (requests.into_iter().chain(quantities("overhead")))
                .chain([("pods", Quantity::from_value(1))])
                .collect(),
            ports: ports.filter(|port| port.has("hostPort")).map(host_port).collect(),
        }
    }

    /// What a Pod holds: what it asks for, unless its node has yet to grant a resize.
    pub fn held_by(spec: &mut Value, status: &Value) -> Self {
        for (list, statuses) in [("containers", "containerStatuses"), ("initContainers", "initContainerStatuses")] {
            let granted: BTreeMap<_, _> =
                status.items(statuses).iter().map(|it| (it.text("name"), it.at("allocatedResources"))).collect();
            for container in spec.items_mut(list) {
                if let Some(granted) = granted.get(container.text("name")).filter(|granted| !granted.is_null()) {
                    container.set("resources.requests", (*granted).clone());
                }
            }
        }
        Self::asked_by(spec)
    }

    /// What it takes up without its ports.
    pub fn resources(&self) -> impl std::hash::Hash {
        &self.requests
    }
}

/// A resource of which a node has too little left.
#[derive(Clone, Copy, Debug)]
pub struct Shortage<'a> {
    /// Its name.
    pub resource: &'a str,
    /// How much the Pod asks for.
    pub requested: i128,
    /// How much other Pods hold.
    pub used: i128,
    /// How much the node has.
    pub capacity: i128,
}

impl Shortage<'_> {
    /// Whether even an empty node would be too small.
    pub fn is_hopeless(&self) -> bool {
        self.requested > self.capacity
    }
}

/// What the Pods on each node take up together.
#[derive(Clone, Default)]
pub struct Loads {
    pods: OrdMap<ObjectKey, (NodeName, Arc<Footprint>)>,
    nodes: OrdMap<NodeName, Load>,
}

#[derive(Clone, Default)]
struct Load {
    requested: Amounts,
    ports: OrdMap<HostPort, OrdSet<ObjectKey>>,
}

impl Loads {
    /// Counts a Pod, in place of what it took up before.
    pub fn add(&mut self, pod: &ObjectKey, node: &NodeName, footprint: Arc<Footprint>) {
        self.remove(pod);
        let load = self.nodes.entry(node.clone()).or_default();
        footprint.requests.0.iter().for_each(|(resource, amount)| load.requested.add(resource, *amount));
        footprint.ports.iter().for_each(|port| _ = load.ports.entry(port.clone()).or_default().insert(pod.clone()));
        self.pods.insert(pod.clone(), (node.clone(), footprint));
    }

    /// No longer counts a Pod, and tells whether it did.
    pub fn remove(&mut self, pod: &ObjectKey) -> bool {
        let Some((node, footprint)) = self.pods.remove(pod) else { return false };
        let load = self.nodes.entry(node.clone()).or_default();
        footprint.requests.0.iter().for_each(|(resource, amount)| load.requested.add(resource, -amount));
        for port in &footprint.ports {
            if load.ports.get_mut(port).is_some_and(|users| users.remove(pod).is_some() && users.is_empty()) {
                load.ports.remove(port);
            }
        }
        if load.requested.get("pods") == 0 {
            self.nodes.remove(&node);
        }
        true
    }

    /// The node on which a Pod is counted.
    pub fn node_of(&self, pod: &ObjectKey) -> Option<&NodeName> {
        self.pods.get(pod).map(|(node, _)| node)
    }

    /// What a node lacks for one more Pod.
    pub fn shortages<'a>(&'a self, node: &'a Node, pod: &'a Footprint) -> impl Iterator<Item = Shortage<'a>> {
        self.balances(node, pod).filter(|it| it.used + it.requested > it.capacity)
    }

    /// How full a node would be with one more Pod, from 0 to 1: the mean over what the Pod asks for.
    pub fn fullness(&self, node: &Node, pod: &Footprint) -> f64 {
        let shares = self.balances(node, pod).map(|it| (it.used + it.requested) as f64 / it.capacity.max(1) as f64);
        shares.sum::<f64>() / pod.requests.0.len() as f64
    }

    /// Whether one of a Pod's host ports is taken on a node.
    pub fn has_port_clash(&self, node: &Node, pod: &Footprint) -> bool {
        let Some(load) = self.nodes.get(&node.name) else { return false };
        pod.ports.iter().any(|wanted| {
            let from_first = load.ports.range(HostPort { address: String::new(), ..wanted.clone() }..);
            from_first
                .map(|(taken, _)| taken)
                .take_while(|taken| taken.number == wanted.number && taken.protocol == wanted.protocol)
                .any(|taken| {
                    taken.address == wanted.address || [taken, wanted].iter().any(|it| it.address == ANY_ADDRESS)
                })
        })
    }

    fn balances<'a>(&'a self, node: &'a Node, pod: &'a Footprint) -> impl Iterator<Item = Shortage<'a>> {
        let load = self.nodes.get(&node.name);
        pod.requests.0.iter().map(move |(resource, requested)| Shortage {
            resource,
            requested: *requested,
            used: load.map_or(0, |load| load.requested.get(resource)),
            capacity: node.allocatable.get(resource),
        })
    }
}
