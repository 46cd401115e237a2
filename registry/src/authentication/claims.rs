//! What a ServiceAccount token says, and whether that still holds.

use chrono::TimeDelta;
use coracle_schema::{ApiError, Subject};
use serde::{Deserialize, Serialize};

use crate::{Record, Registry, User, user::account_name};

/// How long a token outlives its expiry, or the end of its object's grace period.
const LEEWAY: TimeDelta = TimeDelta::minutes(1);

/// The payload of a ServiceAccount token.
#[derive(Debug, Serialize, Deserialize)]
pub struct Claims {
    #[serde(rename = "aud")]
    pub(crate) audiences: Vec<String>,
    #[serde(rename = "exp", skip_serializing_if = "Option::is_none")]
    pub(crate) expires_at: Option<i64>,
    #[serde(rename = "iat")]
    issued_at: i64,
    #[serde(rename = "iss")]
    pub(super) issuer: String,
    #[serde(rename = "jti")]
    id: String,
    #[serde(rename = "kubernetes.io")]
    pub(crate) bound: BoundObjects,
    #[serde(rename = "nbf")]
    not_before: i64,
    #[serde(rename = "sub")]
    subject: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct BoundObjects {
    namespace: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pod: Option<Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<Named>,
    serviceaccount: Named,
}

/// An object that a token is bound to.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Named {
    pub(crate) name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) uid: String,
}

impl From<&Record> for Named {
    fn from(record: &Record) -> Self {
        Self { name: record.name().into(), uid: record.uid().into() }
    }
}

impl Claims {
    /// A token for the API server that lasts as long as its ServiceAccount.
    pub fn new(account: &Record, registry: &Registry) -> Self {
        let (now, namespace) = (registry.clock().now().timestamp(), account.namespace());
        Self {
            audiences: registry.settings().audiences.clone(),
            expires_at: None,
            issued_at: now,
            issuer: registry.settings().issuer.clone(),
            id: registry.random().uid(),
            bound: BoundObjects { namespace: namespace.into(), serviceaccount: account.into(), ..Default::default() },
            not_before: now,
            subject: account_name(namespace, account.name()),
        }
    }

    pub(super) fn user(&self) -> User {
        let BoundObjects { namespace, node, pod, serviceaccount: account, .. } = &self.bound;
        let mut facts = vec![("credential-id".to_owned(), format!("JTI={}", self.id))];
        for (what, object) in [("node", node), ("pod", pod)] {
            let Some(Named { name, uid }) = object else { continue };
            facts.extend([(format!("{what}-name"), name.clone()), (format!("{what}-uid"), uid.clone())]);
        }
        let known = facts.into_iter().filter(|(_, value)| !value.is_empty());
        let extra = known.map(|(key, value)| (format!("authentication.kubernetes.io/{key}"), vec![value])).collect();
        User { uid: account.uid.clone(), extra, ..User::service_account(namespace, &account.name) }
    }

    pub(super) fn check(&self, registry: &Registry) -> Result<(), String> {
        let cutoff = registry.clock().now() - LEEWAY;
        if self.expires_at.is_some_and(|expiry| expiry < cutoff.timestamp()) {
            return Err("service account token has expired".into());
        }
        let is_long_gone = |record: &Record| {
            let deletion = record.is_deleting().then(|| record.object().ok()?.meta().deletion_timestamp());
            deletion.flatten().is_some_and(|time| time < cutoff)
        };
        let BoundObjects { namespace, node, pod, secret, serviceaccount: Named { name, uid } } = &self.bound;
        match registry.peek("v1", "serviceaccounts", namespace, name) {
            None => Err(ApiError::not_found(Subject { group: "", kind: "serviceaccounts", name }).message),
            Some(account) if account.uid() != uid => {
                Err(format!("service account UID ({}) does not match claim ({uid})", account.uid()))
            }
            Some(account) if is_long_gone(&account) => {
                Err(format!("service account {namespace}/{name} has been deleted"))
            }
            Some(_) => Ok(()),
        }?;
        // A Pod's token only tells of its node, and does not end with it.
        let node = node.as_ref().filter(|_| pod.is_none());
        for (what, namespace, bound) in
            [("secret", &**namespace, secret.as_ref()), ("pod", namespace, pod.as_ref()), ("node", "", node)]
        {
            let Some(Named { name, uid }) = bound else { continue };
            match registry.peek("v1", &format!("{what}s"), namespace, name) {
                Some(record) if record.uid() != uid => {
                    let found = record.uid();
                    return Err(format!(
                        "{what} UID ({found}) does not match service account {what} ref claim ({uid})"
                    ));
                }
                Some(record) if !is_long_gone(&record) => {}
                _ => return Err("service account token has been invalidated".into()),
            }
        }
        Ok(())
    }
}
