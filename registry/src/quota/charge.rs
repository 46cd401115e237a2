//! The last step of admission: a write must fit the quotas of its namespace.
//!
//! A quota's new usage is stored in the transaction that stores the object. So no race can exceed a quota, a write
//! that fails is not charged, and whoever sees a charge also sees what it was for.

use std::collections::BTreeSet;

use coracle_schema::{Object, Result, Tree, quantity::Quantity};
use serde_json::Value;
use tokio::sync::MutexGuard;

use super::{Counted, Usage, in_scope};
use crate::{
    Record, Review,
    kinds::pod_spec::{LASTING_CONTAINER_LISTS, resources::quantity},
};

/// What a write adds to quotas.
#[derive(Default)]
pub(crate) struct Charge<'a> {
    /// Each quota as it is stored, and its status as it is to be.
    pub quotas: Vec<(Record, Value)>,
    /// Charged writes take turns, since all but one of those that overlapped would have to begin again.
    _turn: Option<MutexGuard<'a, ()>>,
}

impl<'a> Charge<'a> {
    /// Refuses an object that does not fit, or else gives what must be stored with it.
    pub async fn of(object: &Object, review: &Review<'a>) -> Result<Self> {
        let quotas = || review.registry.peek_all("v1", "resourcequotas", &review.request.namespace);
        let applies = review.registry.settings().admits_with("ResourceQuota") && !review.request.namespace.is_empty();
        if !applies || !can_raise_usage(object, review) || quotas().is_empty() {
            return Ok(Self::default());
        }
        let turn = review.registry.quota_turn.lock().await;
        let quotas = charged(quotas(), object, review)?;
        Ok(Self { _turn: (!quotas.is_empty()).then_some(turn), quotas })
    }
}

fn can_raise_usage(object: &Object, review: &Review<'_>) -> bool {
    const DEADLINE: &str = "spec.activeDeadlineSeconds";
    let endpoint = &review.request.endpoint;
    match (Counted::at(endpoint), endpoint.subresource(), review.old) {
        (_, None, None) => true,
        (Counted::PODS, None, Some(old)) => object.has(DEADLINE) != old.has(DEADLINE),
        (Counted::PODS, Some("resize"), Some(_)) | (Counted::VOLUME_CLAIMS, Some("status"), Some(_)) => true,
        (Counted::SERVICES | Counted::VOLUME_CLAIMS | Counted::DEVICE_CLAIMS, None, Some(_)) => true,
        _ => false,
    }
}

fn charged(stored: Vec<Record>, object: &Object, review: &Review<'_>) -> Result<Vec<(Record, Value)>> {
    let (counted, now) = (Counted::at(&review.request.endpoint), review.registry.clock().now());
    let usage = counted.usage(object, now);
    let mut charged = Vec::new();
    for record in stored {
        let mut quota = record.object()?;
        let limited =
            quota.entries("status.hard").map(|(name, _)| name).filter(|name| Counted::by(name) == Some(counted));
        let limited: BTreeSet<_> = limited.collect();
        if limited.is_empty() || !in_scope(&quota, counted, object) {
            continue;
        }
        let refuse = |why: String| review.forbid(object, why);
        require_measurable(&quota, &limited, counted, object).map_err(refuse)?;

        let before = review
            .old
            .filter(|old| in_scope(&quota, counted, old))
            .map(|old| counted.usage(old, now))
            .unwrap_or_default();
        let growth =
            |name: &str| Some((name.to_owned(), *usage.get(name)? - before.get(name).copied().unwrap_or_default()));
        let requested: Usage =
            limited.into_iter().filter_map(growth).filter(|(_, more)| *more > Quantity::zero()).collect();
        // What a driver reports of a claim is so already, whether it fits or not.
        if review.request.endpoint.subresource() != Some("status") {
            require_room(&quota, &requested).map_err(refuse)?;
        }
        for (name, more) in &requested {
            let used = amount(&quota, "status.used", name) + *more;
            quota.set_entry("status.used", name, used.to_string());
        }
        charged.extend((!requested.is_empty()).then_some((record, quota.make("status").take())));
    }
    Ok(charged)
}

fn amount(quota: &Value, list: &str, name: &str) -> Quantity {
    quantity(&quota.at(list)[name])
}

/// Both the quota and the object must say how much they use of what is limited.
fn require_measurable(
    quota: &Object,
    limited: &BTreeSet<&str>,
    counted: Counted<'_>,
    object: &Value,
) -> Result<(), String> {
    let (quota_name, spec) = (quota.meta().name(), object.at("spec"));
    let is_sized_as_whole = spec.has("resources.requests") || spec.has("resources.limits");
    if counted == Counted::PODS && !is_sized_as_whole {
        let unspecified: Vec<_> = limited.iter().filter_map(|name| containers_without(spec, name)).collect();
        if !unspecified.is_empty() {
            return Err(format!("failed quota: {quota_name}: must specify {}", unspecified.join("; ")));
        }
    }
    if limited.iter().any(|name| quota.at("status.used").get(name).is_none()) {
        let names = Vec::from_iter(limited.iter().copied()).join(",");
        return Err(format!("status unknown for quota: {quota_name}, resources: {names}"));
    }
    Ok(())
}

fn containers_without(spec: &Value, name: &str) -> Option<String> {
    let (list, resource) = name.split_once('.').unwrap_or(("requests", name));
    if !matches!(resource, "cpu" | "memory") {
        return None;
    }
    let containers = LASTING_CONTAINER_LISTS.iter().flat_map(|list| spec.items(list));
    let without = containers.filter(|container| !container.at("resources").at(list).has(resource));
    let without: BTreeSet<_> = without.map(|container| container.text("name")).collect();
    (!without.is_empty()).then(|| format!("{name} for: {}", Vec::from_iter(without).join(",")))
}

fn require_room(quota: &Object, requested: &Usage) -> Result<(), String> {
    let [used, hard] = ["status.used", "status.hard"].map(|list| move |name: &str| amount(quota, list, name));
    let exceeded: Vec<_> = requested.keys().filter(|name| used(name) + requested[*name] > hard(name)).collect();
    if exceeded.is_empty() {
        return Ok(());
    }
    let show = |of: &dyn Fn(&str) -> Quantity| {
        exceeded.iter().map(|name| format!("{name}={}", of(name))).collect::<Vec<_>>().join(",")
    };
    let (name, requested, used, hard) = (quota.meta().name(), show(&|name| requested[name]), show(&used), show(&hard));
    Err(format!("exceeded quota: {name}, requested: {requested}, used: {used}, limited: {hard}"))
}
