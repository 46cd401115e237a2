//! Limits, requests and resource claims, of containers and of the Pod as a whole.

use std::collections::{BTreeMap, BTreeSet};

use coracle_schema::{
    Tree,
    catalogue::core_v1::POD_RESOURCE_CLAIM,
    check::{Check, FieldError, Problem},
    go_form, names,
    quantity::Quantity,
};
use serde_json::Value;

use super::MIRROR_ANNOTATION;
use crate::kinds::pod_spec::{
    is_windows,
    resources::{peak, quantity},
};

pub const HUGE_PAGES: &str = "hugepages-";
pub const OF_CONTAINERS: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];
/// The built-in resources that are numbers of objects.
const COUNTED: [&str; 9] = [
    "configmaps",
    "persistentvolumeclaims",
    "pods",
    "replicationcontrollers",
    "resourcequotas",
    "secrets",
    "services",
    "services.loadbalancers",
    "services.nodeports",
];

/// The rules for the name of a resource, whose faults go to the given place.
type NameRules = fn(&str, &Check<'_>);

/// The names in a Pod's `resourceClaims`.
#[derive(Default)]
pub struct ClaimNames<'a> {
    names: BTreeSet<&'a str>,
    bytes: usize,
}

/// Checks an amount of the named resource.
pub fn resource_quantity(name: &str, quantity: &Check<'_>) {
    amount(name, quantity);
}

fn amount(name: &str, place: &Check<'_>) -> Quantity {
    let quantity = quantity(place);
    place.must(!quantity.is_negative(), "must be greater than or equal to 0");
    place.must(is_whole(quantity) || !(COUNTED.contains(&name) || is_extended(name)), "must be an integer");
    quantity
}

/// An amount whose thousandths are past counting passes.
fn is_whole(quantity: Quantity) -> bool {
    let milli = quantity.milli_value();
    milli % 1000 == 0 || matches!(milli, i64::MIN | i64::MAX)
}

pub fn is_native(name: &str) -> bool {
    !name.contains('/') || name.contains("kubernetes.io/")
}

/// A resource such as `example.com/gpu`, whose name must stay valid behind the prefix that a quota gives it.
pub fn is_extended(name: &str) -> bool {
    const IN_QUOTA: &str = "requests.";
    !is_native(name)
        && !name.starts_with(IN_QUOTA)
        && name.find('/').is_some_and(|domain| IN_QUOTA.len() + domain <= 253)
        && names::qualified_name(name).is_empty()
}

/// Whether a container may be allowed more of a resource than it asks for.
pub fn may_overcommit(name: &str) -> bool {
    is_native(name) && !name.starts_with(HUGE_PAGES)
}

pub fn is_standard(name: &str) -> bool {
    let in_requests = name.strip_prefix("requests.").unwrap_or(name);
    OF_CONTAINERS.contains(&name.strip_prefix("limits.").unwrap_or(in_requests))
        || in_requests == "storage"
        || in_requests.starts_with(HUGE_PAGES)
        || COUNTED.contains(&name)
}

pub fn any_name(name: &str, place: &Check<'_>) {
    let mut faults = names::qualified_name(name);
    if faults.is_empty() && !name.contains('/') && !is_standard(name) {
        faults.push("must be a standard resource type or fully qualified".to_owned());
    }
    faults.into_iter().for_each(|fault| place.invalid_as_json(name, fault));
}

pub fn container_name(name: &str, place: &Check<'_>) {
    if OF_CONTAINERS.contains(&name) {
        return;
    }
    any_name(name, place);
    if !name.contains('/') && !name.starts_with(HUGE_PAGES) {
        place.invalid_as_json(name, "must be a standard resource for containers");
    } else if !is_native(name) && !is_extended(name) {
        place.invalid_as_json(name, "doesn't follow extended resource name standard");
    }
}

fn pod_name(name: &str, place: &Check<'_>) {
    if place.passes(|place| any_name(name, place)) && !name.starts_with(HUGE_PAGES) {
        place.holding(&name.into()).one_of(&["cpu", HUGE_PAGES, "memory"]);
    }
}

/// Checks a container's `resources`.
pub fn container_resources(resources: &Check<'_>, claims: &ClaimNames<'_>) {
    limits_and_requests(resources, &resources.field("limits"), container_name);
    resources.field("claims").if_present(|uses| claim_uses(uses, claims));
}

/// Checks a Pod's `overhead`, which the real server treats as a container's limits.
pub fn overhead(overhead: &Check<'_>) {
    limits_and_requests(overhead, &overhead.field("limits").holding(overhead), container_name);
}

fn limits_and_requests(resources: &Check<'_>, limits: &Check<'_>, name_rules: NameRules) {
    let requests = resources.field("requests");
    for (name, limit) in limits.each_entry() {
        name_rules(name, &limit);
        whole_pages(name, amount(name, &limit), &limit);
    }
    for (name, request) in requests.each_entry() {
        name_rules(name, &request);
        let (wanted, shown) = (amount(name, &request), requests.holding(&request));
        let may_overcommit = may_overcommit(name);
        match limits.get(name).map(quantity) {
            Some(limit) if may_overcommit => {
                shown.must(wanted <= limit, format_args!("must be less than or equal to {name} limit of {limit}"));
            }
            Some(limit) => _ = shown.must(wanted == limit, format_args!("must be equal to {name} limit of {limit}")),
            None if may_overcommit => {}
            None => limits.missing("Limit must be set for non overcommitable resources"),
        }
        whole_pages(name, wanted, &request);
    }
    let names = || limits.entries("").chain(requests.entries("")).map(|(name, _)| name);
    if !names().any(|name| matches!(name, "cpu" | "memory")) && names().any(|name| name.starts_with(HUGE_PAGES)) {
        resources.forbidden("HugePages require cpu or memory");
    }
}

