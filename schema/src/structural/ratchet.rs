//! Pairs the parts of an update with what they were, since a part that has not changed is not held to
//! rules that it already broke.

use std::collections::HashMap;

use serde_json::Value;

use super::{identity, member};
use crate::model::{ListIdentity, Schema, Shape};

/// What stood at a place before the update. It has its own schema, because a branch of `anyOf` knows less.
#[derive(Clone, Copy)]
pub struct Prior<'a> {
    /// The old value.
    pub value: &'a Value,
    /// Its schema.
    pub schema: &'a Schema,
}

impl<'a> Prior<'a> {
    /// Only the members that the schema knows can be paired.
    pub fn member(self, name: &str) -> Option<Self> {
        Some(Self { value: self.value.get(name)?, schema: member(self.schema, name)? })
    }

    /// Finds what an item was. Only the items of a keyed list can be paired.
    pub fn items(self) -> Option<impl Fn(&Value) -> Option<Self>> {
        let Shape::List(list) = &self.schema.shape else { return None };
        let ListIdentity::Keys(keys) = &list.identity else { return None };
        // In reverse, so that the first of two equal keys counts.
        let by_key: HashMap<_, _> =
            self.value.as_array()?.iter().rev().map(|item| (identity(item, keys), item)).collect();
        Some(move |item: &Value| Some(Self { value: by_key.get(&identity(item, keys))?, schema: &list.item }))
    }

    /// Whether a value is as it was. One with a member that cannot be paired never is.
    pub fn is_unchanged(self, value: &Value) -> bool {
        let unchanged = |prior: Option<Self>, value| prior.is_some_and(|prior| prior.is_unchanged(value));
        match (value, self.value, self.items()) {
            (Value::Object(now), Value::Object(before), _) => {
                now.len() == before.len() && now.iter().all(|(name, value)| unchanged(self.member(name), value))
            }
            (Value::Array(now), Value::Array(before), Some(prior_of)) => {
                now.len() == before.len() && now.iter().all(|item| unchanged(prior_of(item), item))
            }
            _ => value == self.value,
        }
    }
}
