//! What a Pod asks of its node and of its neighbours.

use std::{collections::BTreeMap, sync::Arc};

use coracle_registry::{ObjectKey, Record};
use coracle_schema::{ApiError, Result, Tree, selector::LabelSelector, time::Time};
use serde::Deserialize;
use serde_json::Value;

use super::{
    Effect, Footprint, Node, NodeName, NodeSelector, Selection, Taint, Toleration, node::NodeTerm, selection::Criteria,
};
use crate::resources::PERSISTENT_VOLUME_CLAIMS;

/// A label that no real one can equal. It holds the uid of a Pod's controller, so that replicas can be selected.
const CONTROLLER_LABEL: &str = "/controller";
const SPREAD_BY_DEFAULT: [&str; 3] = ["ReplicaSet", "ReplicationController", "StatefulSet"];

/// Which nodes a Pod accepts, whatever else runs there.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct NodeRules {
    labels: BTreeMap<String, String>,
    required: Option<NodeSelector>,
    preferred: Vec<PreferredNodes>,
    tolerations: Vec<Toleration>,
}

impl NodeRules {
    /// Reads a Pod's spec.
    pub fn of(spec: &Value) -> Result<Self> {
        let affinity: Affinity<_, _> = read(spec, "affinity.nodeAffinity")?;
        Ok(Self {
            labels: read(spec, "nodeSelector")?,
            required: affinity.required,
            preferred: affinity.preferred,
            tolerations: read(spec, "tolerations")?,
        })
    }

    /// Whether a node meets the node selector and the required affinity.
    pub fn selects(&self, node: &Node) -> bool {
        self.labels.iter().all(|(key, value)| node.label(key) == Some(value))
            && self.required.as_ref().is_none_or(|required| required.matches(node))
    }

    /// Whether the required affinity names its nodes, and not this one.
    pub fn rules_out_by_name(&self, node: &Node) -> bool {
        self.required.as_ref().is_some_and(|required| required.rules_out_by_name(node))
    }

    /// The weight of the preferences that a node meets.
    pub fn liking(&self, node: &Node) -> i64 {
        self.preferred.iter().filter(|nodes| nodes.preference.matches(node)).map(|nodes| nodes.weight).sum()
    }

    /// The first toleration that answers a taint.
    pub fn toleration_of(&self, taint: &Taint) -> Option<&Toleration> {
        self.tolerations.iter().find(|toleration| toleration.tolerates(taint))
    }

    /// A node's taints that have one of these effects, and are not tolerated.
    pub fn untolerated<'a>(&self, node: &'a Node, effects: &[Effect]) -> impl Iterator<Item = &'a Taint> {
        node.taints.iter().filter(|taint| effects.contains(&taint.effect) && self.toleration_of(taint).is_none())
    }
}

/// Some Pods, and the node label whose values say which nodes count as near them.
#[derive(Clone, Debug, Hash)]
pub struct Term {
    /// The Pods.
    pub pods: Selection,
    /// The node label.
    pub topology_key: String,
}

/// A topology spread constraint.
#[derive(Clone, Debug, Hash)]
pub struct Spread {
    /// What is spread over what.
    pub term: Term,
    /// Whether it must be met.
    pub is_required: bool,
    /// How many more Pods a domain may have than the emptiest.
    pub max_skew: i64,
    /// With fewer domains than this, the emptiest counts as having no Pods.
    pub min_domains: usize,
    /// Whether only the nodes that the Pod selects count.
    pub node_affinity: Inclusion,
    /// Whether only the nodes whose taints the Pod tolerates count.
    pub node_taints: Inclusion,
}

/// Whether a spread constraint heeds one of a Pod's node rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Inclusion {
    /// It does.
    Honor,
    /// It does not.
    Ignore,
}

/// All that bears on where a Pod goes.
#[derive(Clone, Debug)]
pub struct Demands {
    /// The Pod.
    pub key: ObjectKey,
    /// Its uid.
    pub uid: String,
    /// When it was made.
    pub created: Time,
    /// Whether it is being deleted.
    pub is_deleting: bool,
    /// The scheduler that is to place it, unless a gate holds it back.
    pub scheduler: Option<String>,
    /// Its priority.
    pub priority: i64,
    /// Whether it may displace Pods of lower priority.
    pub may_preempt: bool,
    /// The node on which room is being made for it.
    pub nominated_node: Option<NodeName>,
    /// What it takes up.
    pub footprint: Arc<Footprint>,
    /// Which nodes it accepts.
    pub nodes: NodeRules,
    /// The Pods that it must be near.
    pub affinity: Vec<Term>,
    /// The Pods that it must not be near.
    pub anti_affinity: Vec<Term>,
    /// The Pods that it would like to be near or, with a negative weight, away from.
    pub preferences: Vec<(Term, i64)>,
    /// How it is to be spread.
    pub spreads: Vec<Spread>,
    /// Its PersistentVolumeClaims.
    pub claims: Vec<ObjectKey>,
    /// Whether it asks for devices through ResourceClaims.
    pub claims_devices: bool,
    /// Its labels.
    pub labels: BTreeMap<String, String>,
}

