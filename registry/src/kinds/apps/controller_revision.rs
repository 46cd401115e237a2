//! ControllerRevisions: the past templates of a StatefulSet or a DaemonSet.

use coracle_schema::{Kind, Meta, Object, Scope, Tree, catalogue::apps_v1, check::Check, names, split_api_version};

use super::columns;
use crate::{
    Column, Resource, Row, Strategy, Table, UpdateStrategy,
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
};

/// The `controllerrevisions` resource.
pub fn resource() -> Resource {
    let kind = Kind::built_in("apps/v1", "ControllerRevision", &apps_v1::CONTROLLER_REVISION);
    Resource {
        table: Table::new([
            Column::name(),
            Column::new("Controller", "string", controller),
            columns::count("Revision", "string", "revision"),
            Column::age(),
        ]),
        ..Resource::new(kind, "controllerrevisions", Scope::Namespaced, ControllerRevision)
    }
}

fn controller(row: Row<'_>) -> String {
    let Some(owner) = Meta::of(row.object).owner_references().find(|owner| owner.controller == Some(true)) else {
        return "<none>".into();
    };
    let kind = match split_api_version(&owner.api_version).0 {
        "" => owner.kind,
        group => format!("{}.{group}", owner.kind),
    };
    format!("{}/{}", kind.to_lowercase(), owner.name)
}

struct ControllerRevision;

impl Strategy for ControllerRevision {
    fn validate_create(&self, revision: &Check<'_>) {
        validate(revision);
        let data = revision.field("data");
        if !data.is_object() {
            data.missing(if data.is_null() { "data is mandatory" } else { "data must be a valid JSON object" });
        }
    }
}

impl UpdateStrategy for ControllerRevision {
    fn validate_update(&self, revision: &Check<'_>, old: &Object) {
        validate_metadata_update(revision, old);
        validate(revision);
        revision.field("data").immutable(old.at("data"));
    }
}

fn validate(revision: &Check<'_>) {
    validate_metadata(revision, Scope::Namespaced, names::dns_subdomain);
    revision.field("revision").non_negative();
}
