//! OpenAPI v3, made from the storage map when it is first asked for.

mod overview;
mod paths;

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use coracle_registry::{Endpoint, StorageMap};
use coracle_schema::{catalogue::VERSION, openapi::Components};
use http::StatusCode;
pub use overview::overview;
use parking_lot::Mutex;
use serde_json::{Map, Value, json};

use crate::{call::Call, discovery::base_path, media::Media, render::Answer};

/// The documents that have been asked for since the storage map last changed, by group and version.
#[derive(Default)]
pub(crate) struct Documents(Mutex<(Weak<StorageMap>, HashMap<String, Bytes>)>);

impl Documents {
    fn get(&self, map: &Arc<StorageMap>, api_version: &str) -> Option<Bytes> {
        let endpoints = map.group_version(api_version)?.endpoints.values();
        let (made_from, documents) = &mut *self.0.lock();
        if made_from.as_ptr() != Arc::as_ptr(map) {
            *made_from = Arc::downgrade(map);
            documents.clear();
        }
        Some(documents.entry(api_version.into()).or_insert_with(|| describe(endpoints).to_string().into()).clone())
    }
}

pub(crate) async fn index(call: Call) -> Answer {
    let map = call.shared.registry.storage_map();
    let entry = |path: String| (path.clone(), json!({"serverRelativeURL": format!("/openapi/v3/{path}")}));
    let paths: Map<_, _> = map.group_versions().iter().map(|version| entry(base_path(&version.api_version))).collect();
    Answer::text(StatusCode::OK, json!({"paths": paths}).to_string())
}

pub(crate) async fn document(call: Call) -> Response {
    let path = call.parts.uri.path().trim_start_matches("/openapi/v3/");
    let api_version =
        path.split_once('/').map(|(_, api_version)| api_version).filter(|api_version| base_path(api_version) == path);
    let document =
        api_version.and_then(|api_version| call.shared.openapi.get(&call.shared.registry.storage_map(), api_version));
    let answer = document.map(|json| Answer::new(StatusCode::OK, Media::Json.name(), json));
    answer.ok_or(StatusCode::NOT_FOUND).into_response()
}

fn describe<'a>(endpoints: impl Iterator<Item = &'a Arc<Endpoint>>) -> Value {
    let mut components = Components::new();
    let paths: Map<_, _> = endpoints.flat_map(|endpoint| paths::of(endpoint, &mut components)).collect();
    json!({
        "openapi": "3.0.0",
        "info": {"title": "Kubernetes", "version": format!("{}.{}", VERSION.major, VERSION.minor)},
        "paths": paths,
        "components": {
            "schemas": components.into_value(),
            "securitySchemes": {"BearerToken": {"type": "apiKey", "name": "authorization", "in": "header"}},
        },
    })
}
