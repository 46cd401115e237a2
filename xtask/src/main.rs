//! Project chores, run as `cargo xtask COMMAND`.

mod catalogue;
mod process;
mod record;
mod reference;

use anyhow::Result;
use clap::Parser;

/// Coracle's project chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Play scenarios on the real server, and store its answers beside them
    Record(record::Options),
    /// Write the catalogue of built-in types from the real kube-apiserver
    Catalogue,
    /// Run a real etcd and kube-apiserver on loopback, until Enter is pressed
    Reference(reference::Options),
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Record(options) => record::run(&options),
        Command::Catalogue => catalogue::run(),
        Command::Reference(options) => reference::run(options),
    }
}
