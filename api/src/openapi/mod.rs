//! OpenAPI, made from the storage map when it is first asked for.

mod descriptions;
mod gnostic;
mod overview;
mod paths;
mod v2;

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use coracle_registry::{Endpoint, Resource, StorageMap};
use coracle_schema::{Dialect, catalogue::VERSION, openapi::Components};
use http::{StatusCode, header::ACCEPT};
pub use overview::overview;
use parking_lot::Mutex;
use serde_json::{Map, Value, json};

use crate::{
    call::Call,
    discovery::base_path,
    media::Media,
    render::{Answer, EntityTag},
};

/// The documents that have been asked for since the storage map last changed.
#[derive(Default)]
pub(crate) struct Documents(Mutex<(Weak<StorageMap>, HashMap<String, Document>)>);

type Document = (Bytes, EntityTag);

impl Documents {
    fn get(&self, map: &Arc<StorageMap>, name: &str, make: impl FnOnce() -> Vec<u8>) -> Document {
        let (made_from, documents) = &mut *self.0.lock();
        if made_from.as_ptr() != Arc::as_ptr(map) {
            *made_from = Arc::downgrade(map);
            documents.clear();
        }
        let tagged = |bytes: Vec<u8>| {
            let tag = EntityTag::of(&bytes);
            (bytes.into(), tag)
        };
        documents.entry(name.into()).or_insert_with(|| tagged(make())).clone()
    }
}

fn answer(call: &Call, media_type: &'static str, (bytes, tag): Document) -> Answer {
    tag.answer(&call.parts, || Answer::new(StatusCode::OK, media_type, bytes))
}

pub(crate) async fn version_2(call: Call) -> Answer {
    let (map, documents) = (call.shared.registry.storage_map(), &call.shared.openapi);
    let document = || v2::from_v3(publish(map.endpoints(), &call));
    // Clients spell the type with an `@` or with a dot before its last version.
    if call.header(ACCEPT).contains("proto-openapi.spec.v2") {
        answer(&call, gnostic::MEDIA_TYPE, documents.get(&map, "gnostic", || gnostic::encode(&document())))
    } else {
        answer(&call, Media::Json.name(), documents.get(&map, "swagger", || document().to_string().into()))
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
    let map = call.shared.registry.storage_map();
    let document = api_version.and_then(|api_version| map.group_version(api_version)).map(|version| {
        call.shared.openapi.get(&map, path, || publish(version.endpoints.values(), &call).to_string().into())
    });
    document.map(|json| answer(&call, Media::Json.name(), json)).ok_or(StatusCode::NOT_FOUND).into_response()
}

fn publish<'a>(endpoints: impl Iterator<Item = &'a Arc<Endpoint>>, call: &Call) -> Value {
    let endpoints: Vec<_> = endpoints.collect();
    let mut document = describe(endpoints.iter().copied());
    endpoints.iter().for_each(|endpoint| _ = descriptions::add(&mut document, endpoint, &call.shared.registry));
    document
}

fn describe<'a>(endpoints: impl Iterator<Item = &'a Arc<Endpoint>>) -> Value {
    let mut components = Components::new();
    let endpoints: Vec<_> = endpoints.collect();
    let paths: Map<_, _> = endpoints.iter().flat_map(|endpoint| paths::of(endpoint, &mut components)).collect();
    let mut schemas = components.into_value();
    endpoints
        .iter()
        .filter_map(|endpoint| endpoint.resource())
        .for_each(|resource| mark_selectable(&mut schemas, resource));
    json!({
        "openapi": "3.0.0",
        "info": {"title": "Kubernetes", "version": format!("{}.{}", VERSION.major, VERSION.minor)},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"BearerToken": {"type": "apiKey", "name": "authorization", "in": "header"}},
        },
    })
}

/// Only a custom resource tells which fields its selectors may name.
fn mark_selectable(schemas: &mut Value, resource: &Resource) {
    if resource.kind.dialect == Dialect::Custom && !resource.selectable.is_empty() {
        let fields: Value = resource.selectable.iter().map(|field| json!({"fieldPath": field.name})).collect();
        for suffix in ["", "List"] {
            if let Some(schema) = schemas.get_mut(format!("{}{suffix}", resource.kind.schema.name)) {
                schema["x-kubernetes-selectable-fields"] = fields.clone();
            }
        }
    }
}
