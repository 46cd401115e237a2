//! Whether a Pod fits on a node, and if not, why.

use std::collections::BTreeMap;

use super::{
    cluster::{Cluster, Domains},
    neighbours::Feeling,
    volumes::Volumes,
};
use crate::placement::{Demands, Effect, Inclusion, Node, Spread, Taint, Term};

const KEEPING_OFF: [Effect; 2] = [Effect::NoSchedule, Effect::NoExecute];

/// Why a Pod does not fit on a node. Only the first of these that applies is told.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    NotNamed,
    Cordoned,
    Tainted,
    NotSelected,
    PortTaken,
    /// These resources. It is hopeless if the node would be too small even if it were empty.
    Lacks {
        resources: Vec<String>,
        is_hopeless: bool,
    },
    ClaimInUse,
    TooManyVolumes,
    VolumeElsewhere,
    NoVolumeToBind,
    VolumeInOtherZone,
    NoTopologyLabel,
    Skewed,
    FarFromWanted,
    NearUnwanted,
    Unwanted,
}

impl Obstacle {
    /// Whether it could go if Pods left.
    pub fn yields_to_departures(&self) -> bool {
        use Obstacle::*;
        matches!(
            self,
            PortTaken
                | Lacks { is_hopeless: false, .. }
                | ClaimInUse
                | TooManyVolumes
                | Skewed
                | NearUnwanted
                | Unwanted
        )
    }

    fn reasons(&self) -> Vec<String> {
        let of_nodes = match self {
            Self::Lacks { resources, .. } => {
                let lack = |name: &String| {
                    if name == "pods" { "Too many pods".into() } else { format!("Insufficient {name}") }
                };
                return resources.iter().map(lack).collect();
            }
            Self::NotNamed => "didn't satisfy plugin(s) [NodeAffinity]",
            Self::Cordoned => "were unschedulable",
            Self::Tainted => "had untolerated taint(s)",
            Self::NotSelected => "didn't match Pod's node affinity/selector",
            Self::PortTaken => "didn't have free ports for the requested pod ports",
            Self::ClaimInUse => {
                "unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod"
            }
            Self::TooManyVolumes => "exceed max volume count",
            Self::VolumeElsewhere => "didn't match PersistentVolume's node affinity",
            Self::NoVolumeToBind => "didn't find available persistent volumes to bind",
            Self::VolumeInOtherZone => "had no available volume zone",
            Self::NoTopologyLabel => "didn't match pod topology spread constraints (missing required label)",
            Self::Skewed => "didn't match pod topology spread constraints",
            Self::FarFromWanted => "didn't match pod affinity rules",
            Self::NearUnwanted => "didn't match pod anti-affinity rules",
            Self::Unwanted => "didn't satisfy existing pods anti-affinity rules",
        };
        vec![format!("node(s) {of_nodes}")]
    }
}

/// Each reason with the number of nodes that gave it, as in `2 Insufficient cpu, 1 Too many pods`.
pub fn histogram(reasons: impl IntoIterator<Item = String>) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    reasons.into_iter().for_each(|reason| *counts.entry(reason).or_default() += 1);
    let mut entries: Vec<_> = counts.into_iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    entries.sort();
    entries.join(", ")
}

/// The reasons of some obstacles, for a [`histogram`].
pub fn reasons<'a>(obstacles: impl IntoIterator<Item = &'a Obstacle>) -> impl Iterator<Item = String> {
    obstacles.into_iter().flat_map(Obstacle::reasons)
}

/// A Pod that wants a node.
#[derive(Clone, Copy)]
pub struct Applicant<'a> {
    pub pod: &'a Demands,
    pub volumes: &'a Volumes<'a>,
}

/// What is worked out once for a Pod, and then tried on each node.
pub struct Fit<'a> {
    cluster: &'a Cluster,
    applicant: Applicant<'a>,
    wanted: Vec<Domains<'a>>,
    /// The first of some Pods that want each other's company has none to go to.
    is_first_of_kind: bool,
    unwanted: Vec<Domains<'a>>,
    barring: Vec<Domains<'a>>,
    /// The most Pods that a domain may have before this one comes.
    spreads: Vec<(Domains<'a>, i64)>,
}

