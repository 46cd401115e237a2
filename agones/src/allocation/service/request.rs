//! The allocator's request, as protobuf and as the gateway's JSON, and the spec that it stands for.

use std::collections::BTreeMap;

use prost::Message;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use crate::{
    allocation::spec::{self, Labels, MultiCluster, Spec},
    census,
    fleets::view::MetadataPatch,
    rpc::gateway::int64,
};

const SCHEDULINGS: [&str; 2] = ["Packed", "Distributed"];
const GAUGES: [&str; 2] = ["Counter", "List"];
const ORDERS: [&str; 2] = ["Ascending", "Descending"];

#[derive(Clone, PartialEq, Message, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct AllocationRequest {
    #[prost(string, tag = "1")]
    pub namespace: String,
    #[prost(message, optional, tag = "2")]
    multi_cluster_setting: Option<MultiClusterSetting>,
    #[prost(message, optional, tag = "3")]
    required_game_server_selector: Option<Selector>,
    #[prost(message, repeated, tag = "4")]
    preferred_game_server_selectors: Vec<Selector>,
    #[prost(int32, tag = "5")]
    #[serde(deserialize_with = "scheduling")]
    scheduling: i32,
    #[prost(message, optional, tag = "6")]
    meta_patch: Option<Metadata>,
    #[prost(message, optional, tag = "7")]
    metadata: Option<Metadata>,
    #[prost(message, repeated, tag = "8")]
    game_server_selectors: Vec<Selector>,
    #[prost(message, repeated, tag = "9")]
    priorities: Vec<Priority>,
    #[prost(btree_map = "string, message", tag = "10")]
    counters: BTreeMap<String, CounterAction>,
    #[prost(btree_map = "string, message", tag = "11")]
    lists: BTreeMap<String, ListAction>,
}

#[derive(Clone, PartialEq, Message, Deserialize)]
#[serde(default)]
struct MultiClusterSetting {
    #[prost(bool, tag = "1")]
    enabled: bool,
}

#[derive(Clone, PartialEq, Message, serde::Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Metadata {
    #[prost(btree_map = "string, string", tag = "1")]
    pub labels: BTreeMap<String, String>,
    #[prost(btree_map = "string, string", tag = "2")]
    pub annotations: BTreeMap<String, String>,
}

#[derive(Clone, PartialEq, Message, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Selector {
    #[prost(btree_map = "string, string", tag = "1")]
    match_labels: BTreeMap<String, String>,
    #[prost(int32, tag = "2")]
    #[serde(deserialize_with = "state")]
    game_server_state: i32,
    #[prost(btree_map = "string, message", tag = "4")]
    counters: BTreeMap<String, CounterSelector>,
    #[prost(btree_map = "string, message", tag = "5")]
    lists: BTreeMap<String, ListSelector>,
}

#[derive(Clone, PartialEq, Message, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CounterSelector {
    #[prost(int64, tag = "1")]
    #[serde(with = "int64")]
    min_count: i64,
    #[prost(int64, tag = "2")]
    #[serde(with = "int64")]
    max_count: i64,
    #[prost(int64, tag = "3")]
    #[serde(with = "int64")]
    min_available: i64,
    #[prost(int64, tag = "4")]
    #[serde(with = "int64")]
    max_available: i64,
}

#[derive(Clone, PartialEq, Message, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ListSelector {
    #[prost(string, tag = "1")]
    contains_value: String,
    #[prost(int64, tag = "2")]
    #[serde(with = "int64")]
    min_available: i64,
    #[prost(int64, tag = "3")]
    #[serde(with = "int64")]
    max_available: i64,
}

#[derive(Clone, PartialEq, Message, Deserialize)]
#[serde(default)]
struct Priority {
    #[prost(int32, tag = "1")]
    #[serde(rename = "type", deserialize_with = "gauge")]
    gauge: i32,
    #[prost(string, tag = "2")]
    key: String,
    #[prost(int32, tag = "3")]
    #[serde(deserialize_with = "order")]
    order: i32,
}

