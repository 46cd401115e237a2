//! Signs and verifies ServiceAccount tokens, as JSON Web Tokens on P-256.
//!
//! The key is made on first use and kept in the store, so it lasts as long as the accounts do.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use coracle_schema::{ApiError, Result};
use ring::{
    digest::{SHA256, digest},
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_FIXED, ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair, UnparsedPublicKey},
};
use serde_json::{Value, json};

use super::Claims;
use crate::Registry;

const KEY: &str = "service-accounts";
const ALGORITHM: &str = "ES256";

impl Registry {
    /// Issues a token.
    pub async fn sign(&self, claims: &Claims) -> Result<String> {
        let key = self.signing_key().await?;
        let [header, payload] = [json!({"alg": ALGORITHM, "kid": key_id(&key)}), json!(claims)];
        let signed = [header, payload].map(|part| BASE64.encode(part.to_string())).join(".");
        let signature = key.sign(&SystemRandom::new(), signed.as_bytes()).map_err(ApiError::internal)?;
        Ok(format!("{signed}.{}", BASE64.encode(signature)))
    }

    /// The public key with which others verify tokens, as a JSON Web Key.
    pub async fn verifying_key(&self) -> Result<Value> {
        let key = self.signing_key().await?;
        // After one byte for the form, the point is its two coordinates.
        let (x, y) = key.public_key().as_ref()[1..].split_at(32);
        let (x, y) = (BASE64.encode(x), BASE64.encode(y));
        Ok(json!({"use": "sig", "kty": "EC", "kid": key_id(&key), "crv": "P-256", "alg": ALGORITHM, "x": x, "y": y}))
    }

    /// The header is not read: there is one key and one algorithm, whatever it says.
    pub(super) fn verify(&self, token: &str) -> Option<Claims> {
        let (signed, signature) = token.rsplit_once('.')?;
        let key = parse_key(&self.stored_secret(KEY)?)?;
        let verifier = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, key.public_key());
        verifier.verify(signed.as_bytes(), &BASE64.decode(signature).ok()?).ok()?;
        serde_json::from_slice(&BASE64.decode(signed.split_once('.')?.1).ok()?).ok()
    }

    async fn signing_key(&self) -> Result<EcdsaKeyPair> {
        let generate = || {
            let key = EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new());
            Ok(key.map_err(ApiError::internal)?.as_ref().to_vec())
        };
        let damaged = || ApiError::internal("the stored key for ServiceAccount tokens is damaged");
        parse_key(&self.secret(KEY, generate).await?).ok_or_else(damaged)
    }
}

fn parse_key(pkcs8: &[u8]) -> Option<EcdsaKeyPair> {
    EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, pkcs8, &SystemRandom::new()).ok()
}

fn key_id(key: &EcdsaKeyPair) -> String {
    BASE64.encode(digest(&SHA256, key.public_key().as_ref()))
}
