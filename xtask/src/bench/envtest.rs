//! Times what envtest's Start and Stop do.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use coracle_harness::Envtest;

use super::servers::Contender;
use crate::process::output;

/// From the first `--help` until both programs have ended, with envtest's poll every 100 ms.
pub fn milliseconds(contender: &Contender) -> Result<f64> {
    match contender {
        Contender::Real(programs) => start_and_stop(&programs.folder()),
        Contender::Coracle(binary) => {
            let assets = tempfile::tempdir()?;
            output(Command::new(binary).arg("envtest").arg(assets.path()))?;
            start_and_stop(assets.path())
        }
    }
}

fn start_and_stop(assets: &Path) -> Result<f64> {
    let began = Instant::now();
    let envtest = Envtest::start(assets)?;
    let apiserver = envtest.launch(&mut envtest.apiserver()?)?;
    envtest.user("admin", "system:masters")?.get("/api/v1/namespaces/default")?;
    apiserver.terminate()?;
    envtest.etcd.terminate()?;
    Ok(began.elapsed().as_secs_f64() * 1e3)
}
