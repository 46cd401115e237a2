//! Signs and verifies ServiceAccount tokens, as JSON Web Tokens.
//!
//! Unless keys are given, one is made on first use and kept in the store, so it lasts as long as the accounts do.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use coracle_schema::{ApiError, Result};
use serde::Serialize;
use serde_json::json;

use super::{Payload, SigningKey, VerifyingKey};
use crate::Registry;

const KEY: &str = "service-accounts";

impl Registry {
    /// Issues a token.
    pub async fn sign(&self, claims: &(impl Serialize + Sync)) -> Result<String> {
        let key = self.signing_key().await?;
        let public = key.public();
        let [header, payload] = [json!({"alg": public.algorithm(), "kid": public.id()}), json!(claims)];
        let signed = [header, payload].map(|part| BASE64.encode(part.to_string())).join(".");
        let signature = key.sign(signed.as_bytes()).map_err(ApiError::internal)?;
        Ok(format!("{signed}.{}", BASE64.encode(signature)))
    }

    /// The public keys with which others verify tokens.
    pub async fn verifying_keys(&self) -> Result<Vec<VerifyingKey>> {
        self.signing_key().await?;
        Ok(self.known_keys())
    }

    /// The header is not read: each key is tried with its one algorithm, whatever the header says.
    pub(super) fn verify(&self, token: &str) -> Option<Payload> {
        let (signed, signature) = token.rsplit_once('.')?;
        let signature = BASE64.decode(signature).ok()?;
        self.known_keys().iter().find(|key| key.verifies(signed.as_bytes(), &signature))?;
        let payload: Payload = serde_json::from_slice(&BASE64.decode(signed.split_once('.')?.1).ok()?).ok()?;
        let settings = self.settings();
        let is_known = |issuer: &String| *issuer == settings.issuer || settings.former_issuers.contains(issuer);
        Some(payload).filter(|payload| !matches!(payload, Payload::Requested(claims) if !is_known(&claims.issuer)))
    }

    fn known_keys(&self) -> Vec<VerifyingKey> {
        match &self.settings().account_keys {
            Some((_, keys)) => keys.clone(),
            None => Vec::from_iter(self.stored_secret(KEY).and_then(|key| Some(SigningKey::from_der(&key)?.public()))),
        }
    }

    async fn signing_key(&self) -> Result<Arc<SigningKey>> {
        if let Some((key, _)) = &self.settings().account_keys {
            return Ok(key.clone());
        }
        let stored = self.secret(KEY, || SigningKey::generate().map_err(ApiError::internal)).await?;
        let damaged = || ApiError::internal("the stored key for ServiceAccount tokens is damaged");
        SigningKey::from_der(&stored).map(Arc::new).ok_or_else(damaged)
    }
}
