//! Walks an object by the catalogue.

use coracle_schema::model::{Schema, Shape};
use serde_json::Value;

/// Where an object has a value, or could have one.
pub struct Place<'s, 'v> {
    /// As a JSON pointer.
    pub pointer: String,
    /// The struct and field, which places in other kinds may share: `io.k8s.api.core.v1.Container.ports[]`.
    pub field: String,
    pub schema: &'s Schema,
    pub value: Option<&'v Value>,
    pub is_item: bool,
}

/// Every item and entry in an object, and every field of each struct in it, set or not.
pub fn places<'s, 'v>(object: &'v Value, schema: &'s Schema) -> Vec<Place<'s, 'v>> {
    let root = Place { pointer: String::new(), field: String::new(), schema, value: Some(object), is_item: false };
    let (mut found, mut pending) = (Vec::new(), root.children());
    while let Some(place) = pending.pop() {
        // The order of managers differs between servers, so an index would not mean the same to both.
        if place.pointer != "/metadata/managedFields" {
            pending.extend(place.children());
        }
        found.push(place);
    }
    found
}

impl<'s, 'v> Place<'s, 'v> {
    fn children(&self) -> Vec<Self> {
        let child = |step: &str, field, schema: &'s Schema, value: Option<&'v Value>| Self {
            pointer: format!("{}/{}", self.pointer, step.replace('~', "~0").replace('/', "~1")),
            field,
            schema,
            value,
            is_item: self.value.is_some_and(Value::is_array),
        };
        let member = |step: &str, schema, value| child(step, member_of(&self.field), schema, Some(value));
        match (&self.schema.shape, self.value) {
            (Shape::Struct(owner), Some(Value::Object(set))) => (owner.fields.iter())
                .map(|field| {
                    child(&field.name, field_of(&owner.name, &field.name), &field.schema, set.get(&*field.name))
                })
                .collect(),
            (Shape::List(list), Some(Value::Array(items))) => {
                items.iter().enumerate().map(|(index, item)| member(&index.to_string(), &list.item, item)).collect()
            }
            (Shape::Map(map), Some(Value::Object(entries))) => {
                entries.iter().map(|(key, value)| member(key, &map.value, value)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The top-level field that it is in.
    pub fn section(&self) -> &str {
        self.pointer.split('/').nth(1).unwrap_or_default()
    }

    pub fn depth(&self) -> usize {
        self.pointer.matches('/').count()
    }
}

/// The [`Place::field`] of a struct's field.
pub fn field_of(owner: &str, name: &str) -> String {
    format!("{owner}.{name}")
}

/// The [`Place::field`] of the items or entries of a field.
pub fn member_of(field: &str) -> String {
    format!("{field}[]")
}
