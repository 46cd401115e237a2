//! The objects that a binding gives its policy as `params`, and who may name them.

use std::sync::Arc;

use async_trait::async_trait;
use coracle_schema::{
    ApiError, Object, Result, Scope, Tree,
    check::{FieldError, Problem},
    split_api_version,
};
use serde::Deserialize;
use serde_json::Value;

use super::{BINDINGS, POLICIES};
use crate::{
    Access, AccessTarget, Admission, Endpoint, Operation, Record, Registry, Review,
    admission::configured::{API_VERSION, GROUP, attempt::Attempt, matching::Selector},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ParamKind {
    api_version: String,
    kind: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ParamRef {
    name: String,
    namespace: String,
    selector: Option<Selector>,
    parameter_not_found_action: String,
}

impl ParamKind {
    pub fn resolve(&self, registry: &Registry) -> Result<Arc<Endpoint>, String> {
        registry.storage_map().endpoint_for_kind(&self.api_version, &self.kind).cloned().ok_or_else(|| {
            let (group, version) = split_api_version(&self.api_version);
            format!("failed to find resource referenced by paramKind: '{group}/{version}, Kind={}'", self.kind)
        })
    }
}

impl ParamRef {
    pub fn collect(&self, source: &Endpoint, attempt: Attempt<'_>) -> Result<Vec<Value>, String> {
        let namespace = match (source.scope, self.namespace.as_str(), attempt.namespace()) {
            (Scope::Cluster, "", _) => Ok(""),
            (Scope::Cluster, ..) => Err("paramRef.namespace must not be provided for a cluster-scoped `paramKind`"),
            (_, "", "") => {
                Err("cannot use namespaced paramRef in policy binding that matches cluster-scoped resources")
            }
            (_, "", namespace) | (_, namespace, _) => Ok(namespace),
        }?;
        let registry = attempt.review.registry;
        let found: Vec<_> = match &self.selector {
            Some(Selector(labels)) => {
                let all = registry.peek_all(&source.api_version, &source.name, namespace);
                all.into_iter().filter(|record| labels.matches(|key| record.label(key))).collect()
            }
            None => registry.peek(&source.api_version, &source.name, namespace, &self.name).into_iter().collect(),
        };
        if found.is_empty() && self.parameter_not_found_action == "Deny" {
            return Err("no params found for policy binding with `Deny` parameterNotFoundAction".into());
        }
        found.iter().map(|record| record.object().map(Value::from).map_err(|error| error.message)).collect()
    }
}

/// A policy could leak its parameters, so whoever writes it or its binding must be allowed to read them.
pub(in crate::admission) struct ParamAccess;

#[async_trait]
impl Admission for ParamAccess {
    fn handles(&self, review: &Review<'_>) -> bool {
        let writes =
            |endpoint| review.is(Operation::Create, GROUP, endpoint) || review.is(Operation::Update, GROUP, endpoint);
        writes(POLICIES) || writes(BINDINGS)
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        let (registry, user, is_policy) =
            (review.registry, &review.request.user, review.request.endpoint.name == POLICIES);
        let field = if is_policy { "spec.paramKind" } else { "spec.paramRef" };
        let is_kept = |old: &Object| [field, "spec.policyName"].iter().all(|path| old.at(path) == object.at(path));
        if !object.has(field) || review.old.is_some_and(is_kept) {
            return Ok(());
        }
        let bound = registry.peek(API_VERSION, POLICIES, "", object.text("spec.policyName"));
        let bound = bound.as_ref().map(Record::object).transpose()?;
        let policy = if is_policy { Some(object) } else { bound.as_ref() };
        let kind = policy.and_then(|policy| ParamKind::deserialize(policy.at("spec.paramKind")).ok());
        let source = kind.and_then(|kind| kind.resolve(registry).ok());
        let or_any = |path| Some(object.text(path)).filter(|text| !text.is_empty()).unwrap_or("*");
        let (group, endpoint) = source.as_ref().map_or(("*", "*"), |source| (source.group(), source.plural()));
        let (namespace, name) = (or_any("spec.paramRef.namespace"), or_any("spec.paramRef.name"));
        let verb = if object.has("spec.paramRef.selector") { "list" } else { "get" };
        let target = AccessTarget::Resource { group, endpoint, namespace, name };
        registry.authorize(user, Access { verb, target }).map_err(|refusal| {
            ApiError::invalid(object.subject(), &[FieldError::new(Problem::Forbidden, field, refusal)])
        })
    }
}
