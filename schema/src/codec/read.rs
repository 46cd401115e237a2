//! Reads a document into a tree as Go reads it into a struct and would write it out again.
//!
//! One pass prunes unknown fields, checks types, makes times and quantities canonical, drops the zero
//! values that Go omits, but for a few [`empties`], and adds those that it always writes. The source is any
//! serde deserializer: JSON text, or a tree that came from YAML, protobuf or a patch.

use std::{borrow::Cow, fmt};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value};

use super::{
    empties,
    scalar::{self, Mismatch},
};
use crate::{
    catalogue::apiextensions_v1::JSON_SCHEMA_PROPS,
    go::quote,
    model::{Field, Presence, Shape, Shared, Struct},
    tree::is_zero,
};

/// How deep an object may nest. It leaves room for a list's or an event's envelope under the 128
/// levels that JSON parsers commonly allow.
pub const MAX_DEPTH: usize = 100;

/// The real server reports no more unknown and duplicate fields than this.
const MAX_REMARKS: usize = 100;

/// A document that was read.
#[derive(Debug)]
pub struct Read {
    /// The tree. A value of the wrong type is left out of it.
    pub tree: Value,
    /// Unknown and duplicate fields in document order, for `fieldValidation` to act on.
    pub remarks: Vec<String>,
    /// The first value of the wrong type.
    pub mismatch: Option<String>,
}

/// Reads a document of the given shape. Only bad syntax and deep nesting are errors.
pub fn read<'de, D: Deserializer<'de>>(source: D, shape: &Shape) -> Result<Read, D::Error> {
    let mut findings = Findings::default();
    let tree = Reader { shape, place: &Place::ROOT, findings: &mut findings }.deserialize(source)?;
    Ok(Read { tree, remarks: findings.remarks, mismatch: findings.mismatch })
}

/// Reads JSON text of the given shape.
pub fn read_json(text: &[u8], shape: &Shape) -> serde_json::Result<Read> {
    let text = String::from_utf8_lossy(text);
    let text = without_lone_surrogates(&text);
    let mut source = serde_json::Deserializer::from_str(&text);
    let document = read(&mut source, shape)?;
    source.end().map(|()| document)
}

/// JavaScript writes half a surrogate pair for an emoji that was cut in two, and Go reads that as U+FFFD.
fn without_lone_surrogates(json: &str) -> Cow<'_, str> {
    const ESCAPE: usize = r"\uFFFD".len();
    let unit = |at: usize| u16::from_str_radix(json.get(at..at + ESCAPE)?.strip_prefix(r"\u")?, 16).ok();
    let (mut mended, mut from) = (Cow::Borrowed(json), 0);
    while let Some(at) = json.as_bytes().get(from..).and_then(|rest| Some(from + memchr::memchr(b'\\', rest)?)) {
        from = match unit(at) {
            Some(0xD800..0xDC00) if matches!(unit(at + ESCAPE), Some(0xDC00..0xE000)) => at + 2 * ESCAPE,
            Some(0xD800..0xE000) => {
                mended.to_mut().replace_range(at..at + ESCAPE, r"\uFFFD");
                at + ESCAPE
            }
            _ => at + 2,
        };
    }
    mended
}

/// What Go writes for a field that was never set, if it writes the field at all.
pub(super) fn unset(field: &Field) -> Option<Value> {
    match field.presence {
        Presence::UnlessZero | Presence::IfSet => None,
        Presence::OrNull => Some(Value::Null),
        Presence::Always => Some(zero(&field.schema.shape)),
    }
}

/// Whether Go leaves a field with this value out.
pub(super) fn is_omitted(field: &Field, value: &Value) -> bool {
    match field.presence {
        Presence::UnlessZero => is_zero(value),
        Presence::IfSet => value.is_null(),
        Presence::Always | Presence::OrNull => false,
    }
}

/// Whether a shape is a choice between a JSON schema and something else. An object there is the schema.
pub(super) fn is_schema_union(shape: &Shape) -> bool {
    matches!(shape, Shape::Any(Some(name)) if name.starts_with("JSONSchemaPropsOr"))
}

fn zero(shape: &Shape) -> Value {
    match shape {
        Shape::String => "".into(),
        Shape::Bool => false.into(),
        Shape::Int32 | Shape::Int64 | Shape::Float | Shape::IntOrString => 0.into(),
        Shape::Quantity => "0".into(),
        Shape::Struct(fields) => {
            fields.fields.iter().filter_map(|field| Some((field.name.to_string(), unset(field)?))).collect()
        }
        Shape::Bytes | Shape::Time | Shape::MicroTime | Shape::Any(_) | Shape::List(_) | Shape::Map(_) => Value::Null,
    }
}

