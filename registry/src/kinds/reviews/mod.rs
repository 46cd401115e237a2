//! The kinds that ask who someone is or what they may do, and store nothing.

mod access;
mod identity;
mod token_request;

use std::sync::Arc;

use coracle_schema::{
    Kind, Scope,
    catalogue::{authentication_v1, authorization_v1},
};
pub use token_request::subresource as token_request;

use self::access::{AccessReview, RulesReview};
use crate::{Action, ActionResource};

const AUTHENTICATION: &str = "authentication.k8s.io/v1";
const AUTHORIZATION: &str = "authorization.k8s.io/v1";

pub fn resources() -> [ActionResource; 6] {
    let [who, what] =
        [AUTHENTICATION, AUTHORIZATION].map(|version| move |name, schema| Kind::built_in(version, name, schema));
    let local = what("LocalSubjectAccessReview", &authorization_v1::LOCAL_SUBJECT_ACCESS_REVIEW);
    let own = what("SelfSubjectAccessReview", &authorization_v1::SELF_SUBJECT_ACCESS_REVIEW);
    let rules = what("SelfSubjectRulesReview", &authorization_v1::SELF_SUBJECT_RULES_REVIEW);
    [
        review(
            who("SelfSubjectReview", &authentication_v1::SELF_SUBJECT_REVIEW),
            "selfsubjectreviews",
            identity::SelfReview,
        ),
        review(who("TokenReview", &authentication_v1::TOKEN_REVIEW), "tokenreviews", identity::TokenReview),
        ActionResource { scope: Scope::Namespaced, ..review(local, "localsubjectaccessreviews", AccessReview::Local) },
        review(own, "selfsubjectaccessreviews", AccessReview::Own),
        review(rules, "selfsubjectrulesreviews", RulesReview),
        review(
            what("SubjectAccessReview", &authorization_v1::SUBJECT_ACCESS_REVIEW),
            "subjectaccessreviews",
            AccessReview::Anyones,
        ),
    ]
}

fn review(kind: Kind, plural: &'static str, action: impl Action) -> ActionResource {
    ActionResource { kind, plural, scope: Scope::Cluster, short_names: Vec::new(), action: Arc::new(action) }
}
