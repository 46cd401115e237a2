//! ResourceSlice: some of the devices that a driver offers.

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::{core_v1::NODE_SELECTOR_TERM, resource_v1},
    check::Check,
    equivalence::same_at,
    go_form, names,
};
use serde_json::Value;

use super::{API_VERSION, drop_from_each, habits, parts};
use crate::{
    Column, Generation, Resource, Selectable, Strategy, Table, UpdateStrategy,
    kinds::{
        core::finalizers::{validate_metadata, validate_metadata_update},
        pod_spec::validation::{affinity, volume_sources::driver_name},
    },
};

const MAX_VALUE_BYTES: usize = 64;
const DISABLED_IN_DEVICES: [&str; 9] = [
    "allNodes",
    "allowMultipleAllocations",
    "bindingConditions",
    "bindingFailureConditions",
    "bindsToNode",
    "consumesCounters",
    "nodeName",
    "nodeSelector",
    "taints",
];

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "ResourceSlice", &resource_v1::RESOURCE_SLICE);
    Resource {
        generation: Generation::Of(&["spec"]),
        habits: habits(),
        selectable: vec![Selectable::path("spec.nodeName"), Selectable::path("spec.driver")],
        table: Table::new([
            Column::name(),
            Column::text("Node", "spec.nodeName", ""),
            Column::text("Driver", "spec.driver", ""),
            Column::text("Pool", "spec.pool.name", ""),
            Column::age(),
        ]),
        ..Resource::new(kind, "resourceslices", Scope::Cluster, ResourceSlice)
    }
}

struct ResourceSlice;

impl Strategy for ResourceSlice {
    fn prepare_create(&self, slice: &mut Object) {
        slice.remove("spec.sharedCounters");
        slice.remove("spec.perDeviceNodeSelection");
        drop_from_each(slice, "spec.devices", &DISABLED_IN_DEVICES);
        let capacities =
            slice.items_mut("spec.devices").iter_mut().filter_map(|device| device.at_mut("capacity")?.as_object_mut());
        capacities.flatten().for_each(|(_, capacity)| _ = capacity.remove("requestPolicy"));
    }

    fn validate_create(&self, slice: &Check<'_>) {
        validate_metadata(slice, Scope::Cluster, names::dns_subdomain);
        spec(&slice.field("spec"), slice.at("spec"));
    }
}

impl UpdateStrategy for ResourceSlice {
    /// Even a field that is then dropped raises the generation.
    fn prepare_update(&self, slice: &mut Object, old: &Object) {
        if !same_at(slice, old, &resource_v1::RESOURCE_SLICE, "spec") {
            slice.set("metadata.generation", old.meta().generation().saturating_add(1));
        }
        self.prepare_create(slice);
    }

    fn validate_update(&self, slice: &Check<'_>, old: &Object) {
        validate_metadata_update(slice, old);
        spec(&slice.field("spec"), old.at("spec"));
    }
}

fn spec(spec: &Check<'_>, old: &Value) {
    driver_name(&spec.field("driver"));
    let pool = spec.field("pool");
    parts::pool_name(&pool.field("name"));
    pool.field("resourceSliceCount").must(pool.int("resourceSliceCount") > 0, "must be greater than zero");
    pool.field("generation").must(pool.int("generation") >= 0, "must be greater than or equal to zero");
    ["pool.name", "driver", "nodeName"].iter().for_each(|path| _ = spec.field(path).immutable(old.at(path)));
    one_place(spec);
    spec.field("devices").for_each(device).max_items(128).unique_by("name");
}

fn one_place(spec: &Check<'_>) {
    const ONE_PLACE: &str =
        "exactly one of `nodeName`, `nodeSelector`, `allNodes`, `perDeviceNodeSelection` is required";
    let (has_node, everywhere) = (!spec.text("nodeName").is_empty(), spec.flag("allNodes"));
    let node = spec.field("nodeName").if_set();
    node.must(has_node, "must be either unset or set to a non-empty string").optional().format(names::dns_subdomain);
    spec.field("nodeSelector").if_present(|selector| {
        affinity::node_selector(selector);
        let terms = selector.field("nodeSelectorTerms");
        if terms.items("").len() != 1 {
            terms.invalid_shown_as(
                go_form::shown(&terms, &NODE_SELECTOR_TERM),
                "must have exactly one node selector term",
            );
        }
    });
    spec.field("allNodes").if_set().must(everywhere, "must be either unset or set to true");
    let places = [("`nodeName`", has_node), ("`nodeSelector`", spec.has("nodeSelector")), ("`allNodes`", everywhere)];
    let given: Vec<_> = places.into_iter().filter_map(|(name, is_given)| is_given.then_some(name)).collect();
    match given.len() {
        0 => spec.missing(ONE_PLACE),
        1 => {}
        _ => spec.invalid_value(
            format!("{{{}}}", given.join(", ")),
            format_args!("{ONE_PLACE}, but multiple fields are set"),
        ),
    }
}

fn device(device: &Check<'_>) {
    device.field("name").format(names::dns_label);
    let count = device.entries("attributes").chain(device.entries("capacity")).count();
    let too_many = device.when(count > parts::MAX_ITEMS);
    too_many.invalid_value(count, "the total number of attributes and capacities must not exceed 32");
    for (name, value) in device.field("attributes").each_entry() {
        parts::attribute_name(&value, name);
        attribute(&value);
    }
    device.field("capacity").each_entry().for_each(|(name, value)| parts::attribute_name(&value, name));
}

fn attribute(value: &Check<'_>) {
    const ONE_VALUE: &str = "exactly one value must be specified";
    value.field("string").max_bytes(MAX_VALUE_BYTES);
    let is_version = semver::Version::parse(value.text("version")).is_ok();
    value
        .field("version")
        .if_set()
        .must(is_version, "must be a string compatible with semver.org spec 2.0.0")
        .max_bytes(MAX_VALUE_BYTES);
    match value.entries("").count() {
        0 => value.missing(ONE_VALUE),
        1 => {}
        _ => value.invalid_shown_as(go_form::shown(value, &resource_v1::DEVICE_ATTRIBUTE), ONE_VALUE),
    }
}
