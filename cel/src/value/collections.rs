//! Lists and maps, which are either a view of JSON or built by an expression.

use std::{collections::BTreeMap, rc::Rc};

use coracle_schema::model::ListIdentity;
use serde_json::Value as Json;

use super::{Bulk, Outcome, Value};
use crate::{
    EvalError,
    escape::{escape, unescape},
    layout::{FREE, Form, Layout},
};

#[derive(Clone)]
pub enum List<'a> {
    Json(&'a [Json], &'a Layout),
    Built(Rc<BuiltList<'a>>),
}

pub struct BuiltList<'a> {
    items: Vec<Value<'a>>,
    identity: &'a ListIdentity,
    pub(super) bulk: Bulk,
}

impl<'a> List<'a> {
    pub(crate) fn built(items: Vec<Value<'a>>) -> Self {
        Self::identified(items, &ListIdentity::Unspecified)
    }

    pub(super) fn identified(items: Vec<Value<'a>>, identity: &'a ListIdentity) -> Self {
        Self::Built(BuiltList { bulk: Bulk::around(&items), items, identity }.into())
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Json(items, _) => items.len(),
            Self::Built(list) => list.items.len(),
        }
    }

    pub(crate) fn get(&self, index: usize) -> Option<Outcome<'a>> {
        match self {
            Self::Json(items, layout) => {
                Some(Value::read(items.get(index)?, layout.element().map_or(&FREE, |item| item)))
            }
            Self::Built(list) => list.items.get(index).cloned().map(Ok),
        }
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = Outcome<'a>> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    pub(crate) fn to_vec(&self) -> Result<Vec<Value<'a>>, EvalError> {
        self.iter().collect()
    }

    pub(super) fn identity(&self) -> &'a ListIdentity {
        match self {
            Self::Json(_, Layout { form: Form::List(_, identity), .. }) => identity,
            Self::Json(..) => &ListIdentity::Unspecified,
            Self::Built(list) => list.identity,
        }
    }
}

#[derive(Clone)]
pub enum Map<'a> {
    Json(&'a serde_json::Map<String, Json>, &'a Layout),
    Built(Rc<BuiltMap<'a>>),
}

pub struct BuiltMap<'a> {
    entries: BTreeMap<Key, (Value<'a>, Value<'a>)>,
    pub(super) bulk: Bulk,
}

/// A value in a form that sorts, and that is the same for equal values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Null,
    Bool(bool),
    Whole(i128),
    Fraction(u64),
    Bytes(Rc<[u8]>),
    Text(String),
    Parts(Vec<Key>),
    /// A value of a library, which only its own equality tells from others.
    Other,
}

impl Key {
    pub fn of(value: &Value<'_>) -> Result<Self, EvalError> {
        Ok(match value {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(*value),
            Value::Int(number) | Value::Duration(number) => Self::Whole((*number).into()),
            Value::Uint(number) => Self::Whole((*number).into()),
            Value::Double(number) if *number as i128 as f64 == *number => Self::Whole(*number as i128),
            Value::Double(number) => Self::Fraction(number.to_bits()),
            Value::Timestamp(time) => Self::Whole(time.timestamp_micros().into()),
            Value::Bytes(bytes) => Self::Bytes(bytes.clone()),
            Value::String(text) => Self::Text(text.to_string()),
            Value::List(list) => Self::Parts(list.iter().map(|item| Self::of(&item?)).collect::<Result<_, _>>()?),
            Value::Map(map) => {
                Self::Parts(map.entries().map(|(_, value)| Self::of(&value?)).collect::<Result<_, _>>()?)
            }
            _ => Self::Other,
        })
    }
}

impl<'a> Map<'a> {
    /// A map in which a later entry replaces an earlier one with the same key.
    pub(crate) fn built(entries: impl IntoIterator<Item = (Value<'a>, Value<'a>)>) -> Result<Self, EvalError> {
        let keyed = entries.into_iter().map(|entry| Ok((Key::of(&entry.0)?, entry)));
        let entries = keyed.collect::<Result<BTreeMap<_, _>, EvalError>>()?;
        let bulk = Bulk::around(entries.values().flat_map(|(key, value)| [key, value]));
        Ok(Self::Built(BuiltMap { entries, bulk }.into()))
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Json(entries, _) => entries.len(),
            Self::Built(map) => map.entries.len(),
        }
    }

    pub(crate) fn get(&self, key: &Value<'_>) -> Option<Outcome<'a>> {
        match self {
            Self::Json(..) => self.field(key.as_str()?),
            Self::Built(map) => map.entries.get(&Key::of(key).ok()?).map(|(_, value)| Ok(value.clone())),
        }
    }

    /// The member that an expression calls by a name. A property that is null counts as absent.
    pub(crate) fn field(&self, name: &str) -> Option<Outcome<'a>> {
        match self {
            Self::Json(_, Layout { form: Form::Object(_), .. }) => {
                self.member(&unescape(name)).filter(|value| !matches!(value, Ok(Value::Null)))
            }
            _ => self.member(name),
        }
    }

    /// The member that has a name in JSON.
    pub(super) fn member(&self, name: &str) -> Option<Outcome<'a>> {
        match self {
            Self::Json(entries, layout) => Some(Value::read(entries.get(name)?, member_layout(layout, name)?)),
            Self::Built(_) => self.get(&Value::borrowed(name)),
        }
    }

    pub(crate) fn entries(&self) -> Box<dyn Iterator<Item = (Value<'a>, Outcome<'a>)> + '_> {
        match *self {
            Self::Json(entries, layout) => Box::new(entries.iter().filter_map(move |(name, value)| {
                let escaped = layout.property(name).and_then(|_| escape(name));
                let key = escaped.map_or(Value::borrowed(name), Value::text);
                Some((key, Value::read(value, member_layout(layout, name)?)))
            })),
            Self::Built(ref map) => Box::new(map.entries.values().map(|(key, value)| (key.clone(), Ok(value.clone())))),
        }
    }
}

pub(super) fn member_layout<'a>(owner: &'a Layout, name: &str) -> Option<&'a Layout> {
    match &owner.form {
        Form::Object(fields) => fields.get(name).map(|field| &**field),
        Form::Map(value) => Some(value),
        _ => Some(&FREE),
    }
}
