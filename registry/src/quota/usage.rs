//! Which resource each name in a quota counts, and how much of it an object uses.

use std::{borrow::Cow, collections::BTreeMap};

use chrono::TimeDelta;
use coracle_schema::{Meta, Tree, conditions, quantity::Quantity, time::Time};
use serde_json::Value;

use crate::{
    Endpoint,
    kinds::pod_spec::{
        resources::{amounts, pod_total, quantity},
        validation::resources::{HUGE_PAGES, OF_CONTAINERS, is_extended, is_native},
    },
    volumes,
};

/// Amounts, by the names that a quota has for them.
pub type Usage = BTreeMap<String, Quantity>;

const BY_STORAGE_CLASS: &str = ".storageclass.storage.k8s.io/";
const BY_DEVICE_CLASS: &str = ".deviceclass.resource.k8s.io/devices";
/// The resources whose plain names count their objects.
const COUNTED_BY_NAME: [&str; 7] =
    ["configmaps", "persistentvolumeclaims", "pods", "replicationcontrollers", "resourcequotas", "secrets", "services"];
/// A request for all devices is charged as the most that a claim can hold.
const ALL_DEVICES: i64 = 32;

/// A resource whose objects use quota.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted<'a> {
    /// Its group.
    pub group: &'a str,
    /// Its name in URLs.
    pub plural: &'a str,
}

impl<'a> Counted<'a> {
    pub(super) const PODS: Self = Self { group: "", plural: "pods" };
    pub(super) const SERVICES: Self = Self { group: "", plural: "services" };
    pub(super) const VOLUME_CLAIMS: Self = Self { group: "", plural: "persistentvolumeclaims" };
    pub(super) const DEVICE_CLAIMS: Self = Self { group: "resource.k8s.io", plural: "resourceclaims" };

    /// The resource behind an endpoint.
    pub fn at(endpoint: &'a Endpoint) -> Self {
        Self { group: endpoint.group(), plural: endpoint.plural() }
    }

    /// The resource whose objects use what a quota calls by this name.
    pub fn by(name: &'a str) -> Option<Self> {
        if let Some(resource) = name.strip_prefix("count/") {
            let (plural, group) = resource.split_once('.').unwrap_or((resource, ""));
            let is_event = plural == "events" && matches!(group, "" | "events.k8s.io");
            return (!is_event).then_some(Self { group, plural });
        }
        let of_claims = name.split_once(BY_STORAGE_CLASS).map_or(name, |(_, of_class)| of_class);
        let requested = name.strip_prefix("requests.").unwrap_or(name);
        Some(match name {
            "services.loadbalancers" | "services.nodeports" => Self::SERVICES,
            _ if matches!(of_claims, "persistentvolumeclaims" | "requests.storage") => Self::VOLUME_CLAIMS,
            _ if name.ends_with(BY_DEVICE_CLASS) => Self::DEVICE_CLAIMS,
            _ if COUNTED_BY_NAME.contains(&name) => Self { group: "", plural: name },
            _ if OF_CONTAINERS.contains(&name.strip_prefix("limits.").unwrap_or(requested)) => Self::PODS,
            _ if requested.starts_with(HUGE_PAGES) || requested != name && !is_native(name) => Self::PODS,
            _ => return None,
        })
    }

    /// What one of its objects uses at a time.
    pub fn usage(self, object: &Value, now: Time) -> Usage {
        let dot = if self.group.is_empty() { "" } else { "." };
        let mut usage = Usage::from([(format!("count/{}{dot}{}", self.plural, self.group), one())]);
        match self {
            Self::PODS if has_ended(object, now) => return usage,
            Self::PODS => usage.extend(of_pod(&as_held(object))),
            Self::SERVICES => usage.extend(of_service(object.at("spec"))),
            Self::VOLUME_CLAIMS => usage.extend(of_volume_claim(object)),
            Self::DEVICE_CLAIMS => usage.extend(of_device_claim(object.at("spec"))),
            _ => {}
        }
        if self.group.is_empty() && COUNTED_BY_NAME.contains(&self.plural) {
            usage.insert(self.plural.into(), one());
        }
        usage
    }
}

/// When a deleted Pod stops being charged though it is still there: after twice its grace period.
pub fn overdue_at(pod: &Value) -> Option<Time> {
    let meta = Meta::of(pod);
    meta.deletion_timestamp()?.checked_add_signed(TimeDelta::try_seconds(meta.deletion_grace_period_seconds()?)?)
}

