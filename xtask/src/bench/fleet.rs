//! How fast a Fleet's servers become Ready, and are allocated.

use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use coracle_harness::{Client, Endpoint, Reply};
use serde_json::{Value, json};

use super::wrk::{self, Load};

const FLEETS: &str = "/apis/agones.dev/v1/namespaces/default/fleets";
const SERVERS_PER_NODE: u32 = 500;

const ALLOCATE: Load = Load {
    method: "POST",
    path: "/apis/allocation.agones.dev/v1/namespaces/default/gameserverallocations",
    body: r#"{"apiVersion": "allocation.agones.dev/v1", "kind": "GameServerAllocation",
              "spec": {"selectors": [{"matchLabels": {"agones.dev/fleet": "game"}}]}}"#,
    stretch: 2,
    ..Load::GET
};

/// The state that every server of the Fleet is brought to.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Ready,
    Allocated,
}

/// How many nodes a Fleet needs.
pub fn nodes_for(size: u32) -> u32 {
    size.div_ceil(SERVERS_PER_NODE)
}

/// Servers a second.
pub fn rate(endpoint: &Endpoint, size: u32, goal: Goal, seconds: u32) -> Result<f64> {
    let client = Client::new(endpoint)?;
    let events = &mut client.watch(&format!("{FLEETS}?watch=true"))?;
    let pod = json!({"spec": {"containers": [{"name": "game", "image": "example.com/game:1"}]}});
    let fleet = json!({
        "apiVersion": "agones.dev/v1", "kind": "Fleet", "metadata": {"name": "game"},
        "spec": {"replicas": size, "template": {"spec": {"ports": [{"containerPort": 7654}], "template": pod}}},
    });
    let start = Instant::now();
    client.call("POST", FLEETS, Some(&fleet))?;
    reach(events, "readyReplicas", size)?;
    if goal == Goal::Ready {
        return Ok(f64::from(size) / start.elapsed().as_secs_f64());
    }
    // An allocation that finds no server succeeds too, so the Fleet's count is timed, and not wrk's.
    thread::scope(|scope| {
        let load = scope.spawn(|| wrk::rate(endpoint, &ALLOCATE, seconds, 0));
        // The first is the trial that comes before the load.
        let (before, start) = (reach(events, "allocatedReplicas", 2)?, Instant::now());
        reach(events, "allocatedReplicas", size).context("servers were left: use a longer --duration")?;
        let rate = f64::from(size - before) / start.elapsed().as_secs_f64();
        load.join().map_err(|_| anyhow!("the load panicked"))?.map(|_| rate)
    })
}

/// Reads a watch on the Fleet until a count is at least a number, and gives it.
fn reach(events: &mut Reply, count: &str, least: u32) -> Result<u32> {
    loop {
        let event: Value = serde_json::from_slice(&events.next_line()?.context("the watch ended")?)?;
        if let Some(now) = event["object"]["status"][count].as_u64().filter(|now| *now >= least.into()) {
            return Ok(now.try_into()?);
        }
    }
}
