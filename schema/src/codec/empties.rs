//! What an object loses by being stored as protobuf, which cannot tell an empty list from none.

use serde_json::Value;

use crate::model::{Shape, Struct};

/// Makes `null` of each empty list in a built-in object's fields.
pub fn forget_empty_lists(object: &mut Value, owner: &Struct) {
    for (name, value) in object.as_object_mut().into_iter().flatten() {
        match (owner.field(name).map(|field| &field.schema.shape), value) {
            (Some(Shape::Struct(inner)), value) => forget_empty_lists(value, inner),
            (Some(Shape::List(_)), value) if value.as_array().is_some_and(Vec::is_empty) => *value = Value::Null,
            (Some(Shape::List(list)), Value::Array(items)) => {
                if let Shape::Struct(inner) = &list.item.shape {
                    items.iter_mut().for_each(|item| forget_empty_lists(item, inner));
                }
            }
            _ => {}
        }
    }
}
