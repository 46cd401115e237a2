//! A Fault's spec: which requests it is for, and the Status that it answers with.

use std::time::Duration;

use coracle_api::Attempt;
use coracle_registry::MODIFIED;
use coracle_schema::{ApiError, Reason, Subject};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use crate::kind::{GROUP, duration};

pub(super) const WRITES: [&str; 5] = ["create", "delete", "deletecollection", "patch", "update"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Spec {
    #[serde(rename = "match")]
    pub target: Match,
    pub skip: u64,
    pub times: Option<u64>,
    pub percent: Option<u8>,
    pub seed: u64,
    #[serde(deserialize_with = "length")]
    pub delay: Option<Duration>,
    pub error: Option<Failure>,
    pub watch: Option<WatchFault>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Match {
    verbs: Vec<String>,
    api_groups: Vec<String>,
    resources: Vec<String>,
    namespaces: Vec<String>,
    names: Vec<String>,
    users: Vec<String>,
    pub controllers: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Failure {
    code: u16,
    reason: Option<String>,
    message: Option<String>,
    retry_after_seconds: Option<u32>,
    pub after_write: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WatchFault {
    pub drop: bool,
    pub expire: bool,
    #[serde(deserialize_with = "length")]
    pub lag: Option<Duration>,
}

fn length<'de, D: Deserializer<'de>>(text: D) -> Result<Option<Duration>, D::Error> {
    Ok(duration(&String::deserialize(text)?))
}

impl Spec {
    pub fn is_after_write(&self) -> bool {
        self.error.as_ref().is_some_and(|failure| failure.after_write)
    }

    pub fn matches(&self, attempt: &Attempt) -> bool {
        let Match { verbs, api_groups, resources, namespaces, names, users, controllers } = &self.target;
        let user = attempt.user.as_ref().map_or("", |user| &user.name);
        let lists = [
            (verbs, &*attempt.verb),
            (api_groups, &attempt.group),
            (namespaces, &attempt.namespace),
            (names, &attempt.name),
            (users, user),
        ];
        can_be_hit(attempt)
            && controllers.is_empty()
            && (!self.is_after_write() || WRITES.contains(&&*attempt.verb))
            && lists.iter().all(|(list, own)| list.is_empty() || list.iter().any(|item| item == "*" || item == own))
            && (resources.is_empty() || resources.iter().any(|pattern| covers(pattern, &attempt.endpoint)))
    }
}

/// Whether a request is for one of the cluster's resources, and not for a control or another path.
pub(super) fn can_be_hit(attempt: &Attempt) -> bool {
    !attempt.endpoint.is_empty() && attempt.group != GROUP
}

/// Whether a resource as a Role names it stands for an endpoint.
pub(super) fn covers(pattern: &str, endpoint: &str) -> bool {
    let is_subresource = |wanted| endpoint.split_once('/').is_some_and(|(_, own)| own == wanted);
    pattern == "*" || pattern == endpoint || pattern.strip_prefix("*/").is_some_and(is_subresource)
}

impl Failure {
    /// Where clients match on the real server's words, it has them. Otherwise it names its fault.
    pub fn refusal(&self, fault: &str, attempt: &Attempt) -> ApiError {
        let plural = attempt.endpoint.split('/').next().unwrap_or_default();
        let subject = Subject { group: &attempt.group, kind: plural, name: &attempt.name };
        let why = format!("injected by the Fault {fault:?}");
        let usual = match self.code {
            400 => ApiError::bad_request(why),
            401 => ApiError::new(Reason::Unauthorized, "Unauthorized"),
            403 => ApiError::forbidden(subject, why),
            404 => ApiError::not_found(subject),
            405 => ApiError::new(Reason::MethodNotAllowed, why),
            409 if self.reason.as_deref() == Some("AlreadyExists") => ApiError::already_exists(subject),
            409 => ApiError::conflict(subject, MODIFIED),
            410 => ApiError::new(Reason::Expired, why),
            413 => ApiError::new(Reason::RequestEntityTooLarge, why),
            422 => ApiError::new(Reason::Invalid, why),
            429 => ApiError::new(Reason::TooManyRequests, "Too many requests, please try again later.").retry_after(1),
            500 => ApiError::internal(why),
            503 => ApiError::new(Reason::ServiceUnavailable, why),
            504 => ApiError::new(Reason::Timeout, "Timeout: request did not complete within the allotted timeout"),
            code => ApiError { code, ..ApiError::new(Reason::Unknown, why) },
        };
        let mut status = json!(usual);
        for (field, own) in [("reason", &self.reason), ("message", &self.message)] {
            own.iter().for_each(|text| status[field] = text.as_str().into());
        }
        self.retry_after_seconds.into_iter().fold(ApiError::from_status(&status), ApiError::retry_after)
    }
}
