//! The command line.

#[cfg(unix)]
mod gameserver;
mod serve;
mod signals;

use std::{error::Error, process::ExitCode};

use clap::{Parser, Subcommand};

type Outcome = Result<ExitCode, Box<dyn Error>>;

/// A Kubernetes API server and its etcd in one program, for tests.
#[derive(Parser)]
#[command(name = "coracle", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a cluster on loopback until it is interrupted
    Serve(serve::Serve),
    /// Put real games behind the GameServers of a running cluster
    #[cfg(unix)]
    #[command(subcommand)]
    Gameserver(gameserver::Command),
}

pub fn main() -> ExitCode {
    run(Arguments::parse().command).unwrap_or_else(|error| {
        eprintln!("coracle: {error}");
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Outcome {
    tokio::runtime::Runtime::new()?.block_on(async {
        match command {
            Command::Serve(serve) => serve.run().await,
            #[cfg(unix)]
            Command::Gameserver(command) => command.run().await,
        }
    })
}
