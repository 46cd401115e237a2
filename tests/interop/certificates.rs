//! Files for mutual TLS.

use std::fs;
use std::path::Path;

use anyhow::Result;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

/// Writes an authority, and a certificate of it for loopback with its key: `NAME.ca`, `NAME.crt` and `NAME.key`.
pub fn write_certificates(folder: &Path, name: &str) -> Result<()> {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, name);
    let (authority, key) = (CertifiedIssuer::self_signed(authority, KeyPair::generate()?)?, KeyPair::generate()?);
    let certificate = CertificateParams::new(["127.0.0.1".to_owned()])?.signed_by(&key, &authority)?;
    for (extension, pem) in [("ca", authority.pem()), ("crt", certificate.pem()), ("key", key.serialize_pem())] {
        fs::write(folder.join(name).with_extension(extension), pem)?;
    }
    Ok(())
}
