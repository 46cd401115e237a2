//! Keeps a DaemonSet's Pod on each node that it fits.

mod plan;
mod template;

use std::sync::Arc;

use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::{Result, Tree};
use imbl::{OrdMap, OrdSet};
use plan::Planner;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::shared::{
    BURST, Conditions, Lineage, Owner, OwnerKind, Pod, REVISION_LABEL, RollingLimits, Sign, Tally, Totals, View,
    earliest,
};
use crate::{
    placement::{Node, NodeName, NodeRules, Phase},
    resources::{CONTROLLER_REVISIONS, DAEMON_SETS, NODES, PODS},
    runtime::{Context, Controller, Next, Queue},
};

const KIND: OwnerKind = OwnerKind::new(DAEMON_SETS, "DaemonSet", "daemonset-controller");
const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    template: Value,
    update_strategy: Strategy,
    min_ready_seconds: i64,
    revision_history_limit: i64,
}

#[derive(Default, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
enum Strategy {
    #[default]
    OnDelete,
    RollingUpdate {
        rolling_update: RollingLimits,
    },
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    observed_generation: i64,
    desired_number_scheduled: i64,
    current_number_scheduled: i64,
    updated_number_scheduled: i64,
    number_misscheduled: i64,
    number_ready: i64,
    number_available: i64,
    number_unavailable: i64,
    collision_count: Option<i64>,
    conditions: Conditions,
}

#[derive(Clone, Default)]
struct Daemons {
    /// By the node that each is on, or is meant for.
    by_node: OrdMap<NodeName, OrdSet<ObjectKey>>,
    by_hash: Tally<String>,
}

impl Totals<Pod> for Daemons {
    fn count(&mut self, pod: &Arc<Pod>, sign: Sign) {
        let target = || template::target_of(&*pod.record.object().ok()?).map(NodeName::from);
        if let Some(node) = pod.node.clone().or_else(target) {
            sign.apply_in(&mut self.by_node, &node, pod.record.key());
        }
        self.by_hash.count(pod.record.label(REVISION_LABEL).unwrap_or_default().into(), sign);
    }
}

#[derive(Clone)]
pub struct DaemonSets {
    members: Lineage<Daemons>,
    nodes: OrdMap<NodeName, Arc<Node>>,
}

impl Default for DaemonSets {
    fn default() -> Self {
        Self { members: Lineage::new(&KIND, &KIND), nodes: OrdMap::new() }
    }
}

impl Controller for DaemonSets {
    type Key = ObjectKey;
    const NAME: &str = "daemonset";
    const INTEREST: Interest = Interest::In(&[DAEMON_SETS, CONTROLLER_REVISIONS, NODES, PODS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        self.members.observe(change, queue);
        if change.record().is(NODES) {
            let (name, node) =
                (change.record().name(), change.after().and_then(|node| Node::of(node).ok()).map(Arc::new));
            let before = match &node {
                Some(node) => self.nodes.insert(name.into(), node.clone()),
                None => self.nodes.remove(name),
            };
            if before != node {
                queue.extend(self.members.pods.owners());
            }
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some((set, history)) =
            self.members.settled(key, context).await?.filter(|(set, _)| !set.record.is_deleting())
        else {
            return Ok(Next::Idle);
        };
        let View::<Spec, Status> { metadata, spec, status: old } = set.record.view()?;
        let Some(latest) = history.latest(&set, &metadata, &spec.template, REVISION_LABEL, old.collision_count).await?
        else {
            return Ok(Next::Idle);
        };
        let hash = latest.record.label(REVISION_LABEL).unwrap_or_default();
        let mut pod = set.pod_from(&spec.template);
        pod.set_label(REVISION_LABEL, hash);
        pod.set_label("pod-template-generation", &metadata.number(TEMPLATE_GENERATION).unwrap_or_default().to_string());
        template::tolerate_trouble(&mut pod);

        let brood = self.members.pods.brood(&set.record);
        let on =
            |node: &str| brood.totals.by_node.get(node).into_iter().flatten().filter_map(|key| brood.members.get(key));
        let rules = NodeRules::of(pod.at("spec"))?;
        let planner = Planner { spec: &spec, rules, pinned_to: pod.text("spec.nodeName"), hash, now: context.now() };
        let mut plan = planner.plan(self.nodes.values().map(|node| (&**node, on(&node.name).collect())));
        let stranded =
            brood.totals.by_node.keys().filter(|node| !self.nodes.contains_key(*node)).flat_map(|node| on(node));
        plan.delete.extend(stranded.map(AsRef::as_ref).filter(|pod| pod.node.is_none() && !pod.record.is_deleting()));

        for pod in &plan.delete {
            report_if_ended(&set, pod).await;
        }
        let deleted = set.delete_pods(plan.delete.iter().map(|pod| pod.record.clone()).collect()).await;
        let created =
            set.create_pods(plan.create.iter().take(BURST).map(|node| template::pinned(&pod, node)).collect()).await;
        let status = Status {
            observed_generation: metadata.generation,
            collision_count: old.collision_count,
            conditions: old.conditions.clone(),
            ..plan.status
        };
        set.set_status(&old, &status).await?;
        let is_in_use =
            |revision: &Record| brood.totals.by_hash.get(revision.label(REVISION_LABEL).unwrap_or_default()) > 0;
        history.trim(&set, spec.revision_history_limit, is_in_use).await?;
        deleted.and(created).map(|()| earliest([plan.due]))
    }
}

async fn report_if_ended(set: &Owner<'_>, pod: &Pod) {
    let which = format!(
        "daemon pod {}/{} on node {}",
        pod.record.namespace(),
        pod.record.name(),
        pod.node.as_deref().unwrap_or_default()
    );
    match pod.phase {
        Phase::Failed => set.warn("FailedDaemonPod", format!("Found failed {which}, will try to kill it")).await,
        Phase::Succeeded => {
            set.tell("SucceededDaemonPod", format!("Found succeeded {which}, will try to delete it")).await
        }
        _ => {}
    }
}
