//! How fast a Fleet's servers become Ready, and are allocated.

use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use coracle_harness::{Client, Endpoint, Reply};
use http::Request;
use http::header::AUTHORIZATION;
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
    let mut status = Status::watch(&client)?;
    let pod = json!({"spec": {"containers": [{"name": "game", "image": "example.com/game:1"}]}});
    let fleet = json!({
        "apiVersion": "agones.dev/v1", "kind": "Fleet", "metadata": {"name": "game"},
        "spec": {"replicas": size, "template": {"spec": {"ports": [{"containerPort": 7654}], "template": pod}}},
    });
    let start = Instant::now();
    client.call("POST", FLEETS, Some(&fleet))?;
    status.reach("readyReplicas", size)?;
    if goal == Goal::Ready {
        return Ok(f64::from(size) / start.elapsed().as_secs_f64());
    }
    // An allocation that finds no server succeeds too, so the Fleet's count is timed, and not wrk's.
    thread::scope(|scope| {
        let load = scope.spawn(|| wrk::rate(endpoint, &ALLOCATE, seconds, 0));
        // The first is the trial that comes before the load.
        let (before, start) = (status.reach("allocatedReplicas", 2)?, Instant::now());
        status.reach("allocatedReplicas", size).context("servers were left: use a longer --duration")?;
        let rate = f64::from(size - before) / start.elapsed().as_secs_f64();
        load.join().map_err(|_| anyhow!("the load panicked"))?.map(|_| rate)
    })
}

/// A watch on the Fleet.
struct Status {
    events: Reply,
    unread: Vec<u8>,
}

impl Status {
    fn watch(client: &Client) -> Result<Self> {
        let token = format!("Bearer {}", client.endpoint().token);
        let request = Request::get(format!("{FLEETS}?watch=true")).header(AUTHORIZATION, token).body(Vec::new())?;
        Ok(Self { events: client.send(request)?, unread: Vec::new() })
    }

    /// Waits until a count is at least a number, and gives it.
    fn reach(&mut self, count: &str, least: u32) -> Result<u32> {
        loop {
            self.unread.extend(self.events.read()?.context("the watch ended")?);
            let Some(end) = self.unread.iter().rposition(|byte| *byte == b'\n') else { continue };
            let lines: Vec<_> = self.unread.drain(..=end).collect();
            let latest = lines[..end].rsplit(|byte| *byte == b'\n').next().unwrap_or_default();
            let now = serde_json::from_slice::<Value>(latest)?["object"]["status"][count].as_u64().unwrap_or_default();
            if now >= least.into() {
                return Ok(now.try_into()?);
            }
        }
    }
}
