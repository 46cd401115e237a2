//! The part of a Pod's status that its kubelet writes. Zero values are dropped when it is stored.

use std::collections::BTreeMap;

use coracle_schema::{Quantity, time::Time};
use serde::{Deserialize, Serialize};

use super::spec::{Mount, Resources};
use crate::{placement::Phase, pod_condition::Condition};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    pub observed_generation: i64,
    pub phase: Phase,
    pub reason: String,
    pub message: String,
    pub conditions: Vec<Condition>,
    pub nominated_node_name: String,
    pub start_time: Option<Time>,
    #[serde(rename = "hostIP")]
    pub host_ip: String,
    #[serde(rename = "hostIPs")]
    pub host_ips: Vec<Address>,
    #[serde(rename = "podIP")]
    pub pod_ip: String,
    #[serde(rename = "podIPs")]
    pub pod_ips: Vec<Address>,
    pub init_container_statuses: Vec<ContainerStatus>,
    pub container_statuses: Vec<ContainerStatus>,
    pub ephemeral_container_statuses: Vec<ContainerStatus>,
}

impl Status {
    pub fn condition(&self, name: &str) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.r#type == name)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub ip: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ContainerStatus {
    pub name: String,
    pub state: State,
    pub last_state: State,
    pub ready: bool,
    pub started: bool,
    pub restart_count: i32,
    pub image: String,
    #[serde(rename = "imageID")]
    pub image_id: String,
    #[serde(rename = "containerID")]
    pub container_id: String,
    pub allocated_resources: BTreeMap<String, Quantity>,
    pub resources: Option<Resources>,
    pub volume_mounts: Vec<Mount>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "States", into = "States")]
pub enum State {
    #[default]
    None,
    Waiting(Waiting),
    Running(Running),
    Terminated(Terminated),
}

impl State {
    pub fn waiting(reason: &str, message: impl Into<String>) -> Self {
        Self::Waiting(Waiting { reason: reason.into(), message: message.into() })
    }

    pub fn waits_for(&self, reason: &str) -> bool {
        matches!(self, Self::Waiting(waiting) if waiting.reason == reason)
    }

    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running(_))
    }

    pub fn end(&self) -> Option<&Terminated> {
        if let Self::Terminated(end) = self { Some(end) } else { None }
    }
}

/// A state as the API writes it. A client's patch may leave it with more than one member.
#[derive(Default, Serialize, Deserialize)]
struct States {
    waiting: Option<Waiting>,
    running: Option<Running>,
    terminated: Option<Terminated>,
}

impl From<States> for State {
    fn from(States { waiting, running, terminated }: States) -> Self {
        let started_at = running.and_then(|running| running.started_at);
        terminated
            .map(|end| Self::Terminated(Terminated { started_at: end.started_at.or(started_at), ..end }))
            .or(running.map(Self::Running))
            .or(waiting.map(Self::Waiting))
            .unwrap_or_default()
    }
}

impl From<State> for States {
    fn from(state: State) -> Self {
        match state {
            State::None => Self::default(),
            State::Waiting(waiting) => Self { waiting: Some(waiting), ..Self::default() },
            State::Running(running) => Self { running: Some(running), ..Self::default() },
            State::Terminated(end) => Self { terminated: Some(end), ..Self::default() },
        }
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Waiting {
    reason: String,
    message: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Running {
    pub started_at: Option<Time>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Terminated {
    pub exit_code: i32,
    pub signal: i32,
    pub reason: String,
    pub message: String,
    pub started_at: Option<Time>,
    pub finished_at: Option<Time>,
    #[serde(rename = "containerID")]
    pub container_id: String,
}

impl Terminated {
    pub fn with_code(exit_code: i32) -> Self {
        Self { exit_code, ..Self::default() }
    }
}