/// An item of a list or map cannot be unset, so `null` stands for its zero.
fn or_zero(item: Value, shape: &Shape) -> Value {
    match (item, shape) {
        (Value::Null, Shape::Bytes) => "".into(),
        (Value::Null, _) => zero(shape),
        (item, _) => item,
    }
}

#[derive(Default)]
struct Findings {
    remarks: Vec<String>,
    mismatch: Option<String>,
}

impl Findings {
    fn remark(&mut self, adjective: &str, place: &Place<'_>) {
        if self.remarks.len() < MAX_REMARKS {
            let remark = format!("{adjective} field {}", quote(&place.to_string()));
            if !self.remarks.contains(&remark) {
                self.remarks.push(remark);
            }
        }
    }
}

/// Where the reader is: a chain of borrowed parents, which becomes text only for a message.
struct Place<'a> {
    parent: Option<&'a Place<'a>>,
    step: Step<'a>,
    depth: usize,
}

enum Step<'a> {
    Field(&'a Struct, &'a Field),
    Key(&'a str),
    Index(usize),
}

impl Place<'_> {
    const ROOT: Place<'static> = Place { parent: None, step: Step::Key(""), depth: 0 };

    fn child<'a>(&'a self, step: Step<'a>) -> Place<'a> {
        Place { parent: Some(self), step, depth: self.depth + 1 }
    }

    /// Whether the field here stays in the tree if it is empty, although it is not written.
    fn keeps_empty(&self, field: &Field) -> bool {
        // An empty list is how a client clears an object's own managers.
        let clears_managers = self.depth <= 2 && field.name == "managedFields";
        let places = std::iter::successors(Some(self), |place| place.parent);
        matches!(field.schema.shape, Shape::List(_) | Shape::Map(_) | Shape::Bytes)
            && (clears_managers || empties::is_telling(places.filter_map(Self::as_field)))
    }

    fn as_field(&self) -> Option<(&Struct, &Field)> {
        if let Step::Field(owner, field) = self.step { Some((owner, field)) } else { None }
    }

    /// The words in which Go names the target of a value.
    fn go_target(&self, go_type: Option<&str>) -> String {
        let places = || std::iter::successors(Some(self), |place| place.parent);
        let Some((owner, field)) = places().find_map(Self::as_field) else {
            return format!("Go value of type {}", go_type.unwrap_or("map[string]interface {}"));
        };
        let mut path: Vec<_> = places().filter_map(Self::as_field).map(|(_, field)| &*field.name).collect();
        path.push(owner.name.rsplit('.').next().unwrap_or_default());
        path.reverse();
        let item_type = places()
            .take_while(|place| place.as_field().is_none())
            .fold(field.go_type, |outer, _| outer.split_once(']').map_or(outer, |(_, item)| item));
        format!("Go struct field {} of type {}", path.join("."), go_type.unwrap_or(item_type))
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(parent) = self.parent else { return Ok(()) };
        let dot = if parent.depth == 0 { "" } else { "." };
        match self.step {
            Step::Field(_, field) => write!(f, "{parent}{dot}{}", field.name),
            Step::Key(key) => write!(f, "{parent}{dot}{key}"),
            Step::Index(index) => write!(f, "{parent}[{index}]"),
        }
    }
}

struct Reader<'a> {
    shape: &'a Shape,
    place: &'a Place<'a>,
    findings: &'a mut Findings,
}

