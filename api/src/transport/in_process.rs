//! Requests from within the process, with no socket and no TLS.

use std::{
    convert::Infallible,
    task::{Context, Poll},
};

use axum::{BoxError, body::Body, response::Response};
use bytes::Bytes;
use futures_util::{FutureExt, future::BoxFuture};

use crate::{Api, Peer};

/// A tower service that answers as the API server does, to its administrator.
#[derive(Clone)]
pub struct Service(Api);

impl Service {
    /// Calls an API directly.
    pub fn new(api: Api) -> Self {
        Self(api)
    }
}

impl<B> tower::Service<http::Request<B>> for Service
where
    B: hyper::body::Body<Data = Bytes, Error: Into<BoxError>> + Send + 'static,
{
    type Response = Response;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: http::Request<B>) -> Self::Future {
        self.0.handle(Peer::Owner, request.map(Body::new)).map(Ok).boxed()
    }
}
