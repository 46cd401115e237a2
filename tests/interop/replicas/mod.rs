//! Several servers on one real etcd.

mod outages;
mod settings;
mod together;

use std::path::Path;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use coracle_harness::{Client, RealEtcd, Served};
use libtest_mimic::Trial;
use serde_json::{Value, json};
use tempfile::TempDir;

const BARE: &[&str] = &["--controllers", "none"];
const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";

type Test = fn(&Path) -> Result<()>;

pub fn trials() -> Vec<Trial> {
    let tests: [(_, Test); _] = [
        ("together/writes", together::a_write_on_one_holds_on_another),
        ("together/claims", together::nothing_is_given_twice),
        ("together/agones", together::game_servers_are_hosted_and_allocated_once),
        ("together/pings", together::a_ping_counts_on_any_replica),
        ("outages/leader", outages::another_replica_takes_the_lead),
        ("outages/etcd", outages::requests_fail_until_etcd_is_back),
        ("outages/wiped", outages::an_emptied_etcd_is_not_used),
        ("outages/linearizable", outages::histories_stay_linearizable_under_kills),
        ("settings/foreign-keys", settings::other_keys_are_left_alone),
        ("settings/controls", settings::controls_that_cannot_work_are_refused),
        ("settings/tls", settings::tls_is_mutual),
        ("settings/compaction", settings::etcd_is_compacted_when_asked),
    ];
    tests.into_iter().map(|(name, test)| crate::trial(format!("replicas/{name}"), test)).collect()
}

/// A running replica.
struct Replica {
    served: Served,
    _folder: TempDir,
}

impl Replica {
    fn start(urls: &str, flags: &[&str]) -> Result<Self> {
        let folder = TempDir::new()?;
        Ok(Self { served: crate::serve(folder.path(), &[&["--etcd-servers", urls], flags].concat())?, _folder: folder })
    }

    /// Starts some at the same time.
    fn start_all(etcd: &RealEtcd, count: usize, flags: &[&str]) -> Result<Vec<Self>> {
        at_once(count, |_| Self::start(&etcd.urls(), flags))
    }

    fn client(&self) -> Result<Client> {
        Client::new(&self.served.endpoint)
    }

    fn call(&self, method: &str, path: &str, body: &Value) -> Result<Value> {
        Ok(serde_json::from_slice(&self.client()?.call(method, path, Some(body).filter(|body| !body.is_null()))?)?)
    }

    fn get(&self, path: &str) -> Result<Value> {
        self.call("GET", path, &Value::Null)
    }

    /// Watches a collection until an object in it passes a test, and gives that object.
    fn wait_for(&self, collection: &str, test: impl Fn(&Value) -> bool) -> Result<Value> {
        let mut watch = self.client()?.watch(&format!("{collection}?watch=true"))?;
        loop {
            let mut event: Value = serde_json::from_slice(&watch.next_line()?.context("the watch ended")?)?;
            if test(&event["object"]) {
                return Ok(event["object"].take());
            }
        }
    }
}

fn lone_etcd(programs: &Path) -> Result<RealEtcd> {
    RealEtcd::start(programs, 1, &["--unsafe-no-fsync"])
}

/// Runs a job so many times, each on a thread of its own.
fn at_once<T: Send>(count: usize, job: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let job = &job;
    thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|number| scope.spawn(move || job(number))).collect();
        threads.into_iter().map(|thread| thread.join().map_err(|_| anyhow!("a job panicked"))?).collect()
    })
}

fn named(name: &str) -> Value {
    json!({"metadata": {"name": name}})
}

/// Requires a failure that says all of these things.
fn require_complaint<T>(outcome: Result<T>, parts: &[&str]) -> Result<()> {
    let said = format!("{:#}", outcome.err().with_context(|| format!("expected a failure with {parts:?}"))?);
    ensure!(parts.iter().all(|part| said.contains(part)), "expected {parts:?} in: {said}");
    Ok(())
}
