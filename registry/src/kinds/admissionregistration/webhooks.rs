//! MutatingWebhookConfiguration and ValidatingWebhookConfiguration, which differ in one field.

use std::collections::HashSet;

use coracle_schema::{
    Object, Scope, Tree,
    catalogue::admissionregistration_v1::{MUTATING_WEBHOOK_CONFIGURATION, VALIDATING_WEBHOOK_CONFIGURATION},
    check::{Check, metadata},
    names,
};

use super::{FAILURE_POLICIES, matching};
use crate::{Column, Generation, Resource, Strategy, UpdateStrategy, kinds::client_config};

const REVIEW_VERSIONS: [&str; 2] = ["v1", "v1beta1"];

pub fn mutating() -> Resource {
    let names = ("MutatingWebhookConfiguration", "mutatingwebhookconfigurations", &MUTATING_WEBHOOK_CONFIGURATION);
    super::resource(names, Generation::OfExactly("webhooks"), [count()], Configuration { is_mutating: true })
}

pub fn validating() -> Resource {
    let names =
        ("ValidatingWebhookConfiguration", "validatingwebhookconfigurations", &VALIDATING_WEBHOOK_CONFIGURATION);
    super::resource(names, Generation::OfExactly("webhooks"), [count()], Configuration { is_mutating: false })
}

fn count() -> Column {
    Column::new("Webhooks", "integer", |row| row.object.items("webhooks").len())
}

struct Configuration {
    is_mutating: bool,
}

impl Strategy for Configuration {
    fn apply_defaults(&self, configuration: &mut Object) {
        for webhook in configuration.items_mut("webhooks") {
            matching::apply_defaults(webhook);
            webhook.set_if_unset("failurePolicy", "Fail");
            webhook.set_if_unset("timeoutSeconds", 10);
            if self.is_mutating {
                webhook.set_if_unset("reinvocationPolicy", "Never");
            }
            if let Some(service) = webhook.at_mut("clientConfig.service") {
                service.set_if_unset("port", 443);
            }
        }
    }

    fn validate_create(&self, configuration: &Check<'_>) {
        metadata::validate(configuration, Scope::Cluster, names::dns_subdomain);
        let mut seen = HashSet::new();
        configuration.field("webhooks").for_each(|item| {
            webhook(item);
            review_versions(&item.field("admissionReviewVersions"));
            item.field("name").optional().unique_in(&mut seen);
        });
    }
}

impl UpdateStrategy for Configuration {
    fn validate_update(&self, configuration: &Check<'_>, _old: &Object) {
        self.validate_create(configuration);
    }
}

fn webhook(webhook: &Check<'_>) {
    let (name, text) = (webhook.field("name").required(), webhook.text("name"));
    match names::dns_subdomain(text).join(",") {
        faults if faults.is_empty() => {
            name.must(text.split('.').count() >= 3, "should be a domain with at least three segments separated by dots")
        }
        faults => name.must(false, faults),
    };
    webhook.field("rules").for_each(matching::rule);
    webhook.field("failurePolicy").one_of(&FAILURE_POLICIES);
    webhook.field("matchPolicy").one_of(&matching::MATCH_POLICIES);
    let effects = webhook.field("sideEffects");
    effects.when(effects.is_null()).missing("must specify one of None, NoneOnDryRun");
    effects.if_set().one_of(&["None", "NoneOnDryRun"]);
    let is_timely = (1..=30).contains(&webhook.int("timeoutSeconds"));
    webhook.field("timeoutSeconds").must(is_timely, "the timeout value must be between 1 and 30 seconds");
    matching::selectors(webhook);
    webhook.field("reinvocationPolicy").if_set().one_of(&["IfNeeded", "Never"]);
    client_config::validate(&webhook.field("clientConfig"));
    matching::conditions(&webhook.field("matchConditions"), false);
}

fn review_versions(versions: &Check<'_>) {
    let (known, mut seen) = (REVIEW_VERSIONS.join(", "), HashSet::new());
    let versions = versions.required_because(format_args!("must specify one of {known}"));
    for version in versions.each() {
        let is_new = seen.insert(version.value());
        version.must(is_new, "duplicate version").when(is_new).format(names::dns_1035_label);
    }
    let has_known = versions.texts("").any(|version| REVIEW_VERSIONS.contains(&version));
    versions.must(has_known, format_args!("must include at least one of {known}"));
}
