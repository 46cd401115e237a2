//! What the scenarios cannot show of structural schemas: ratcheting, which needs a schema to tighten,
//! the schemas that are refused, and the bounds on what is reported.

use coracle_schema::{model::Schema, structural};
use serde_json::{Value, json};

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn compile(source: &Value) -> Schema {
    structural::root(&structural::compile("Test", source, &[]).expect("the schema compiles"))
}

/// The fields at fault are those that the real server names after the same schema replaced a lax one.
#[test]
fn an_update_is_forgiven_only_what_it_leaves_unchanged() {
    let word = json!({"type": "string", "maxLength": 1});
    let schema = compile(&object(json!({
        "word": word,
        "plain": {"type": "array", "items": word},
        "map": {"type": "object", "additionalProperties": word},
        "keyed": {
            "type": "array", "maxItems": 1, "items": object(json!({"name": {"type": "string"}, "word": word})),
            "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"],
        },
        "free": {"type": "object", "minProperties": 2, "x-kubernetes-preserve-unknown-fields": true},
    })));
    let check = |field: &str, old: Value, new: Value, expected: &[&str]| {
        let [old, new] = [old, new].map(|value| json!({"kind": "Test", field: value}));
        assert!(!structural::validate(&new, None, &schema).is_empty(), "{new} is valid");
        let at_fault: Vec<_> =
            structural::validate(&new, Some(&old), &schema).into_iter().map(|fault| fault.field).collect();
        assert_eq!(at_fault, expected, "from {old} to {new}");
    };
    let (a, b) = (json!({"name": "a", "word": "long"}), json!({"name": "b"}));
    check("word", json!("long"), json!("long"), &[]);
    check("word", json!("long"), json!("other"), &["word"]);
    check("plain", json!(["long"]), json!(["long"]), &[]);
    check("plain", json!(["long"]), json!(["long", "a"]), &["plain[0]"]);
    check("map", json!({"a": "long"}), json!({"a": "long", "b": "long"}), &["map.b"]);
    check("keyed", json!([a, b]), json!([b, a]), &[]);
    check("keyed", json!([a, b]), json!([a, {"name": "c"}]), &["keyed"]);
    check("free", json!({}), json!({}), &[]);
    check("free", json!({"a": 1}), json!({"a": 1}), &["free"]);
}

#[test]
fn what_is_not_implemented_is_refused_by_name() {
    let check = |field: Value, expected: &str| {
        let error = structural::compile("Test", &object(json!({"a": field})), &[]).err().map(|error| error.to_string());
        assert_eq!(error.as_deref(), Some(expected));
    };
    check(json!({"uniqueItems": true}), "schema.a: uniqueItems is not supported");
    check(json!({"type": "array", "items": {"$ref": "other"}}), "schema.a.items: $ref is not supported");
    check(json!({"type": "array"}), "schema.a.items: must be an object");
    check(json!({"type": "text"}), "schema.a: text is no type");
}

/// Every message holds its path, so a long key above many faults could otherwise fill the memory.
#[test]
fn a_long_key_does_not_multiply_what_is_reported() {
    let texts = json!({"type": "array", "items": {"type": "string"}});
    let schema = compile(&object(json!({"map": {"type": "object", "additionalProperties": texts}})));
    let mut value = json!({"map": {"k".repeat(100_000): vec![json!({"unknown": 1}); 10_000]}});
    let remarks = structural::settle(&mut value, &schema).expect("there is no embedded metadata");
    assert!((1..100).contains(&remarks.len()));
    assert!((1..100).contains(&structural::validate(&value, None, &schema).len()));
}
