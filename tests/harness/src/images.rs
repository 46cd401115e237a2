//! The images that do something special in a scenario with nodes. Any other runs and is ready, or in a Job succeeds.
//!
//! The real server's stand-in kubelet knows them by name, and Coracle is told of them by PodBehaviors.

use anyhow::Result;
use serde_json::json;

use crate::Client;

/// Cannot be pulled.
pub const MISSING: &str = "missing";
/// Exits with code 1.
pub const FAILING: &str = "failing";
/// Runs until it is stopped, even in a Job.
pub const ENDLESS: &str = "endless";

/// Scripts the images, on a server that has PodBehaviors.
pub(crate) fn script(client: &Client, namespace: &str) -> Result<()> {
    if client.get("/apis/coracle.test/v1").is_err() {
        return Ok(());
    }
    for spec in [
        json!({"image": MISSING, "imagePullError": "not found"}),
        json!({"image": FAILING, "exit": {"code": 1}}),
        json!({"image": ENDLESS, "exit": {"never": true}}),
    ] {
        let behavior = json!({"apiVersion": "coracle.test/v1", "kind": "PodBehavior", "metadata": {"name": spec["image"]}, "spec": spec});
        client.call("POST", &format!("/apis/coracle.test/v1/namespaces/{namespace}/podbehaviors"), Some(&behavior))?;
    }
    Ok(())
}
