//! CSIDriver: what Kubernetes must know of a storage driver.

use std::collections::HashSet;

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::storage_v1, check::Check, names};
use serde_json::json;

use super::{API_VERSION, driver_habits};
use crate::{
    Column, Generation, Habits, Resource, Strategy, Table, UpdateStrategy, joined,
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
};

const MODES: &str = "spec.volumeLifecycleModes";
/// Its feature is turned off.
const UPDATE_PERIOD: &str = "spec.nodeAllocatableUpdatePeriodSeconds";

pub fn resource() -> Resource {
    Resource {
        generation: Generation::Of(&["spec"]),
        habits: Habits { generation_starts_as_sent: true, ..driver_habits() },
        table: Table::new([
            Column::name(),
            Column::flag("AttachRequired", "spec.attachRequired"),
            Column::flag("PodInfoOnMount", "spec.podInfoOnMount"),
            Column::flag("StorageCapacity", "spec.storageCapacity"),
            Column::new("TokenRequests", "string", |row| {
                joined(row.object.items("spec.tokenRequests").iter().map(|request| request.text("audience")), "<unset>")
            }),
            Column::flag("RequiresRepublish", "spec.requiresRepublish"),
            Column::new("Modes", "string", |row| joined(row.object.texts(MODES), "<none>")),
            Column::age(),
        ]),
        ..Resource::new(
            Kind::built_in(API_VERSION, "CSIDriver", &storage_v1::CSI_DRIVER),
            "csidrivers",
            Scope::Cluster,
            CsiDriver,
        )
    }
}

struct CsiDriver;

impl Strategy for CsiDriver {
    fn apply_defaults(&self, driver: &mut Object) {
        driver.set_default(MODES, json!(["Persistent"]));
        let spec = driver.make("spec");
        spec.set_default("attachRequired", true);
        spec.set_if_missing("fsGroupPolicy", "ReadWriteOnceWithFSType");
        for flag in ["podInfoOnMount", "storageCapacity", "requiresRepublish", "seLinuxMount"] {
            spec.set_default(flag, false);
        }
    }

    fn prepare_create(&self, driver: &mut Object) {
        driver.remove(UPDATE_PERIOD);
    }

    fn validate_create(&self, driver: &Check<'_>) {
        validate_metadata(driver, Scope::Cluster, names::dns_subdomain);
        spec(driver);
    }
}

impl UpdateStrategy for CsiDriver {
    fn prepare_update(&self, driver: &mut Object, _old: &Object) {
        driver.remove(UPDATE_PERIOD);
    }

    fn validate_update(&self, driver: &Check<'_>, old: &Object) {
        validate_metadata_update(driver, old);
        spec(driver);
        driver.field("spec.attachRequired").named("spec.attachedRequired").immutable(old.at("spec.attachRequired"));
        driver.field(MODES).immutable(old.at(MODES));
    }
}

fn spec(driver: &Check<'_>) {
    driver.field("spec.fsGroupPolicy").one_of(&["File", "None", "ReadWriteOnceWithFSType"]);
    let mut audiences = HashSet::new();
    driver.field("spec.tokenRequests").for_each(|request| {
        let is_first = request.passes(|request| _ = request.field("audience").unique_in(&mut audiences));
        let seconds = request.field("expirationSeconds").if_set().when(is_first);
        seconds.must(seconds.int("") >= 600, "may not specify a duration less than 10 minutes");
        seconds.must(seconds.int("") <= 1 << 32, "may not specify a duration larger than 2^32 seconds");
    });
    let modes = driver.field(MODES);
    modes.items("").iter().for_each(|mode| _ = modes.holding(mode).one_of(&["Persistent", "Ephemeral"]));
}
