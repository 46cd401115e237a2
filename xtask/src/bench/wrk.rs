//! Puts a server under load with wrk.

use std::io::Write;
use std::process::Command;
use std::thread::available_parallelism;

use anyhow::{Context, Result, ensure};
use coracle_harness::{Client, Endpoint};
use http::Request;
use http::header::{AUTHORIZATION, CONTENT_TYPE};
use serde::Deserialize;
use serde_json::Value;

use super::rows::PODS;
use crate::process::output;

const CONNECTIONS: usize = 32;
/// How many values the `shard` label has.
pub const SHARDS: usize = 100;

/// A request to repeat. In its path and body, `<pod>` goes round the seeded Pods, `<shard>` goes
/// round their labels, and `<unique>` is never the same twice.
pub struct Load {
    pub method: &'static str,
    pub path: &'static str,
    pub content_type: &'static str,
    /// JSON, which is sent without its white space.
    pub body: &'static str,
    /// How many items the answer must list.
    pub items: Option<usize>,
    /// Multiplies the duration. Requests still in flight at the end are not counted, which would
    /// understate a server that takes seconds to answer.
    pub stretch: u32,
}

impl Load {
    pub const GET: Self =
        Self { method: "GET", path: "/", content_type: "application/json", body: "", items: None, stretch: 1 };
}

/// Fills in the placeholders as `load.lua` does.
pub fn fill(template: &str, number: usize, unique: &str) -> String {
    let (pod, shard) = (number % PODS, number % SHARDS);
    template.replace("<pod>", &pod.to_string()).replace("<shard>", &shard.to_string()).replace("<unique>", unique)
}

/// What `load.lua` prints last.
#[derive(Deserialize)]
struct Summary {
    answers: f64,
    microseconds: f64,
    refusals: u64,
    failures: u64,
}

/// Answers a second. `round` keeps `<unique>` apart from that of other runs on the same server.
pub fn rate(endpoint: &Endpoint, load: &Load, seconds: u32, round: u32) -> Result<f64> {
    let seconds = seconds.saturating_mul(load.stretch);
    let body = if load.body.is_empty() { String::new() } else { serde_json::from_str::<Value>(load.body)?.to_string() };
    try_once(endpoint, load, &fill(&body, 0, &format!("{round}-trial")))?;

    let mut script = tempfile::NamedTempFile::new()?;
    script.write_all(include_bytes!("load.lua"))?;
    let threads = (available_parallelism()?.get() / 2).clamp(1, 4);
    let mut wrk = Command::new("wrk");
    wrk.args([
        format!("--threads={threads}"),
        format!("--connections={CONNECTIONS}"),
        format!("--duration={seconds}s"),
    ]);
    wrk.args(["--timeout=60s", "--script"]).arg(script.path()).args([&endpoint.url, "--"]);
    wrk.args([&endpoint.token, load.method, load.path, load.content_type, &body]);
    wrk.args([PODS.to_string(), SHARDS.to_string(), round.to_string()]);
    let printed = output(&mut wrk).context("the benchmark needs wrk")?;

    let summary: Summary = serde_json::from_str(printed.lines().last().unwrap_or_default())?;
    ensure!(summary.refusals == 0 && summary.failures == 0, "not every request succeeded:\n{printed}");
    ensure!(summary.answers > 0.0, "no answer came within {seconds} s: use a longer --duration");
    Ok(summary.answers / summary.microseconds * 1e6)
}

/// wrk counts any status under 400 as a success and reads no body, so one answer is looked at first.
fn try_once(endpoint: &Endpoint, load: &Load, body: &str) -> Result<()> {
    let request = Request::builder()
        .method(load.method)
        .uri(fill(load.path, 0, "trial"))
        .header(AUTHORIZATION, format!("Bearer {}", endpoint.token))
        .header(CONTENT_TYPE, load.content_type)
        .body(body.into())?;
    let mut reply = Client::new(endpoint)?.send(request)?;
    let answer: Value = serde_json::from_slice(&reply.read_to_end()?)?;
    ensure!(reply.status.is_success(), "{} {}: {answer}", load.method, load.path);
    let items = answer["items"].as_array().map(Vec::len);
    ensure!(items == load.items, "{} listed {items:?} items, not {:?}", load.path, load.items);
    Ok(())
}
