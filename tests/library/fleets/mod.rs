//! Fleets, their autoscalers and allocation. No real Agones recorded these, so the values come from its documents.

mod allocation;
mod allocator;
mod autoscaling;
mod races;
mod rules;
mod scaling;

use anyhow::Result;
use coracle::{Cluster, Meta, Tree};
use serde_json::{Value, json};

use crate::support::Test;

const FLEETS: &str = "/apis/agones.dev/v1/namespaces/default/fleets";
const FLEET: &str = "/apis/agones.dev/v1/namespaces/default/fleets/game";
const SETS: &str = "/apis/agones.dev/v1/namespaces/default/gameserversets";
const SERVERS: &str = "/apis/agones.dev/v1/namespaces/default/gameservers";
const AUTOSCALERS: &str = "/apis/autoscaling.agones.dev/v1/namespaces/default/fleetautoscalers";
const ALLOCATIONS: &str = "/apis/allocation.agones.dev/v1/namespaces/default/gameserverallocations";

/// The Fleet `game`, with each path set to its value.
fn fleet(replicas: i64, changes: Value) -> Value {
    let mut fleet = json!({
        "apiVersion": "agones.dev/v1", "kind": "Fleet", "metadata": {"name": "game"},
        "spec": {"replicas": replicas, "template": {"spec": {
            "ports": [{"name": "play", "containerPort": 7654}],
            "counters": {"rooms": {"count": 1, "capacity": 10}},
            "lists": {"players": {"capacity": 4}},
            "template": {"spec": {"containers": [{"name": "game", "image": "game:1"}]}},
        }}},
    });
    changes.entries("").for_each(|(path, value)| fleet.set(path, value.clone()));
    fleet
}

fn autoscaler(policy: Value) -> Value {
    json!({
        "apiVersion": "autoscaling.agones.dev/v1", "kind": "FleetAutoscaler", "metadata": {"name": "game"},
        "spec": {"fleetName": "game", "policy": policy},
    })
}

fn allocation(spec: Value) -> Value {
    json!({"apiVersion": "allocation.agones.dev/v1", "kind": "GameServerAllocation", "spec": spec})
}

/// A patch that gives the Fleet another template.
fn version(number: u32) -> Value {
    json!({"spec": {"template": {"metadata": {"labels": {"version": number.to_string()}}}}})
}

fn name(object: &Value) -> &str {
    Meta::of(object).name()
}

impl Test {
    async fn with_fleet(replicas: i64, changes: Value) -> Result<Self> {
        let test = Self::start(Cluster::builder()).await?;
        test.post(FLEETS, &fleet(replicas, changes)).await?;
        test.cluster.settle().await;
        Ok(test)
    }

    async fn patch_and_settle(&self, path: &str, patch: Value) -> Result<()> {
        self.patch(path, &patch).await?;
        self.cluster.settle().await;
        Ok(())
    }

    async fn scale_fleet(&self, replicas: i64) -> Result<()> {
        self.patch_and_settle(&format!("{FLEET}/scale"), json!({"spec": {"replicas": replicas}})).await
    }

    /// The status of an allocation.
    async fn allocate(&self, spec: Value) -> Result<Value> {
        Ok(self.post(ALLOCATIONS, &allocation(spec)).await?["status"].take())
    }

    async fn allocate_any(&self) -> Result<String> {
        Ok(self.allocate(json!({})).await?.text("gameServerName").into())
    }

    async fn settled_list(&self, path: &str) -> Result<Vec<Value>> {
        self.cluster.settle().await;
        Ok(self.get(path).await?.items("items").into())
    }

    async fn server_names(&self, query: &str) -> Result<Vec<String>> {
        Ok(self.settled_list(&format!("{SERVERS}?{query}")).await?.iter().map(|server| name(server).into()).collect())
    }

    /// The Fleet's current, Ready and Allocated replicas.
    async fn fleet_counts(&self) -> Result<[i64; 3]> {
        self.cluster.settle().await;
        let fleet = self.get(FLEET).await?;
        Ok(["replicas", "readyReplicas", "allocatedReplicas"].map(|count| fleet["status"].int(count)))
    }

    async fn messages_of(&self, reason: &str) -> Result<Vec<String>> {
        let events =
            self.settled_list(&format!("/api/v1/namespaces/default/events?fieldSelector=reason={reason}")).await?;
        Ok(events.iter().map(|event| event.text("message").into()).collect())
    }
}