#[derive(Clone, PartialEq, Message, Deserialize)]
#[serde(default)]
struct CounterAction {
    #[prost(message, optional, tag = "1")]
    action: Option<String>,
    #[prost(message, optional, tag = "2")]
    #[serde(deserialize_with = "int64::some")]
    amount: Option<i64>,
    #[prost(message, optional, tag = "3")]
    #[serde(deserialize_with = "int64::some")]
    capacity: Option<i64>,
}

#[derive(Clone, PartialEq, Message, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ListAction {
    #[prost(string, repeated, tag = "1")]
    add_values: Vec<String>,
    #[prost(message, optional, tag = "2")]
    #[serde(deserialize_with = "int64::some")]
    capacity: Option<i64>,
    #[prost(string, repeated, tag = "3")]
    delete_values: Vec<String>,
}

impl From<AllocationRequest> for Spec {
    fn from(request: AllocationRequest) -> Self {
        let Metadata { labels, annotations } = request.metadata.or(request.meta_patch).unwrap_or_default();
        let enabled = request.multi_cluster_setting.is_some_and(|setting| setting.enabled);
        let priority = |Priority { gauge, key, order }| census::Priority {
            gauge: name_of(gauge, GAUGES),
            key,
            order: name_of(order, ORDERS),
        };
        Self {
            multi_cluster_setting: MultiCluster { enabled, ..MultiCluster::default() },
            required: request.required_game_server_selector.map(Into::into).unwrap_or_default(),
            preferred: request.preferred_game_server_selectors.into_iter().map(Into::into).collect(),
            priorities: request.priorities.into_iter().map(priority).collect(),
            selectors: request.game_server_selectors.into_iter().map(Into::into).collect(),
            scheduling: name_of(request.scheduling, SCHEDULINGS),
            metadata: MetadataPatch { labels, annotations },
            counters: map_values(request.counters, |CounterAction { action, amount, capacity }| spec::CounterAction {
                action,
                amount,
                capacity,
            }),
            lists: map_values(request.lists, |ListAction { add_values, capacity, delete_values }| spec::ListAction {
                add_values,
                delete_values,
                capacity,
            }),
        }
    }
}

impl From<Selector> for spec::Selector {
    fn from(selector: Selector) -> Self {
        Self {
            labels: Labels { match_labels: selector.match_labels, ..Labels::default() },
            game_server_state: Some(name_of(selector.game_server_state, ["Ready", "Allocated"])),
            counters: map_values(
                selector.counters,
                |CounterSelector { min_count, max_count, min_available, max_available }| spec::CounterSelector {
                    min_count,
                    max_count,
                    min_available,
                    max_available,
                },
            ),
            lists: map_values(selector.lists, |ListSelector { contains_value, min_available, max_available }| {
                spec::ListSelector { contains_value, min_available, max_available }
            }),
        }
    }
}

pub(super) fn map_values<A, B>(map: BTreeMap<String, A>, convert: impl Fn(A) -> B) -> BTreeMap<String, B> {
    map.into_iter().map(|(key, value)| (key, convert(value))).collect()
}

/// A number that the enumeration does not have stands for its default.
fn name_of(number: i32, [default, other]: [&str; 2]) -> String {
    if number == 1 { other } else { default }.into()
}

/// JSON gives an enumeration by name or by number. As at Agones' gateway, an unknown name is the default.
fn enumeration<'de, D: Deserializer<'de>>(from: D, [_, other]: [&str; 2]) -> Result<i32, D::Error> {
    match Value::deserialize(from)? {
        Value::String(name) => Ok((name == other).into()),
        number => i32::deserialize(number).map_err(D::Error::custom),
    }
}

fn scheduling<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    enumeration(from, SCHEDULINGS)
}

fn state<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    enumeration(from, ["READY", "ALLOCATED"])
}

fn gauge<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    enumeration(from, GAUGES)
}

fn order<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    enumeration(from, ORDERS)
}
