//! A page of objects.

use axum::body::Body;
use coracle_registry::{Page, Record};
use coracle_schema::{ApiError, Dialect, Reason, Result, Tree, codec::protobuf};
use http::StatusCode;
use serde_json::Value;

use super::{Answer, IsLarge, Renderer, append, open, table::Headings};
use crate::media::{Media, View};

/// A longer list is sent in pieces of about this size, so that it is never in memory twice.
const CHUNK_BYTES: usize = 128 * 1024;

impl Renderer {
    pub fn list(self, page: Page) -> Result<Answer> {
        if self.format.view == View::Metadata {
            let message = format!(
                "you requested PartialObjectMetadata, but the requested object is a list ({})",
                self.go_type("List")
            );
            return Err(ApiError::new(Reason::NotAcceptable, message));
        }
        let (format, metadata) = (self.format, self.list_metadata(&page));
        let (api_version, kind) = self.shown_kind();
        let own_name = self.endpoint.resource().and_then(|resource| resource.list_kind.as_deref());
        let kind = own_name.filter(|_| format.view == View::Whole).map_or_else(|| format!("{kind}List"), String::from);
        if format.media == Media::Protobuf {
            let messages = page.items.iter().map(|record| self.message(record)).collect::<Result<Vec<_>>>()?;
            let (length, chunks) = protobuf::list((api_version, &kind), &metadata, messages, CHUNK_BYTES);
            if length < CHUNK_BYTES {
                return Ok(Answer::new(StatusCode::OK, protobuf::MEDIA_TYPE, Vec::from_iter(chunks).concat()));
            }
            return Ok(in_pieces(protobuf::MEDIA_TYPE, chunks.map(Ok)));
        }

        let size = page
            .items
            .iter()
            .map(Record::size)
            .try_fold(1024, |sum, size| Some(sum + size).filter(|sum| *sum < CHUNK_BYTES));
        let mut opening = Vec::with_capacity(size.unwrap_or(CHUNK_BYTES));
        if format.view == View::Table {
            self.open_table(&metadata, Headings::Shown, &mut opening)?;
        } else {
            open(&mut opening, &kind, api_version);
            opening.extend_from_slice(b"\"metadata\":");
            append(&mut opening, &metadata);
            if format.view == View::MetadataList && page.items.is_empty() {
                opening.extend_from_slice(b",\"items\":null}");
                return Ok(Answer::from_json(StatusCode::OK, format, opening));
            }
            opening.extend_from_slice(b",\"items\":[");
        }
        let mut items = Items { renderer: self, records: page.items.into_iter(), buffer: Some(opening) };
        if size.is_some() || format.pretty || format.media == Media::Yaml {
            return Ok(Answer::from_json(
                StatusCode::OK,
                format,
                items.next_chunk(usize::MAX).transpose()?.unwrap_or_default(),
            ));
        }
        Ok(in_pieces(Media::Json.name(), std::iter::from_fn(move || items.next_chunk(CHUNK_BYTES))))
    }

    fn list_metadata(&self, page: &Page) -> Value {
        let mut metadata = super::version_metadata(page.revision);
        // A list of custom resources shows the field even when it is empty.
        if page.continue_token.is_some()
            || self.endpoint.kind.dialect == Dialect::Custom && self.format.view == View::Whole
        {
            metadata.set("continue", page.continue_token.as_deref().unwrap_or_default());
        }
        if let Some(remaining) = page.remaining {
            metadata.set("remainingItemCount", remaining);
        }
        metadata
    }

    fn write_item(&self, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        match (self.format.view, self.endpoint.kind.dialect) {
            (View::Table, _) => self.write_row(record, out)?,
            (View::Whole, Dialect::BuiltIn) => record.write_json_untyped(out),
            _ => self.write_json(record, Headings::Omitted, out)?,
        }
        Ok(())
    }
}

fn in_pieces(content_type: &'static str, chunks: impl Iterator<Item = Result<Vec<u8>>> + Send + 'static) -> Answer {
    let mut answer = Answer::new(StatusCode::OK, content_type, Body::from_stream(futures_util::stream::iter(chunks)));
    answer.0.extensions_mut().insert(IsLarge);
    answer
}

/// The part of a list that is still to be written.
struct Items {
    renderer: Renderer,
    records: std::vec::IntoIter<Record>,
    /// What the next chunk begins with. There is none after the last.
    buffer: Option<Vec<u8>>,
}

impl Items {
    fn next_chunk(&mut self, limit: usize) -> Option<Result<Vec<u8>>> {
        let mut chunk = self.buffer.take()?;
        while let Some(record) = self.records.next() {
            if let Err(error) = self.renderer.write_item(&record, &mut chunk) {
                return Some(Err(error));
            }
            let Some(next) = self.records.as_slice().first() else { break };
            chunk.push(b',');
            if chunk.len().saturating_add(next.size()) > limit {
                self.buffer = Some(Vec::with_capacity(limit));
                return Some(Ok(chunk));
            }
        }
        chunk.extend_from_slice(b"]}");
        Some(Ok(chunk))
    }
}
