//! An OpenAPI v2 document in gnostic's protobuf, the only form in which client-go reads it.
//!
//! It has what clients read: the definitions, and each operation's kind, media types and parameters.

use coracle_schema::{Tree, codec::protobuf::Writer};
use serde_json::Value;

pub(super) const MEDIA_TYPE: &str = "application/com.github.proto-openapi.spec.v2.v1.0+protobuf";

const METHODS: [(u32, &str); 7] =
    [(2, "get"), (3, "put"), (4, "post"), (5, "delete"), (6, "options"), (7, "head"), (8, "patch")];

pub(super) fn encode(document: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    let out = &mut Writer(&mut bytes);
    scalars(out, document, &[(1, "swagger")]);
    out.message(2, |out| scalars(out, document.at("info"), &[(1, "title"), (2, "version")]));
    out.message(8, |out| named(out, 2, document.entries("paths"), path_item));
    out.message(9, |out| named(out, 1, document.entries("definitions"), schema));
    bytes
}

fn path_item(out: &mut Writer<'_>, item: &Value) {
    METHODS.iter().for_each(|(number, method)| child(out, *number, item.at(method), operation));
    item.items("parameters").iter().for_each(|value| child(out, 9, value, parameter));
}

fn operation(out: &mut Writer<'_>, operation: &Value) {
    scalars(out, operation, &[(5, "operationId"), (6, "produces"), (7, "consumes")]);
    operation.items("parameters").iter().for_each(|value| child(out, 8, value, parameter));
    out.message(9, |out| named(out, 1, operation.entries("responses"), response));
    extensions(out, 13, operation);
}

fn parameter(out: &mut Writer<'_>, parameter: &Value) {
    let plain = |out: &mut Writer<'_>, number, type_number| {
        let fields = [(1, "required"), (2, "in"), (4, "name"), (type_number, "type")];
        out.message(2, |out| out.message(number, |out| scalars(out, parameter, &fields)));
    };
    out.message(1, |out| match parameter.text("in") {
        "query" => plain(out, 3, 6),
        "path" => plain(out, 4, 5),
        _ => out.message(1, |out| {
            scalars(out, parameter, &[(2, "name"), (3, "in"), (4, "required")]);
            child(out, 5, parameter.at("schema"), schema);
        }),
    });
}

fn response(out: &mut Writer<'_>, response: &Value) {
    out.message(1, |out| {
        scalars(out, response, &[(1, "description")]);
        child(out, 2, response.at("schema"), |out, value| child(out, 1, value, schema));
    });
}

fn schema(out: &mut Writer<'_>, node: &Value) {
    scalars(out, node, &[(1, "$ref"), (2, "format"), (4, "description"), (13, "pattern"), (19, "required")]);
    node.items("enum").iter().for_each(|value| child(out, 20, value, any));
    child(out, 21, node.at("additionalProperties"), |out, values| match values {
        Value::Bool(allowed) => out.integer(2, (*allowed).into()),
        _ => child(out, 1, values, schema),
    });
    child(out, 22, node.at("type"), |out, name| out.bytes(1, name.text("")));
    child(out, 23, node.at("items"), |out, item| child(out, 1, item, schema));
    child(out, 25, node.at("properties"), |out, fields| named(out, 1, fields.entries(""), schema));
    extensions(out, 31, node);
}

fn extensions(out: &mut Writer<'_>, number: u32, holder: &Value) {
    named(out, number, holder.entries("").filter(|(name, _)| name.starts_with("x-")), any);
}

/// Any value is carried as YAML, which JSON is too.
fn any(out: &mut Writer<'_>, value: &Value) {
    out.bytes(2, value.to_string());
}

fn child(out: &mut Writer<'_>, number: u32, value: &Value, write: impl FnOnce(&mut Writer<'_>, &Value)) {
    if !value.is_null() {
        out.message(number, |out| write(out, value));
    }
}

/// gnostic keeps a map as a list of names with their values.
fn named<'a>(
    out: &mut Writer<'_>,
    number: u32,
    entries: impl Iterator<Item = (&'a str, &'a Value)>,
    write: fn(&mut Writer<'_>, &Value),
) {
    for (name, value) in entries {
        out.message(number, |out| {
            out.bytes(1, name);
            out.message(2, |out| write(out, value));
        });
    }
}

/// Writes the fields that hold text, a list of text or a boolean.
fn scalars(out: &mut Writer<'_>, holder: &Value, fields: &[(u32, &str)]) {
    for &(number, name) in fields {
        match holder.at(name) {
            Value::String(text) => out.bytes(number, text),
            Value::Bool(flag) => out.integer(number, (*flag).into()),
            list => list.texts("").for_each(|text| out.bytes(number, text)),
        }
    }
}
