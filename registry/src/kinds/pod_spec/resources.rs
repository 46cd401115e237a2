//! Arithmetic on lists of resources, such as a container's `limits`.

use std::collections::BTreeMap;

use coracle_schema::{Tree, quantity::Quantity};
use serde_json::Value;

use super::is_sidecar;

/// Amounts, by the name of their resource.
pub type Amounts<'a> = BTreeMap<&'a str, Quantity>;

/// The quantity in a value, or zero if it is missing.
pub fn quantity(value: &Value) -> Quantity {
    value.as_str().and_then(|text| text.parse().ok()).unwrap_or_default()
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

fn add<'a>(amounts: &mut Amounts<'a>, name: &'a str, amount: Quantity) {
    amounts.entry(name).and_modify(|sum| *sum += amount).or_insert(amount);
}

fn raise<'a>(amounts: &mut Amounts<'a>, name: &'a str, amount: Quantity) {
    let most = amounts.entry(name).or_insert(amount);
    if amount > *most {
        *most = amount;
    }
}
