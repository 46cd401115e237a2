//! Strategic merge patch: a merge patch in which the schema says which lists merge, and by which key.

mod list;
mod order;

use std::{collections::HashSet, mem};

use serde_json::{Map, Value};

use super::{PatchError, drop_null_fields, not_an_object};
use crate::{
    go,
    model::{Field, Shape, Struct},
};
use list::ListRule;

const DIRECTIVE: &str = "$patch";
const RETAIN_KEYS: &str = "$retainKeys";
const SET_ORDER: &str = "$setElementOrder";
const DELETE_FROM: &str = "$deleteFromPrimitiveList";

const LIST_TYPE: &str = "[]interface {}";
const OBJECT_TYPE: &str = "map[string]interface {}";

type Object = Map<String, Value>;
type Result<T = ()> = std::result::Result<T, PatchError>;

/// Applies a strategic merge patch to an object of the given type. It may name one item of a list 100 times.
///
/// As on the real server, a directive within an item that the patch adds to a merged list stays in the result,
/// where decoding finds it as an unknown field.
pub fn strategic(target: &mut Value, patch: Value, schema: &Struct) -> Result {
    match (target, patch) {
        (_, Value::Null) => Ok(()),
        (Value::Object(target), Value::Object(patch)) => merge_object(target, patch, Place::Struct(schema)),
        (target, Value::Object(_)) => Err(wrong_type(OBJECT_TYPE, target)),
        (_, patch) => Err(PatchError::Malformed(not_an_object(&patch))),
    }
}

