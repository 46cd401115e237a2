//! The `scale` subresource: an object seen, and changed, as an autoscaling/v1 Scale.

use coracle_schema::{
    ApiError, Dialect, Object, Result, Scope, Subject, Tree,
    check::{check, metadata},
    names,
    selector::LabelSelector,
    structural,
};
use serde_json::{Value, json};

use crate::{Resource, ScalePaths};

/// What stands in for the replicas of a custom resource that has none, until an update sets them.
const UNSET: i64 = i32::MIN as i64;

/// The Scale that a client is shown.
pub(super) fn shown(object: &Object, paths: &ScalePaths) -> Result<Object> {
    if !object.has(&paths.spec_replicas) {
        return Err(ApiError::internal(format_args!(
            "the spec replicas field \".{}\" does not exist",
            paths.spec_replicas
        )));
    }
    of(object, paths)
}

pub(super) fn of(object: &Object, paths: &ScalePaths) -> Result<Object> {
    let mut scale = json!({
        "kind": "Scale", "apiVersion": "autoscaling/v1", "spec": {},
        "status": {"replicas": object.int(&paths.status_replicas)},
    });
    for name in ["name", "namespace", "uid", "resourceVersion", "creationTimestamp"] {
        scale.make("metadata").copy_from(object.at("metadata"), name);
    }
    let replicas = object.at(&paths.spec_replicas).as_i64().unwrap_or(UNSET);
    if replicas != 0 {
        scale.set("spec.replicas", replicas);
    }
    if let Some(path) = &paths.selector {
        scale.set("status.selector", selector_text(object.at(path))?);
    }
    Ok(scale.into())
}

fn selector_text(selector: &Value) -> Result<String> {
    let is_structured = selector.entries("").any(|(_, value)| !value.is_string());
    Ok(match selector {
        Value::String(text) => text.clone(),
        _ if is_structured => LabelSelector::from_structured(selector).map_err(ApiError::bad_request)?.to_string(),
        labels => LabelSelector::from_labels(labels.entries("").map(|(key, value)| (key, value.text("")))).to_string(),
    })
}

/// The object with the replicas that a Scale asks for.
pub(super) fn apply(scale: &Object, old: &Object, resource: &Resource, paths: &ScalePaths) -> Result<Object> {
    let name = old.meta().name();
    if resource.kind.dialect == Dialect::BuiltIn {
        let errors = check(scale, |scale| {
            metadata::validate(scale, Scope::Namespaced, names::dns_subdomain);
            scale.field("spec.replicas").non_negative();
        });
        ApiError::unless_valid(Subject { group: "autoscaling", kind: "Scale", name }, &errors)?;
        let (wanted, found) = (scale.meta().uid(), old.meta().uid());
        if !wanted.is_empty() && wanted != found {
            return Err(ApiError::conflict(
                Subject { kind: &format!("{}/scale", resource.plural), ..resource.subject(name) },
                format_args!("Precondition failed: UID in precondition: {wanted}, UID in object meta: {found}"),
            ));
        }
    }
    if scale.int("spec.replicas") == UNSET {
        return Err(ApiError::bad_request(format_args!(
            "the spec replicas field \".{}\" cannot be empty",
            paths.spec_replicas
        )));
    }
    let mut object = old.clone();
    object.set(&paths.spec_replicas, scale.int("spec.replicas"));
    if resource.kind.dialect == Dialect::Custom {
        // The replicas may be the first field of a spec that has defaults.
        structural::settle(&mut object, &structural::root(&resource.kind.schema)).map_err(ApiError::internal)?;
    }
    if scale.has("metadata.resourceVersion") {
        object.copy_from(scale, "metadata.resourceVersion");
    }
    Ok(object)
}
