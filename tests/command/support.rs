//! What the tests share.

use std::{path::Path, process::Command};

use anyhow::{Result, ensure};
use coracle_harness::{Client, Served};
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_coracle");

/// A server whose kubeconfig is `kubeconfig` in the folder.
pub fn serve(folder: &Path, flags: &[&str]) -> Result<Served> {
    Served::start(BINARY.as_ref(), folder, flags)
}

pub fn get(served: &Served, path: &str) -> Result<Value> {
    Ok(serde_json::from_slice(&Client::new(&served.endpoint)?.get(path)?)?)
}

/// The one line with which a command fails.
pub fn refusal(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new(BINARY).current_dir(folder).args(arguments).output()?;
    let errors = String::from_utf8(output.stderr)?;
    ensure!(output.status.code() == Some(1) && errors.lines().count() == 1, "{}: {errors}", output.status);
    Ok(errors.trim_end().into())
}
