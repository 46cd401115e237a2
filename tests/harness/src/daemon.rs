//! Server processes.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

/// A server process that logs to a file and is killed when dropped.
pub struct Daemon {
    child: Child,
    log: PathBuf,
}

impl Daemon {
    /// Starts the command.
    pub fn start(command: &mut Command, log: &Path) -> Result<Self> {
        let file = File::create(log)?;
        let child = command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file).spawn();
        Ok(Self { child: child.with_context(|| format!("cannot run {:?}", command.get_program()))?, log: log.into() })
    }

    /// The process id.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Probes until it succeeds. The pause is a hundredth of the time so far, which bounds both the
    /// error of a start-up measurement and the load that probing adds.
    pub fn wait_until<T>(&mut self, mut probe: impl FnMut() -> Result<T>) -> Result<T> {
        let began = Instant::now();
        loop {
            let error = match probe() {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
            if self.child.try_wait()?.is_some() || began.elapsed() > Duration::from_secs(120) {
                bail!("not ready: {error:#}\n{}", std::fs::read_to_string(&self.log)?);
            }
            std::thread::sleep(began.elapsed() / 100);
        }
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        end(&mut self.child);
    }
}

/// Kills a child and reaps it.
pub fn end(child: &mut Child) {
    // Both fail only if the process has already ended.
    let _ = child.kill();
    let _ = child.wait();
}
