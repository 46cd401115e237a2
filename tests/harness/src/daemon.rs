//! Server processes.

use std::fs::File;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::client::PATIENCE;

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
    pub fn wait_until<T>(&mut self, probe: impl FnMut() -> Result<T>) -> Result<T> {
        self.probe(|waited| waited / 100, probe)
    }

    /// Probes until it succeeds, at a launcher's interval.
    pub fn poll<T>(&mut self, interval: Duration, probe: impl FnMut() -> Result<T>) -> Result<T> {
        self.probe(|_| interval, probe)
    }

    /// Kills it, as dropping it does.
    pub fn kill(&mut self) {
        end(&mut self.child);
    }

    /// Sends SIGTERM, and waits for the end.
    pub fn terminate(mut self) -> Result<()> {
        #[cfg(unix)]
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), rustix::process::Signal::TERM)?;
        let began = Instant::now();
        while self.child.try_wait()?.is_none() {
            ensure!(began.elapsed() < PATIENCE, "it has not ended {PATIENCE:?} after SIGTERM");
            std::thread::sleep(began.elapsed() / 100);
        }
        Ok(())
    }

    fn probe<T>(&mut self, pause: impl Fn(Duration) -> Duration, mut probe: impl FnMut() -> Result<T>) -> Result<T> {
        let began = Instant::now();
        loop {
            let error = match probe() {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
            if self.child.try_wait()?.is_some() || began.elapsed() > Duration::from_secs(120) {
                bail!("not ready: {error:#}\n{}", std::fs::read_to_string(&self.log)?);
            }
            std::thread::sleep(pause(began.elapsed()));
        }
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Kills a child and reaps it.
pub fn end(child: &mut Child) {
    // Both fail only if the process has already ended.
    let _ = child.kill();
    let _ = child.wait();
}

/// Loopback ports, all different, that were free a moment ago.
pub fn free_ports<const N: usize>() -> Result<[u16; N]> {
    let mut held = Vec::new();
    let mut ports = [0; N];
    for port in &mut ports {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        *port = listener.local_addr()?.port();
        held.push(listener);
    }
    Ok(ports)
}
