//! What a kubelet reads of a Pod.

use std::collections::BTreeMap;

use coracle_schema::Quantity;
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{
    references::{EnvVar, Source, Volume},
    status::Status,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Pod {
    pub metadata: Metadata,
    pub spec: Spec,
    pub status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    pub generation: i64,
    pub deletion_grace_period_seconds: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    pub restart_policy: RestartPolicy,
    pub host_network: bool,
    pub active_deadline_seconds: Option<i64>,
    pub termination_grace_period_seconds: i64,
    pub readiness_gates: Vec<ReadinessGate>,
    pub resources: Resources,
    pub security_context: Security,
    pub volumes: Vec<Volume>,
    pub init_containers: Vec<Container>,
    pub containers: Vec<Container>,
    pub ephemeral_containers: Vec<Container>,
}

impl Spec {
    /// The init containers, the main ones and the ephemeral ones, in that order.
    pub fn all_containers(&self) -> impl Iterator<Item = (&Container, Role)> {
        let role = |init: &Container| if init.restart_policy.is_some() { Role::Sidecar } else { Role::Init };
        (self.init_containers.iter().map(move |init| (init, role(init))))
            .chain(self.containers.iter().map(|main| (main, Role::Main)))
            .chain(self.ephemeral_containers.iter().map(|guest| (guest, Role::Ephemeral)))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum RestartPolicy {
    #[default]
    Always,
    OnFailure,
    Never,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Init,
    Sidecar,
    Main,
    Ephemeral,
}

impl Role {
    /// Whether a container that has ended with a code runs again.
    pub fn restarts(self, policy: RestartPolicy, exit_code: i32) -> bool {
        match (self, policy) {
            (Self::Sidecar, _) | (Self::Main, RestartPolicy::Always) => true,
            (Self::Ephemeral, _) | (_, RestartPolicy::Never) => false,
            (Self::Init | Self::Main, _) => exit_code != 0,
        }
    }

    /// Whether the Pod's readiness depends on it.
    pub fn serves(self) -> bool {
        matches!(self, Self::Sidecar | Self::Main)
    }

    /// The list in the Pod's spec that it is in.
    pub fn list(self) -> &'static str {
        match self {
            Self::Init | Self::Sidecar => "initContainers",
            Self::Main => "containers",
            Self::Ephemeral => "ephemeralContainers",
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReadinessGate {
    pub condition_type: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Container {
    pub name: String,
    pub image: String,
    pub image_pull_policy: String,
    restart_policy: Option<IgnoredAny>,
    pub readiness_probe: Option<IgnoredAny>,
    pub startup_probe: Option<IgnoredAny>,
    pub env: Vec<EnvVar>,
    pub env_from: Vec<Source>,
    pub resources: Resources,
    pub security_context: Security,
    pub resize_policy: Vec<ResizePolicy>,
    pub volume_mounts: Vec<Mount>,
    pub volume_devices: Vec<Mount>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Security {
    pub run_as_non_root: Option<bool>,
    pub run_as_user: Option<i64>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Resources {
    pub limits: BTreeMap<String, Quantity>,
    pub requests: BTreeMap<String, Quantity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ResizePolicy {
    pub resource_name: String,
    pub restart_policy: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Mount {
    pub name: String,
    mount_path: String,
    read_only: bool,
    recursive_read_only: Option<String>,
    #[serde(skip_serializing)]
    pub sub_path_expr: Option<String>,
}

impl Mount {
    /// As a status shows it, where a read-only mount always says how deep that goes.
    pub fn as_mounted(&self) -> Self {
        let is_recursive = self.recursive_read_only.as_deref().is_some_and(|mode| mode != "Disabled");
        let depth = if is_recursive { "Enabled" } else { "Disabled" };
        Self { recursive_read_only: self.read_only.then(|| depth.into()), sub_path_expr: None, ..self.clone() }
    }
}
