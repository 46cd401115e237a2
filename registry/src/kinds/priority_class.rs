//! PriorityClass: a name for how much a Pod matters.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::scheduling_v1, check::Check, names};

use super::core::finalizers::{validate_metadata, validate_metadata_update};
use crate::{Claim, Column, Generation, Resource, Strategy, Table, UpdateStrategy};

pub const API_VERSION: &str = "scheduling.k8s.io/v1";
pub const RESOURCE: &str = "priorityclasses";
/// The classes that every cluster has, with their values.
pub const SYSTEM_CLASSES: [(&str, i64); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

const MAX_USER_VALUE: i64 = 1_000_000_000;

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "PriorityClass", &scheduling_v1::PRIORITY_CLASS);
    Resource {
        short_names: vec!["pc".into()],
        generation: Generation::Of(&[]),
        table: Table::new([
            Column::name(),
            Column::new("Value", "integer", |row| row.object.int("value")),
            Column::flag("Global-Default", "globalDefault"),
            Column::age(),
            Column::text("PreemptionPolicy", "preemptionPolicy", ""),
        ]),
        ..Resource::new(kind, RESOURCE, Scope::Cluster, PriorityClass)
    }
}

/// What the default class holds, so that no race makes two, and so that one look tells whether there is any.
pub fn default_claim() -> Claim {
    Claim::new("defaults", RESOURCE)
}

/// The value of one of the system's classes.
pub fn system_value(name: &str) -> Option<i64> {
    SYSTEM_CLASSES.into_iter().find_map(|(system, value)| (system == name).then_some(value))
}

struct PriorityClass;

impl Strategy for PriorityClass {
    fn apply_defaults(&self, class: &mut Object) {
        class.set_if_missing("preemptionPolicy", "PreemptLowerPriority");
    }

    fn claims(&self, class: &Object) -> Vec<Claim> {
        class.flag("globalDefault").then(default_claim).into_iter().collect()
    }

    fn validate_create(&self, class: &Check<'_>) {
        validate_metadata(class, Scope::Cluster, names::dns_subdomain);
        if class.text("metadata.name").starts_with("system-") {
            reserved_name(class);
        } else if class.int("value") > MAX_USER_VALUE {
            class
                .field("value")
                .forbidden(format_args!("maximum allowed value of a user defined priority is {MAX_USER_VALUE}"));
        }
        class.field("preemptionPolicy").required().one_of(&["PreemptLowerPriority", "Never"]);
    }
}

impl UpdateStrategy for PriorityClass {
    fn validate_update(&self, class: &Check<'_>, old: &Object) {
        validate_metadata_update(class, old);
        class.field("value").when(class.int("value") != old.int("value")).forbidden("may not be changed in an update.");
        class.field("preemptionPolicy").immutable(old.at("preemptionPolicy"));
    }
}

fn reserved_name(class: &Check<'_>) {
    let name = class.text("metadata.name");
    let why = match system_value(name) {
        None => format!("{name} is not a known system priority class"),
        Some(value) if value != class.int("value") => format!("value of {name} PriorityClass must be {value}"),
        Some(_) if class.flag("globalDefault") => format!("globalDefault of {name} PriorityClass must be false"),
        Some(_) => return,
    };
    let detail =
        format_args!("priority class names with 'system-' prefix are reserved for system use only. error: {why}");
    class.field("metadata.name").forbidden(detail);
}
