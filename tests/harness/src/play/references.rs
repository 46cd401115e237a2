//! `$(name.path)`: values taken from earlier answers.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::field_path::FieldPath;

/// What references can name: the unmasked body of each named step, `ns` and `step`.
#[derive(Default)]
pub struct References(HashMap<String, Value>);

impl References {
    pub fn set(&mut self, name: &str, value: Value) {
        self.0.insert(name.into(), value);
    }

    /// Fills in the references within a text.
    pub fn text(&self, mut text: &str) -> Result<String> {
        let mut filled = String::new();
        while let Some((before, reference, after)) = split(text) {
            filled += before;
            match self.look_up(reference)? {
                Value::String(value) => filled += &value,
                value => filled += &value.to_string(),
            }
            text = after;
        }
        Ok(filled + text)
    }

    /// Fills in every string and key. A string that is one reference takes the type of what it names.
    pub fn value(&self, value: &Value) -> Result<Value> {
        match value {
            Value::String(text) => match split(text) {
                Some(("", reference, "")) => self.look_up(reference),
                _ => self.text(text).map(Value::String),
            },
            Value::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Object(fields) => {
                fields.iter().map(|(key, member)| Ok((self.text(key)?, self.value(member)?))).collect()
            }
            other => Ok(other.clone()),
        }
    }

    fn look_up(&self, reference: &str) -> Result<Value> {
        if let Some((count, text)) = reference.strip_prefix("repeat ").and_then(|rest| rest.split_once(' ')) {
            return Ok(text.repeat(count.parse()?).into());
        }
        let (name, path) = reference.split_once('.').unwrap_or((reference, ""));
        let answer = self.0.get(name).with_context(|| format!("no earlier answer is named {name:?}"))?;
        FieldPath::from(path).get(answer).cloned().with_context(|| format!("the answer {name:?} has no {path}"))
    }
}

/// Splits at the first reference. One starts in lower case, which leaves `$(VARIABLE)` to containers.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices("$(").find_map(|(start, opening)| {
        let (reference, after) = text[start + opening.len()..].split_once(')')?;
        reference.starts_with(|first: char| first.is_ascii_lowercase()).then_some((&text[..start], reference, after))
    })
}
