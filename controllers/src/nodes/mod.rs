//! The simulated nodes, and what follows from any node's conditions.

mod eviction;
mod monitor;
mod pod_garbage;
mod registration;
mod residents;

use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::{Object, Result, Tree, time::Time};
pub(crate) use eviction::TaintEviction;
use imbl::OrdMap;
use ipnet::Ipv4Net;
pub(crate) use monitor::NodeMonitor;
pub(crate) use pod_garbage::PodGarbageCollector;
pub use registration::{MAX_NODES, is_simulated, register};
use serde_json::json;

use crate::{
    placement::{Effect, Node, Taint},
    resources::NODES,
    runtime::{Context, Controller, Next, Queue},
};

/// What `--controllers` calls the simulated nodes.
pub const NAME: &str = "nodes";

/// A condition, its status, and the taint that then follows.
const TAINTS: [(&str, &str, &str, Effect); 8] = [
    ("Ready", "False", "node.kubernetes.io/not-ready", Effect::NoSchedule),
    ("Ready", "False", "node.kubernetes.io/not-ready", Effect::NoExecute),
    ("Ready", "Unknown", "node.kubernetes.io/unreachable", Effect::NoSchedule),
    ("Ready", "Unknown", "node.kubernetes.io/unreachable", Effect::NoExecute),
    ("MemoryPressure", "True", "node.kubernetes.io/memory-pressure", Effect::NoSchedule),
    ("DiskPressure", "True", "node.kubernetes.io/disk-pressure", Effect::NoSchedule),
    ("PIDPressure", "True", "node.kubernetes.io/pid-pressure", Effect::NoSchedule),
    ("NetworkUnavailable", "True", "node.kubernetes.io/network-unavailable", Effect::NoSchedule),
];

/// Keeps each node's taints in step with its conditions, and completes the simulated nodes that users create.
#[derive(Clone, Default)]
pub(crate) struct NodeLifecycle {
    /// The node that has each range of Pod addresses, or is about to.
    ranges: OrdMap<Ipv4Net, ObjectKey>,
    range_of: OrdMap<ObjectKey, Ipv4Net>,
}

impl Controller for NodeLifecycle {
    type Key = ObjectKey;
    const NAME: &str = NAME;
    const INTEREST: Interest = Interest::In(&[NODES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        let key = change.record().key();
        self.set_range(&key, change.after().and_then(|node| Node::of(node).ok()?.pod_cidr.parse().ok()));
        queue.push(key);
    }

    fn reserve(&mut self, key: &ObjectKey, context: &Context) {
        if !self.range_of.contains_key(key) && context.get(key).is_some_and(|node| is_simulated(&node)) {
            // From the top, since a later start may register more nodes from the bottom.
            let free = (0..MAX_NODES).rev().map(registration::pod_range).find(|range| !self.ranges.contains_key(range));
            self.set_range(key, free);
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(mut record) = context.get(key) else { return Ok(Next::Idle) };
        if is_simulated(&record) {
            record = registration::complete(&record, self.range_of.get(key).copied(), context).await?;
        }
        set_taints(&record, context).await?;
        Ok(Next::Idle)
    }
}

impl NodeLifecycle {
    fn set_range(&mut self, node: &ObjectKey, range: Option<Ipv4Net>) {
        if let Some(old) = self.range_of.remove(node) {
            self.ranges.remove(&old);
        }
        self.ranges.extend(range.map(|range| (range, node.clone())));
        self.range_of.extend(range.map(|range| (node.clone(), range)));
    }
}

async fn set_taints(record: &Record, context: &Context) -> Result<()> {
    let node = Node::of(record)?;
    let taints = taints_for(&node, context.now());
    if taints != node.taints {
        context.update(record, |node: &mut Object| node.set("spec.taints", json!(taints))).await?;
    }
    Ok(())
}

fn taints_for(node: &Node, now: Time) -> Vec<Taint> {
    let by_condition =
        TAINTS.map(|(condition, status, key, effect)| (key, effect, node.condition(condition) == Some(status)));
    let mut taints = node.taints.clone();
    for (key, effect, is_due) in
        by_condition.into_iter().chain([(Taint::UNSCHEDULABLE, Effect::NoSchedule, node.unschedulable)])
    {
        match (taints.iter().position(|taint| taint.key == key && taint.effect == effect), is_due) {
            (Some(index), false) => _ = taints.remove(index),
            (None, true) => taints.push(Taint { time_added: Some(now), ..Taint::new(key, effect) }),
            _ => {}
        }
    }
    taints
}
