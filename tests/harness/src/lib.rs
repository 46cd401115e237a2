//! Plays scenarios against a Kubernetes API server, and compares its answers with recorded ones.
//!
//! The recorder and the replay test share every line of this, so a difference between a recording
//! and a replay is a difference between the servers. `docs/testing.md` describes the file format.

mod client;
pub mod compare;
mod config_maps;
pub mod consistency;
mod daemon;
mod diff;
pub mod durability;
mod envtest;
pub mod etcd;
mod field_path;
pub mod images;
mod mask;
mod play;
mod protobuf;
mod real_etcd;
mod recording;
mod scenario;
mod served;
mod shell;
mod webhook;

use std::path::Path;

pub use client::{Client, Endpoint, Reply};
pub use daemon::{Daemon, free_ports};
pub use envtest::Envtest;
pub use play::{Server, play};
pub use real_etcd::RealEtcd;
pub use recording::Recording;
pub use scenario::{Scenario, read_yaml};
pub use served::Served;
pub use shell::{Job, Outcome, Shell};
pub use webhook::self_signed_tls;

/// The variable through which `cargo xtask interop` tells the tests where the outside programs are.
pub const PROGRAMS_VARIABLE: &str = "CORACLE_INTEROP_PROGRAMS";

/// The variable through which it tells them where it is itself.
pub const XTASK_VARIABLE: &str = "CORACLE_INTEROP_XTASK";

/// The root of the repository.
pub fn repository() -> &'static Path {
    let harness = Path::new(env!("CARGO_MANIFEST_DIR"));
    harness.ancestors().nth(2).unwrap_or(harness)
}
