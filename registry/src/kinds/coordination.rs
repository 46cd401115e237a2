//! Leases.

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::coordination_v1,
    check::{Check, metadata},
    names,
};

use crate::{Column, Habits, Resource, Strategy, Table, UpdateStrategy};

/// The `leases` resource.
pub fn leases() -> Resource {
    let kind = Kind::built_in("coordination.k8s.io/v1", "Lease", &coordination_v1::LEASE);
    Resource {
        habits: Habits { update_needs_version: true, update_creates: true, ..Habits::default() },
        table: Table::new([Column::name(), Column::text("Holder", "spec.holderIdentity", ""), Column::age()]),
        ..Resource::new(kind, "leases", Scope::Namespaced, Lease)
    }
}

struct Lease;

impl Strategy for Lease {
    /// Coordinated leader election is off by default.
    fn prepare_create(&self, lease: &mut Object) {
        lease.remove("spec.strategy");
        lease.remove("spec.preferredHolder");
    }

    fn validate_create(&self, lease: &Check<'_>) {
        metadata::validate(lease, Scope::Namespaced, names::dns_subdomain);
        validate_spec(&lease.field("spec"));
    }
}

impl UpdateStrategy for Lease {
    fn prepare_update(&self, lease: &mut Object, _: &Object) {
        self.prepare_create(lease);
    }

    fn validate_update(&self, lease: &Check<'_>, old: &Object) {
        metadata::validate_update(lease, old);
        validate_spec(&lease.field("spec"));
    }
}

fn validate_spec(spec: &Check<'_>) {
    spec.field("leaseDurationSeconds").if_set().must(spec.int("leaseDurationSeconds") > 0, "must be greater than 0");
    spec.field("leaseTransitions").non_negative();
}
