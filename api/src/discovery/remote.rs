//! The resources of the server behind an APIService, as aggregated discovery lists them.

use std::collections::HashMap;

use coracle_registry::{Registry, aggregation::ApiService};
use coracle_schema::Tree;
use serde_json::{Value, json};

use super::without_empty;

/// `None` means that the server does not tell.
pub(super) async fn aggregated_resources(registry: &Registry, api: &ApiService) -> Option<Vec<Value>> {
    if !api.is_available() {
        return None;
    }
    let list: Value = serde_json::from_slice(&registry.discover(api).await.ok()?).ok()?;
    let (mut resources, mut places) = (Vec::new(), HashMap::new());
    for plain in list.items("resources") {
        let (plural, subresource) = plain.text("name").split_once('/').unwrap_or((plain.text("name"), ""));
        let kind = json!({"group": plain.text("group"), "version": plain.text("version"), "kind": plain.text("kind")});
        // A subresource may be listed before its resource, or without it.
        let place = *places.entry(plural).or_insert(resources.len());
        if place == resources.len() {
            let scope = if plain.flag("namespaced") { "Namespaced" } else { "Cluster" };
            let no_kind = json!({"group": "", "version": "", "kind": ""});
            resources.push(json!({"resource": plural, "responseKind": no_kind, "scope": scope, "singularResource": "", "verbs": null}));
        }
        let resource = resources.get_mut(place)?;
        if subresource.is_empty() {
            resource.set("responseKind", kind);
            resource.set("singularResource", plain.text("singularName"));
            ["verbs", "shortNames", "categories"].into_iter().for_each(|field| resource.copy_from(plain, field));
        } else {
            resource.push(
                "subresources",
                json!({"subresource": subresource, "responseKind": kind, "verbs": plain.at("verbs")}),
            );
        }
    }
    Some(resources.into_iter().map(|resource| without_empty(resource, &["shortNames", "categories"])).collect())
}
