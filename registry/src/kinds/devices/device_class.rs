//! DeviceClass: a sort of device that claims can ask for.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::resource_v1, check::Check, names};

use super::{API_VERSION, habits, parts};
use crate::{
    Column, Generation, Resource, Strategy, Table, UpdateStrategy,
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
};

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "DeviceClass", &resource_v1::DEVICE_CLASS);
    Resource {
        generation: Generation::Of(&["spec"]),
        habits: habits(),
        table: Table::new([Column::name(), Column::age()]),
        ..Resource::new(kind, "deviceclasses", Scope::Cluster, DeviceClass)
    }
}

struct DeviceClass;

impl Strategy for DeviceClass {
    fn prepare_create(&self, class: &mut Object) {
        class.remove("spec.extendedResourceName");
    }

    fn validate_create(&self, class: &Check<'_>) {
        validate_metadata(class, Scope::Cluster, names::dns_subdomain);
        spec(&class.field("spec"));
    }
}

impl UpdateStrategy for DeviceClass {
    fn prepare_update(&self, class: &mut Object, _old: &Object) {
        self.prepare_create(class);
    }

    fn validate_update(&self, class: &Check<'_>, old: &Object) {
        self.validate_create(class);
        validate_metadata_update(class, old);
        spec(&class.field("spec"));
    }
}

fn spec(spec: &Check<'_>) {
    parts::selectors(spec);
    spec.field("config").for_each(parts::configuration).max_items(parts::MAX_ITEMS);
}
