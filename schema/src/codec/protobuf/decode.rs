//! From a bare message to a JSON tree.
//!
//! As in protobuf everywhere, a field may occur many times: lists grow, messages merge, and otherwise the last wins.

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, TimeDelta};
use serde_json::{Map, Number, Value};

use super::{
    Fault,
    wire::{Entries, Entry, Payload},
};
use crate::{
    catalogue::apiextensions_v1::JSON_SCHEMA_PROPS,
    model::{Field, List, Presence, Shape, Shared, Struct},
    time::{self, Time},
};

type Object = Map<String, Value>;

/// Merges a message into an object. `room` is how many levels may still nest, this one included.
pub(super) fn message(bytes: &[u8], schema: &Struct, object: &mut Object, room: usize) -> Result<(), Fault> {
    members(bytes, &schema.fields, &[], object, descend(room)?)
}

fn descend(room: usize) -> Result<usize, Fault> {
    room.checked_sub(1).ok_or(Fault::TooDeep)
}

/// Reads the message of a struct, or of the struct inlined in it that the numbers in `path` lead to.
fn members(bytes: &[u8], fields: &[Field], path: &[u32], object: &mut Object, room: usize) -> Result<(), Fault> {
    for entry in Entries(bytes) {
        let entry = entry?;
        let is_on_the_way =
            |field: &&Field| field.protobuf.get(path.len()) == Some(&entry.number) && field.protobuf.starts_with(path);
        let Some(field) = fields.iter().find(is_on_the_way) else { continue };
        let path = &field.protobuf[..=path.len()];
        if path.len() < field.protobuf.len() {
            members(entry.bytes()?, fields, path, object, room)?;
        } else {
            member(entry, field, object, room)?;
        }
    }
    Ok(())
}

/// Go sends zero values too. They are dropped here because the JSON decoder does not look into a schema's `items`.
fn member(entry: Entry, field: &Field, object: &mut Object, room: usize) -> Result<(), Fault> {
    let earlier = object.get_mut(&*field.name).map(Value::take).unwrap_or_default();
    let value = merged(earlier, entry, &field.schema.shape, room)?;
    if field.presence == Presence::UnlessZero && is_zero(&value) {
        object.remove(&*field.name);
    } else {
        object.insert(field.name.to_string(), value);
    }
    Ok(())
}

fn is_zero(value: &Value) -> bool {
    value.is_null() || value == "" || *value == false || *value == 0
}

/// What a place holds after one more occurrence of its field.
fn merged(earlier: Value, entry: Entry, shape: &Shape, room: usize) -> Result<Value, Fault> {
    Ok(match shape {
        Shape::String => entry.text()?.into(),
        Shape::Bool => (entry.integer()? != 0).into(),
        Shape::Int32 => entry.int32()?.into(),
        Shape::Int64 => entry.integer()?.into(),
        Shape::Float => Number::from_f64(entry.float()?).ok_or(Fault::Invalid("number"))?.into(),
        Shape::Bytes => BASE64_STANDARD.encode(entry.bytes()?).into(),
        Shape::Quantity => quantity(entry.bytes()?)?,
        Shape::IntOrString => int_or_string(entry.bytes()?)?,
        Shape::Time => timestamp(entry.bytes()?, false)?.map(time::seconds).into(),
        Shape::MicroTime => timestamp(entry.bytes()?, true)?.map(time::micros).into(),
        Shape::Any(name) => any(entry.bytes()?, *name, room)?,
        Shape::List(list) => {
            let mut items = if let Value::Array(items) = earlier { items } else { Vec::new() };
            extend(&mut items, entry, list, descend(room)?)?;
            items.into()
        }
        Shape::Map(map) => {
            let mut object = into_object(earlier);
            let [key, value] = Entries::last_of(entry.bytes()?)?;
            object.insert(key.text()?.into(), merged(Value::Null, value, &map.value.shape, descend(room)?)?);
            object.into()
        }
        Shape::Struct(schema) => {
            let mut object = into_object(earlier);
            message(entry.bytes()?, schema, &mut object, room)?;
            object.into()
        }
    })
}