/// What the schema knows about an object. Only a struct has fields that can themselves be merged.
#[derive(Clone, Copy)]
enum Place<'a> {
    Struct(&'a Struct),
    /// A Go struct of this name that holds any JSON.
    Opaque(&'a str),
    /// A Go value of this other kind.
    Other(&'a str),
}

impl<'a> Place<'a> {
    fn of(shape: &'a Shape) -> Self {
        match shape {
            Shape::Struct(fields) => Self::Struct(fields),
            Shape::Any(name) => Self::Opaque(name.unwrap_or_default()),
            Shape::Map(_) => Self::Other("map"),
            Shape::List(_) => Self::Other("slice"),
            _ => Self::Other("string"),
        }
    }

    fn field(self, name: &str) -> Result<&'a Field> {
        let unknown = |owner: &str| {
            let owner = owner.rsplit('.').next().unwrap_or(owner);
            format!("unable to find api field in struct {owner} for the json field {}", go::quote(name))
        };
        match self {
            Self::Struct(fields) => fields.field(name).ok_or_else(|| unknown(&fields.name)),
            Self::Opaque(owner) => Err(unknown(owner)),
            Self::Other(kind) => {
                Err(format!("merging an object in json but data type is not struct, instead is: {kind}"))
            }
        }
        .map_err(PatchError::Unmergeable)
    }
}

fn merge_object(target: &mut Object, mut patch: Object, place: Place<'_>) -> Result {
    match patch.get(DIRECTIVE).map(Value::as_str) {
        None => {}
        Some(Some("delete")) => {
            target.clear();
            return Ok(());
        }
        Some(Some("replace")) => {
            patch.remove(DIRECTIVE);
            *target = patch;
            return Ok(());
        }
        Some(_) => return Err(unknown_directive(&Value::Object(patch))),
    }
    if let Some(retained) = patch.remove(RETAIN_KEYS) {
        retain_keys(target, &patch, &retained)?;
    }
    for (directive, order) in take_directives(&mut patch, SET_ORDER) {
        let order = into_list(order)?;
        let name = field_of(&directive, SET_ORDER, "setElementOrder list")?;
        merge_in_order(target, name, patch.remove(name), &order, place)?;
    }
    let deletions = take_directives(&mut patch, DELETE_FROM);
    for (name, change) in patch {
        merge_field(target, name, change, place)?;
    }
    for (directive, unwanted) in deletions {
        let name = field_of(&directive, DELETE_FROM, "primitive list")?;
        match (target.get_mut(name), unwanted) {
            (Some(Value::Array(items)), Value::Array(unwanted)) => {
                ListRule::of(place, name)?.delete(items, unwanted)?
            }
            // Given anything but a list, the real server takes the directive for the field itself.
            (Some(stored), change) if change.is_null() || go::type_of(stored) == go::type_of(&change) => {
                merge_field(target, name.to_owned(), change, place)?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn merge_field(target: &mut Object, name: String, change: Value, place: Place<'_>) -> Result {
    match (target.get_mut(&name), change) {
        (Some(Value::Object(stored)), Value::Object(change)) => match place.field(&name)? {
            field if field.patch.replace => *stored = change,
            field => merge_object(stored, change, Place::of(&field.schema.shape))?,
        },
        (Some(Value::Array(items)), Value::Array(change)) => {
            ListRule::of(place, &name)?.patch(items, change)?;
        }
        (_, mut change) => {
            drop_null_fields(&mut change);
            if !change.is_null() && drop_directives(&mut change) {
                target.insert(name, change);
            } else {
                target.remove(&name);
            }
        }
    }
    Ok(())
}

/// Merges a list that comes with `$setElementOrder`.
fn merge_in_order(target: &mut Object, name: &str, change: Option<Value>, order: &[Value], place: Place<'_>) -> Result {
    let stored = target.get_mut(name).map(mem::take).map(into_list).transpose()?;
    let change = change.map(into_list).transpose()?;
    if let Some(items) = ListRule::of(place, name)?.patch_in_order(stored, change, order)? {
        target.insert(name.to_owned(), Value::Array(items));
    }
    Ok(())
}

fn retain_keys(target: &mut Object, patch: &Object, retained: &Value) -> Result {
    let malformed = || bad_format("retainKeys");
    let retained: HashSet<&str> = retained.as_array().ok_or_else(malformed)?.iter().filter_map(Value::as_str).collect();
    let sets_field =
        |key: &str, change: &Value| !change.is_null() && !key.starts_with(SET_ORDER) && !key.starts_with(DELETE_FROM);
    if patch.iter().any(|(key, change)| sets_field(key, change) && !retained.contains(key.as_str())) {
        return Err(malformed());
    }
    target.retain(|key, _| retained.contains(key.as_str()));
    Ok(())
}

fn take_directives(patch: &mut Object, prefix: &str) -> Vec<(String, Value)> {
    let mut taken = Vec::new();
    patch.retain(|key, value| {
        let is_directive = key.starts_with(prefix);
        if is_directive {
            taken.push((key.clone(), value.take()));
        }
        !is_directive
    });
    taken
}

/// The field that a directive such as `$setElementOrder/ports` is about.
fn field_of<'a>(directive: &'a str, prefix: &str, described: &str) -> Result<&'a str> {
    directive.strip_prefix(prefix).and_then(|rest| rest.strip_prefix('/')).ok_or_else(|| bad_format(described))
}

/// Where there is nothing to merge with, an object with any `$patch` is dropped. Tells whether the value stays.
fn drop_directives(value: &mut Value) -> bool {
    match value {
        Value::Object(fields) if fields.contains_key(DIRECTIVE) => return false,
        Value::Object(fields) => fields.retain(|_, field| drop_directives(field)),
        Value::Array(items) => items.retain_mut(drop_directives),
        _ => {}
    }
    true
}

fn into_list(value: Value) -> Result<Vec<Value>> {
    match value {
        Value::Array(items) => Ok(items),
        other => Err(wrong_type(LIST_TYPE, &other)),
    }
}

fn bad_format(directive: &str) -> PatchError {
    PatchError::Malformed(format!("invalid patch format of {directive}"))
}

fn wrong_type(expected: &str, found: &Value) -> PatchError {
    let found = go::type_of(found).unwrap_or("%!s(<nil>)");
    PatchError::Unmergeable(format!("expected a {expected}, but received a {found}"))
}

fn unknown_directive(object: &Value) -> PatchError {
    let directive = match object.get(DIRECTIVE).unwrap_or(&Value::Null) {
        Value::Null => "%!s(<nil>)".to_owned(),
        other @ (Value::Bool(_) | Value::Number(_)) => {
            format!("%!s({}={})", go::type_of(other).unwrap_or_default(), go::value(other))
        }
        other => go::value(other).to_string(),
    };
    PatchError::Unmergeable(format!("unknown patch type: {directive} in map: {}", go::value(object)))
}
