//! A ServiceAccount's `token` subresource.

use std::sync::Arc;

use async_trait::async_trait;
use chrono::TimeDelta;
use coracle_schema::{
    ApiError, Kind, Object, Result, Subject, Tree, catalogue::authentication_v1, check::check, split_api_version, time,
};
use serde_json::{Value, json};

use crate::{
    Action, Context, Record, Subresource,
    authentication::{Claims, Named},
};

const LIFETIME: &str = "spec.expirationSeconds";

pub fn subresource() -> Subresource {
    let kind = Kind::built_in(super::AUTHENTICATION, "TokenRequest", &authentication_v1::TOKEN_REQUEST);
    Subresource::Action(kind, Arc::new(TokenRequest))
}

struct TokenRequest;

#[async_trait]
impl Action for TokenRequest {
    fn apply_defaults(&self, asked: &mut Object) {
        asked.set_default(LIFETIME, 3600);
    }

    async fn perform(&self, mut asked: Object, context: Context<'_>) -> Result<Option<Object>> {
        let Context { registry, request } = context;
        let subject = |name| Subject { group: "authentication.k8s.io", kind: "TokenRequest", name };
        let errors = check(&asked, |asked| {
            let name = asked.field("metadata.name").optional();
            name.must(name.text("") == request.name, "must match the service account name if specified");
        });
        ApiError::unless_valid(subject(&request.name), &errors)?;
        let account = find(context, "serviceaccounts", &request.namespace, &request.name)?;
        if let Some(uid) = Some(asked.meta().uid()).filter(|uid| !uid.is_empty() && *uid != account.uid()) {
            let why = format!(
                "the UID in the token request ({uid}) does not match the UID of the service account ({})",
                account.uid()
            );
            return Err(ApiError::conflict(subject(&request.name), why));
        }
        let (now, seconds) = (registry.clock().now(), asked.int(LIFETIME));
        let errors = check(&asked, |asked| {
            asked
                .field(LIFETIME)
                .must(seconds >= 600, "may not specify a duration less than 10 minutes")
                .must(seconds <= 1 << 32, "may not specify a duration larger than 2^32 seconds");
        });
        ApiError::unless_valid(subject(""), &errors)?;

        if asked.items("spec.audiences").is_empty() {
            asked.set("spec.audiences", json!(registry.settings().audiences));
        }
        let (mut claims, expiry) = (Claims::new(&account, registry), now + TimeDelta::seconds(seconds));
        claims.audiences = asked.texts("spec.audiences").map(Into::into).collect();
        claims.expires_at = Some(expiry.timestamp());
        if asked.has("spec.boundObjectRef") {
            bind(&mut claims, asked.at("spec.boundObjectRef"), context)?;
        }
        asked.set("metadata.name", account.name());
        asked.set("metadata.uid", account.uid());
        asked.set("metadata.creationTimestamp", time::seconds(now));
        asked.set(
            "status",
            json!({"token": registry.sign(&claims).await?, "expirationTimestamp": time::seconds(expiry)}),
        );
        Ok(Some(asked))
    }
}

fn bind(claims: &mut Claims, reference: &Value, context: Context<'_>) -> Result<()> {
    let (namespace, account) = (&context.request.namespace, &context.request.name);
    let ((group, version), kind, name) =
        (split_api_version(reference.text("apiVersion")), reference.text("kind"), reference.text("name"));
    let (object, slot) = match (group, kind) {
        ("", "Secret") => (find(context, "secrets", namespace, name)?, &mut claims.bound.secret),
        ("", "Node") => (find(context, "nodes", "", name)?, &mut claims.bound.node),
        ("", "Pod") => {
            let record = find(context, "pods", namespace, name)?;
            let pod = record.object()?;
            if pod.text("spec.serviceAccountName") != account {
                return Err(ApiError::bad_request(format_args!(
                    "cannot bind token for serviceaccount \"{account}\" to pod running with different serviceaccount name."
                )));
            }
            claims.bound.node = pod.at("spec.nodeName").as_str().map(|name| {
                let node = find(context, "nodes", "", name);
                node.map_or_else(|_| Named { name: name.into(), uid: String::new() }, |node| (&node).into())
            });
            (record, &mut claims.bound.pod)
        }
        _ => {
            return Err(ApiError::bad_request(format_args!(
                "cannot bind token to object of type {group}/{version}, Kind={kind}"
            )));
        }
    };
    if let Some(uid) = reference.at("uid").as_str().filter(|uid| *uid != object.uid()) {
        let why = format_args!(
            "the UID in the bound object reference ({uid}) does not match the UID in record. \
             The object might have been deleted and then recreated"
        );
        return Err(ApiError::conflict(Subject { group, kind, name }, why));
    }
    *slot = Some((&object).into());
    Ok(())
}

fn find(context: Context<'_>, resource: &str, namespace: &str, name: &str) -> Result<Record> {
    let missing = || ApiError::not_found(Subject { group: "", kind: resource, name });
    context.registry.peek("v1", resource, namespace, name).ok_or_else(missing)
}
