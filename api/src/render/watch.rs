//! A watch as a stream of framed events.

use axum::body::Body;
use coracle_registry::{Event, Record, Revision, Subresource, Watch};
use coracle_schema::{
    ApiError, Dialect, Object, Result, Tree,
    codec::{self, protobuf},
};
use futures_util::{StreamExt, stream::unfold};
use http::{StatusCode, request::Parts};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use super::{
    Answer, Renderer,
    answer::{STATUS, enveloped},
    table::Headings,
};
use crate::{
    Events,
    media::{Media, STREAMS, View, not_acceptable},
    web_socket,
};

/// Events are sent together up to about this size.
const CHUNK_BYTES: usize = 64 * 1024;

impl Renderer {
    pub fn watch(self, request: &Parts, watch: Watch) -> Result<Answer> {
        self.require_single()?;
        let content_type = match self.format.media {
            Media::Json => Media::Json.name(),
            Media::Protobuf => STREAMS[1],
            Media::Yaml => return Err(not_acceptable(STREAMS.into_iter())),
        };
        let watch = self.shared.filter.watch(request.extensions.get().cloned().unwrap_or_default(), watch);
        let frames = Frames { renderer: self, watch, pending: Vec::new().into_iter(), headings: Headings::Shown };
        if web_socket::is_asked_for(&request.headers) {
            let messages = unfold(frames, async |mut frames| Some((frames.next_message().await?, frames)));
            return Ok(web_socket::send(request, messages));
        }
        let chunks = unfold(frames, async |mut frames| Some((frames.next_chunk(CHUNK_BYTES).await?, frames)));
        Ok(Answer::new(StatusCode::OK, content_type, Body::from_stream(chunks)))
    }
}

struct Frames {
    renderer: Renderer,
    watch: Events,
    pending: std::vec::IntoIter<Event>,
    headings: Headings,
}

impl Frames {
    /// One event. A message has a length of its own, so protobuf goes without that of its frame.
    async fn next_message(&mut self) -> Option<Message> {
        let frame = self.next_chunk(1).await?.ok()?;
        match self.renderer.format.media {
            Media::Protobuf => Some(Message::binary(frame.get(size_of::<u32>()..)?.to_vec())),
            _ => String::from_utf8(frame).ok().map(Message::text),
        }
    }

    /// The events that wait, until they fill a number of bytes.
    async fn next_chunk(&mut self, bytes: usize) -> Option<Result<Vec<u8>>> {
        let mut chunk = Vec::new();
        while self.pending.as_slice().is_empty() {
            match self.watch.next().await? {
                Ok(events) => self.pending = events.into_iter(),
                Err(error) => return Some(self.write_error(&error, &mut chunk).map(|()| chunk)),
            }
        }
        while chunk.len() < bytes
            && let Some(event) = self.pending.next()
        {
            if let Err(error) = self.write_event(event, &mut chunk) {
                return Some(Err(error));
            }
        }
        Some(Ok(chunk))
    }

    fn write_event(&mut self, event: Event, out: &mut Vec<u8>) -> Result<()> {
        let has_row = !matches!(event, Event::Bookmark { ends_initial_events: false, .. });
        let (event_type, record) = match event {
            Event::Added(record) => ("ADDED", record),
            Event::Modified(record) => ("MODIFIED", record),
            Event::Deleted(record) => ("DELETED", record),
            Event::Bookmark { revision, ends_initial_events } => {
                ("BOOKMARK", self.bookmark(revision, ends_initial_events))
            }
        };
        let (renderer, headings) = (&self.renderer, std::mem::replace(&mut self.headings, Headings::Omitted));
        if renderer.format.media == Media::Protobuf {
            protobuf::watch_frame(event_type, &renderer.enveloped(&record)?, out);
            return Ok(());
        }
        out.reserve(record.size() + 32);
        json_frame(event_type, out, |out| match renderer.format.view {
            View::Table if !has_row => {
                renderer.open_table(&json!({"resourceVersion": record.revision().to_string()}), headings, out)?;
                out.extend_from_slice(b"]}");
                Ok(())
            }
            _ => renderer.write_json(&record, headings, out),
        })
    }

    fn write_error(&self, error: &ApiError, out: &mut Vec<u8>) -> Result<()> {
        if self.renderer.format.media == Media::Protobuf {
            protobuf::watch_frame("ERROR", &enveloped(&json!(error), &STATUS), out);
            return Ok(());
        }
        json_frame("ERROR", out, |out| {
            out.extend(codec::to_json(&json!(error), &STATUS));
            Ok(())
        })
    }

    /// An object of the watched kind that has nothing but a resourceVersion.
    fn bookmark(&self, revision: Revision, ends_initial_events: bool) -> Record {
        let mut object = Object::from(json!({"metadata": {"resourceVersion": revision.to_string()}}));
        if ends_initial_events {
            object.set_annotation("k8s.io/initial-events-end", "true");
        }
        let endpoint = &self.renderer.endpoint;
        // Inside the real server, replicas are a plain number, so even an empty object has them.
        for (_, subresource) in endpoint.resource().into_iter().flat_map(|resource| &resource.subresources) {
            if let (Subresource::Scale(paths), Dialect::BuiltIn) = (subresource, endpoint.kind.dialect) {
                object.set(&paths.spec_replicas, 0);
            }
        }
        Record::transient(&object, &endpoint.kind)
    }
}

fn json_frame(event_type: &str, out: &mut Vec<u8>, object: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<()> {
    for part in ["{\"type\":\"", event_type, "\",\"object\":"] {
        out.extend_from_slice(part.as_bytes());
    }
    object(out)?;
    out.extend_from_slice(b"}\n");
    Ok(())
}
