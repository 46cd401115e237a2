//! The TLS handshake, and the user that a client certificate stands for.

use std::{io, sync::Arc};

use coracle_registry::{User, x509::Subject};
use ring::digest::{SHA256, digest};
use tokio::net::TcpStream;
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        self, DigitallySignedStruct, DistinguishedName, RootCertStore, ServerConfig, SignatureScheme,
        client::danger::HandshakeSignatureValid,
        crypto::CryptoProvider,
        pki_types::{CertificateDer, PrivateKeyDer, UnixTime, pem::PemObject},
        server::{
            WebPkiClientVerifier,
            danger::{ClientCertVerified, ClientCertVerifier},
        },
    },
    server::TlsStream,
};

use super::{CredentialsError, KeyPair};
use crate::Peer;

/// A piece of a long list fits, and so goes out in one call.
const SEND_BUFFER_BYTES: usize = 160 * 1024;

/// What a server shows, and whose client certificates it trusts.
#[derive(Clone)]
pub struct TlsIdentity {
    /// Its key, and its certificate with any chain after it.
    pub server: KeyPair,
    /// The authorities of client certificates, as PEM. Without them it asks for none.
    pub client_authorities: Option<String>,
}

#[derive(Clone)]
pub(super) struct Tls {
    acceptor: TlsAcceptor,
    verifier: Arc<dyn ClientCertVerifier>,
}

impl Tls {
    pub fn new(identity: &TlsIdentity) -> Result<Self, CredentialsError> {
        let verifier = client_verifier(identity.client_authorities.as_deref())?;
        Ok(Self { acceptor: acceptor(&identity.server, Arc::new(ProofOfKeyOnly(verifier.clone())))?, verifier })
    }

    pub async fn accept(&self, socket: TcpStream) -> io::Result<(TlsStream<TcpStream>, Peer)> {
        let stream = self.acceptor.accept_with(socket, |tls| tls.set_buffer_limit(Some(SEND_BUFFER_BYTES))).await?;
        let peer = match stream.get_ref().1.peer_certificates() {
            Some([leaf, chain @ ..]) => {
                let trusted = self.verifier.verify_client_cert(leaf, chain, UnixTime::now()).ok();
                trusted.and_then(|_| user_of(leaf)).map_or(Peer::Untrusted, |user| Peer::Certified(user.into()))
            }
            _ => Peer::Unknown,
        };
        Ok((stream, peer))
    }
}

pub(super) fn acceptor(
    server: &KeyPair,
    clients: Arc<dyn ClientCertVerifier>,
) -> Result<TlsAcceptor, CredentialsError> {
    let mut config = ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_client_cert_verifier(clients)
        .with_single_cert(certificates(&server.certificate)?, PrivateKeyDer::from_pem_slice(server.key.as_bytes())?)?;
    config.ignore_client_order = true;
    config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    Ok(Arc::new(config).into())
}

/// Wants a certificate from one of these authorities. Without them, it asks for none.
pub(super) fn client_verifier(authorities: Option<&str>) -> Result<Arc<dyn ClientCertVerifier>, CredentialsError> {
    let Some(authorities) = authorities else { return Ok(WebPkiClientVerifier::no_client_auth()) };
    let mut roots = RootCertStore::empty();
    certificates(authorities)?.into_iter().try_for_each(|root| roots.add(root))?;
    Ok(WebPkiClientVerifier::builder_with_provider(roots.into(), provider()).build()?)
}

fn certificates(pem: &str) -> Result<Vec<CertificateDer<'static>>, CredentialsError> {
    Ok(CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<_, _>>()?)
}

fn provider() -> Arc<CryptoProvider> {
    #[allow(deprecated, reason = "loopback needs no post-quantum key exchange, and ring builds in half the time")]
    let mut provider = rustls::crypto::ring::default_provider();
    // The real server prefers this cipher too, and it is the quickest.
    provider.cipher_suites.sort_by_key(|suite| suite.suite() != rustls::CipherSuite::TLS13_AES_128_GCM_SHA256);
    provider.into()
}

/// The subject's common name is the user, and each of its organizations is a group.
fn user_of(certificate: &CertificateDer<'_>) -> Option<User> {
    let subject = Subject::of_certificate(certificate).filter(|subject| !subject.common_name.is_empty())?;
    let fingerprint: String = digest(&SHA256, certificate).as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    let extra = [("authentication.kubernetes.io/credential-id".into(), vec![format!("X509SHA256={fingerprint}")])];
    Some(User { extra: extra.into(), ..User::authenticated(subject.common_name, subject.organizations) })
}

/// Checks in the handshake only that the client holds its certificate's key. Whether the certificate is
/// trusted is decided after it, so that a stranger gets a 401, as from the real server, and not an alert.
#[derive(Debug)]
struct ProofOfKeyOnly(Arc<dyn ClientCertVerifier>);

impl ClientCertVerifier for ProofOfKeyOnly {
    fn offer_client_auth(&self) -> bool {
        self.0.offer_client_auth()
    }

    fn client_auth_mandatory(&self) -> bool {
        false
    }

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        self.0.root_hint_subjects()
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, rustls::Error> {
        Ok(ClientCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.0.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.0.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_verify_schemes()
    }
}
