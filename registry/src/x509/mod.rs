//! As much of X.509 as the API needs: to read a request for a certificate, and to issue one.

mod authority;
pub(crate) mod certificate;
pub(crate) mod der;
mod request;
mod signature;
mod subject;

pub use authority::{Authority, Terms, Usage};
pub use request::{CertificateRequest, Host};
pub use subject::Subject;

/// Why a request cannot be read, or a certificate made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It has no PEM block of the right type.
    #[error("PEM block type must be CERTIFICATE REQUEST")]
    NotPem,
    /// Its block does not hold a request.
    #[error("asn1: the block is not a PKCS #10 request")]
    Malformed,
    /// Its signature cannot be checked here.
    #[error(
        "x509: Coracle cannot verify this signature; sign with SHA-256 and an RSA, P-256 or P-384 key, or with Ed25519"
    )]
    UnknownAlgorithm,
    /// Its signature is wrong. Each algorithm has its own words for that.
    #[error("{0}")]
    Forged(&'static str),
    /// The authority's certificate or key is not one that the cluster made.
    #[error("the cluster's certificate authority cannot sign")]
    Authority,
}
