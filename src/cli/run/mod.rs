//! `coracle run`: a throwaway cluster for one command.

#[cfg(unix)]
pub mod janitor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::{
    env,
    ffi::OsString,
    io::ErrorKind,
    process::{Command, ExitCode},
};

use clap::Args;
use platform::Supervisor;
use tempfile::TempDir;

use super::{Outcome, serve::Serve};

const FOLDER_PREFIX: &str = "coracle-run-";

#[derive(Args)]
#[command(
    mut_arg("port", |port| port.default_value("0")),
    mut_arg("data_dir", |folder| folder.help("Keep objects and credentials here, and not in memory")),
    mut_arg("kubeconfig", |path| path.help("Write the kubeconfig here, and not in a temporary folder")),
)]
pub struct Run {
    #[command(flatten)]
    flags: Serve,
    /// The program and its arguments
    #[arg(last = true, required = true, help_heading = None)]
    command: Vec<OsString>,
}

impl Run {
    pub async fn run(self) -> Outcome {
        let (program, arguments) = self.command.split_first().ok_or("there is no command to run")?;
        let folder = TempDir::with_prefix(FOLDER_PREFIX);
        let folder = folder.map_err(|cause| coracle::Error::File { path: env::temp_dir(), cause })?;
        let mut supervisor = Supervisor::new(folder.path())?;
        let cluster = self.flags.start_throwaway(folder.path()).await?;

        let mut command = Command::new(program);
        command.args(arguments).env("KUBECONFIG", cluster.listen().await?.kubeconfig());
        let ended = supervisor.run(command).await;
        cluster.close().await;
        drop((folder, supervisor));
        Ok(ended.map_or_else(
            |error| {
                eprintln!("coracle: cannot run {program:?}: {error}");
                // These are a shell's codes.
                ExitCode::from(if error.kind() == ErrorKind::NotFound { 127 } else { 126 })
            },
            platform::end_alike,
        ))
    }
}
