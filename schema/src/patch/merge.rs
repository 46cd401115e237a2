//! Merge patch.

use serde_json::Value;

use super::{PatchError, drop_null_fields, not_an_object, undecodable};

/// Applies a merge patch, which must be an object.
pub fn merge(target: &mut Value, mut patch: Value) -> Result<(), PatchError> {
    match patch {
        Value::Object(_) => {}
        Value::Null => return Err(PatchError::Malformed("Invalid JSON Patch".to_owned())),
        _ => return Err(undecodable(not_an_object(&patch))),
    }
    drop_nulls_of_new_parts(target, &mut patch);
    json_patch::merge(target, &patch);
    Ok(())
}

/// The RFC takes a list as it is, where the real server drops the null fields of the objects in it.
fn drop_nulls_of_new_parts(target: &Value, patch: &mut Value) {
    if !target.is_object() {
        return drop_null_fields(patch);
    }
    for (key, part) in patch.as_object_mut().into_iter().flatten() {
        drop_nulls_of_new_parts(target.get(key).unwrap_or(&Value::Null), part);
    }
}
