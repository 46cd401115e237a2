//! What `x-kubernetes-list-type` asks of a list's items, so that each has an identity.

use std::collections::HashSet;

use super::{LIST_KEYS, LIST_TYPE, MAP_TYPE, require_type};
use crate::{Tree, check::Check};

pub(super) fn validate(list: &Check<'_>) {
    require_type(list, "array", "x-kubernetes-list-type is specified");
    let (list_type, items) = (list.text(LIST_TYPE), list.field("items"));
    list.field(LIST_TYPE).one_of(&["atomic", "set", "map"]);
    match list_type {
        "set" => set_item(&items.when(list.text("type") == "array")),
        "map" => keyed(list, &items),
        _ => return,
    }
    items.field("nullable").unset(format_args!("cannot be nullable when x-kubernetes-list-type is {list_type}"));
}

fn set_item(item: &Check<'_>) {
    const DETAIL: &str = "must be atomic as item of a list with x-kubernetes-list-type=set";
    match item.text("type") {
        "array" => _ = item.field(LIST_TYPE).if_set().must(item.text(LIST_TYPE) == "atomic", DETAIL),
        // The real server shows the list type here too.
        "object" if item.text(MAP_TYPE) != "atomic" => {
            item.field(MAP_TYPE).invalid_value(item.at(LIST_TYPE).clone(), DETAIL);
        }
        _ => {}
    }
}

fn keyed(list: &Check<'_>, item: &Check<'_>) {
    let keys = list.field(LIST_KEYS);
    keys.required_because("must not be empty if x-kubernetes-list-type is map");
    if !item.is_object() {
        item.required_because("must have a schema if x-kubernetes-list-type is map")
            .invalid("must only have a single schema if x-kubernetes-list-type is map");
        return;
    }
    let item_type = item.text("type");
    item.field("type")
        .when(item_type != "object")
        .invalid_value(item_type, "must be object if parent array's x-kubernetes-list-type is map");

    let (properties, required) = (item.field("properties"), item.texts("required").collect::<HashSet<_>>());
    let (mut seen, key_bytes) = (HashSet::new(), keys.value().to_string().len());
    for name in keys.texts("") {
        let key = properties.key(name);
        if item_type == "object" {
            key.field("type")
                .when(matches!(key.text("type"), "array" | "object"))
                .invalid_value(item_type, "must be a scalar type if parent array's x-kubernetes-list-type is map");
            keys.when(keys.may_repeat(key_bytes))
                .must(!key.is_null(), "entries must all be names of item properties")
                .must(seen.insert(name), "must not contain duplicate entries");
        }
        key.if_set().field("default").when(!required.contains(name) && !key.has("default")).missing(
            "this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property",
        );
        key.field("nullable").unset("this property is in x-kubernetes-list-map-keys, so it cannot be nullable");
    }
}