impl Demands {
    /// Reads a Pod.
    pub fn of(pod: &Record) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct View {
            metadata: Metadata,
            spec: Value,
            status: Value,
        }
        #[derive(Default, Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Metadata {
            creation_timestamp: Time,
        }
        let View { metadata, mut spec, status } = pod.view()?;
        let footprint = Arc::new(Footprint::held_by(&mut spec, &status));
        let near: PodAffinity = read(&spec, "affinity.podAffinity")?;
        let away: PodAffinity = read(&spec, "affinity.podAntiAffinity")?;
        let alone = |term: &PodTerm| term.over(std::slice::from_ref(term), pod.namespace());
        let weighed = |sign| move |it: &PreferredPods| (alone(&it.pod_affinity_term), sign * it.weight);
        let controller = pod.controller().filter(|owner| SPREAD_BY_DEFAULT.contains(&owner.kind.as_str()));
        let controller = controller.map(|owner| (CONTROLLER_LABEL, owner.uid.as_str()));
        let mut constraints: Vec<Constraint> = read(&spec, "topologySpreadConstraints")?;
        if constraints.is_empty() {
            constraints.extend(controller.map(Constraint::over_hosts));
        }
        Ok(Self {
            key: pod.key(),
            uid: pod.uid().into(),
            created: metadata.creation_timestamp,
            is_deleting: pod.is_deleting(),
            scheduler: (!spec.has("schedulingGates")).then(|| spec.text("schedulerName").into()),
            priority: spec.int("priority"),
            may_preempt: spec.text("preemptionPolicy") != "Never",
            nominated_node: read(&status, "nominatedNodeName")?,
            footprint,
            nodes: NodeRules::of(&spec)?,
            // Only a Pod that meets every required term counts for any of them.
            affinity: near.required.iter().map(|term| term.over(&near.required, pod.namespace())).collect(),
            anti_affinity: away.required.iter().map(alone).collect(),
            preferences: near.preferred.iter().map(weighed(1)).chain(away.preferred.iter().map(weighed(-1))).collect(),
            spreads: constraints.into_iter().map(|constraint| constraint.within(pod.namespace())).collect(),
            claims: spec.items("volumes").iter().filter_map(|volume| claim_of(volume, pod)).collect(),
            claims_devices: spec.has("resourceClaims"),
            labels: pod.labels().chain(controller).map(|(key, value)| (key.into(), value.into())).collect(),
        })
    }

    /// The value of a label.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels.get(key).map(String::as_str)
    }

    /// Every set of Pods that it has a view on.
    pub fn selections(&self) -> impl Iterator<Item = &Selection> {
        let preferred = self.preferences.iter().map(|(term, _)| term);
        let spread = self.spreads.iter().map(|spread| &spread.term);
        self.affinity.iter().chain(&self.anti_affinity).chain(preferred).chain(spread).map(|term| &term.pods)
    }
}

fn claim_of(volume: &Value, pod: &Record) -> Option<ObjectKey> {
    let named = volume.at("persistentVolumeClaim.claimName").as_str().map(Into::into);
    let name = named.or_else(|| volume.has("ephemeral").then(|| format!("{}-{}", pod.name(), volume.text("name"))))?;
    Some(PERSISTENT_VOLUME_CLAIMS.key(pod.namespace(), &name))
}

fn read<'a, T: Default + Deserialize<'a>>(owner: &'a Value, path: &str) -> Result<T> {
    Option::deserialize(owner.at(path)).map(Option::unwrap_or_default).map_err(ApiError::internal)
}

#[derive(Default, Deserialize)]
#[serde(bound = "Required: Default + Deserialize<'de>, Preferred: Default + Deserialize<'de>")]
struct Affinity<Required, Preferred> {
    #[serde(default, rename = "requiredDuringSchedulingIgnoredDuringExecution")]
    required: Required,
    #[serde(default, rename = "preferredDuringSchedulingIgnoredDuringExecution")]
    preferred: Preferred,
}

type PodAffinity = Affinity<Vec<PodTerm>, Vec<PreferredPods>>;

#[derive(Clone, Debug, PartialEq, Hash, Deserialize)]
struct PreferredNodes {
    weight: i64,
    preference: NodeTerm,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PreferredPods {
    weight: i64,
    pod_affinity_term: PodTerm,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PodTerm {
    label_selector: Option<LabelSelector>,
    namespaces: Vec<String>,
    namespace_selector: Option<LabelSelector>,
    topology_key: String,
}

impl PodTerm {
    /// This term's topology, over the Pods that all of some terms pick.
    fn over(&self, terms: &[Self], own_namespace: &str) -> Term {
        let criteria = |term: &Self| Criteria {
            labels: term.label_selector.clone(),
            namespaces: match (term.namespaces.as_slice(), &term.namespace_selector) {
                ([], None) => vec![own_namespace.into()],
                (named, _) => named.to_vec(),
            },
            namespace_labels: term.namespace_selector.clone(),
        };
        let pods = Selection { all_of: terms.iter().map(criteria).collect(), includes_deleting: true };
        Term { pods, topology_key: self.topology_key.clone() }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Constraint {
    label_selector: Option<LabelSelector>,
    topology_key: String,
    when_unsatisfiable: String,
    max_skew: i64,
    min_domains: usize,
    node_affinity_policy: Option<Inclusion>,
    node_taints_policy: Option<Inclusion>,
}

impl Constraint {
    fn over_hosts(label: (&str, &str)) -> Self {
        let label_selector = Some(LabelSelector::from_labels([label]));
        Self { label_selector, topology_key: "kubernetes.io/hostname".into(), ..Self::default() }
    }

    fn within(self, namespace: &str) -> Spread {
        // Here an empty selector counts no Pod.
        let labels = self.label_selector.filter(|labels| !labels.is_empty());
        let criteria = Criteria { labels, namespaces: vec![namespace.into()], namespace_labels: None };
        let pods = Selection { all_of: [criteria].into(), includes_deleting: false };
        Spread {
            term: Term { pods, topology_key: self.topology_key },
            is_required: self.when_unsatisfiable == "DoNotSchedule",
            max_skew: self.max_skew,
            min_domains: self.min_domains,
            node_affinity: self.node_affinity_policy.unwrap_or(Inclusion::Honor),
            node_taints: self.node_taints_policy.unwrap_or(Inclusion::Ignore),
        }
    }
}
