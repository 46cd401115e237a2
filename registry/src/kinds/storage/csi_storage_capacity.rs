//! CSIStorageCapacity: how much room a StorageClass has on some nodes.

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::{meta_v1::LABEL_SELECTOR, storage_v1},
    check::{Check, metadata},
    names,
};

use super::API_VERSION;
use crate::{
    Habits, Resource, Strategy, UpdateStrategy,
    kinds::{
        core::finalizers::{validate_metadata, validate_metadata_update},
        pod_spec::{
            validation::resource_quantity,
            warnings::{self, node_label_deprecation},
        },
    },
};

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "CSIStorageCapacity", &storage_v1::CSI_STORAGE_CAPACITY);
    Resource {
        habits: Habits { update_needs_version: true, ..Habits::default() },
        ..Resource::new(kind, "csistoragecapacities", Scope::Namespaced, CsiStorageCapacity)
    }
}

struct CsiStorageCapacity;

impl Strategy for CsiStorageCapacity {
    fn validate_create(&self, capacity: &Check<'_>) {
        validate_metadata(capacity, Scope::Namespaced, names::dns_subdomain);
        metadata::label_selector(&capacity.field("nodeTopology"));
        capacity.field("storageClassName").format(names::dns_subdomain);
        resource_quantity("storage", &capacity.field("capacity"));
    }

    fn create_warnings(&self, capacity: &Object) -> Vec<String> {
        warnings::gather(capacity, |capacity, warnings| {
            capacity
                .field("nodeTopology.matchExpressions")
                .for_each(|expression| warnings.node_label(&expression.field("key")));
            let labels = capacity.field("nodeTopology.matchLabels");
            for (key, detail) in labels.entries("").filter_map(|(key, _)| Some((key, node_label_deprecation(key)?))) {
                warnings.add(labels.field(key), detail);
            }
        })
    }
}

impl UpdateStrategy for CsiStorageCapacity {
    fn validate_update(&self, capacity: &Check<'_>, old: &Object) {
        self.validate_create(capacity);
        validate_metadata_update(capacity, old);
        capacity.field("nodeTopology").immutable_struct(old.at("nodeTopology"), &LABEL_SELECTOR);
        capacity.field("storageClassName").immutable(old.at("storageClassName"));
    }

    fn update_warnings(&self, capacity: &Object, _old: &Object) -> Vec<String> {
        self.create_warnings(capacity)
    }
}
