//! Takes Pods out of service when their node is: marks them not ready, and evicts those that a taint drives off.

use std::sync::Arc;

use coracle_registry::{Change, DeleteOptions, Interest, ObjectKey, Record};
use coracle_schema::{Result, Tree, conditions, time::Time};
use imbl::OrdMap;

use super::residents::Residents;
use crate::{
    placement::{Effect, Node, NodeName, NodeRules},
    pod_condition::{Condition, mark_disrupted},
    resources::{NODES, PODS},
    runtime::{Context, Controller, Next, Notice, Queue, seconds},
};

#[derive(Clone, Default)]
pub struct TaintEviction {
    residents: Residents,
    /// The nodes that have a NoExecute taint. One that is down has, once its conditions have been seen.
    tainted: OrdMap<NodeName, Arc<Node>>,
    /// Since when each Pod has been on a tainted node.
    exposed: OrdMap<ObjectKey, Time>,
}

impl Controller for TaintEviction {
    type Key = ObjectKey;
    const NAME: &str = "taint-eviction";
    const INTEREST: Interest = Interest::In(&[PODS, NODES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let record = change.record();
        if record.is(PODS) {
            let is_exposed = self.residents.update(change).is_some_and(|node| self.tainted.contains_key(&node));
            return self.expose(record.key(), is_exposed, queue, context);
        }
        let node = change.after().and_then(|node| Node::of(node).ok()).map(Arc::new);
        let node = node.filter(|node| node.taints.iter().any(|taint| taint.effect == Effect::NoExecute));
        if self.tainted.remove(record.name()) != node {
            for pod in self.residents.on(record.name()).collect::<Vec<_>>() {
                self.expose(pod, node.is_some(), queue, context);
            }
        }
        self.tainted.extend(node.map(|node| (node.name.clone(), node)));
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let node = self.residents.node_of(key).and_then(|node| self.tainted.get(node));
        let (Some(node), Some(since), Some(mut pod)) = (node, self.exposed.get(key), context.get(key)) else {
            return Ok(Next::Idle);
        };
        let object = pod.object_without_managers()?;
        if is_down(node, context) && conditions::is_true(&object, "Ready") {
            pod = mark_not_ready(&pod, context).await?;
        }
        match stay(&NodeRules::of(object.at("spec"))?, node).and_then(|stay| since.checked_add_signed(seconds(stay))) {
            Some(due) if due > context.now() => Ok(Next::At(due)),
            Some(_) if !pod.is_deleting() => evict(&pod, context).await.map(|()| Next::Idle),
            _ => Ok(Next::Idle),
        }
    }
}

impl TaintEviction {
    fn expose(&mut self, pod: ObjectKey, is_exposed: bool, queue: &mut Queue<ObjectKey>, context: &Context) {
        if is_exposed {
            self.exposed.entry(pod.clone()).or_insert(context.now());
            queue.push(pod);
        } else if self.exposed.remove(&pod).is_some() {
            queue.clear_timer(&pod);
        }
    }
}

/// It goes by the node's latest state, since its kubelet may already have seen it come back.
fn is_down(node: &Node, context: &Context) -> bool {
    let latest = context.get(&NODES.key("", &node.name)).and_then(|node| Node::of(&node).ok());
    latest.is_some_and(|node| node.condition("Ready").is_some_and(|status| status != "True"))
}

/// For how many seconds a Pod may stay on a node, if not for ever.
fn stay(rules: &NodeRules, node: &Node) -> Option<i64> {
    let evicting = node.taints.iter().filter(|taint| taint.effect == Effect::NoExecute);
    evicting.filter_map(|taint| rules.toleration_of(taint).map_or(Some(0), |it| it.toleration_seconds)).min()
}

async fn mark_not_ready(pod: &Record, context: &Context) -> Result<Record> {
    let pod = context.update_status(pod, |pod| Condition::new("Ready", false).set_on(pod, context.now())).await?;
    context.report(&pod, Notice::warning("node-controller", "NodeNotReady", "Node is not ready")).await;
    Ok(pod)
}

async fn evict(pod: &Record, context: &Context) -> Result<()> {
    let why = "Taint manager: deleting due to NoExecute taint";
    let pod = mark_disrupted(pod, "DeletionByTaintManager", why, context).await?;
    context.delete(&pod, DeleteOptions::default()).await?;
    let message = format!("Marking for deletion Pod {}/{}", pod.namespace(), pod.name());
    context.report(&pod, Notice::normal("taint-eviction-controller", "TaintManagerEviction", message)).await;
    Ok(())
}