impl<'a> Fit<'a> {
    pub fn new(cluster: &'a Cluster, applicant: Applicant<'a>) -> Self {
        let (pod, neighbours) = (applicant.pod, &cluster.neighbours);
        let members = |term: &'a Term| cluster.domains(&term.topology_key, &neighbours.members(&term.pods));
        let wanted: Vec<_> = pod.affinity.iter().map(members).collect();
        let limit = |spread: &'a Spread| {
            let domains = spread_domains(cluster, pod, spread);
            let fewest = domains.sums.values().min().filter(|_| domains.sums.len() >= spread.min_domains);
            let most = fewest.unwrap_or(&0) + spread.max_skew - i64::from(neighbours.holds(&spread.term.pods, pod));
            (domains, most)
        };
        let barring = neighbours.feelings_about(pod, Feeling::Bars);
        Self {
            is_first_of_kind: wanted.iter().all(|domains| domains.sums.is_empty())
                && pod.affinity.iter().all(|term| neighbours.holds(&term.pods, pod)),
            wanted,
            unwanted: pod.anti_affinity.iter().map(members).collect(),
            barring: barring.map(|(topology_key, counts)| cluster.domains(topology_key, counts)).collect(),
            spreads: pod.spreads.iter().filter(|spread| spread.is_required).map(limit).collect(),
            cluster,
            applicant,
        }
    }

    pub fn obstacle(&self, node: &Node) -> Option<Obstacle> {
        let (Applicant { pod, volumes }, loads) = (self.applicant, &self.cluster.loads);
        let when = |applies: bool, obstacle| applies.then_some(obstacle);
        let is_near = |some: &[Domains<'_>]| some.iter().any(|domains| domains.is_occupied_at(node));
        let suits = |wanted: &Domains<'_>| wanted.at(node).is_some_and(|count| count > 0 || self.is_first_of_kind);
        when(pod.nodes.rules_out_by_name(node), Obstacle::NotNamed)
            .or_else(|| when(node.unschedulable && pod.nodes.toleration_of(&cordon()).is_none(), Obstacle::Cordoned))
            .or_else(|| when(pod.nodes.untolerated(node, &KEEPING_OFF).next().is_some(), Obstacle::Tainted))
            .or_else(|| when(!pod.nodes.selects(node), Obstacle::NotSelected))
            .or_else(|| when(loads.has_port_clash(node, &pod.footprint), Obstacle::PortTaken))
            .or_else(|| self.lack(node))
            .or_else(|| volumes.obstacle(node, &self.cluster.mounts))
            .or_else(|| self.skew(node))
            .or_else(|| when(!self.wanted.iter().all(suits), Obstacle::FarFromWanted))
            .or_else(|| when(is_near(&self.unwanted), Obstacle::NearUnwanted))
            .or_else(|| when(is_near(&self.barring), Obstacle::Unwanted))
    }

    fn lack(&self, node: &Node) -> Option<Obstacle> {
        let shortages: Vec<_> = self.cluster.loads.shortages(node, &self.applicant.pod.footprint).collect();
        (!shortages.is_empty()).then(|| Obstacle::Lacks {
            resources: shortages.iter().map(|shortage| shortage.resource.into()).collect(),
            is_hopeless: shortages.iter().any(|shortage| shortage.is_hopeless()),
        })
    }

    fn skew(&self, node: &Node) -> Option<Obstacle> {
        self.spreads.iter().find_map(|(domains, most)| match domains.at(node) {
            None => Some(Obstacle::NoTopologyLabel),
            Some(count) => (count > *most).then_some(Obstacle::Skewed),
        })
    }
}

/// The Pods in each domain that takes part in a spread, the empty ones included.
pub fn spread_domains<'a>(cluster: &'a Cluster, pod: &Demands, spread: &'a Spread) -> Domains<'a> {
    let members = cluster.neighbours.members(&spread.term.pods);
    let takes_part = |node: &&Node| {
        let mut alike = pod.spreads.iter().filter(|other| other.is_required == spread.is_required);
        alike.all(|other| node.label(&other.term.topology_key).is_some())
            && (spread.node_affinity == Inclusion::Ignore || pod.nodes.selects(node))
            && (spread.node_taints == Inclusion::Ignore || pod.nodes.untolerated(node, &KEEPING_OFF).next().is_none())
    };
    let nodes = cluster.nodes.values().map(|node| &**node).filter(takes_part);
    Domains::of(&spread.term.topology_key, nodes.map(|node| (node, members.get(&node.name).copied().unwrap_or(0))))
}

fn cordon() -> Taint {
    Taint::new(Taint::UNSCHEDULABLE, Effect::NoSchedule)
}
