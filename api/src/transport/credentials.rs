//! A cluster's certificate authority, and the certificates and token that it starts with.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use coracle_registry::{MASTERS, x509::Authority};
use rcgen::{
    BasicConstraints, CertificateParams, DistinguishedName, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer,
    KeyUsagePurpose, PKCS_ECDSA_P256_SHA256,
};
use ring::rand::SystemRandom;
use serde::{Deserialize, Serialize};
use tokio_rustls::rustls;

/// Why credentials could not be made or used.
#[derive(Debug, thiserror::Error)]
pub enum CredentialsError {
    /// A key or certificate could not be generated.
    #[error("cannot generate a certificate: {0}")]
    Generate(#[from] rcgen::Error),
    /// The system gave no random bytes.
    #[error("the system has no source of randomness")]
    Random,
    /// A key or certificate is not PEM.
    #[error("a key or certificate is damaged: {0}")]
    Pem(#[from] rustls::pki_types::pem::Error),
    /// TLS does not take a key or certificate.
    #[error("a key or certificate is unusable: {0}")]
    Tls(#[from] rustls::Error),
    /// The certificate authority cannot verify clients.
    #[error("the certificate authority is unusable: {0}")]
    Authority(#[from] rustls::server::VerifierBuilderError),
}

/// A certificate and its private key, as PEM.
#[derive(Clone, Serialize, Deserialize)]
pub struct KeyPair {
    /// The certificate.
    pub certificate: String,
    /// The private key.
    pub key: String,
}

/// Everything secret about one cluster.
#[derive(Clone, Serialize, Deserialize)]
pub struct Credentials {
    /// The authority that signed the others.
    pub ca: KeyPair,
    /// What the server shows, valid for loopback.
    pub server: KeyPair,
    /// The administrator's client certificate.
    pub admin: KeyPair,
    /// The administrator's bearer token.
    pub token: String,
}

impl Credentials {
    /// Makes a new authority and everything under it.
    pub fn generate() -> Result<Self, CredentialsError> {
        Self::under(&Self::new_authority()?)
    }

    /// Makes only an authority, which is all that a cluster needs until it listens.
    pub fn new_authority() -> Result<Authority, CredentialsError> {
        let key = new_key()?;
        Ok(Authority { certificate: authority_subject()?.self_signed(&key)?.pem(), key: key.serialize_pem() })
    }

    /// Makes everything under a [new authority](Self::new_authority).
    pub fn under(authority: &Authority) -> Result<Self, CredentialsError> {
        let ca = KeyPair { certificate: authority.certificate.clone(), key: authority.key.clone() };
        let issuer = Issuer::new(authority_subject()?, rcgen::KeyPair::from_pem(&ca.key)?);
        let issue = |mut leaf: CertificateParams, purpose| {
            leaf.key_usages = vec![KeyUsagePurpose::DigitalSignature];
            leaf.extended_key_usages = vec![purpose];
            leaf.use_authority_key_identifier_extension = true;
            let key = new_key()?;
            Ok::<_, rcgen::Error>(KeyPair {
                certificate: leaf.signed_by(&key, &issuer)?.pem(),
                key: key.serialize_pem(),
            })
        };
        let mut admin = subject("admin", &[])?;
        admin.distinguished_name.push(DnType::OrganizationName, MASTERS);
        let token: [u8; 24] =
            ring::rand::generate(&SystemRandom::new()).map_err(|_| CredentialsError::Random)?.expose();
        Ok(Self {
            ca,
            server: issue(
                subject("coracle", &["localhost", "127.0.0.1", "::1"])?,
                ExtendedKeyUsagePurpose::ServerAuth,
            )?,
            admin: issue(admin, ExtendedKeyUsagePurpose::ClientAuth)?,
            token: BASE64_URL_SAFE_NO_PAD.encode(token),
        })
    }

    /// What signs the certificates that users ask for.
    pub fn authority(&self) -> Authority {
        Authority { certificate: self.ca.certificate.clone(), key: self.ca.key.clone() }
    }
}

fn authority_subject() -> Result<CertificateParams, rcgen::Error> {
    let mut authority = subject("coracle-ca", &[])?;
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::DigitalSignature];
    Ok(authority)
}

fn new_key() -> Result<rcgen::KeyPair, rcgen::Error> {
    rcgen::KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)
}

fn subject(common_name: &str, hosts: &[&str]) -> Result<CertificateParams, rcgen::Error> {
    let mut parameters = CertificateParams::new(hosts.iter().map(|host| (*host).to_owned()).collect::<Vec<_>>())?;
    parameters.distinguished_name = DistinguishedName::new();
    parameters.distinguished_name.push(DnType::CommonName, common_name);
    Ok(parameters)
}
