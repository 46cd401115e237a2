//! CSINode: the storage drivers that run on one node.

use std::collections::{HashMap, HashSet};

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::storage_v1, check::Check, names};

use super::{API_VERSION, driver_habits};
use crate::{
    Column, Resource, Strategy, Table, UpdateStrategy,
    kinds::{core::finalizers::validate_metadata, pod_spec::validation::volume_sources::driver_name},
};

const DRIVERS: &str = "spec.drivers";

pub fn resource() -> Resource {
    let drivers = Column::new("Drivers", "integer", |row| row.object.items(DRIVERS).len());
    Resource {
        habits: driver_habits(),
        table: Table::new([Column::name(), drivers, Column::age()]),
        ..Resource::new(
            Kind::built_in(API_VERSION, "CSINode", &storage_v1::CSI_NODE),
            "csinodes",
            Scope::Cluster,
            CsiNode,
        )
    }
}

struct CsiNode;

impl Strategy for CsiNode {
    fn validate_create(&self, node: &Check<'_>) {
        validate_metadata(node, Scope::Cluster, names::dns_subdomain);
        let mut drivers = HashSet::new();
        node.field(DRIVERS).for_each(|driver| {
            driver_name(&driver.field("name"));
            driver
                .field("nodeID")
                .required()
                .must(driver.text("nodeID").len() <= 256, "must be 256 characters or less");
            driver.field("allocatable.count").non_negative();
            driver.field("name").unique_in(&mut drivers);
            let mut keys = HashSet::new();
            for key in driver.items("topologyKeys").iter().map(|key| driver.holding(key)) {
                key.required();
                key.unique_in(&mut keys).format(names::qualified_name);
            }
        });
    }
}

impl UpdateStrategy for CsiNode {
    fn validate_update(&self, node: &Check<'_>, old: &Object) {
        self.validate_create(node);
        self.validate_create(node);
        let drivers = node.field(DRIVERS);
        let by_name: HashMap<_, _> = drivers.items("").iter().map(|driver| (driver.text("name"), driver)).collect();
        for old in old.items(DRIVERS) {
            if let Some(driver) = by_name.get(old.text("name")) {
                drivers.holding(driver).immutable_struct(old, &storage_v1::CSI_NODE_DRIVER);
            }
        }
    }
}
