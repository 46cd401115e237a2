//! The little that is kept parsed beside an object's bytes: what selectors and the garbage collector read.

use std::sync::OnceLock;

use bytes::Bytes;
use coracle_schema::{Meta, OwnerReference};
use memchr::memmem;
use serde_json::Value;

use crate::{Selectable, layout::Layout};

/// What is known about a stored object without parsing it.
#[derive(Debug)]
pub struct Summary {
    /// Two bits for each label, so that most objects fail a selector without a look at their labels.
    pub(crate) label_bits: u64,
    /// Where `"metadata"` begins, after the kind and apiVersion that list items leave out.
    pub(crate) metadata_at: usize,
    /// Where the resourceVersion belongs.
    pub(crate) version_at: usize,
    pub(crate) deleting: bool,
    pub(crate) has_finalizers: bool,
    pub(crate) owners: Box<[OwnerReference]>,
    /// The uid, then each label's key and value.
    texts: Texts,
    /// The values of the kind's selectable fields, in its order. After a restart they are read on first use.
    fields: OnceLock<Texts>,
    /// Made when the object is first viewed.
    layout: OnceLock<Layout>,
    /// The object as a protobuf message, made when a client first asks for it.
    pub(crate) protobuf: OnceLock<Bytes>,
}

impl Summary {
    /// Summarizes an object that is being written as `json`.
    pub(crate) fn new(object: &Value, json: &[u8]) -> Self {
        let meta = Meta::of(object);
        // A quote inside text is escaped, so these can only match the keys, which come early.
        let metadata_at = memmem::find(json, b"\"metadata\":{").unwrap_or(1);
        let uid_end = |at: usize| Some(at + 1 + memchr::memchr(b'"', json.get(at..)?)?);
        let version_at = memmem::find(json, b"\"uid\":\"").and_then(|at| uid_end(at + 7)).unwrap_or(metadata_at);
        Self {
            label_bits: meta.labels().fold(0, |bits, (key, value)| bits | label_bits(key, value)),
            metadata_at,
            version_at,
            deleting: meta.is_deleting(),
            has_finalizers: meta.finalizers().next().is_some(),
            owners: meta.owner_references().collect(),
            texts: [meta.uid()].into_iter().chain(meta.labels().flat_map(<[&str; 2]>::from)).collect(),
            fields: OnceLock::new(),
            layout: OnceLock::new(),
            protobuf: OnceLock::new(),
        }
    }

    /// Summarizes bytes that came from disk.
    pub(crate) fn of_json(json: &[u8]) -> Self {
        #[derive(Default, serde::Deserialize)]
        struct Head {
            metadata: Metadata,
        }
        /// What a summary reads. The rest, managedFields above all, is not worth a tree.
        #[derive(Default, serde::Deserialize, serde::Serialize)]
        #[serde(default, rename_all = "camelCase")]
        struct Metadata {
            uid: Value,
            labels: Value,
            finalizers: Value,
            owner_references: Value,
            deletion_timestamp: Value,
        }
        let Head { metadata } = serde_json::from_slice(json).unwrap_or_default();
        Self::new(&serde_json::json!({"metadata": metadata}), json)
    }

    pub(crate) fn with_fields(self, selectable: &[Selectable], object: &Value) -> Self {
        Self { fields: read_fields(selectable, object).into(), ..self }
    }

    /// The apiVersion, which is the last text before the metadata.
    pub(crate) fn api_version<'a>(&self, json: &'a [u8]) -> &'a [u8] {
        json.get(..self.metadata_at).and_then(|head| head.rsplit(|byte| *byte == b'"').nth(1)).unwrap_or_default()
    }

    pub(crate) fn layout(&self, json: &[u8]) -> &Layout {
        self.layout.get_or_init(|| Layout::of(json))
    }

    pub(crate) fn uid(&self) -> &str {
        self.texts.get(0)
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = (&str, &str)> {
        (1..self.texts.ends.len()).step_by(2).map(|index| (self.texts.get(index), self.texts.get(index + 1)))
    }

    /// The value of one of the kind's selectable fields.
    pub(crate) fn field(&self, selectable: &[Selectable], index: usize, json: &[u8]) -> &str {
        self.fields
            .get_or_init(|| read_fields(selectable, &self.layout(json).view(json).unwrap_or_default()))
            .get(index)
    }
}

fn read_fields(selectable: &[Selectable], object: &Value) -> Texts {
    selectable.iter().map(|field| field.read(object)).collect()
}

/// The bits that a label sets in [`Summary::label_bits`].
pub(crate) fn label_bits(key: &str, value: &str) -> u64 {
    let mix = |hash: u64, byte: u8| (hash.rotate_left(5) ^ u64::from(byte)).wrapping_mul(0x517c_c1b7_2722_0a95);
    let hash = key.bytes().chain(value.bytes()).fold(0, mix);
    1 << (hash >> 58) | 1 << (hash >> 52 & 63)
}

/// Several short texts in two allocations.
#[derive(Debug)]
struct Texts {
    joined: Box<str>,
    ends: Box<[u32]>,
}

impl Texts {
    fn get(&self, index: usize) -> &str {
        let end_of = |index: usize| self.ends.get(index).map_or(0, |end| *end as usize);
        self.joined.get(index.checked_sub(1).map_or(0, end_of)..end_of(index)).unwrap_or_default()
    }
}

impl<T: AsRef<str>> FromIterator<T> for Texts {
    fn from_iter<I: IntoIterator<Item = T>>(texts: I) -> Self {
        let mut joined = String::with_capacity(128);
        let end = |text: T| {
            joined.push_str(text.as_ref());
            joined.len() as u32
        };
        let ends = texts.into_iter().map(end).collect();
        Self { joined: joined.into(), ends }
    }
}
