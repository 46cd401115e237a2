//! The SDK's messages: each field with its number on the wire and its form in JSON.

mod game_server;

pub(super) use game_server::GameServer;
use prost::Message;
use serde::{Deserialize, Serialize};

use crate::rpc::gateway::int64;

#[derive(Clone, Message, Serialize, Deserialize)]
pub(super) struct Empty {}

#[derive(Clone, Message, Deserialize)]
#[serde(default)]
pub(super) struct KeyValue {
    #[prost(string, tag = 1)]
    pub key: String,
    #[prost(string, tag = 2)]
    pub value: String,
}

#[derive(Clone, Message, Deserialize)]
#[serde(default)]
pub(super) struct Duration {
    #[prost(int64, tag = 1)]
    #[serde(with = "int64")]
    pub seconds: i64,
}

#[derive(Clone, Message, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Count {
    #[prost(int64, tag = 1)]
    #[serde(with = "int64")]
    pub count: i64,
}

#[derive(Clone, Message, Serialize)]
pub(super) struct Bool {
    #[prost(bool, tag = 1)]
    pub bool: bool,
}

#[derive(Clone, Message, Deserialize)]
#[serde(default)]
pub(super) struct PlayerId {
    #[prost(string, tag = 1)]
    #[serde(rename = "playerID")]
    pub id: String,
}

#[derive(Clone, Message, Serialize)]
pub(super) struct PlayerIdList {
    #[prost(string, repeated, tag = 1)]
    pub list: Vec<String>,
}

#[derive(Clone, Message)]
pub(super) struct Name {
    #[prost(string, tag = 1)]
    pub name: String,
}

#[derive(Clone, Message, Serialize)]
pub(super) struct Counter {
    #[prost(string, tag = 1)]
    pub name: String,
    #[prost(int64, tag = 2)]
    #[serde(with = "int64")]
    pub count: i64,
    #[prost(int64, tag = 3)]
    #[serde(with = "int64")]
    pub capacity: i64,
}

#[derive(Clone, Message)]
pub(super) struct UpdateCounter {
    #[prost(message, optional, tag = 1)]
    pub update: Option<CounterUpdate>,
}

#[derive(Clone, Message, Deserialize)]
#[serde(default)]
pub(super) struct CounterUpdate {
    #[prost(string, tag = 1)]
    pub name: String,
    #[prost(message, optional, tag = 2)]
    #[serde(deserialize_with = "int64::some")]
    pub count: Option<i64>,
    #[prost(message, optional, tag = 3)]
    #[serde(deserialize_with = "int64::some")]
    pub capacity: Option<i64>,
    #[prost(int64, tag = 4)]
    #[serde(rename = "countDiff", with = "int64")]
    pub count_diff: i64,
}

#[derive(Clone, Message, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct List {
    #[prost(string, tag = 1)]
    pub name: String,
    #[prost(int64, tag = 2)]
    #[serde(with = "int64")]
    pub capacity: i64,
    #[prost(string, repeated, tag = 3)]
    pub values: Vec<String>,
}

#[derive(Clone, Message)]
pub(super) struct UpdateList {
    #[prost(message, optional, tag = 1)]
    pub list: Option<List>,
    #[prost(message, optional, tag = 2)]
    pub update_mask: Option<FieldMask>,
}

#[derive(Clone, Message)]
pub(super) struct FieldMask {
    #[prost(string, repeated, tag = 1)]
    pub paths: Vec<String>,
}

#[derive(Clone, Message, Deserialize)]
#[serde(default)]
pub(super) struct ListValue {
    #[prost(string, tag = 1)]
    pub name: String,
    #[prost(string, tag = 2)]
    pub value: String,
}
