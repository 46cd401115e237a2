//! IPAddress: marks an address as taken, and says by what.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::networking_v1, check::Check, go, ip, names};
use serde_json::Value;

use super::API_VERSION;
use crate::{
    Column, Resource, Strategy, Table, UpdateStrategy,
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
};

const PARENT: &str = "spec.parentRef";

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "IPAddress", &networking_v1::IP_ADDRESS);
    Resource {
        short_names: vec!["ip".into()],
        table: Table::new([
            Column::name(),
            Column::new("ParentRef", "string", |row| parent(row.object.at(PARENT))),
            Column::age().undeclared(),
        ]),
        ..Resource::new(kind, "ipaddresses", Scope::Cluster, IpAddress)
    }
}

struct IpAddress;

impl Strategy for IpAddress {
    fn validate_create(&self, address: &Check<'_>) {
        validate_metadata(address, Scope::Cluster, ip::strict_address);
        let Some(parent) = address.present(PARENT) else { return address.field(PARENT).missing("") };
        parent.field("group").optional().format(names::dns_subdomain);
        parent.field("resource").required().format(names::path_segment);
        parent.field("name").required().format(names::path_segment);
        parent.field("namespace").optional().format(names::path_segment);
    }
}

impl UpdateStrategy for IpAddress {
    fn validate_update(&self, address: &Check<'_>, old: &Object) {
        self.validate_create(address);
        validate_metadata_update(address, old);
        address.field(PARENT).immutable_struct(old.at(PARENT), &networking_v1::PARENT_REFERENCE);
    }
}

fn parent(parent: &Value) -> String {
    let join = |fields: [&str; 2], between| {
        fields.iter().filter_map(|field| parent.at(field).as_str()).collect::<Vec<_>>().join(between)
    };
    format!("{}/{}", go::lower_case(&join(["resource", "group"], ".")), join(["namespace", "name"], "/"))
}
