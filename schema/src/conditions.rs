//! The conditions in an object's status.

use serde_json::Value;

use crate::{
    Tree,
    time::{self, Time},
};

const CONDITIONS: &str = "status.conditions";

/// An object's condition of a type, or `null`.
pub fn find<'a>(object: &'a Value, name: &str) -> &'a Value {
    object.items(CONDITIONS).iter().find(|condition| condition.text("type") == name).unwrap_or(&Value::Null)
}

/// Whether an object has a condition of a type, with the status `True`.
pub fn is_true(object: &Value, name: &str) -> bool {
    object.items(CONDITIONS).iter().any(|held| held.text("type") == name && held.text("status") == "True")
}

/// Puts a condition in the place of the one of its type, or last. Its `lastTransitionTime` moves only with its status.
pub fn set(object: &mut Value, mut condition: Value, now: Time) {
    condition.set("lastTransitionTime", time::seconds(now));
    match object.items_mut(CONDITIONS).iter_mut().find(|held| held.at("type") == condition.at("type")) {
        Some(held) => {
            if held.at("status") == condition.at("status") {
                condition.copy_from(held, "lastTransitionTime");
            }
            *held = condition;
        }
        None => object.push(CONDITIONS, condition),
    }
}

/// Takes away an object's condition of a type.
pub fn remove(object: &mut Value, name: &str) {
    object.retain(CONDITIONS, |condition| condition.text("type") != name);
}

/// The `status` of a condition that holds, or does not.
pub fn status(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
}
