//! The two servers behind one interface.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use coracle_harness::{Client, Endpoint, RealEtcd, Served};
use tempfile::TempDir;

use crate::reference::{ControlPlane, Options, Programs, stand_in};

/// Enough for 5,000 Pods.
const NODES: u32 = 10;

/// How a server is run. The real one has controllers only with nodes, and syncs to disk only when durable.
#[derive(Clone, Copy, PartialEq)]
pub enum Setup {
    /// In memory, and otherwise as a user gets it.
    Default,
    /// As the default, with this many nodes.
    Nodes(u32),
    /// In memory, without controllers.
    Bare,
    /// On disk, without controllers.
    Durable,
    /// On a real etcd that syncs to disk, without controllers.
    OnEtcd,
    /// In memory, with controllers and [`NODES`] nodes.
    Cluster,
}

/// A server that can be started.
pub enum Contender {
    Real(Programs),
    Coracle(PathBuf),
}

impl Contender {
    pub fn start(&self, setup: Setup) -> Result<Server> {
        match self {
            Self::Real(programs) => {
                let options = Options {
                    fsync: matches!(setup, Setup::Durable | Setup::OnEtcd),
                    controllers: setup == Setup::Cluster,
                };
                let plane = ControlPlane::start(programs, options)?;
                if options.controllers {
                    stand_in::register(&Client::new(&plane.endpoint)?, NODES)?;
                }
                Ok(Server::Real(plane))
            }
            Self::Coracle(binary) => {
                let start_etcd = || RealEtcd::start(&Programs::install()?.folder(), 1, &[]);
                let etcd = (setup == Setup::OnEtcd).then(start_etcd).transpose()?;
                let urls = etcd.as_ref().map(RealEtcd::urls).unwrap_or_default();
                let flags: &[&str] = match setup {
                    Setup::Nodes(count) => &["--in-memory", "--nodes", &count.to_string()],
                    Setup::Default => &["--in-memory"],
                    Setup::Bare => &["--in-memory", "--controllers", "none"],
                    Setup::Durable => &["--data-dir", "data", "--controllers", "none"],
                    Setup::OnEtcd => &["--etcd-servers", &urls, "--controllers", "none"],
                    Setup::Cluster => &["--in-memory", "--nodes", &NODES.to_string()],
                };
                let folder = tempfile::tempdir()?;
                Ok(Server::Coracle {
                    served: Served::start(binary, folder.path(), flags)?,
                    _etcd: etcd,
                    _folder: folder,
                })
            }
        }
    }
}

/// A running server, stopped when dropped.
pub enum Server {
    Real(ControlPlane),
    Coracle { served: Served, _etcd: Option<RealEtcd>, _folder: TempDir },
}

impl Server {
    pub fn endpoint(&self) -> &Endpoint {
        match self {
            Self::Real(plane) => &plane.endpoint,
            Self::Coracle { served, .. } => &served.endpoint,
        }
    }

    pub fn ready_after(&self) -> Duration {
        match self {
            Self::Real(plane) => plane.ready_after,
            Self::Coracle { served, .. } => served.ready_after,
        }
    }

    /// The resident memory of all its processes.
    pub fn resident_bytes(&self) -> Result<f64> {
        let pids = match self {
            Self::Real(plane) => plane.pids(),
            Self::Coracle { served, .. } => vec![served.daemon.pid()],
        };
        pids.into_iter().map(resident_bytes).sum()
    }
}

pub fn resident_bytes(pid: u32) -> Result<f64> {
    resident_bytes_in(&fs::read_to_string(format!("/proc/{pid}/status"))?)
}

/// Reads the text of a process's `status` file.
pub fn resident_bytes_in(status: &str) -> Result<f64> {
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
    Ok(kibibytes.context("the process has no VmRSS")?.trim().parse::<f64>()? * 1024.0)
}
