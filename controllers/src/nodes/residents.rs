//! Which Pods are on which node.

use coracle_registry::{Change, ObjectKey};
use imbl::OrdMap;

use crate::{
    placement::{NodeName, Outline},
    runtime::Index,
};

/// A Pod never leaves its node, so one that is known is not read again.
#[derive(Clone, Default)]
pub struct Residents {
    node_of: OrdMap<ObjectKey, NodeName>,
    on_node: Index<NodeName>,
}

impl Residents {
    /// Follows a change to a Pod, and gives its node if it has one and still exists.
    pub fn update(&mut self, change: &Change) -> Option<NodeName> {
        let key = change.record().key();
        let Some(pod) = change.after() else {
            self.on_node.remove(&self.node_of.remove(&key)?, &key);
            return None;
        };
        self.node_of(&key).cloned().or_else(|| {
            let node = Outline::of(pod).ok()?.node?;
            self.on_node.insert(node.clone(), key.clone());
            self.node_of.insert(key, node.clone());
            Some(node)
        })
    }

    pub fn node_of(&self, pod: &ObjectKey) -> Option<&NodeName> {
        self.node_of.get(pod)
    }

    pub fn on(&self, node: &str) -> impl Iterator<Item = ObjectKey> {
        self.on_node.get(node).cloned()
    }
}
