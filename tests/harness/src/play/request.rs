//! Turns a step into an HTTP request.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use http::Request;
use http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, USER_AGENT};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;

use super::references::References;
use crate::field_path::FieldPath;
use crate::protobuf;
use crate::scenario::{Overlay, Step};

/// What a URL cannot hold. The rest is sent as written, so a scenario can send a bad escape.
const NOT_IN_URL: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'<').add(b'>').add(b'`');

pub fn media_type(name: &str) -> &str {
    match name {
        "json" => "application/json",
        "yaml" => "application/yaml",
        "protobuf" => protobuf::MEDIA_TYPE,
        "merge" => "application/merge-patch+json",
        "strategic" => "application/strategic-merge-patch+json",
        "json-patch" => "application/json-patch+json",
        "apply" => "application/apply-patch+yaml",
        "table" => "application/json;as=Table;g=meta.k8s.io;v=v1",
        "metadata" => "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1",
        "metadata-list" => "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1",
        "discovery" => "application/json;as=APIGroupDiscoveryList;g=apidiscovery.k8s.io;v=v2",
        literal => literal,
    }
}

/// Expands `pods/web` and `apps/v1:deployments` to paths in the scenario's namespace.
pub fn path(target: &str, references: &References) -> Result<String> {
    let group = target.split_once(':').filter(|(group, _)| !group.contains('?') && group.matches('/').count() == 1);
    let path = match group {
        _ if target.starts_with('/') => target.to_owned(),
        Some((group, rest)) => format!("/apis/{group}/namespaces/$(ns)/{rest}"),
        None => format!("/api/v1/namespaces/$(ns)/{target}"),
    };
    Ok(utf8_percent_encode(&references.text(&path)?, NOT_IN_URL).to_string())
}

pub fn build(method: &str, path: &str, step: &Step, references: &References, token: &str) -> Result<Request<Vec<u8>>> {
    let content = step.content.as_deref().unwrap_or(if method == "PATCH" { "merge" } else { "json" });
    let body = body(step, content, references)?;
    // The server names a field manager after the user agent.
    let mut request = Request::builder().method(method).uri(path).header(USER_AGENT, "scenario");
    if content != "none" && (body.is_some() || step.content.is_some()) {
        request = request.header(CONTENT_TYPE, media_type(content));
    }
    if let Some(accept) = &step.accept {
        request = request.header(ACCEPT, media_type(accept));
    }
    request = match step.auth.as_deref() {
        None => request.header(AUTHORIZATION, format!("Bearer {token}")),
        Some("none") => request,
        Some(credentials) => request.header(AUTHORIZATION, references.text(credentials)?),
    };
    for (name, value) in &step.headers {
        request = request.header(name, references.text(value)?);
    }
    Ok(request.body(body.unwrap_or_default())?)
}

/// The bytes that a step sends, if any.
pub fn body(step: &Step, content: &str, references: &References) -> Result<Option<Vec<u8>>> {
    if let Some(text) = &step.text {
        return Ok(Some(references.text(text)?.into()));
    }
    if let Some(encoded) = &step.base64 {
        return Ok(Some(BASE64_STANDARD.decode(encoded)?));
    }
    let Some(body) = document(step, references)? else { return Ok(None) };
    Ok(Some(match content {
        "yaml" => serde_saphyr::to_string(&body)?.into(),
        "protobuf" => protobuf::encode(&body)?,
        _ => serde_json::to_vec(&body)?,
    }))
}

/// The step's `body` under its overlays. With overlays alone, the body starts empty.
pub fn document(step: &Step, references: &References) -> Result<Option<Value>> {
    if step.body.is_none() && step.with.is_empty() && step.case.is_empty() {
        return Ok(None);
    }
    let mut body = references.value(step.body.as_ref().unwrap_or(&Value::Null))?;
    apply(&step.with, &mut body, references)?;
    apply(&step.case, &mut body, references)?;
    Ok(Some(body))
}

fn apply(overlay: &Overlay, body: &mut Value, references: &References) -> Result<()> {
    for (path, change) in overlay {
        let (path, change) = (references.text(path)?, references.value(change)?);
        match path.strip_suffix('=') {
            Some(path) => *FieldPath::from(path).make(body)? = change,
            None if change.is_null() => FieldPath::from(path).remove(body),
            None => json_patch::merge(FieldPath::from(path).make(body)?, &change),
        }
    }
    Ok(())
}
