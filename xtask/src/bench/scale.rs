//! Measures where one process ends, and what replicas add. Nothing here has a counterpart on the real server.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use coracle_harness::{Client, Endpoint, RealEtcd, Served};
use serde_json::Value;
use tempfile::TempDir;

use super::pods::in_parallel;
use super::rows::{self, COLLECTION, CREATE, GET, PATCH, POD, SELECT};
use super::usage::{cpu_microseconds, resident_bytes};
use super::wrk::{self, Load, SHARDS, fill};
use crate::process::binary_or_release;
use crate::reference::Programs;

const BARE: [&str; 2] = ["--controllers", "none"];
/// How many lines the table of a steady load has.
const STAGES: usize = 10;
/// What has levelled off is on average at most this much higher in the last third of a run than in the middle one.
const LEVEL: f64 = 1.25;

/// What to measure.
#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    measure: Measure,
    /// Seconds for which each load lasts
    #[arg(long, global = true, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..))]
    duration: u32,
    /// Measure this binary, instead of building one
    #[arg(long, global = true)]
    binary: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Measure {
    /// Patch 2,000 Pods in a data folder over and over, and require that memory and disk level off
    Steady {
        /// How many writes to make
        #[arg(long, default_value_t = 1_000_000)]
        writes: u64,
    },
    /// Hold many Pods and watchers in memory, and require that each watcher gets its event
    Large {
        /// How many Pods to create, at least
        #[arg(long, default_value_t = 150_000)]
        pods: u64,
        /// How many watches to open, each on a connection of its own
        #[arg(long, default_value_t = 5000)]
        watchers: usize,
        /// The most resident memory to allow
        #[arg(long, default_value_t = 1500.0)]
        cap_megabytes: f64,
    },
    /// Read through one, two and three replicas of a real etcd
    Reads,
}

/// Prints a Markdown table.
pub fn run(options: &Options) -> Result<()> {
    let (binary, folder) = (binary_or_release(options.binary.as_deref())?, TempDir::new()?);
    let serve = |name: &str, flags: &[&str]| {
        fs::create_dir(folder.path().join(name))?;
        Served::start(&binary, &folder.path().join(name), &[&BARE, flags].concat())
    };
    let duration = options.duration;
    match options.measure {
        Measure::Steady { writes } => {
            steady(&serve("steady", &["--data-dir", "data"])?, &folder.path().join("steady/data"), writes, duration)
        }
        Measure::Large { pods, watchers, cap_megabytes } => {
            let megabytes = large(&serve("large", &["--in-memory"])?, pods, watchers, duration)?;
            ensure!(megabytes <= cap_megabytes, "that is more than {cap_megabytes} MB");
            Ok(())
        }
        Measure::Reads => {
            let etcd = RealEtcd::start(&Programs::install()?.folder(), 1, &[])?;
            let replicas = ["a", "b", "c"].map(|name| serve(name, &["--etcd-servers", &etcd.urls()]));
            reads(&etcd, &replicas.into_iter().collect::<Result<Vec<_>>>()?, duration)
        }
    }
}

fn steady(served: &Served, data: &Path, writes: u64, seconds: u32) -> Result<()> {
    rows::seed(&served.endpoint)?;
    let (mut writer, mut stages) = (Writer::new(&served.endpoint, seconds)?, Vec::new());
    println!("| Writes | Memory | Data folder |\n|--:|--:|--:|");
    for stage in 1..=STAGES as u64 {
        let made = writer.reach(&PATCH, writes * stage / STAGES as u64)?;
        let [memory, disk] = *stages.push_mut([megabytes(served)?, folder_bytes(data)? as f64 / 1e6]);
        println!("| {made} | {memory:.0} MB | {disk:.0} MB |");
    }
    for (column, name) in ["memory", "the data folder"].into_iter().enumerate() {
        let mean = |stages: &[[f64; 2]]| stages.iter().map(|stage| stage[column]).sum::<f64>() / stages.len() as f64;
        let (middle, last) = stages[STAGES / 3..].split_at(STAGES.div_ceil(3));
        ensure!(mean(last) <= mean(middle) * LEVEL, "{name} has not levelled off");
    }
    Ok(())
}

