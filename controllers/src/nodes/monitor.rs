//! Gives up on a node that is not simulated once it has been silent for too long. Each has a timer, so nothing polls.

use chrono::TimeDelta;
use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::{Object, Result, Tree, conditions, time};
use imbl::OrdMap;
use serde_json::{Value, json};

use super::is_simulated;
use crate::{
    resources::{LEASES, NODES},
    runtime::{Context, Controller, Next, Notice, Queue},
};

const LEASE_NAMESPACE: &str = "kube-node-lease";
const GRACE: TimeDelta = TimeDelta::seconds(50);
/// For a node that has never said whether it is ready.
const STARTUP_GRACE: TimeDelta = TimeDelta::seconds(60);
const KUBELET_CONDITIONS: [&str; 4] = ["Ready", "MemoryPressure", "DiskPressure", "PIDPressure"];

#[derive(Clone, Default)]
pub struct NodeMonitor {
    /// When each node last renewed its Lease, or the heartbeat in its status.
    heard: OrdMap<ObjectKey, time::Time>,
}

impl Controller for NodeMonitor {
    type Key = ObjectKey;
    const NAME: &str = "node-monitor";
    const INTEREST: Interest = Interest::In(&[NODES, LEASES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let record = change.record();
        if record.is(LEASES) && record.namespace() != LEASE_NAMESPACE {
            return;
        }
        let node = NODES.key("", record.name());
        if context.get(&node).is_none_or(|node| is_simulated(&node)) {
            self.heard.remove(&node);
            return;
        }
        let [before, after] = [change.before(), change.after()].map(|record| record.map(heartbeat));
        if after.is_some() && after != before || !self.heard.contains_key(&node) {
            self.heard.insert(node.clone(), context.now());
        }
        queue.push(node);
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some((node, heard)) = context.get(key).zip(self.heard.get(key)) else { return Ok(Next::Idle) };
        let ready = conditions::find(&*node.object()?, "Ready").text("status").to_owned();
        let due = *heard + if ready.is_empty() { STARTUP_GRACE } else { GRACE };
        if ready == "Unknown" {
            return Ok(Next::Idle);
        } else if due > context.now() {
            return Ok(Next::At(due));
        }
        context.update_status(&node, |node| give_up(node, context.now())).await?;
        if ready == "True" {
            let message = format!("Node {} status is now: NodeNotReady", node.name());
            context.report(&node, Notice::normal("node-controller", "NodeNotReady", message)).await;
        }
        Ok(Next::Idle)
    }
}

/// The time that a Node or a Lease shows for its last sign of life.
fn heartbeat(record: &Record) -> Value {
    let object = record.object().unwrap_or_default();
    if record.is(LEASES) {
        object.at("spec.renewTime")
    } else {
        conditions::find(&object, "Ready").at("lastHeartbeatTime")
    }
    .clone()
}

fn give_up(node: &mut Object, now: time::Time) {
    for name in KUBELET_CONDITIONS {
        let held = conditions::find(node, name);
        let (reason, message, heard) = match held.text("status") {
            "Unknown" => continue,
            "" => {
                ("NodeStatusNeverUpdated", "Kubelet never posted node status.", node.at("metadata.creationTimestamp"))
            }
            _ => ("NodeStatusUnknown", "Kubelet stopped posting node status.", held.at("lastHeartbeatTime")),
        };
        let condition = json!({"type": name, "status": "Unknown", "reason": reason, "message": message, "lastHeartbeatTime": heard});
        conditions::set(node, condition, now);
    }
}
