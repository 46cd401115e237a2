//! A GameServer's life, and its SDK.

mod life;
mod ports;
mod sdk;

use anyhow::Result;
use coracle::{Cluster, Tree};
use serde_json::{Value, json};

use crate::support::{Test, Watch};

const SERVERS: &str = "/apis/agones.dev/v1/namespaces/default/gameservers";
const ARENA: &str = "/apis/agones.dev/v1/namespaces/default/gameservers/arena";
const POD: &str = "/api/v1/namespaces/default/pods/arena";

fn server(name: &str) -> Value {
    json!({
        "apiVersion": "agones.dev/v1",
        "kind": "GameServer",
        "metadata": {"name": name},
        "spec": {
            "ports": [{"name": "play", "containerPort": 7654}],
            "template": {"spec": {"containers": [{"name": "game", "image": "example.com/game:1"}]}},
        },
    })
}

fn manual(mut server: Value) -> Value {
    server.set_entry("metadata.annotations", "coracle.test/game", "manual");
    server
}

/// A cluster in which a server has gone as far as it can.
async fn settled(server: &Value) -> Result<Test> {
    let test = Test::start(Cluster::builder()).await?;
    test.post(SERVERS, server).await?;
    test.cluster.settle().await;
    Ok(test)
}

async fn settled_state(test: &Test) -> Result<String> {
    test.cluster.settle().await;
    Ok(test.get(ARENA).await?.text("status.state").into())
}

async fn expect_states(watch: &mut Watch, states: &[&str]) -> Result<()> {
    for state in states {
        assert_eq!(watch.next().await?.1.text("status.state"), *state);
    }
    Ok(())
}

/// The GameServers' Events, oldest first.
async fn events(test: &Test) -> Result<Vec<String>> {
    test.cluster.settle().await;
    let events = test.get("/api/v1/namespaces/default/events?fieldSelector=involvedObject.kind=GameServer").await?;
    let line = |event: &Value| format!("{} {}: {}", event.text("type"), event.text("reason"), event.text("message"));
    Ok(events.items("items").iter().map(line).collect())
}

async fn last_event(test: &Test) -> Result<String> {
    Ok(events(test).await?.pop().unwrap_or_default())
}
