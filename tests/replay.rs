//! Plays each scenario in `tests/scenarios` on a fresh Coracle, and compares its answers with the real server's.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use coracle::{Builder, Cluster, Controllers};
use coracle_harness::{Client, Endpoint, Recording, Scenario, Server, compare, play};
use libtest_mimic::{Arguments, Trial};
use serde_json::{Value, json};

fn main() -> Result<ExitCode> {
    let trial = |(name, path): (String, PathBuf)| {
        Trial::test(name, move || replay(&path).map_err(|error| format!("{error:#}").into()))
    };
    let mut trials: Vec<_> = Scenario::find("tests/scenarios")?.into_iter().map(trial).collect();
    trials.push(Trial::test("compare/sample", || replay_sample().map_err(|error| format!("{error:#}").into())));
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn replay(path: &Path) -> Result<()> {
    let scenario = Scenario::load(path)?;
    let recorded = Recording::load(&scenario)?;

    let builder = Cluster::builder().nodes(scenario.nodes);
    let builder = if scenario.controllers { builder } else { builder.controllers(Controllers::None) };
    serve(builder, |endpoint| {
        install_definitions(&scenario, endpoint)?;
        let server = Server { endpoint, programs: None, compact: Some(&mut || outgrow_history(endpoint)) };
        recorded.check(&play(&scenario, server)?)
    })
}

/// The random writes that `cargo xtask compare --sample` stored.
fn replay_sample() -> Result<()> {
    serve(Cluster::builder().controllers(Controllers::None), compare::sample::check)
}

fn serve(builder: Builder, test: impl FnOnce(&Endpoint) -> Result<()>) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let _context = runtime.enter();
    let cluster = runtime.block_on(builder.start())?;
    let access = runtime.block_on(cluster.listen())?;
    test(&Endpoint { url: access.url().into(), ca_pem: access.ca_pem().into(), token: access.token().into() })
}

/// Those of Agones' kinds are for the real server alone, since Coracle has them built in.
fn install_definitions(scenario: &Scenario, endpoint: &Endpoint) -> Result<()> {
    let client = Client::new(endpoint)?;
    for crd in &scenario.reference_crds {
        let name = crd["metadata"]["name"].as_str().unwrap_or_default();
        if !name.ends_with(".agones.dev") {
            client.call("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", Some(crd))?;
        }
    }
    Ok(())
}

/// Coracle compacts when its history passes a size, so this rewrites a large object until that has happened.
fn outgrow_history(endpoint: &Endpoint) -> Result<()> {
    const SECRETS: &str = "/api/v1/namespaces/kube-system/secrets";
    let client = Client::new(endpoint)?;
    let mut filler = json!({"metadata": {"name": "filler"}, "data": {"bulk": "AAAA".repeat(300_000)}});
    let created: Value = serde_json::from_slice(&client.call("POST", SECRETS, Some(&filler))?)?;
    let revision = created["metadata"]["resourceVersion"].as_str().unwrap_or_default();
    for round in 0..200 {
        filler["metadata"]["labels"] = json!({"round": round.to_string()});
        client.call("PUT", &format!("{SECRETS}/filler"), Some(&filler))?;
        let past = format!("{SECRETS}?labelSelector=none&resourceVersion={revision}&resourceVersionMatch=Exact");
        if client.get(&past).is_err() {
            return Ok(());
        }
    }
    bail!("revision {revision} is still kept after 200 writes of 1 MB")
}
