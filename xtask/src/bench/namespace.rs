//! Times the deletion of a namespace.

use std::time::Instant;

use anyhow::{Context, Result};
use coracle_harness::{Client, Endpoint};
use serde_json::{Value, json};

const NAMESPACES: &str = "/api/v1/namespaces";

/// How long it takes until a namespace with this many ConfigMaps and Secrets is gone.
pub fn milliseconds(endpoint: &Endpoint, objects: usize) -> Result<f64> {
    let client = Client::new(endpoint)?;
    client.call("POST", NAMESPACES, Some(&json!({"metadata": {"name": "doomed"}})))?;
    for (number, resource) in (0..objects).zip(["configmaps", "secrets"].into_iter().cycle()) {
        let object = json!({"metadata": {"name": format!("item-{number}")}, "data": {"key": "dmFsdWU="}});
        client.call("POST", &format!("{NAMESPACES}/doomed/{resource}"), Some(&object))?;
    }
    let mut events = client.watch(&format!("{NAMESPACES}?watch=true&fieldSelector=metadata.name%3Ddoomed"))?;

    let began = Instant::now();
    client.call("DELETE", &format!("{NAMESPACES}/doomed"), None)?;
    while serde_json::from_slice::<Value>(&events.next_line()?.context("the watch ended")?)?["type"] != "DELETED" {}
    Ok(began.elapsed().as_secs_f64() * 1e3)
}
