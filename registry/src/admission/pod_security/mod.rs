//! Pod Security: a namespace's labels say how much its Pods are allowed.

mod baseline;
mod controls;
mod policy;
mod restricted;

use std::collections::{BTreeMap, HashSet};

use async_trait::async_trait;
use coracle_schema::{ApiError, Object, Result, Subject, Tree, go::quote};
use serde_json::Value;

use self::{
    controls::{Violation, violations},
    policy::{Level, Policy, Standard, label_errors},
};
use super::{Admission, Operation, Review};
use crate::{Record, kinds::pod_spec::containers};

/// How many of a namespace's Pods are held against a new standard.
const MAX_EXISTING_PODS: usize = 3000;

/// What a write means to this step.
enum Target {
    Namespace,
    Pod,
    /// An object with a template at this path. It gets a warning at most.
    Template(&'static str),
}

impl Target {
    fn of(review: &Review<'_>) -> Option<Self> {
        let endpoint = &review.request.endpoint;
        Some(match (endpoint.group(), endpoint.name.as_str()) {
            ("", "namespaces") => Self::Namespace,
            ("", "pods" | "pods/ephemeralcontainers" | "pods/resize") => Self::Pod,
            ("", "podtemplates") => Self::Template("template"),
            ("", "replicationcontrollers")
            | ("apps", "daemonsets" | "deployments" | "replicasets" | "statefulsets")
            | ("batch", "jobs") => Self::Template("spec.template"),
            ("batch", "cronjobs") => Self::Template("spec.jobTemplate.spec.template"),
            _ => return None,
        })
    }
}

pub(super) struct PodSecurity;

#[async_trait]
impl Admission for PodSecurity {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.operation != Operation::Delete && Target::of(review).is_some()
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        match Target::of(review) {
            Some(Target::Namespace) => review_namespace(object, review),
            Some(Target::Pod) => review_pod(object, review),
            Some(Target::Template(path)) => {
                warn(object.at(path), policy_in_force(review).warn, review);
                Ok(())
            }
            None => Ok(()),
        }
    }
}

fn policy_in_force(review: &Review<'_>) -> Policy {
    let namespace = review.registry.peek("v1", "namespaces", "", &review.request.namespace);
    Policy::of(|key| namespace.as_ref()?.label(key))
}

fn review_pod(pod: &Object, review: &Review<'_>) -> Result<()> {
    fn images(pod: &Object) -> impl Iterator<Item = &str> {
        containers(pod.at("spec")).map(|container| container.text("image"))
    }
    // A Pod that predates the policy can still be labelled, scheduled and deleted.
    if review.old.is_some_and(|old| images(pod).eq(images(old))) {
        return Ok(());
    }
    let policy = policy_in_force(review);
    if let Some(verdict) = verdict(pod, policy.enforce) {
        return Err(review.forbid(pod, format_args!("violates {verdict}")));
    }
    warn(pod, policy.warn, review);
    Ok(())
}

fn warn(pod: &Value, standard: Standard, review: &Review<'_>) {
    if let Some(verdict) = verdict(pod, standard) {
        review.request.warn([format!("would violate {verdict}")]);
    }
}

/// The standard and each way in which a Pod or a template breaks it, if it does.
fn verdict(pod: &Value, standard: Standard) -> Option<String> {
    let describe = |Violation { reason, detail }| format!("{reason} ({detail})");
    let violations: Vec<_> = violations(pod, standard).map(describe).collect();
    (!violations.is_empty()).then(|| format!(r#"PodSecurity "{standard}": {}"#, violations.join(", ")))
}

fn review_namespace(namespace: &Object, review: &Review<'_>) -> Result<()> {
    let (name, errors) = (namespace.meta().name(), label_errors(namespace));
    if review.old.is_none_or(|old| label_errors(old) != errors) {
        ApiError::unless_valid(Subject { group: "", kind: "Namespace", name }, &errors)?;
    }
    let Some(old) = review.old else { return Ok(()) };
    let [now, before] = [namespace, old].map(|namespace| Policy::of(|key| namespace.meta().label(key)).enforce);
    if now.level != Level::Privileged && (now.level > before.level || now.version != before.version) {
        review.request.warn(existing_pod_warnings(review.registry.peek_all("v1", "pods", name), name, now)?);
    }
    Ok(())
}

fn existing_pod_warnings(mut pods: Vec<Record>, namespace: &str, standard: Standard) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    if pods.len() > MAX_EXISTING_PODS {
        let total = pods.len();
        warnings.push(format!(
            "new PodSecurity enforce level only checked against the first {MAX_EXISTING_PODS} of {total} existing pods"
        ));
        pods = distinct_pods_first(pods).take(MAX_EXISTING_PODS).collect();
    }

    let mut by_reasons = BTreeMap::<_, Vec<_>>::new();
    for pod in &pods {
        let reasons: Vec<_> = violations(&*pod.object()?, standard).map(|violation| violation.reason).collect();
        if !reasons.is_empty() {
            by_reasons.entry(reasons.join(", ")).or_default().push(pod.name());
        }
    }
    if !by_reasons.is_empty() {
        let namespace = quote(namespace);
        warnings.push(format!(
            r#"existing pods in namespace {namespace} violate the new PodSecurity enforce level "{standard}""#
        ));
    }
    let mut groups: Vec<_> =
        by_reasons.iter().map(|(reasons, names)| format!("{}: {reasons}", some_of(names))).collect();
    groups.sort();
    warnings.extend(groups);
    Ok(warnings)
}

/// Replicas are alike, so all but one of each controller's can wait.
fn distinct_pods_first(pods: Vec<Record>) -> impl Iterator<Item = Record> {
    let mut controllers = HashSet::new();
    let (distinct, replicas): (Vec<_>, Vec<_>) = pods.into_iter().partition(|pod| {
        let controller = pod.owners().iter().find(|owner| owner.controller == Some(true));
        controller.is_none_or(|controller| controllers.insert(controller.uid.clone()))
    });
    distinct.into_iter().chain(replicas)
}

fn some_of(names: &[&str]) -> String {
    let first = names.iter().min().copied().unwrap_or_default();
    match names.len() {
        ..=1 => first.into(),
        2 => format!("{first} (and 1 other pod)"),
        count => format!("{first} (and {} other pods)", count - 1),
    }
}
