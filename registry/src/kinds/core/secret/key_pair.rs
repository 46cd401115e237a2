//! Whether a TLS Secret holds a certificate and its key. The real server only warns if it does not.
//!
//! Only the public key is read from each, so old certificates and weak keys pass, as they do in Go.

use pem::Pem;
use ring::signature::{Ed25519KeyPair, KeyPair};
use yasna::{Tag, models::TaggedDerValue};

use crate::x509::der::{self, ECDSA, ED25519, RSA, identifier, members, sequence};

const SKIPPED: &str = "input after skipping PEM blocks of the following types";

/// Why a server could not use the pair.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("tls: failed to find any PEM data in {0} input")]
    NoPem(&'static str),
    #[error(
        "tls: failed to find certificate PEM data in certificate input, but did find a private key; \
         PEM inputs may have been switched"
    )]
    KeyForCertificate,
    #[error("tls: failed to find \"CERTIFICATE\" PEM block in certificate {SKIPPED}: [{0}]")]
    NoCertificate(String),
    #[error("tls: found a certificate rather than a key in the PEM for the private key")]
    CertificateForKey,
    #[error("tls: failed to find PEM block with type ending in \"PRIVATE KEY\" in key {SKIPPED}: [{0}]")]
    NoKey(String),
    #[error("x509: malformed certificate")]
    MalformedCertificate,
    #[error("tls: failed to parse private key")]
    MalformedKey,
    #[error("tls: unknown public key algorithm")]
    UnknownAlgorithm,
    #[error("tls: private key type does not match public key type")]
    OtherAlgorithm,
    #[error("tls: private key does not match public key")]
    OtherKey,
}

struct PublicKey {
    algorithm: Vec<u8>,
    /// The modulus or the point. An ECDSA private key need not carry it.
    value: Option<Vec<u8>>,
}

pub(super) fn check(certificate: &[u8], key: &[u8]) -> Result<(), Fault> {
    let is_certificate = |label: &str| label == "CERTIFICATE";
    let is_key = |label: &str| label == "PRIVATE KEY" || label.ends_with(" PRIVATE KEY");
    let certificate = first_block(certificate, is_certificate).map_err(|others| match &others[..] {
        [] => Fault::NoPem("certificate"),
        [only] if is_key(only) => Fault::KeyForCertificate,
        _ => Fault::NoCertificate(others.join(" ")),
    })?;
    let key = first_block(key, is_key).map_err(|others| match &others[..] {
        [] => Fault::NoPem("key"),
        [only] if is_certificate(only) => Fault::CertificateForKey,
        _ => Fault::NoKey(others.join(" ")),
    })?;
    let certified = in_certificate(certificate.contents()).ok_or(Fault::MalformedCertificate)?;
    let held = in_private_key(key.contents()).ok_or(Fault::MalformedKey)?;
    match &certified.algorithm[..] {
        RSA | ECDSA | ED25519 if held.algorithm != certified.algorithm => Err(Fault::OtherAlgorithm),
        RSA | ECDSA | ED25519 if held.value.is_some() && held.value != certified.value => Err(Fault::OtherKey),
        RSA | ECDSA | ED25519 => Ok(()),
        _ => Err(Fault::UnknownAlgorithm),
    }
}

/// The first block with a wanted label, or else the labels that there are.
fn first_block(text: &[u8], wanted: impl Fn(&str) -> bool) -> Result<Pem, Vec<String>> {
    let blocks = pem::parse_many(text).unwrap_or_default();
    let found = blocks.iter().find(|block| wanted(block.tag())).cloned();
    found.ok_or_else(|| blocks.iter().map(|block| block.tag().into()).collect())
}

fn in_certificate(certificate: &[u8]) -> Option<PublicKey> {
    let [.., key_info] = der::certificate(certificate)?;
    let [algorithm, bits] = &members(&key_info)?[..] else { return None };
    let (algorithm, bits) = (identifier(algorithm)?, bits.value().get(1..)?);
    let value = if algorithm == RSA { sequence(bits)?.first()?.value().into() } else { bits.into() };
    Some(PublicKey { algorithm, value: Some(value) })
}

/// Reads PKCS #8, or the PKCS #1 or SEC 1 key that it would wrap.
fn in_private_key(der: &[u8]) -> Option<PublicKey> {
    let parts = sequence(der)?;
    let [_, algorithm, wrapped, ..] = &parts[..] else { return in_bare_key(&parts) };
    match identifier(algorithm).as_deref() {
        None => in_bare_key(&parts),
        Some(ED25519) => {
            let seed = yasna::parse_der(wrapped.value(), |reader| reader.read_bytes()).ok()?;
            let pair = Ed25519KeyPair::from_seed_unchecked(&seed).ok()?;
            Some(PublicKey { algorithm: ED25519.into(), value: Some(pair.public_key().as_ref().into()) })
        }
        Some(_) => in_bare_key(&sequence(wrapped.value())?),
    }
}

fn in_bare_key(parts: &[TaggedDerValue]) -> Option<PublicKey> {
    let second = parts.get(1)?;
    if second.as_bytes().is_none() {
        return (parts.len() >= 9).then(|| PublicKey { algorithm: RSA.into(), value: Some(second.value().into()) });
    }
    let point = parts.iter().find(|part| part.tag() == Tag::context(1));
    let point = point.and_then(|point| yasna::parse_der(point.value(), |reader| reader.read_bitvec_bytes()).ok());
    Some(PublicKey { algorithm: ECDSA.into(), value: point.map(|(bytes, _)| bytes) })
}
