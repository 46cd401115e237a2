//! JSON that sits inside a field, such as an annotation, and the Go values that error messages show.
//!
//! Neither follows the API's own types: keys match in any case, and some structs go by their Go names.

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::{Tree, time};

/// The Go type of a value. A name is the one that Go's messages give.
pub enum GoType {
    /// `string`, or a type that is one.
    Text(&'static str),
    /// An integer.
    Int(&'static str),
    /// `bool`.
    Bool,
    /// A time, or none.
    Time,
    /// A pointer, which shows as `null` when it is not set.
    Pointer(&'static GoType),
    /// A slice.
    List(&'static GoType),
    /// A struct and its fields. In a tree, each field's name starts in lower case.
    Struct(&'static str, &'static [(&'static str, GoType)]),
}

impl GoType {
    /// Reads JSON text as this type, or says why Go would not.
    pub fn read(&self, text: &str) -> Result<Value, String> {
        well_formed(text.as_bytes())?;
        self.take(&serde_json::from_str(text).map_err(|error| error.to_string())?, None)
    }

    /// A value as a message shows it: with every field of a struct, in order.
    pub fn show(&self, value: &Value) -> String {
        match (self, value) {
            (Self::Text(_), Value::Null) => "\"\"".into(),
            (Self::Int(_), Value::Null) => "0".into(),
            (Self::Struct(_, fields), _) => {
                let show =
                    |(name, field): &(&str, Self)| format!("\"{name}\":{}", field.show(value.at(&tree_key(name))));
                format!("{{{}}}", fields.iter().map(show).collect::<Vec<_>>().join(","))
            }
            _ => value.to_string(),
        }
    }

    /// `place` is the innermost struct, and the fields that lead to the value.
    fn take(&self, value: &Value, place: Option<(&str, &str)>) -> Result<Value, String> {
        match (self, value) {
            (_, Value::Null) | (Self::Text(_), Value::String(_)) | (Self::Bool, Value::Bool(_)) => Ok(value.clone()),
            (Self::Int(_), _) if value.is_i64() => Ok(value.clone()),
            (Self::Time, Value::String(text)) if time::parse(text).is_some() => Ok(value.clone()),
            (Self::Pointer(target), _) => target.take(value, place),
            (Self::List(item), Value::Array(items)) => items.iter().map(|value| item.take(value, place)).collect(),
            (Self::Struct(name, fields), Value::Object(entries)) => {
                let owner = name.rsplit('.').next().unwrap_or(name);
                let known = entries.iter().filter_map(|(key, value)| {
                    let (name, field) = fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
                    let path = place.map_or_else(|| (*name).to_owned(), |(_, path)| format!("{path}.{name}"));
                    Some(field.take(value, Some((owner, &path))).map(|value| (tree_key(name), value)))
                });
                known.collect()
            }
            _ => {
                let found = json_type(value.to_string().as_bytes());
                let number =
                    if matches!(self, Self::Int(_)) && value.is_number() { format!(" {value}") } else { String::new() };
                let target =
                    place.map_or_else(|| "value".into(), |(owner, path)| format!("struct field {owner}.{path}"));
                Err(format!("json: cannot unmarshal {found}{number} into Go {target} of type {}", self.name()))
            }
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Text(name) | Self::Int(name) | Self::Struct(name, _) => (*name).into(),
            Self::Bool => "bool".into(),
            Self::Time => "string".into(),
            Self::Pointer(target) => target.name(),
            Self::List(item) => format!("[]{}", item.name()),
        }
    }
}

/// Checks that text is a JSON object or `null`, whatever is in it.
pub fn any_object(text: &[u8]) -> Result<(), String> {
    well_formed(text)?;
    match json_type(text) {
        "object" | "null" => Ok(()),
        other => Err(format!("json: cannot unmarshal {other} into Go value of type map[string]interface {{}}")),
    }
}

/// Checks that text is JSON, and if not says why in Go's words.
pub fn well_formed(text: &[u8]) -> Result<(), String> {
    let Err(error) = serde_json::from_slice::<IgnoredAny>(text) else { return Ok(()) };
    if error.is_eof() {
        return Err("unexpected end of JSON input".into());
    }
    let reason = error.to_string();
    let lines_before: usize = text.split_inclusive(|byte| *byte == b'\n').take(error.line() - 1).map(<[u8]>::len).sum();
    // The parser stops after the byte at fault, but before a control character.
    let at = (lines_before + error.column()).saturating_sub(usize::from(!reason.starts_with("control")));
    let Some((before, [byte, ..])) = text.split_at_checked(at) else { return Err(reason) };
    let context = match reason.split(" at line").next().unwrap_or_default() {
        "expected value" => "looking for beginning of value",
        "expected ident" => &in_literal(before),
        "key must be a string" => "looking for beginning of object key string",
        "expected `:`" => "after object key",
        "expected `,` or `}`" => "after object key:value pair",
        "expected `,` or `]`" => "after array element",
        "invalid escape" => "in string escape code",
        "invalid number" => "in numeric literal",
        "trailing characters" => "after top-level value",
        _ => "in string literal",
    };
    let shown = match char::from(*byte) {
        '\'' => "\\'".into(),
        '"' => "\"".into(),
        other => crate::go::quote(&other.to_string()).to_string().trim_matches('"').to_owned(),
    };
    Err(format!("invalid character '{shown}' {context}"))
}

fn in_literal(before: &[u8]) -> String {
    let begun = before.rsplit(|byte| !byte.is_ascii_lowercase()).next().unwrap_or_default();
    let word =
        ["true", "false", "null"].into_iter().find(|word| word.as_bytes().starts_with(begun)).unwrap_or_default();
    format!("in literal {word} (expecting '{}')", word.get(begun.len()..=begun.len()).unwrap_or_default())
}

/// The type of the value in well-formed text.
fn json_type(text: &[u8]) -> &'static str {
    match text.trim_ascii_start().first() {
        Some(b'{') => "object",
        Some(b'[') => "array",
        Some(b'"') => "string",
        Some(b't' | b'f') => "bool",
        Some(b'n') => "null",
        _ => "number",
    }
}

fn tree_key(field: &str) -> String {
    let (first, rest) = field.split_at_checked(1).unwrap_or_default();
    first.to_ascii_lowercase() + rest
}
