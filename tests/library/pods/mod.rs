//! Pods on simulated nodes.

mod adapters;
mod autoscaling;
mod behavior;
mod kubelet;
mod logs;
mod nodes;
mod scheduler;
mod streams;

use anyhow::Result;
use coracle::Cluster;
use coracle_schema::{Tree, conditions::find as condition};
use serde_json::{Value, json};

use crate::support::{Test, Watch};

const PODS: &str = "/api/v1/namespaces/default/pods";
const NODES: &str = "/api/v1/nodes";
const BEHAVIORS: &str = "/apis/coracle.test/v1/namespaces/default/podbehaviors";

async fn cluster(nodes: u32) -> Result<Test> {
    Test::start(Cluster::builder().nodes(nodes)).await
}

/// A Pod with the container `app`, unless the spec has others, and with its name as the label `app`.
fn pod(name: &str, mut spec: Value) -> Value {
    spec.set_default("containers", json!([{"name": "app", "image": "nginx:1"}]));
    json!({"metadata": {"name": name, "labels": {"app": name}}, "spec": spec})
}

/// A spec whose container has some more fields.
fn with_container(mut container: Value) -> Value {
    container.set("name", "app");
    container.set_default("image", "nginx:1");
    json!({"containers": [container]})
}

fn cpus(count: &str) -> Value {
    with_container(json!({"resources": {"requests": {"cpu": count}}}))
}

fn first_container(pod: &Value) -> &Value {
    &pod["status"]["containerStatuses"][0]
}

impl Test {
    /// Creates a Pod, and gives it as it is once nothing more happens.
    async fn run_pod(&self, pod: &Value) -> Result<Value> {
        self.settled_pod(self.post(PODS, pod).await?.text("metadata.name")).await
    }

    async fn settled_pod(&self, name: &str) -> Result<Value> {
        self.cluster.settle().await;
        self.get(&format!("{PODS}/{name}")).await
    }

    async fn script(&self, name: &str, spec: Value) -> Result<Value> {
        let behavior =
            json!({"apiVersion": "coracle.test/v1", "kind": "PodBehavior", "metadata": {"name": name}, "spec": spec});
        self.post(BEHAVIORS, &behavior).await
    }

    async fn event_reasons(&self, pod: &str) -> Result<Vec<String>> {
        let events =
            self.get(&format!("/api/v1/namespaces/default/events?fieldSelector=involvedObject.name={pod}")).await?;
        Ok(events.items("items").iter().map(|event| event.text("reason").into()).collect())
    }

    /// Watches the Pods as `kubectl get pods -w` does.
    async fn watch_rows(&self) -> Result<Rows> {
        self.watch_as(PODS, "application/json;as=Table;v=v1;g=meta.k8s.io")
            .await
            .map(|watch| Rows { watch, last: String::new() })
    }
}

struct Rows {
    watch: Watch,
    last: String,
}

impl Rows {
    /// Requires the next changes to the columns READY and STATUS. A deletion reads `gone`.
    async fn expect(&mut self, expected: &[&str]) -> Result<()> {
        for (index, wanted) in expected.iter().enumerate() {
            assert_eq!(self.next_change().await?, *wanted, "after {:?}", &expected[..index]);
        }
        Ok(())
    }

    async fn next_change(&mut self) -> Result<&str> {
        loop {
            let (change, table) = self.watch.next().await?;
            let cell = |index: usize| table["rows"][0]["cells"][index].text("");
            let row = if change == "DELETED" { "gone".into() } else { format!("{} {}", cell(1), cell(2)) };
            if std::mem::replace(&mut self.last, row) != self.last {
                return Ok(&self.last);
            }
        }
    }
}
