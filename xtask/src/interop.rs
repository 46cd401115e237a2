//! Runs the tests that need outside programs.

use anyhow::{Result, ensure};
use coracle_harness::{PROGRAMS_VARIABLE, XTASK_VARIABLE};

use crate::process::cargo;
use crate::reference::Programs;

/// Which tests to run.
#[derive(clap::Args)]
pub struct Options {
    /// Only the tests whose name contains this
    filter: Option<String>,
}

/// Installs the programs, and runs the tests that a plain `cargo test` ignores for want of them, and the examples.
pub fn run(options: &Options) -> Result<()> {
    let programs = Programs::install()?;
    programs.install_examples()?;
    let status = cargo()
        .args(["test", "--workspace", "--test", "interop", "--test", "contract", "--test", "operator"])
        .args(["--", "--include-ignored"])
        .args(&options.filter)
        .env(PROGRAMS_VARIABLE, programs.folder())
        .env(XTASK_VARIABLE, std::env::current_exe()?)
        .status()?;
    ensure!(status.success(), "the interop tests failed");
    Ok(())
}
