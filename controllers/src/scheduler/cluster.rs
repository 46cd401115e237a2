//! The scheduler's picture of the cluster. It is persistent, so trying out a change on a clone is cheap.

use std::{collections::HashMap, sync::Arc};

use coracle_registry::ObjectKey;
use imbl::OrdMap;

use super::{
    mounts::Mounts,
    neighbours::{Counts, Neighbours},
    volumes::Offers,
};
use crate::placement::{Demands, Loads, Node, NodeName};

#[derive(Clone, Default)]
pub struct Cluster {
    pub nodes: OrdMap<NodeName, Arc<Node>>,
    pub loads: Loads,
    pub neighbours: Neighbours,
    pub mounts: Mounts,
    pub offers: Offers,
}

impl Cluster {
    pub fn place(&mut self, pod: &Arc<Demands>, node: &NodeName) {
        self.loads.add(&pod.key, node, pod.footprint.clone());
        self.neighbours.place(pod, node);
        self.mounts.place(pod, node);
    }

    /// Tells whether the Pod had a place.
    pub fn remove(&mut self, pod: &ObjectKey) -> bool {
        self.neighbours.remove(pod);
        self.mounts.remove(pod);
        self.loads.remove(pod)
    }

    /// Sums numbers for nodes over the values of a node label.
    pub fn domains<'a>(&'a self, topology_key: &'a str, counts: &Counts) -> Domains<'a> {
        let known = counts.iter().filter_map(|(name, count)| Some((&**self.nodes.get(name)?, *count)));
        Domains::of(topology_key, known)
    }
}

/// A number for each value of a node label.
pub struct Domains<'a> {
    topology_key: &'a str,
    pub sums: HashMap<&'a str, i64>,
}

impl<'a> Domains<'a> {
    pub fn of(topology_key: &'a str, counts: impl Iterator<Item = (&'a Node, i64)>) -> Self {
        let mut sums = HashMap::new();
        for (domain, count) in counts.filter_map(|(node, count)| Some((node.label(topology_key)?, count))) {
            *sums.entry(domain).or_default() += count;
        }
        Self { topology_key, sums }
    }

    /// The number for a node's domain, or `None` if it lacks the label.
    pub fn at(&self, node: &Node) -> Option<i64> {
        node.label(self.topology_key).map(|domain| self.sums.get(domain).copied().unwrap_or_default())
    }

    pub fn is_occupied_at(&self, node: &Node) -> bool {
        self.at(node).is_some_and(|count| count > 0)
    }
}
