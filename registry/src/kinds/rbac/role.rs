//! Role and ClusterRole.

use coracle_schema::{Kind, Object, Scope, Tree, check::Check, names, selector::LabelSelector};

use crate::{
    Resource, Strategy, UpdateStrategy,
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
};

pub fn resource(kind: Kind, plural: &'static str, scope: Scope) -> Resource {
    Resource::new(kind, plural, scope, Role(scope))
}

struct Role(Scope);

impl Strategy for Role {
    fn validate_create(&self, role: &Check<'_>) {
        validate_metadata(role, self.0, names::path_segment);
        role.field("rules").for_each(|rule| self.rule(rule));
        role.field("aggregationRule").if_present(|aggregation| {
            let why = "at least one clusterRoleSelector required if aggregationRule is non-nil";
            aggregation.field("clusterRoleSelectors").required_because(why).for_each(|selector| {
                coracle_schema::check::metadata::label_selector(selector);
                if LabelSelector::from_structured(selector).is_err() {
                    selector.invalid_shown_as("null", "invalid label selector.");
                }
            });
        });
    }
}

impl UpdateStrategy for Role {
    fn validate_update(&self, role: &Check<'_>, old: &Object) {
        self.validate_create(role);
        validate_metadata_update(role, old);
    }
}

impl Role {
    fn rule(&self, rule: &Check<'_>) {
        rule.field("verbs").required_because("verbs must contain at least one value");
        if rule.has("nonResourceURLs") {
            let names_resources = ["apiGroups", "resources", "resourceNames"].iter().any(|list| rule.has(list));
            rule.field("nonResourceURLs")
                .must(self.0 == Scope::Cluster, "namespaced rules cannot apply to non-resource URLs")
                .must(!names_resources, "rules cannot apply to both regular resources and non-resource URLs");
        } else {
            rule.field("apiGroups").required_because("resource rules must supply at least one api group");
            rule.field("resources").required_because("resource rules must supply at least one resource");
        }
    }
}
