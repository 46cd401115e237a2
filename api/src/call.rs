//! A request that has passed the guard, as handlers take it.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    response::{IntoResponse, Response},
};
use coracle_schema::{ApiError, Result};
use http::{HeaderName, request::Parts};

use crate::{
    guard::Pass,
    render::{Answer, Refusal},
    router::Shared,
};

pub(crate) struct Call {
    pub shared: Arc<Shared>,
    pub parts: Parts,
    pub pass: Pass,
}

impl Call {
    pub fn header(&self, name: HeaderName) -> &str {
        header(&self.parts, name)
    }

    /// The host and port by which the client knows the server.
    pub fn authority(&self) -> &str {
        self.parts.uri.authority().map_or(self.header(http::header::HOST), |authority| authority.as_str())
    }

    /// An answer or a refusal, in the form that the client asked for.
    pub fn respond(&self, outcome: Result<Answer>) -> Response {
        outcome.unwrap_or_else(|error| Refusal(error).negotiate(&self.parts)).into_response()
    }
}

/// A header's text, which is empty if it is missing.
pub(crate) fn header(parts: &Parts, name: HeaderName) -> &str {
    parts.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// It takes the request's head, so it comes after any other extractor of the head.
impl FromRequestParts<Arc<Shared>> for Call {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Refusal> {
        let pass = parts.extensions.remove().ok_or_else(|| Refusal(ApiError::internal("a route has no guard")))?;
        let parts = std::mem::replace(parts, http::Request::new(()).into_parts().0);
        Ok(Self { shared: shared.clone(), parts, pass })
    }
}
