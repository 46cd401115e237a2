//! The keys of ServiceAccount tokens: RSA, or ECDSA on P-256 or P-384.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use pem::Pem;
use ring::{
    digest::{SHA256, digest},
    error::Unspecified,
    rand::SystemRandom,
    signature::{
        self, EcdsaKeyPair, EcdsaSigningAlgorithm, EcdsaVerificationAlgorithm, KeyPair, RsaKeyPair, UnparsedPublicKey,
        VerificationAlgorithm,
    },
};
use serde_json::{Value, json};
use yasna::{
    Tag,
    tags::{TAG_BITSTRING, TAG_NULL, TAG_OID, TAG_SEQUENCE},
};

use crate::x509::der::{self, constructed, primitive};

/// A file holds no key that can be used.
#[derive(Debug, thiserror::Error)]
#[error("it holds no PEM key that Coracle can use; use RSA of 2048 to 4096 bits, or ECDSA on P-256 or P-384")]
pub struct UnusableKey;

#[derive(Debug)]
struct Curve {
    name: &'static str,
    algorithm: &'static str,
    identifier: &'static [u8],
    signing: &'static EcdsaSigningAlgorithm,
    verifying: &'static EcdsaVerificationAlgorithm,
}

static CURVES: [Curve; 2] = [
    Curve {
        name: "P-256",
        algorithm: "ES256",
        identifier: der::P256,
        signing: &signature::ECDSA_P256_SHA256_FIXED_SIGNING,
        verifying: &signature::ECDSA_P256_SHA256_FIXED,
    },
    Curve {
        name: "P-384",
        algorithm: "ES384",
        identifier: der::P384,
        signing: &signature::ECDSA_P384_SHA384_FIXED_SIGNING,
        verifying: &signature::ECDSA_P384_SHA384_FIXED,
    },
];

/// A key that signs ServiceAccount tokens.
#[derive(Debug)]
pub struct SigningKey(Pair);

#[derive(Debug)]
enum Pair {
    Rsa(RsaKeyPair),
    Ecdsa(&'static Curve, EcdsaKeyPair),
}

impl SigningKey {
    /// The first private key in a PEM file.
    pub fn from_pem(text: &[u8]) -> Result<Self, UnusableKey> {
        let blocks = pem::parse_many(text).unwrap_or_default();
        blocks.iter().find_map(|block| Self::from_der(block.contents())).ok_or(UnusableKey)
    }

    /// A new key on P-256, as PKCS #8.
    pub(super) fn generate() -> Result<Vec<u8>, Unspecified> {
        Ok(EcdsaKeyPair::generate_pkcs8(CURVES[0].signing, &SystemRandom::new())?.as_ref().into())
    }

    /// Reads PKCS #8, PKCS #1 or SEC 1.
    pub(super) fn from_der(key: &[u8]) -> Option<Self> {
        let on = |curve: &'static Curve| {
            let wrapped = EcdsaKeyPair::from_pkcs8(curve.signing, key, &SystemRandom::new());
            Some(Pair::Ecdsa(curve, wrapped.ok().or_else(|| bare_ecdsa(curve, key))?))
        };
        let rsa = || RsaKeyPair::from_pkcs8(key).or_else(|_| RsaKeyPair::from_der(key)).ok().map(Pair::Rsa);
        CURVES.iter().find_map(on).or_else(rsa).map(Self)
    }

    pub(super) fn sign(&self, message: &[u8]) -> Result<Vec<u8>, Unspecified> {
        match &self.0 {
            Pair::Ecdsa(_, pair) => Ok(pair.sign(&SystemRandom::new(), message)?.as_ref().into()),
            Pair::Rsa(pair) => {
                let mut signature = vec![0; pair.public().modulus_len()];
                pair.sign(&signature::RSA_PKCS1_SHA256, &SystemRandom::new(), message, &mut signature)?;
                Ok(signature)
            }
        }
    }

    pub(super) fn public(&self) -> VerifyingKey {
        match &self.0 {
            Pair::Rsa(pair) => VerifyingKey { curve: None, bits: pair.public_key().as_ref().into() },
            Pair::Ecdsa(curve, pair) => VerifyingKey { curve: Some(curve), bits: pair.public_key().as_ref().into() },
        }
    }
}

