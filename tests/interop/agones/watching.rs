//! What `kubectl get --watch` shows of a GameServer's life and of its Pod's.

use std::path::Path;

use anyhow::{Context, Result};
use coracle_harness::Job;

use super::{Stage, game_server};

/// Some columns of a watch's rows.
struct Table {
    job: Job,
    columns: &'static [usize],
}

impl Table {
    /// Returns once the watch has shown its header and the one object that there is.
    fn watch(stage: &Stage, kind: &str, header: &str, columns: &'static [usize]) -> Result<Self> {
        let mut job = stage.start(&format!("kubectl get {kind} --watch --output-watch-events"))?;
        assert_eq!(cells(&mut job)?.join(" "), header);
        assert_eq!(cells(&mut job)?[..2], ["ADDED", "first"]);
        Ok(Self { job, columns })
    }

    /// Reads up to the last of these rows. Writes that change no chosen column repeat a row, which counts once.
    fn expect(&mut self, expected: &[&str]) -> Result<()> {
        let mut rows: Vec<String> = Vec::new();
        while rows.last().map(String::as_str) != expected.last().copied() {
            let cells = cells(&mut self.job).with_context(|| format!("after {rows:?}"))?;
            rows.push(self.columns.iter().map(|column| cells[*column].as_str()).collect::<Vec<_>>().join(" "));
            rows.dedup();
        }
        assert_eq!(rows, expected);
        Ok(())
    }
}

fn cells(job: &mut Job) -> Result<Vec<String>> {
    Ok(job.next_line()?.context("the watch ended")?.split_whitespace().map(Into::into).collect())
}

pub fn a_creation_a_deleted_server_and_a_deleted_pod(programs: &Path) -> Result<()> {
    let stage = Stage::new(programs)?;
    stage.create(&game_server("first", "simulated"))?;
    stage.wait_for("gs/first", ".status.state", "Ready")?;
    let mut servers = Table::watch(&stage, "gs", "EVENT NAME STATE ADDRESS PORT NODE AGE", &[0, 1, 2])?;
    let mut pods = Table::watch(&stage, "po", "EVENT NAME READY STATUS RESTARTS AGE", &[0, 1, 2, 3])?;

    stage.create(&game_server("arena", "simulated"))?;
    servers.expect(&[
        "ADDED arena PortAllocation",
        "MODIFIED arena Creating",
        "MODIFIED arena Starting",
        "MODIFIED arena Scheduled",
        "MODIFIED arena RequestReady",
        "MODIFIED arena Ready",
    ])?;
    pods.expect(&[
        "ADDED arena 0/2 Pending",
        "MODIFIED arena 0/2 Pending",
        "MODIFIED arena 0/2 ContainerCreating",
        "MODIFIED arena 2/2 Running",
    ])?;

    stage.output("kubectl delete gs arena")?;
    servers.expect(&["MODIFIED arena Ready", "DELETED arena Ready"])?;
    pods.expect(&["MODIFIED arena 2/2 Terminating", "MODIFIED arena 0/2 Completed", "DELETED arena 0/2 Completed"])?;

    stage.output("kubectl delete pod first")?;
    pods.expect(&["MODIFIED first 2/2 Terminating", "MODIFIED first 0/2 Completed", "DELETED first 0/2 Completed"])?;
    servers.expect(&["MODIFIED first Unhealthy"])
}
