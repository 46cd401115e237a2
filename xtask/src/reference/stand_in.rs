//! Stands in for the kubelets that the real control plane lacks: it registers nodes and writes their Pods' status.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};
use coracle_harness::{Client, Endpoint, images};
use serde_json::{Value, json};

const PAUSE: Duration = Duration::from_millis(50);

/// Runs until it is stopped or dropped.
pub struct StandIn {
    running: Sender<()>,
    thread: JoinHandle<Result<()>>,
}

impl StandIn {
    pub fn start(endpoint: &Endpoint, nodes: u32) -> Result<Self> {
        let client = Client::new(endpoint)?;
        register(&client, nodes)?;
        let (running, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            while stopped.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                // A write that loses a race is made again in the next round.
                items(&client, "/api/v1/pods?fieldSelector=spec.nodeName!%3D")?
                    .into_iter()
                    .for_each(|pod| _ = tend(&client, pod));
            }
            Ok(())
        });
        Ok(Self { running, thread })
    }

    pub fn stop(self) -> Result<()> {
        drop(self.running);
        self.thread.join().map_err(|_| anyhow!("the stand-in kubelet panicked"))?
    }
}

/// Makes ready nodes with the names and the room of Coracle's, and waits until they are free of taints.
pub fn register(client: &Client, nodes: u32) -> Result<()> {
    for name in (1..=nodes).map(|number| format!("node-{number}")) {
        let ready = json!({"type": "Ready", "status": "True", "lastHeartbeatTime": now()});
        let node = json!({
            "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux"}},
            "status": {"capacity": {"cpu": "128", "memory": "512Gi", "pods": "1000"}, "conditions": [ready]},
        });
        client.call("POST", "/api/v1/nodes", Some(&node))?;
    }
    for _ in 0..600 {
        if items(client, "/api/v1/nodes")?.iter().all(|node| node["spec"]["taints"].is_null()) {
            return Ok(());
        }
        thread::sleep(PAUSE);
    }
    Err(anyhow!("the nodes are still tainted"))
}

fn items(client: &Client, path: &str) -> Result<Vec<Value>> {
    let mut list: Value = serde_json::from_slice(&client.get(path)?)?;
    Ok(serde_json::from_value(list["items"].take())?)
}

fn tend(client: &Client, mut pod: Value) -> Result<Vec<u8>> {
    let text = |pointer| pod.pointer(pointer).and_then(Value::as_str).unwrap_or_default().to_owned();
    let path = format!("/api/v1/namespaces/{}/pods/{}", text("/metadata/namespace"), text("/metadata/name"));
    let (image, is_deleting) = (text("/spec/containers/0/image"), !text("/metadata/deletionTimestamp").is_empty());
    let exit = |code: i32| json!({"terminated": {"exitCode": code, "finishedAt": now()}});
    let (phase, state) = match (text("/status/phase").as_str(), image.as_str()) {
        ("Succeeded" | "Failed", _) if is_deleting => {
            let options = json!({"gracePeriodSeconds": 0, "preconditions": {"uid": pod["metadata"]["uid"]}});
            return client.call("DELETE", &path, Some(&options));
        }
        _ if is_deleting => ("Failed", exit(137)),
        _ if !text("/status/startTime").is_empty() => return Ok(Vec::new()),
        (_, images::MISSING) => ("Pending", json!({"waiting": {"reason": "ErrImagePull"}})),
        (_, images::FAILING) => ("Failed", exit(1)),
        _ if image != images::ENDLESS && text("/spec/restartPolicy") != "Always" => ("Succeeded", exit(0)),
        _ => ("Running", json!({"running": {"startedAt": now()}})),
    };
    let is_ready = phase == "Running";
    let container = json!({"name": text("/spec/containers/0/name"), "image": image, "ready": is_ready, "state": state});
    let ready =
        json!({"type": "Ready", "status": if is_ready { "True" } else { "False" }, "lastTransitionTime": now()});
    pod["status"] =
        json!({"phase": phase, "startTime": now(), "conditions": [ready], "containerStatuses": [container]});
    client.call("PUT", &format!("{path}/status"), Some(&pod))
}

fn now() -> String {
    chrono::Utc::now().format("%FT%TZ").to_string()
}
