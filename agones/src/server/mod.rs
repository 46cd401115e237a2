//! A typed view of a GameServer. It leaves out the Pod template, which is most of the object.
#![allow(missing_docs, reason = "each field is the GameServer's field of that name")]

mod tracked;

use std::collections::BTreeMap;

use chrono::SecondsFormat;
use coracle_registry::Record;
use coracle_schema::{Object, Result, Tree, time::Time};
use serde::{Deserialize, Deserializer, Serialize};
pub use tracked::{Counter, List, MAX_LIST_CAPACITY, Players};

use crate::names;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct GameServer {
    pub metadata: Metadata,
    pub spec: Spec,
    pub status: Status,
}

impl GameServer {
    /// Reads a stored GameServer.
    pub fn of(record: &Record) -> Result<Self> {
        record.view()
    }

    /// The value of one annotation.
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata.annotations.get(key).map(String::as_str)
    }

    /// Where the server runs, if that is outside the cluster.
    pub fn dev_address(&self) -> Option<&str> {
        self.annotation(names::DEV_ADDRESS)
    }

    /// Whether a test or a real game calls its SDK, in place of the simulated game.
    pub fn is_manual(&self) -> bool {
        self.annotation(names::GAME) == Some(names::MANUAL)
    }

    /// Whether it is deleted, or is about to be.
    pub fn is_leaving(&self) -> bool {
        self.metadata.deletion_timestamp.is_some() || self.status.state == State::Shutdown
    }
}

/// What a [`Record`] does not tell without parsing.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    pub generation: i64,
    pub creation_timestamp: Option<Time>,
    pub deletion_timestamp: Option<Time>,
    pub annotations: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    pub container: String,
    #[serde(deserialize_with = "or_empty")]
    pub ports: Vec<Port>,
    pub health: Health,
    pub scheduling: String,
    pub sdk_server: SdkServer,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Port {
    pub name: String,
    pub range: String,
    pub port_policy: PortPolicy,
    pub protocol: String,
    pub container: String,
    pub container_port: u16,
    pub host_port: u16,
}

impl Port {
    /// The number that clients connect to.
    pub fn public(&self) -> u16 {
        if self.port_policy == PortPolicy::None { self.container_port } else { self.host_port }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum PortPolicy {
    #[default]
    Dynamic,
    Passthrough,
    Static,
    None,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Health {
    pub disabled: bool,
    pub initial_delay_seconds: u32,
    pub period_seconds: u32,
    pub failure_threshold: u32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SdkServer {
    pub log_level: String,
    pub grpc_port: u16,
    pub http_port: u16,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    pub state: State,
    pub address: String,
    #[serde(deserialize_with = "or_empty")]
    pub addresses: Vec<Address>,
    #[serde(deserialize_with = "or_empty")]
    pub ports: Vec<StatusPort>,
    pub node_name: String,
    /// As text, since the schema takes forms that are no time to Agones.
    pub reserved_until: Option<String>,
    pub players: Option<Players>,
    #[serde(deserialize_with = "or_empty")]
    pub counters: BTreeMap<String, Counter>,
    #[serde(deserialize_with = "or_empty")]
    pub lists: BTreeMap<String, List>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Address {
    #[serde(rename = "type")]
    pub kind: String,
    pub address: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatusPort {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub port: i64,
}

/// Where a server is in its life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum State {
    /// A client has written the server without one.
    #[default]
    Unset,
    PortAllocation,
    Creating,
    Starting,
    Scheduled,
    RequestReady,
    Ready,
    Reserved,
    Allocated,
    Shutdown,
    Unhealthy,
    Error,
}

impl State {
    /// The state as `status.state` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unset => "",
            Self::PortAllocation => "PortAllocation",
            Self::Creating => "Creating",
            Self::Starting => "Starting",
            Self::Scheduled => "Scheduled",
            Self::RequestReady => "RequestReady",
            Self::Ready => "Ready",
            Self::Reserved => "Reserved",
            Self::Allocated => "Allocated",
            Self::Shutdown => "Shutdown",
            Self::Unhealthy => "Unhealthy",
            Self::Error => "Error",
        }
    }

    /// Whether the server is still on its way to `Ready`.
    pub fn is_before_ready(self) -> bool {
        (Self::PortAllocation..Self::Ready).contains(&self)
    }

    /// Puts a GameServer in this state.
    pub fn write(self, server: &mut Object) {
        server.set("status.state", self.name());
    }
}

/// Makes a GameServer `Allocated`, and notes when.
pub fn mark_allocated(server: &mut Object, now: Time) {
    State::Allocated.write(server);
    server.set_annotation(names::LAST_ALLOCATED, &now.to_rfc3339_opts(SecondsFormat::AutoSi, true));
}

/// Reads `null` as an empty collection, as Go does.
pub(crate) fn or_empty<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(from: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}
