//! An object that has been encoded, once, and is shared by everyone who reads it.

use std::sync::Arc;

use bytes::Bytes;
use coracle_schema::{ApiError, Kind, Object, OwnerReference, Result, Tree, codec, ownership::Managers};
use coracle_storage::{Entry, Revision};
use serde::Deserialize;

use crate::{ObjectKey, Resource, ResourceName, key, summary::Summary};

/// One version of one object: immutable JSON, with its resourceVersion spliced in on the way out.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) entry: Arc<Entry<Summary>>,
    revision: Revision,
    /// The stored entry, if `entry` has been converted from it.
    source: Option<Arc<Entry<Summary>>>,
}

impl Record {
    pub(crate) fn new(entry: Arc<Entry<Summary>>) -> Self {
        Self { revision: entry.mod_revision, entry, source: None }
    }

    /// An answer that is not stored, such as a dry run's or a Scale. It shows the resourceVersion that it has.
    pub fn transient(object: &Object, kind: &Kind) -> Self {
        let meta = object.meta();
        let key = key::object(&key::resource_prefix(kind, "-"), meta.namespace(), meta.name());
        let entry = Arc::new(Entry::detached(key, codec::to_json(object, kind).into()));
        Self { entry, revision: meta.resource_version().parse().unwrap_or_default(), source: None }
    }

    /// The same stored object in a resource's version.
    pub(crate) fn converted(&self, mut object: Object, resource: &Resource) -> Self {
        object.remove("metadata.resourceVersion");
        object.remove("metadata.managedFields");
        let json = Managers::split_from(&self.entry.value).0.joined_to(&codec::to_json(&object, &resource.kind));
        let mut entry = Entry::detached(self.entry.key.clone(), Bytes::copy_from_slice(&json));
        entry.mod_revision = self.entry.mod_revision;
        entry.memo(|_| Summary::new(&object, &json).with_fields(&resource.selectable, &object));
        Self { entry: Arc::new(entry), revision: self.revision, source: Some(self.entry.clone()) }
    }

    pub(crate) fn is_converted(&self) -> bool {
        self.source.is_some()
    }

    pub(crate) fn stored(&self) -> &Arc<Entry<Summary>> {
        self.source.as_ref().unwrap_or(&self.entry)
    }

    /// The object in the version in which it is stored.
    pub fn as_stored(&self) -> Self {
        Self::new(self.stored().clone()).at(self.revision)
    }

    /// The same content at another revision, as a watch shows a deleted object.
    pub(crate) fn at(self, revision: Revision) -> Self {
        Self { revision, ..self }
    }

    /// The resourceVersion.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// What tells this content at this revision from all else of its apiVersion in the cluster, unless it was never stored.
    pub fn identity(&self) -> Option<(ObjectKey, Revision, Revision)> {
        self.is_stored().then(|| (self.key(), self.entry.mod_revision, self.revision))
    }

    /// Where the object is stored.
    pub fn key(&self) -> ObjectKey {
        ObjectKey(self.entry.key.clone())
    }

    /// Whether the object is one of a resource's.
    pub fn is(&self, resource: ResourceName) -> bool {
        resource.holds(&self.entry.key)
    }

    /// The object's name.
    pub fn name(&self) -> &str {
        key::name(&self.entry.key)
    }

    /// The object's namespace, or empty text.
    pub fn namespace(&self) -> &str {
        key::namespace(&self.entry.key)
    }

    /// The object's uid.
    pub fn uid(&self) -> &str {
        self.summary().uid()
    }

    /// The object's labels.
    pub fn labels(&self) -> impl Iterator<Item = (&str, &str)> {
        self.summary().labels()
    }

    /// The value of one label.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels().find_map(|(name, value)| (name == key).then_some(value))
    }

    /// The object's owners.
    pub fn owners(&self) -> &[OwnerReference] {
        &self.summary().owners
    }

    /// The owner that manages the object.
    pub fn controller(&self) -> Option<&OwnerReference> {
        self.owners().iter().find(|owner| owner.controller == Some(true))
    }

    /// Whether deletion has been asked for.
    pub fn is_deleting(&self) -> bool {
        self.summary().deleting
    }

    /// Whether the object has any finalizer in its metadata.
    pub fn has_finalizers(&self) -> bool {
        self.summary().has_finalizers
    }

    /// The finalizers in the object's metadata.
    pub fn finalizers(&self) -> Vec<String> {
        #[derive(Deserialize)]
        struct Head {
            metadata: Metadata,
        }
        #[derive(Deserialize)]
        struct Metadata {
            finalizers: Vec<String>,
        }
        let head = self.has_finalizers().then(|| self.view::<Head>().ok()).flatten();
        head.map(|head| head.metadata.finalizers).unwrap_or_default()
    }

    /// Parses the whole object.
    pub fn object(&self) -> Result<Object> {
        let mut object: Object = self.view()?;
        if self.is_stored() {
            object.set("metadata.resourceVersion", self.revision.to_string());
        }
        Ok(object)
    }

    /// Parses only what a type names, which is much quicker. The resourceVersion is not there to be read.
    pub fn view<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        // One check of the whole is quicker than the parser's check of each string.
        serde_json::from_str(str::from_utf8(&self.entry.value).map_err(ApiError::internal)?).map_err(ApiError::internal)
    }

    /// About how many bytes [`write_json`](Self::write_json) writes, and never fewer.
    pub fn size(&self) -> usize {
        self.entry.value.len() + 48
    }

    /// Appends the object as JSON.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        self.write_from(1, out);
    }

    /// Appends the object without its kind and apiVersion, as a list of a built-in kind shows it.
    pub fn write_json_untyped(&self, out: &mut Vec<u8>) {
        self.write_from(self.summary().metadata_at, out);
    }

    fn write_from(&self, start: usize, out: &mut Vec<u8>) {
        let (head, tail) = self.entry.value.split_at(self.summary().version_at);
        out.push(b'{');
        out.extend_from_slice(head.get(start..).unwrap_or_default());
        if self.is_stored() {
            out.extend_from_slice(b",\"resourceVersion\":\"");
            out.extend_from_slice(itoa::Buffer::new().format(self.revision).as_bytes());
            out.push(b'"');
        }
        out.extend_from_slice(tail);
    }

    fn is_stored(&self) -> bool {
        self.entry.mod_revision != 0
    }

    fn summary(&self) -> &Summary {
        summary_of(&self.entry)
    }
}

pub(crate) fn summary_of(entry: &Entry<Summary>) -> &Summary {
    entry.memo(|entry| Summary::of_json(&entry.value))
}
