//! An object that has been encoded, once, and is shared by everyone who reads it.

use std::{ops::Range, sync::Arc};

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
        // One check of the whole is quicker than the parser's check of each string.
        let text = str::from_utf8(&self.entry.value).map_err(ApiError::internal)?;
        serde_json::from_str(text).map(|object| self.versioned(object)).map_err(ApiError::internal)
    }

    /// Parses all but the object's `managedFields`, which are often half of it.
    pub fn object_without_managers(&self) -> Result<Object> {
        self.view().map(|object| self.versioned(object))
    }

    fn versioned(&self, mut object: Object) -> Object {
        if self.is_stored() {
            object.set("metadata.resourceVersion", self.revision.to_string());
        }
        object
    }

    /// Parses only what a type names, which is much quicker. The resourceVersion is not there to be read.
    pub fn view<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        let json = &self.entry.value;
        self.summary().layout(json).view(json).map_err(ApiError::internal)
    }

    /// The object as a bare protobuf message. It is made once for all readers, and kept as long as this version is.
    pub fn protobuf(&self, kind: &Kind) -> Result<Bytes> {
        // A copy holds no spare capacity.
        let encode = || Ok(Bytes::copy_from_slice(&codec::protobuf::encode(&*self.object()?, &kind.schema)));
        let kept = &self.summary().protobuf;
        match kept.get() {
            _ if self.revision != self.entry.mod_revision => encode(),
            Some(message) => Ok(message.clone()),
            None => encode().inspect(|message| _ = kept.set(message.clone())),
        }
    }

    /// About how many bytes [`write_json`](Self::write_json) writes, and never fewer.
    pub fn size(&self) -> usize {
        self.entry.value.len() + 48
    }

    /// Appends the object as JSON.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        out.push(b'{');
        self.write_members(1..self.entry.value.len(), out);
    }

    /// Appends the object without its kind and apiVersion, as a list of a built-in kind shows it.
    pub fn write_json_untyped(&self, out: &mut Vec<u8>) {
        out.push(b'{');
        self.write_members(self.summary().metadata_at..self.entry.value.len(), out);
    }

    /// Appends the member `"metadata"`, with its name.
    pub fn write_metadata(&self, out: &mut Vec<u8>) {
        let (summary, json) = (self.summary(), &self.entry.value);
        self.write_members(summary.metadata_at..summary.layout(json).metadata_end(json), out);
    }

    fn write_members(&self, span: Range<usize>, out: &mut Vec<u8>) {
        let (json, version_at) = (&self.entry.value, self.summary().version_at.min(span.end));
        out.extend_from_slice(json.get(span.start..version_at).unwrap_or_default());
        if self.is_stored() {
            out.extend_from_slice(b",\"resourceVersion\":\"");
            out.extend_from_slice(itoa::Buffer::new().format(self.revision).as_bytes());
            out.push(b'"');
        }
        out.extend_from_slice(json.get(version_at..span.end).unwrap_or_default());
    }

    fn is_stored(&self) -> bool {
        self.entry.mod_revision != 0
    }

    fn summary(&self) -> &Summary {
        summary_of(&self.entry)
    }
}

#[inline]
pub(crate) fn summary_of(entry: &Entry<Summary>) -> &Summary {
    entry.memo(|entry| Summary::of_json(&entry.value))
}
