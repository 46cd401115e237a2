//! Plays scenarios on the real server and stores its answers.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use coracle_harness::{Client, Recording, Scenario, Server, play};
use serde_json::Value;

use crate::reference::{self, ControlPlane, Programs, StandIn};

/// Which scenarios to record.
#[derive(clap::Args)]
pub struct Options {
    /// Only the scenarios whose `topic/name` contains one of these
    filters: Vec<String>,
    /// Only the scenarios whose recording is stale or missing
    #[arg(long)]
    stale: bool,
    /// Write nothing, and fail if the real server's answers differ from the recorded ones
    #[arg(long)]
    check: bool,
    /// Run the real server on this binary's `coracle etcd`
    #[arg(long, value_name = "BINARY", requires = "check")]
    coracle_etcd: Option<PathBuf>,
}

/// Records each chosen scenario, going on after one that fails.
pub fn run(options: &Options) -> Result<()> {
    let mut programs = Programs::install()?;
    programs.coracle_etcd = options.coracle_etcd.as_ref().map(std::path::absolute).transpose()?;
    let mut chosen = Scenario::find("tests/scenarios")?;
    chosen.extend(Scenario::find("tests/interop")?);
    chosen.retain(|(name, _)| options.filters.is_empty() || options.filters.iter().any(|filter| name.contains(filter)));
    ensure!(!chosen.is_empty(), "no scenario matches {:?}", options.filters);
    if chosen.iter().any(|(name, _)| name == "clients/libraries") {
        programs.install_examples()?;
    }
    let mut failed = Vec::new();
    for (name, path) in chosen {
        if let Err(error) = record(&path, &programs, options) {
            eprintln!("{name}: {error:#}");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// Each scenario has a server of its own, as it has in a replay, so that none can depend on another.
fn record(path: &Path, programs: &Programs, options: &Options) -> Result<()> {
    let scenario = Scenario::load(path)?;
    if options.stale && Recording::load(&scenario).is_ok() {
        return Ok(());
    }
    let mut plane =
        ControlPlane::start(programs, reference::Options { controllers: scenario.controllers, fsync: false })?;
    let client = Client::new(&plane.endpoint)?;
    for crd in &scenario.reference_crds {
        install(crd, &mut plane, &client)?;
    }
    let (endpoint, folder) = (plane.endpoint.clone(), programs.folder());
    let server =
        Server { endpoint: &endpoint, programs: Some(&folder), compact: Some(&mut || plane.compact(programs)) };
    let kubelets = (scenario.nodes > 0).then(|| StandIn::start(&endpoint, scenario.nodes)).transpose()?;
    let answers = play(&scenario, server)?;
    kubelets.map(StandIn::stop).transpose()?;
    if options.check {
        Recording::load(&scenario)?.check(&answers)?;
    } else {
        answers.save(&scenario)?;
    }
    println!("{}: {} steps", scenario.name, answers.steps());
    Ok(())
}

/// Creates a CustomResourceDefinition, and waits until its kind is in discovery and its cache is filled.
fn install(crd: &Value, plane: &mut ControlPlane, client: &Client) -> Result<()> {
    client.call("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", Some(crd))?;
    let text =
        |pointer| crd.pointer(pointer).and_then(Value::as_str).with_context(|| format!("the CRD has no {pointer}"));
    let group_version = format!("/apis/{}/{}", text("/spec/group")?, text("/spec/versions/0/name")?);
    let watch = format!("{group_version}/{}?watch=true&timeoutSeconds=1", text("/spec/names/plural")?);
    plane.wait_until(|| client.get(&group_version).and_then(|_| client.get(&watch)))?;
    Ok(())
}
