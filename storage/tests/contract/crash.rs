//! A process that is killed as it writes.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use coracle_storage::Revision;
use futures_util::future::join_all;
use tempfile::TempDir;

use crate::support::{Txn, commit, open};

/// Names the folder to write to, in the copy of this test that is killed.
const VICTIM_FOLDER: &str = "CORACLE_TEST_VICTIM_FOLDER";

/// Small, typical, and large enough to be stored in many parts.
fn value(revision: Revision) -> Vec<u8> {
    vec![revision as u8; [10, 2_000, 2_000, 10_000, 140_000][revision as usize % 5]]
}

/// Each revision writes one of 20 keys and its twin.
fn keys(revision: Revision) -> [String; 2] {
    ["key", "twin"].map(|name| format!("{name}/{}", revision % 20))
}

/// Ends by a kill, or by a panic when no one reads its output.
async fn write_forever(folder: &Path) {
    let store = open(folder);
    loop {
        let write = |revision| {
            let [key, twin] = keys(revision);
            commit(&store, Txn::new().put(key, value(revision)).put(twin, ""))
        };
        let revisions = join_all((store.revision() + 1..).take(4).map(write)).await;
        println!("acknowledged {}", revisions[3]);
    }
}

#[tokio::test]
async fn a_kill_loses_nothing_acknowledged() {
    if let Some(folder) = std::env::var_os(VICTIM_FOLDER) {
        return write_forever(folder.as_ref()).await;
    }
    let folder = TempDir::new().unwrap();
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..8 {
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "crash::a_kill_loses_nothing_acknowledged", "--no-capture", "--quiet"])
            .env(VICTIM_FOLDER, folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut acknowledged = lines.filter_map(|line| line.strip_prefix("acknowledged ")?.parse::<Revision>().ok());
        let before_kill = acknowledged.nth(rng.usize(..10)).unwrap();
        victim.kill().unwrap();
        victim.wait().unwrap();

        let store = open(folder.path());
        assert!(store.revision() >= acknowledged.last().unwrap_or(before_kill));
        for revision in (2..=store.revision()).rev().take(20) {
            let [key, twin] = keys(revision).map(|key| store.get(key.as_bytes()).unwrap());
            assert_eq!([key.mod_revision, twin.mod_revision], [revision; 2]);
            assert!(key.value == value(revision), "the value of revision {revision}");
        }
    }
}
