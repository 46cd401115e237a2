//! The way from kubectl's client-side apply to server-side apply and back, by the annotation that the former keeps.

use serde_json::Value;

use super::{
    compare::{Empties, change, claimed},
    conflict::Conflicts,
    conform,
    place::Place,
    step::go_json,
};
use crate::{Meta, Object, Tree, check::metadata::MAX_ANNOTATION_BYTES};

/// The only manager for which the annotation counts.
pub(super) const MANAGER: &str = "kubectl";
const ANNOTATION: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Lets kubectl have what it applied on the client's side, unless somebody has changed it since.
pub(super) fn excuse(conflicts: &mut Conflicts<'_>, root: Place<'_>, live: &Value) {
    let last: Option<Value> = Meta::of(live).annotation(ANNOTATION).and_then(|text| serde_json::from_str(text).ok());
    if let Some(last) = last
        && ["apiVersion", "kind"].iter().all(|name| last.at(name) == live.at(name))
        && conform::check(root, &last).is_ok()
        && let (Ok(mut unchanged), Ok(since)) =
            (claimed(root, &last), change(root, Empties::Count, Some(&last), Some(live)))
    {
        unchanged.subtract(&since.written);
        unchanged.subtract(&since.removed);
        conflicts.allow(&unchanged);
    }
}

/// Keeps the annotation true on an object that has it, or drops it if it no longer fits.
pub(super) fn refresh(object: &mut Object, config: &Value) {
    if object.meta().annotation(ANNOTATION).is_none_or(str::is_empty) {
        return;
    }
    let mut config = config.clone();
    if let Some(Value::Object(annotations)) = config.at_mut("metadata.annotations") {
        annotations.remove(ANNOTATION);
    }
    config.sort_all_objects();
    object.set_annotation(ANNOTATION, &(go_json(&config) + "\n"));
    if object.meta().annotations().map(|(key, value)| key.len() + value.len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
        object.remove_entry("metadata.annotations", ANNOTATION);
    }
}
