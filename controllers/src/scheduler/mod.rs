//! The scheduler: gives each Pod a node, or says why none will do.

mod cluster;
mod decision;
mod fit;
mod mounts;
mod neighbours;
mod preemption;
mod score;
mod volumes;
mod waiting;

use std::sync::Arc;

use cluster::Cluster;
use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::Result;
use decision::Decision;
use imbl::OrdMap;
use waiting::{Chance, Line, Waiting};

use crate::{
    placement::{Demands, Node, NodeName, Outline},
    resources::{CSI_NODES, NAMESPACES, NODES, PERSISTENT_VOLUME_CLAIMS, PERSISTENT_VOLUMES, PODS, STORAGE_CLASSES},
    runtime::{Context, Controller, Next, Queue},
};

const DEFAULT_SCHEDULER: &str = "default-scheduler";

#[derive(Clone, Default)]
pub struct Scheduler {
    cluster: Cluster,
    pending: OrdMap<ObjectKey, Pending>,
    /// The pending Pods for which room is being made.
    nominees: OrdMap<ObjectKey, (Arc<Demands>, NodeName)>,
    waiting: Waiting,
    tickets: u64,
    /// What the batch that is being reconciled does.
    decisions: OrdMap<ObjectKey, Decision>,
}

#[derive(Clone)]
struct Pending {
    record: Record,
    pod: Arc<Demands>,
    ticket: u64,
    /// Where it was last sent to wait.
    line: Option<Line>,
    /// Whether it holds a place from a binding that has yet to be observed, or to be tried again.
    is_assumed: bool,
}

impl Controller for Scheduler {
    type Key = ObjectKey;
    const NAME: &str = "scheduler";
    const MANAGER: &str = "kube-scheduler";
    const INTEREST: Interest = Interest::In(&[
        PODS,
        NODES,
        NAMESPACES,
        PERSISTENT_VOLUME_CLAIMS,
        PERSISTENT_VOLUMES,
        STORAGE_CLASSES,
        CSI_NODES,
    ]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        let record = change.record();
        let may_help_any = if record.is(PODS) {
            return self.observe_pod(change, queue);
        } else if record.is(NODES) {
            let node = change.after().and_then(|node| Node::of(node).ok()).map(Arc::new);
            let before = match &node {
                Some(node) => self.cluster.nodes.insert(node.name.clone(), node.clone()),
                None => self.cluster.nodes.remove(record.name()),
            };
            before != node
        } else if record.is(NAMESPACES) {
            self.cluster.neighbours.set_namespace(record.name(), change.after())
        } else {
            if record.is(PERSISTENT_VOLUMES) {
                self.cluster.offers.observe(change);
            }
            return queue.extend(self.waiting.call(Chance::Storage));
        };
        if may_help_any {
            queue.extend(self.waiting.call_all());
        }
    }

    fn reserve(&mut self, key: &ObjectKey, context: &Context) {
        let Some(Pending { pod, .. }) = self.pending.get(key) else { return };
        self.cluster.remove(key);
        let decision = decision::decide(pod, &self.cluster, self.promised_before(pod).as_ref(), context);
        match &decision {
            Decision::Bind(node, _) => self.cluster.place(pod, node),
            Decision::Wait { room: Some(room), .. } => {
                self.nominees.insert(key.clone(), (pod.clone(), room.node.clone()));
            }
            Decision::Wait { room: None, .. } => {}
        }
        self.decisions.insert(key.clone(), decision);
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        if let Some((decision, pending)) = self.decisions.get(key).zip(self.pending.get(key)) {
            decision.carry_out(&pending.record, context).await?;
        }
        Ok(Next::Idle)
    }

    fn release(&mut self, key: &ObjectKey, queue: &mut Queue<ObjectKey>) {
        let Some((decision, pending)) = self.decisions.remove(key).zip(self.pending.get_mut(key)) else { return };
        let was_assumed = std::mem::replace(&mut pending.is_assumed, matches!(decision, Decision::Bind(..)));
        let Decision::Wait { line, .. } = decision else { return };
        if was_assumed {
            queue.extend(self.waiting.call(Chance::Departure));
        }
        if let Some(left) = pending.line.replace(line) {
            self.waiting.leave(left, pending.ticket, key);
            queue.extend((left != line).then(|| self.waiting.call_next(left)).flatten());
        }
        self.waiting.join(line, pending.ticket, key);
    }
}

