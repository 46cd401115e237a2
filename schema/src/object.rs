//! The dynamic object, and the accessor for the metadata that every object has.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Subject, Tree, split_api_version,
    time::{self, Time},
};

/// An object of any kind, as the JSON tree that a client would see.
///
/// ```
/// use coracle_schema::{Object, Tree};
///
/// let mut pod = Object::from(serde_json::json!({"metadata": {"name": "web"}, "spec": {"nodeName": "a"}}));
/// pod.set_label("app.kubernetes.io/name", "shop");
/// assert_eq!(pod.meta().name(), "web");
/// assert_eq!(pod.meta().label("app.kubernetes.io/name"), Some("shop"));
/// assert_eq!(pod.text("spec.nodeName"), "a");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Object(Value);

impl Object {
    /// The object's `apiVersion`.
    pub fn api_version(&self) -> &str {
        self.text("apiVersion")
    }

    /// The object's `kind`.
    pub fn kind(&self) -> &str {
        self.text("kind")
    }

    /// The object's metadata.
    pub fn meta(&self) -> Meta<'_> {
        Meta::of(self)
    }

    /// The object as a validation error names it: by the kind that it claims to be.
    pub fn subject(&self) -> Subject<'_> {
        Subject { group: split_api_version(self.api_version()).0, kind: self.kind(), name: self.meta().name() }
    }

    /// Sets one label.
    pub fn set_label(&mut self, key: &str, value: &str) {
        self.set_entry("metadata.labels", key, value);
    }

    /// Sets one annotation.
    pub fn set_annotation(&mut self, key: &str, value: &str) {
        self.set_entry("metadata.annotations", key, value);
    }

    /// Adds a finalizer, unless the object has it.
    pub fn add_finalizer(&mut self, finalizer: &str) {
        if !self.meta().has_finalizer(finalizer) {
            self.push("metadata.finalizers", finalizer);
        }
    }

    /// Removes a finalizer, if the object has it.
    pub fn remove_finalizer(&mut self, finalizer: &str) {
        self.retain("metadata.finalizers", |held| held != finalizer);
    }
}

impl From<Value> for Object {
    fn from(tree: Value) -> Self {
        Self(tree)
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        object.0
    }
}

impl Deref for Object {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl DerefMut for Object {
    fn deref_mut(&mut self) -> &mut Value {
        &mut self.0
    }
}

/// Reads an object's `metadata`. Text that is not set reads as empty.
#[derive(Clone, Copy, Debug)]
pub struct Meta<'a>(&'a Value);

impl<'a> Meta<'a> {
    /// The metadata of an object or of a template.
    pub fn of(object: &'a Value) -> Self {
        Self(object.at("metadata"))
    }

    /// The name.
    pub fn name(self) -> &'a str {
        self.0.text("name")
    }

    /// The prefix from which the server makes a name.
    pub fn generate_name(self) -> &'a str {
        self.0.text("generateName")
    }

    /// The namespace.
    pub fn namespace(self) -> &'a str {
        self.0.text("namespace")
    }

    /// What tells this object from others that have had its name.
    pub fn uid(self) -> &'a str {
        self.0.text("uid")
    }

    /// The revision of the last write.
    pub fn resource_version(self) -> &'a str {
        self.0.text("resourceVersion")
    }

    /// How often the desired state has changed, or zero for a kind that does not count.
    pub fn generation(self) -> i64 {
        self.0.int("generation")
    }

    /// When the object was created.
    pub fn creation_timestamp(self) -> Option<Time> {
        time::parse(self.0.text("creationTimestamp"))
    }

    /// When the object is due to go.
    pub fn deletion_timestamp(self) -> Option<Time> {
        time::parse(self.0.text("deletionTimestamp"))
    }

    /// Whether deletion has been asked for.
    pub fn is_deleting(self) -> bool {
        self.0.has("deletionTimestamp")
    }

    /// The time that the object was given to stop.
    pub fn deletion_grace_period_seconds(self) -> Option<i64> {
        self.0.at("deletionGracePeriodSeconds").as_i64()
    }

    /// The value of one label.
    pub fn label(self, key: &str) -> Option<&'a str> {
        self.0.at("labels").get(key)?.as_str()
    }

    /// Every label.
    pub fn labels(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.pairs("labels")
    }

    /// The value of one annotation.
    pub fn annotation(self, key: &str) -> Option<&'a str> {
        self.0.at("annotations").get(key)?.as_str()
    }

    /// Every annotation.
    pub fn annotations(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.pairs("annotations")
    }

    /// What must be done before the object may go.
    pub fn finalizers(self) -> impl Iterator<Item = &'a str> + Clone {
        self.0.texts("finalizers")
    }

    /// Whether the object has this finalizer.
    pub fn has_finalizer(self, finalizer: &str) -> bool {
        self.finalizers().any(|held| held == finalizer)
    }

    /// The objects that own this one.
    pub fn owner_references(self) -> impl Iterator<Item = OwnerReference> {
        self.0.items("ownerReferences").iter().filter_map(|owner| OwnerReference::deserialize(owner).ok())
    }

    fn pairs(self, map: &'static str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.entries(map).map(|(key, value)| (key, value.text("")))
    }
}

/// Names an object's owner.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct OwnerReference {
    /// The owner's group and version.
    pub api_version: String,
    /// The owner's kind.
    pub kind: String,
    /// The owner's name, in the dependent's namespace or in none.
    pub name: String,
    /// The owner's uid.
    pub uid: String,
    /// Whether this owner manages the dependent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub controller: Option<bool>,
    /// Whether a foreground deletion of the owner waits for the dependent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_owner_deletion: Option<bool>,
}
