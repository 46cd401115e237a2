//! Which Pods of lower priority have to go, so that one of higher priority fits.

use std::{cell::LazyCell, cmp::Reverse, collections::BTreeMap, sync::Arc};

use coracle_registry::Record;
use coracle_schema::selector::LabelSelector;
use serde::{Deserialize, de::IgnoredAny};

use super::{
    cluster::Cluster,
    fit::{Applicant, Fit, Obstacle, histogram, reasons},
};
use crate::{
    placement::{Demands, Node, NodeName},
    resources::POD_DISRUPTION_BUDGETS,
    runtime::Context,
};

/// The Pods to delete from one node.
#[derive(Clone)]
pub struct Preemption {
    pub node: NodeName,
    pub victims: Vec<Arc<Demands>>,
}

/// A Pod that could go, and whether its disruption budget would then be overdrawn.
type Candidate<'a> = (&'a Arc<Demands>, bool);

/// The least harmful preemption, or the real scheduler's words for why there is none.
pub fn plan(
    cluster: &Cluster,
    applicant: Applicant<'_>,
    refusals: &[(&Node, Obstacle)],
    context: &Context,
) -> Result<Preemption, String> {
    let budgets = LazyCell::new(|| context.list(POD_DISRUPTION_BUDGETS, "").iter().filter_map(Budget::of).collect());
    let (mut plans, mut why_not) = (Vec::new(), Vec::new());
    for (node, obstacle) in refusals {
        let mut lower = cluster.neighbours.below(&node.name, applicant.pod.priority).peekable();
        if !obstacle.yields_to_departures() {
            why_not.push("Preemption is not helpful for scheduling".into());
        } else if lower.peek().is_none() {
            why_not.push("No preemption victims found for incoming pod".into());
        } else {
            match victims(cluster.clone(), applicant, node, by_expendability(lower.collect(), Vec::as_slice(&budgets)))
            {
                Ok(victims) => plans.push((node, victims)),
                Err(obstacle) => why_not.extend(reasons([&obstacle])),
            }
        }
    }
    let harm = |victims: &[Candidate<'_>]| {
        let overdrawn = victims.iter().filter(|(_, overdraws)| *overdraws).count();
        let foremost = victims.iter().map(|(pod, _)| (pod.priority, Reverse(pod.created))).max();
        let priorities: i64 = victims.iter().map(|(pod, _)| pod.priority).sum();
        (overdrawn, foremost.map(|(priority, _)| priority), victims.len(), priorities, foremost)
    };
    let best = plans.into_iter().min_by_key(|(_, victims)| harm(victims));
    let (node, victims) = best.ok_or_else(|| unavailable(cluster, &histogram(why_not)))?;
    Ok(Preemption { node: node.name.clone(), victims: victims.into_iter().map(|(pod, _)| pod.clone()).collect() })
}

pub fn unavailable(cluster: &Cluster, why: &str) -> String {
    format!("0/{} nodes are available: {why}.", cluster.nodes.len())
}

/// The lowest and youngest come first, but after all others those that their budgets cannot pay for.
fn by_expendability<'a>(mut pods: Vec<&'a Arc<Demands>>, budgets: &[Budget]) -> Vec<Candidate<'a>> {
    pods.sort_by_key(|pod| (Reverse(pod.priority), pod.created));
    let mut allowed: Vec<_> = budgets.iter().map(|budget| budget.status.disruptions_allowed).collect();
    let charge = |pod: &'a Arc<Demands>| {
        let mut overdraws = false;
        for (_, allowed) in budgets.iter().zip(&mut allowed).filter(|(budget, _)| budget.pays_for(pod)) {
            *allowed -= 1;
            overdraws |= *allowed < 0;
        }
        (pod, overdraws)
    };
    let mut candidates: Vec<_> = pods.into_iter().map(charge).collect();
    candidates.reverse();
    candidates.sort_by_key(|(_, overdraws)| *overdraws);
    candidates
}

/// Takes Pods away in order until the applicant fits, and then spares each that it can, from the last.
fn victims<'a>(
    mut trial: Cluster,
    applicant: Applicant<'_>,
    node: &Node,
    candidates: Vec<Candidate<'a>>,
) -> Result<Vec<Candidate<'a>>, Obstacle> {
    let (mut candidates, mut taken) = (candidates.into_iter(), Vec::new());
    while let Some(obstacle) = Fit::new(&trial, applicant).obstacle(node) {
        let candidate @ (pod, _) = candidates.next().ok_or(obstacle)?;
        trial.remove(&pod.key);
        taken.push(candidate);
    }
    let must_go = |(pod, _): &Candidate<'_>| {
        trial.place(pod, &node.name);
        Fit::new(&trial, applicant).obstacle(node).is_some() && trial.remove(&pod.key)
    };
    Ok(taken.into_iter().rev().filter(must_go).collect())
}

struct Budget {
    namespace: String,
    selector: LabelSelector,
    status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    disruptions_allowed: i64,
    disrupted_pods: BTreeMap<String, IgnoredAny>,
}

impl Budget {
    /// Here an empty selector picks no Pod.
    fn of(record: &Record) -> Option<Self> {
        #[derive(Deserialize)]
        struct View {
            spec: Spec,
            status: Status,
        }
        #[derive(Deserialize)]
        struct Spec {
            selector: LabelSelector,
        }
        let View { spec: Spec { selector }, status } = record.view().ok()?;
        (!selector.is_empty()).then(|| Self { namespace: record.namespace().into(), selector, status })
    }

    /// A Pod that is being evicted has been paid for.
    fn pays_for(&self, pod: &Demands) -> bool {
        self.namespace == pod.key.namespace()
            && self.selector.matches(|key| pod.label(key))
            && !self.status.disrupted_pods.contains_key(pod.key.name())
    }
}
