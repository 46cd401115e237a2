//! Times a Deployment.

use std::time::Instant;

use anyhow::Result;
use coracle_harness::{Client, Endpoint};
use serde_json::json;

/// How long it takes until each of a new Deployment's Pods has a node.
pub fn milliseconds(endpoint: &Endpoint, replicas: usize) -> Result<f64> {
    const ADDED: &[u8] = br#"{"type":"ADDED""#;
    let client = Client::new(endpoint)?;
    let watch = || {
        let path = "/api/v1/namespaces/default/pods?watch=true&fieldSelector=spec.nodeName!%3D";
        client.watch_as(path, "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1")
    };
    let mut bound = watch()?;
    let labels = json!({"app": "web"});
    let template =
        json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web", "image": "nginx:1"}]}});
    let deployment = json!({"metadata": {"name": "web"}, "spec": {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}});

    let began = Instant::now();
    client.call("POST", "/apis/apps/v1/namespaces/default/deployments", Some(&deployment))?;
    let mut seen = 0;
    while seen < replicas {
        match bound.next_line()? {
            Some(event) => seen += usize::from(event.starts_with(ADDED)),
            // The real server drops a watcher that falls a little behind. A new watch begins with all so far.
            None => (bound, seen) = (watch()?, 0),
        }
    }
    Ok(began.elapsed().as_secs_f64() * 1e3)
}
