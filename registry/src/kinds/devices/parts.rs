//! The rules that the kinds of this group share.

use std::collections::HashSet;

use coracle_cel::devices::{self, Refusal};
use coracle_schema::{Tree, check::Check, names};
use serde_json::Value;

use crate::kinds::pod_spec::validation::volume_sources::driver_name;

/// The length of most of the group's lists.
pub const MAX_ITEMS: usize = 32;
const MAX_EMBEDDED_BYTES: usize = 10 * 1024;
const NOT_IDENTIFIER: &str = "a valid C identifier must start with alphabetic character or '_', followed by a string \
    of alphanumeric characters or '_' (e.g. 'my_name',  or 'MY_NAME',  or 'MyName', \
    regex used for validation is '[A-Za-z_][A-Za-z0-9_]*')";

/// Checks a list of text in which nothing may occur twice.
pub fn set_of(list: &Check<'_>, limit: usize, rules: impl FnMut(&Check<'_>)) {
    let mut seen = HashSet::new();
    list.for_each(rules).max_items(limit).for_each(|item| _ = item.unique_in(&mut seen));
}

/// Checks the `selectors` of a class or a request.
pub fn selectors(owner: &Check<'_>) {
    let selector = |selector: &Check<'_>| match selector.present("cel") {
        None => selector.field("cel").missing(""),
        Some(cel) => expression(&cel.field("expression")),
    };
    owner.field("selectors").for_each(selector).max_items(MAX_ITEMS);
}

fn expression(place: &Check<'_>) {
    let source = place.text("");
    if source.len() > MAX_EMBEDDED_BYTES {
        return place.too_long(MAX_EMBEDDED_BYTES);
    }
    match devices::check_selector(source) {
        Ok(()) => {}
        Err(refusal @ Refusal::Invalid(_)) => place.invalid(refusal),
        Err(refusal @ Refusal::TooCostly) => place.forbidden(refusal),
    }
}

/// Checks the settings that are passed on to a driver.
pub fn configuration(config: &Check<'_>) {
    let Some(opaque) = config.present("opaque") else { return config.field("opaque").missing("") };
    driver_name(&opaque.field("driver"));
    embedded_object(&opaque.field("parameters"));
}

/// Checks an object that only a driver understands.
pub fn embedded_object(place: &Check<'_>) {
    match place.value() {
        Value::Null => place.missing(""),
        value if value.to_string().len() > MAX_EMBEDDED_BYTES => place.too_long(MAX_EMBEDDED_BYTES),
        Value::Object(_) => {}
        _ => place.invalid_value("<value omitted>", "must be a valid JSON object"),
    }
}

/// Checks the name of a pool: subdomains with slashes between them.
pub fn pool_name(place: &Check<'_>) {
    let name = place.required().max_bytes(253);
    place
        .text("")
        .split('/')
        .take_while(|_| !place.is_full())
        .for_each(|part| _ = name.format_of(part, names::dns_subdomain));
}

/// Checks the name of an attribute or a capacity, which may have a domain before a slash.
pub fn attribute_name(place: &Check<'_>, name: &str) {
    let identifier = |text: &str| {
        let is_valid = text.starts_with(|c: char| !c.is_ascii_digit())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        place.holding(&text.into()).max_bytes(32).must(is_valid, NOT_IDENTIFIER);
    };
    match name.split_once('/') {
        None if name.is_empty() => place.missing("name required"),
        None => identifier(name),
        // The real server has no rule for a name with more slashes.
        Some((_, rest)) if rest.contains('/') => {}
        Some((domain, rest)) => {
            driver_name(&place.holding(&domain.into()).required_because("the domain must not be empty"));
            if rest.is_empty() { place.missing("the name must not be empty") } else { identifier(rest) }
        }
    }
}
