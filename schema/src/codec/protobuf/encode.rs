//! From a JSON tree to a bare message, as Go writes it: in the order of the numbers, with every plain value even if zero.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;

use super::wire::Writer;
use crate::{
    catalogue::apiextensions_v1::JSON_SCHEMA_PROPS,
    model::{Field, Presence, Shape, Struct},
    time,
};

pub(super) fn message(object: &Value, schema: &Struct, out: &mut Writer) {
    members(object, &schema.fields, 0, out);
}

/// Writes the fields of a struct, or of one inlined in it `level` deep.
fn members(object: &Value, fields: &[Field], level: usize, out: &mut Writer) {
    let number = |field: &Field| field.protobuf.get(level).copied();
    // A group is one field, or all the fields of one inlined struct.
    let groups = fields.chunk_by(|left, right| number(left) == number(right));
    let write = |group: &[Field]| match (number(&group[0]), group) {
        (None, _) => {}
        (Some(number), [field]) if field.protobuf.len() == level + 1 => member(object, field, number, out),
        (Some(number), inlined) => out.message(number, |out| members(object, inlined, level + 1, out)),
    };
    if fields.is_sorted_by_key(number) {
        groups.for_each(write);
    } else {
        let mut groups: Vec<_> = groups.collect();
        groups.sort_unstable_by_key(|group| number(&group[0]));
        groups.into_iter().for_each(write);
    }
}

fn member(object: &Value, field: &Field, number: u32, out: &mut Writer) {
    let value = &object[&*field.name];
    if !(value.is_null() && matches!(field.presence, Presence::IfSet | Presence::OrNull)) {
        write(value, &field.schema.shape, number, out);
    }
}

fn write(value: &Value, shape: &Shape, number: u32, out: &mut Writer) {
    match shape {
        Shape::String => out.bytes(number, text(value)),
        Shape::Bool => out.integer(number, (*value == true).into()),
        Shape::Int32 | Shape::Int64 => out.integer(number, value.as_i64().unwrap_or_default()),
        Shape::Float => out.float(number, value.as_f64().unwrap_or_default()),
        Shape::Bytes => {
            if let Some(Ok(bytes)) = value.as_str().map(|text| BASE64_STANDARD.decode(text)) {
                out.bytes(number, bytes);
            }
        }
        Shape::Quantity => out.message(number, |out| match value {
            Value::Number(amount) => out.bytes(1, amount.to_string()),
            _ => out.bytes(1, value.as_str().unwrap_or("0")),
        }),
        Shape::IntOrString => out.message(number, |out| {
            out.integer(1, value.is_string().into());
            out.integer(2, value.as_i64().unwrap_or_default());
            out.bytes(3, text(value));
        }),
        Shape::Time | Shape::MicroTime => out.message(number, |out| {
            if let Some(time) = value.as_str().and_then(time::parse) {
                let micros = if matches!(shape, Shape::MicroTime) { time.timestamp_subsec_micros() } else { 0 };
                out.integer(1, time.timestamp());
                out.integer(2, i64::from(micros) * 1000);
            }
        }),
        Shape::Any(name) => out.message(number, |out| any(value, *name, out)),
        Shape::List(list) => {
            let each =
                |number, out: &mut Writer| items(value).for_each(|item| write(item, &list.item.shape, number, out));
            if !list.wrapped {
                each(number, out);
            } else if value.is_array() {
                out.message(number, |out| each(1, out));
            }
        }
        Shape::Map(map) => {
            for (key, value) in value.as_object().into_iter().flatten() {
                out.message(number, |out| {
                    out.bytes(1, key);
                    write(value, &map.value.shape, 2, out);
                });
            }
        }
        Shape::Struct(schema) => out.message(number, |out| message(value, schema, out)),
    }
}

/// Writes a choice between a JSON schema and something else, or a message that holds JSON text.
fn any(value: &Value, name: Option<&str>, out: &mut Writer) {
    let schema = |number, value: &Value, out: &mut Writer| {
        if value.is_object() {
            out.message(number, |out| message(value, &JSON_SCHEMA_PROPS, out));
        }
    };
    match name {
        Some("JSONSchemaPropsOrArray") => {
            schema(1, value, out);
            items(value).for_each(|item| schema(2, item, out));
        }
        Some("JSONSchemaPropsOrStringArray") => {
            schema(1, value, out);
            items(value).for_each(|item| out.bytes(2, text(item)));
        }
        Some("JSONSchemaPropsOrBool") => {
            out.integer(1, (value.is_object() || *value == true).into());
            schema(2, value, out);
        }
        _ if value.is_null() => {}
        _ => out.bytes(1, value.to_string()),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
