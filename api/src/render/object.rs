//! One object: whole, as its metadata, or as a table of one row.

use bytes::Bytes;
use coracle_registry::Record;
use coracle_schema::{ApiError, Dialect, Reason, Result, catalogue::meta_v1, codec::protobuf, status::Details};
use http::StatusCode;
use serde_json::json;

use super::{Answer, Renderer, answer::STATUS, open, table::Headings};
use crate::media::{Media, View};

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
            Dialect::BuiltIn => format!("*{}.{}{suffix}", kind.go_package(), kind.name),
            Dialect::Custom => format!("*unstructured.Unstructured{suffix}"),
        }
    }

    pub(super) fn write_json(&self, record: &Record, headings: Headings, out: &mut Vec<u8>) -> Result<()> {
        match self.format.view {
            View::Whole => record.write_json(out),
            View::Metadata | View::MetadataList => self.write_metadata(record, out),
            View::Table => {
                self.open_table(&super::version_metadata(record.revision()), headings, out)?;
                self.write_row(record, out)?;
                out.extend_from_slice(b"]}");
            }
        }
        Ok(())
    }

    pub(super) fn write_metadata(&self, record: &Record, out: &mut Vec<u8>) {
        open(out, "PartialObjectMetadata", self.format.view_version);
        record.write_metadata(out);
        out.push(b'}');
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
        if self.format.view == View::Whole {
            return record.protobuf(&self.endpoint.kind);
        }
        if self.endpoint.kind.dialect == Dialect::BuiltIn {
            let message = record.protobuf(&self.endpoint.kind)?;
            return Ok(message.slice_ref(protobuf::only_metadata(&message)));
        }
        let mut json = Vec::with_capacity(record.size());
        self.write_metadata(record, &mut json);
        let tree = serde_json::from_slice(&json).map_err(ApiError::internal)?;
        Ok(protobuf::encode(&tree, &meta_v1::PARTIAL_OBJECT_METADATA).into())
    }
}