impl Scheduler {
    fn observe_pod(&mut self, change: &Change, queue: &mut Queue<ObjectKey>) {
        let key = change.record().key();
        let live = change.after().and_then(|pod| Some((pod, Outline::of(pod).ok()?)));
        let Some((record, outline)) = live.filter(|(_, outline)| !outline.phase.has_ended()) else {
            return self.forget(&key, queue);
        };
        let is_as_before = !outline.is_revised && change.before().is_some_and(|old| old.labels().eq(record.labels()));
        let held = self.cluster.loads.node_of(&key).cloned();
        if !is_as_before || held.is_none() || held != outline.node {
            let Ok(pod) = Demands::of(record).map(Arc::new) else { return };
            match &outline.node {
                Some(node) => self.cluster.place(&pod, node),
                None if pod.is_deleting || pod.scheduler.as_deref() != Some(DEFAULT_SCHEDULER) => {
                    return self.forget(&key, queue);
                }
                None => return self.enroll(record, pod, queue),
            }
            queue.extend(held.iter().flat_map(|_| self.waiting.call(Chance::Departure)));
        } else if !self.pending.contains_key(&key) {
            return;
        }
        self.withdraw(&key, queue);
        queue.extend(self.waiting.call(Chance::Arrival));
    }

    fn forget(&mut self, key: &ObjectKey, queue: &mut Queue<ObjectKey>) {
        self.withdraw(key, queue);
        if self.cluster.remove(key) {
            queue.extend(self.waiting.call(Chance::Departure));
        }
    }

    /// Notes the latest state of a pending Pod, and tries it again if what it asks for has changed.
    fn enroll(&mut self, record: &Record, pod: Arc<Demands>, queue: &mut Queue<ObjectKey>) {
        let key = record.key();
        self.cluster.neighbours.follow(&pod);
        match &pod.nominated_node {
            Some(node) => _ = self.nominees.insert(key.clone(), (pod.clone(), node.clone())),
            None => self.denominate(&key, queue),
        }
        let Some(pending) = self.pending.get_mut(&key) else {
            self.tickets += 1;
            self.pending.insert(
                key.clone(),
                Pending { record: record.clone(), pod, ticket: self.tickets, line: None, is_assumed: false },
            );
            return queue.push(key);
        };
        pending.record = record.clone();
        let old = std::mem::replace(&mut pending.pod, pod.clone());
        self.cluster.neighbours.unfollow(&old);
        if (&old.nodes, &old.labels, &old.footprint) != (&pod.nodes, &pod.labels, &pod.footprint) {
            queue.push(key);
        }
    }

    /// A Pod is no longer pending. Whatever let it go may let the next in its line go too.
    fn withdraw(&mut self, key: &ObjectKey, queue: &mut Queue<ObjectKey>) {
        let Some(pending) = self.pending.remove(key) else { return };
        self.cluster.neighbours.unfollow(&pending.pod);
        self.denominate(key, queue);
        if let Some(line) = pending.line {
            self.waiting.leave(line, pending.ticket, key);
            queue.extend(self.waiting.call_next(line));
        }
    }

    fn denominate(&mut self, key: &ObjectKey, queue: &mut Queue<ObjectKey>) {
        if self.nominees.remove(key).is_some() {
            queue.extend(self.waiting.call(Chance::Departure));
        }
    }

    /// The cluster with the nominees that a Pod may not displace, if there are any.
    fn promised_before(&self, pod: &Demands) -> Option<Cluster> {
        let rivals = self.nominees.values().filter(|(other, _)| other.key != pod.key && other.priority >= pod.priority);
        rivals.fold(None, |promised, (rival, node)| {
            let mut promised = promised.unwrap_or_else(|| self.cluster.clone());
            if promised.loads.node_of(&rival.key).is_none() {
                promised.place(rival, node);
            }
            Some(promised)
        })
    }
}
