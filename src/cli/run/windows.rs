//! Runs the command on Windows, where the console itself tells it of Ctrl-C.

use std::{
    io,
    path::Path,
    process::{self, Command, ExitCode, ExitStatus},
};

pub struct Supervisor;

impl Supervisor {
    pub fn new(_folder: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub async fn run(&mut self, command: Command) -> io::Result<ExitStatus> {
        // The cluster has to outlive an interrupted command.
        let _caught = tokio::signal::windows::ctrl_c()?;
        tokio::process::Command::from(command).status().await
    }
}

/// An exit code has 32 bits here, which `ExitCode` cannot hold.
pub fn end_alike(status: ExitStatus) -> ExitCode {
    process::exit(status.code().unwrap_or(1))
}
