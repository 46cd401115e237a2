//! The allocator's answer, as protobuf and as the gateway's JSON.

use std::collections::BTreeMap;

use prost::Message;
use serde::{Serialize, Serializer};

use super::request::{Metadata, map_values};
use crate::{allocation::resource::SOURCE, census::Server, fleets::view::MetadataPatch};

#[derive(Clone, PartialEq, Message, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AllocationResponse {
    #[prost(string, tag = "2")]
    game_server_name: String,
    #[prost(message, repeated, tag = "3")]
    ports: Vec<Port>,
    #[prost(string, tag = "4")]
    address: String,
    #[prost(string, tag = "5")]
    node_name: String,
    #[prost(string, tag = "6")]
    source: String,
    #[prost(message, optional, tag = "7")]
    metadata: Option<Metadata>,
    #[prost(message, repeated, tag = "8")]
    addresses: Vec<Address>,
    #[prost(btree_map = "string, message", tag = "9")]
    counters: BTreeMap<String, Counter>,
    #[prost(btree_map = "string, message", tag = "10")]
    lists: BTreeMap<String, List>,
}

#[derive(Clone, PartialEq, Message, Serialize)]
struct Port {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(int32, tag = "2")]
    port: i32,
}

#[derive(Clone, PartialEq, Message, Serialize)]
struct Address {
    #[prost(string, tag = "1")]
    #[serde(rename = "type")]
    kind: String,
    #[prost(string, tag = "2")]
    address: String,
}

#[derive(Clone, PartialEq, Message, Serialize)]
struct Counter {
    #[prost(message, optional, tag = "1")]
    #[serde(serialize_with = "as_text")]
    count: Option<i64>,
    #[prost(message, optional, tag = "2")]
    #[serde(serialize_with = "as_text")]
    capacity: Option<i64>,
}

#[derive(Clone, PartialEq, Message, Serialize)]
struct List {
    #[prost(string, repeated, tag = "1")]
    values: Vec<String>,
    #[prost(message, optional, tag = "2")]
    #[serde(serialize_with = "as_text")]
    capacity: Option<i64>,
}

fn as_text<S: Serializer>(number: &Option<i64>, to: S) -> Result<S::Ok, S::Error> {
    number.map(|number| number.to_string()).serialize(to)
}

impl From<Server> for AllocationResponse {
    fn from(Server { record, view }: Server) -> Self {
        let (MetadataPatch { labels, annotations }, status) = (MetadataPatch::of(&record, &view.metadata), view.status);
        let ports = status.ports.into_iter().map(|it| Port { name: it.name, port: it.port.try_into().unwrap_or(0) });
        Self {
            game_server_name: record.name().into(),
            ports: ports.collect(),
            address: status.address,
            node_name: status.node_name,
            source: SOURCE.into(),
            metadata: Some(Metadata { labels, annotations }),
            addresses: status.addresses.into_iter().map(|it| Address { kind: it.kind, address: it.address }).collect(),
            counters: map_values(status.counters, |it| Counter { count: Some(it.count), capacity: Some(it.capacity) }),
            lists: map_values(status.lists, |it| List { values: it.values, capacity: Some(it.capacity) }),
        }
    }
}
