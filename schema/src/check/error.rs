//! What is wrong with one field.

use std::fmt;

use serde_json::Value;

use crate::go::{escape_json, quote};

/// The classes of field error that clients tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The value names something that does not exist.
    NotFound,
    /// The field must be set.
    Required,
    /// The value must be unique.
    Duplicate,
    /// The value is malformed or out of bounds.
    Invalid,
    /// The value has the wrong type.
    TypeInvalid,
    /// The value is not among the allowed ones.
    NotSupported,
    /// The field may not be set, or changed, here.
    Forbidden,
    /// The value is too long.
    TooLong,
    /// The list or map has too many items.
    TooMany,
    /// The value could not be checked.
    Internal,
}

impl Problem {
    /// The cause's `reason` in a Status, and the words that open its message.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::NotFound => ("FieldValueNotFound", "Not found"),
            Self::Required => ("FieldValueRequired", "Required value"),
            Self::Duplicate => ("FieldValueDuplicate", "Duplicate value"),
            Self::Invalid => ("FieldValueInvalid", "Invalid value"),
            Self::TypeInvalid => ("FieldValueTypeInvalid", "Invalid value"),
            Self::NotSupported => ("FieldValueNotSupported", "Unsupported value"),
            Self::Forbidden => ("FieldValueForbidden", "Forbidden"),
            Self::TooLong => ("FieldValueTooLong", "Too long"),
            Self::TooMany => ("FieldValueTooMany", "Too many"),
            Self::Internal => ("InternalError", "Internal error"),
        }
    }

    /// The cause's `reason` in a Status.
    pub fn reason(self) -> &'static str {
        self.names().0
    }
}

/// One fault in one field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldError {
    /// The class of fault.
    pub problem: Problem,
    /// The field's path, such as `spec.containers[0].name`.
    pub field: String,
    /// The value at fault as the message shows it, for the problems that show one.
    pub shown: Option<String>,
    /// What would be right. May be empty.
    pub detail: String,
}

impl FieldError {
    /// A fault whose message shows no value.
    pub fn new(problem: Problem, field: impl Into<String>, detail: impl fmt::Display) -> Self {
        Self { problem, field: field.into(), shown: None, detail: detail.to_string() }
    }

    /// A malformed value.
    pub fn invalid(field: impl Into<String>, value: impl Into<Value>, detail: impl fmt::Display) -> Self {
        Self::new(Problem::Invalid, field, detail).showing(&value.into())
    }

    /// Shows a value in the message.
    pub fn showing(self, value: &Value) -> Self {
        match value {
            Value::String(text) => Self { shown: Some(quote(text).to_string()), ..self },
            _ => self.showing_json(value),
        }
    }

    /// Shows even text as JSON, as the real server does when it holds it in a type of its own or behind a pointer.
    pub fn showing_json(self, value: &Value) -> Self {
        Self { shown: Some(escape_json(&value.to_string())), ..self }
    }

    /// The message without the field's path.
    pub fn message(&self) -> String {
        let detail = Some(self.detail.as_str()).filter(|detail| !detail.is_empty());
        [Some(self.problem.names().1), self.shown.as_deref(), detail]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(": ")
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.message())
    }
}
