//! Service: a stable address and ports in front of some Pods.

mod allocation;
mod defaults;
mod families;
pub mod load_balancer;
mod pool;
mod spec;
mod table;
mod validation;
mod warnings;

use std::sync::Arc;

use coracle_schema::{Kind, Object, Result, Scope, Tree, catalogue::core_v1, check::Check, names};
use serde_json::json;

use super::finalizers::{validate_metadata, validate_metadata_update};
use crate::{Claim, Context, Habits, Resource, Selectable, Strategy, Subresource, UpdateStrategy};

pub fn resource() -> Resource {
    Resource {
        short_names: vec!["svc".into()],
        categories: vec!["all".into()],
        habits: Habits { update_creates: true, delete_returns_object: true, ..Habits::default() },
        selectable: vec![Selectable::path("spec.clusterIP"), Selectable::path("spec.type")],
        table: table::table(),
        subresources: vec![("status", Subresource::Part(Arc::new(Status)))],
        ..Resource::new(Kind::built_in("v1", "Service", &core_v1::SERVICE), "services", Scope::Namespaced, Service)
    }
}

struct Service;

impl Strategy for Service {
    fn apply_defaults(&self, service: &mut Object) {
        defaults::apply(service);
    }

    fn allocate(&self, service: &mut Object, old: Option<&Object>, context: Context<'_>) -> Result<()> {
        allocation::allocate(service, old, context)
    }

    fn claims(&self, service: &Object) -> Vec<Claim> {
        allocation::claims(service)
    }

    fn prepare_create(&self, service: &mut Object) {
        service.set("status", json!({"loadBalancer": {}}));
        defaults::drop_unused_traffic_policy(service);
    }

    fn validate_create(&self, service: &Check<'_>) {
        validate_metadata(service, Scope::Namespaced, names::dns_1035_label);
        validation::service(service, None);
    }

    fn create_warnings(&self, service: &Object) -> Vec<String> {
        warnings::of_spec(service)
    }
}

impl UpdateStrategy for Service {
    fn prepare_update(&self, service: &mut Object, old: &Object) {
        service.copy_from(old, "status");
        defaults::drop_what_the_old_type_needed(service, old);
        defaults::drop_unused_traffic_policy(service);
    }

    fn validate_update(&self, service: &Check<'_>, old: &Object) {
        validate_metadata_update(service, old);
        validation::changes(service, old);
        validation::service(service, Some(old));
    }

    fn update_warnings(&self, service: &Object, _old: &Object) -> Vec<String> {
        warnings::of_spec(service)
    }
}

struct Status;

impl UpdateStrategy for Status {
    fn prepare_update(&self, service: &mut Object, old: &Object) {
        service.copy_from(old, "spec");
    }

    fn validate_update(&self, service: &Check<'_>, old: &Object) {
        validate_metadata_update(service, old);
        validation::status(service);
    }

    fn update_warnings(&self, service: &Object, _old: &Object) -> Vec<String> {
        load_balancer::warnings(service)
    }
}
