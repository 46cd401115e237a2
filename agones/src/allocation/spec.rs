//! A GameServerAllocation's spec. It is read, defaulted and echoed as Agones' Go type does it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{census::Priority, fleets::view::MetadataPatch};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Spec {
    pub multi_cluster_setting: MultiCluster,
    pub required: Selector,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub preferred: Vec<Selector>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub priorities: Vec<Priority>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub selectors: Vec<Selector>,
    pub scheduling: String,
    pub metadata: MetadataPatch,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, CounterAction>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub lists: BTreeMap<String, ListAction>,
}

impl Spec {
    pub fn apply_defaults(&mut self) {
        let fill = |text: &mut String, default: &str| {
            if text.is_empty() {
                default.clone_into(text);
            }
        };
        fill(&mut self.scheduling, "Packed");
        self.priorities.iter_mut().for_each(|priority| fill(&mut priority.order, "Ascending"));
        let deprecated = self.preferred.iter_mut().chain([&mut self.required]).filter(|_| self.selectors.is_empty());
        for selector in deprecated.collect::<Vec<_>>().into_iter().chain(&mut self.selectors) {
            selector.game_server_state.get_or_insert_with(|| "Ready".into());
        }
    }

    /// Without `selectors`, the deprecated fields stand in for them.
    pub fn adopt_deprecated_selectors(&mut self) {
        if self.selectors.is_empty() {
            self.selectors = self.preferred.iter().chain([&self.required]).cloned().collect();
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct MultiCluster {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub enabled: bool,
    pub policy_selector: Labels,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Labels {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub match_labels: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub match_expressions: Vec<Value>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Selector {
    #[serde(flatten)]
    pub labels: Labels,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_server_state: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, CounterSelector>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub lists: BTreeMap<String, ListSelector>,
}

/// A maximum of zero is none.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct CounterSelector {
    pub min_count: i64,
    pub max_count: i64,
    pub min_available: i64,
    pub max_available: i64,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ListSelector {
    pub contains_value: String,
    pub min_available: i64,
    pub max_available: i64,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct CounterAction {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capacity: Option<i64>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ListAction {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub add_values: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub delete_values: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capacity: Option<i64>,
}
