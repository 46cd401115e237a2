//! Equality by meaning, under which `1Gi` and `1073741824` are one quantity, and an empty list is none.

use serde_json::Value;

use crate::{
    Tree,
    model::{Shape, Struct},
    quantity::Quantity,
    tree::is_zero,
};

/// Whether two values of one shape mean the same.
fn same(one: &Value, other: &Value, shape: &Shape) -> bool {
    if one == other {
        return true;
    }
    match (shape, one, other) {
        (Shape::Quantity, Value::String(one), Value::String(other)) => {
            one.parse::<Quantity>().is_ok_and(|one| other.parse::<Quantity>().is_ok_and(|other| one == other))
        }
        (Shape::List(list), Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| same(one, other, &list.item.shape))
        }
        (Shape::List(_) | Shape::Map(_), value, Value::Null) | (Shape::List(_) | Shape::Map(_), Value::Null, value) => {
            is_zero(value)
        }
        (Shape::Map(map), Value::Object(one), Value::Object(other)) => {
            let is_in_other =
                |(key, one)| other.get::<String>(key).is_some_and(|other| same(one, other, &map.value.shape));
            one.len() == other.len() && one.iter().all(is_in_other)
        }
        (Shape::Struct(owner), Value::Object(_), Value::Object(_)) => same_fields(one, other, owner, |_| true),
        _ => false,
    }
}

/// Whether two structs mean the same at a dotted path.
pub fn same_at(one: &Value, other: &Value, owner: &Struct, path: &str) -> bool {
    let (name, rest) = path.split_once('.').unwrap_or((path, ""));
    match owner.field(name).map(|field| &field.schema.shape) {
        Some(shape) if rest.is_empty() => same(one.at(name), other.at(name), shape),
        Some(Shape::Struct(inner)) => same_at(one.at(name), other.at(name), inner, rest),
        _ => one.at(path) == other.at(path),
    }
}

/// Whether two structs mean the same in the fields that count.
pub fn same_fields(one: &Value, other: &Value, owner: &Struct, counts: impl Fn(&str) -> bool) -> bool {
    let is_same = |name: &str, value: &Value, counterpart: &Value| {
        value == counterpart || owner.field(name).is_some_and(|field| same(value, counterpart, &field.schema.shape))
    };
    let mut only_in_other = other.entries("").filter(|(name, _)| one.get(name).is_none());
    one.entries("").all(|(name, value)| !counts(name) || is_same(name, value, &other[name]))
        && only_in_other.all(|(name, value)| !counts(name) || is_same(name, &Value::Null, value))
}