fn bare_ecdsa(curve: &Curve, key: &[u8]) -> Option<EcdsaKeyPair> {
    let parts = der::sequence(key)?;
    let point = der::members(parts.iter().find(|part| part.tag() == Tag::context(1))?)?;
    let (secret, point) = (parts.get(1)?.value(), der::bits(point.first()?));
    EcdsaKeyPair::from_private_key_and_public_key(curve.signing, secret, point, &SystemRandom::new()).ok()
}

/// A key that verifies ServiceAccount tokens.
#[derive(Clone, Debug)]
pub struct VerifyingKey {
    /// An RSA key has none.
    curve: Option<&'static Curve>,
    bits: Vec<u8>,
}

impl VerifyingKey {
    /// The key of each certificate, public key and private key in a PEM file.
    pub fn from_pem(text: &[u8]) -> Result<Vec<Self>, UnusableKey> {
        let keys: Vec<_> = pem::parse_many(text).unwrap_or_default().iter().filter_map(Self::in_block).collect();
        if keys.is_empty() { Err(UnusableKey) } else { Ok(keys) }
    }

    fn in_block(block: &Pem) -> Option<Self> {
        let key_info = match block.tag() {
            "CERTIFICATE" => der::members(der::certificate(block.contents())?.last()?)?,
            "PUBLIC KEY" => der::sequence(block.contents())?,
            _ => return Some(SigningKey::from_der(block.contents())?.public()),
        };
        let [algorithm, key] = &key_info[..] else { return None };
        let [name, parameter] = &der::members(algorithm)?[..] else { return None };
        let curve = CURVES.iter().find(|curve| curve.identifier == parameter.value());
        (curve.is_some() || name.value() == der::RSA).then(|| Self { curve, bits: der::bits(key).into() })
    }

    /// What a token's header calls its algorithm.
    pub fn algorithm(&self) -> &'static str {
        self.curve.map_or("RS256", |curve| curve.algorithm)
    }

    /// The key as a JSON Web Key.
    pub fn to_json(&self) -> Value {
        let (id, algorithm) = (self.id(), self.algorithm());
        if let Some(curve) = self.curve {
            // After one byte for the form, the point is its two coordinates.
            let point = self.bits.get(1..).unwrap_or_default();
            let (x, y) = point.split_at(point.len() / 2);
            let (x, y) = (BASE64.encode(x), BASE64.encode(y));
            return json!({"use": "sig", "kty": "EC", "kid": id, "crv": curve.name, "alg": algorithm, "x": x, "y": y});
        }
        let numbers = der::sequence(&self.bits).unwrap_or_default();
        let [n, e] = [0, 1].map(|at| {
            numbers.get(at).map(|number| BASE64.encode(number.value().strip_prefix(&[0]).unwrap_or(number.value())))
        });
        json!({"use": "sig", "kty": "RSA", "kid": id, "alg": algorithm, "n": n, "e": e})
    }

    /// The hash of the key as a certificate holds it.
    pub(super) fn id(&self) -> String {
        let [name, parameter] = match self.curve {
            Some(curve) => [primitive(TAG_OID, der::ECDSA), primitive(TAG_OID, curve.identifier)],
            None => [primitive(TAG_OID, der::RSA), primitive(TAG_NULL, &[])],
        };
        let key = primitive(TAG_BITSTRING, &[&[0], &self.bits[..]].concat());
        let key_info = constructed(TAG_SEQUENCE, &[&constructed(TAG_SEQUENCE, &[&name, &parameter]), &key]);
        BASE64.encode(digest(&SHA256, &key_info))
    }

    pub(super) fn verifies(&self, message: &[u8], signature: &[u8]) -> bool {
        let scheme: &dyn VerificationAlgorithm = match self.curve {
            Some(curve) => curve.verifying,
            None => &signature::RSA_PKCS1_2048_8192_SHA256,
        };
        UnparsedPublicKey::new(scheme, &self.bits).verify(message, signature).is_ok()
    }
}
