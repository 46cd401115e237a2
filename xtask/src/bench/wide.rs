//! Times many kinds of call, one at a time, as both servers fill up.

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use coracle_harness::Client;
use http::Request;
use http::header::{ACCEPT, AUTHORIZATION};
use serde_json::{Value, json};

use super::rows::{COLLECTION, POD, WIDGET, WIDGETS};
use super::servers::{Contender, Server, Setup};
use super::{definitions, figure, middle, pods, run_optimized};
use crate::process::{binary_or_release, output};
use crate::reference::Programs;

const JSON: &str = "application/json";
const PROTOBUF: &str = "application/vnd.kubernetes.protobuf";
const TABLE: &str = "application/json;as=Table;v=v1;g=meta.k8s.io";
const METADATA: &str = "application/json;as=PartialObjectMetadataList;v=v1;g=meta.k8s.io";
const DISCOVERY: &str = "application/json;as=APIGroupDiscoveryList;v=v2;g=apidiscovery.k8s.io";
const MAPS: &str = "/api/v1/namespaces/default/configmaps";

/// A call is repeated until this has passed, or it has been made [`MOST_CALLS`] times.
const ENOUGH: Duration = Duration::from_millis(500);
const MOST_CALLS: usize = 99;

/// One line of the table. Its call is given how often it has been made before.
type Row = (&'static str, fn(&mut Bench<'_>, usize) -> Result<()>);

const ROWS: &[Row] = &[
    ("List Pods", |bench, _| bench.read(COLLECTION, JSON)),
    ("List them as protobuf", |bench, _| bench.read(COLLECTION, PROTOBUF)),
    ("List their metadata", |bench, _| bench.read(COLLECTION, METADATA)),
    ("List them as a table", |bench, _| bench.read(COLLECTION, TABLE)),
    ("List them in pages of 500", |bench, _| bench.read_pages()),
    ("Select none of them by a field", |bench, _| {
        bench.read(&format!("{COLLECTION}?fieldSelector=status.phase%3DFailed"), JSON)
    }),
    ("`kubectl get pods`", |bench, _| bench.kubectl(&["get", "pods"])),
    ("Get a Pod as protobuf", |bench, call| bench.read(&format!("{COLLECTION}/web-{call}"), PROTOBUF)),
    ("Delete a Pod", |bench, _| bench.delete_a_pod()),
    ("List custom resources", |bench, _| bench.read(WIDGETS, JSON)),
    ("Create, get and delete a ConfigMap of 1 MB", |bench, _| bench.pass_a_megabyte()),
    ("Discovery", |bench, _| bench.read("/apis", DISCOVERY)),
    ("OpenAPI v3 of the core group", |bench, _| bench.read("/openapi/v3/api/v1", JSON)),
    ("Restart, and get a Pod", |bench, _| bench.restart()),
];

/// What to measure.
#[derive(clap::Args)]
pub struct Options {
    /// How many Pods the servers hold, and as many custom resources
    #[arg(long, value_delimiter = ',', default_values_t = [1000, 10_000, 100_000])]
    sizes: Vec<usize>,
    /// Measure this binary, instead of building one
    #[arg(long)]
    binary: Option<PathBuf>,
}

/// Prints a Markdown table.
pub fn run(options: &Options) -> Result<()> {
    if cfg!(debug_assertions) {
        return run_optimized();
    }
    ensure!(options.sizes.is_sorted() && options.sizes[0] >= 1000, "sizes must rise, from 1,000 or more");
    let coracle = Contender::Coracle(binary_or_release(options.binary.as_deref())?);
    let ours = columns(&coracle, &options.sizes).context("on Coracle")?;
    let theirs = columns(&Contender::Real(Programs::install()?), &options.sizes).context("on the real server")?;

    let headings = options.sizes.iter().map(|size| format!(" {size} objects | Ratio |"));
    println!("| Call |{}\n|---|{}", String::from_iter(headings), "--:|--:|".repeat(options.sizes.len()));
    for (index, (title, _)) in ROWS.iter().enumerate() {
        let cells = ours.iter().zip(&theirs).map(|(ours, theirs)| (ours[index], theirs[index] / ours[index]));
        let cells = cells.map(|(time, ratio)| format!(" {} ms | {}x |", figure(time), figure(ratio)));
        println!("| {title} |{}", String::from_iter(cells));
    }
    Ok(())
}

