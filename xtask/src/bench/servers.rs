//! The two servers behind one interface.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use coracle_harness::{Client, Endpoint, RealEtcd, Served};
use tempfile::TempDir;

use crate::reference::{ControlPlane, Options, Programs, stand_in};

/// Enough for 5,000 Pods.
const NODES: u32 = 10;
const DURABLE: [&str; 4] = ["--data-dir", "data", "--controllers", "none"];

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
                    Setup::Durable => &DURABLE,
                    Setup::OnEtcd => &["--etcd-servers", &urls, "--controllers", "none"],
                    Setup::Cluster => &["--in-memory", "--nodes", &NODES.to_string()],
                };
                let folder = tempfile::tempdir()?;
                Ok(Server::Coracle { served: Served::start(binary, folder.path(), flags)?, _etcd: etcd, folder })
            }
        }
    }

    /// Kills a durable server, and starts it again on its data.
    pub fn restart(&self, server: &mut Server) -> Result<()> {
        match (self, server) {
            (Self::Real(programs), Server::Real(plane)) => plane.restart(programs),
            (Self::Coracle(binary), Server::Coracle { served, folder, .. }) => {
                served.daemon.kill();
                *served = Served::start(binary, folder.path(), &DURABLE)?;
                Ok(())
            }
            _ => bail!("another program started that server"),
        }
    }
}

/// A running server, stopped when dropped.
pub enum Server {
    Real(ControlPlane),
    Coracle { served: Served, _etcd: Option<RealEtcd>, folder: TempDir },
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

    /// The ids of its processes.
    pub fn pids(&self) -> Vec<u32> {
        match self {
            Self::Real(plane) => plane.pids(),
            Self::Coracle { served, .. } => vec![served.daemon.pid()],
        }
    }
}
