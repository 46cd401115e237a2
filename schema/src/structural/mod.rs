//! The schemas of custom resources: OpenAPI structural schemas, compiled into the [model](crate::model).
//!
//! A custom resource is kept as it was sent, less unknown fields and plus defaults. Its types are not
//! checked when it is decoded, but with its other rules, by [`validate`].
//!
//! ```
//! use coracle_schema::structural;
//! use serde_json::json;
//!
//! let source = json!({"type": "object", "properties": {"size": {"type": "integer", "maximum": 3}}});
//! let schema = structural::root(&structural::compile("com.example.v1.Shirt", &source, &[])?);
//! let errors = structural::validate(&json!({"size": 4}), None, &schema);
//! assert_eq!(errors[0].to_string(), "size: Invalid value: 4: size in body should be less than or equal to 3");
//! # Ok::<(), structural::SchemaError>(())
//! ```

mod borrowed;
mod compile;
mod describe;
mod extensions;
mod formats;
mod legality;
mod pattern;
mod ratchet;
mod rules;
mod scalars;
mod settle;
mod validate;

pub use compile::{SchemaError, compile, compile_draft};
pub use describe::{definition, published};
pub use extensions::{validate_embedded_resources, validate_list_identities};
pub use formats::has_format;
pub use legality::{has_defaults, unrecognized_formats, validate_definition};
pub use pattern::{Pattern, PatternError};
pub use ratchet::Prior;
pub use rules::{Rules, ValidationRule};
use serde_json::{Map, Value};
pub(crate) use settle::{coerce_metadata, settle_applied};
pub use settle::{prune, settle};
pub use validate::validate;

use crate::model::{Schema, Shape, Shared, Struct, Text};

/// The schema of a whole custom resource, given what [`compile`] made.
pub fn root(fields: &Shared<Struct>) -> Schema {
    Schema { rules: fields.rules.clone(), ..Schema::of(Shape::Struct(fields.clone())) }
}

/// The schema of one member of an object, given the object's.
pub fn member<'a>(schema: &'a Schema, name: &str) -> Option<&'a Schema> {
    match &schema.shape {
        Shape::Map(map) => Some(&map.value),
        Shape::Struct(owner) => {
            let index = owner.fields.binary_search_by(|field| (*field.name).cmp(name)).ok()?;
            owner.fields.get(index).map(|field| &field.schema)
        }
        _ => None,
    }
}

/// The schema of the items of a list, given the list's.
fn item(schema: &Schema) -> Option<&Schema> {
    if let Shape::List(list) = &schema.shape { Some(&list.item) } else { None }
}

/// The members that identify an item of a keyed list.
fn identity(item: &Value, keys: &[Text]) -> Value {
    keys.iter().filter_map(|key| Some((key.to_string(), item.get(&**key)?.clone()))).collect::<Map<_, _>>().into()
}

/// The OpenAPI type that a shape was compiled from, if it has just one.
pub fn type_name(schema: &Schema) -> Option<&'static str> {
    match schema.shape {
        _ if Rules::of(schema).untyped => None,
        Shape::String => Some("string"),
        Shape::Bool => Some("boolean"),
        Shape::Int64 => Some("integer"),
        Shape::Float => Some("number"),
        Shape::List(_) => Some("array"),
        Shape::Map(_) | Shape::Struct(_) => Some("object"),
        _ => None,
    }
}
