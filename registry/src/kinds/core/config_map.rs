//! ConfigMap.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check, names};

use super::{
    data::{MAX_BYTES, decoded_length, frozen_if_immutable},
    finalizers::{validate_metadata, validate_metadata_update},
};
use crate::{Column, Resource, Strategy, Table, UpdateStrategy};

pub fn resource() -> Resource {
    let kind = Kind::built_in("v1", "ConfigMap", &core_v1::CONFIG_MAP);
    Resource {
        short_names: vec!["cm".into()],
        table: Table::new([
            Column::name(),
            Column::new("Data", "string", |row| {
                row.object.entries("data").chain(row.object.entries("binaryData")).count()
            }),
            Column::age(),
        ]),
        ..Resource::new(kind, "configmaps", Scope::Namespaced, ConfigMap)
    }
}

struct ConfigMap;

impl Strategy for ConfigMap {
    fn validate_create(&self, config_map: &Check<'_>) {
        validate_metadata(config_map, Scope::Namespaced, names::dns_subdomain);
        let (data, binary) = (config_map.field("data"), config_map.field("binaryData"));
        let mut bytes = 0;
        for (key, value) in data.each_entry() {
            value.format_of(key, names::config_key);
            value.when(binary.get(key).is_some()).invalid_value(key, "duplicate of key present in binaryData");
            bytes += value.text("").len();
        }
        for (key, value) in binary.each_entry() {
            value.format_of(key, names::config_key);
            bytes += decoded_length(value.text(""));
        }
        config_map.field("[]").when(bytes > MAX_BYTES).too_long(MAX_BYTES);
    }
}

impl UpdateStrategy for ConfigMap {
    fn validate_update(&self, config_map: &Check<'_>, old: &Object) {
        validate_metadata_update(config_map, old);
        frozen_if_immutable(config_map, old, &["data", "binaryData"]);
        self.validate_create(config_map);
    }
}
