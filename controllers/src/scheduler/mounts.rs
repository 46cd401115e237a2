//! Which claims the placed Pods use, and on which nodes.

use std::sync::Arc;

use coracle_registry::ObjectKey;
use imbl::OrdMap;

use crate::{
    placement::{Demands, NodeName},
    runtime::Index,
};

/// It holds only the Pods that have claims.
#[derive(Clone, Default)]
pub struct Mounts {
    pods: OrdMap<ObjectKey, (NodeName, Arc<Demands>)>,
    by_claim: Index<ObjectKey>,
    by_node: Index<NodeName>,
}

impl Mounts {
    pub fn place(&mut self, pod: &Arc<Demands>, node: &NodeName) {
        self.remove(&pod.key);
        if !pod.claims.is_empty() {
            pod.claims.iter().for_each(|claim| self.by_claim.insert(claim.clone(), pod.key.clone()));
            self.by_node.insert(node.clone(), pod.key.clone());
            self.pods.insert(pod.key.clone(), (node.clone(), pod.clone()));
        }
    }

    pub fn remove(&mut self, key: &ObjectKey) {
        if let Some((node, pod)) = self.pods.remove(key) {
            pod.claims.iter().for_each(|claim| self.by_claim.remove(claim, key));
            self.by_node.remove(&node, key);
        }
    }

    pub fn is_in_use(&self, claim: &ObjectKey) -> bool {
        self.by_claim.count(claim) > 0
    }

    /// A claim comes once for each Pod that uses it.
    pub fn claims_on(&self, node: &NodeName) -> impl Iterator<Item = &ObjectKey> {
        self.by_node.get(node).filter_map(|pod| self.pods.get(pod)).flat_map(|(_, pod)| &pod.claims)
    }
}