/// Gives the memory at the end.
fn large(served: &Served, pods: u64, watchers: usize, seconds: u32) -> Result<f64> {
    println!("| Held | Memory |\n|---|--:|");
    let made = Writer::new(&served.endpoint, seconds)?.reach(&CREATE, pods)?;
    println!("| {made} Pods | {:.0} MB |", megabytes(served)?);

    let client = Client::new(&served.endpoint)?;
    let after = revision(&client)?;
    let watch = |number| {
        let query = format!("watch=true&resourceVersion={after}&labelSelector=shard%3D{}", number % SHARDS);
        client.watch(&format!("{COLLECTION}?{query}")).context("each watcher needs an open file; see `ulimit -n`")
    };
    let mut watches = (0..watchers).map(watch).collect::<Result<Vec<_>>>()?;
    for shard in 0..SHARDS {
        client.call("POST", COLLECTION, Some(&serde_json::from_str(&fill(POD, shard, &format!("last-{shard}")))?))?;
    }
    for (number, watch) in watches.iter_mut().enumerate() {
        let event: Value = serde_json::from_slice(&watch.next_line()?.context("a watch ended")?)?;
        let expected = format!("web-last-{}", number % SHARDS);
        ensure!(event["object"]["metadata"]["name"] == expected, "a watcher got another event than {expected}'s");
    }
    let held = megabytes(served)?;
    println!("| And {watchers} watchers, each of which got its event | {held:.0} MB |");
    Ok(held)
}

/// On one machine the replicas share its cores, so the CPU columns say more than the rate does.
fn reads(etcd: &RealEtcd, replicas: &[Served], seconds: u32) -> Result<()> {
    rows::seed(&replicas[0].endpoint)?;
    println!("| Read | Replicas | Rate | A replica's CPU for each | etcd's CPU for each |\n|---|--:|--:|--:|--:|");
    for (title, load) in [("Get", &GET), ("Select 20 of 2,000", &SELECT)] {
        for loaded in (1..=replicas.len()).map(|count| &replicas[..count]) {
            let pids = [loaded.iter().map(|replica| replica.daemon.pid()).collect(), etcd.pids()];
            let used = || anyhow::Ok([cpu_microseconds(&pids[0])?, cpu_microseconds(&pids[1])?]);
            let before = used()?;
            let rates = in_parallel(loaded.len(), |number| wrk::rate(&loaded[number].endpoint, load, seconds, 0))?;
            let rate: f64 = rates.into_iter().sum();
            let after = used()?;
            let [own, etcds] = [0, 1].map(|side| (after[side] - before[side]) / (rate * f64::from(seconds)));
            println!("| {title} | {} | {rate:.0}/s | {own:.0} µs | {etcds:.0} µs |", loaded.len());
        }
    }
    Ok(())
}

/// Puts a load on a server some seconds at a time, and counts its writes by the revision.
struct Writer {
    client: Client,
    first_revision: u64,
    seconds: u32,
    rounds: u32,
}

impl Writer {
    fn new(endpoint: &Endpoint, seconds: u32) -> Result<Self> {
        let client = Client::new(endpoint)?;
        Ok(Self { first_revision: revision(&client)?, client, seconds, rounds: 0 })
    }

    /// Goes on until at least so many writes have been made in all, and gives their number.
    fn reach(&mut self, load: &Load, writes: u64) -> Result<u64> {
        loop {
            let made = revision(&self.client)? - self.first_revision;
            if made >= writes {
                return Ok(made);
            }
            self.rounds += 1;
            wrk::rate(self.client.endpoint(), load, self.seconds, self.rounds)?;
        }
    }
}

fn revision(client: &Client) -> Result<u64> {
    let list: Value = serde_json::from_slice(&client.get("/api/v1/namespaces")?)?;
    Ok(list["metadata"]["resourceVersion"].as_str().context("the list has no resourceVersion")?.parse()?)
}

fn megabytes(served: &Served) -> Result<f64> {
    Ok(resident_bytes(&[served.daemon.pid()])? / 1e6)
}

fn folder_bytes(folder: &Path) -> Result<u64> {
    let bytes = |child: fs::DirEntry| match child.metadata()? {
        metadata if metadata.is_dir() => folder_bytes(&child.path()),
        metadata => Ok(metadata.len()),
    };
    fs::read_dir(folder)?.map(|child| bytes(child?)).sum()
}
