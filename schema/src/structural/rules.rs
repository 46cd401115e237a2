//! What a structural schema says of a value besides its type and its members.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use super::formats::Format;
use crate::model::Schema;

/// The keywords of one schema in a custom resource. It reads and writes those that hold no schema themselves.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rules {
    pub(super) title: Option<String>,
    pub(super) description: Option<String>,
    pub(super) nullable: bool,
    #[serde(rename = "enum")]
    pub(super) allowed: Vec<Value>,

    pub(crate) format: Option<Format>,
    pub(super) pattern: Option<Pattern>,
    pub(super) min_length: Option<usize>,
    pub(super) max_length: Option<usize>,

    pub(super) minimum: Option<Number>,
    pub(super) maximum: Option<Number>,
    pub(super) exclusive_minimum: bool,
    pub(super) exclusive_maximum: bool,
    pub(super) multiple_of: Option<Number>,

    pub(super) min_items: Option<usize>,
    pub(super) max_items: Option<usize>,

    pub(super) required: Vec<String>,
    pub(super) min_properties: Option<usize>,
    pub(super) max_properties: Option<usize>,
    #[serde(rename = "x-kubernetes-map-type")]
    pub(super) map_type: Option<String>,
    #[serde(rename = "x-kubernetes-preserve-unknown-fields")]
    pub(crate) preserves_unknown: bool,
    #[serde(rename = "x-kubernetes-embedded-resource")]
    pub(crate) embedded: bool,
    /// `additionalProperties`, where it is a boolean.
    #[serde(skip)]
    pub(crate) allows_others: Option<bool>,

    /// There is no `type`, so the shape only tells the members or the items.
    #[serde(skip)]
    pub(crate) untyped: bool,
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
    pub(crate) fn of(schema: &Schema) -> &Self {
        static NONE: LazyLock<Rules> = LazyLock::new(Rules::default);
        schema.rules.as_deref().unwrap_or_else(|| &NONE)
    }
}

/// A regular expression that text must contain a match of.
#[derive(Clone, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Pattern(pub(super) Regex);

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Regex::new(&text).map(Self)
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.0.as_str().into()
    }
}
