//! The rules of a definition's `conversion`, whose faults the real server reports under older field names.

use std::collections::HashSet;

use coracle_schema::{Tree, check::Check, names};
use serde_json::Value;

use super::validation::one_of;
use crate::{definitions::REVIEW_VERSIONS, kinds::client_config};

/// `established` is the spec that is being replaced, if that is served.
pub(super) fn validate(spec: &Check<'_>, established: Option<&Value>) {
    let conversion = spec.field("conversion");
    let strategy = conversion.field("strategy");
    strategy
        .when(*strategy != "None" && spec.flag("preserveUnknownFields"))
        .invalid("must be None if spec.preserveUnknownFields is true");
    one_of(strategy, &["None", "Webhook"]);

    let client = conversion.field("webhook.clientConfig").named("webhookClientConfig");
    let versions = conversion.field("webhook.conversionReviewVersions").named("conversionReviewVersions");
    if *strategy != "Webhook" {
        client.if_set().forbidden("should not be set when strategy is not set to Webhook");
        versions.unset("should not be set when strategy is not set to Webhook");
        return;
    }
    if client.is_null() {
        client.missing("required when strategy is set to Webhook");
    } else {
        client_config::validate(&client);
    }
    // A placeholder is let through until a definition has been served with a sound bundle, or with none.
    if established.is_some_and(|old| client_config::bundle_fault(old.at("conversion.webhook.clientConfig")).is_none())
        && let Some(fault) = client_config::bundle_fault(&client)
    {
        client.field("caBundle").invalid(fault);
    }
    review_versions(&versions.required());
}

fn review_versions(versions: &Check<'_>) {
    let mut seen = HashSet::new();
    for version in versions.each() {
        let is_new = seen.insert(version.value().text(""));
        version.must(is_new, "duplicate version").when(is_new).format(names::dns_1035_label);
    }
    versions.must(
        REVIEW_VERSIONS.iter().any(|known| seen.contains(known)),
        format_args!("must include at least one of {}", REVIEW_VERSIONS.join(", ")),
    );
}
