//! The CustomResourceDefinitions that the benchmark installs.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use coracle_harness::{Client, Endpoint};
use serde_json::{Value, json};

const COUNT: usize = 100;
const COLLECTION: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const PATIENCE: Duration = Duration::from_secs(600);
/// The GameServer's, which holds a whole Pod template.
const LARGE: &str = include_str!("../../../tests/definitions/gameservers.json");

/// Milliseconds from the first create of 100 large definitions until each is in discovery and answers a list.
pub fn milliseconds_to_ready(endpoint: &Endpoint) -> Result<f64> {
    let template: Value = serde_json::from_str(LARGE)?;
    let copy = |number| {
        let mut crd = template.clone();
        crd["metadata"]["name"] = format!("gameservers.g{number}.example.com").into();
        crd["spec"]["group"] = format!("g{number}.example.com").into();
        crd
    };
    let definitions: Vec<_> = (0..COUNT).map(copy).collect();
    let (client, began) = (Client::new(endpoint)?, Instant::now());
    install(&client, &definitions)?;
    Ok(began.elapsed().as_secs_f64() * 1e3)
}

/// Installs the Widget, a small kind with defaults, bounds and CEL rules.
pub fn install_widgets(endpoint: &Endpoint) -> Result<()> {
    let text = json!({"type": "string", "maxLength": 63, "pattern": "^[a-z0-9-]+$"});
    let spec = json!({
        "type": "object", "required": ["owner"],
        "properties": {
            "owner": text,
            "replicas": {"type": "integer", "minimum": 0, "default": 1},
            "tags": {"type": "array", "items": text, "x-kubernetes-list-type": "set", "maxItems": 20},
        },
        "x-kubernetes-validations": [
            {"rule": "self.owner.startsWith('team-') && self.replicas <= 100"},
            {"rule": "!has(self.tags) || self.tags.all(tag, tag != self.owner && tag.matches('^[a-z]+$'))"},
        ],
    });
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    let crd = json!({
        "metadata": {"name": "widgets.example.com"},
        "spec": {
            "group": "example.com", "scope": "Namespaced", "names": {"kind": "Widget", "plural": "widgets"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    });
    install(&Client::new(endpoint)?, &[crd])
}

fn install(client: &Client, definitions: &[Value]) -> Result<()> {
    for crd in definitions {
        client.call("POST", COLLECTION, Some(crd))?;
    }
    let began = Instant::now();
    for spec in definitions.iter().map(|crd| &crd["spec"]) {
        let [group, plural] = [&spec["group"], &spec["names"]["plural"]].map(|name| name.as_str().unwrap_or_default());
        for path in [format!("/apis/{group}/v1"), format!("/apis/{group}/v1/{plural}")] {
            while let Err(error) = client.get(&path) {
                ensure!(began.elapsed() < PATIENCE, "{path} is not served: {error}");
                std::thread::sleep(Duration::from_millis(10));
            }
        }
    }
    Ok(())
}
