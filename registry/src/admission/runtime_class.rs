//! A Pod gets the overhead and the placement of its RuntimeClass.

use async_trait::async_trait;
use coracle_schema::{ApiError, Object, Reason, Result, Tree, go::quote, tree::is_zero};
use serde_json::Value;

use super::{Admission, Operation, Review};
use crate::kinds::pod_spec::resources::{amounts, round};

const OVERHEAD: &str = "spec.overhead";
/// Each toleration is compared with every other.
const MAX_MERGED_TOLERATIONS: usize = 256;

pub(super) struct RuntimeClass;

#[async_trait]
impl Admission for RuntimeClass {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Create, "", "pods")
    }

    async fn mutate(&self, pod: &mut Object, review: &Review<'_>) -> Result<()> {
        let class = class_of(pod, review)?;
        if let Some(overhead) = class.get("overhead") {
            if !is_zero(pod.at(OVERHEAD)) {
                require_overhead(pod, overhead, review)?;
            }
            pod.set(OVERHEAD, overhead.at("podFixed").clone());
        }
        class.get("scheduling").map_or(Ok(()), |scheduling| confine(pod, scheduling, review))
    }

    async fn validate(&self, pod: &Object, review: &Review<'_>) -> Result<()> {
        match class_of(pod, review)?.get("overhead") {
            Some(overhead) => require_overhead(pod, overhead, review),
            None if pod.has(OVERHEAD) => Err(review
                .forbid(pod, "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead")),
            None => Ok(()),
        }
    }
}

/// A Pod that names no class has an empty one.
fn class_of(pod: &Object, review: &Review<'_>) -> Result<Object> {
    let Some(name) = pod.at("spec.runtimeClassName").as_str() else { return Ok(Object::default()) };
    match review.registry.peek("node.k8s.io/v1", "runtimeclasses", "", name) {
        Some(class) => class.object().map(|mut class| {
            round(&mut class, "overhead.podFixed");
            class
        }),
        None if name.is_empty() => Err(ApiError::new(Reason::Unknown, "resource name may not be empty")),
        None => Err(review.forbid(pod, format_args!("pod rejected: RuntimeClass {} not found", quote(name)))),
    }
}

fn require_overhead(pod: &Object, overhead: &Value, review: &Review<'_>) -> Result<()> {
    if amounts(pod.at(OVERHEAD)) == amounts(overhead.at("podFixed")) {
        return Ok(());
    }
    Err(review.forbid(pod, "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead"))
}

fn confine(pod: &mut Object, scheduling: &Value, review: &Review<'_>) -> Result<()> {
    for (key, value) in scheduling.entries("nodeSelector") {
        if let Some(own) = pod.at("spec.nodeSelector").get(key).filter(|own| *own != value) {
            let (value, own) = (value.text(""), own.text(""));
            let why = format!(
                "conflict: runtimeClass.scheduling.nodeSelector[{key}] = {value}; pod.spec.nodeSelector[{key}] = {own}"
            );
            return Err(review.forbid(pod, why));
        }
        pod.set_entry("spec.nodeSelector", key, value.clone());
    }
    let all: Vec<_> = pod.items("spec.tolerations").iter().chain(scheduling.items("tolerations")).collect();
    if all.len() > MAX_MERGED_TOLERATIONS {
        let why =
            format_args!("a Pod and its RuntimeClass may have {MAX_MERGED_TOLERATIONS} tolerations together at most");
        return Err(review.forbid(pod, why));
    }
    let merged = without_redundant(&all);
    pod.set("spec.tolerations", merged);
    Ok(())
}

/// Leaves out each toleration that another one covers. Of equal ones, the first stays.
fn without_redundant(tolerations: &[&Value]) -> Vec<Value> {
    let mut kept = Vec::new();
    for (index, &toleration) in tolerations.iter().enumerate() {
        let mut later = tolerations.iter().skip(index + 1).copied().filter(|later| *later != toleration);
        if !kept.iter().any(|wider| covers(wider, toleration)) && !later.any(|wider| covers(wider, toleration)) {
            kept.push(toleration.clone());
        }
    }
    kept
}

fn covers(wide: &Value, narrow: &Value) -> bool {
    let (same, any_value) = (|field| wide.text(field) == narrow.text(field), wide.text("operator") == "Exists");
    let seconds = |toleration: &Value| toleration.at("tolerationSeconds").as_i64().unwrap_or(i64::MAX);
    wide == narrow
        || (same("key") || any_value && !wide.has("key"))
            && (same("effect") || !wide.has("effect"))
            && (any_value || narrow.text("operator") == "Equal" && same("value"))
            && seconds(narrow) <= seconds(wide)
}
