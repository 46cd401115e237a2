//! Prints one figure for `cargo xtask bench`. It runs as a `#[tokio::test]` does: on one thread, with the system's allocator.

use std::{env, fs, time::Instant};

use anyhow::{Result, bail, ensure};
use coracle::Cluster;
use serde_json::{Value, json};
use tower::ServiceExt;

const ROUNDS: usize = 201;
const CLUSTERS: usize = 1000;
const DEFINITIONS: usize = 100;
const OBJECTS_OF_EACH: usize = 100;
const NAMESPACE: &str = "/api/v1/namespaces/default";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let start = async || Cluster::builder().start().await;
    match env::args().nth(1).as_deref() {
        Some("first") => println!("{}", milliseconds_to_answer(1, start, NAMESPACE).await?),
        Some("start") => println!("{}", milliseconds_to_answer(ROUNDS, start, NAMESPACE).await?),
        Some("fork") => {
            let parent = filled().await?;
            let object = format!("{}/w0", widgets(0));
            println!("{}", milliseconds_to_answer(ROUNDS, async || parent.fork().await, &object).await?);
        }
        Some("many") => {
            let mut clusters = Vec::new();
            for _ in 0..CLUSTERS {
                let cluster = start().await?;
                call(&cluster, "GET", NAMESPACE, &Value::Null).await?;
                clusters.push(cluster);
            }
            print!("{}", fs::read_to_string("/proc/self/status")?);
        }
        _ => bail!("give one of first, start, fork and many"),
    }
    Ok(())
}

/// The median time until a new cluster has answered a request, and its controllers have had their turn.
async fn milliseconds_to_answer(
    rounds: usize,
    make: impl AsyncFn() -> Result<Cluster, coracle::Error>,
    path: &str,
) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..rounds {
        let began = Instant::now();
        let cluster = make().await?;
        call(&cluster, "GET", path, &Value::Null).await?;
        times.push(began.elapsed());
        cluster.close().await;
        // Its tasks are dropped here, and not in the next one's time.
        tokio::task::yield_now().await;
    }
    times.sort();
    Ok(times[rounds / 2].as_secs_f64() * 1e3)
}

/// A cluster with 100 definitions and 10,000 objects.
async fn filled() -> Result<Cluster> {
    let cluster = Cluster::builder().start().await?;
    let spec = json!({"type": "object", "properties": {"owner": {"type": "string"}}});
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    for number in 0..DEFINITIONS {
        let group = format!("g{number}.example.com");
        let spec = json!({
            "group": group, "scope": "Namespaced", "names": {"kind": "Widget", "plural": "widgets"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        });
        let definition = json!({"metadata": {"name": format!("widgets.{group}")}, "spec": spec});
        call(&cluster, "POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", &definition).await?;
        for name in (0..OBJECTS_OF_EACH).map(|index| format!("w{index}")) {
            let (api_version, spec) = (format!("{group}/v1"), json!({"owner": "team"}));
            let widget = json!({"apiVersion": api_version, "kind": "Widget", "metadata": {"name": name}, "spec": spec});
            call(&cluster, "POST", &widgets(number), &widget).await?;
        }
    }
    cluster.settle().await;
    Ok(cluster)
}

fn widgets(group: usize) -> String {
    format!("/apis/g{group}.example.com/v1/namespaces/default/widgets")
}

async fn call(cluster: &Cluster, method: &str, path: &str, body: &Value) -> Result<()> {
    let request = http::Request::builder().method(method).uri(path).body(body.to_string())?;
    let status = cluster.service().oneshot(request).await?.status();
    ensure!(status.is_success(), "{method} {path}: {status}");
    Ok(())
}
