//! Kubernetes' protobuf as a tree keyed by field number.
//!
//! It uses no schema, so it shares no mistake with the codec under test. Only the fields that masks
//! and references look for are given their names.

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use chrono::{DateTime, SecondsFormat, Utc};
use prost::encoding::{WireType, decode_key, decode_varint, encode_key, encode_varint};
use serde_json::{Map, Value, json};

pub const MEDIA_TYPE: &str = "application/vnd.kubernetes.protobuf";
const MAGIC: &[u8] = b"k8s\0";

#[derive(Clone, Copy)]
enum Shape {
    Object,
    ObjectMeta,
    List,
    ListMeta,
    Unknown,
}

impl Shape {
    fn field(self, number: u32) -> (String, Self) {
        let (name, shape) = match (self, number) {
            (Self::Object, 1) => ("metadata", Self::ObjectMeta),
            (Self::List, 1) => ("metadata", Self::ListMeta),
            (Self::List, 2) => ("items", Self::Object),
            (Self::ObjectMeta, 1) => ("name", Self::Unknown),
            (Self::ObjectMeta, 2) => ("generateName", Self::Unknown),
            (Self::ObjectMeta, 5) => ("uid", Self::Unknown),
            (Self::ObjectMeta, 6) | (Self::ListMeta, 2) => ("resourceVersion", Self::Unknown),
            (Self::ObjectMeta, 8) => ("creationTimestamp", Self::Unknown),
            (Self::ObjectMeta, 17) => ("managedFields", Self::Unknown),
            (Self::ListMeta, 3) => ("continue", Self::Unknown),
            _ => return (number.to_string(), Self::Unknown),
        };
        (name.into(), shape)
    }
}

enum Wire<'a> {
    Number(u64),
    Bytes(&'a [u8]),
}

fn fields(mut bytes: &[u8]) -> Result<Vec<(u32, Wire<'_>)>> {
    let mut fields = Vec::new();
    while !bytes.is_empty() {
        let (number, wire_type) = decode_key(&mut bytes)?;
        let value = decode_varint(&mut bytes)?;
        fields.push(match wire_type {
            WireType::Varint => (number, Wire::Number(value)),
            WireType::LengthDelimited => {
                (number, Wire::Bytes(bytes.split_off(..usize::try_from(value)?).context("a field is cut short")?))
            }
            other => bail!("unexpected wire type {other:?}"),
        });
    }
    Ok(fields)
}

fn bytes_at(message: &[u8], wanted: u32) -> Result<&[u8]> {
    let found = fields(message)?.into_iter().find_map(|field| match field {
        (number, Wire::Bytes(bytes)) if number == wanted => Some(bytes),
        _ => None,
    });
    found.with_context(|| format!("protobuf field {wanted} is missing"))
}

/// A field that occurs more than once becomes an array.
fn message(bytes: &[u8], shape: Shape) -> Result<Value> {
    let mut tree = Map::new();
    for (number, wire) in fields(bytes)? {
        let (name, shape) = shape.field(number);
        let value = leaf_or_message(wire, shape);
        match tree.get_mut(&name) {
            Some(Value::Array(items)) => items.push(value),
            Some(first) => *first = json!([first, value]),
            None => drop(tree.insert(name, value)),
        }
    }
    Ok(tree.into())
}

/// A message's tags are control characters, which tells it from text. A number within a day of now is a time.
fn leaf_or_message(wire: Wire, shape: Shape) -> Value {
    match wire {
        Wire::Number(number) => match DateTime::from_timestamp(number.cast_signed(), 0) {
            Some(time) if (time - Utc::now()).num_days() == 0 => time.to_rfc3339_opts(SecondsFormat::Secs, true).into(),
            _ => number.cast_signed().into(),
        },
        Wire::Bytes(bytes) => match str::from_utf8(bytes) {
            Ok(text) if !text.contains(char::is_control) => text.into(),
            _ => message(bytes, shape).unwrap_or_else(|_| json!({"base64": BASE64_STANDARD.encode(bytes)})),
        },
    }
}

/// Reads an object in its envelope.
pub fn decode(bytes: &[u8]) -> Result<Value> {
    let envelope = bytes.strip_prefix(MAGIC).context("the protobuf prefix is missing")?;
    let type_meta = bytes_at(envelope, 1)?;
    let kind = str::from_utf8(bytes_at(type_meta, 2)?)?;
    let shape = match kind {
        "Status" => Shape::Unknown,
        _ if kind.starts_with("API") => Shape::Unknown,
        _ if kind.ends_with("List") => Shape::List,
        _ => Shape::Object,
    };
    let mut object = message(bytes_at(envelope, 2)?, shape)?;
    object["apiVersion"] = str::from_utf8(bytes_at(type_meta, 1)?)?.into();
    object["kind"] = kind.into();
    Ok(object)
}

/// Reads one frame of a watch.
pub fn decode_event(frame: &[u8]) -> Result<Value> {
    Ok(json!({"type": str::from_utf8(bytes_at(frame, 1)?)?, "object": decode(bytes_at(bytes_at(frame, 2)?, 1)?)?}))
}

/// Writes an object in its envelope. Apart from `apiVersion` and `kind`, each key starts with its
/// field's number, as in `1 metadata: {1 name: web}`.
pub fn encode(object: &Value) -> Result<Vec<u8>> {
    let mut fields = object.as_object().context("a protobuf body must be an object")?.clone();
    let envelope = json!({"1": {"1": fields.remove("apiVersion"), "2": fields.remove("kind")}, "2": fields});
    Ok([MAGIC, &encode_message(&envelope)?].concat())
}

fn encode_message(message: &Value) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for (key, value) in message.as_object().into_iter().flatten() {
        let number = key.split(' ').next().and_then(|number| number.parse().ok());
        encode_field(
            number.with_context(|| format!("{key:?} does not start with a field number"))?,
            value,
            &mut bytes,
        )?;
    }
    Ok(bytes)
}

fn encode_field(number: u32, value: &Value, bytes: &mut Vec<u8>) -> Result<()> {
    let (wire_type, varint, payload) = match value {
        Value::Null => return Ok(()),
        Value::Array(items) => return items.iter().try_for_each(|item| encode_field(number, item, bytes)),
        Value::Bool(flag) => (WireType::Varint, u64::from(*flag), Vec::new()),
        Value::Number(integer) => {
            (WireType::Varint, integer.as_i64().context("not an integer")?.cast_unsigned(), Vec::new())
        }
        Value::String(text) => (WireType::LengthDelimited, text.len() as u64, text.clone().into_bytes()),
        Value::Object(_) => {
            let payload = encode_message(value)?;
            (WireType::LengthDelimited, payload.len() as u64, payload)
        }
    };
    encode_key(number, wire_type, bytes);
    encode_varint(varint, bytes);
    bytes.extend(payload);
    Ok(())
}
