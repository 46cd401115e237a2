//! A Node as Pods see it, and the selectors that pick one.

use std::{collections::BTreeMap, net::IpAddr, sync::Arc};

use coracle_registry::Record;
use coracle_schema::{
    Quantity, Result,
    selector::{Operator, Requirement},
};
use serde::Deserialize;

use super::{Taint, load::Amounts};

/// A node's name, cheap to clone.
pub type NodeName = Arc<str>;

/// What of a Node bears on its Pods. A heartbeat changes none of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Its name.
    pub name: NodeName,
    /// Whether it is cordoned.
    pub unschedulable: bool,
    /// Its taints.
    pub taints: Vec<Taint>,
    /// The range of its Pods' addresses, or empty text.
    pub pod_cidr: String,
    /// Its internal address.
    pub address: Option<IpAddr>,
    pub(super) allocatable: Amounts,
    labels: BTreeMap<String, String>,
    conditions: Vec<Condition>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Condition {
    r#type: String,
    status: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct View {
    spec: Spec,
    status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    unschedulable: bool,
    taints: Vec<Taint>,
    #[serde(rename = "podCIDR")]
    pod_cidr: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    allocatable: BTreeMap<String, Quantity>,
    conditions: Vec<Condition>,
    addresses: Vec<Address>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Address {
    r#type: String,
    address: String,
}

impl Node {
    /// Reads a Node.
    pub fn of(node: &Record) -> Result<Self> {
        let View { spec, status } = node.view()?;
        let internal = status.addresses.iter().find(|address| address.r#type == "InternalIP");
        Ok(Self {
            name: node.name().into(),
            unschedulable: spec.unschedulable,
            taints: spec.taints,
            pod_cidr: spec.pod_cidr,
            address: internal.and_then(|internal| internal.address.parse().ok()),
            allocatable: status.allocatable.into_iter().collect(),
            labels: node.labels().map(|(key, value)| (key.into(), value.into())).collect(),
            conditions: status.conditions,
        })
    }

    /// The value of a label.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels.get(key).map(String::as_str)
    }

    /// The status of a condition, such as `True`.
    pub fn condition(&self, name: &str) -> Option<&str> {
        self.conditions.iter().find(|condition| condition.r#type == name).map(|condition| condition.status.as_str())
    }

    /// Whether its Ready condition holds.
    pub fn is_ready(&self) -> bool {
        self.condition("Ready") == Some("True")
    }
}

/// Terms of which a node must meet one.
#[derive(Clone, Debug, PartialEq, Hash, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NodeSelector {
    node_selector_terms: Vec<NodeTerm>,
}

impl NodeSelector {
    /// Whether it picks a node.
    pub fn matches(&self, node: &Node) -> bool {
        self.node_selector_terms.iter().any(|term| term.matches(node))
    }

    /// Whether every term names its nodes, and none names this one.
    pub fn rules_out_by_name(&self, node: &Node) -> bool {
        let names_others = |field: &Requirement| field.operator == Operator::In && !field.matches(Some(&node.name));
        self.node_selector_terms.iter().all(|term| term.match_fields.iter().any(names_others))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct NodeTerm {
    match_expressions: Vec<Requirement>,
    /// The name is the only field that can be asked for.
    match_fields: Vec<Requirement>,
}

impl NodeTerm {
    /// An empty term picks no node.
    pub fn matches(&self, node: &Node) -> bool {
        !(self.match_expressions.is_empty() && self.match_fields.is_empty())
            && self.match_expressions.iter().all(|label| label.matches(node.label(&label.key)))
            && self.match_fields.iter().all(|field| field.matches(Some(&node.name)))
    }
}