fn into_object(value: Value) -> Object {
    if let Value::Object(object) = value { object } else { Object::new() }
}

fn extend(items: &mut Vec<Value>, entry: Entry, list: &List, room: usize) -> Result<(), Fault> {
    let mut push = |entry| merged(Value::Null, entry, &list.item.shape, room).map(|item| items.push(item));
    match (&list.item.shape, entry.payload) {
        _ if list.wrapped => occurrences(entry.bytes()?, 1).try_for_each(|item| push(item?)),
        // Go never packs integers, but other languages' libraries may.
        (Shape::Int32 | Shape::Int64, Payload::Bytes(mut packed)) => {
            while !packed.is_empty() {
                push(Entry { payload: Payload::Varint(prost::encoding::decode_varint(&mut packed)?), ..entry })?;
            }
            Ok(())
        }
        _ => push(entry),
    }
}

fn occurrences(message: &[u8], number: u32) -> impl Iterator<Item = Result<Entry<'_>, Fault>> {
    Entries(message).filter(move |entry| entry.as_ref().map_or(true, |entry| entry.number == number))
}

fn quantity(message: &[u8]) -> Result<Value, Fault> {
    match Entries::last_of(message)? {
        [Entry { payload: Payload::Absent, .. }] => Ok("0".into()),
        [text] => Ok(text.text()?.into()),
    }
}

fn int_or_string(message: &[u8]) -> Result<Value, Fault> {
    let [choice, integer, text] = Entries::last_of(message)?;
    let (integer, text) = (integer.int32()?, text.text()?);
    match choice.integer()? {
        0 => Ok(integer.into()),
        1 => Ok(text.into()),
        _ => Err(Fault::Invalid("IntOrString")),
    }
}

fn timestamp(message: &[u8], with_fraction: bool) -> Result<Option<Time>, Fault> {
    if message.is_empty() {
        return Ok(None);
    }
    let [seconds, nanos] = Entries::last_of(message)?;
    let (seconds, micros) = (seconds.integer()?, nanos.int32()? / 1000);
    let fraction = TimeDelta::microseconds(if with_fraction { micros.into() } else { 0 });
    let time = DateTime::from_timestamp_secs(seconds).and_then(|time| time.checked_add_signed(fraction));
    time.map(Some).ok_or(Fault::Invalid("time"))
}

/// Reads a choice between a JSON schema and something else, or a message that holds JSON text.
fn any(message: &[u8], name: Option<&str>, room: usize) -> Result<Value, Fault> {
    static SCHEMA: Shape = Shape::Struct(Shared::Static(&JSON_SCHEMA_PROPS));
    let read = |entry, shape, room| merged(Value::Null, entry, shape, room);
    let schema_or_list = |item| -> Result<Value, Fault> {
        let items = occurrences(message, 2).map(|entry| read(entry?, item, descend(room)?));
        match (items.collect::<Result<Vec<_>, _>>()?, Entries::last_of(message)?) {
            (items, _) if !items.is_empty() => Ok(items.into()),
            (_, [Entry { payload: Payload::Absent, .. }]) => Ok(Value::Null),
            (_, [schema]) => read(schema, &SCHEMA, room),
        }
    };
    match name {
        Some("JSONSchemaPropsOrArray") => schema_or_list(&SCHEMA),
        Some("JSONSchemaPropsOrStringArray") => schema_or_list(&Shape::String),
        Some("JSONSchemaPropsOrBool") => match Entries::last_of(message)? {
            [allows, Entry { payload: Payload::Absent, .. }] => read(allows, &Shape::Bool, room),
            [_, schema] => read(schema, &SCHEMA, room),
        },
        _ => match Entries::last_of::<1>(message)?[0].bytes()? {
            [] => Ok(Value::Null),
            json => Ok(serde_json::from_slice(json)?),
        },
    }
}
