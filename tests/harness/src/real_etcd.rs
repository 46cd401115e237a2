//! A real etcd, running.

use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::Daemon;

/// A real etcd cluster on loopback. Dropping it kills its members and removes their data.
pub struct RealEtcd {
    // Declared before the folder, so that they stop before it goes.
    members: Vec<Member>,
    programs: PathBuf,
    flags: Vec<String>,
    folder: TempDir,
}

struct Member {
    url: String,
    peer_url: String,
    daemon: Option<Daemon>,
}

impl RealEtcd {
    /// Starts some members from a folder of programs. With `--cert-file=` among the flags, clients need TLS.
    pub fn start(programs: &Path, members: usize, flags: &[&str]) -> Result<Self> {
        let scheme = if flags.iter().any(|flag| flag.starts_with("--cert-file=")) { "https" } else { "http" };
        // All are held until all are chosen, so that they differ.
        let mut held = Vec::new();
        let mut free_url = |scheme| -> Result<String> {
            let listener = held.push_mut(TcpListener::bind("127.0.0.1:0")?);
            Ok(format!("{scheme}://{}", listener.local_addr()?))
        };
        let member = |_| Ok(Member { url: free_url(scheme)?, peer_url: free_url("http")?, daemon: None });
        let members = (0..members).map(member).collect::<Result<_>>()?;
        drop(held);
        let flags = flags.iter().map(|flag| (*flag).into()).collect();
        let mut etcd = Self { members, programs: programs.into(), flags, folder: TempDir::new()? };
        etcd.revive()?;
        Ok(etcd)
    }

    /// The members' URLs, with commas between them.
    pub fn urls(&self) -> String {
        self.members.iter().map(|member| member.url.as_str()).collect::<Vec<_>>().join(",")
    }

    /// The process ids of the members that run.
    pub fn pids(&self) -> Vec<u32> {
        self.members.iter().filter_map(|member| member.daemon.as_ref()).map(Daemon::pid).collect()
    }

    /// Kills a member, which keeps its data.
    pub fn kill(&mut self, member: usize) {
        self.members[member].daemon = None;
    }

    /// Kills every member, and removes the data.
    pub fn wipe(&mut self) -> Result<()> {
        (0..self.members.len()).for_each(|member| self.kill(member));
        self.folder = TempDir::new()?;
        Ok(())
    }

    /// Starts the members that do not run, and waits until each serves.
    pub fn revive(&mut self) -> Result<()> {
        let peers = self.members.iter().enumerate().map(|(name, member)| format!("{name}={}", member.peer_url));
        let peers = peers.collect::<Vec<_>>().join(",");
        // A lone member would idle for a whole election timeout before it led.
        let election = if self.members.len() == 1 { 50 } else { 500 };
        let stopped = self.members.iter_mut().enumerate().filter(|(_, member)| member.daemon.is_none());
        for (name, Member { url, peer_url, daemon }) in stopped {
            let flags = format!(
                "--name={name} --data-dir={name} --listen-client-urls={url} --advertise-client-urls={url} \
                 --listen-peer-urls={peer_url} --initial-advertise-peer-urls={peer_url} --initial-cluster={peers} \
                 --heartbeat-interval={} --election-timeout={election}",
                election / 5
            );
            let mut etcd = Command::new(self.programs.join("etcd"));
            etcd.current_dir(&self.folder).args(flags.split_whitespace()).args(&self.flags);
            *daemon = Some(Daemon::start(&mut etcd, &self.folder.path().join(format!("{name}.log")))?);
        }
        for (name, daemon) in
            self.members.iter_mut().enumerate().filter_map(|(name, it)| Some((name, it.daemon.as_mut()?)))
        {
            let log = self.folder.path().join(format!("{name}.log"));
            daemon
                .wait_until(|| fs::read_to_string(&log)?.find("serving client traffic").context("it does not serve"))?;
        }
        Ok(())
    }

    /// Runs etcdctl without TLS, and gives what it printed.
    pub fn ctl(&self, arguments: &[&str]) -> Result<String> {
        let mut etcdctl = Command::new(self.programs.join("etcdctl"));
        let output = etcdctl.env_clear().arg("--endpoints").arg(self.urls()).args(arguments).output()?;
        ensure!(output.status.success(), "etcdctl {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }
}
