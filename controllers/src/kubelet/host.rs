//! What the simulated nodes give their Pods: room and addresses.

use std::{net::Ipv4Addr, sync::Arc};

use coracle_registry::{ObjectKey, Record};
use coracle_schema::{Result, Tree};
use imbl::{OrdMap, OrdSet};
use ipnet::Ipv4Net;

use crate::placement::{Effect, Footprint, Loads, Node, NodeName, NodeRules, Shortage};

/// Why a node will not do what a Pod asks.
pub struct Refusal {
    pub reason: String,
    pub message: String,
}

#[derive(Clone, Default)]
pub struct Hosts {
    loads: Loads,
    address_of: OrdMap<ObjectKey, Ipv4Addr>,
    taken: OrdSet<Ipv4Addr>,
    /// The search for an address goes on from here, so that one that was just freed is the last to be given again.
    last_given: OrdMap<NodeName, Ipv4Addr>,
}

impl Hosts {
    /// Takes a Pod on, unless it does not belong on the node. A Pod that names its node has met no scheduler.
    pub fn admit(&mut self, pod: &Record, node: &Node) -> Result<Option<Refusal>> {
        let object = pod.object_without_managers()?;
        let (rules, footprint) = (NodeRules::of(object.at("spec"))?, Footprint::asked_by(object.at("spec")));
        let predicate = |name: &str, why: &str| Some((name.into(), format!("Predicate {name} failed: node(s) {why}")));
        self.loads.remove(&pod.key());
        let refusal = if let Some(shortage) = self.loads.shortages(node, &footprint).next() {
            Some((format!("OutOf{}", shortage.resource), describe(shortage)))
        } else if !rules.selects(node) {
            predicate("NodeAffinity", "didn't match Pod's node affinity/selector")
        } else if self.loads.has_port_clash(node, &footprint) {
            predicate("NodePorts", "didn't have free ports for the requested pod ports")
        } else if rules.untolerated(node, &[Effect::NoExecute]).next().is_some() {
            predicate("TaintToleration", "had taints that the pod didn't tolerate")
        } else {
            self.loads.add(&pod.key(), &node.name, Arc::new(footprint));
            None
        };
        Ok(refusal.map(|(reason, message)| Refusal { reason, message }))
    }

    /// Gives a Pod what its spec now asks for, if the node has room.
    pub fn resize(&mut self, pod: &Record, node: &Node) -> Result<Option<Refusal>> {
        let (footprint, mut without) =
            (Footprint::asked_by(pod.object_without_managers()?.at("spec")), self.loads.clone());
        without.remove(&pod.key());
        let refusal = match without.shortages(node, &footprint).max_by_key(Shortage::is_hopeless) {
            Some(it @ Shortage { resource, requested, capacity, .. }) if it.is_hopeless() => Refusal {
                reason: "Infeasible".into(),
                message: format!(
                    "Node didn't have enough capacity: {resource}, requested: {requested}, capacity: {capacity}"
                ),
            },
            Some(shortage) => Refusal { reason: "Deferred".into(), message: describe(shortage) },
            None => {
                self.loads.add(&pod.key(), &node.name, Arc::new(footprint.clone()));
                return Ok(None);
            }
        };
        Ok(Some(refusal))
    }

    /// Counts what a Pod was given before this process began.
    pub fn recall(&mut self, pod: &Record, node: &NodeName) -> Result<()> {
        let mut object = pod.object_without_managers()?;
        let mut spec = object.make("spec").take();
        self.loads.add(&pod.key(), node, Arc::new(Footprint::held_by(&mut spec, object.at("status"))));
        if let Ok(address) = object.text("status.podIP").parse::<Ipv4Addr>()
            && !spec.flag("hostNetwork")
        {
            let last = self.last_given.get(node).map_or(address, |last| address.max(*last));
            self.last_given.insert(node.clone(), last);
            self.hold(pod.key(), address);
        }
        Ok(())
    }

    pub fn knows(&self, pod: &ObjectKey) -> bool {
        self.loads.node_of(pod).is_some()
    }

    /// The Pod's address, unless the node has none left.
    pub fn address(&mut self, pod: ObjectKey, node: &Node) -> Option<Ipv4Addr> {
        if let Some(held) = self.address_of.get(&pod) {
            return Some(*held);
        }
        let range: Ipv4Net = node.pod_cidr.parse().ok()?;
        // The first address after the network's own is its gateway's.
        let (first, end) = (range.network().to_bits().checked_add(2)?, range.broadcast().to_bits());
        let last = self.last_given.get(&node.name).filter(|last| range.contains(*last));
        let next = last.map_or(first, |last| last.to_bits().saturating_add(1).max(first));
        let address =
            (next..end).chain(first..next.min(end)).map(Ipv4Addr::from).find(|it| !self.taken.contains(it))?;
        self.last_given.insert(node.name.clone(), address);
        self.hold(pod, address);
        Some(address)
    }

    /// Frees what a Pod had, and tells whether it had anything.
    pub fn free(&mut self, pod: &ObjectKey) -> bool {
        if let Some(address) = self.address_of.remove(pod) {
            self.taken.remove(&address);
        }
        self.loads.remove(pod)
    }

    fn hold(&mut self, pod: ObjectKey, address: Ipv4Addr) {
        self.taken.insert(address);
        self.address_of.insert(pod, address);
    }
}

fn describe(Shortage { resource, requested, used, capacity }: Shortage<'_>) -> String {
    format!("Node didn't have enough resource: {resource}, requested: {requested}, used: {used}, capacity: {capacity}")
}
