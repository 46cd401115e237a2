//! The `coracle` binary, running.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::{Client, Daemon, Endpoint};

/// A `coracle serve` on a free port, killed when dropped.
pub struct Served {
    /// What its kubeconfig says.
    pub endpoint: Endpoint,
    /// From starting it to the first 200 from `/readyz`.
    pub ready_after: Duration,
    /// The process.
    pub daemon: Daemon,
}

impl Served {
    /// Runs `coracle serve` in a folder, which gets its `kubeconfig` and its log, and waits until it is ready.
    pub fn start(binary: &Path, folder: &Path, flags: &[&str]) -> Result<Self> {
        let kubeconfig = folder.join("kubeconfig");
        // One from an earlier run would pass for readiness until the server removed it.
        if kubeconfig.exists() {
            fs::remove_file(&kubeconfig)?;
        }
        let mut command = Command::new(binary);
        command.current_dir(folder).args(["serve", "--port", "0", "--kubeconfig"]).arg(&kubeconfig).args(flags);
        let began = Instant::now();
        let mut daemon = Daemon::start(&mut command, &folder.join("coracle.log"))?;
        daemon.wait_until(|| Ok(fs::metadata(&kubeconfig)?))?;
        let endpoint = Endpoint::from_kubeconfig(&kubeconfig)?;
        Client::new(&endpoint)?.get("/readyz")?;
        Ok(Self { endpoint, ready_after: began.elapsed(), daemon })
    }
}
