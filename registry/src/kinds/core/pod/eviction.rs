//! Eviction: a delete that a PodDisruptionBudget may refuse.

use std::sync::Arc;

use async_trait::async_trait;
use coracle_schema::{
    ApiError, Kind, Object, Reason, Result, Subject, Tree,
    catalogue::policy_v1,
    check::FieldError,
    conditions,
    selector::LabelSelector,
    time::{self, Time},
};
use serde_json::json;

use super::has_ended;
use crate::{Action, Context, DeleteOptions, Record, Registry, Request, Subresource, kinds::allow_disruptions};

const KIND: Kind = Kind::built_in("policy/v1", "Eviction", &policy_v1::EVICTION);
const UNSAFE_OPTION: &str = "deleteOptions.ignoreStoreReadErrorWithClusterBreakingPotential";
/// How many evictions a budget may hold that its controller has not yet seen.
const MAX_UNCONFIRMED: usize = 2000;

pub(super) fn subresource() -> Subresource {
    Subresource::Action(KIND, Arc::new(Evict))
}

struct Evict;

#[async_trait]
impl Action for Evict {
    async fn perform(&self, eviction: Object, Context { registry, request }: Context<'_>) -> Result<Option<Object>> {
        let name = eviction.meta().name();
        if request.name != name {
            return Err(ApiError::bad_request("name in URL does not match name in Eviction object"));
        }
        if eviction.flag(UNSAFE_OPTION) {
            let fault = FieldError::invalid(
                UNSAFE_OPTION,
                true,
                "can not be set for pod eviction, try after removing the option",
            );
            return Err(ApiError::invalid(Subject { group: "policy", kind: "Eviction", name }, &[fault]));
        }
        let mut of_pod = request.redirect(registry.endpoint("v1", "pods")?, &request.namespace, name);
        of_pod.dry_run |= eviction.has("deleteOptions.dryRun");
        let record = registry.load(&of_pod).await?;
        let pod = record.object()?;
        let disrupts = !has_ended(&pod) && pod.text("status.phase") != "Pending" && !record.is_deleting();
        if disrupts && let Some(budget) = budget_of(registry, &record)? {
            spend(registry, &of_pod, &budget, &pod).await?;
        }
        delete(registry, &of_pod, DeleteOptions::from_tree(eviction.at("deleteOptions"))).await?;
        Ok(None)
    }
}

fn budget_of(registry: &Registry, pod: &Record) -> Result<Option<Object>> {
    let mut found = None;
    for budget in registry.peek_all("policy/v1", "poddisruptionbudgets", pod.namespace()) {
        let budget = budget.object()?;
        let selector = LabelSelector::from_structured(budget.at("spec.selector"));
        let covers =
            budget.has("spec.selector") && selector.is_ok_and(|selector| selector.matches(|key| pod.label(key)));
        if covers && found.replace(budget).is_some() {
            return Err(ApiError::new(
                Reason::Unknown,
                "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.",
            ));
        }
    }
    Ok(found)
}

/// Takes one disruption from a budget, unless the Pod is not ready and so counts for nothing.
async fn spend(registry: &Registry, of_pod: &Request, budget: &Object, pod: &Object) -> Result<()> {
    let is_healthy = (1..=budget.int("status.currentHealthy")).contains(&budget.int("status.desiredHealthy"));
    if !conditions::is_true(pod, "Ready")
        && (is_healthy || budget.text("spec.unhealthyPodEvictionPolicy") == "AlwaysAllow")
    {
        return Ok(());
    }
    let mut request =
        registry.request("policy/v1", "poddisruptionbudgets/status", &of_pod.namespace, budget.meta().name())?;
    (request.dry_run, request.field_manager) = (of_pod.dry_run, "kube-apiserver".into());
    registry.modify(&request, |budget| take_one(budget, &of_pod.name, registry.clock().now())).await.map(drop)
}

fn take_one(budget: &mut Object, pod: &str, now: Time) -> Result<()> {
    let (name, status) = (budget.meta().name(), budget.at("status"));
    let refusal = |why: &str| {
        ApiError::new(Reason::TooManyRequests, "Cannot evict pod as it would violate the pod's disruption budget.")
            .with_cause("DisruptionBudget", format_args!("The disruption budget {name} {why}"), "")
    };
    let allowed = status.int("disruptionsAllowed");
    if status.int("observedGeneration") < budget.meta().generation() {
        return Err(refusal("is still being processed by the server.").retry_after(10));
    } else if status.entries("disruptedPods").count() > MAX_UNCONFIRMED {
        let subject = Subject { group: "policy", kind: "poddisruptionbudget", name };
        return Err(ApiError::forbidden(
            subject,
            "DisruptedPods map too big - too many evictions not confirmed by PDB controller",
        ));
    } else if allowed == 0 {
        let (needed, healthy) = (status.int("desiredHealthy"), status.int("currentHealthy"));
        return Err(refusal(&format!("needs {needed} healthy pods and has {healthy} currently")));
    }
    match allowed - 1 {
        0 => allow_disruptions(budget, 0, now),
        left => budget.set("status.disruptionsAllowed", left),
    }
    budget.set_entry("status.disruptedPods", pod, time::seconds(now));
    Ok(())
}

/// The Pod first gets a condition that says why it goes.
async fn delete(registry: &Registry, of_pod: &Request, mut options: DeleteOptions) -> Result<()> {
    if !of_pod.dry_run {
        let resource = of_pod.resource()?;
        let mark = |pod: &mut Object| {
            options.preconditions.require(resource, &Record::transient(pod, &resource.kind))?;
            let condition = json!({
                "type": "DisruptionTarget", "status": "True", "lastProbeTime": null,
                "reason": "EvictionByEvictionAPI", "message": "Eviction API: evicting",
            });
            conditions::set(pod, condition, registry.clock().now());
            Ok(())
        };
        let marked = registry.rewrite(of_pod, mark).await?;
        let version = &mut options.preconditions.resource_version;
        *version = version.as_ref().map(|_| marked.revision().to_string());
    }
    registry.delete(of_pod, &options).await.map(drop)
}
