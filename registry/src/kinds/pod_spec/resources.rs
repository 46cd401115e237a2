//! Arithmetic on lists of resources, such as a container's `limits`.

use std::collections::BTreeMap;

use coracle_schema::{Tree, quantity::Quantity};
use serde_json::Value;

use super::{LASTING_CONTAINER_LISTS, is_sidecar};

/// Amounts, by the name of their resource.
pub type Amounts<'a> = BTreeMap<&'a str, Quantity>;

/// The quantity in a value, or zero if it is missing.
pub fn quantity(value: &Value) -> Quantity {
    value.as_str().and_then(|text| text.parse().ok()).unwrap_or_default()
}

/// The amounts in a list.
pub fn amounts(list: &Value) -> Amounts<'_> {
    list.entries("").map(|(name, value)| (name, quantity(value))).collect()
}

/// How many times one amount is another.
pub fn ratio(amount: Quantity, unit: Quantity) -> f64 {
    let [amount, unit] = [amount, unit].map(|quantity| match quantity.milli_value() {
        i64::MIN | i64::MAX => quantity.value() as f64 * 1000.0,
        milli => milli as f64,
    });
    amount / unit
}

/// Adds to the list at a path the amounts that it lacks, and gives their names in order.
pub fn fill<'a>(owner: &mut Value, path: &str, defaults: &'a Value) -> Vec<&'a str> {
    let mut lacking: Vec<_> =
        defaults.entries("").map(|(name, _)| name).filter(|name| owner.at(path).get(name).is_none()).collect();
    lacking.sort_unstable();
    lacking.iter().for_each(|name| owner.set_entry(path, name, defaults[name].clone()));
    lacking
}

/// Rounds each amount in the list at a path up to thousandths.
pub fn round(owner: &mut Value, path: &str) {
    for (_, value) in owner.at_mut(path).and_then(Value::as_object_mut).into_iter().flatten() {
        let exact = quantity(value);
        let rounded = exact.round_up_to_milli();
        if rounded != exact {
            *value = rounded.to_string().into();
        }
    }
}

/// Rounds the limits and the requests in something's `resources`.
pub fn round_requirements(owner: &mut Value) {
    round(owner, "resources.limits");
    round(owner, "resources.requests");
}

/// The most that a Pod's containers need at one time, by the list at a path in each, such as `resources.requests`.
pub fn peak<'a>(spec: &'a Value, list: &str) -> Amounts<'a> {
    let amounts = |container: &'a Value| container.at(list).entries("").map(|(name, value)| (name, quantity(value)));
    let (mut running, mut sidecars, mut starting) = (Amounts::new(), Amounts::new(), Amounts::new());
    for (name, amount) in spec.items("containers").iter().flat_map(amounts) {
        add(&mut running, name, amount);
    }
    for container in spec.items("initContainers") {
        for (name, amount) in amounts(container) {
            if is_sidecar(container) {
                add(&mut running, name, amount);
                add(&mut sidecars, name, amount);
            } else {
                raise(&mut starting, name, sidecars.get(name).map_or(amount, |beside| amount + *beside));
            }
        }
    }
    starting.into_iter().for_each(|(name, amount)| raise(&mut running, name, amount));
    running
}

/// As [`peak`], but an amount that is given for the Pod as a whole stands for those of its containers.
pub fn pod_total<'a>(spec: &'a Value, list: &str) -> Amounts<'a> {
    let mut total = peak(spec, list);
    total.extend(amounts(spec.at(list)));
    total
}

/// The quality of service that a Pod's resources earn it.
pub fn qos_class(spec: &Value) -> &'static str {
    let owners = if spec.has("resources") {
        [std::slice::from_ref(spec), &[]]
    } else {
        LASTING_CONTAINER_LISTS.map(|list| spec.items(list))
    };
    let (mut asks_for_any, mut is_fixed) = (false, true);
    for resource in ["cpu", "memory"] {
        let mut slack = Quantity::zero();
        for resources in owners.into_iter().flatten().map(|owner| owner.at("resources")) {
            let [limit, request] = ["limits", "requests"].map(|list| quantity(resources.at(list).at(resource)));
            asks_for_any |= !limit.is_zero() || !request.is_zero();
            is_fixed &= !limit.is_zero();
            slack += limit - request;
        }
        is_fixed &= slack.is_zero();
    }
    match (asks_for_any, is_fixed) {
        (false, _) => "BestEffort",
        (true, false) => "Burstable",
        (true, true) => "Guaranteed",
    }
}

fn add<'a>(amounts: &mut Amounts<'a>, name: &'a str, amount: Quantity) {
    amounts.entry(name).and_modify(|sum| *sum += amount).or_insert(amount);
}

fn raise<'a>(amounts: &mut Amounts<'a>, name: &'a str, amount: Quantity) {
    let most = amounts.entry(name).or_insert(amount);
    if amount > *most {
        *most = amount;
    }
}
