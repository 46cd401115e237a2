//! Which server certificates a call accepts.

use std::sync::{Arc, LazyLock};

use bytes::Bytes;
use tokio_rustls::rustls::{
    self, CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject},
    server::ParsedCertificate,
};

use crate::Error;

/// Which server certificates a call accepts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Trust {
    /// Those that this machine's authorities have signed.
    System,
    /// Those in a `caBundle` of PEM, and those that they have signed.
    Bundle(Bytes),
    /// Any, as `insecureSkipTLSVerify` asks.
    Anyone,
}

impl Trust {
    /// What a `caBundle` stands for. An empty one leaves it to the machine.
    pub fn of_bundle(pem: impl Into<Bytes>) -> Self {
        Some(pem.into()).filter(|pem| !pem.is_empty()).map_or(Self::System, Self::Bundle)
    }

    /// Refuses a bundle with which no server could be trusted.
    pub fn check(&self) -> Result<(), Error> {
        let Self::Bundle(pem) = self else { return Ok(()) };
        Authorities::from_pem(pem).map(drop)
    }

    /// The settings of a client that accepts these certificates.
    pub fn tls_config(&self) -> Result<ClientConfig, Error> {
        #[allow(deprecated, reason = "ring builds in half the time of the provider with post-quantum key exchange")]
        let provider = Arc::new(crypto::ring::default_provider());
        let accepted = match self {
            Self::System => Accepted::System,
            Self::Bundle(pem) => Accepted::Bundle(Authorities::from_pem(pem)?),
            Self::Anyone => Accepted::Anyone,
        };
        let verifier = Verifier { accepted, algorithms: provider.signature_verification_algorithms };
        let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let builder = builder.map_err(|error| Error::transport(&error))?;
        Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth())
    }
}

/// Read at the first handshake that needs them, so never for plain HTTP.
static SYSTEM: LazyLock<Authorities> =
    LazyLock::new(|| Authorities::new(rustls_native_certs::load_native_certs().certs));

#[derive(Debug)]
struct Authorities {
    certificates: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
}

impl Authorities {
    fn new(certificates: Vec<CertificateDer<'static>>) -> Self {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(certificates.iter().cloned());
        Self { certificates, roots }
    }

    fn from_pem(pem: &[u8]) -> Result<Self, Error> {
        let authorities = Self::new(CertificateDer::pem_slice_iter(pem).map_while(Result::ok).collect());
        if authorities.roots.is_empty() { Err(Error::EmptyBundle) } else { Ok(authorities) }
    }
}

#[derive(Debug)]
enum Accepted {
    System,
    Bundle(Authorities),
    Anyone,
}

/// Verifies as Go does, which also accepts a server's own certificate as its authority. envtest relies on that.
#[derive(Debug)]
struct Verifier {
    accepted: Accepted,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let authorities = match &self.accepted {
            Accepted::System => &*SYSTEM,
            Accepted::Bundle(authorities) => authorities,
            Accepted::Anyone => return Ok(ServerCertVerified::assertion()),
        };
        let parsed = ParsedCertificate::try_from(leaf)?;
        match verify_server_cert_signed_by_trust_anchor(&parsed, &authorities.roots, chain, now, self.algorithms.all) {
            // The dates are checked before the issuer, and before the rule that a leaf may not be an authority.
            Err(rustls::Error::InvalidCertificate(CertificateError::UnknownIssuer | CertificateError::Other(_)))
                if authorities.certificates.contains(leaf) => {}
            verdict => verdict?,
        }
        verify_server_name(&parsed, name).map(|()| ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
