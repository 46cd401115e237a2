//! Writes an object as JSON, with its fields in the real server's order.
//!
//! The text is canonical: equal objects give equal bytes, which is how a write that changes nothing is
//! known. It always opens with `kind`, `apiVersion` and `metadata`, in that order.

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value};

use super::read::{is_omitted, is_schema_union, unset};
use crate::{
    Dialect, Kind, Tree, catalogue,
    model::{Shape, Shared, Struct},
};

/// The object as JSON text.
pub fn to_json(object: &Value, kind: &Kind) -> Vec<u8> {
    let mut text = Vec::with_capacity(4096);
    // Neither a vector nor a tree with text keys can fail.
    _ = serde_json::to_writer(&mut text, &Whole(object, kind));
    text
}

/// A built-in struct within an object, as JSON text.
pub fn part_to_json(part: &Value, owner: &'static Struct) -> String {
    serde_json::to_string(&Shaped(part, &Shape::Struct(Shared::Static(owner)))).unwrap_or_default()
}

struct Whole<'a>(&'a Value, &'a Kind);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(object, kind) = *self;
        let mut out = serializer.serialize_map(None)?;
        out.serialize_entry("kind", &kind.name)?;
        if !kind.api_version.is_empty() {
            out.serialize_entry("apiVersion", &kind.api_version)?;
        }
        let is_head = |name: &str| matches!(name, "kind" | "apiVersion");
        match (kind.dialect, object.as_object()) {
            (_, None) => {}
            (Dialect::BuiltIn, Some(entries)) => write_fields(&mut out, entries, &kind.schema, is_head)?,
            (Dialect::Custom, Some(entries)) => {
                let metadata = Shape::Struct(Shared::Static(&catalogue::meta_v1::OBJECT_META));
                out.serialize_entry("metadata", &Shaped(object.at("metadata"), &metadata))?;
                write_sorted(&mut out, entries, &Shape::Any(None), |name| is_head(name) || name == "metadata")?;
            }
        }
        out.end()
    }
}

struct Shaped<'a>(&'a Value, &'a Shape);

impl Serialize for Shaped<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(value, shape) = *self;
        let item = match shape {
            Shape::List(list) => &list.item.shape,
            Shape::Map(map) => &map.value.shape,
            _ => &Shape::Any(None),
        };
        match value {
            Value::Array(items) => serializer.collect_seq(items.iter().map(|value| Shaped(value, item))),
            Value::Object(entries) => {
                let mut out = serializer.serialize_map(None)?;
                match shape {
                    Shape::Struct(owner) => write_fields(&mut out, entries, owner, |_| false)?,
                    _ if is_schema_union(shape) => {
                        write_fields(&mut out, entries, &catalogue::apiextensions_v1::JSON_SCHEMA_PROPS, |_| false)?;
                    }
                    _ => write_sorted(&mut out, entries, item, |_| false)?,
                }
                out.end()
            }
            scalar => scalar.serialize(serializer),
        }
    }
}

/// Strategies change a tree after it was read, so what Go omits and adds is settled here once more.
fn write_fields<M: SerializeMap>(
    out: &mut M,
    entries: &Map<String, Value>,
    owner: &Struct,
    skip: impl Fn(&str) -> bool,
) -> Result<(), M::Error> {
    // A struct has few of its many fields set, so this is quicker than a lookup for each field.
    let mut values = smallvec::SmallVec::<[Option<&Value>; 48]>::from_elem(None, owner.fields.len());
    for (name, value) in entries {
        if let Some((slot, _)) = values.iter_mut().zip(&*owner.fields).find(|(_, field)| field.name == **name) {
            *slot = Some(value).filter(|value| !value.is_null());
        }
    }
    for (value, field) in values.into_iter().zip(&*owner.fields).filter(|(_, field)| !skip(&field.name)) {
        let mut write = |value: &Value| out.serialize_entry(&field.name, &Shaped(value, &field.schema.shape));
        match value {
            Some(value) if is_omitted(field, value) => {}
            Some(value) => write(value)?,
            None => unset(field).as_ref().map_or(Ok(()), write)?,
        }
    }
    Ok(())
}

/// Sorts even though a map is sorted by default, since any crate in a user's build can turn that off.
fn write_sorted<M: SerializeMap>(
    out: &mut M,
    entries: &Map<String, Value>,
    item: &Shape,
    skip: impl Fn(&str) -> bool,
) -> Result<(), M::Error> {
    let mut sorted: smallvec::SmallVec<[_; 16]> = entries.iter().filter(|(key, _)| !skip(key)).collect();
    sorted.sort_unstable_by_key(|(key, _)| *key);
    sorted.into_iter().try_for_each(|(key, value)| out.serialize_entry(key, &Shaped(value, item)))
}
