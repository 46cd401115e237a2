//! Coracle as a library, measured by the program in `xtask/in-process`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::usage::resident_bytes_in;
use crate::process::{cargo, executable, output};

const PROGRAM: &str = "in-process";

/// The milliseconds that the program gives for a piece of work.
pub fn milliseconds(coracle: &Path, work: &str) -> Result<f64> {
    Ok(output(Command::new(program(coracle)?).arg(work))?.trim().parse()?)
}

/// The resident memory of a process that holds 1,000 clusters.
pub fn megabytes_of_many(coracle: &Path) -> Result<f64> {
    Ok(resident_bytes_in(&output(Command::new(program(coracle)?).arg("many"))?)? / 1e6)
}

/// It is built for release, unless the `coracle` binary is a debug build.
fn program(coracle: &Path) -> Result<PathBuf> {
    let profile = if coracle.parent().is_some_and(|folder| folder.ends_with("debug")) { "dev" } else { "release" };
    executable(cargo().args(["build", "--profile", profile, "--package", "coracle-in-process", "--bin", PROGRAM]))
}
