//! Removes the Pods that no kubelet ever will.

use chrono::TimeDelta;
use coracle_registry::{Change, DeleteOptions, Interest, ObjectKey, Record};
use coracle_schema::{Object, Result, Tree, time::Time};
use imbl::OrdMap;

use super::residents::Residents;
use crate::{
    placement::{Node, Outline},
    pod_condition::Condition,
    resources::{NODES, PODS},
    runtime::{Context, Controller, Next, Queue},
};

/// As on a cluster, a node that was never seen gets this long to appear.
const QUARANTINE: TimeDelta = TimeDelta::seconds(40);
const OUT_OF_SERVICE: &str = "node.kubernetes.io/out-of-service";

#[derive(Clone, Default)]
pub struct PodGarbageCollector {
    residents: Residents,
    /// When each Pod whose node is not there is collected.
    due: OrdMap<ObjectKey, Time>,
}

impl Controller for PodGarbageCollector {
    type Key = ObjectKey;
    const NAME: &str = "pod-garbage-collector";
    const INTEREST: Interest = Interest::In(&[PODS, NODES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let (record, now) = (change.record(), context.now());
        if record.is(NODES) {
            for pod in self.residents.on(record.name()) {
                match change.after() {
                    Some(_) => self.due.remove(&pod),
                    None => self.due.insert(pod.clone(), now),
                };
                queue.push(pod);
            }
            return;
        }
        let (key, node) = (record.key(), self.residents.update(change));
        if node.is_some_and(|node| context.get(&NODES.key("", &node)).is_none()) {
            self.due.entry(key.clone()).or_insert(now + QUARANTINE);
            queue.push(key);
        } else if change.after().is_none() {
            self.due.remove(&key);
        } else if record.is_deleting() {
            queue.push(key);
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(pod) = context.get(key) else { return Ok(Next::Idle) };
        let outline = Outline::of(&pod)?;
        let is_orphan = match outline.node.as_ref().map(|name| context.get(&NODES.key("", name))) {
            Some(None) => match self.due.get(key) {
                Some(due) if *due <= context.now() => true,
                due => return Ok(due.copied().map_or(Next::Idle, Next::At)),
            },
            Some(Some(node)) if pod.is_deleting() && is_out_of_service(&node)? => false,
            None if pod.is_deleting() => false,
            _ => return Ok(Next::Idle),
        };
        let pod = if outline.phase.has_ended() { pod } else { fail(&pod, is_orphan, context).await? };
        context.delete(&pod, DeleteOptions { grace_period_seconds: Some(0), ..DeleteOptions::default() }).await?;
        Ok(Next::Idle)
    }
}

fn is_out_of_service(node: &Record) -> Result<bool> {
    Node::of(node).map(|node| !node.is_ready() && node.taints.iter().any(|taint| taint.key == OUT_OF_SERVICE))
}

async fn fail(pod: &Record, is_orphan: bool, context: &Context) -> Result<Record> {
    let fail = |pod: &mut Object| {
        pod.set("status.phase", "Failed");
        if is_orphan {
            Condition::disruption("DeletionByPodGC", "PodGC: node no longer exists").set_on(pod, context.now());
        }
    };
    context.update_status(pod, fail).await
}
