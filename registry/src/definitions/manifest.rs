//! A stored definition, read without its schemas, which are nearly all of its size.

use std::collections::BTreeMap;

use coracle_schema::Scope;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::status::{Names, Status};

#[derive(Deserialize)]
pub(super) struct Manifest<'a> {
    pub metadata: Metadata,
    #[serde(borrow)]
    pub spec: Spec<'a>,
    pub status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Metadata {
    pub generation: i64,
    pub annotations: BTreeMap<String, String>,
    pub finalizers: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Spec<'a> {
    pub group: String,
    pub names: Names,
    scope: String,
    #[serde(borrow)]
    pub versions: Vec<Version<'a>>,
    pub conversion: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Version<'a> {
    pub name: String,
    pub served: bool,
    pub storage: bool,
    pub deprecated: bool,
    pub deprecation_warning: Option<String>,
    #[serde(borrow)]
    pub schema: Validation<'a>,
    pub subresources: Subresources,
    pub additional_printer_columns: Vec<Column>,
    pub selectable_fields: Vec<SelectableField>,
}

#[derive(Default, Deserialize)]
pub(super) struct Validation<'a> {
    #[serde(borrow, rename = "openAPIV3Schema")]
    pub root: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
pub(super) struct Subresources {
    pub status: Option<Value>,
    pub scale: Option<Scale>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scale {
    pub spec_replicas_path: String,
    pub status_replicas_path: String,
    pub label_selector_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Column {
    pub name: String,
    #[serde(rename = "type")]
    pub cell_type: String,
    pub json_path: String,
    pub format: String,
    pub description: String,
    pub priority: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SelectableField {
    pub json_path: String,
}

impl Spec<'_> {
    pub fn scope(&self) -> Scope {
        if self.scope == "Cluster" { Scope::Cluster } else { Scope::Namespaced }
    }
}