fn whole_pages(name: &str, quantity: Quantity, place: &Check<'_>) {
    let Some(size) = name.strip_prefix(HUGE_PAGES) else { return };
    let size = size.parse::<Quantity>().ok().filter(|size| *size > Quantity::zero() && is_whole(*size));
    let is_multiple = size.is_some_and(|size| quantity.value().checked_rem(size.value()) == Some(0));
    place.must(is_multiple, format_args!("{quantity} is not positive integer multiple of {name}"));
}

/// Checks the `resources` of the Pod as a whole, and that its containers fit in them.
pub fn pod_resources(spec: &Check<'_>, claims: &ClaimNames<'_>) {
    let Some(resources) = spec.present("resources") else { return };
    if is_windows(spec) {
        return resources.forbidden("may not be set for a windows pod");
    }
    let (uses, limits) = (resources.field("claims"), resources.field("limits"));
    uses.if_set().forbidden("claims may not be set for Resources at pod-level");
    limits_and_requests(&resources, &limits, pod_name);
    claim_uses(&uses, claims);
    covers_containers(&resources, spec, "requests", |_| true);
    covers_containers(&resources, spec, "limits", |name| name.starts_with(HUGE_PAGES));
    let pod_limits: BTreeMap<_, _> = limits.entries("").map(|(name, limit)| (name, quantity(limit))).collect();
    for (index, container) in spec.items("containers").iter().enumerate() {
        for (name, limit) in container.entries("resources.limits") {
            if let Some(most) = pod_limits.get(name) {
                let detail = format_args!("must be less than or equal to pod limits of {most}");
                let fits = quantity(limit) <= *most;
                resources.field("containers").index(index).key(name).field("limits").holding(limit).must(fits, detail);
            }
        }
    }
}

fn covers_containers(resources: &Check<'_>, spec: &Value, list: &str, applies: fn(&str) -> bool) {
    let amounts = resources.field(list);
    for (name, needed) in peak(spec, &format!("resources.{list}")).into_iter().filter(|(name, _)| applies(name)) {
        let amount = amounts.key(name).if_set();
        let detail = format_args!("must be greater than or equal to aggregate container {list} of {needed}");
        amount.must(quantity(&amount) >= needed, detail);
    }
}

/// Checks a Pod's `resourceClaims`, and gives their names.
pub fn pod_claims<'a>(claims: &Check<'a>, metadata: &Value) -> ClaimNames<'a> {
    let mut known = ClaimNames::default();
    for (claim, value) in claims.each().zip(claims.value().items("")) {
        let name = value.text("name");
        let is_new = name.is_empty() || known.names.insert(name);
        known.bytes += name.len();
        if metadata.at("annotations").get(MIRROR_ANNOTATION).is_some() {
            claims.report(FieldError::new(Problem::Forbidden, "[]", "static pods do not support resource claims"));
            continue;
        }
        if is_new {
            claim.field("name").required().format(names::dns_label);
        } else {
            claim.field("name").duplicate(name);
        }
        let sources = [claim.field("resourceClaimName"), claim.field("resourceClaimTemplateName")];
        let invalid = |detail| claim.invalid_shown_as(go_form::shown(value, &POD_RESOURCE_CLAIM), detail);
        match sources.map(|source| source.is_string()) {
            [true, true] => {
                invalid("at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified")
            }
            [false, false] => invalid("must specify one of: `resourceClaimName`, `resourceClaimTemplateName`"),
            _ => {}
        }
        sources.into_iter().for_each(|source| _ = source.if_set().format(names::dns_subdomain));
    }
    known
}

/// A claim is used whole or by some of its requests, each once.
fn claim_uses(uses: &Check<'_>, known: &ClaimNames<'_>) {
    let mut requests_by_claim: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for claim in uses.each() {
        let (name, request) = (claim.value().text("name"), claim.value().text("request"));
        if name.is_empty() {
            claim.missing("");
            continue;
        }
        let used = requests_by_claim.entry(name).or_default();
        if used.contains("") {
            claim.duplicate(name);
        } else if request.is_empty() {
            used.iter().filter(|_| uses.may_repeat(name.len())).for_each(|_| claim.duplicate(name));
            used.insert(request);
        } else {
            claim.field("request").format(names::dns_label);
            if !used.insert(request) {
                claim.duplicate(format!("{name}/{request}"));
            }
        }
        if !known.names.contains(name) && uses.may_repeat(known.bytes) {
            let names = Vec::from_iter(known.names.iter().copied()).join(", ");
            let choices = if names.is_empty() { " which is empty".to_owned() } else { format!(": {names}") };
            let detail = format_args!("must be one of the names in pod.spec.resourceClaims{choices}");
            claim.report(claim.error(Problem::NotFound, detail).showing(&name.into()));
        }
    }
}
