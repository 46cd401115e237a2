//! ResourceClaim: a request for devices. ResourceClaimTemplate: such a request, to be made anew for each Pod.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::resource_v1, check::Check, names};
use serde_json::{Value, json};

use super::{API_VERSION, admin_access, claim_spec, claim_status, habits};
use crate::{
    Column, Context, Resource, Strategy, Table, UpdateStrategy, joined,
    kinds::{
        core::finalizers::{validate_metadata, validate_metadata_update},
        pod_spec::validation::claim::template_metadata,
    },
};

pub fn claims() -> Resource {
    let kind = Kind::built_in(API_VERSION, "ResourceClaim", &resource_v1::RESOURCE_CLAIM);
    Resource {
        habits: habits(),
        table: Table::new([Column::name(), Column::new("State", "string", |row| state(row.object)), Column::age()]),
        subresources: vec![claim_status::subresource()],
        ..Resource::new(kind, "resourceclaims", Scope::Namespaced, ResourceClaim)
    }
}

pub fn templates() -> Resource {
    let kind = Kind::built_in(API_VERSION, "ResourceClaimTemplate", &resource_v1::RESOURCE_CLAIM_TEMPLATE);
    Resource {
        habits: habits(),
        table: Table::new([Column::name(), Column::age()]),
        ..Resource::new(kind, "resourceclaimtemplates", Scope::Namespaced, Template)
    }
}

struct ResourceClaim;

impl Strategy for ResourceClaim {
    fn apply_defaults(&self, claim: &mut Object) {
        claim_spec::defaults(claim.make("spec"));
    }

    fn prepare_create(&self, claim: &mut Object) {
        claim.set("status", json!({}));
        claim_spec::drop_disabled(claim.make("spec"));
    }

    fn validate_create(&self, claim: &Check<'_>) {
        validate_metadata(claim, Scope::Namespaced, names::dns_subdomain);
        claim_spec::rules(&claim.field("spec"));
    }
}

impl UpdateStrategy for ResourceClaim {
    fn prepare_update(&self, claim: &mut Object, old: &Object) {
        claim.copy_from(old, "status");
        claim_spec::drop_disabled(claim.make("spec"));
    }

    fn validate_in_cluster(&self, claim: &Check<'_>, old: Option<&Object>, context: Context<'_>) {
        if old.is_none() {
            admin_access::requests(claim, claim.at("spec"), context);
        }
    }

    fn validate_update(&self, claim: &Check<'_>, old: &Object) {
        self.validate_create(claim);
        validate_metadata_update(claim, old);
        claim_spec::rules(&claim.field("spec").immutable_struct(old.at("spec"), &resource_v1::RESOURCE_CLAIM_SPEC));
    }
}

struct Template;

impl Strategy for Template {
    fn apply_defaults(&self, template: &mut Object) {
        claim_spec::defaults(template.make("spec.spec"));
    }

    fn prepare_create(&self, template: &mut Object) {
        claim_spec::drop_disabled(template.make("spec.spec"));
    }

    fn validate_create(&self, template: &Check<'_>) {
        validate_metadata(template, Scope::Namespaced, names::dns_subdomain);
        template_spec(&template.field("spec"));
    }
}

impl UpdateStrategy for Template {
    fn prepare_update(&self, template: &mut Object, _old: &Object) {
        self.prepare_create(template);
    }

    fn validate_in_cluster(&self, template: &Check<'_>, old: Option<&Object>, context: Context<'_>) {
        if old.is_none() {
            admin_access::requests(template, template.at("spec.spec"), context);
        }
    }

    fn validate_update(&self, template: &Check<'_>, old: &Object) {
        self.validate_create(template);
        validate_metadata_update(template, old);
        template_spec(
            &template.field("spec").immutable_struct(old.at("spec"), &resource_v1::RESOURCE_CLAIM_TEMPLATE_SPEC),
        );
    }
}

fn template_spec(spec: &Check<'_>) {
    template_metadata(&spec.field("metadata"));
    claim_spec::rules(&spec.field("spec"));
}

fn state(claim: &Value) -> String {
    let states = [
        ("deleted", "metadata.deletionTimestamp"),
        ("allocated", "status.allocation"),
        ("reserved", "status.reservedFor"),
    ];
    joined(states.into_iter().filter(|(_, sign)| claim.has(sign)).map(|(state, _)| state), "pending")
}
