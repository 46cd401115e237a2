//! From the registry's answers to bytes, in the form that was negotiated.

mod answer;
mod compression;
mod etag;
mod list;
mod object;
mod table;
mod warning;
mod watch;

use std::sync::Arc;

pub(crate) use answer::{Answer, Refusal};
pub(crate) use compression::IsLarge;
use coracle_registry::Endpoint;
pub(crate) use etag::EntityTag;
pub(crate) use warning::add_warnings;

use crate::{call::Call, media::Format, router::Shared};

/// Writes the objects of one endpoint for one request.
pub(crate) struct Renderer {
    shared: Arc<Shared>,
    endpoint: Arc<Endpoint>,
    format: Format,
    /// What each row of a table carries.
    include_object: String,
}

impl Renderer {
    pub fn new(call: &Call, endpoint: Arc<Endpoint>, format: Format) -> Self {
        Self {
            shared: call.shared.clone(),
            endpoint,
            format,
            include_object: call.pass.query.text("includeObject").into(),
        }
    }
}

/// Appends anything as JSON.
fn append(out: &mut Vec<u8>, value: &(impl serde::Serialize + ?Sized)) {
    // Neither a vector nor the types that are written here can fail.
    _ = serde_json::to_writer(out, value);
}

/// Opens an object with its kind and apiVersion, up to and including the comma after them.
fn open(out: &mut Vec<u8>, kind: &str, api_version: &str) {
    out.extend_from_slice(b"{\"kind\":");
    append(out, kind);
    out.extend_from_slice(b",\"apiVersion\":");
    append(out, api_version);
    out.push(b',');
}

/// The metadata of a list or a table at a revision. What is never stored has none.
fn version_metadata(revision: coracle_registry::Revision) -> serde_json::Value {
    (revision != 0).then(|| ("resourceVersion", revision.to_string())).into_iter().collect()
}
