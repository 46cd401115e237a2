//! A user's program, and all the processes that it starts.

use std::{
    fs, io,
    os::unix::process::ExitStatusExt,
    process::{ExitStatus, Stdio},
    time::Duration,
};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpgid, waitpid};
use tokio::process::{Child, Command};

/// A process that leads a group of its own. Dropping it kills the group.
pub struct Group {
    leader: Child,
    id: Pid,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let leader = command.stdin(Stdio::null()).process_group(0).spawn()?;
        let id = leader.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        Ok(Self { leader, id: id.ok_or_else(|| io::Error::other("the process has no id"))? })
    }

    /// Waits for the leader, and gives its exit code.
    pub async fn wait(&mut self) -> io::Result<u8> {
        self.leader.wait().await.map(exit_code)
    }

    /// Asks the group to end, and kills it if the leader outlasts the grace period.
    pub async fn terminate(&mut self, grace: Duration) -> io::Result<u8> {
        self.signal(Signal::TERM);
        if tokio::time::timeout(grace, self.wait()).await.is_err() {
            self.signal(Signal::KILL);
        }
        self.wait().await
    }

    fn signal(&self, signal: Signal) {
        // It fails only if the whole group has ended.
        _ = kill_process_group(self.id, signal);
    }
}

/// As in a container, what the leader started goes with it.
impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::KILL);
        let id = self.id;
        std::thread::spawn(move || while waitpgid(id, WaitOptions::empty()).is_ok() {});
    }
}

/// Becomes the parent of any descendant that loses its own, so that one that leaves its group is still found.
pub fn adopt_orphans() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    Ok(())
}

/// Kills the adopted processes, and then those that this orphans in turn.
pub fn kill_orphans() {
    let own_id = std::process::id().to_string();
    let is_child = |status: &[u8]| {
        let status = String::from_utf8_lossy(status);
        status.lines().find_map(|line| line.strip_prefix("PPid:")).is_some_and(|parent| parent.trim() == own_id)
    };
    while let killed @ [_, ..] = &kill_where("status", is_child)[..] {
        killed.iter().for_each(|child| _ = waitpid(Some(*child), WaitOptions::empty()));
    }
}

/// Kills each process for which this file in /proc passes a test. Where there is no /proc, it finds none.
pub fn kill_where(file: &str, test: impl Fn(&[u8]) -> bool) -> Vec<Pid> {
    let chosen = |entry: fs::DirEntry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        test(&fs::read(entry.path().join(file)).ok()?).then_some(id)
    };
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(chosen);
    processes.filter(|id| kill_process(*id, Signal::KILL).is_ok()).collect()
}

/// The exit code that a shell or a container runtime would report.
pub fn exit_code(status: ExitStatus) -> u8 {
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    code.and_then(|code| code.try_into().ok()).unwrap_or(u8::MAX)
}
