//! Runs the command so that signals and the terminal reach it as they would without Coracle.

use std::{
    ffi::c_int,
    fs::{self, File},
    io,
    os::unix::process::{CommandExt, ExitStatusExt},
    path::Path,
    process::{Command, ExitCode, ExitStatus},
    thread,
};

use rustix::{
    io::retry_on_intr,
    process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, wait},
};
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2},
    iterator::{SignalsInfo, exfiltrator::WithOrigin},
    low_level::{emulate_default_handler, siginfo::Origin},
};

use super::janitor::Janitor;
use crate::cli::process::{adopt_orphans, exit_code, kill_orphans};

const PASSED_ON: [c_int; 6] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2];

pub struct Supervisor {
    janitor: Janitor,
}

impl Supervisor {
    /// From now on the folder goes, however this process ends.
    pub fn new(folder: &Path) -> io::Result<Self> {
        adopt_orphans()?;
        Ok(Self { janitor: Janitor::hire(folder)? })
    }

    /// Runs the command to its end, and then kills what it left running.
    pub async fn run(&mut self, mut command: Command) -> io::Result<ExitStatus> {
        let mut signals = SignalsInfo::<WithOrigin>::new(PASSED_ON.into_iter().filter(|number| !is_nohup(*number)))?;
        // Only our own process group may read the terminal and hears its keys. Where there is no terminal, a group
        // apart keeps a signal to ours from reaching the command twice.
        let leads_group = File::open("/dev/tty").is_err();
        if leads_group {
            command.process_group(0);
        }
        let id = Pid::from_child(&self.janitor.mark(&mut command).spawn()?);
        let target = Target { id, leads_group };
        self.janitor.entrust(target);

        let listening = signals.handle();
        let forwarder = thread::spawn(move || signals.forever().for_each(|origin| target.forward(&origin)));
        let status = tokio::task::spawn_blocking(move || reap_until(id)).await?;
        listening.close();
        _ = forwarder.join();
        if leads_group {
            target.signal(Signal::KILL);
        }
        self.janitor.entrust_nothing();
        status
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.janitor.dismiss();
        kill_orphans();
    }
}

/// Where signals for the command go.
#[derive(Clone, Copy)]
pub struct Target {
    pub id: Pid,
    pub leads_group: bool,
}

impl Target {
    pub fn signal(self, signal: Signal) {
        // It fails only if the command has ended.
        _ = if self.leads_group { kill_process_group(self.id, signal) } else { kill_process(self.id, signal) };
    }

    fn forward(self, origin: &Origin) {
        // Many test runners skip their clean-up at a second Ctrl-C.
        let heard_already = !self.leads_group && origin.process.is_none() && matches!(origin.signal, SIGINT | SIGQUIT);
        if let Some(signal) = Signal::from_named_raw(origin.signal).filter(|_| !heard_already) {
            self.signal(signal);
        }
    }
}

/// Under `nohup` hangups are ignored, which the command inherits only if they are not caught here.
fn is_nohup(signal: c_int) -> bool {
    let ignored = || {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
    };
    signal == SIGHUP && ignored().is_some_and(|mask| mask & (1 << (SIGHUP - 1)) != 0)
}

/// Adopted processes are reaped as well, since a script may be waiting for one to be gone.
fn reap_until(command: Pid) -> io::Result<ExitStatus> {
    loop {
        match retry_on_intr(|| wait(WaitOptions::empty()))? {
            Some((id, status)) if id == command => return Ok(ExitStatus::from_raw(status.as_raw())),
            _ => {}
        }
    }
}

/// A shell stops its script for Ctrl-C only if the running command died of it.
pub fn end_alike(status: ExitStatus) -> ExitCode {
    if status.signal() == Some(SIGINT) {
        _ = emulate_default_handler(SIGINT);
    }
    exit_code(status).into()
}
