//! OpenAPI v2, rewritten from the v3 document. helm and older clients still validate and merge by it.

use coracle_schema::Tree;
use serde_json::{Value, json};

/// What version 2 has no way to say.
const UNSAYABLE: [&str; 6] = ["allOf", "anyOf", "default", "not", "nullable", "oneOf"];

pub(super) fn from_v3(mut document: Value) -> Value {
    let mut take = |path| document.remove(path).unwrap_or_default();
    let (mut paths, mut definitions) = (take("paths"), take("components.schemas"));
    members(&mut definitions).for_each(definition);
    for item in members(&mut paths) {
        item.items_mut("parameters").iter_mut().for_each(parameter);
        members(item).filter(|member| member.is_object()).for_each(operation);
    }
    json!({
        "swagger": "2.0",
        "info": take("info"),
        "paths": paths,
        "definitions": definitions,
        "securityDefinitions": take("components.securitySchemes"),
        "security": [{"BearerToken": []}],
    })
}

fn members(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(|members| members.values_mut())
}

fn operation(operation: &mut Value) {
    operation.items_mut("parameters").iter_mut().for_each(parameter);
    if let Some(mut body) = operation.remove("requestBody") {
        operation.set("consumes", take_content(&mut body));
        body.set("name", "body");
        body.set("in", "body");
        operation.push("parameters", body);
    }
    let produces: Vec<_> = members(operation.make("responses")).flat_map(take_content).collect();
    operation.set("produces", produces);
}

fn parameter(parameter: &mut Value) {
    if let Some(Value::Object(keywords)) = parameter.remove("schema") {
        keywords.into_iter().for_each(|(keyword, value)| parameter.set(&keyword, value));
    }
}

/// Puts the one schema in the place of a body's content, and gives the media types.
fn take_content(holder: &mut Value) -> Vec<String> {
    let Some(Value::Object(mut content)) = holder.remove("content") else { return Vec::new() };
    if let Some(mut first) = content.values_mut().next().and_then(|media| media.remove("schema")) {
        schema(&mut first);
        holder.set("schema", first);
    }
    content.into_iter().map(|(media_type, _)| media_type).collect()
}

/// Of a kind that keeps unknown fields at its root, nothing is left but that it is an object, and what it is called.
fn definition(root: &mut Value) {
    const KEPT: [&str; 3] = ["type", "x-kubernetes-group-version-kind", "x-kubernetes-selectable-fields"];
    let is_open_kind = root.flag("x-kubernetes-preserve-unknown-fields") && root.has("x-kubernetes-group-version-kind");
    match root.as_object_mut().filter(|_| is_open_kind) {
        Some(keywords) => keywords.retain(|keyword, _| KEPT.contains(&keyword.as_str())),
        None => schema(root),
    }
}

fn schema(node: &mut Value) {
    if let Some(reference) = node.items("allOf").first().unwrap_or(node).get("$ref").and_then(Value::as_str) {
        let reference = reference.replace("/components/schemas/", "/definitions/");
        node.set("$ref", reference);
    }
    // A quantity or an int-or-string, which clients know by its name or its format.
    if node.items("oneOf").iter().any(|choice| choice.text("type") == "string") {
        node.set("type", "string");
    }
    // A client that validates by version 2 would refuse the null, or the unknown field.
    if node.flag("nullable") || node.flag("x-kubernetes-preserve-unknown-fields") {
        node.remove("items");
        node.remove("properties");
        if node.flag("nullable") || node.text("type") == "array" || node.text("type") == "object" {
            node.remove("type");
        }
    }
    let nullable = node.entries("properties").filter(|(_, field)| field.flag("nullable"));
    let nullable: Vec<Value> = nullable.map(|(name, _)| name.into()).collect();
    node.retain("required", |name| !nullable.contains(name));
    UNSAYABLE.iter().for_each(|keyword| drop(node.remove(keyword)));

    node.at_mut("properties").into_iter().flat_map(members).for_each(schema);
    for keyword in ["items", "additionalProperties"] {
        node.at_mut(keyword).into_iter().for_each(schema);
    }
}
