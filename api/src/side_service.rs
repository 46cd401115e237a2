//! A service that is not part of the Kubernetes API, but shares its ports and its client certificates.

use std::sync::Arc;

use axum::{BoxError, extract::Request, response::Response};
use bytes::Bytes;
use coracle_registry::{Registry, User};
use futures_util::{FutureExt, future::BoxFuture};
use http_body_util::{BodyExt, combinators::UnsyncBoxBody};

use crate::{Peer, router::Shared};

type Body = UnsyncBoxBody<Bytes, BoxError>;
type Serve = fn(Arc<Registry>, Option<Arc<User>>, Request<Body>) -> BoxFuture<'static, Response<Body>>;

/// A service that is not part of the Kubernetes API. It refuses and authorizes in its own protocol.
#[derive(Clone, Copy)]
pub struct SideService {
    /// Its paths.
    pub paths: &'static [&'static str],
    /// Answers a request, given the user that the connection itself proves. A token proves nothing here.
    pub serve: Serve,
}

impl SideService {
    pub(crate) fn handle(
        self,
        shared: &Shared,
        peer: Peer,
        request: Request,
    ) -> impl Future<Output = Response> + use<> {
        let user = match peer {
            Peer::Certified(user) => Some(user),
            Peer::Owner => Some(User::administrator().into()),
            Peer::Unknown | Peer::Untrusted => None,
        };
        let request = request.map(|body| body.map_err(axum::Error::into_inner).boxed_unsync());
        (self.serve)(shared.registry.clone(), user, request).map(|response| response.map(axum::body::Body::new))
    }
}
