//! The defaults that a Pod has and a template does not.

use coracle_schema::Tree;
use serde_json::{Value, json};

use super::{status::CONTAINER_STATUS_LISTS, usable_grace_period};
use crate::kinds::pod_spec::{LASTING_CONTAINER_LISTS, defaults, resources};

const LIMITS: &str = "resources.limits";
const REQUESTS: &str = "resources.requests";

pub(super) fn apply(pod: &mut Value) {
    spec(pod.make("spec"));
    defaults::template(pod);
    status(pod.make("status"));
}

fn spec(spec: &mut Value) {
    let host_network = spec.flag("hostNetwork");
    for list in LASTING_CONTAINER_LISTS {
        for container in spec.items_mut(list) {
            request_limits(container, |_| true);
            if host_network {
                container.items_mut("ports").iter_mut().for_each(open_on_host);
            }
        }
    }
    pod_level_resources(spec);
    spec.set_default("enableServiceLinks", true);
    if let Some(period) = spec.at_mut("terminationGracePeriodSeconds") {
        *period = usable_grace_period(period.int("")).into();
    }
}

fn open_on_host(port: &mut Value) {
    let number = port.int("containerPort");
    if number != 0 {
        port.set_default("hostPort", number);
    }
}

/// What is limited and not requested is requested in full.
fn request_limits(owner: &mut Value, applies: impl Fn(&str) -> bool) {
    let requests = owner.at(REQUESTS);
    let unrequested = owner.entries(LIMITS).filter(|(name, _)| applies(name) && requests.get(name).is_none());
    let unrequested: Vec<_> = unrequested.map(|(name, limit)| (name.to_owned(), limit.clone())).collect();
    for (name, limit) in unrequested {
        owner.set_entry(REQUESTS, &name, limit);
    }
}

fn pod_level_resources(spec: &mut Value) {
    let is_compute = |name: &str| matches!(name, "cpu" | "memory");
    let is_huge_pages = |name: &str| name.starts_with("hugepages-");
    if spec.has(LIMITS) || spec.has(REQUESTS) {
        take_from_containers(spec, LIMITS, is_huge_pages);
    }
    if spec.has(LIMITS) {
        take_from_containers(spec, REQUESTS, is_compute);
        request_limits(spec, |name| is_compute(name) || is_huge_pages(name));
    }
}

/// Fills the Pod's own list from its containers', for the resources that are neither in it nor requested.
fn take_from_containers(spec: &mut Value, list: &str, applies: impl Fn(&str) -> bool) {
    let is_open = |name: &str| [list, REQUESTS].iter().all(|list| spec.at(list).get(name).is_none());
    let needed = resources::peak(spec, list).into_iter().filter(|(name, _)| applies(name) && is_open(name));
    let needed: Vec<_> = needed.map(|(name, amount)| (name.to_owned(), amount)).collect();
    for (name, amount) in needed {
        spec.set_entry(list, &name, amount.to_string());
    }
}

fn status(status: &mut Value) {
    // `podIP` is the first of `podIPs`, and wins if they disagree.
    match (status.text("podIP"), status.items("podIPs").first().map_or("", |first| first.text("ip"))) {
        (single, first) if single == first => {}
        ("", first) => status.set("podIP", first.to_owned()),
        (single, _) => status.set("podIPs", json!([{"ip": single}])),
    }
    for list in CONTAINER_STATUS_LISTS {
        for container in status.items_mut(list) {
            resources::round(container, "allocatedResources");
            resources::round_requirements(container);
        }
    }
}
