//! Large documents that a client may already have.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use axum::{body::Body, response::Response};
use http::{
    HeaderValue, StatusCode,
    header::{ETAG, IF_NONE_MATCH},
    request::Parts,
};

use super::Answer;
use crate::headers::members;

/// What tells one version of a document from another.
#[derive(Clone, Copy)]
pub(crate) struct EntityTag(u64);

impl EntityTag {
    pub fn of(document: &[u8]) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(document))
    }

    /// The answer with this tag, or 304 if the client names the tag.
    pub fn answer(self, request: &Parts, whole: impl FnOnce() -> Answer) -> Answer {
        let tag = format!("\"{:016X}\"", self.0);
        let mut answer = if members(&request.headers, IF_NONE_MATCH).any(|held| held.trim_start_matches("W/") == tag) {
            let mut unchanged = Response::new(Body::empty());
            *unchanged.status_mut() = StatusCode::NOT_MODIFIED;
            Answer(unchanged)
        } else {
            whole()
        };
        answer.0.headers_mut().extend(HeaderValue::try_from(tag).map(|tag| (ETAG, tag)));
        answer
    }
}
