//! Listening for a protocol that is not Kubernetes', such as etcd's. It has no users: the handshake lets a client in.

use axum::{
    body::Body,
    response::{IntoResponse, Response},
};
use coracle_registry::ByteStream;
use futures_util::FutureExt;
use http::{Request, StatusCode};
use http_body_util::BodyExt;
use tokio::{net::TcpListener, time::timeout};
use tokio_rustls::{
    TlsAcceptor,
    rustls::pki_types::{CertificateDer, pem::PemObject},
};

use super::{
    Credentials, CredentialsError, KeyPair,
    connection::converse,
    listener::{HANDSHAKE_TIMEOUT, accept},
    tls,
};

/// A server's certificate, and whom it lets in.
#[derive(Clone)]
pub struct Gate {
    acceptor: TlsAcceptor,
    /// The one client, if not all who pass the handshake are let in.
    only: Option<CertificateDer<'static>>,
}

impl Gate {
    /// Lets in those whose certificate is signed by one of the `authorities`, given as PEM. Without them, everyone.
    pub fn new(server: &KeyPair, authorities: Option<&str>) -> Result<Self, CredentialsError> {
        Ok(Self { acceptor: tls::acceptor(server, tls::client_verifier(authorities)?)?, only: None })
    }

    /// Lets in a cluster's administrator. Its authority also signs for other users, whom only RBAC holds back.
    pub fn for_administrator(credentials: &Credentials) -> Result<Self, CredentialsError> {
        let only = Some(CertificateDer::from_pem_slice(credentials.admin.certificate.as_bytes())?);
        Ok(Self { only, ..Self::new(&credentials.server, Some(&credentials.ca.certificate))? })
    }

    fn admits(&self, chain: Option<&[CertificateDer<'_>]>) -> bool {
        self.only.as_ref().is_none_or(|only| chain.and_then(<[_]>::first) == Some(only))
    }
}

/// Serves HTTP/1.1 and HTTP/2: over TLS to those whom the gate lets in, or without one, plainly and to everyone.
pub async fn serve_other<F: Future<Output = Response<ByteStream>> + Send + 'static>(
    listener: TcpListener,
    gate: Option<Gate>,
    handle: impl Fn(Request<ByteStream>) -> F + Clone + Send + Sync + 'static,
) {
    let handle = move |request: Request<Body>| {
        handle(request.map(|body| body.map_err(Into::into).boxed_unsync())).map(|response| response.map(Body::new))
    };
    accept(listener, move |socket| {
        let (gate, handle) = (gate.clone(), handle.clone());
        async move {
            let Some(gate) = gate else { return converse(socket, handle).await };
            let Ok(Ok(stream)) = timeout(HANDSHAKE_TIMEOUT, gate.acceptor.accept(socket)).await else { return };
            if gate.admits(stream.get_ref().1.peer_certificates()) {
                return converse(stream, handle).await;
            }
            // A gRPC client reads the headers, where 7 is "permission denied".
            let why = "this port serves only the holder of admin.crt";
            let refusal = (StatusCode::FORBIDDEN, [("grpc-status", "7"), ("grpc-message", why)], why);
            converse(stream, move |_| async move { refusal.into_response() }).await;
        }
    })
    .await;
}
