//! Keeps a number of like Pods running, for a ReplicaSet or a ReplicationController.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::{Meta, Result, time::Time};
use imbl::{OrdMap, OrdSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::shared::{
    BURST, Brood, Condition, Conditions, Expendability, Family, OwnerKind, Pod, Readiness, Sign, Tally, Totals, View,
    after, earliest,
};
use crate::{
    placement::NodeName,
    resources::{PODS, REPLICA_SETS, REPLICATION_CONTROLLERS},
    runtime::{Context, Controller, Next, Queue},
};

pub(super) const FAILURE: &str = "ReplicaFailure";
/// How many Pods may be made and end within a second before their replacements wait. A cluster's rate limit does the same.
const ENDED_PER_SECOND: i64 = 20;

pub type ReplicaSets = Replicas<false>;
pub type ReplicationControllers = Replicas<true>;

/// The two kinds differ only in their names, and in the form of their selectors.
#[derive(Clone)]
pub struct Replicas<const LEGACY: bool>(Family<Pod, Pods>);

impl<const LEGACY: bool> Default for Replicas<LEGACY> {
    fn default() -> Self {
        const SET: OwnerKind = OwnerKind::new(REPLICA_SETS, "ReplicaSet", "replicaset-controller");
        const CONTROLLER: OwnerKind =
            OwnerKind::new(REPLICATION_CONTROLLERS, "ReplicationController", "replication-controller");
        Self(Family::new(if LEGACY { &CONTROLLER } else { &SET }))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Spec {
    pub replicas: i64,
    pub min_ready_seconds: i64,
    pub template: Value,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Status {
    pub observed_generation: i64,
    pub replicas: i64,
    fully_labeled_replicas: i64,
    pub ready_replicas: i64,
    pub available_replicas: i64,
    pub conditions: Conditions,
}

#[derive(Clone, Default)]
struct Pods {
    active: i64,
    readiness: Readiness,
    /// The active ones, which nearly always have one set of labels between them.
    by_labels: Tally<BTreeMap<String, String>>,
    by_node: OrdMap<Option<NodeName>, OrdSet<Expendability>>,
    /// The ones that have ended, by when they were made.
    ended: Tally<Time>,
}

impl Totals<Pod> for Pods {
    fn count(&mut self, pod: &Arc<Pod>, sign: Sign) {
        if pod.is_active() {
            self.active += sign as i64;
            self.readiness.count(pod.ready_since, sign);
            self.by_labels.count(pod.record.labels().map(|(key, value)| (key.into(), value.into())).collect(), sign);
            sign.apply_in(&mut self.by_node, &pod.node, pod.expendability());
        } else if !pod.record.is_deleting() {
            self.ended.count(pod.created, sign);
        }
    }
}

impl<const LEGACY: bool> Controller for Replicas<LEGACY> {
    type Key = ObjectKey;
    const NAME: &str = if LEGACY { "replication" } else { "replicaset" };
    const INTEREST: Interest =
        Interest::In(if LEGACY { &[REPLICATION_CONTROLLERS, PODS] } else { &[REPLICA_SETS, PODS] });

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        self.0.observe(change, queue);
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(set) = self.0.settled(key, context).await? else { return Ok(Next::Idle) };
        let View::<Spec, Status> { metadata, spec, status: old } = set.record.view()?;
        let (pods, now) = (self.0.brood(&set.record), context.now());
        let missing = if set.record.is_deleting() { 0 } else { spec.replicas - pods.totals.active };
        let just_ended: i64 = pods.totals.ended.above(after(now, -2)).map(|(_, count)| count).sum();
        let pause = (missing > 0 && just_ended >= 2 * ENDED_PER_SECOND).then(|| after(now, 1));
        let (reason, outcome) = match missing {
            1.. if pause.is_none() => {
                ("FailedCreate", set.create_pods(vec![set.pod_from(&spec.template); BURST.min(missing as usize)]).await)
            }
            ..=-1 => ("FailedDelete", set.delete_pods(least_missed(&pods, -missing)).await),
            _ => ("", Ok(())),
        };

        let (available_replicas, more_available) = pods.totals.readiness.available(spec.min_ready_seconds, now);
        let has_all_labels = |labels: &BTreeMap<String, String>| {
            Meta::of(&spec.template).labels().all(|(key, value)| labels.get(key).is_some_and(|held| held == value))
        };
        let mut status = Status {
            observed_generation: metadata.generation,
            replicas: pods.totals.active,
            fully_labeled_replicas: pods
                .totals
                .by_labels
                .iter()
                .filter(|(labels, _)| has_all_labels(labels))
                .map(|(_, count)| count)
                .sum(),
            ready_replicas: pods.totals.readiness.ready,
            available_replicas,
            conditions: old.conditions.clone(),
        };
        match &outcome {
            Err(error) if Context::is_failure(error) => {
                status.conditions.set(Condition::new(FAILURE, true, reason, &error.message, now))
            }
            _ => status.conditions.remove(FAILURE),
        }
        set.set_status(&old, &status).await?;
        outcome.map(|()| earliest([more_available, pause]))
    }
}

/// The Pods to give up. Of those that are worth the same, the ones on the fullest nodes go first.
fn least_missed(pods: &Brood<Pod, Pods>, count: i64) -> Vec<Record> {
    let count = BURST.min(count.try_into().unwrap_or_default());
    let on_each_node = pods.totals.by_node.values();
    let mut candidates: Vec<_> = on_each_node
        .flat_map(|node| node.iter().take(count).map(|pod| (pod.worth, Reverse(node.len()), pod)))
        .collect();
    candidates.sort_unstable();
    let chosen = candidates.iter().take(count).filter_map(|(.., pod)| pods.members.get(&pod.pod));
    chosen.map(|pod| pod.record.clone()).collect()
}
