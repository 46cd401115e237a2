//! What the token in a Secret says, and whether that still holds. It never expires, and names no audience.

use base64::{Engine, prelude::BASE64_STANDARD};
use coracle_schema::{ApiError, Subject, Tree};
use serde::{Deserialize, Serialize};

use crate::{Record, Registry, User, user::account_name};

const INVALID_SINCE: &str = "kubernetes.io/legacy-token-invalid-since";

/// The payload of the token in a Secret of the type `kubernetes.io/service-account-token`.
#[derive(Debug, Serialize, Deserialize)]
pub struct SecretClaims {
    #[serde(rename = "iss")]
    issuer: String,
    #[serde(rename = "kubernetes.io/serviceaccount/namespace")]
    namespace: String,
    #[serde(rename = "kubernetes.io/serviceaccount/secret.name")]
    secret: String,
    #[serde(rename = "kubernetes.io/serviceaccount/service-account.name")]
    account: String,
    #[serde(rename = "kubernetes.io/serviceaccount/service-account.uid")]
    uid: String,
    #[serde(rename = "sub")]
    subject: String,
}

impl SecretClaims {
    /// A token that lasts as long as its ServiceAccount, and as long as a Secret of that name holds it.
    pub fn new(account: &Record, secret: &str) -> Self {
        Self {
            issuer: "kubernetes/serviceaccount".into(),
            namespace: account.namespace().into(),
            secret: secret.into(),
            account: account.name().into(),
            uid: account.uid().into(),
            subject: account_name(account.namespace(), account.name()),
        }
    }

    pub(super) fn user(&self) -> User {
        User { uid: self.uid.clone(), ..User::service_account(&self.namespace, &self.account) }
    }

    pub(super) fn check(&self, token: &str, registry: &Registry) -> Result<(), String> {
        let Self { namespace, secret: name, account, uid, .. } = self;
        let secret = registry.peek("v1", "secrets", namespace, name).filter(|secret| !secret.is_deleting());
        let secret = secret.and_then(|secret| secret.object().ok()).ok_or("Token has been invalidated")?;
        if secret.text("data.token") != BASE64_STANDARD.encode(token) {
            return Err("Token does not match server's copy".into());
        }
        match registry.peek("v1", "serviceaccounts", namespace, account) {
            None => Err(ApiError::not_found(Subject { group: "", kind: "serviceaccounts", name: account }).message),
            Some(found) if found.is_deleting() => Err(format!("ServiceAccount {namespace}/{account} has been deleted")),
            Some(found) if found.uid() != uid => {
                Err(format!("ServiceAccount UID ({}) does not match claim ({uid})", found.uid()))
            }
            Some(_) if secret.meta().label(INVALID_SINCE).is_some_and(|date| !date.is_empty()) => Err(format!(
                "the token in secret {namespace}/{name} for service account {namespace}/{account} has been marked \
                 invalid; remove the label {INVALID_SINCE} from the secret to use it again"
            )),
            Some(_) => Ok(()),
        }
    }
}
