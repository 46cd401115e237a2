//! RoleBinding and ClusterRoleBinding.

use coracle_schema::{Kind, Object, Scope, Tree, check::Check, go::quote, names};
use serde_json::Value;

use crate::{
    Column, Resource, Strategy, Table, UpdateStrategy,
    authorization::RBAC,
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
};

pub fn resource(kind: Kind, plural: &'static str, scope: Scope) -> Resource {
    let of_kind = |title, kind| Column::new(title, "string", move |row| subjects(row.object, kind)).wide();
    let role = |binding: &Value| format!("{}/{}", binding.text("roleRef.kind"), binding.text("roleRef.name"));
    Resource {
        table: Table::new([
            Column::name(),
            Column::new("Role", "string", move |row| role(row.object)),
            Column::age(),
            of_kind("Users", "User"),
            of_kind("Groups", "Group"),
            of_kind("ServiceAccounts", "ServiceAccount"),
        ]),
        ..Resource::new(kind, plural, scope, Binding(scope))
    }
}

fn subjects(binding: &Value, kind: &str) -> String {
    let show = |subject: &Value| match kind {
        "ServiceAccount" => format!("{}/{}", subject.text("namespace"), subject.text("name")),
        _ => subject.text("name").into(),
    };
    binding
        .items("subjects")
        .iter()
        .filter(|subject| subject.text("kind") == kind)
        .map(show)
        .collect::<Vec<_>>()
        .join(", ")
}

struct Binding(Scope);

impl Strategy for Binding {
    fn apply_defaults(&self, binding: &mut Object) {
        binding.set_default("roleRef.apiGroup", RBAC);
        for subject in binding.items_mut("subjects") {
            if matches!(subject.text("kind"), "User" | "Group") {
                subject.set_default("apiGroup", RBAC);
            }
        }
    }

    fn validate_create(&self, binding: &Check<'_>) {
        validate_metadata(binding, self.0, names::path_segment);
        binding.field("roleRef.apiGroup").one_of(&[RBAC]);
        binding.field("roleRef.kind").one_of(match self.0 {
            Scope::Namespaced => &["Role", "ClusterRole"],
            Scope::Cluster => &["ClusterRole"],
        });
        binding.field("roleRef.name").required().format(names::path_segment);
        binding.field("subjects").for_each(|subject| self.subject(subject));
    }
}

impl UpdateStrategy for Binding {
    fn validate_update(&self, binding: &Check<'_>, old: &Object) {
        self.validate_create(binding);
        validate_metadata_update(binding, old);
        let role = binding.field("roleRef");
        if role.value() != old.at("roleRef") {
            let [group, kind, name] = ["apiGroup", "kind", "name"].map(|field| quote(role.text(field)));
            role.invalid_shown_as(
                format_args!(r#"{{"APIGroup":{group},"Kind":{kind},"Name":{name}}}"#),
                "cannot change roleRef",
            );
        }
    }
}

impl Binding {
    fn subject(&self, subject: &Check<'_>) {
        let name = subject.field("name").required();
        match subject.text("kind") {
            "ServiceAccount" => {
                name.format(names::dns_subdomain);
                subject.field("apiGroup").one_of(&[""]);
                subject.field("namespace").when(self.0 == Scope::Cluster).required();
            }
            "User" | "Group" => drop(subject.field("apiGroup").one_of(&[RBAC])),
            _ => subject.field("kind").unsupported_text(&["ServiceAccount", "User", "Group"]),
        }
    }
}
