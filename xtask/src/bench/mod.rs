//! Measures Coracle and the real etcd and kube-apiserver in one run, and prints the ratios.

pub mod chart;
mod definitions;
mod deploy;
mod envtest;
mod etcd;
mod fleet;
mod library;
mod namespace;
mod pods;
mod rows;
pub mod scale;
mod servers;
mod usage;
pub mod wide;
mod wrk;

use std::path::PathBuf;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;

use self::rows::{ROWS, Row, Work};
use self::servers::{Contender, Setup};
use crate::process::{binary_or_release, cargo};
use crate::reference::Programs;

/// How long a server is left alone before its memory counts as idle.
const SETTLING: Duration = Duration::from_secs(2);

/// What to measure, and for how long.
#[derive(clap::Args)]
pub struct Options {
    /// Only these rows
    #[arg(value_parser = PossibleValuesParser::new(ROWS.iter().map(|row| row.name)))]
    rows: Vec<String>,
    /// Seconds of load for each measurement
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    duration: u32,
    /// How many measurements each figure is the median of
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,
    /// Measure this binary, instead of building one
    #[arg(long)]
    binary: Option<PathBuf>,
}

/// Prints a Markdown table, a row at a time.
pub fn run(options: &Options) -> Result<()> {
    if cfg!(debug_assertions) {
        return run_optimized();
    }
    let real = Contender::Real(Programs::install()?);
    let coracle = Contender::Coracle(binary_or_release(options.binary.as_deref())?);
    println!("| Work | kube-apiserver and etcd | Coracle | Ratio |\n|---|--:|--:|--:|");
    for row in ROWS.iter().filter(|row| options.rows.is_empty() || options.rows.iter().any(|name| name == row.name)) {
        let theirs = median(row, &real, options).with_context(|| format!("{} on the real server", row.name))?;
        let ours = median(row, &coracle, options).with_context(|| format!("{} on Coracle", row.name))?;
        let (unit, ratio) = match row.work {
            Work::Start
            | Work::Envtest
            | Work::InProcess(_)
            | Work::Definitions
            | Work::EmptyNamespace(_)
            | Work::Deploy(_) => (" ms", theirs / ours),
            Work::IdleMemory | Work::ManyClusters => (" MB", theirs / ours),
            Work::PodMemory => (" kB", theirs / ours),
            Work::WatchEvent => (" µs", theirs / ours),
            Work::Seeded(_) | Work::Custom(_) | Work::Fresh(..) | Work::Fleet(..) | Work::Etcd(_) => {
                ("/s", ours / theirs)
            }
        };
        println!("| {} | {}{unit} | {}{unit} | {}x |", row.title, figure(theirs), figure(ours), figure(ratio));
    }
    Ok(())
}

/// In a debug build, the probe's TLS handshake alone takes as long as Coracle does to start.
fn run_optimized() -> Result<()> {
    let mut xtask = cargo();
    xtask.current_dir(env::current_dir()?).args(["run", "--release", "--package", "xtask", "--"]);
    ensure!(xtask.args(env::args_os().skip(1)).status()?.success(), "the benchmark failed");
    Ok(())
}

fn median(row: &Row, contender: &Contender, options: &Options) -> Result<f64> {
    let repeats = 0..options.repeats;
    let samples: Result<Vec<f64>> = match &row.work {
        Work::Start => repeats.map(|_| milliseconds_to_ready(contender)).collect(),
        Work::InProcess(work) => match contender {
            Contender::Real(_) => repeats.map(|_| milliseconds_to_ready(contender)).collect(),
            Contender::Coracle(binary) => repeats.map(|_| library::milliseconds(binary, work)).collect(),
        },
        Work::ManyClusters => match contender {
            Contender::Real(_) => repeats.map(|_| Ok(2.0 * idle_megabytes(contender)?)).collect(),
            Contender::Coracle(binary) => repeats.map(|_| library::megabytes_of_many(binary)).collect(),
        },
        Work::Envtest => repeats.map(|_| envtest::milliseconds(contender)).collect(),
        Work::Etcd(call) => repeats.map(|_| etcd::rate(contender, *call, options.duration)).collect(),
        Work::IdleMemory => repeats.map(|_| idle_megabytes(contender)).collect(),
        Work::PodMemory => repeats.map(|_| pods::kilobytes_each(&contender.start(Setup::Bare)?)).collect(),
        Work::WatchEvent => repeats.map(|_| pods::microseconds_per_event(&contender.start(Setup::Bare)?)).collect(),
        Work::Deploy(replicas) => {
            repeats.map(|_| deploy::milliseconds(contender.start(Setup::Cluster)?.endpoint(), *replicas)).collect()
        }
        Work::EmptyNamespace(objects) => {
            repeats.map(|_| namespace::milliseconds(contender.start(Setup::Cluster)?.endpoint(), *objects)).collect()
        }
        Work::Seeded(load) => {
            let server = contender.start(Setup::Bare)?;
            rows::seed(server.endpoint())?;
            repeats.map(|round| wrk::rate(server.endpoint(), load, options.duration, round)).collect()
        }
        Work::Custom(load) => repeats
            .map(|round| {
                let server = contender.start(Setup::Bare)?;
                definitions::install_widgets(server.endpoint())?;
                wrk::rate(server.endpoint(), load, options.duration, round)
            })
            .collect(),
        Work::Definitions => {
            repeats.map(|_| definitions::milliseconds_to_ready(contender.start(Setup::Bare)?.endpoint())).collect()
        }
        Work::Fresh(setup, load) => {
            repeats.map(|round| wrk::rate(contender.start(*setup)?.endpoint(), load, options.duration, round)).collect()
        }
        Work::Fleet(size, goal) => {
            let measure = |round| match contender {
                Contender::Real(_) => {
                    wrk::rate(contender.start(Setup::Bare)?.endpoint(), &rows::CREATE, options.duration, round)
                }
                Contender::Coracle(_) => {
                    let server = contender.start(Setup::Nodes(fleet::nodes_for(*size)))?;
                    fleet::rate(server.endpoint(), *size, *goal, options.duration)
                }
            };
            repeats.map(measure).collect()
        }
    };
    samples.map(middle)
}

fn middle(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) / 2].midpoint(samples[samples.len() / 2])
}

fn milliseconds_to_ready(contender: &Contender) -> Result<f64> {
    Ok(contender.start(Setup::Default)?.ready_after().as_secs_f64() * 1e3)
}

fn idle_megabytes(contender: &Contender) -> Result<f64> {
    let server = contender.start(Setup::Default)?;
    thread::sleep(SETTLING);
    Ok(usage::resident_bytes(&server.pids())? / 1e6)
}

fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 1.0))
}
