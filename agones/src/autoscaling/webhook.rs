//! The Webhook policy, which leaves the decision to the user's own server.

use std::time::Duration;

use coracle_registry::{Registry, outbound::ClientConfig};
use coracle_schema::Tree;
use http::StatusCode;
use serde::Deserialize;
use serde_json::json;

use super::policy::{Decision, Outcome, Undecided};
use crate::fleets::view::{Group, MetadataPatch};

const TIMEOUT: Duration = Duration::from_secs(15);
const DEFAULT_PORT: u16 = 8000;

#[derive(Deserialize)]
struct Review {
    response: Response,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Response {
    scale: bool,
    replicas: i32,
}

pub(super) async fn ask(config: &ClientConfig, fleet: &Group, registry: &Registry) -> Outcome {
    let scheme = if config.ca_bundle.is_some() { "https" } else { "http" };
    let destination = registry.destination(config, scheme, DEFAULT_PORT).map_err(Undecided::because)?;
    let status = fleet.status.clone().unwrap_or_default();
    let mut request = json!(MetadataPatch::of(&fleet.record, &fleet.metadata));
    request.set("uid", registry.random().uid());
    request.set("name", fleet.record.name());
    request.set("namespace", fleet.record.namespace());
    request.set("status", json!(status));

    let url = &destination.url;
    let failure = |why: &dyn std::error::Error| Undecided::because(format_args!("Post \"{url}\": {why}"));
    let body = json!({"request": request, "response": null}).to_string();
    let answer = registry.client().post_json(&destination, body, TIMEOUT).await.map_err(|error| failure(&error))?;
    if answer.status() != StatusCode::OK {
        let code = answer.status().as_u16();
        return Err(Undecided::because(format_args!("bad status code {code} from the server: {url}")));
    }
    let Review { response } = serde_json::from_slice(answer.body()).map_err(|error| failure(&error))?;
    Ok(Decision::new(if response.scale { response.replicas.into() } else { status.replicas }, false))
}
