//! Project chores, run as `cargo xtask COMMAND`.

mod process;
mod reference;

use anyhow::Result;
use clap::Parser;

/// Coracle's project chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Run a real etcd and kube-apiserver on loopback, until Enter is pressed
    Reference(reference::Options),
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Reference(options) => reference::run(options),
    }
}
