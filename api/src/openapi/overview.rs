//! A few resources in one OpenAPI document that is short enough to read.

use coracle_registry::StorageMap;
use coracle_schema::Tree;
use serde_json::{Map, Value, json};

/// How far below a kind its fields are shown: `spec`, and the fields of `spec`.
const DEPTH: usize = 2;

/// The paths of the named endpoints, with JSON only, shared parameters, and schemas cut off at a small depth.
pub fn overview(map: &StorageMap, endpoints: &[&str]) -> Value {
    let mut document = super::describe(map.endpoints().filter(|endpoint| endpoints.contains(&&*endpoint.name)));
    let schemas = document.remove("components.schemas").unwrap_or_default();
    let mut shortener = Shortener { schemas: &schemas, used: Map::new(), parameters: Map::new() };
    shortener.visit(document.make("paths"));
    document.set("components.schemas", shortener.used);
    document.set("components.parameters", shortener.parameters);
    document.set("security", json!([{"BearerToken": []}]));
    document.set("info.title", "Coracle");
    document.set(
        "info.description",
        "Generated from the storage map. A running server has every resource and field at /openapi/v3.",
    );
    document
}

struct Shortener<'a> {
    schemas: &'a Value,
    used: Map<String, Value>,
    parameters: Map<String, Value>,
}

impl Shortener<'_> {
    fn visit(&mut self, node: &mut Value) {
        if let Some(name) = referent(node) {
            self.keep(name);
        }
        for parameter in node.items_mut("parameters") {
            parameter.remove("schema.uniqueItems");
            let name = parameter.text("name").to_owned();
            let reference = json!({"$ref": format!("#/components/parameters/{name}")});
            self.parameters.insert(name, std::mem::replace(parameter, reference));
        }
        if let Value::Object(members) = node {
            members.retain(|name, member| {
                let is_other_encoding = name.starts_with("application/") && !name.ends_with("json");
                !(is_other_encoding
                    || name.starts_with("x-")
                    || name == "401"
                    || member.as_array().is_some_and(Vec::is_empty))
            });
            members.values_mut().for_each(|member| self.visit(member));
        }
    }

    fn keep(&mut self, name: &str) {
        if !self.used.contains_key(name) {
            let schemas = self.schemas;
            let short = self.abridge(&schemas[name], DEPTH);
            self.used.insert(name.into(), short);
        }
    }

    fn abridge(&mut self, schema: &Value, depth: usize) -> Value {
        let schemas = self.schemas;
        let inner = schema.items("allOf").first().unwrap_or(schema);
        let name = referent(inner);
        let schema = name.map_or(schema, |name| &schemas[name]);
        if let Some(name) =
            name.filter(|name| schema.has("x-kubernetes-group-version-kind") || name.ends_with(".ObjectMeta"))
        {
            self.keep(name);
            return inner.clone();
        }
        let mut short = json!({});
        ["type", "format"].iter().for_each(|keyword| short.copy_from(schema, keyword));
        if schema.has("items") {
            short.set("items", self.abridge(schema.at("items"), depth.saturating_sub(1)));
        }
        if let Some(deeper) = depth.checked_sub(1).filter(|_| schema.has("properties")) {
            short.copy_from(schema, "required");
            let properties =
                schema.entries("properties").map(|(name, property)| (name, self.abridge(property, deeper)));
            short.set("properties", properties.collect::<Value>());
        }
        short
    }
}

fn referent(schema: &Value) -> Option<&str> {
    schema.get("$ref")?.as_str()?.strip_prefix("#/components/schemas/")
}
