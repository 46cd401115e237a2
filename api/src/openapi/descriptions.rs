//! The descriptions in a CustomResourceDefinition, which `kubectl explain` shows. The model of a kind holds none.

use coracle_registry::{Endpoint, Registry};
use coracle_schema::{Dialect, Tree};
use serde_json::Value;

/// Gives the schema of a custom kind, among a document's, the descriptions that its definition has.
pub(super) fn add(document: &mut Value, endpoint: &Endpoint, registry: &Registry) -> Option<()> {
    let kind =
        Some(&endpoint.kind).filter(|kind| kind.dialect == Dialect::Custom && endpoint.subresource().is_none())?;
    let (group, version) = kind.api_version.split_once('/')?;
    let name = format!("{}.{group}", endpoint.plural());
    let definition = registry.peek("apiextensions.k8s.io/v1", "customresourcedefinitions", "", &name)?.object().ok()?;
    let version = definition.items("spec.versions").iter().find(|it| it.text("name") == version)?;
    copy(version.at("schema.openAPIV3Schema"), document.at_mut("components.schemas")?.get_mut(&*kind.schema.name)?);
    Some(())
}

fn copy(written: &Value, published: &mut Value) {
    let Some(published) = published.as_object_mut() else { return };
    if let Some(description) = written.get("description") {
        published.insert("description".into(), description.clone());
    }
    for keyword in ["items", "additionalProperties"] {
        published.get_mut(keyword).into_iter().for_each(|inner| copy(written.at(keyword), inner));
    }
    for (name, property) in published.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        copy(&written["properties"][name], property);
    }
}