fn has_ended(pod: &Value, now: Time) -> bool {
    matches!(pod.text("status.phase"), "Failed" | "Succeeded") || overdue_at(pod).is_some_and(|time| time <= now)
}

fn one() -> Quantity {
    Quantity::from_value(1)
}

/// A Pod's spec in which each container has what it asks for or, while it is resized, what it still holds if that is
/// more. What can never be granted does not count.
fn as_held(pod: &Value) -> Cow<'_, Value> {
    let is_infeasible = conditions::find(pod, "PodResizePending").text("reason") == "Infeasible";
    let mut spec = Cow::Borrowed(pod.at("spec"));
    for (list, statuses) in [("containers", "containerStatuses"), ("initContainers", "initContainerStatuses")] {
        let statuses = pod.at("status").items(statuses).iter().filter(|status| status.has("resources"));
        let statuses: BTreeMap<_, _> = statuses.map(|status| (status.text("name"), status)).collect();
        for (index, container) in pod.at("spec").items(list).iter().enumerate() {
            let Some(status) = statuses.get(container.text("name")) else { continue };
            for (path, granted) in
                [("resources.requests", status.at("allocatedResources")), ("resources.limits", &Value::Null)]
            {
                let asked = amounts(container.at(path));
                let mut held = if is_infeasible { BTreeMap::new() } else { asked.clone() };
                for (name, amount) in amounts(status.at(path)).into_iter().chain(amounts(granted)) {
                    held.entry(name).and_modify(|most| *most = amount.max(*most)).or_insert(amount);
                }
                if held != asked {
                    spec.to_mut()[list][index].set(path, serde_json::json!(held));
                }
            }
        }
    }
    spec
}

fn of_pod(spec: &Value) -> Usage {
    let [mut requests, mut limits] = ["resources.requests", "resources.limits"].map(|list| pod_total(spec, list));
    for (name, overhead) in spec.entries("overhead") {
        *requests.entry(name).or_default() += quantity(overhead);
        limits.entry(name).and_modify(|limit| *limit += quantity(overhead));
    }
    let mut usage = Usage::new();
    for (name, amount) in requests {
        let is_standard = OF_CONTAINERS.contains(&name) || name.starts_with(HUGE_PAGES);
        usage.extend(is_standard.then(|| (name.into(), amount)));
        usage.extend((is_standard || is_extended(name)).then(|| (format!("requests.{name}"), amount)));
    }
    limits.retain(|name, _| OF_CONTAINERS.contains(name));
    usage.extend(limits.into_iter().map(|(name, amount)| (format!("limits.{name}"), amount)));
    usage
}

fn of_service(spec: &Value) -> [(String, Quantity); 2] {
    let node_ports = spec.items("ports").iter().filter(|port| port.has("nodePort")).count();
    [
        ("services.loadbalancers".into(), Quantity::from_value((spec.text("type") == "LoadBalancer").into())),
        ("services.nodeports".into(), Quantity::from_value(node_ports as i64)),
    ]
}

fn of_volume_claim(claim: &Value) -> Usage {
    let size = quantity(claim.at("status.allocatedResources.storage"))
        .max(quantity(claim.at("spec.resources.requests.storage")));
    let whole_bytes = Quantity::from_value(size.value());
    let size = if whole_bytes > size { whole_bytes } else { size };
    let mut usage = Usage::from([("requests.storage".into(), size)]);
    if let Some(class) = volumes::class_of(claim).filter(|class| !class.is_empty()) {
        usage.insert(format!("{class}{BY_STORAGE_CLASS}persistentvolumeclaims"), one());
        usage.insert(format!("{class}{BY_STORAGE_CLASS}requests.storage"), size);
    }
    usage
}

/// Of a request's alternatives, the largest of each class is charged.
fn of_device_claim(spec: &Value) -> Usage {
    let mut usage = Usage::new();
    for request in spec.items("devices.requests") {
        let mut most = BTreeMap::<&str, i64>::new();
        for choice in request.items("firstAvailable").iter().chain(request.get("exactly")) {
            let count = if choice.text("allocationMode") == "All" { ALL_DEVICES } else { choice.int("count") };
            let largest = most.entry(choice.text("deviceClassName")).or_default();
            *largest = count.max(*largest);
        }
        for (class, count) in most {
            *usage.entry(format!("{class}{BY_DEVICE_CLASS}")).or_default() += Quantity::from_value(count);
        }
    }
    usage
}
