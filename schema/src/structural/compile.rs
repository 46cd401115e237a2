//! Reads an OpenAPI v3 schema into the model.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::{Rules, borrowed::Borrowed};
use crate::{
    Tree,
    codec::MAX_DEPTH,
    model::{Field, List, ListIdentity, Map, Presence, Schema, Shape, Shared, Struct, Text},
};

/// Keywords that change what is valid and are not implemented.
const UNSUPPORTED: [&str; 4] = ["patternProperties", "dependencies", "additionalItems", "uniqueItems"];

/// Why a schema cannot be compiled.
#[derive(Debug, thiserror::Error)]
#[error("schema{path}: {cause}")]
pub struct SchemaError {
    path: String,
    cause: String,
}

impl SchemaError {
    fn new(cause: impl ToString) -> Self {
        Self { path: String::new(), cause: cause.to_string() }
    }

    fn below(self, keyword: &str) -> Self {
        Self { path: format!(".{keyword}{}", self.path), ..self }
    }
}

/// Compiles the schema of a whole custom resource, under its OpenAPI name, such as `dev.agones.v1.Fleet`.
///
/// `{"$ref": NAME}` stands for the struct of that name among `built_in`, as a definition that copies it has it:
/// with its types, required fields and enumerations, but without its defaults and list types.
pub fn compile(name: &str, source: &Value, built_in: &[&Struct]) -> Result<Shared<Struct>, SchemaError> {
    if source.text("type") != "object" || source.at("additionalProperties").is_object() {
        return Err(SchemaError::new("must be an object with properties"));
    }
    Compiler { built_in, ..Compiler::default() }.root(name, source)
}

/// As [`compile`], for a definition that is being checked. A keyword that is refused elsewhere is passed over.
pub fn compile_draft(source: &Value) -> Result<Shared<Struct>, SchemaError> {
    Compiler { is_draft: true, ..Compiler::default() }.root("", source)
}

/// Compiles the schema of one value within a custom resource.
pub(super) fn compile_part(source: &Value) -> Result<Schema, SchemaError> {
    Compiler::default().schema(source)
}

/// A struct whose fields can be found by a binary search.
pub(super) fn sorted_struct(fields: impl IntoIterator<Item = (Text, Schema)>, atomic: bool) -> Struct {
    let mut fields: Vec<_> = fields.into_iter().collect();
    fields.sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
    let fields = fields.into_iter().map(|(name, schema)| Field::new(name, schema, Presence::IfSet));
    Struct { atomic, ..Struct::new("".into(), fields.collect()) }
}

#[derive(Default)]
struct Compiler<'a> {
    built_in: &'a [&'a Struct],
    borrowed: Borrowed,
    depth: usize,
    is_draft: bool,
}

impl Compiler<'_> {
    fn root(mut self, name: &str, source: &Value) -> Result<Shared<Struct>, SchemaError> {
        let rules = Some(self.rules(source)?.into());
        Ok(Shared::Owned(Struct { name: name.to_owned().into(), rules, ..self.fields(source)? }.into()))
    }

    /// What is taken in place of a faulty keyword, in a draft.
    fn tolerate<T>(&self, fault: impl ToString, stand_in: T) -> Result<T, SchemaError> {
        if self.is_draft { Ok(stand_in) } else { Err(SchemaError::new(fault)) }
    }

    fn within(&mut self, source: &Value, keyword: &str) -> Result<Schema, SchemaError> {
        self.depth += 1;
        let schema = self.schema(source).map_err(|error| error.below(keyword));
        self.depth -= 1;
        schema
    }

    fn schema(&mut self, source: &Value) -> Result<Schema, SchemaError> {
        let keywords = source.as_object().ok_or_else(|| SchemaError::new("must be an object"))?;
        if self.depth > MAX_DEPTH {
            return Err(SchemaError::new(format_args!("may not nest more than {MAX_DEPTH} deep")));
        }
        if let Some(name) = source.at("$ref").as_str() {
            let found = self.built_in.iter().find(|fields| fields.name == name);
            return found
                .map(|fields| self.borrowed.object(fields))
                .ok_or_else(|| SchemaError::new("$ref is not supported"));
        }
        let only_a_type = keywords.len() == 1 && keywords.contains_key("type");
        Ok(Schema {
            default: source.has("default").then(|| source.at("default").to_string().into()),
            rules: if only_a_type { None } else { Some(Arc::new(self.rules(source)?)) },
            ..Schema::of(self.shape(source)?)
        })
    }

    fn shape(&mut self, source: &Value) -> Result<Shape, SchemaError> {
        let (items, values) = (source.at("items"), source.at("additionalProperties"));
        Ok(match source.text("type") {
            _ if source.flag("x-kubernetes-int-or-string") => Shape::IntOrString,
            "string" => Shape::String,
            "boolean" => Shape::Bool,
            "integer" => Shape::Int64,
            "number" => Shape::Float,
            "" if items.is_null() && values.is_null() && !source.has("properties") => Shape::Any(None),
            name if name == "array" || name.is_empty() && !items.is_null() => {
                Shape::List(Shared::Owned(List::new(self.within(items, "items")?, self.list_identity(source)?).into()))
            }
            "object" | "" if values.is_object() => {
                let value = self.within(values, "additionalProperties")?;
                Shape::Map(Shared::Owned(Map { value, atomic: is_atomic(source) }.into()))
            }
            "object" | "" => Shape::Struct(Shared::Owned(self.fields(source)?.into())),
            other => self.tolerate(format_args!("{other} is no type"), Shape::Any(None))?,
        })
    }

    fn list_identity(&self, source: &Value) -> Result<ListIdentity, SchemaError> {
        let keys = source.texts("x-kubernetes-list-map-keys");
        Ok(match source.text("x-kubernetes-list-type") {
            "" => ListIdentity::Unspecified,
            "atomic" => ListIdentity::Atomic,
            "set" => ListIdentity::Set,
            "map" => ListIdentity::Keys(keys.map(|key| key.to_owned().into()).collect()),
            other => self.tolerate(format_args!("{other} is no list type"), ListIdentity::Unspecified)?,
        })
    }

    fn fields(&mut self, source: &Value) -> Result<Struct, SchemaError> {
        let fields =
            source.entries("properties").map(|(name, field)| Ok((name.to_owned().into(), self.within(field, name)?)));
        Ok(sorted_struct(fields.collect::<Result<Vec<_>, _>>()?, is_atomic(source)))
    }

    fn rules(&mut self, source: &Value) -> Result<Rules, SchemaError> {
        if let Some(keyword) = UNSUPPORTED.iter().find(|keyword| !crate::tree::is_zero(source.at(keyword))) {
            self.tolerate(format_args!("{keyword} is not supported"), ())?;
        }
        let mut branches = |keyword| -> Result<Vec<_>, _> {
            source.items(keyword).iter().map(|branch| self.within(branch, keyword)).collect()
        };
        Ok(Rules {
            allows_others: source.at("additionalProperties").as_bool(),
            untyped: !source.has("type"),
            all_of: branches("allOf")?,
            any_of: branches("anyOf")?,
            one_of: branches("oneOf")?,
            not: source.get("not").map(|not| self.within(not, "not")).transpose()?,
            ..Rules::deserialize(source).map_err(SchemaError::new)?
        })
    }
}

fn is_atomic(source: &Value) -> bool {
    source.text("x-kubernetes-map-type") == "atomic"
}
