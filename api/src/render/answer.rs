//! A finished answer, and the Status that a refusal becomes.

use axum::{
    body::Body,
    response::{IntoResponse, Response},
};
use coracle_schema::{
    ApiError, Kind, Tree,
    catalogue::meta_v1,
    codec::{self, protobuf, yaml},
};
use http::{
    HeaderValue, StatusCode,
    header::{CONTENT_TYPE, RETRY_AFTER},
    request::Parts,
};
use serde_json::Value;

use crate::media::{Format, Media};

pub(super) static STATUS: Kind = Kind::built_in("v1", "Status", &meta_v1::STATUS);

/// A response whose body has been encoded.
pub(crate) struct Answer(pub Response);

impl Answer {
    pub fn new(code: StatusCode, content_type: &'static str, body: impl Into<Body>) -> Self {
        let mut response = Response::new(body.into());
        *response.status_mut() = code;
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
        Self(response)
    }

    pub fn text(code: StatusCode, text: impl Into<Body>) -> Self {
        Self::new(code, "text/plain; charset=utf-8", text)
    }

    /// JSON text, as it is, indented or as YAML.
    pub fn from_json(code: StatusCode, format: Format, mut json: Vec<u8>) -> Self {
        if format.media == Media::Yaml {
            return Self::new(
                code,
                Media::Yaml.name(),
                yaml::to_string(&serde_json::from_slice(&json).unwrap_or_default()),
            );
        }
        if format.pretty {
            let mut indented = serde_json::Serializer::pretty(Vec::with_capacity(json.len() * 2));
            if serde_transcode::transcode(&mut serde_json::Deserializer::from_slice(&json), &mut indented).is_ok() {
                json = indented.into_inner();
            }
        }
        json.push(b'\n');
        Self::new(code, Media::Json.name(), json)
    }

    /// A tree of a built-in kind.
    pub fn from_tree(code: StatusCode, format: Format, tree: &Value, kind: &Kind) -> Self {
        match format.media {
            Media::Protobuf => Self::new(code, protobuf::MEDIA_TYPE, enveloped(tree, kind)),
            Media::Json | Media::Yaml => Self::from_json(code, format, codec::to_json(tree, kind)),
        }
    }
}

pub(super) fn enveloped(tree: &Value, kind: &Kind) -> Vec<u8> {
    protobuf::envelope(&kind.api_version, &kind.name, &protobuf::encode(tree, &kind.schema))
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        self.0
    }
}

/// An error on its way to the client.
pub(crate) struct Refusal(pub ApiError);

impl Refusal {
    pub fn negotiate(self, parts: &Parts) -> Answer {
        self.encode(Format::plain(parts))
    }

    fn encode(self, format: Format) -> Answer {
        let code = StatusCode::from_u16(self.0.code).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let status = serde_json::json!(self.0);
        let mut answer = Answer::from_tree(code, format, &status, &STATUS);
        if let Some(seconds) = status.at("details.retryAfterSeconds").as_u64() {
            answer.0.headers_mut().insert(RETRY_AFTER, seconds.into());
        }
        answer
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        self.encode(Format::default()).0
    }
}
