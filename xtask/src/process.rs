//! Running other programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Runs a command to its end and returns what it printed. A failure is an error.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_owned();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {program:?}"))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// The cargo that is running xtask, in the repository's root.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(coracle_harness::repository());
    // `cargo run` sets these for xtask. Build scripts watch them, and would rebuild on every change of caller.
    let own = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(own)) {
        cargo.env_remove(name);
    }
    cargo
}

/// Builds the `coracle` binary with a cargo profile, and returns its path.
pub fn build_coracle(profile: &str) -> Result<PathBuf> {
    executable(cargo().args(["build", "--profile", profile, "--bin", "coracle"]))
}

/// Runs a build of one binary, and returns its path.
pub fn executable(build: &mut Command) -> Result<PathBuf> {
    let path = |line| serde_json::from_str::<Value>(line).ok()?["executable"].as_str().map(PathBuf::from);
    let messages = output(build.arg("--message-format=json-render-diagnostics"))?;
    messages.lines().find_map(path).context("cargo built no binary")
}

/// The binary that the user named, or else a new release build.
pub fn binary_or_release(named: Option<&Path>) -> Result<PathBuf> {
    named.map_or_else(|| build_coracle("release"), |path| Ok(path.canonicalize()?))
}
