//! Binding: how a scheduler assigns a Pod to a node.

use std::sync::Arc;

use async_trait::async_trait;
use coracle_schema::{
    ApiError, Kind, Object, Reason, Result, Scope, Subject, Tree,
    catalogue::core_v1,
    check::check,
    go::quote,
    status::aggregate,
    time::{self, Time},
};

use super::scheduled_condition;
use crate::{Action, ActionResource, Context, Request, Subresource};

const KIND: Kind = Kind::built_in("v1", "Binding", &core_v1::BINDING);

/// The `bindings` resource, which takes the Pod's name from the body.
pub fn bindings() -> ActionResource {
    let action = Arc::new(Bind);
    ActionResource { kind: KIND, plural: "bindings", scope: Scope::Namespaced, short_names: Vec::new(), action }
}

pub(super) fn subresource() -> Subresource {
    Subresource::Action(KIND, Arc::new(Bind))
}

struct Bind;

#[async_trait]
impl Action for Bind {
    async fn perform(&self, binding: Object, Context { registry, request }: Context<'_>) -> Result<Option<Object>> {
        let name = binding.meta().name();
        if request.endpoint.subresource().is_some() && request.name != name {
            return Err(ApiError::bad_request("name in URL does not match name in Binding object"));
        }
        validate(&binding)?;
        let of_pod = request.redirect(registry.endpoint("v1", "pods")?, &request.namespace, name);
        let change = |pod: &mut Object| {
            require_same_pod(pod, &binding, &of_pod)?;
            bind(pod, &binding, registry.clock().now())
        };
        registry.rewrite(&of_pod, change).await?;
        Ok(None)
    }
}

/// The real server answers with a bare error here, and not with a list of causes.
fn validate(binding: &Object) -> Result<()> {
    let errors = check(binding, |binding| {
        let kind = binding.field("target.kind");
        kind.when(!matches!(kind.text(""), "" | "Node")).unsupported(&["Node", "<empty>"]);
        binding.field("target.name").required();
    });
    if errors.is_empty() { Ok(()) } else { Err(ApiError::new(Reason::Unknown, aggregate(&errors))) }
}

fn require_same_pod(pod: &Object, binding: &Object, request: &Request) -> Result<()> {
    for (what, path) in [("UID", "metadata.uid"), ("ResourceVersion", "metadata.resourceVersion")] {
        if binding.has(path) && binding.at(path) != pod.at(path) {
            return Err(request.unmet_precondition(what, binding.text(path), pod.text(path)));
        }
    }
    Ok(())
}

fn bind(pod: &mut Object, binding: &Object, now: Time) -> Result<()> {
    let name = binding.meta().name();
    if let Some(why) = obstacle(pod) {
        return Err(ApiError::conflict(
            Subject { group: "", kind: "pods/binding", name },
            format_args!("pod {name} {why}"),
        ));
    }
    pod.set("spec.nodeName", binding.text("target.name"));
    binding.meta().annotations().for_each(|(key, value)| pod.set_annotation(key, value));

    let scheduled = scheduled_condition("True", &time::seconds(now).into());
    match pod.items_mut("status.conditions").iter_mut().find(|condition| condition.text("type") == "PodScheduled") {
        Some(held) if held.text("status") == "True" => {
            *held = scheduled_condition("True", held.at("lastTransitionTime"))
        }
        Some(held) => *held = scheduled,
        None => pod.push("status.conditions", scheduled),
    }
    Ok(())
}

fn obstacle(pod: &Object) -> Option<String> {
    if pod.meta().is_deleting() {
        Some("is being deleted, cannot be assigned to a host".into())
    } else if let Some(node) = pod.at("spec.nodeName").as_str() {
        Some(format!("is already assigned to node {}", quote(node)))
    } else {
        pod.has("spec.schedulingGates").then(|| "has non-empty .spec.schedulingGates".into())
    }
}
