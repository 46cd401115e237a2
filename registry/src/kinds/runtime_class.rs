//! RuntimeClass: a way of running containers, with what it costs and where it is found.

use std::collections::HashSet;

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::{core_v1::TOLERATION, node_v1},
    check::{Check, metadata},
    go_form, names,
};

use super::pod_spec::{
    validation,
    warnings::{self, node_label_deprecation},
};
use crate::{Column, Habits, Resource, Strategy, Table, UpdateStrategy};

pub fn resource() -> Resource {
    let kind = Kind::built_in("node.k8s.io/v1", "RuntimeClass", &node_v1::RUNTIME_CLASS);
    Resource {
        habits: Habits { update_creates: true, update_needs_version: true, ..Habits::default() },
        table: Table::new([Column::name(), Column::text("Handler", "handler", ""), Column::age()]),
        ..Resource::new(kind, "runtimeclasses", Scope::Cluster, RuntimeClass)
    }
}

struct RuntimeClass;

impl Strategy for RuntimeClass {
    fn validate_create(&self, class: &Check<'_>) {
        metadata::validate(class, Scope::Cluster, names::dns_subdomain);
        class.field("handler").format(names::dns_label);
        validation::resources::overhead(&class.member("overhead", class.at("overhead.podFixed")));
        metadata::labels(&class.field("scheduling.nodeSelector"));
        let (tolerations, mut seen) = (class.field("scheduling.tolerations"), HashSet::new());
        validation::tolerations(&tolerations.member("tolerations", &tolerations));
        for toleration in tolerations.each() {
            if !seen.insert(["key", "operator", "value", "effect"].map(|field| toleration.value().text(field))) {
                toleration.duplicate_shown_as(go_form::shown(&toleration, &TOLERATION), "");
            }
        }
    }

    fn create_warnings(&self, class: &Object) -> Vec<String> {
        warnings::gather(class, |class, warnings| {
            let selector = class.field("scheduling.nodeSelector");
            selector
                .entries("")
                .filter_map(|(key, _)| node_label_deprecation(key))
                .for_each(|detail| warnings.add(selector, detail));
        })
    }
}

impl UpdateStrategy for RuntimeClass {
    fn validate_update(&self, class: &Check<'_>, old: &Object) {
        self.validate_create(class);
        metadata::validate_update(class, old);
        class.field("handler").immutable(old.at("handler"));
    }

    fn update_warnings(&self, class: &Object, _old: &Object) -> Vec<String> {
        self.create_warnings(class)
    }
}
