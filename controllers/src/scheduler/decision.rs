//! What to do with one Pod: bind it, make room for it, or say why it must wait.

use coracle_registry::{DeleteOptions, Record};
use coracle_schema::{Object, Result, Tree, codec::Body};
use serde_json::json;

use super::{
    DEFAULT_SCHEDULER,
    cluster::Cluster,
    fit::{Applicant, Fit, Obstacle, histogram, reasons},
    preemption::{self, Preemption, unavailable},
    score,
    volumes::{Assignment, Volumes},
    waiting::Line,
};
use crate::{
    placement::{Demands, Node, NodeName, Outline},
    pod_condition::{Condition, mark_disrupted},
    runtime::{Context, Notice},
};

/// As on a cluster, the search ends at this many nodes that fit.
const ENOUGH_NODES: usize = 100;

#[derive(Clone)]
pub enum Decision {
    Bind(NodeName, Vec<Assignment>),
    Wait { line: Line, why: String, room: Option<Preemption> },
}

/// `promised` is the cluster with the Pods for which room is being made, and whose claim is as good as this Pod's.
pub fn decide(pod: &Demands, cluster: &Cluster, promised: Option<&Cluster>, context: &Context) -> Decision {
    let wait = |why| Decision::Wait { line: Line::of(pod, [].iter()), why, room: None };
    if cluster.nodes.is_empty() {
        return wait("no nodes available to schedule pods".into());
    }
    let volumes = match Volumes::of(pod, &cluster.offers, context) {
        Ok(_) if pod.claims_devices => return wait(unavailable(cluster, "Coracle does not allocate ResourceClaims")),
        Ok(volumes) => volumes,
        // The real scheduler goes on to look for victims, and adds what stopped it there.
        Err(why) => return wait(format!("{} not found", unavailable(cluster, &why))),
    };
    let applicant = Applicant { pod, volumes: &volumes };
    let (fitting, refusals) = search(applicant, cluster, promised, context);
    let nominated = fitting.iter().copied().find(|node| pod.nominated_node.as_ref() == Some(&node.name));
    if let Some(node) = nominated.or_else(|| score::best(cluster, pod, &fitting)) {
        return Decision::Bind(node.name.clone(), volumes.assignments(node).unwrap_or_default());
    }

    let obstacles = refusals.iter().map(|(_, obstacle)| obstacle);
    let is_clearing = |node: &&NodeName| cluster.neighbours.below(node, pod.priority).any(|pod| pod.is_deleting);
    let (room, why_no_room) = if !pod.may_preempt {
        (None, Some("not eligible due to preemptionPolicy=Never.".into()))
    } else if let Some(node) = pod.nominated_node.as_ref().filter(is_clearing) {
        (Some(Preemption { node: node.clone(), victims: Vec::new() }), None)
    } else {
        match preemption::plan(promised.unwrap_or(cluster), applicant, &refusals, context) {
            Ok(room) => (Some(room), None),
            Err(why) => (None, Some(why)),
        }
    };
    let why = explain(cluster, &histogram(reasons(obstacles.clone())), why_no_room);
    let line = Line::of(pod, obstacles);
    Decision::Wait { line: if room.is_some() { line.reserved_for(&pod.key) } else { line }, why, room }
}

fn search<'a>(
    applicant: Applicant<'_>,
    cluster: &'a Cluster,
    promised: Option<&Cluster>,
    context: &Context,
) -> (Vec<&'a Node>, Vec<(&'a Node, Obstacle)>) {
    let fits: Vec<_> = promised.into_iter().chain([cluster]).map(|view| Fit::new(view, applicant)).collect();
    let count = cluster.nodes.len();
    let skipped = if count > ENOUGH_NODES { context.registry().random().below(count) } else { 0 };
    let (mut fitting, mut refusals) = (Vec::new(), Vec::new());
    for node in cluster.nodes.values().skip(skipped).chain(cluster.nodes.values().take(skipped)) {
        match fits.iter().find_map(|fit| fit.obstacle(node)) {
            Some(obstacle) => refusals.push((&**node, obstacle)),
            None if fitting.len() == ENOUGH_NODES => break,
            None => fitting.push(&**node),
        }
    }
    (fitting, refusals)
}

fn explain(cluster: &Cluster, why: &str, why_no_room: Option<String>) -> String {
    let unavailable = unavailable(cluster, why);
    why_no_room
        .map_or(unavailable.clone(), |why| format!("{unavailable} no new claims to deallocate, preemption: {why}"))
}

impl Decision {
    pub async fn carry_out(&self, pod: &Record, context: &Context) -> Result<()> {
        match self {
            Self::Bind(node, assignments) => {
                for assignment in assignments {
                    assignment.carry_out(node, context).await?;
                }
                bind(pod, node, context).await
            }
            Self::Wait { why, room, .. } => {
                for victim in room.iter().flat_map(|room| &room.victims) {
                    preempt(victim, pod, context).await?;
                }
                refuse(pod, why, room.as_ref().map(|room| &*room.node), context).await
            }
        }
    }
}

async fn bind(pod: &Record, node: &str, context: &Context) -> Result<()> {
    let binding = json!({"metadata": {"name": pod.name(), "uid": pod.uid()}, "target": {"kind": "Node", "name": node}});
    context.registry().create(&context.request(&pod.key(), "binding")?, Body::Tree(&binding)).await?;
    let message = format!("Successfully assigned {}/{} to {node}", pod.namespace(), pod.name());
    context.report(pod, Notice::normal(DEFAULT_SCHEDULER, "Scheduled", message).action("Binding")).await;
    Ok(())
}

async fn refuse(pod: &Record, why: &str, nominated: Option<&str>, context: &Context) -> Result<()> {
    let change = |pod: &mut Object| {
        Condition::new("PodScheduled", false).because("Unschedulable", why).set_on(pod, context.now());
        pod.set("status.nominatedNodeName", nominated);
    };
    if context.update_status(pod, change).await?.revision() != pod.revision() {
        context.report(pod, Notice::warning(DEFAULT_SCHEDULER, "FailedScheduling", why).action("Scheduling")).await;
    }
    Ok(())
}

async fn preempt(victim: &Demands, preemptor: &Record, context: &Context) -> Result<()> {
    let Some(record) = context.get(&victim.key).filter(|now| now.uid() == victim.uid && !now.is_deleting()) else {
        return Ok(());
    };
    let why = format!("{DEFAULT_SCHEDULER}: preempting to accommodate a higher priority pod");
    let record = mark_disrupted(&record, "PreemptionByScheduler", &why, context).await?;
    context.delete(&record, DeleteOptions::default()).await?;
    let node = Outline::of(&record)?.node.unwrap_or_default();
    let message = format!("Preempted by pod {} on node {node}", preemptor.uid());
    context.report(&record, Notice::normal(DEFAULT_SCHEDULER, "Preempted", message).action("Preempting")).await;
    Ok(())
}
