//! The command line.

#[cfg(unix)]
mod envtest;
mod etcd;
#[cfg(unix)]
mod gameserver;
mod go_flags;
mod kube_apiserver;
#[cfg(unix)]
mod open_files;
#[cfg(unix)]
mod process;
mod replica;
mod run;
mod serve;
mod signals;

use std::{
    error::Error,
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};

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
    /// Run a command with a cluster of its own, which it finds through KUBECONFIG
    Run(run::Run),
    /// Put real games behind the GameServers of a running cluster
    #[cfg(unix)]
    #[command(subcommand)]
    Gameserver(gameserver::Command),
    /// Fill a folder with stand-ins for etcd and kube-apiserver, and print it for KUBEBUILDER_ASSETS
    #[cfg(unix)]
    Envtest(envtest::Envtest),
    /// Run the store alone, as an etcd, with etcd's flags
    #[command(disable_help_flag = true)]
    Etcd {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<String>,
    },
    /// Run a bare API server on an etcd, with kube-apiserver's flags
    #[command(disable_help_flag = true)]
    KubeApiserver {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<String>,
    },
    /// Print the script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    #[cfg(unix)]
    open_files::raise_limit();
    #[cfg(unix)]
    if let Some(folder) = run::janitor::assignment() {
        return run::janitor::main(&folder);
    }
    run(Arguments::parse().command).unwrap_or_else(|error| {
        eprintln!("coracle: {error}");
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Outcome {
    tokio::runtime::Runtime::new()?.block_on(async {
        match command {
            Command::Serve(serve) => serve.run().await,
            Command::Run(run) => run.run().await,
            #[cfg(unix)]
            Command::Gameserver(command) => command.run().await,
            #[cfg(unix)]
            Command::Envtest(envtest) => envtest.run(),
            Command::Etcd { flags } => etcd::run(&flags).await,
            Command::KubeApiserver { flags } => kube_apiserver::run(&flags).await,
            Command::Completions { shell } => print_completions(shell),
        }
    })
}

fn print_completions(shell: clap_complete::Shell) -> Outcome {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "coracle", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
