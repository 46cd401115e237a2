//! Signs and verifies ServiceAccount tokens, as JSON Web Tokens on P-256.
//!
//! The key is made on first use and kept in the store, so it lasts as long as the accounts do.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use bytes::Bytes;
use coracle_schema::{ApiError, Result};
use coracle_storage::Txn;
use ring::{
    digest::{SHA256, digest},
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_FIXED, ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair, UnparsedPublicKey},
};
use serde_json::{Value, json};

use super::Claims;
use crate::{Registry, registry::storage_failure};

const KEY: &str = "/keys/service-accounts";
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
        let key = self.stored_key()?;
        let verifier = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, key.public_key());
        verifier.verify(signed.as_bytes(), &BASE64.decode(signature).ok()?).ok()?;
        serde_json::from_slice(&BASE64.decode(signed.split_once('.')?.1).ok()?).ok()
    }

    fn stored_key(&self) -> Option<EcdsaKeyPair> {
        let stored = self.store.get(KEY.as_bytes())?;
        EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &stored.value, &SystemRandom::new()).ok()
    }

    async fn signing_key(&self) -> Result<EcdsaKeyPair> {
        if self.store.get(KEY.as_bytes()).is_none() {
            let key = EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new());
            let key = Bytes::copy_from_slice(key.map_err(ApiError::internal)?.as_ref());
            // If another request came first, its key is the one.
            _ = self.store.commit(Txn::new().when_absent(KEY).put(KEY, key)).await.map_err(storage_failure)?;
            self.check_storage().await?;
        }
        self.stored_key().ok_or_else(|| ApiError::internal("the stored key for ServiceAccount tokens is damaged"))
    }
}

fn key_id(key: &EcdsaKeyPair) -> String {
    BASE64.encode(digest(&SHA256, key.public_key().as_ref()))
}
