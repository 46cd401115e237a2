//! Which Pods of lower priority have to go, so that one of higher priority fits.

use std::sync::Arc;

use super::{
    cluster::Cluster,
    fit::{Applicant, Fit, Obstacle, histogram, reasons},
};
use crate::placement::{Demands, Node, NodeName};

/// The Pods to delete from one node.
#[derive(Clone)]
pub struct Preemption {
    pub node: NodeName,
    pub victims: Vec<Arc<Demands>>,
}

/// The least harmful preemption, or the real scheduler's words for why there is none.
pub fn plan(cluster: &Cluster, applicant: Applicant<'_>, refusals: &[(&Node, Obstacle)]) -> Result<Preemption, String> {
    let (mut plans, mut why_not) = (Vec::new(), Vec::new());
    for (node, obstacle) in refusals {
        let mut lower = cluster.neighbours.below(&node.name, applicant.pod.priority).peekable();
        if !obstacle.yields_to_departures() {
            why_not.push("Preemption is not helpful for scheduling".into());
        } else if lower.peek().is_none() {
            why_not.push("No preemption victims found for incoming pod".into());
        } else {
            match victims(cluster.clone(), applicant, node, lower) {
                Ok(victims) => plans.push(Preemption { node: node.name.clone(), victims }),
                Err(obstacle) => why_not.extend(reasons([&obstacle])),
            }
        }
    }
    let harm = |plan: &Preemption| {
        let priorities = plan.victims.iter().map(|victim| victim.priority);
        (priorities.clone().max(), plan.victims.len(), priorities.sum::<i64>())
    };
    plans.into_iter().min_by_key(harm).ok_or_else(|| unavailable(cluster, &histogram(why_not)))
}

pub fn unavailable(cluster: &Cluster, why: &str) -> String {
    format!("0/{} nodes are available: {why}.", cluster.nodes.len())
}

/// Takes Pods away from the lowest up until the applicant fits, and then spares each that it can, highest first.
fn victims<'a>(
    mut trial: Cluster,
    applicant: Applicant<'_>,
    node: &Node,
    mut lower: impl Iterator<Item = &'a Arc<Demands>>,
) -> Result<Vec<Arc<Demands>>, Obstacle> {
    let mut taken = Vec::new();
    while let Some(obstacle) = Fit::new(&trial, applicant).obstacle(node) {
        let pod = lower.next().ok_or(obstacle)?;
        trial.remove(&pod.key);
        taken.push(pod.clone());
    }
    let must_go = |pod: &Arc<Demands>| {
        trial.place(pod, &node.name);
        Fit::new(&trial, applicant).obstacle(node).is_some() && trial.remove(&pod.key)
    };
    Ok(taken.into_iter().rev().filter(must_go).collect())
}
