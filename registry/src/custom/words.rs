//! The words in which a kind's schema takes a line a field.
#![allow(missing_docs, reason = "each is the type or keyword that it is named for")]

use coracle_schema::{Tree, model::Struct};
use serde_json::{Value, json};

pub fn text() -> Value {
    json!({"type": "string"})
}

pub fn one_of(values: &[&str]) -> Value {
    text().with("enum", values)
}

pub fn boolean() -> Value {
    json!({"type": "boolean"})
}

pub fn integer() -> Value {
    json!({"type": "integer"})
}

pub fn integer_or_text() -> Value {
    json!({"x-kubernetes-int-or-string": true, "anyOf": [integer(), text()]})
}

pub fn at_least(minimum: i64) -> Value {
    integer().with("minimum", minimum)
}

pub fn between(minimum: i64, maximum: i64) -> Value {
    at_least(minimum).with("maximum", maximum)
}

pub fn list(item: Value) -> Value {
    json!({"type": "array"}).with("items", item)
}

pub fn map(value: Value) -> Value {
    json!({"type": "object"}).with("additionalProperties", value)
}

pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    json!({"type": "object"}).with("properties", Value::from_iter(fields))
}

/// An object whose unknown fields are kept for [`no_unknown_fields`](super::rules::no_unknown_fields) to refuse.
/// If a mistyped selector were dropped, everything would be picked.
pub fn strict<const N: usize>(fields: [(&str, Value); N]) -> Value {
    object(fields).with("x-kubernetes-preserve-unknown-fields", true)
}

pub fn built_in(fields: &Struct) -> Value {
    json!({"$ref": fields.name})
}

/// Adds keywords to a schema.
pub trait Keywords: Sized {
    fn with(self, keyword: &str, value: impl Into<Value>) -> Self;

    fn nullable(self) -> Self {
        self.with("nullable", true)
    }

    fn or(self, default: impl Into<Value>) -> Self {
        self.with("default", default)
    }

    fn requiring(self, fields: &[&str]) -> Self {
        self.with("required", fields)
    }
}

impl Keywords for Value {
    fn with(mut self, keyword: &str, value: impl Into<Value>) -> Self {
        self.set(keyword, value);
        self
    }
}
