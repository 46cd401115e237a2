//! `coracle etcd` beside a real etcd 3.5, which says what the answers are.

pub mod calls;
pub mod etcdctl;
pub mod histories;
pub mod watches;

use std::fmt::Debug;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use coracle_harness::XTASK_VARIABLE;
use coracle_harness::etcd::{self, Member, Status};

const CORACLE: &str = env!("CARGO_BIN_EXE_coracle");

/// Runs `script` on a new real etcd and on a new `coracle etcd`. It must give the same lines for both.
fn same_on_both(programs: &Path, flags: &[&str], script: impl AsyncFn(&Member) -> Result<Vec<String>>) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let transcript = |command| {
        let folder = tempfile::tempdir()?;
        let member = Member::start(command, folder.path(), &[flags, &["--unsafe-no-fsync"]].concat())?;
        runtime.block_on(script(&member)).map_err(|error| {
            let log = fs::read_to_string(folder.path().join("etcd.log")).unwrap_or_default();
            anyhow!("{error:#}\n{}", log.find("panic").or(log.find("fatal")).map_or("", |start| &log[start..]))
        })
    };
    let real = transcript(Command::new(programs.join("etcd"))).context("on etcd")?;
    let ours = transcript(etcd::coracle(CORACLE.as_ref())).context("on Coracle")?;
    for (number, (real, ours)) in real.iter().zip(&ours).enumerate() {
        ensure!(real == ours, "line {number} differs\netcd:    {real}\nCoracle: {ours}");
    }
    ensure!(real.len() == ours.len() && !real.is_empty(), "etcd gave {} lines, Coracle {}", real.len(), ours.len());
    Ok(())
}

fn show(answer: Result<impl Debug, Status>) -> String {
    answer.map_or_else(|error| format!("{:?}: {}", error.code(), error.message()), |answer| format!("{answer:?}"))
}

/// `cargo xtask record --check --coracle-etcd BINARY` does this for every scenario.
pub fn kube_apiserver_gives_its_recorded_answers(_: &Path) -> Result<()> {
    let mut xtask = Command::new(env::var_os(XTASK_VARIABLE).context("run this with `cargo xtask interop`")?);
    let checked = xtask
        .args(["record", "--check", "--coracle-etcd", CORACLE, "registry/compaction", "registry/watch-options"])
        .output()?;
    ensure!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr));
    Ok(())
}
