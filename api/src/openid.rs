//! What an outside party needs to verify ServiceAccount tokens.

use axum::response::Response;
use coracle_registry::authentication::ISSUER;
use http::StatusCode;
use serde_json::json;

use crate::{call::Call, media::Media, render::Answer};

pub(crate) const CONFIGURATION: &str = "/.well-known/openid-configuration";
pub(crate) const KEYS: &str = "/openid/v1/jwks";

pub(crate) async fn configuration(call: Call) -> Answer {
    let configuration = json!({
        "issuer": ISSUER,
        "jwks_uri": format!("https://{}{KEYS}", call.authority()),
        "response_types_supported": ["id_token"],
        "subject_types_supported": ["public"],
        "id_token_signing_alg_values_supported": ["ES256"],
    });
    Answer::new(StatusCode::OK, Media::Json.name(), configuration.to_string())
}

pub(crate) async fn keys(call: Call) -> Response {
    let keys = call.shared.registry.verifying_key().await.map(|key| json!({"keys": [key]}).to_string());
    call.respond(keys.map(|keys| Answer::new(StatusCode::OK, "application/jwk-set+json", keys)))
}
