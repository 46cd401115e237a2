//! Concurrent histories on one server, and the bugs that their check catches.

use anyhow::{Context, Result};
use coracle_harness::consistency::{self, Bug};
use coracle_harness::durability;
use tempfile::TempDir;

use crate::support::{BINARY, serve};

const IN_MEMORY: &[&str] = &["--in-memory", "--controllers", "none"];

fn run_in_memory(bug: Option<Bug>, calls: usize) -> Result<String> {
    let folder = TempDir::new()?;
    let served = serve(folder.path(), IN_MEMORY)?;
    consistency::check(vec![served.endpoint.clone()], 1, bug, |clients| clients.wait_for_calls(calls))
}

#[test]
fn histories_are_linearizable_in_memory() -> Result<()> {
    println!("{}", run_in_memory(None, 1200)?);
    Ok(())
}

#[test]
fn histories_are_linearizable_on_disk_across_kills() -> Result<()> {
    let folder = TempDir::new()?;
    let start = || serve(folder.path(), &["--data-dir", "data", "--controllers", "none"]);
    let mut served = Some(start()?);
    let servers = served.iter().map(|served| served.endpoint.clone()).collect();
    let summary = consistency::check(servers, 2, None, |clients| {
        for _ in 0..3 {
            clients.wait_for_calls(200)?;
            clients.set_server(0, None);
            drop(served.take());
            clients.set_server(0, Some(&served.insert(start()?).endpoint));
        }
        clients.wait_for_calls(200)
    })?;
    println!("{summary}");
    Ok(())
}

#[test]
fn the_check_catches_each_planted_bug() -> Result<()> {
    for (bug, finding) in [
        (Bug::StaleRead, "is not linearizable"),
        (Bug::IgnoredPrecondition, "is not linearizable"),
        (Bug::LostWrite, "is not linearizable"),
        (Bug::MissedEvent, "a watcher missed"),
        (Bug::RepeatedEvent, "again or late"),
        (Bug::SwappedEvents, "again or late"),
    ] {
        let found = run_in_memory(Some(bug), 300).err().with_context(|| format!("{bug:?} was not caught"))?;
        assert!(found.to_string().contains(finding), "{bug:?}: {found:#}");
    }
    Ok(())
}

#[test]
fn kills_lose_nothing_acknowledged() -> Result<()> {
    assert!(durability::kills(BINARY.as_ref(), 8, 1)? > 0);
    Ok(())
}
