//! The kubelet of every simulated node. It runs nothing: it writes the statuses that a real one would.

mod conditions;
mod config;
mod container;
mod host;
mod reading;
mod references;
mod spec;
mod status;
mod step;
mod turn;

use std::sync::Arc;

use coracle_registry::{Change, DeleteOptions, Interest, ObjectKey, Record};
use coracle_schema::{Object, Result, Tree, time::Time};
use host::Hosts;
use imbl::{OrdMap, OrdSet};
pub use reading::Reading;
use serde_json::{Value, json};
use spec::Pod;
use status::Status;
use step::{Outcome, Step};
use turn::{Marks, Report, Turn};

use crate::{
    behavior::{Behaviors, POD_BEHAVIORS, Runs},
    nodes::{self, is_simulated},
    placement::{Node, NodeName, Outline},
    resources::{CONFIG_MAPS, NODES, PERSISTENT_VOLUME_CLAIMS, PODS, SECRETS},
    runtime::{Context, Controller, Index, Next, Queue},
};

#[derive(Clone, Default)]
pub struct Kubelet {
    /// The simulated nodes that are Ready. On any other, nothing happens.
    nodes: OrdMap<NodeName, Arc<Node>>,
    /// Each bound Pod as it was observed, which is in step with what the nodes have given out.
    pods: OrdMap<ObjectKey, (Record, NodeName)>,
    on_node: Index<NodeName>,
    hosts: Hosts,
    behaviors: Behaviors,
    /// Only for the Pods that are on their way somewhere.
    marks: OrdMap<ObjectKey, Marks>,
    awaited: OrdMap<ObjectKey, Vec<ObjectKey>>,
    awaiting: Index<ObjectKey>,
    cramped: OrdSet<ObjectKey>,
    /// What the batch that is being reconciled does.
    plans: OrdMap<ObjectKey, Arc<Result<Plan>>>,
}

struct Plan {
    action: Action,
    reports: Vec<Report>,
    wake: Option<Time>,
}

enum Action {
    None,
    Write(Box<Status>),
    Remove,
}

