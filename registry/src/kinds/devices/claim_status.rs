//! The status of a ResourceClaim: the devices that it was given, and who uses them.

use std::{collections::HashSet, sync::Arc};

use coracle_schema::{
    Object, Tree,
    catalogue::resource_v1::ALLOCATION_RESULT,
    check::{Check, metadata},
    ip, names,
};
use serde_json::Value;

use super::{
    admin_access,
    claim_spec::RequestNames,
    drop_from_each,
    parts::{self, MAX_ITEMS},
};
use crate::{
    Context, Subresource, UpdateStrategy,
    kinds::{
        core::finalizers::validate_metadata_update,
        pod_spec::validation::{affinity, volume_sources::driver_name},
        status::ALL_BUT_STATUS,
    },
};

const RESULTS: &str = "status.allocation.devices.results";
const CONSUMERS: &str = "status.reservedFor";
/// How the real server's messages show a device.
const ANY_DEVICE: &str = r#"{"Driver":{},"Pool":{},"Device":{},"ShareID":{}}"#;

pub fn subresource() -> (&'static str, Subresource) {
    ("status", Subresource::Part(Arc::new(Status)))
}

struct Status;

impl UpdateStrategy for Status {
    fn prepare_update(&self, claim: &mut Object, old: &Object) {
        ALL_BUT_STATUS.iter().for_each(|path| claim.copy_from(old, path));
        let (before, now) = (allocated(old), allocated(claim));
        claim.retain("status.devices", |device| !before.contains(&identity(device)) || now.contains(&identity(device)));
        claim.remove("status.allocation.allocationTimestamp");
        drop_from_each(
            claim,
            RESULTS,
            &["bindingConditions", "bindingFailureConditions", "shareID", "consumedCapacity"],
        );
        drop_from_each(claim, "status.devices", &["shareID"]);
    }

    fn validate_in_cluster(&self, claim: &Check<'_>, old: Option<&Object>, context: Context<'_>) {
        admin_access::results(&claim.field(RESULTS), old.map(|old| old.items(RESULTS)).unwrap_or_default(), context);
    }

    fn validate_update(&self, claim: &Check<'_>, old: &Object) {
        validate_metadata_update(claim, old);
        let consumers = claim.field(CONSUMERS);
        let consumer = |consumer: &Check<'_>| {
            ["resource", "name", "uid"].iter().for_each(|field| _ = consumer.field(field).required())
        };
        consumers.for_each(consumer).max_items(256).unique_by("uid");
        devices(&claim.field("status.devices"), &allocated(claim));

        let Some(allocation) = claim.present("status.allocation") else {
            return consumers.if_set().forbidden("may not be specified when `allocated` is not set");
        };
        if claim.has("metadata.deletionTimestamp")
            && !consumers.items("").iter().all(|now| old.items(CONSUMERS).contains(now))
        {
            consumers
                .forbidden("new entries may not be added while `deallocationRequested` or `deletionTimestamp` are set");
        }
        match old.at("status.allocation") {
            Value::Null => new_allocation(&allocation, &RequestNames::of(claim.at("spec"))),
            old => _ = allocation.immutable_struct(old, &ALLOCATION_RESULT),
        }
    }
}

/// What tells a device from all others.
fn identity(device: &Value) -> [String; 3] {
    ["driver", "pool", "device"].map(|field| device.text(field).to_owned())
}

fn allocated(claim: &Value) -> HashSet<[String; 3]> {
    claim.items(RESULTS).iter().map(identity).collect()
}

fn device_name(device: &Check<'_>) {
    driver_name(&device.field("driver"));
    parts::pool_name(&device.field("pool"));
    device.field("device").format(names::dns_label);
}

fn new_allocation(allocation: &Check<'_>, known: &RequestNames<'_>) {
    let result = |result: &Check<'_>| {
        known.reference(&result.field("request"));
        device_name(result);
    };
    let config = |config: &Check<'_>| {
        config.field("source").required().one_of(&["FromClaim", "FromClass"]);
        known.configuration(config);
    };
    allocation.field("devices.results").for_each(result).max_items(MAX_ITEMS);
    allocation.field("devices.config").for_each(config).max_items(2 * MAX_ITEMS);
    allocation.field("nodeSelector").if_present(affinity::node_selector);
}

fn devices(devices: &Check<'_>, allocated: &HashSet<[String; 3]>) {
    devices.for_each(|device| {
        device_name(device);
        if !allocated.contains(&identity(device)) {
            device.invalid_shown_as(ANY_DEVICE, "must be an allocated device in the claim");
        }
        metadata::conditions(&device.field("conditions").max_items(8));
        device.field("data").if_present(parts::embedded_object);
        device.field("networkData.interfaceName").max_bytes(256);
        device.field("networkData.hardwareAddress").max_bytes(128);
        parts::set_of(&device.field("networkData.ips"), 16, |address| _ = address.format(ip::interface_address));
    });
    let mut seen = HashSet::new();
    for device in devices.each().filter(|device| !seen.insert(identity(device))) {
        device.field("deviceID").duplicate_shown_as(ANY_DEVICE, "");
    }
}
