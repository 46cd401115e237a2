//! What Agones adds to a FleetAutoscaler, and what it asks of one beyond its schema.

use std::collections::HashSet;

use coracle_registry::outbound::ClientConfig;
use coracle_schema::{
    Object, Tree,
    check::Check,
    cron::{Schedule, Zone},
    go::parse_duration,
    time::{self, Time},
};
use serde::Deserialize;

use crate::amount::Amount;

const NEGATIVE: &str = "must be greater than or equal to 0";

pub(super) fn apply_defaults(autoscaler: &mut Object) {
    let sync = autoscaler.make("spec.sync");
    sync.set_default("type", "FixedInterval");
    if sync.int("fixedInterval.seconds") == 0 {
        sync.set("fixedInterval.seconds", 30);
    }
}

pub(super) fn validate(autoscaler: &Check<'_>, now: Time) {
    policy(&autoscaler.field("spec.policy"), now);
}

fn policy(policy: &Check<'_>, now: Time) {
    let name = policy.text("type").to_ascii_lowercase();
    let settings = policy.field(&name);
    match name.as_str() {
        "" => {}
        "wasm" => settings.forbidden("Coracle does not run Wasm policies; serve the same logic as a Webhook policy"),
        "chain" => chain(&settings, now),
        _ if settings.is_null() => settings.missing(format_args!("{name} policy config params are missing")),
        "buffer" => buffer(&settings, "minReplicas", "maxReplicas"),
        "counter" | "list" => buffer(&settings, "minCapacity", "maxCapacity"),
        "webhook" => webhook(&settings),
        _ => schedule(&settings, now),
    }
}

fn buffer(settings: &Check<'_>, min_name: &str, max_name: &str) {
    let (size, min_field) = (settings.field("bufferSize"), settings.field(min_name));
    let (min, max) = (settings.int(min_name), settings.int(max_name));
    min_field.must(min <= max, format_args!("{min_name} should be smaller than {max_name}"));
    match Amount::of(&size) {
        Amount::Count(count) => {
            let too_small = |name| format!("{name} should be bigger than or equal to bufferSize");
            size.must(count > 0, NEGATIVE);
            settings.field(max_name).must(max >= count, too_small(max_name));
            min_field.must(min == 0 || min >= count, too_small(min_name));
        }
        Amount::Percent(percent) => {
            let is_valid = size.text("").strip_suffix('%').is_some_and(|digits| digits.parse() == Ok(percent));
            size.must(is_valid && (1..=99).contains(&percent), "bufferSize should be between 1% and 99%");
            min_field.must(min >= 1, format_args!("{min_name} should be more than 0 when bufferSize is a percentage"));
        }
    }
}

fn webhook(settings: &Check<'_>) {
    let url = settings.field("url");
    match (settings.has("url"), settings.has("service")) {
        (false, false) => settings.missing("url should be provided"),
        (true, true) => url.duplicate("service and url cannot be used simultaneously"),
        _ => {}
    }
    let trust = ClientConfig::deserialize(settings.value()).ok().and_then(|config| config.trust().ok());
    settings.field("caBundle").must(trust.is_some_and(|trust| trust.check().is_ok()), "CA Bundle is not valid");
    url.optional().must(url.text("").parse::<http::Uri>().is_ok(), "url is not valid");
}

/// Agones leaves the inner policy unchecked, and finds its faults only when it is due.
fn schedule(settings: &Check<'_>, now: Time) {
    let (between, period) = (settings.field("between"), settings.field("activePeriod"));
    let timezone = period.field("timezone").optional();
    if let Err(fault) = Zone::named(timezone.text("")) {
        timezone.invalid(format_args!("Error parsing timezone: {fault}\n"));
    }
    match (time::parse(between.text("start")), time::parse(between.text("end"))) {
        (_, Some(end)) if end < now => between.field("end").invalid("end time must be after the current time"),
        (Some(start), Some(end)) if end < start => between.invalid("start time must be before end time"),
        _ => {}
    }
    let cron = period.field("startCron").optional();
    if let Err(fault) = Schedule::parse(cron.text(""), Zone::default()) {
        cron.invalid(format_args!("invalid startCron: {fault}"));
    }
    cron.must(!cron.text("").contains("TZ"), "CRON_TZ or TZ is not supported here; use activePeriod.timezone");
    let duration = period.field("duration").optional();
    if let Err(fault) = parse_duration(duration.text("")) {
        duration.invalid(format_args!("invalid duration: {fault}"));
    }
    if settings.text("policy.type") == "Wasm" {
        policy(&settings.field("policy"), now);
    }
}

fn chain(entries: &Check<'_>, now: Time) {
    let mut ids = HashSet::new();
    for entry in entries.each() {
        let id = entry.value().text("id");
        if !ids.insert(id) {
            entries.invalid_value(id, "id of chain entry must be unique");
        }
        if !["buffer", "webhook", "counter", "list", "schedule", "wasm"].iter().any(|name| entry.has(name)) {
            entry.missing("valid policy is missing");
        }
        policy(&entry.member("policy", entry.value()), now);
    }
}
