//! What a structural schema says of a value besides its type and its members.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use super::{Pattern, formats::Format};
use crate::model::Schema;

/// The keywords of one schema in a custom resource. It reads and writes those that hold no schema themselves.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rules {
    pub(super) title: Option<String>,
    pub(super) description: Option<String>,
    pub(super) nullable: bool,
    /// The values that are allowed, if not all are.
    #[serde(rename = "enum")]
    pub allowed: Vec<Value>,

    pub(crate) format: Option<Format>,
    pub(super) pattern: Option<Pattern>,
    pub(super) min_length: Option<i64>,
    /// The most characters of text.
    pub max_length: Option<i64>,

    pub(super) minimum: Option<Number>,
    pub(super) maximum: Option<Number>,
    pub(super) exclusive_minimum: bool,
    pub(super) exclusive_maximum: bool,
    pub(super) multiple_of: Option<Number>,

    pub(super) min_items: Option<i64>,
    /// The most items of a list.
    pub max_items: Option<i64>,

    /// The properties that must be there.
    pub required: Vec<String>,
    pub(super) min_properties: Option<i64>,
    /// The most members of an object.
    pub max_properties: Option<i64>,
    #[serde(rename = "x-kubernetes-map-type")]
    pub(super) map_type: Option<String>,
    #[serde(rename = "x-kubernetes-preserve-unknown-fields")]
    pub(crate) preserves_unknown: bool,
    /// Whether the value is a whole resource, with a kind and metadata.
    #[serde(rename = "x-kubernetes-embedded-resource")]
    pub embedded: bool,
    /// The expressions that must hold of the value. The crate `coracle-cel` runs them.
    #[serde(rename = "x-kubernetes-validations")]
    pub validations: Vec<ValidationRule>,
    /// `additionalProperties`, where it is a boolean.
    #[serde(skip)]
    pub(crate) allows_others: Option<bool>,

    /// There is no `type`, so the shape only tells the members or the items.
    #[serde(skip)]
    pub untyped: bool,
    #[serde(skip)]
    pub(super) all_of: Vec<Schema>,
    #[serde(skip)]
    pub(super) any_of: Vec<Schema>,
    #[serde(skip)]
    pub(super) one_of: Vec<Schema>,
    #[serde(skip)]
    pub(super) not: Option<Schema>,
}

impl Rules {
    /// A schema's rules, which may say nothing.
    pub fn of(schema: &Schema) -> &Self {
        static NONE: LazyLock<Rules> = LazyLock::new(Rules::default);
        schema.rules.as_deref().unwrap_or_else(|| &NONE)
    }

    /// The `format`, or empty text.
    pub fn format_name(&self) -> &str {
        self.format.as_ref().map_or("", Format::name)
    }
}

/// One entry of `x-kubernetes-validations`.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ValidationRule {
    /// The expression that must be true.
    pub rule: String,
    /// What to say if it is not.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// An expression for what to say.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message_expression: String,
    /// The class of the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The field at fault, from the value on.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub field_path: String,
    /// Whether a rule about a change also runs when there is no old value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optional_old_self: Option<bool>,
}
