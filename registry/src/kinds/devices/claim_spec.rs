//! The spec of a ResourceClaim.

use std::collections::HashSet;

use coracle_schema::{Tree, check::Check, names};
use serde_json::Value;

use super::parts::{self, MAX_ITEMS};

const ONE_WAY: &str = "exactly one of `exactly` or `firstAvailable` is required";

pub fn defaults(spec: &mut Value) {
    for_each_choice(spec, choice_defaults);
}

pub fn drop_disabled(spec: &mut Value) {
    for_each_choice(spec, |choice| _ = choice.remove("capacity"));
}

fn for_each_choice(spec: &mut Value, change: fn(&mut Value)) {
    for request in spec.items_mut("devices.requests") {
        request.at_mut("exactly").into_iter().for_each(change);
        request.items_mut("firstAvailable").iter_mut().for_each(change);
    }
}

fn choice_defaults(choice: &mut Value) {
    choice.set_default("allocationMode", "ExactCount");
    if choice.text("allocationMode") == "ExactCount" {
        choice.set_default("count", 1);
    }
    choice.items_mut("tolerations").iter_mut().for_each(|toleration| toleration.set_default("operator", "Equal"));
}

pub fn rules(spec: &Check<'_>) {
    let known = RequestNames::of(spec);
    spec.field("devices.requests").for_each(request).max_items(MAX_ITEMS).unique_by("name");
    spec.field("devices.constraints").for_each(|item| constraint(item, &known)).max_items(MAX_ITEMS);
    spec.field("devices.config").for_each(|item| known.configuration(item)).max_items(MAX_ITEMS);
}

/// What the other parts of a claim can refer to: each request, and each of its alternatives after a slash.
pub struct RequestNames<'a>(HashSet<(&'a str, Option<&'a str>)>);

impl<'a> RequestNames<'a> {
    pub fn of(spec: &'a Value) -> Self {
        let names = spec.items("devices.requests").iter().flat_map(|request| {
            let alternatives = request.items("firstAvailable").iter().map(|choice| Some(choice.text("name")));
            alternatives.chain([None]).map(|alternative| (request.text("name"), alternative))
        });
        Self(names.collect())
    }

    pub fn reference(&self, place: &Check<'_>) {
        let text = place.text("");
        let (request, alternative) = text.split_once('/').map_or((text, None), |(request, rest)| (request, Some(rest)));
        if !alternative.is_some_and(|rest| rest.contains('/')) {
            text.split('/').for_each(|part| _ = place.format_of(part, names::dns_label));
        }
        place.must(
            self.0.contains(&(request, alternative)),
            "must be the name of a request in the claim or the name of a request and a subrequest separated by '/'",
        );
    }

    /// Checks the settings for some requests.
    pub fn configuration(&self, config: &Check<'_>) {
        self.references(config);
        parts::configuration(config);
    }

    fn references(&self, owner: &Check<'_>) {
        parts::set_of(&owner.field("requests"), MAX_ITEMS, |name| self.reference(name));
    }
}

fn request(request: &Check<'_>) {
    request.field("name").format(names::dns_label);
    let alternative = |alternative: &Check<'_>| {
        alternative.field("name").format(names::dns_label);
        choice(alternative);
    };
    request.field("firstAvailable").for_each(alternative).max_items(8).unique_by("name");
    request.field("exactly").if_present(choice);
    match (request.has("firstAvailable"), request.has("exactly")) {
        (false, false) => request.missing(ONE_WAY),
        (true, true) => request.invalid_value(Value::Null, format_args!("{ONE_WAY}, but multiple fields are set")),
        _ => {}
    }
}

fn choice(choice: &Check<'_>) {
    choice.field("deviceClassName").required().format(names::dns_subdomain);
    parts::selectors(choice);
    let count = choice.field("count");
    match choice.text("allocationMode") {
        "All" => count.must(count.is_null(), "must not be specified when allocationMode is 'All'"),
        "ExactCount" => count.must(count.int("") > 0, "must be greater than zero"),
        _ => choice.field("allocationMode").one_of(&["All", "ExactCount"]),
    };
    choice.field("tolerations").for_each(|toleration| {
        toleration.field("key").optional().format(names::qualified_name);
        let value = toleration.field("value");
        match toleration.text("operator") {
            "Equal" => value.format(names::label_value),
            "Exists" => value.must(value.is_null(), "must be empty for operator `Exists`"),
            _ => toleration.field("operator").one_of(&["Equal", "Exists"]),
        };
        toleration.field("effect").optional().one_of(&["NoExecute", "NoSchedule"]);
    });
}

fn constraint(constraint: &Check<'_>, known: &RequestNames<'_>) {
    known.references(constraint);
    let Some(attribute) = constraint.present("matchAttribute").or(constraint.present("distinctAttribute")) else {
        return constraint.field("matchAttribute").missing("");
    };
    parts::attribute_name(&attribute, attribute.text(""));
    attribute.optional().must(attribute.text("").contains('/'), "must include a domain");
}
