//! What a schema tells expressions about a value: its type, how to read its JSON, and how large it can be.

use std::{collections::BTreeMap, sync::Arc};

use coracle_schema::{
    model::{ListIdentity, Schema, Shape},
    structural::Rules,
};

use crate::{Type, escape::escape};

/// No value is larger than the request that brings it.
pub(crate) const MAX_REQUEST_BYTES: u64 = 3 << 20;
/// What is left of a request inside a pair of quotes or brackets.
const MAX_CONTENT_BYTES: u64 = MAX_REQUEST_BYTES - 2;

pub struct Layout {
    pub ty: Type,
    pub form: Form,
    /// The most items, entries or bytes that the value can have. It is zero for other values.
    pub max_size: u64,
    /// The length of the shortest JSON for the value.
    pub min_bytes: u64,
}

pub enum Form {
    /// JSON that no schema describes.
    Free,
    /// What the type says.
    Scalar,
    List(Arc<Layout>, ListIdentity),
    Map(Arc<Layout>),
    /// The properties that have a type, by their names in JSON.
    Object(BTreeMap<String, Arc<Layout>>),
}

pub(crate) static FREE: Layout = Layout { ty: Type::Dyn, form: Form::Free, max_size: 0, min_bytes: 1 };

impl Layout {
    pub(crate) fn scalar(ty: Type, max_size: u64, min_bytes: u64) -> Self {
        Self { ty, form: Form::Scalar, max_size, min_bytes }
    }

    /// The layout of a schema's values, if they have a type. That of an object bears the name given.
    pub fn of(schema: &Schema, name: &str, is_root: bool) -> Option<Arc<Self>> {
        let rules = Rules::of(schema);
        let limit = |stated: Option<i64>, unit| stated.map_or(MAX_CONTENT_BYTES / unit, at_least_zero);
        Some(Arc::new(match &schema.shape {
            Shape::IntOrString => Self::scalar(Type::Dyn, max_text_bytes(rules).unwrap_or(MAX_CONTENT_BYTES), 1),
            _ if rules.untyped => return None,
            Shape::String => Self::text(rules),
            Shape::Bool => Self::scalar(Type::Bool, 0, 4),
            Shape::Int32 | Shape::Int64 => Self::scalar(Type::Int, 0, 1),
            Shape::Float => Self::scalar(Type::Double, 0, 1),
            Shape::List(list) => {
                let item = Self::of(&list.item, &format!("{name}.@idx"), false)?;
                let (ty, max_size) = (item.ty.clone().list(), limit(rules.max_items, item.min_bytes + 1));
                Self { ty, form: Form::List(item, list.identity.clone()), max_size, min_bytes: 2 }
            }
            Shape::Map(map) => {
                let value = Self::of(&map.value, &format!("{name}.@elem"), false)?;
                let (ty, max_size) = (value.ty.clone().by_name(), limit(rules.max_properties, value.min_bytes + 6));
                Self { ty, form: Form::Map(value), max_size, min_bytes: 2 }
            }
            Shape::Struct(owner) => {
                let (mut fields, mut min_bytes) = (BTreeMap::new(), 2);
                for field in owner.fields.iter() {
                    let Some(layout) = Self::of(&field.schema, &format!("{name}.{}", field.name), false) else {
                        continue;
                    };
                    if field.schema.default.is_none() && rules.required.iter().any(|name| *name == field.name) {
                        min_bytes += field.name.len() as u64 + layout.min_bytes + 4;
                    }
                    fields.insert(field.name.to_string(), layout);
                }
                if is_root || rules.embedded {
                    add_resource_fields(&mut fields, name);
                }
                Self { min_bytes, ..Self::object(name, fields) }
            }
            _ => return None,
        }))
    }

    fn text(rules: &Rules) -> Self {
        let longest_allowed = rules.allowed.iter().map(|value| value.as_str().map_or(0, str::len) as u64).max();
        match rules.format_name() {
            "byte" => Self::scalar(Type::Bytes, rules.max_length.map_or(MAX_CONTENT_BYTES, at_least_zero), 2),
            "duration" => Self::scalar(Type::Duration, 32, 3),
            "date" => Self::scalar(Type::Timestamp, 12, 12),
            "date-time" => Self::scalar(Type::Timestamp, 32, 21),
            _ => Self::scalar(Type::String, max_text_bytes(rules).or(longest_allowed).unwrap_or(MAX_CONTENT_BYTES), 2),
        }
    }

    pub(crate) fn object(name: &str, fields: BTreeMap<String, Arc<Self>>) -> Self {
        let ty = Type::object(name, fields.iter().filter_map(|(name, field)| Some((escape(name)?, field.ty.clone()))));
        Self { ty, form: Form::Object(fields), max_size: 0, min_bytes: 2 }
    }

    /// The layout of a list's items or a map's values.
    pub fn element(&self) -> Option<&Arc<Self>> {
        if let Form::List(element, _) | Form::Map(element) = &self.form { Some(element) } else { None }
    }

    /// The layout of an object's property.
    pub fn property(&self, name: &str) -> Option<&Arc<Self>> {
        if let Form::Object(fields) = &self.form { fields.get(name) } else { None }
    }
}

/// A schema's bound as a size. It may be negative.
pub(crate) fn at_least_zero(bound: i64) -> u64 {
    bound.try_into().unwrap_or(0)
}

fn max_text_bytes(rules: &Rules) -> Option<u64> {
    rules.max_length.map(|characters| at_least_zero(characters).saturating_mul(4))
}

/// Every resource shows these, and no more of its metadata unless its schema spells all of these out.
fn add_resource_fields(fields: &mut BTreeMap<String, Arc<Layout>>, name: &str) {
    let (identity, names) = (["apiVersion", "kind"], ["name", "generateName"]);
    let is_text = |field: Option<&Arc<Layout>>| field.is_some_and(|field| field.ty == Type::String);
    let has_names = fields.get("metadata").is_some_and(|meta| names.iter().all(|name| is_text(meta.property(name))));
    if !has_names || !identity.iter().all(|name| is_text(fields.get(*name))) {
        let text = |name: &str| (name.to_owned(), Arc::new(Layout::text(&Rules::default())));
        fields.extend(identity.map(text));
        fields.insert("metadata".into(), Layout::object(&format!("{name}.metadata"), names.map(text).into()).into());
    }
}
