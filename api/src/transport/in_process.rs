//! Requests from within the process, with no socket and no TLS.

use std::{
    convert::Infallible,
    task::{Context, Poll},
};

use axum::{
    BoxError,
    body::Body,
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use coracle_registry::User;
use coracle_schema::ApiError;
use futures_util::{FutureExt, future::BoxFuture};
use http::header::UPGRADE;
use hyper_util::rt::TokioIo;

use super::connection::converse;
use crate::{Api, Peer, render::Refusal};

const PIPE_BYTES: usize = 64 * 1024;

/// A tower service that answers as the API server does, to its administrator.
#[derive(Clone)]
pub struct Service(Api, Peer);

impl Service {
    /// Calls an API directly.
    pub fn new(api: Api) -> Self {
        Self(api, Peer::Owner)
    }

    /// Calls an API as another user.
    pub fn for_user(api: Api, user: User) -> Self {
        Self(api, Peer::Certified(user.into()))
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
        let request = request.map(Body::new);
        if request.headers().contains_key(UPGRADE) {
            let answer = over_a_pipe(self.clone(), request);
            return async {
                Ok(answer.await.unwrap_or_else(|error| Refusal(ApiError::internal(error)).into_response()))
            }
            .boxed();
        }
        self.0.handle(self.1.clone(), request).map(Ok).boxed()
    }
}

/// An upgrade takes over a connection, so a request for one gets a connection in memory.
async fn over_a_pipe(Service(api, peer): Service, request: http::Request<Body>) -> hyper::Result<Response> {
    let (near, far) = tokio::io::duplex(PIPE_BYTES);
    tokio::spawn(converse(far, move |request| api.handle(peer.clone(), request)));
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(near)).await?;
    tokio::spawn(connection.with_upgrades());
    Ok(sender.send_request(request).await?.map(Body::new))
}
