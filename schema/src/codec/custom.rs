//! Turns a document into a custom resource, which is read as it stands and then settled by its schema.

use serde_json::Value;

use super::{DecodeError, Decoded, Read, decode::not_json, scalar::json_type};
use crate::{Kind, Tree, structural};

/// An object that claims another kind or version is left as it is, for validation to refuse.
pub(super) fn finish(document: Read, kind: &Kind) -> Result<Decoded, DecodeError> {
    let Read { mut tree, mut remarks, .. } = document;
    require_a_kind(&tree)?;
    let unfit = |cause| DecodeError::unfit(kind, cause);
    remarks.extend(structural::coerce_metadata(tree.make("metadata"), "metadata").map_err(unfit)?);
    if tree.text("kind") == kind.name && tree.text("apiVersion") == kind.api_version {
        remarks.extend(structural::settle(&mut tree, &structural::root(&kind.schema)).map_err(unfit)?);
    }
    Ok(Decoded { object: tree.into(), remarks })
}

/// The result of an apply, whose kind is known to be right.
pub(super) fn finish_applied(mut tree: Value, kind: &Kind) -> Result<Value, String> {
    structural::coerce_metadata(tree.make("metadata"), "metadata")?;
    structural::settle_applied(&mut tree, &structural::root(&kind.schema))?;
    Ok(tree)
}

/// Unlike a built-in object, a custom resource does not get its kind from the URL.
fn require_a_kind(tree: &Value) -> Result<(), DecodeError> {
    const HEAD: &str =
        r#"struct { APIVersion string "json:\"apiVersion,omitempty\""; Kind string "json:\"kind,omitempty\"" }"#;
    let mismatch =
        |value, target: &str| not_json(&format!("json: cannot unmarshal {} into Go {target}", json_type(value)));
    if !tree.is_object() && !tree.is_null() {
        return Err(mismatch(tree, &format!("value of type {HEAD}")));
    }
    if let Some(name) = ["apiVersion", "kind"].into_iter().find(|name| tree.has(name) && !tree.at(name).is_string()) {
        return Err(mismatch(tree.at(name), &format!("struct field .{name} of type string")));
    }
    match tree.text("apiVersion") {
        text if text.matches('/').count() > 1 => {
            Err(DecodeError::Unreadable(format!("unexpected GroupVersion string: {text}")))
        }
        _ if tree.text("kind").is_empty() => Err(DecodeError::NoKind),
        _ => Ok(()),
    }
}
