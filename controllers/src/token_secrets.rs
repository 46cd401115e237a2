//! Fills in the Secrets that ask for a lasting ServiceAccount token, and deletes those whose account is gone.

use base64::{Engine, prelude::BASE64_STANDARD};
use coracle_registry::{Change, DeleteOptions, Interest, ObjectKey, Record, authentication::SecretClaims};
use coracle_schema::{Result, Tree};
use serde::Deserialize;

use crate::{
    resources::{SECRETS, SERVICE_ACCOUNTS},
    runtime::{Context, Controller, Index, Next, Queue},
};

const UID_ANNOTATION: &str = "kubernetes.io/service-account.uid";

#[derive(Clone, Default)]
pub struct TokenSecrets {
    by_account: Index<ObjectKey>,
}

impl Controller for TokenSecrets {
    type Key = ObjectKey;
    const NAME: &str = "service-account";
    const INTEREST: Interest = Interest::In(&[SECRETS, SERVICE_ACCOUNTS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        let key = change.record().key();
        if key.is(SECRETS) {
            self.by_account.update(change, account_of);
            queue.extend(change.after().and_then(account_of).map(|_| key));
        } else {
            queue.extend(self.by_account.get(&key).cloned());
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some((account, record)) = context.get(key).and_then(|secret| Some((account_of(&secret)?, secret))) else {
            return Ok(Next::Idle);
        };
        let secret = record.object()?;
        let is_meant = |account: &Record| {
            secret.meta().annotation(UID_ANNOTATION).is_none_or(|uid| uid.is_empty() || uid == account.uid())
        };
        let Some(account) = context.get(&account).filter(is_meant) else {
            return context.delete(&record, DeleteOptions::default()).await.map(|()| Next::Idle);
        };
        let mut data =
            vec![("ca.crt", context.registry().authority().certificate.clone()), ("namespace", key.namespace().into())];
        if secret.text("data.token").is_empty() {
            let claims = SecretClaims::new(&account, record.name());
            data.push(("token", context.registry().sign(&claims).await?));
        }
        let fill = context.update(&record, |secret| {
            secret.set_annotation(UID_ANNOTATION, account.uid());
            data.iter().for_each(|(key, text)| secret.set_entry("data", key, BASE64_STANDARD.encode(text)));
        });
        fill.await.map(|_| Next::Idle)
    }
}

/// The account that a Secret asks a token for.
fn account_of(secret: &Record) -> Option<ObjectKey> {
    #[derive(Deserialize)]
    struct Typed<'a> {
        #[serde(rename = "type")]
        name: &'a str,
    }
    secret.view().ok().filter(|typed: &Typed<'_>| typed.name == "kubernetes.io/service-account-token")?;
    let object = secret.object().ok()?;
    Some(SERVICE_ACCOUNTS.key(secret.namespace(), object.meta().annotation("kubernetes.io/service-account.name")?))
}
