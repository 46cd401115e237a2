//! A game's processes: itself, and all that it starts.

use std::{io, os::unix::process::ExitStatusExt, process::Stdio, time::Duration};

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};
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

    /// Waits for the leader, and gives its exit code as a shell or a container runtime would.
    pub async fn wait(&mut self) -> io::Result<u8> {
        let status = self.leader.wait().await?;
        let code = status.code().or(status.signal().map(|signal| 128 + signal));
        Ok(code.and_then(|code| code.try_into().ok()).unwrap_or(u8::MAX))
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
    #[cfg(target_os = "linux")]
    while let killed @ [_, ..] = &kill_children()[..] {
        killed.iter().for_each(|child| _ = rustix::process::waitpid(Some(*child), WaitOptions::empty()));
    }
}

#[cfg(target_os = "linux")]
fn kill_children() -> Vec<Pid> {
    let own_id = std::process::id().to_string();
    let child = |entry: std::fs::DirEntry| {
        let status = std::fs::read(entry.path().join("status")).ok()?;
        let is_child =
            String::from_utf8_lossy(&status).lines().find_map(|line| line.strip_prefix("PPid:"))?.trim() == own_id;
        Pid::from_raw(entry.file_name().to_str()?.parse().ok().filter(|_| is_child)?)
    };
    let children = std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child);
    children.filter(|child| rustix::process::kill_process(*child, Signal::KILL).is_ok()).collect()
}
