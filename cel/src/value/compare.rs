//! Equality and order, and the joining of lists. Sets and keyed lists go by the identities of their items.

use std::{cmp::Ordering, collections::BTreeMap};

use coracle_schema::model::ListIdentity;

use super::{Key, List, Map, Value, collections::member_layout};
use crate::EvalError;

impl Value<'_> {
    pub(crate) fn equals(&self, other: &Value<'_>) -> Result<bool, EvalError> {
        Ok(match (self, other) {
            (Value::String(one), Value::String(other)) => **one == **other,
            (Value::Null, Value::Null) | (Value::Optional(None), Value::Optional(None)) => true,
            (Value::Optional(Some(one)), Value::Optional(Some(other))) => one.equals(other)?,
            (Value::List(one), Value::List(other)) => one.equals(other)?,
            (Value::Map(one), Value::Map(other)) => one.equals(other)?,
            (Value::Type(one), Value::Type(other)) => one == other,
            (Value::Ip(one), Value::Ip(other)) => one == other,
            (Value::Cidr(one), Value::Cidr(other)) => one == other,
            (Value::Quantity(one), Value::Quantity(other)) => one.value == other.value,
            (Value::Semver(one), Value::Semver(other)) => one.cmp_precedence(other).is_eq(),
            (Value::Url(one), Value::Url(other)) => one == other,
            (Value::Format(one), Value::Format(other)) => one.name == other.name,
            _ => self.compare(other).is_some_and(Ordering::is_eq),
        })
    }

    /// The order of two values, if they have one. Numbers of different types do.
    pub(crate) fn compare(&self, other: &Value<'_>) -> Option<Ordering> {
        Some(match (self, other) {
            (Value::Bool(one), Value::Bool(other)) => one.cmp(other),
            (Value::Int(one), Value::Int(other)) | (Value::Duration(one), Value::Duration(other)) => one.cmp(other),
            (Value::Uint(one), Value::Uint(other)) => one.cmp(other),
            (Value::Int(one), Value::Uint(other)) => i128::from(*one).cmp(&(*other).into()),
            (Value::Uint(one), Value::Int(other)) => i128::from(*one).cmp(&(*other).into()),
            (Value::String(one), Value::String(other)) => str::cmp(one, other),
            (Value::Bytes(one), Value::Bytes(other)) => one.cmp(other),
            (Value::Timestamp(one), Value::Timestamp(other)) => one.cmp(other),
            _ => self.as_double()?.partial_cmp(&other.as_double()?)?,
        })
    }

    pub(crate) fn as_double(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Uint(number) => Some(number as f64),
            Self::Double(number) => Some(number),
            _ => None,
        }
    }
}

/// Whether each of some checks holds, up to the first that does not or that fails.
fn all(mut checks: impl Iterator<Item = Result<bool, EvalError>>) -> Result<bool, EvalError> {
    checks.find(|check| !matches!(check, Ok(true))).unwrap_or(Ok(true))
}

impl<'a> List<'a> {
    pub(crate) fn contains(&self, wanted: &Value<'_>) -> Result<bool, EvalError> {
        Ok(!all(self.iter().map(|item| Ok(!item?.equals(wanted)?)))?)
    }

    pub(crate) fn is_within(&self, whole: &List<'_>) -> Result<bool, EvalError> {
        all(self.iter().map(|item| whole.contains(&item?)))
    }

    pub(crate) fn intersects(&self, other: &List<'_>) -> Result<bool, EvalError> {
        Ok(!all(self.iter().map(|item| Ok(!other.contains(&item?)?)))?)
    }

    /// This list and another. An item with the identity of an earlier one takes its place.
    pub(crate) fn join(&self, other: &Self) -> Result<Self, EvalError> {
        let (mut items, places) = (self.to_vec()?, self.places()?);
        let mut places = places.unwrap_or_default();
        for item in other.iter() {
            let item = item?;
            let place = self.identify(&item)?.map(|key| *places.entry(key).or_insert(items.len()));
            match place.and_then(|place| items.get_mut(place)) {
                Some(earlier) => *earlier = item,
                None => items.push(item),
            }
        }
        Ok(Self::identified(items, self.identity()))
    }

    fn equals(&self, other: &List<'_>) -> Result<bool, EvalError> {
        if self.len() != other.len() {
            return Ok(false);
        }
        let places = self.places()?;
        all(other.iter().enumerate().map(|(index, item)| {
            let item = item?;
            let place = match places.as_ref().zip(self.identify(&item)?) {
                Some((places, key)) => places.get(&key).copied(),
                None => Some(index),
            };
            place.and_then(|place| self.get(place)).map_or(Ok(false), |own| own?.equals(&item))
        }))
    }

    /// Where the item with each identity is, if items have identities.
    fn places(&self) -> Result<Option<BTreeMap<Key, usize>>, EvalError> {
        self.iter().enumerate().map(|(index, item)| Ok(self.identify(&item?)?.map(|key| (key, index)))).collect()
    }

    fn identify(&self, item: &Value<'_>) -> Result<Option<Key>, EvalError> {
        match (self.identity(), item) {
            (ListIdentity::Keys(names), Value::Map(item)) => {
                let parts = names.iter().map(|name| Key::of(&item.member(name).unwrap_or(Ok(Value::Null))?));
                Ok(Some(Key::Parts(parts.collect::<Result<_, _>>()?)))
            }
            (ListIdentity::Keys(_) | ListIdentity::Set, _) => Key::of(item).map(Some),
            _ => Ok(None),
        }
    }
}

impl Map<'_> {
    fn equals(&self, other: &Map<'_>) -> Result<bool, EvalError> {
        match (self, other) {
            _ if self.len() != other.len() => Ok(false),
            (Map::Json(own, layout), Map::Json(others, other_layout)) => all(own.iter().map(|(name, value)| {
                match (member_layout(layout, name).zip(member_layout(other_layout, name)), others.get(name)) {
                    (Some((layout, other_layout)), Some(other)) => {
                        Value::read(value, layout)?.equals(&Value::read(other, other_layout)?)
                    }
                    (Some(_), None) => Ok(false),
                    // The real server compares what the schema does not know only if both sides have it.
                    (None, other) => Ok(other.is_none_or(|other| other == value)),
                }
            })),
            _ => all(self.entries().map(|(key, own)| other.get(&key).map_or(Ok(false), |other| own?.equals(&other?)))),
        }
    }
}
