//! ServiceAccount: the identity that a Pod runs under.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check, names};
use serde_json::Value;

use super::finalizers::{validate_metadata, validate_metadata_update};
use crate::{Column, Habits, Resource, Strategy, Table, UpdateStrategy};

const ENFORCE_MOUNTABLE_SECRETS: &str = "kubernetes.io/enforce-mountable-secrets";

pub fn resource() -> Resource {
    let kind = Kind::built_in("v1", "ServiceAccount", &core_v1::SERVICE_ACCOUNT);
    Resource {
        short_names: vec!["sa".into()],
        habits: Habits { delete_returns_object: true, ..Habits::default() },
        table: Table::new([
            Column::name(),
            Column::new("Secrets", "string", |row| row.object.items("secrets").len()),
            Column::age(),
        ]),
        subresources: vec![("token", crate::kinds::reviews::token_request())],
        ..Resource::new(kind, "serviceaccounts", Scope::Namespaced, ServiceAccount)
    }
}

struct ServiceAccount;

impl Strategy for ServiceAccount {
    fn prepare_create(&self, account: &mut Object) {
        for reference in account.items_mut("secrets").iter_mut().filter_map(Value::as_object_mut) {
            reference.retain(|field, _| field == "name");
        }
    }

    fn validate_create(&self, account: &Check<'_>) {
        validate_metadata(account, Scope::Namespaced, names::dns_subdomain);
    }

    fn create_warnings(&self, account: &Object) -> Vec<String> {
        self.update_warnings(account, &Object::default())
    }
}

impl UpdateStrategy for ServiceAccount {
    fn prepare_update(&self, account: &mut Object, _old: &Object) {
        self.prepare_create(account);
    }

    fn validate_update(&self, account: &Check<'_>, old: &Object) {
        validate_metadata_update(account, old);
        self.validate_create(account);
    }

    fn update_warnings(&self, account: &Object, old: &Object) -> Vec<String> {
        let enforces = |account: &Object| account.meta().annotation(ENFORCE_MOUNTABLE_SECRETS).is_some();
        let advice = "deprecated in v1.32+; prefer separate namespaces to isolate access to mounted secrets";
        let starts = enforces(account) && !enforces(old);
        starts.then(|| format!("metadata.annotations[{ENFORCE_MOUNTABLE_SECRETS}]: {advice}")).into_iter().collect()
    }
}
