//! ValidatingAdmissionPolicy: judges a write by each policy that matches it, once for each binding and parameter.

mod params;
mod program;

use async_trait::async_trait;
use coracle_schema::{ApiError, Object, Reason, Result};
pub(in crate::admission) use params::ParamAccess;
use params::ParamRef;
use program::{Failure, Policy};
use serde::Deserialize;
use serde_json::Value;

use super::{Compiled, FailurePolicy, GROUP, attempt::Attempt, expressions::Inputs, find, matching::Criteria};
use crate::{Admission, Review};

const POLICIES: &str = "validatingadmissionpolicies";
const BINDINGS: &str = "validatingadmissionpolicybindings";

pub(in crate::admission) struct ValidatingAdmissionPolicy {
    policies: Compiled<Stored<Policy>>,
    bindings: Compiled<Stored<Binding>>,
}

#[derive(Deserialize)]
struct Stored<T> {
    spec: T,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Binding {
    policy_name: String,
    param_ref: Option<ParamRef>,
    match_resources: Criteria,
    validation_actions: Vec<String>,
}

impl Default for ValidatingAdmissionPolicy {
    fn default() -> Self {
        Self { policies: Compiled::new(POLICIES), bindings: Compiled::new(BINDINGS) }
    }
}

#[async_trait]
impl Admission for ValidatingAdmissionPolicy {
    /// No policy can lock itself in, or stand between a client and the reviews of its own rights.
    fn handles(&self, review: &Review<'_>) -> bool {
        let endpoint = &review.request.endpoint;
        let is_exempt = match endpoint.group() {
            GROUP => [POLICIES, BINDINGS].contains(&endpoint.plural()),
            group => matches!(group, "authentication.k8s.io" | "authorization.k8s.io"),
        };
        !is_exempt && !self.bindings.is_empty(review.registry)
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        let (policies, bindings) = (self.policies.current(review.registry), self.bindings.current(review.registry));
        let (attempt, mut denial) = (Attempt::new(review, object), None);
        for (record, binding) in bindings.iter() {
            let Some((_, policy)) = find(&policies, &binding.spec.policy_name) else { continue };
            let bound = Bound { policy: &policy.spec, binding: &binding.spec, name: record.name() };
            denial = denial.or(bound.judge(attempt).await?);
        }
        let Some((reason, message)) = denial else { return Ok(()) };
        let error = review.forbid(object, &message).with_cause("", message, "");
        Err(ApiError { reason, code: reason.code(), ..error })
    }
}

/// A policy together with one of its bindings.
struct Bound<'a> {
    policy: &'a Policy,
    binding: &'a Binding,
    name: &'a str,
}

impl Bound<'_> {
    /// Gives the first denial, and adds the warnings to the request.
    async fn judge(&self, attempt: Attempt<'_>) -> Result<Option<(Reason, String)>> {
        let Self { policy, binding, name } = self;
        let title = format!("ValidatingAdmissionPolicy '{}'", binding.policy_name);
        let both = format!("{title} with binding '{name}'");
        let misconfigured = |who: &str, part: &str, cause: String| {
            let message = format!("{who} denied request: failed to configure {part}: {cause}");
            Ok((policy.failure_policy == FailurePolicy::Fail).then_some((Reason::Invalid, message)))
        };
        let endpoint = match policy.criteria.find_match(attempt) {
            Ok(Some(endpoint)) => endpoint,
            Ok(None) => return Ok(None),
            Err(error) => return misconfigured(&title, "policy", error.message),
        };
        let source = match policy.param_kind.as_ref().map(|kind| kind.resolve(attempt.review.registry)).transpose() {
            Ok(source) => source,
            Err(cause) => return misconfigured(&title, "policy", cause),
        };
        let params = match (binding.match_resources.allows(attempt), source.zip(binding.param_ref.as_ref())) {
            (Ok(false), _) => return Ok(None),
            (Ok(true), Some((source, reference))) => reference.collect(&source, attempt),
            (Ok(true), None) => Ok(vec![Value::Null]),
            (Err(error), _) => Err(error.message),
        };
        let (params, view) = match (params, attempt.view(&endpoint).await) {
            (Ok(params), Ok(view)) => (params, view),
            (Err(cause), _) | (_, Err(ApiError { message: cause, .. })) => {
                return misconfigured(&both, "binding", cause);
            }
        };
        let is_inside = !attempt.namespace().is_empty() && !attempt.is_of_namespace();
        let namespace = if is_inside { attempt.stored_namespace()?.object()?.into() } else { Value::Null };

        let takes = |action: &str| binding.validation_actions.iter().any(|own| own == action);
        let mut denial = None;
        for params in &params {
            for failure in policy.failures(Inputs { attempt, view: &view, params, namespace: &namespace }) {
                let Failure { reason, message, always_denies } = failure;
                if takes("Audit") {
                    log::info!("validation failed for {both}: {message:?}");
                }
                if always_denies || takes("Deny") {
                    denial.get_or_insert_with(|| (reason, format!("{both} denied request: {message}")));
                } else if takes("Warn") {
                    attempt.review.request.warn([format!("Validation failed for {both}: {message}")]);
                }
            }
        }
        Ok(denial)
    }
}
