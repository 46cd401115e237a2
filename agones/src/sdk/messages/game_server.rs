//! A GameServer as its game sees it.

use std::collections::BTreeMap;

use coracle_registry::Record;
use coracle_schema::time::Time;
use prost::Message;
use serde::Serialize;

use crate::{
    rpc::gateway::int64,
    sdk::{Outcome, session::failure},
    server,
};

#[derive(Clone, Message, Serialize)]
pub(crate) struct GameServer {
    #[prost(message, optional, tag = 1)]
    object_meta: Option<ObjectMeta>,
    #[prost(message, optional, tag = 2)]
    spec: Option<Spec>,
    #[prost(message, optional, tag = 3)]
    status: Option<Status>,
}

#[derive(Clone, Message, Serialize)]
struct ObjectMeta {
    #[prost(string, tag = 1)]
    name: String,
    #[prost(string, tag = 2)]
    namespace: String,
    #[prost(string, tag = 3)]
    uid: String,
    #[prost(string, tag = 4)]
    resource_version: String,
    #[prost(int64, tag = 5)]
    #[serde(with = "int64")]
    generation: i64,
    #[prost(int64, tag = 6)]
    #[serde(with = "int64")]
    creation_timestamp: i64,
    #[prost(int64, tag = 7)]
    #[serde(with = "int64")]
    deletion_timestamp: i64,
    #[prost(btree_map = "string, string", tag = 8)]
    annotations: BTreeMap<String, String>,
    #[prost(btree_map = "string, string", tag = 9)]
    labels: BTreeMap<String, String>,
}

#[derive(Clone, Message, Serialize)]
struct Spec {
    #[prost(message, optional, tag = 1)]
    health: Option<Health>,
}

#[derive(Clone, Message, Serialize)]
struct Health {
    #[prost(bool, tag = 1)]
    disabled: bool,
    #[prost(uint32, tag = 2)]
    period_seconds: u32,
    #[prost(uint32, tag = 3)]
    failure_threshold: u32,
    #[prost(uint32, tag = 4)]
    initial_delay_seconds: u32,
}

#[derive(Clone, Message, Serialize)]
struct Status {
    #[prost(string, tag = 1)]
    state: String,
    #[prost(string, tag = 2)]
    address: String,
    #[prost(message, repeated, tag = 7)]
    addresses: Vec<Address>,
    #[prost(message, repeated, tag = 3)]
    ports: Vec<Port>,
    #[prost(message, optional, tag = 4)]
    players: Option<Players>,
    #[prost(btree_map = "string, message", tag = 5)]
    counters: BTreeMap<String, Counter>,
    #[prost(btree_map = "string, message", tag = 6)]
    lists: BTreeMap<String, List>,
}

#[derive(Clone, Message, Serialize)]
struct Address {
    #[prost(string, tag = 1)]
    #[serde(rename = "type")]
    kind: String,
    #[prost(string, tag = 2)]
    address: String,
}

#[derive(Clone, Message, Serialize)]
struct Port {
    #[prost(string, tag = 1)]
    name: String,
    #[prost(int32, tag = 2)]
    port: i32,
}

#[derive(Clone, Message, Serialize)]
struct Players {
    #[prost(int64, tag = 1)]
    #[serde(with = "int64")]
    count: i64,
    #[prost(int64, tag = 2)]
    #[serde(with = "int64")]
    capacity: i64,
    #[prost(string, repeated, tag = 3)]
    ids: Vec<String>,
}

#[derive(Clone, PartialEq, Message, Serialize)]
struct Counter {
    #[prost(int64, tag = 1)]
    #[serde(with = "int64")]
    count: i64,
    #[prost(int64, tag = 2)]
    #[serde(with = "int64")]
    capacity: i64,
}

#[derive(Clone, PartialEq, Message, Serialize)]
struct List {
    #[prost(int64, tag = 1)]
    #[serde(with = "int64")]
    capacity: i64,
    #[prost(string, repeated, tag = 2)]
    values: Vec<String>,
}

impl GameServer {
    pub(crate) fn of(record: &Record) -> Outcome<Self> {
        let server::GameServer { metadata, spec, status } = server::GameServer::of(record).map_err(failure)?;
        let unix_seconds = |time: Option<Time>| time.map_or(0, |time| time.timestamp());
        let object_meta = ObjectMeta {
            name: record.name().into(),
            namespace: record.namespace().into(),
            uid: record.uid().into(),
            resource_version: record.revision().to_string(),
            generation: metadata.generation,
            creation_timestamp: unix_seconds(metadata.creation_timestamp),
            deletion_timestamp: unix_seconds(metadata.deletion_timestamp),
            annotations: metadata.annotations,
            labels: record.labels().map(|(key, value)| (key.into(), value.into())).collect(),
        };
        let server::Health { disabled, period_seconds, failure_threshold, initial_delay_seconds } = spec.health;
        let spec = Spec { health: Some(Health { disabled, period_seconds, failure_threshold, initial_delay_seconds }) };
        Ok(Self { object_meta: Some(object_meta), spec: Some(spec), status: Some(status.into()) })
    }
}

impl From<server::Status> for Status {
    fn from(status: server::Status) -> Self {
        let address = |server::Address { kind, address }| Address { kind, address };
        let port = |server::StatusPort { name, port }| Port { name, port: port.try_into().unwrap_or_default() };
        let counter = |(name, server::Counter { count, capacity })| (name, Counter { count, capacity });
        let list = |(name, server::List { capacity, values })| (name, List { capacity, values });
        Self {
            state: status.state.name().into(),
            address: status.address,
            addresses: status.addresses.into_iter().map(address).collect(),
            ports: status.ports.into_iter().map(port).collect(),
            players: status.players.map(|server::Players { count, capacity, ids }| Players { count, capacity, ids }),
            counters: status.counters.into_iter().map(counter).collect(),
            lists: status.lists.into_iter().map(list).collect(),
        }
    }
}
