//! Custom resources: from what a CustomResourceDefinition says of one version, to a [`Resource`].
//!
//! ```
//! use coracle_registry::custom::{Definition, PrinterColumn};
//! use coracle_schema::Scope;
//! use serde_json::json;
//!
//! let schema = json!({"type": "object", "properties": {"color": {"type": "string"}}});
//! let shirts = Definition {
//!     columns: vec![PrinterColumn::new("Color", "string", ".color")?],
//!     selectable: vec!["color".into()],
//!     ..Definition::new("example.com/v1", "Shirt", "shirts", Scope::Namespaced, &schema, &[])?
//! };
//! assert_eq!(shirts.resource().singular, "shirt");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
pub mod rules;
mod strategy;
pub mod words;

use std::sync::{Arc, LazyLock};

pub use columns::PrinterColumn;
use coracle_schema::{
    Dialect, Kind, Scope, Tree,
    model::{Shared, Struct, Text},
    split_api_version,
    structural::{self, SchemaError},
};
use serde_json::{Value, json};
use strategy::{CustomStrategy, StatusStrategy};

use crate::{Resource, ResourceName, ScalePaths, Selectable, Subresource};

/// One version of a custom resource. Start from [`Definition::new`] and override what differs.
#[derive(Clone)]
pub struct Definition {
    /// The kind, with its compiled schema.
    pub kind: Kind,
    /// Its name in URLs.
    pub plural: Text,
    /// The name of one.
    pub singular: Text,
    /// Whether its objects live in namespaces.
    pub scope: Scope,
    /// What kubectl takes for short.
    pub short_names: Vec<Text>,
    /// The groups of resources that it is listed with.
    pub categories: Vec<Text>,
    /// What `kubectl get` prints after the name. With none, it prints the age.
    pub columns: Vec<PrinterColumn>,
    /// The dotted paths that field selectors may name.
    pub selectable: Vec<Text>,
    /// Whether `status` is written through a subresource, and only there.
    pub status: bool,
    /// Where an object keeps its replicas, if it has a `scale` subresource.
    pub scale: Option<ScalePaths>,
}

impl Definition {
    /// Compiles a kind's schema, which may refer to built-in structs as [`structural::compile`] says.
    pub fn new(
        api_version: &str,
        kind: &str,
        plural: &str,
        scope: Scope,
        schema: &Value,
        built_in: &[&Struct],
    ) -> Result<Self, SchemaError> {
        let schema = structural::compile(&openapi_name(api_version, kind), schema, built_in)?;
        Ok(Self::with_schema(api_version, kind, plural, scope, schema))
    }

    /// As [`new`](Self::new), for a namespaced kind whose schema is a constant. That is compiled on first use, so
    /// that a cluster starts without it.
    pub fn constant(name: ResourceName, kind: &str, schema: fn() -> Value, built_in: &[&'static Struct]) -> Self {
        let (openapi_name, built_in) = (openapi_name(name.api_version, kind), built_in.to_vec());
        let compile =
            move || structural::compile(&openapi_name, &schema(), &built_in).expect("a constant schema is valid");
        let schema = Shared::Deferred(Arc::new(LazyLock::new(Box::new(compile))));
        Self::with_schema(name.api_version, kind, name.plural, Scope::Namespaced, schema)
    }

    fn with_schema(api_version: &str, kind: &str, plural: &str, scope: Scope, schema: Shared<Struct>) -> Self {
        Self {
            kind: Kind {
                api_version: api_version.to_owned().into(),
                name: kind.to_owned().into(),
                schema,
                dialect: Dialect::Custom,
            },
            plural: plural.to_owned().into(),
            singular: kind.to_ascii_lowercase().into(),
            scope,
            short_names: Vec::new(),
            categories: Vec::new(),
            columns: Vec::new(),
            selectable: Vec::new(),
            status: false,
            scale: None,
        }
    }

    /// The resource to put in a storage map. It shares the compiled schema, so this is cheap.
    pub fn resource(&self) -> Resource {
        let strategy = CustomStrategy::of(self);
        let status = self.status.then(|| ("status", Subresource::Part(Arc::new(StatusStrategy(strategy.clone())))));
        let scale = self.scale.clone().map(|paths| ("scale", Subresource::Scale(paths)));
        Resource {
            singular: self.singular.clone(),
            short_names: self.short_names.clone(),
            categories: self.categories.clone(),
            selectable: self.selectable.iter().cloned().map(Selectable::path).collect(),
            table: columns::table(&self.columns),
            subresources: status.into_iter().chain(scale).collect(),
            ..Resource::new(self.kind.clone(), self.plural.clone(), self.scope, strategy)
        }
    }

    /// The name of its CustomResourceDefinition.
    pub fn name(&self) -> String {
        format!("{}.{}", self.plural, self.kind.group())
    }

    /// The CustomResourceDefinition that makes a real cluster serve the same.
    pub fn manifest(&self) -> Value {
        let json_path = |path: &str| format!(".{path}");
        let selectable: Value = self.selectable.iter().map(|path| json!({"jsonPath": json_path(path)})).collect();
        let mut version = json!({
            "name": self.kind.version(), "served": true, "storage": true,
            "schema": {"openAPIV3Schema": structural::definition(&self.kind.schema)},
            "additionalPrinterColumns": self.columns, "selectableFields": selectable,
        });
        if self.status {
            version.set("subresources.status", json!({}));
        }
        if let Some(paths) = &self.scale {
            let scale = version.make("subresources.scale");
            scale.set("specReplicasPath", json_path(&paths.spec_replicas));
            scale.set("statusReplicasPath", json_path(&paths.status_replicas));
            paths.selector.iter().for_each(|path| scale.set("labelSelectorPath", json_path(path)));
        }
        json!({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": self.name()},
            "spec": {
                "group": self.kind.group(),
                "scope": if self.scope == Scope::Cluster { "Cluster" } else { "Namespaced" },
                "names": {
                    "kind": self.kind.name, "plural": self.plural, "singular": self.singular,
                    "shortNames": self.short_names, "categories": self.categories,
                },
                "versions": [version],
            },
        })
    }
}

fn openapi_name(api_version: &str, kind: &str) -> String {
    let (group, version) = split_api_version(api_version);
    group.rsplit('.').chain([version, kind]).collect::<Vec<_>>().join(".")
}
