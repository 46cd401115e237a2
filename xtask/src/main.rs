//! Project chores, run as `cargo xtask COMMAND`.

mod bench;
mod catalogue;
mod compare;
mod durability;
mod fuzz;
mod interop;
mod process;
mod ready_made;
mod record;
mod reference;

use std::process::ExitCode;

use clap::Parser;

/// Coracle's project chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Play scenarios on the real server, and store its answers beside them
    Record(record::Options),
    /// Send random writes to the real server and to Coracle, and compare their answers
    Compare(compare::Options),
    /// Run the tests that need outside programs, installing those that are missing
    Interop(interop::Options),
    /// Measure Coracle beside the real etcd and kube-apiserver
    Bench(bench::Options),
    /// Time many kinds of call beside the real server, as both fill up
    Wide(bench::wide::Options),
    /// Draw docs/speed.svg from the table in docs/speed.md
    Chart,
    /// Measure memory and disk at scale, and reads through replicas
    Scale(bench::scale::Options),
    /// Kill a server, cut its power and fill its disk, and check that nothing acknowledged is lost
    Durability(durability::Options),
    /// Fuzz parsers with libFuzzer, which needs a C++ compiler
    Fuzz(fuzz::Options),
    /// Write the catalogue of built-in types from the real kube-apiserver
    Catalogue,
    /// Write the objects that a cluster begins with from the real kube-apiserver
    ReadyMade,
    /// Run a real etcd and kube-apiserver on loopback, until Enter is pressed
    Reference(reference::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Record(options) => record::run(&options),
        Command::Compare(options) => compare::run(&options),
        Command::Interop(options) => interop::run(&options),
        Command::Bench(options) => bench::run(&options),
        Command::Wide(options) => bench::wide::run(&options),
        Command::Chart => bench::chart::run(),
        Command::Scale(options) => bench::scale::run(&options),
        Command::Durability(options) => durability::run(&options),
        Command::Fuzz(options) => fuzz::run(&options),
        Command::Catalogue => catalogue::run(),
        Command::ReadyMade => ready_made::run(),
        Command::Reference(options) => reference::run(options),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
