//! What an outside party needs to verify ServiceAccount tokens.

use std::collections::BTreeSet;

use axum::response::Response;
use coracle_registry::authentication::VerifyingKey;
use http::StatusCode;
use serde_json::json;

use crate::{call::Call, media::Media, render::Answer};

pub(crate) const CONFIGURATION: &str = "/.well-known/openid-configuration";
pub(crate) const KEYS: &str = "/openid/v1/jwks";

pub(crate) async fn configuration(call: Call) -> Response {
    let registry = &call.shared.registry;
    let configuration = registry.verifying_keys().await.map(|keys| {
        json!({
            "issuer": registry.settings().issuer,
            "jwks_uri": format!("https://{}{KEYS}", call.authority()),
            "response_types_supported": ["id_token"],
            "subject_types_supported": ["public"],
            "id_token_signing_alg_values_supported": keys.iter().map(VerifyingKey::algorithm).collect::<BTreeSet<_>>(),
        })
    });
    call.respond(configuration.map(|json| Answer::new(StatusCode::OK, Media::Json.name(), json.to_string())))
}

pub(crate) async fn keys(call: Call) -> Response {
    let keys = call.shared.registry.verifying_keys().await;
    let keys = keys.map(|keys| json!({"keys": keys.iter().map(VerifyingKey::to_json).collect::<Vec<_>>()}).to_string());
    call.respond(keys.map(|keys| Answer::new(StatusCode::OK, "application/jwk-set+json", keys)))
}
