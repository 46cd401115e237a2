//! A namespace's LimitRanges give containers their default resources, and bound what Pods and claims ask for.

use async_trait::async_trait;
use coracle_schema::{Object, Result, Tree, quantity::Quantity, status::aggregate};
use serde_json::Value;

use super::{Admission, Operation, Review};
use crate::{
    Record,
    kinds::pod_spec::{
        LASTING_CONTAINER_LISTS,
        resources::{self, Amounts, amounts, pod_total},
    },
};

const CLAIMS: &str = "persistentvolumeclaims";
const LISTS: [&str; 2] = ["resources.requests", "resources.limits"];
/// Each container is held against each bound, so a refusal could otherwise grow with their product.
const MAX_FAULTS: usize = 1000;

pub(super) struct LimitRanger;

#[async_trait]
impl Admission for LimitRanger {
    fn handles(&self, review: &Review<'_>) -> bool {
        let writes = [
            (Operation::Create, "pods"),
            (Operation::Update, "pods/resize"),
            (Operation::Create, CLAIMS),
            (Operation::Update, CLAIMS),
        ];
        writes.into_iter().any(|(operation, endpoint)| review.is(operation, "", endpoint))
            && !review.old.is_some_and(|old| old.meta().is_deleting())
    }

    async fn mutate(&self, object: &mut Object, review: &Review<'_>) -> Result<()> {
        for range in ranges(review)? {
            if let Some(limit) = range.items("spec.limits").iter().find(|limit| limit.text("type") == "Container") {
                give_defaults(object, limit);
            }
        }
        Ok(())
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        let is_claim = review.request.endpoint.name == CLAIMS;
        for range in ranges(review)? {
            let of_limit = |limit| {
                bounded(limit, object.at("spec"), is_claim).into_iter().flat_map(move |asked| asked.faults(limit))
            };
            let faults: Vec<_> = range.items("spec.limits").iter().flat_map(of_limit).take(MAX_FAULTS).collect();
            if !faults.is_empty() {
                return Err(review.forbid(object, aggregate(&faults)));
            }
        }
        Ok(())
    }
}

fn ranges(review: &Review<'_>) -> Result<Vec<Object>> {
    review.registry.peek_all("v1", "limitranges", &review.request.namespace).iter().map(Record::object).collect()
}

fn give_defaults(pod: &mut Object, limit: &Value) {
    let mut notes = Vec::new();
    for (containers, sort) in [("spec.containers", "container"), ("spec.initContainers", "init container")] {
        for container in pod.items_mut(containers) {
            for (list, defaults, what) in [(LISTS[0], "defaultRequest", "request"), (LISTS[1], "default", "limit")] {
                let filled = resources::fill(container, list, limit.at(defaults));
                if !filled.is_empty() {
                    notes.push(format!("{} {what} for {sort} {}", filled.join(", "), container.text("name")));
                }
            }
        }
    }
    if !notes.is_empty() {
        pod.set_annotation("kubernetes.io/limit-ranger", &format!("LimitRanger plugin set: {}", notes.join("; ")));
    }
}

/// The parts of a Pod or a claim that a limit applies to.
fn bounded<'a>(limit: &Value, spec: &'a Value, is_claim: bool) -> Vec<Asked<'a>> {
    let asked = |[requests, limits]: [Amounts<'a>; 2]| Asked { requests, limits, is_claim };
    match (limit.text("type"), is_claim) {
        ("PersistentVolumeClaim", true) => vec![asked([amounts(spec.at(LISTS[0])), Amounts::new()])],
        ("Pod", false) => vec![asked(LISTS.map(|list| pod_total(spec, list)))],
        ("Container", false) => {
            let containers = LASTING_CONTAINER_LISTS.iter().flat_map(|list| spec.items(list));
            containers.map(|container| asked(LISTS.map(|list| amounts(container.at(list))))).collect()
        }
        _ => Vec::new(),
    }
}

/// What a container, a whole Pod or a claim asks for.
struct Asked<'a> {
    requests: Amounts<'a>,
    limits: Amounts<'a>,
    is_claim: bool,
}

impl Asked<'_> {
    fn faults(&self, limit: &Value) -> Vec<String> {
        let (per, mut faults) = (limit.text("type"), Vec::new());
        let sides = |name| [("request", self.requests.get(name).copied()), ("limit", self.limits.get(name).copied())];
        for (name, min) in amounts(limit.at("min")) {
            faults.extend(
                beyond(&sides(name), |amount| amount < min)
                    .map(|why| format!("minimum {name} usage per {per} is {min}{why}")),
            );
        }
        for (name, max) in amounts(limit.at("max")) {
            let [request, limit] = sides(name);
            let sides = if self.is_claim { [request, limit] } else { [limit, request] };
            faults.extend(
                beyond(&sides, |amount| amount > max)
                    .map(|why| format!("maximum {name} usage per {per} is {max}{why}")),
            );
        }
        for (name, most) in amounts(limit.at("maxLimitRequestRatio")).into_iter().filter(|_| !self.is_claim) {
            faults.extend(
                uneven(sides(name), most)
                    .map(|why| format!("{name} max limit to request ratio per {per} is {most}, but {why}")),
            );
        }
        faults
    }
}

/// A request or a limit, with what messages call it.
type Side = (&'static str, Option<Quantity>);

/// The first side must be given, and neither may be out of bounds.
fn beyond(sides: &[Side; 2], is_out: impl Fn(Quantity) -> bool) -> Option<String> {
    if let [(what, None), _] = sides {
        return Some(format!(".  No {what} is specified"));
    }
    sides.iter().find_map(|(what, amount)| {
        amount.filter(|amount| is_out(*amount)).map(|amount| format!(", but {what} is {amount}"))
    })
}

fn uneven(sides: [Side; 2], most: Quantity) -> Option<String> {
    if let Some((what, _)) = sides.iter().find(|(_, amount)| amount.is_none_or(|amount| amount.is_zero())) {
        return Some(format!("no {what} is specified or {what} is 0"));
    }
    let [(_, request), (_, limit)] = sides;
    let ratio = resources::ratio(limit?, request?);
    (ratio > resources::ratio(most, Quantity::from_value(1))).then(|| format!("provided ratio is {ratio:.6}"))
}
