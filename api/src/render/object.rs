//! One object: whole, as its metadata, or as a table of one row.

use bytes::Bytes;
use coracle_registry::{Cache, ObjectKey, Record, Revision};
use coracle_schema::{ApiError, Reason, Result, catalogue::meta_v1, codec::protobuf, model::Text, status::Details};
use http::StatusCode;
use serde_json::{json, value::RawValue};

use super::{Answer, Renderer, answer::STATUS, open, table::Headings};
use crate::media::{Media, View};

/// Whole objects as protobuf, by their identity and the name of their schema.
pub(crate) type ProtobufCache = Cache<((ObjectKey, Revision, Revision), Text), Bytes>;

impl Renderer {
    pub fn object(&self, code: StatusCode, record: &Record) -> Result<Answer> {
        self.require_single()?;
        if self.format.media == Media::Protobuf {
            return Ok(Answer::new(code, protobuf::MEDIA_TYPE, self.enveloped(record)?));
        }
        let mut json = Vec::with_capacity(record.size());
        self.write_json(record, Headings::Shown, &mut json)?;
        Ok(Answer::from_json(code, self.format, json))
    }

    /// The Status of a request that succeeded with no object to show.
    pub fn success(&self, code: StatusCode, details: Option<Details>) -> Answer {
        let stated_code = details.is_none().then_some(code.as_u16());
        Answer::from_tree(
            code,
            self.format,
            &json!({"status": "Success", "details": details, "code": stated_code}),
            &STATUS,
        )
    }

    pub(super) fn require_single(&self) -> Result<()> {
        if self.format.view == View::MetadataList {
            let message = format!(
                "you requested PartialObjectMetadataList, but the requested object is not a list ({})",
                self.go_type("")
            );
            return Err(ApiError::new(Reason::NotAcceptable, message));
        }
        Ok(())
    }

    /// The Go type by which the real server knows the endpoint's objects, or with `List` their list.
    pub(super) fn go_type(&self, suffix: &str) -> String {
        let kind = &self.endpoint.kind;
        match kind.dialect {
            coracle_schema::Dialect::BuiltIn => format!("*{}.{}{suffix}", kind.go_package(), kind.name),
            coracle_schema::Dialect::Custom => format!("*unstructured.Unstructured{suffix}"),
        }
    }

    pub(super) fn write_json(&self, record: &Record, headings: Headings, out: &mut Vec<u8>) -> Result<()> {
        match self.format.view {
            View::Whole => record.write_json(out),
            View::Metadata | View::MetadataList => self.write_metadata(record, out)?,
            View::Table => {
                self.open_table(&super::version_metadata(record.revision()), headings, out)?;
                self.write_row(record, out)?;
                out.extend_from_slice(b"]}");
            }
        }
        Ok(())
    }

    pub(super) fn write_metadata(&self, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        #[derive(serde::Deserialize)]
        struct Head<'a> {
            #[serde(borrow)]
            metadata: &'a RawValue,
        }
        let mut whole = Vec::with_capacity(record.size());
        record.write_json(&mut whole);
        let head: Head<'_> = serde_json::from_slice(&whole).map_err(ApiError::internal)?;
        open(out, "PartialObjectMetadata", self.format.view_version);
        out.extend_from_slice(b"\"metadata\":");
        out.extend_from_slice(head.metadata.get().as_bytes());
        out.push(b'}');
        Ok(())
    }

    pub(super) fn enveloped(&self, record: &Record) -> Result<Vec<u8>> {
        let (api_version, kind) = self.shown_kind();
        Ok(protobuf::envelope(api_version, kind, &self.message(record)?))
    }

    /// The apiVersion and kind of each object in the answer.
    pub(super) fn shown_kind(&self) -> (&str, &str) {
        match self.format.view {
            View::Whole => (&self.endpoint.kind.api_version, &self.endpoint.kind.name),
            _ => (self.format.view_version, "PartialObjectMetadata"),
        }
    }

    /// The object, or its metadata, as a bare protobuf message.
    pub(super) fn message(&self, record: &Record) -> Result<Bytes> {
        // A copy holds no spare capacity while it is cached.
        let encode = |schema| Ok(Bytes::copy_from_slice(&protobuf::encode(&*record.object()?, schema)));
        let (cache, schema) = (&self.shared.protobuf_cache, &*self.endpoint.kind.schema);
        match (self.format.view, record.identity().map(|identity| (identity, schema.name.clone()))) {
            (View::Whole, Some(key)) => match cache.get(&key) {
                Some(message) => Ok(message),
                None => encode(schema).inspect(|message| cache.insert(key, message.clone(), message.len())),
            },
            (View::Whole, None) => encode(schema),
            _ => encode(&meta_v1::PARTIAL_OBJECT_METADATA),
        }
    }
}
