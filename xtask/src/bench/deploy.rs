//! Times a Deployment.

use std::time::Instant;

use anyhow::{Context, Result};
use coracle_harness::{Client, Endpoint};
use serde_json::json;

/// How long it takes until each of a new Deployment's Pods has a node.
pub fn milliseconds(endpoint: &Endpoint, replicas: usize) -> Result<f64> {
    const ADDED: &[u8] = br#"{"type":"ADDED""#;
    let client = Client::new(endpoint)?;
    let watch = http::Request::get("/api/v1/namespaces/default/pods?watch=true&fieldSelector=spec.nodeName!%3D")
        .header("authorization", format!("Bearer {}", endpoint.token))
        .header("accept", "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1");
    let mut bound = client.send(watch.body(Vec::new())?)?;
    let labels = json!({"app": "web"});
    let template =
        json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web", "image": "nginx:1"}]}});
    let deployment = json!({"metadata": {"name": "web"}, "spec": {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}});

    let began = Instant::now();
    client.call("POST", "/apis/apps/v1/namespaces/default/deployments", Some(&deployment))?;
    let (mut seen, mut unread) = (0, Vec::new());
    while seen < replicas {
        unread.extend_from_slice(&bound.read()?.context("the watch ended")?);
        let whole = unread.iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1);
        seen += unread[..whole].split(|byte| *byte == b'\n').filter(|event| event.starts_with(ADDED)).count();
        unread.drain(..whole);
    }
    Ok(began.elapsed().as_secs_f64() * 1e3)
}