impl Controller for Kubelet {
    type Key = ObjectKey;
    const NAME: &str = nodes::NAME;
    const MANAGER: &str = "kubelet";
    const INTEREST: Interest =
        Interest::In(&[PODS, NODES, POD_BEHAVIORS, CONFIG_MAPS, SECRETS, PERSISTENT_VOLUME_CLAIMS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let record = change.record();
        if record.is(PODS) {
            if change.after().is_none() {
                context.registry().transient::<Runs>().forget(record.uid());
            }
            self.observe_pod(change, queue);
        } else if record.is(NODES) {
            self.observe_node(change, queue);
        } else if record.is(POD_BEHAVIORS) {
            self.behaviors.update(change);
            let from_first = self.pods.range(PODS.key(record.namespace(), "")..).map(|(pod, _)| pod);
            queue.extend(from_first.take_while(|pod| pod.namespace() == record.namespace()).cloned());
        } else {
            queue.extend(self.awaiting.get(&record.key()).cloned());
        }
    }

    fn reserve(&mut self, key: &ObjectKey, context: &Context) {
        let Some((pod, node)) = self.pods.get(key).cloned() else { return };
        if let Some(node) = self.nodes.get(&node).cloned() {
            let plan = self.plan(&pod, &node, context);
            self.plans.insert(key.clone(), Arc::new(plan));
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some((plan, (pod, node))) = self.plans.get(key).zip(self.pods.get(key)) else { return Ok(Next::Idle) };
        let plan = Result::as_ref(plan).map_err(Clone::clone)?;
        match &plan.action {
            Action::None => {}
            Action::Write(status) => _ = context.update_status(pod, |pod| write(pod, status)).await?,
            Action::Remove => {
                context
                    .delete(pod, DeleteOptions { grace_period_seconds: Some(0), ..DeleteOptions::default() })
                    .await?;
            }
        }
        for report in &plan.reports {
            context.report(pod, report.notice(node)).await;
        }
        Ok(plan.wake.map_or(Next::Idle, Next::At))
    }

    fn release(&mut self, key: &ObjectKey, _: &mut Queue<ObjectKey>) {
        self.plans.remove(key);
    }
}

impl Kubelet {
    fn observe_pod(&mut self, change: &Change, queue: &mut Queue<ObjectKey>) {
        let key = change.record().key();
        let Some(record) = change.after() else {
            if let Some((_, node)) = self.pods.remove(&key) {
                self.on_node.remove(&node, &key);
                self.marks.remove(&key);
                self.cramped.remove(&key);
                self.set_awaited(&key, Vec::new());
                self.free(&key, queue);
                queue.clear_timer(&key);
            }
            return;
        };
        let Ok(Outline { node: Some(node), phase, is_accepted, is_revised }) = Outline::of(record) else { return };
        if phase.has_ended() {
            self.free(&key, queue);
        } else if is_accepted && !self.hosts.knows(&key) {
            // A Pod that cannot be read fails again when it is reconciled, and is reported then.
            _ = self.hosts.recall(record, &node);
        }
        if is_revised {
            // It may have shrunk.
            queue.extend(std::mem::take(&mut self.cramped));
        }
        if self.pods.insert(key.clone(), (record.clone(), node.clone())).is_none() {
            self.on_node.insert(node, key.clone());
        }
        queue.push(key);
    }

    fn observe_node(&mut self, change: &Change, queue: &mut Queue<ObjectKey>) {
        let name = change.record().name();
        let simulated = change.after().filter(|node| is_simulated(node)).and_then(|node| Node::of(node).ok());
        let Some(node) = simulated.filter(Node::is_ready).map(Arc::new) else {
            self.nodes.remove(name);
            return;
        };
        if self.nodes.insert(node.name.clone(), node.clone()) != Some(node) {
            queue.extend(self.on_node.get(name).cloned());
        }
    }

    fn free(&mut self, pod: &ObjectKey, queue: &mut Queue<ObjectKey>) {
        if self.hosts.free(pod) {
            queue.extend(std::mem::take(&mut self.cramped));
        }
    }

    fn set_awaited(&mut self, pod: &ObjectKey, objects: Vec<ObjectKey>) {
        self.awaited.remove(pod).iter().flatten().for_each(|object| self.awaiting.remove(object, pod));
        objects.iter().for_each(|object| self.awaiting.insert(object.clone(), pod.clone()));
        if !objects.is_empty() {
            self.awaited.insert(pod.clone(), objects);
        }
    }

    fn plan(&mut self, record: &Record, node: &Node, context: &Context) -> Result<Plan> {
        let (key, Pod { metadata, spec, status: shown }) = (record.key(), record.view()?);
        let mut turn = Turn::new(context, record, &spec, self.marks.remove(&key).unwrap_or_default());
        let step = Step { turn: &mut turn, metadata: &metadata, node, hosts: &mut self.hosts, status: shown.clone() };
        let Outcome { status, is_over, is_cramped } = step.take(&self.behaviors)?;
        // A forced delete is two writes. A server that stops between them leaves a Pod that nothing holds.
        let needs_removal = |grace| grace > 0 || !record.has_finalizers();
        let action = if status != shown {
            Action::Write(Box::new(status))
        } else if is_over && metadata.deletion_grace_period_seconds.is_some_and(needs_removal) {
            Action::Remove
        } else {
            Action::None
        };
        let Turn { marks, wake, awaited, reports, .. } = turn;
        if wake.is_some() || matches!(action, Action::Write(_)) {
            self.marks.insert(key.clone(), marks);
        }
        self.set_awaited(&key, awaited);
        self.cramped.extend(is_cramped.then_some(key));
        Ok(Plan { action, reports, wake })
    }
}

/// A Pod as a kubelet's messages name it.
fn describe(pod: &Record) -> String {
    format!("{}_{}({})", pod.name(), pod.namespace(), pod.uid())
}

/// Leaves the fields that others own as they are.
fn write(pod: &mut Object, status: &Status) {
    if let (Some(fields), Value::Object(own)) = (pod.make("status").as_object_mut(), json!(status)) {
        fields.extend(own);
    }
}
