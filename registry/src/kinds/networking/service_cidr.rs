//! ServiceCIDR: a range of addresses for Services.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::networking_v1, check::Check, ip, names, ownership::Reach};

use super::API_VERSION;
use crate::{
    Column, Resource, Strategy, Table, UpdateStrategy, joined,
    kinds::{
        core::finalizers::{validate_metadata, validate_metadata_update},
        status::Status,
    },
};

const CIDRS: &str = "spec.cidrs";

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "ServiceCIDR", &networking_v1::SERVICE_CIDR);
    Resource {
        table: Table::new([
            Column::name(),
            Column::new("CIDRs", "string", |row| joined(row.object.texts(CIDRS), "")),
            Column::age(),
        ]),
        subresources: vec![
            Status::alone(|range, old| validate_metadata_update(range, old)).reaching(Reach::ALL).serve(),
        ],
        ..Resource::new(kind, "servicecidrs", Scope::Cluster, ServiceCidr)
    }
}

/// Unlike most kinds, it takes a status through its main endpoint too.
struct ServiceCidr;

impl Strategy for ServiceCidr {
    fn validate_create(&self, range: &Check<'_>) {
        validate_metadata(range, Scope::Cluster, names::dns_subdomain);
        one_of_each_family(&range.field(CIDRS));
    }
}

impl UpdateStrategy for ServiceCidr {
    fn reach(&self) -> Option<Reach> {
        Some(Reach::ALL)
    }

    fn validate_update(&self, range: &Check<'_>, old: &Object) {
        validate_metadata_update(range, old);
        let (cidrs, old) = (range.field(CIDRS), old.items(CIDRS));
        let gains_family = (old.len(), cidrs.items("").len()) == (1, 2);
        if !gains_family && old.len() != cidrs.items("").len() {
            return cidrs.invalid("field is immutable");
        }
        cidrs.each().zip(old).for_each(|(cidr, old)| _ = cidr.immutable(old));
        one_of_each_family(&cidrs.when(gains_family));
    }
}

fn one_of_each_family(cidrs: &Check<'_>) {
    if cidrs.items("").len() > 2 {
        return cidrs.invalid_shown_as(format_args!("{{\"CIDRs\":{}}}", cidrs.value()), "may only hold up to 2 values");
    }
    cidrs.required_because("at least one CIDR required").for_each(|cidr| _ = cidr.format(ip::strict_cidr));
    let families: Vec<_> = cidrs.texts("").filter_map(ip::parse_cidr).map(|cidr| cidr.addr().is_ipv4()).collect();
    cidrs.must(
        !matches!(families[..], [first, second] if first == second),
        "may specify no more than one IP for each IP family, i.e 192.168.0.0/24 and 2001:db8::/64",
    );
}
