//! The kinds of resource.k8s.io, with which drivers offer devices and Pods claim them.
//!
//! Of the features that 1.34 turns off, the fields are dropped as the real server drops them.

mod admin_access;
pub(super) mod claim;
mod claim_spec;
mod claim_status;
pub(super) mod device_class;
mod parts;
pub(super) mod slice;

use coracle_schema::Tree;
use serde_json::Value;

use crate::Habits;

const API_VERSION: &str = "resource.k8s.io/v1";

fn habits() -> Habits {
    Habits { delete_returns_object: true, stored_as: Some("v1beta2"), ..Habits::default() }
}

/// Removes some fields from each item of the list at a path.
fn drop_from_each(owner: &mut Value, list: &str, fields: &[&str]) {
    for item in owner.items_mut(list) {
        fields.iter().for_each(|field| _ = item.remove(field));
    }
}