impl Reader<'_> {
    fn within<'a>(&'a mut self, shape: &'a Shape, place: &'a Place<'a>) -> Reader<'a> {
        Reader { shape, place, findings: self.findings }
    }

    fn convert<E>(self, value: Value) -> Result<Value, E> {
        Ok(scalar::convert(value, self.shape).unwrap_or_else(|mismatch| {
            self.findings.mismatch.get_or_insert_with(|| match mismatch {
                Mismatch::Format(message) => message,
                Mismatch::Type { found, wanted } => {
                    format!("json: cannot unmarshal {found} into {}", self.place.go_target(wanted))
                }
            });
            Value::Null
        }))
    }

    fn read_list<'de, A: SeqAccess<'de>>(&mut self, mut source: A, item: &Shape) -> Result<Value, A::Error> {
        let (mut items, parent) = (Vec::new(), self.place);
        while let Some(value) = source.next_element_seed(self.within(item, &parent.child(Step::Index(items.len()))))? {
            items.push(or_zero(value, item));
        }
        Ok(items.into())
    }

    fn read_map<'de, A: MapAccess<'de>>(&mut self, mut source: A, item: &Shape) -> Result<Value, A::Error> {
        let (mut entries, parent) = (Map::new(), self.place);
        while let Some(key) = source.next_key::<String>()? {
            let place = parent.child(Step::Key(&key));
            if entries.contains_key(&key) {
                self.findings.remark("duplicate", &place);
            }
            let value = source.next_value_seed(self.within(item, &place))?;
            entries.insert(key, or_zero(value, item));
        }
        Ok(entries.into())
    }

    fn read_struct<'de, A: MapAccess<'de>>(&mut self, mut source: A, owner: &Struct) -> Result<Value, A::Error> {
        let (mut entries, parent) = (Map::new(), self.place);
        // One bit a field. The largest struct in the catalogue has fewer than 64.
        let bit = |index: usize| 1u128 << (index % 128);
        let (mut seen, mut set) = (0, 0);
        while let Some(Name(name)) = source.next_key()? {
            let Some((index, field)) = owner.fields.iter().enumerate().find(|(_, field)| field.name == name) else {
                self.findings.remark("unknown", &parent.child(Step::Key(&name)));
                // It is read and not skipped, so that the limit on nesting holds in it too.
                source.next_value_seed(Reader {
                    shape: &Shape::Any(None),
                    place: parent,
                    findings: &mut Findings::default(),
                })?;
                continue;
            };
            let place = parent.child(Step::Field(owner, field));
            let mut earlier = None;
            if seen & bit(index) != 0 {
                self.findings.remark("duplicate", &place);
                earlier = entries.remove(&*name);
                set &= !bit(index);
            }
            seen |= bit(index);
            let mut value = source.next_value_seed(self.within(&field.schema.shape, &place))?;
            if let Some(earlier) = earlier {
                value = overlay(earlier, value);
            }
            if !value.is_null() && (!is_omitted(field, &value) || place.keeps_empty(field)) {
                entries.insert(name.into_owned(), value);
                set |= bit(index);
            }
        }
        for (_, field) in owner.fields.iter().enumerate().filter(|(index, _)| set & bit(*index) == 0) {
            if let Some(value) = unset(field) {
                entries.insert(field.name.to_string(), value);
            }
        }
        Ok(entries.into())
    }
}

/// Go reads a repeated object into what the first one left.
fn overlay(earlier: Value, later: Value) -> Value {
    match (earlier, later) {
        (Value::Object(mut merged), Value::Object(later)) => {
            for (key, value) in later {
                let value = match merged.remove(&key) {
                    Some(earlier) if is_zero(&value) => earlier,
                    earlier => overlay(earlier.unwrap_or_default(), value),
                };
                merged.insert(key, value);
            }
            merged.into()
        }
        (_, later) => later,
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        if self.place.depth > MAX_DEPTH {
            return Err(de::Error::custom(format_args!("exceeded max depth of {MAX_DEPTH}")));
        }
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        self.convert(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        self.convert(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        self.convert(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        self.convert(Number::from_f64(number).into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        self.convert(text.into())
    }

    fn visit_string<E>(self, text: String) -> Result<Value, E> {
        self.convert(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, source: A) -> Result<Value, A::Error> {
        match self.shape {
            Shape::List(list) => self.read_list(source, &list.item.shape),
            Shape::Any(Some("JSONSchemaPropsOrArray")) => {
                self.read_list(source, &Shape::Struct(Shared::Static(&JSON_SCHEMA_PROPS)))
            }
            _ => self.read_list(source, &Shape::Any(None)).and_then(|items| self.convert(items)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(mut self, source: A) -> Result<Value, A::Error> {
        match self.shape {
            Shape::Struct(fields) => self.read_struct(source, fields),
            Shape::Map(map) => self.read_map(source, &map.value.shape),
            shape if is_schema_union(shape) => {
                // Go reads these with a decoder of their own, which makes no remarks.
                let remarks = self.findings.remarks.len();
                let schema = self.read_struct(source, &JSON_SCHEMA_PROPS);
                self.findings.remarks.truncate(remarks);
                schema
            }
            _ => self.read_map(source, &Shape::Any(None)).and_then(|entries| self.convert(entries)),
        }
    }
}

/// A field's name, borrowed from the source where it can be.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);
