//! Everything that the registry needs to know about one kind: its names, its habits and its strategy.

mod effect;
mod strategy;
mod subresource;
mod table;

use std::sync::Arc;

use coracle_schema::{Dialect, Kind, Object, Scope, Subject, Tree, equivalence::same_at, model::Text};
pub use effect::Effect;
use serde_json::Value;
pub use strategy::{Context, SharedDefault, Strategy, UpdateStrategy};
pub use subresource::{Action, ActionResource, ScalePaths, Subresource};
pub use table::{Column, Row, Table, abridged, joined};

use crate::{Registry, Versioning};

/// A stored kind. Start from [`Resource::new`] and override what differs.
pub struct Resource {
    /// The kind of its objects.
    pub kind: Kind,
    /// Its name in URLs, such as `pods`.
    pub plural: Text,
    /// The name of one, such as `pod`.
    pub singular: Text,
    /// The kind of a list of its objects, if that is not its own kind and `List`.
    pub list_kind: Option<Text>,
    /// The warning that every request gets, if this version is deprecated.
    pub deprecation: Option<String>,
    /// How it relates to what is stored, unless that is always its own version under its own schema.
    pub versioning: Option<Arc<Versioning>>,
    /// Whether its objects live in namespaces.
    pub scope: Scope,
    /// What kubectl takes for short, such as `po`.
    pub short_names: Vec<Text>,
    /// The groups of resources that it is listed with, such as `all`.
    pub categories: Vec<Text>,
    /// Its defaults, validation and other hooks.
    pub strategy: Arc<dyn Strategy>,
    /// What its writes do besides storing.
    pub effect: Option<Arc<dyn Effect>>,
    /// When `metadata.generation` rises.
    pub generation: Generation,
    /// How its verbs differ from most kinds'.
    pub habits: Habits,
    /// What field selectors may name besides the name and the namespace.
    pub selectable: Vec<Selectable>,
    /// What `kubectl get` prints.
    pub table: Table,
    /// Its subresources, by name.
    pub subresources: Vec<(&'static str, Subresource)>,
}

impl Resource {
    /// A resource with the habits of its kind's dialect, and no short names, columns or subresources.
    pub fn new(kind: Kind, plural: impl Into<Text>, scope: Scope, strategy: impl Strategy) -> Self {
        let custom = kind.dialect == Dialect::Custom;
        Self {
            singular: kind.name.to_ascii_lowercase().into(),
            kind,
            plural: plural.into(),
            list_kind: None,
            deprecation: None,
            versioning: None,
            scope,
            short_names: Vec::new(),
            categories: Vec::new(),
            strategy: Arc::new(strategy),
            effect: None,
            generation: if custom { Generation::AllButMetadata } else { Generation::Uncounted },
            habits: Habits { update_needs_version: custom, ..Habits::default() },
            selectable: Vec::new(),
            table: Table::default(),
            subresources: Vec::new(),
        }
    }

    /// One of its objects, as most errors name it: by resource.
    pub fn subject<'a>(&'a self, name: &'a str) -> Subject<'a> {
        Subject { group: self.kind.group(), kind: &self.plural, name }
    }

    /// One of its objects, as validation errors name it: by kind.
    pub fn subject_by_kind<'a>(&'a self, name: &'a str) -> Subject<'a> {
        Subject { group: self.kind.group(), kind: &self.kind.name, name }
    }
}

/// When a kind's `metadata.generation` rises. It starts at 1, and a write to `status` never raises it.
#[derive(Clone, Copy)]
pub enum Generation {
    /// The kind has no generation.
    Uncounted,
    /// When the value at one of these paths changes.
    Of(&'static [&'static str]),
    /// As `Of`, and also for a value that means the same, as an empty list does in place of none.
    OfExactly(&'static str),
    /// When anything outside `metadata` changes.
    AllButMetadata,
}

impl Generation {
    pub(crate) fn rises(self, object: &Value, old: &Value, kind: &Kind) -> bool {
        let differs = |(name, _): (&str, _)| name != "metadata" && object.get(name) != old.get(name);
        match self {
            Self::Uncounted => false,
            Self::Of(paths) => paths.iter().any(|path| !same_at(object, old, &kind.schema, path)),
            Self::OfExactly(path) => object.at(path) != old.at(path),
            Self::AllButMetadata => object.entries("").any(differs) || old.entries("").any(differs),
        }
    }
}

/// The ways in which a kind's verbs can differ from the usual. Each is off by default.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// An update without a resourceVersion is refused.
    pub update_needs_version: bool,
    /// A new object keeps the generation that it was sent with, or none.
    pub generation_starts_as_sent: bool,
    /// An update of a missing object creates it.
    pub update_creates: bool,
    /// A delete answers with the object, and not with a Status.
    pub delete_returns_object: bool,
    /// A delete checks its own preconditions, and so has other words for one that is not met.
    pub delete_checks_itself: bool,
    /// Nothing is stored: these objects are all that there is to get and to list.
    pub fixed_objects: Option<fn(&Registry) -> Vec<Object>>,
    /// The older version in which a cluster stores the kind. Only a hash in discovery shows it.
    pub stored_as: Option<&'static str>,
    /// There is no delete-collection.
    pub no_delete_collection: bool,
    /// Propagation policies add no finalizers, since the kind owns nothing.
    pub no_dependents: bool,
    /// A delete that names no propagation policy leaves the dependents.
    pub orphans_by_default: bool,
    /// What such a delete is warned with.
    pub orphan_warning: Option<&'static str>,
}

/// A field that selectors may name.
pub struct Selectable {
    /// What a selector calls it.
    pub name: Text,
    read: Option<fn(&Value) -> String>,
}

impl Selectable {
    /// The value at the path that is also the field's name. A missing value reads as empty text.
    pub fn path(name: impl Into<Text>) -> Self {
        Self { name: name.into(), read: None }
    }

    /// A value that is worked out from the object.
    pub fn computed(name: &'static str, read: fn(&Value) -> String) -> Self {
        Self { name: name.into(), read: Some(read) }
    }

    pub(crate) fn read<'a>(&self, object: &'a Value) -> std::borrow::Cow<'a, str> {
        match (self.read, object.at(&self.name)) {
            (Some(read), _) => read(object).into(),
            (None, Value::Null) => "".into(),
            (None, Value::String(text)) => text.into(),
            (None, other) => other.to_string().into(),
        }
    }
}
