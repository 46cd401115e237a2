//! Accepting connections. Dropping a server's future closes its socket and all its connections.

use std::{net::IpAddr, time::Duration};

use axum::{
    body::Body,
    response::{IntoResponse, Response},
};
use coracle_schema::{ApiError, Subject};
use http::{
    Request, Uri,
    header::{HOST, ORIGIN},
};
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
};

use super::{Credentials, CredentialsError, TlsIdentity, connection::converse, tls::Tls};
use crate::{Api, Peer, render::Refusal};

pub(super) const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// How long to leave the socket alone when the process is out of file descriptors.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(50);
/// One more on the same port is closed at once.
const MAX_CONNECTIONS: usize = 10_000;

/// Serves HTTP/1.1 and HTTP/2 over TLS, to whoever has the credentials.
pub fn serve_tls(
    api: Api,
    listener: TcpListener,
    credentials: &Credentials,
) -> Result<impl Future<Output = ()> + use<>, CredentialsError> {
    api.shared.registry.set_administrator_token(&credentials.token);
    let (server, client_authorities) = (credentials.server.clone(), Some(credentials.ca.certificate.clone()));
    serve_tls_as(api, listener, &TlsIdentity { server, client_authorities })
}

/// As [`serve_tls`], with certificates that are not the cluster's own.
pub fn serve_tls_as(
    api: Api,
    listener: TcpListener,
    identity: &TlsIdentity,
) -> Result<impl Future<Output = ()> + use<>, CredentialsError> {
    let tls = Tls::new(identity)?;
    Ok(accept(listener, move |socket| {
        let (api, tls) = (api.clone(), tls.clone());
        async move {
            if let Ok(Ok((stream, peer))) = tokio::time::timeout(HANDSHAKE_TIMEOUT, tls.accept(socket)).await {
                converse(stream, move |request| api.handle(peer.clone(), request)).await;
            }
        }
    }))
}

/// Serves the API without credentials, as [`serve_loopback`] does.
pub async fn serve_insecure(api: Api, listener: TcpListener) {
    serve_loopback(listener, move |request| api.handle(Peer::Owner, request)).await;
}

/// Serves plain HTTP to programs on this machine, but not to the pages in its browser.
pub async fn serve_loopback<F: Future<Output = Response> + Send + 'static>(
    listener: TcpListener,
    handle: impl Fn(Request<Body>) -> F + Clone + Send + Sync + 'static,
) {
    accept(listener, move |socket| {
        let handle = handle.clone();
        converse(socket, move |request| {
            let answer = is_from_this_machine(&request).then(|| handle(request));
            async move {
                let Some(answer) = answer else {
                    let why = "the insecure port only serves requests whose Host and Origin are loopback";
                    return Refusal(ApiError::forbidden(Subject::default(), why)).into_response();
                };
                answer.await
            }
        })
    })
    .await;
}

fn is_from_this_machine(request: &Request<Body>) -> bool {
    let is_loopback = |url: &[u8]| {
        let url = Uri::try_from(url).unwrap_or_default();
        let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost") || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    };
    let headers =
        [HOST, ORIGIN].into_iter().flat_map(|name| request.headers().get_all(name)).map(|value| value.as_bytes());
    headers.chain(request.uri().authority().map(|authority| authority.as_str().as_bytes())).all(is_loopback)
}

pub(super) async fn accept<F: Future<Output = ()> + Send + 'static>(
    listener: TcpListener,
    serve: impl Fn(TcpStream) -> F,
) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            biased;
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => match accepted {
                Ok(_) if connections.len() >= MAX_CONNECTIONS => {}
                Ok((socket, _)) => {
                    // Without it the connection only has more latency.
                    _ = socket.set_nodelay(true);
                    connections.spawn(serve(socket));
                }
                Err(_) => tokio::time::sleep(ACCEPT_BACKOFF).await,
            },
        }
    }
}