/// The milliseconds of each row, at each size.
fn columns(contender: &Contender, sizes: &[usize]) -> Result<Vec<Vec<f64>>> {
    let server = contender.start(Setup::Durable)?;
    definitions::install_widgets(server.endpoint())?;
    let mut bench = Bench { client: Client::new(server.endpoint())?.keeping_alive(), contender, server, pods: 0 };
    let mut widgets = 0;
    let column = |&size: &usize| {
        pods::create(bench.server.endpoint(), COLLECTION, POD, bench.pods..size)?;
        pods::create(bench.server.endpoint(), WIDGETS, WIDGET, widgets..size)?;
        (bench.pods, widgets) = (size, size);
        ROWS.iter().map(|(title, call)| bench.time(*call).context(*title)).collect()
    };
    sizes.iter().map(column).collect()
}

struct Bench<'a> {
    contender: &'a Contender,
    server: Server,
    client: Client,
    /// How many are stored.
    pods: usize,
}

impl Bench<'_> {
    fn time(&mut self, call: fn(&mut Bench<'_>, usize) -> Result<()>) -> Result<f64> {
        let (mut samples, first) = (Vec::new(), Instant::now());
        while samples.len() < MOST_CALLS && first.elapsed() < ENOUGH {
            let began = Instant::now();
            call(self, samples.len())?;
            samples.push(began.elapsed().as_secs_f64() * 1e3);
        }
        Ok(middle(samples))
    }

    /// Reads an answer to its end without keeping it.
    fn read(&self, path: &str, accept: &str) -> Result<()> {
        let request = Request::get(path).header(AUTHORIZATION, format!("Bearer {}", self.client.endpoint().token));
        let mut reply = self.client.send(request.header(ACCEPT, accept).body(Vec::new())?)?;
        ensure!(reply.status.is_success(), "GET {path}: {}", reply.status);
        while reply.read()?.is_some() {}
        Ok(())
    }

    fn read_pages(&self) -> Result<()> {
        const MARK: &str = r#""continue":""#;
        let mut token = Some(String::new());
        while let Some(last) = token {
            let page = self.client.get(&format!("{COLLECTION}?limit=500&continue={last}"))?;
            // The list's metadata comes before its items, and parsing those would take longer than serving them.
            let head = String::from_utf8_lossy(page.get(..512).unwrap_or(&page)).into_owned();
            token = head.split_once(MARK).and_then(|(_, rest)| Some(rest.split_once('"')?.0.into()));
        }
        Ok(())
    }

    fn kubectl(&self, arguments: &[&str]) -> Result<()> {
        let home = tempfile::tempdir()?;
        std::fs::write(home.path().join("config"), self.client.endpoint().kubeconfig("default"))?;
        let mut kubectl = Command::new(Programs::install()?.path("kubectl"));
        output(kubectl.env("HOME", home.path()).env("KUBECONFIG", home.path().join("config")).args(arguments)).map(drop)
    }

    fn delete_a_pod(&mut self) -> Result<()> {
        self.pods -= 1;
        self.client.call("DELETE", &format!("{COLLECTION}/web-{}", self.pods), None).map(drop)
    }

    fn pass_a_megabyte(&self) -> Result<()> {
        let map: Value = json!({"metadata": {"name": "large"}, "data": {"text": "0123456789".repeat(100_000)}});
        self.client.call("POST", MAPS, Some(&map))?;
        self.read(&format!("{MAPS}/large"), JSON)?;
        self.client.call("DELETE", &format!("{MAPS}/large"), None).map(drop)
    }

    fn restart(&mut self) -> Result<()> {
        self.contender.restart(&mut self.server)?;
        self.client = Client::new(self.server.endpoint())?.keeping_alive();
        self.read(&format!("{COLLECTION}/web-0"), JSON)
    }
}
