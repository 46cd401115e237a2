//! What a PodBehavior can say about a container.

use std::{net::SocketAddr, sync::Arc};

use chrono::TimeDelta;
use coracle_schema::{Quantity, go};
use serde::{Deserialize, Deserializer, de};

/// A length of time on the cluster's clock, written as Go does: `1m30s`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Delay(pub TimeDelta);

impl<'de> Deserialize<'de> for Delay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let nanoseconds = go::parse_duration(&String::deserialize(deserializer)?).map_err(de::Error::custom)?;
        Ok(Self(TimeDelta::nanoseconds(nanoseconds)))
    }
}

/// What is scripted for one container. The default scripts nothing.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Behavior {
    /// Why its image cannot be pulled.
    pub image_pull_error: Option<String>,
    /// How long it takes to start.
    pub start_after: Option<Delay>,
    /// Whether it becomes ready.
    pub ready: Option<bool>,
    /// How long it runs before it is ready.
    pub ready_after: Option<Delay>,
    /// How it ends of its own accord.
    pub exit: Option<Exit>,
    /// How it ends when it is told to.
    pub stop: Option<Stop>,
    /// What it uses while it runs.
    pub usage: Option<Usage>,
    logs: Option<Arc<[LogLine]>>,
    exec: Option<Arc<[ExecAnswer]>>,
    ports: Option<Arc<[Port]>>,
}

impl Behavior {
    /// What each run of it writes.
    pub fn logs(&self) -> &[LogLine] {
        self.logs.as_deref().unwrap_or_default()
    }

    /// The first answer that is scripted for a command.
    pub fn answer(&self, command: &[impl AsRef<str>]) -> Option<&ExecAnswer> {
        let asked = command.iter().map(AsRef::as_ref);
        let fits = |answer: &&ExecAnswer| answer.command.is_empty() || answer.command.iter().eq(asked.clone());
        self.exec.as_deref()?.iter().find(fits)
    }

    /// The loopback address that stands behind one of its ports.
    pub fn address_behind(&self, container_port: u16) -> Option<SocketAddr> {
        let port = self.ports.as_deref()?.iter().find(|port| port.container_port == container_port)?;
        // Admission has refused any other, but an object may reach storage by other ways.
        Some(port.address).filter(|address| address.ip().is_loopback())
    }

    /// These settings, and another's where these have none.
    pub(super) fn or(self, other: &Self) -> Self {
        let other = other.clone();
        Self {
            image_pull_error: self.image_pull_error.or(other.image_pull_error),
            start_after: self.start_after.or(other.start_after),
            ready: self.ready.or(other.ready),
            ready_after: self.ready_after.or(other.ready_after),
            exit: self.exit.or(other.exit),
            stop: self.stop.or(other.stop),
            usage: self.usage.or(other.usage),
            logs: self.logs.or(other.logs),
            exec: self.exec.or(other.exec),
            ports: self.ports.or(other.ports),
        }
    }
}

/// How a container ends of its own accord.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Exit {
    /// How long each run lasts.
    pub after: Delay,
    /// Its exit code.
    pub code: i32,
    /// Whether it is killed for lack of memory, with code 137.
    pub oom_killed: bool,
    /// Whether it runs until it is stopped, even in a Job or as an init container.
    pub never: bool,
    /// Its termination message.
    pub message: String,
    /// How many of its first runs end so, if not all.
    pub times: Option<i32>,
}

/// How a container ends when it is told to.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Stop {
    /// How long it takes. At the end of its grace period it is killed.
    pub after: Delay,
    /// Its exit code.
    pub code: Option<i32>,
}

/// What a running container uses.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// CPUs.
    pub cpu: Quantity,
    /// Bytes of memory. Above its limit, the container is killed.
    pub memory: Quantity,
}

/// A line of a container's log.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct LogLine {
    /// The line, without its end.
    pub text: String,
    /// How long after the container's start it is written. Lines are in order of this.
    pub after: Delay,
}

/// What a command that is run in a container gives.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ExecAnswer {
    /// The program and its arguments. Without them, this answers any command.
    pub command: Vec<String>,
    /// Its output.
    pub stdout: String,
    /// Its errors.
    pub stderr: String,
    /// Whether it then copies its input to its output, as `cat` does.
    pub echo: bool,
    /// Its exit code.
    pub exit_code: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Port {
    container_port: u16,
    address: SocketAddr,
}
