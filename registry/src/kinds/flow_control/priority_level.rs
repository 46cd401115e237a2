//! PriorityLevelConfiguration: a share of the requests that a server works on at once.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::flowcontrol_v1, check::Check, go_form, names};
use serde_json::{Value, json};

use super::{API_VERSION, status};
use crate::{
    Column, Generation, Resource, Strategy, Table, UpdateStrategy, kinds::core::finalizers::validate_metadata,
};

const QUEUING: &str = "spec.limited.limitResponse.queuing";
const RETIRED_ANNOTATION: &str = "flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares";
const MAX_QUEUES: i64 = 10_000_000;
const MAX_HASH_BITS: f64 = 60.0;

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "PriorityLevelConfiguration", &flowcontrol_v1::PRIORITY_LEVEL_CONFIGURATION);
    let number = |name, owner: &'static str, field: &'static str| {
        Column::new(name, "string", move |row| {
            row.object.at(owner).get(field).cloned().unwrap_or_else(|| "<none>".into())
        })
    };
    Resource {
        generation: Generation::Of(&["spec"]),
        table: Table::new([
            Column::name(),
            Column::text("Type", "spec.type", ""),
            number("NominalConcurrencyShares", "spec.limited", "nominalConcurrencyShares"),
            number("Queues", QUEUING, "queues"),
            number("HandSize", QUEUING, "handSize"),
            number("QueueLengthLimit", QUEUING, "queueLengthLimit"),
            Column::age(),
        ]),
        subresources: vec![status()],
        ..Resource::new(kind, "prioritylevelconfigurations", Scope::Cluster, PriorityLevel)
    }
}

struct PriorityLevel;

impl Strategy for PriorityLevel {
    fn apply_defaults(&self, level: &mut Object) {
        for (path, shares) in [("spec.exempt", 0), ("spec.limited", 30)] {
            if let Some(settings) = level.at_mut(path) {
                settings.set_default("nominalConcurrencyShares", shares);
                settings.set_default("lendablePercent", 0);
            }
        }
        let Some(queuing) = level.at_mut(QUEUING) else { return };
        for (field, usual) in [("handSize", 8), ("queues", 64), ("queueLengthLimit", 50)] {
            if queuing.int(field) == 0 {
                queuing.set(field, usual);
            }
        }
    }

    fn prepare_create(&self, level: &mut Object) {
        level.set("status", json!({}));
    }

    fn validate_create(&self, level: &Check<'_>) {
        validate_metadata(level, Scope::Cluster, names::dns_subdomain);
        let (name, annotations, spec) =
            (level.text("metadata.name"), level.field("metadata.annotations"), level.field("spec"));
        if annotations.get(RETIRED_ANNOTATION).is_some() {
            annotations.forbidden(format_args!("annotation '{RETIRED_ANNOTATION}' is forbidden"));
        }
        let (level_type, exempt, limited) = (spec.field("type"), spec.field("exempt"), spec.field("limited"));
        level_type.must(
            (name == "exempt") == (level_type.text("") == "Exempt"),
            "must be 'Exempt' if and only if `name` is 'exempt'",
        );
        match level_type.text("") {
            "Exempt" => {
                limited.if_set().forbidden("must be nil if the type is not Limited");
                shares(&exempt);
                exempt.field("lendablePercent").in_range(0..=100);
            }
            "Limited" => {
                exempt.if_set().forbidden("must be nil if the type is Limited");
                limited.required_because("must not be empty when type is Limited").if_present(limits);
            }
            _ => level_type.unsupported(&["Exempt", "Limited"]),
        }
        if let Some(part) = unfixed_part(name, &spec) {
            let shown = go_form::shown(&spec, &flowcontrol_v1::PRIORITY_LEVEL_CONFIGURATION_SPEC);
            spec.invalid_shown_as(shown, format_args!("spec of '{name}'{part} must equal the fixed value"));
        }
    }
}

impl UpdateStrategy for PriorityLevel {
    fn prepare_update(&self, level: &mut Object, old: &Object) {
        level.copy_from(old, "status");
    }

    fn validate_update(&self, level: &Check<'_>, _old: &Object) {
        self.validate_create(level);
    }
}

/// Two names stand for levels that cannot be chosen. If the spec is not theirs, this says how much of it must be.
fn unfixed_part(name: &str, spec: &Value) -> Option<&'static str> {
    let last_resort =
        || json!({"nominalConcurrencyShares": 5, "limitResponse": {"type": "Reject"}, "lendablePercent": 0});
    match name {
        "exempt" if spec.text("type") != "Exempt" || spec.has("limited") => Some(" except the 'spec.exempt' field"),
        "catch-all" if *spec != json!({"type": "Limited", "limited": last_resort()}) => Some(""),
        _ => None,
    }
}

fn shares(settings: &Check<'_>) {
    let shares = settings.field("nominalConcurrencyShares");
    shares.must(shares.int("") >= 0, "must be a non-negative integer");
}

fn limits(limited: &Check<'_>) {
    shares(limited);
    let (response, queues) = (limited.field("limitResponse.type"), limited.field("limitResponse.queuing"));
    match response.text("") {
        "Reject" => queues.if_set().forbidden("must be nil if limited.limitResponse.type is not Limited"),
        "Queue" => {
            _ = queues
                .required_because("must not be empty if limited.limitResponse.type is Limited")
                .if_present(queuing)
        }
        _ => response.unsupported(&["Queue", "Reject"]),
    }
    limited.field("lendablePercent").in_range(0..=100);
    let borrowing = limited.field("borrowingLimitPercent");
    borrowing.must(borrowing.int("") >= 0, "if specified, must be a non-negative integer");
}

fn queuing(queuing: &Check<'_>) {
    let positive = |field| queuing.field(field).must(queuing.int(field) > 0, "must be positive");
    let (queues, hand) = (queuing.int("queues"), queuing.int("handSize"));
    positive("queueLengthLimit");
    positive("queues").must(queues <= MAX_QUEUES, format_args!("must not be greater than {MAX_QUEUES}"));
    positive("handSize")
        .when(hand > 0)
        .must(hand <= queues, format_args!("should not be greater than queues ({queues})"))
        .when(hand <= queues)
        .must(
            (queues as f64).log2() * hand as f64 <= MAX_HASH_BITS,
            format_args!("required entropy bits of deckSize {queues} and handSize {hand} should not be greater than {MAX_HASH_BITS}"),
        );
}
