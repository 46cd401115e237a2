//! One webhook: whether it wants a write, the AdmissionReview that it is sent, and what its answer means.

use std::{sync::Arc, time::Duration};

use base64::{Engine, prelude::BASE64_STANDARD};
use coracle_schema::{ApiError, Result, Tree, go::quote};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Endpoint, Review,
    admission::configured::{
        FailurePolicy,
        attempt::{Attempt, View},
        expressions::MatchConditions,
        matching::Criteria,
    },
    outbound::ClientConfig,
};

/// The most of a failed call's answer that is repeated.
const MAX_SHOWN_CHARACTERS: usize = 1024;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Webhook {
    pub name: String,
    client_config: ClientConfig,
    #[serde(flatten)]
    criteria: Criteria,
    match_conditions: MatchConditions,
    failure_policy: FailurePolicy,
    timeout_seconds: u64,
    admission_review_versions: Vec<String>,
    reinvocation_policy: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Answer {
    api_version: String,
    kind: String,
    response: Option<Response>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Response {
    uid: Option<String>,
    allowed: Option<bool>,
    status: Value,
    patch: Option<String>,
    patch_type: Option<String>,
    warnings: Option<Vec<String>>,
}

impl Webhook {
    pub fn is_reinvoked(&self) -> bool {
        self.reinvocation_policy == "IfNeeded"
    }

    /// The write in the version in which the webhook wants it, if it does.
    pub async fn wants(&self, attempt: Attempt<'_>) -> Result<Option<(Arc<Endpoint>, View)>> {
        let Some(endpoint) = self.criteria.find_match(attempt)? else { return Ok(None) };
        let view = attempt.view(&endpoint).await?;
        match self.match_conditions.hold(attempt, &view, &Value::Null) {
            Err(cause) if self.failure_policy == FailurePolicy::Fail => {
                Err(ApiError::forbidden(attempt.endpoint().subject(attempt.name()), cause))
            }
            holds => Ok((holds == Ok(true)).then_some((endpoint, view))),
        }
    }

    /// Asks the webhook, and gives its JSON patch if it has one.
    pub async fn call(&self, review: &Review<'_>, view: &View, is_mutating: bool) -> Result<Option<Vec<u8>>> {
        let verdict = self.exchange(review, view, is_mutating).await.and_then(|mut response| {
            review.request.warn(response.warnings.take().unwrap_or_default());
            if response.allowed == Some(true) {
                response.operations().map(Ok)
            } else {
                Ok(Err(self.denial(response.status)))
            }
        });
        verdict.unwrap_or_else(|cause| {
            let failure = format!("failed calling webhook {}: {cause}", quote(&self.name));
            if self.failure_policy == FailurePolicy::Fail {
                return Err(ApiError::internal(failure));
            }
            log::warn!("ignored by its failure policy: {failure:?}");
            Ok(None)
        })
    }

    async fn exchange(&self, review: &Review<'_>, view: &View, is_mutating: bool) -> Result<Response, String> {
        let mut versions = self.admission_review_versions.iter().map(String::as_str);
        let version = versions.find(|version| matches!(*version, "v1" | "v1beta1")).unwrap_or("v1");
        let (api_version, uid) = (format!("admission.k8s.io/{version}"), review.registry.random().uid());
        let mut body = json!({"kind": "AdmissionReview", "apiVersion": api_version, "request": view.request});
        body.set("request.uid", uid.as_str());
        body["request"]["object"] = view.object.clone();
        body["request"]["oldObject"] = view.old.clone();

        let answer = self.post(review, &body).await.map_err(|cause| format!("failed to call webhook: {cause}"))?;
        let response = match answer.response {
            None => Err("webhook response was absent".into()),
            // The older version takes the rest on trust.
            Some(response) if version == "v1beta1" => {
                let patch = response.patch.clone().filter(|_| is_mutating);
                Ok(Response { patch, patch_type: Some("JSONPatch".into()), ..response })
            }
            Some(Response { uid: found, .. }) if found.as_ref() != Some(&uid) => {
                Err(format!("expected response.uid={}, got {}", quote(&uid), quote(&found.unwrap_or_default())))
            }
            Some(_) if answer.api_version != api_version || answer.kind != "AdmissionReview" => Err(format!(
                "expected webhook response of {api_version}, Kind=AdmissionReview, got {}, Kind={}",
                if answer.api_version.is_empty() { "/" } else { &answer.api_version },
                answer.kind
            )),
            Some(response) => response.patch_fault(is_mutating).map_or(Ok(response), |fault| Err(fault.into())),
        };
        response.map_err(|fault| format!("received invalid webhook response: {fault}"))
    }

    async fn post(&self, Review { registry, .. }: &Review<'_>, body: &Value) -> Result<Answer, String> {
        let mut destination =
            registry.destination(&self.client_config, "https", 443).map_err(|error| error.to_string())?;
        let url = format!("{}?timeout={}s", cleaned(&destination.url), self.timeout_seconds);
        destination.url = url.parse().map_err(|error| format!("{error}"))?;
        let answer =
            registry.client().post_json(&destination, body.to_string(), Duration::from_secs(self.timeout_seconds));
        let answer = answer.await.map_err(|error| format!("Post {}: {error}", quote(&url)))?;
        if !answer.status().is_success() {
            let text: String = String::from_utf8_lossy(answer.body()).chars().take(MAX_SHOWN_CHARACTERS).collect();
            return Err(format!("the server answered {}: {}", answer.status(), quote(text.trim())));
        }
        serde_json::from_slice(answer.body()).map_err(|error| format!("json parse error: {error}"))
    }

    fn denial(&self, status: Value) -> ApiError {
        let (error, denied) =
            (ApiError::from_status(&status), format!("admission webhook {} denied the request", quote(&self.name)));
        let message = match [status.text("message"), status.text("reason")].into_iter().find(|text| !text.is_empty()) {
            Some(why) => format!("{denied}: {why}"),
            None => format!("{denied} without explanation"),
        };
        ApiError { message, code: if (400..1000).contains(&error.code) { error.code } else { 400 }, ..error }
    }
}

/// A URL without doubled slashes, which the real server drops and envtest's URLs have.
fn cleaned(url: &http::Uri) -> String {
    let path = url.path().split('/').filter(|segment| !segment.is_empty()).collect::<Vec<_>>().join("/");
    let authority = url.authority().map_or("", |authority| authority.as_str());
    format!("{}://{authority}/{path}", url.scheme_str().unwrap_or_default())
}

impl Response {
    fn patch_fault(&self, is_mutating: bool) -> Option<&'static str> {
        match (is_mutating, self.patch.as_ref().is_some_and(|patch| !patch.is_empty()), self.patch_type.is_some()) {
            (_, false, false) | (true, true, true) => None,
            (true, true, false) => Some("webhook returned response.patch but not response.patchType"),
            (true, false, true) => Some("webhook returned response.patchType but not response.patch"),
            (false, true, _) => Some("validating webhook may not return response.patch"),
            (false, false, true) => Some("validating webhook may not return response.patchType"),
        }
    }

    /// The patch, unless it has no operations.
    fn operations(self) -> Result<Option<Vec<u8>>, String> {
        let Some(patch) = self.patch.filter(|patch| !patch.is_empty()) else { return Ok(None) };
        let undecodable =
            |cause: &dyn std::error::Error| format!("received undecodable patch in webhook response: {cause}");
        let patch = BASE64_STANDARD.decode(patch).map_err(|error| undecodable(&error))?;
        let operations: Option<Vec<Value>> = serde_json::from_slice(&patch).map_err(|error| undecodable(&error))?;
        match self.patch_type.unwrap_or_default().as_str() {
            _ if operations.is_none_or(|operations| operations.is_empty()) => Ok(None),
            "JSONPatch" => Ok(Some(patch)),
            other => Err(format!("unsupported patch type {}", quote(other))),
        }
    }
}
