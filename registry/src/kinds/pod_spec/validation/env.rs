//! Environment variables, and the references to a Pod's own fields that they share with volumes.

use coracle_schema::{
    Tree,
    check::{Check, metadata},
    go, names,
};

use super::Rules;
use crate::kinds::pod_spec::resources::quantity;

const MORE_THAN_ONE: &str = "may not have more than one field specified at a time";

const VALUE_SOURCES: [(&str, Rules); 4] = [
    ("fieldRef", |reference| field_reference(reference, &VARIABLE_FIELDS)),
    ("resourceFieldRef", |reference| resource_reference(reference, false)),
    ("configMapKeyRef", key_reference),
    ("secretKeyRef", key_reference),
];
const MAP_SOURCES: [(&str, Rules); 2] = [("configMapRef", map_reference), ("secretRef", map_reference)];

/// The fields of a Pod that a variable can hold.
const VARIABLE_FIELDS: [&str; 9] = [
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
/// The fields of a Pod that a file can hold.
pub const FILE_FIELDS: [&str; 5] =
    ["metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"];
/// The fields that neither can hold, but that the real server knows, and so refuses in other words.
const OTHER_FIELDS: [&str; 3] = ["spec.restartPolicy", "spec.schedulerName", "status.phase"];

const RESOURCES: [&str; 6] = [
    "limits.cpu",
    "limits.ephemeral-storage",
    "limits.memory",
    "requests.cpu",
    "requests.ephemeral-storage",
    "requests.memory",
];
const CPU_DIVISORS: [&str; 2] = ["1m", "1"];
const BYTE_DIVISORS: [&str; 13] = ["1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"];

/// Checks one item of `env`.
pub fn variable(variable: &Check<'_>) {
    variable.field("name").required().format(names::relaxed_env_var_name);
    let Some(from) = variable.present("valueFrom") else { return };
    let fault = match count_sources(&from, &VALUE_SOURCES) {
        0 => "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
        _ if variable.has("value") => "may not be specified when `value` is not empty",
        1 => return,
        _ => MORE_THAN_ONE,
    };
    from.invalid_value("", fault);
}

/// Checks `envFrom`.
pub fn sources(sources: &Check<'_>) {
    for source in sources.each() {
        source.field("prefix").optional().format(names::relaxed_env_var_name);
        match count_sources(&source, &MAP_SOURCES) {
            0 => sources.invalid_value("", "must specify one of: `configMapRef` or `secretRef`"),
            1 => {}
            _ => sources.invalid_value("", MORE_THAN_ONE),
        }
    }
}

/// Checks the sources that are there, and counts them.
fn count_sources(place: &Check<'_>, sources: &[(&str, Rules)]) -> usize {
    sources.iter().filter(|(name, rules)| !place.field(name).if_present(rules).is_null()).count()
}

fn key_reference(reference: &Check<'_>) {
    reference.field("name").format(names::dns_subdomain);
    reference.field("key").required().format(names::config_key);
}

/// The real server checks the name as if it were the prefix of one.
fn map_reference(reference: &Check<'_>) {
    metadata::generate_name(&reference.field("name").required(), names::dns_subdomain);
}

/// Checks a reference to one of the allowed fields of the Pod, or to one of its labels or annotations.
pub fn field_reference(reference: &Check<'_>, allowed: &[&str]) {
    let field = reference.field("fieldPath");
    let unknown = |why: &str, what: &str| field.invalid(format_args!("error converting fieldPath: {why}: {what}"));
    let (version, path) = (reference.text("apiVersion"), field.text(""));
    let subscript = path.strip_suffix("']").and_then(|path| path.split_once("['")).filter(|(map, _)| !map.is_empty());
    match subscript {
        _ if path.is_empty() => field.missing(""),
        _ if version != "v1" => unknown("unsupported pod version", version),
        Some(("metadata.annotations", key)) => _ = reference.format_of(&go::lower_case(key), names::qualified_name),
        Some(("metadata.labels", key)) => _ = reference.format_of(key, names::qualified_name),
        Some(_) => unknown("field label does not support subscript", path),
        None if path == "spec.host" => _ = field.holding(&"spec.nodeName".into()).one_of(allowed),
        None if VARIABLE_FIELDS.contains(&path) || FILE_FIELDS.contains(&path) || OTHER_FIELDS.contains(&path) => {
            field.one_of(allowed);
        }
        None => unknown("field label not supported", path),
    }
}

/// Checks a reference to a container's limit or request. Only a variable belongs to a container by itself.
pub fn resource_reference(reference: &Check<'_>, needs_container: bool) {
    let path = reference.text("resource");
    let resource = path.strip_prefix("limits.").or_else(|| path.strip_prefix("requests.")).unwrap_or_default();
    let is_huge_pages = resource.starts_with("hugepages-");
    if needs_container && !reference.has("containerName") {
        reference.field("containerName").missing("");
    } else if !is_huge_pages && !RESOURCES.contains(&path) {
        reference.field("resource").required().unsupported_text(&RESOURCES);
    }
    let (divisors, separator, description): (&[&str], _, _) = match resource {
        "cpu" => (&CPU_DIVISORS, " and ", "cpu"),
        "memory" => (&BYTE_DIVISORS, ", ", "memory"),
        "ephemeral-storage" => (&BYTE_DIVISORS, ", ", "local ephemeral storage"),
        _ if is_huge_pages => (&BYTE_DIVISORS, ", ", "hugepages"),
        _ => return,
    };
    let divisor = reference.field("divisor");
    if !divisors.contains(&divisor.text("")) && !quantity(&divisor).is_zero() {
        let divisors = divisors.join(separator);
        divisor.invalid_value(
            path,
            format_args!("only divisor's values {divisors} are supported with the {description} resource"),
        );
    }
}
