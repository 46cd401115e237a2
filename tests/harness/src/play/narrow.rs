//! A step's own say in what is compared.

use anyhow::Result;
use regex_lite::Regex;
use serde_json::Value;

use crate::field_path::{FieldPath, for_all};
use crate::mask::substitute;
use crate::scenario::Step;

/// Applies `only`, `ignore` and `mask`.
pub fn select(step: &Step, body: &mut Value) -> Result<()> {
    if let Some(paths) = &step.only {
        FieldPath::keep_only(paths, body);
    }
    for path in &step.ignore {
        path.remove(body);
    }
    for pattern in &step.mask {
        let pattern = Regex::new(pattern)?;
        for_all(body, &mut |value| {
            if let Value::String(text) = value {
                *text = substitute(&pattern, text, |_| Some("<masked>".into()));
            }
        });
    }
    Ok(())
}

/// Applies `unordered`, whose paths lead into the body, but for `warnings`.
pub fn sort(step: &Step, answer: &mut Value) {
    for path in &step.unordered {
        let path = if path == "warnings" { path.clone() } else { format!("body.{path}") };
        FieldPath::from(path).for_each(answer, &mut |value| match value {
            Value::Array(items) => items.sort_by_cached_key(Value::to_string),
            Value::String(message) => *message = sort_message(message),
            _ => {}
        });
    }
}

/// Sorts the comma-separated parts of a message, which for `summary: [b, a]` are those in brackets.
fn sort_message(message: &str) -> String {
    let sorted = |list: &str| {
        let mut parts: Vec<_> = list.split(", ").collect();
        parts.sort_unstable();
        parts.join(", ")
    };
    match message.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
        Some((summary, list)) => format!("{summary}[{}]", sorted(list)),
        None => sorted(message),
    }
}
