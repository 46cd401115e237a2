//! Whether a signature was made with a key.

use ring::signature::{self, UnparsedPublicKey, VerificationAlgorithm};
use yasna::models::TaggedDerValue;

use super::{
    Error,
    der::{self, P256, P384, bits},
};

pub(super) const ECDSA_SHA256: &[u8] = &[0x2a, 0x86, 0x48, 0xce, 0x3d, 0x04, 0x03, 0x02];
const ECDSA_SHA384: &[u8] = &[0x2a, 0x86, 0x48, 0xce, 0x3d, 0x04, 0x03, 0x03];
/// One more byte after these names an RSA signature, or a SHA-2 hash.
const PKCS1: &[u8] = &[0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x01];
const SHA2: &[u8] = &[0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02];

type Scheme = &'static dyn VerificationAlgorithm;

pub(super) fn verify(
    key_info: &TaggedDerValue,
    algorithm: &TaggedDerValue,
    message: &[u8],
    signature: &TaggedDerValue,
) -> Result<(), Error> {
    let Some([key_type, key]) = &der::members(key_info).and_then(|parts| <[_; 2]>::try_from(parts).ok()) else {
        return Err(Error::Malformed);
    };
    let (scheme, complaint) = scheme(key_type, algorithm).ok_or(Error::UnknownAlgorithm)?;
    UnparsedPublicKey::new(scheme, bits(key)).verify(message, bits(signature)).map_err(|_| Error::Forged(complaint))
}

fn scheme(key_type: &TaggedDerValue, algorithm: &TaggedDerValue) -> Option<(Scheme, &'static str)> {
    let name = der::identifier(algorithm)?;
    match &der::identifier(key_type)?[..] {
        der::RSA => Some((rsa(&name, algorithm)?, "crypto/rsa: verification error")),
        der::ECDSA => {
            Some((ecdsa(der::members(key_type)?.get(1)?.value(), &name)?, "x509: ECDSA verification failure"))
        }
        der::ED25519 if name == der::ED25519 => Some((&signature::ED25519, "x509: Ed25519 verification failure")),
        _ => None,
    }
}

fn rsa(name: &[u8], algorithm: &TaggedDerValue) -> Option<Scheme> {
    Some(match name.strip_prefix(PKCS1)? {
        [5] => &signature::RSA_PKCS1_1024_8192_SHA1_FOR_LEGACY_USE_ONLY,
        [11] => &signature::RSA_PKCS1_1024_8192_SHA256_FOR_LEGACY_USE_ONLY,
        [12] => &signature::RSA_PKCS1_2048_8192_SHA384,
        [13] => &signature::RSA_PKCS1_1024_8192_SHA512_FOR_LEGACY_USE_ONLY,
        [10] => {
            let parameters = der::members(der::members(algorithm)?.get(1)?)?;
            match der::identifier(der::members(parameters.first()?)?.first()?)?.strip_prefix(SHA2)? {
                [1] => &signature::RSA_PSS_2048_8192_SHA256,
                [2] => &signature::RSA_PSS_2048_8192_SHA384,
                [3] => &signature::RSA_PSS_2048_8192_SHA512,
                _ => return None,
            }
        }
        _ => return None,
    })
}

fn ecdsa(curve: &[u8], name: &[u8]) -> Option<Scheme> {
    Some(match (curve, name) {
        (P256, ECDSA_SHA256) => &signature::ECDSA_P256_SHA256_ASN1,
        (P256, ECDSA_SHA384) => &signature::ECDSA_P256_SHA384_ASN1,
        (P384, ECDSA_SHA256) => &signature::ECDSA_P384_SHA256_ASN1,
        (P384, ECDSA_SHA384) => &signature::ECDSA_P384_SHA384_ASN1,
        _ => return None,
    })
}
