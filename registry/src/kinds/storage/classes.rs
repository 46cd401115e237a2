//! StorageClass and VolumeAttributesClass: a driver, and the parameters with which it makes or changes volumes.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use coracle_schema::{Kind, Meta, Object, Scope, Tree, catalogue::storage_v1, check::Check, go, names};

use super::{API_VERSION, bounded_map};
use crate::{
    Column, Habits, Resource, Strategy, Table, UpdateStrategy,
    kinds::{
        core::finalizers::{validate_metadata, validate_metadata_update},
        pod_spec::warnings::{self, node_label_deprecation},
    },
    volumes::is_default_class,
};

const MAX_PARAMETERS: usize = 512;

pub fn storage_classes() -> Resource {
    let kind = Kind::built_in(API_VERSION, "StorageClass", &storage_v1::STORAGE_CLASS);
    let name = Column::new("Name", "string", |row| {
        format!("{}{}", Meta::of(row.object).name(), if is_default_class(row.object) { " (default)" } else { "" })
    });
    Resource {
        short_names: vec!["sc".into()],
        habits: Habits { delete_returns_object: true, ..Habits::default() },
        table: Table::new([
            name.format("name"),
            Column::text("Provisioner", "provisioner", ""),
            Column::text("ReclaimPolicy", "reclaimPolicy", ""),
            Column::text("VolumeBindingMode", "volumeBindingMode", ""),
            Column::new("AllowVolumeExpansion", "string", |row| row.object.flag("allowVolumeExpansion")),
            Column::age(),
        ]),
        ..Resource::new(kind, "storageclasses", Scope::Cluster, StorageClass)
    }
}

pub fn volume_attributes_classes() -> Resource {
    let kind = Kind::built_in(API_VERSION, "VolumeAttributesClass", &storage_v1::VOLUME_ATTRIBUTES_CLASS);
    Resource {
        short_names: vec!["vac".into()],
        habits: Habits { delete_returns_object: true, stored_as: Some("v1beta1"), ..Habits::default() },
        table: Table::new([Column::name(), Column::text("DriverName", "driverName", ""), Column::age()]),
        ..Resource::new(kind, "volumeattributesclasses", Scope::Cluster, VolumeAttributesClass)
    }
}

struct StorageClass;

impl Strategy for StorageClass {
    fn apply_defaults(&self, class: &mut Object) {
        class.set_if_missing("reclaimPolicy", "Delete");
        class.set_if_missing("volumeBindingMode", "Immediate");
    }

    fn validate_create(&self, class: &Check<'_>) {
        driver_and_parameters(class, "provisioner");
        class.field("reclaimPolicy").optional().one_of(&["Delete", "Retain"]);
        class.field("volumeBindingMode").one_of(&["Immediate", "WaitForFirstConsumer"]);
        topologies(&class.field("allowedTopologies"));
    }

    fn create_warnings(&self, class: &Object) -> Vec<String> {
        warnings::gather(class, |class, warnings| {
            for term in class.field("allowedTopologies").each() {
                for expression in term.field("matchLabelExpressions").each() {
                    if let Some(detail) = node_label_deprecation(expression.text("key")) {
                        warnings.add(expression.field("key"), detail);
                    }
                }
            }
        })
    }
}

impl UpdateStrategy for StorageClass {
    fn validate_update(&self, class: &Check<'_>, old: &Object) {
        self.validate_create(class);
        no_updates(class, old, &["parameters", "provisioner", "reclaimPolicy"]);
        class.field("volumeBindingMode").immutable(old.at("volumeBindingMode"));
    }

    fn update_warnings(&self, class: &Object, _old: &Object) -> Vec<String> {
        self.create_warnings(class)
    }
}

struct VolumeAttributesClass;

impl Strategy for VolumeAttributesClass {
    fn validate_create(&self, class: &Check<'_>) {
        driver_and_parameters(class, "driverName");
        class.field("parameters").required_because("must contain at least one key/value pair");
    }
}

impl UpdateStrategy for VolumeAttributesClass {
    fn validate_update(&self, class: &Check<'_>, old: &Object) {
        self.validate_create(class);
        no_updates(class, old, &["driverName", "parameters"]);
        self.validate_create(class);
    }
}

fn driver_and_parameters(class: &Check<'_>, driver: &str) {
    validate_metadata(class, Scope::Cluster, names::dns_subdomain);
    class.field(driver).required().format_of(&go::lower_case(class.text(driver)), names::qualified_name);
    let parameters = class.field("parameters");
    if parameters.entries("").count() > MAX_PARAMETERS {
        return parameters.too_long(MAX_PARAMETERS);
    }
    parameters.when(parameters.get("").is_some()).invalid_value("", "field can not be empty.");
    bounded_map(&parameters);
}

fn no_updates(class: &Check<'_>, old: &Object, fields: &[&str]) {
    validate_metadata_update(class, old);
    for field in fields.iter().filter(|field| class.at(field) != old.at(field)) {
        class.field(field).forbidden(format_args!("updates to {field} are forbidden."));
    }
}

fn topologies(terms: &Check<'_>) {
    // The real server compares each term with as many empty ones as there are terms, and then with those before it.
    let mut earlier = HashMap::from([(BTreeMap::new(), terms.items("").len())]);
    for (term, value) in terms.each().zip(terms.items("")) {
        let (expressions, mut keys) = (term.field("matchLabelExpressions"), HashSet::new());
        expressions.for_each(|expression| {
            let mut values = HashSet::new();
            expression.field("values").required().for_each(|value| _ = value.unique_in(&mut values));
            expression.field("key").format(names::qualified_name).unique_in(&mut keys);
        });
        let meaning = value.items("matchLabelExpressions").iter();
        let meaning =
            meaning.map(|expression| (expression.text("key"), expression.texts("values").collect::<BTreeSet<_>>()));
        let equals = earlier.entry(meaning.collect()).or_default();
        (0..*equals).take_while(|_| !terms.is_full()).for_each(|_| expressions.duplicate(""));
        *equals += 1;
    }
}
