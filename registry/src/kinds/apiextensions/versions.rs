//! The rules of a definition's versions.
//!
//! The real server moves a part that every version has alike up into `spec`, and reports its faults there.

use std::collections::HashSet;

use coracle_schema::{
    Tree,
    check::Check,
    go::{escape_json, is_printable},
    names, structural,
};
use serde_json::Value;

use super::validation::joined;

const MAX_SELECTABLE_FIELDS: usize = 8;
const CELL_TYPES: [&str; 5] = ["boolean", "date", "integer", "number", "string"];
const CELL_FORMATS: [&str; 8] = ["byte", "date", "date-time", "double", "float", "int32", "int64", "password"];

/// Each part of a version, and its name in `spec`.
const PARTS: [(&str, &str); 4] = [
    ("schema", "validation"),
    ("subresources", "subresources"),
    ("additionalPrinterColumns", "additionalPrinterColumns"),
    ("selectableFields", "selectableFields"),
];

/// Checks the list of versions, and the parts in which they differ.
pub(super) fn validate(spec: &Check<'_>) {
    let versions = spec.field("versions");
    for version in versions.each().filter(|version| !version.has("schema.openAPIV3Schema")) {
        version.field("schema.openAPIV3Schema").missing("");
    }
    let own_parts: Vec<_> = PARTS.into_iter().map(|(part, _)| part).filter(|part| !is_shared(spec, part)).collect();
    for version in versions.each() {
        joined(&version.field("name"), names::dns_1035_label);
        deprecation_warning(&version);
        for name in &own_parts {
            // A shared schema has been moved out of the version by now.
            let schema = Some(version.at("schema")).filter(|_| own_parts.contains(&"schema"));
            part(name, &version.field(name), schema, version.has("subresources.status"));
        }
    }
    let all = versions.items("");
    let refuse = |detail| versions.invalid_shown_as(shown(all), detail);
    if all.iter().map(|version| version.text("name")).collect::<HashSet<_>>().len() < all.len() {
        refuse("must contain unique version names");
    }
    if all.iter().filter(|version| version.flag("storage")).count() != 1 {
        refuse("must have exactly one version marked as storage version");
    }
    if let Some(first) = all.first() {
        joined(&spec.member("version", first.at("name")).optional(), names::dns_1035_label);
    }
}

/// Checks the parts that all versions have alike.
pub(super) fn validate_shared(spec: &Check<'_>) {
    let Some(first) = spec.items("versions").first() else { return };
    let schema = Some(first.at("schema")).filter(|_| is_shared(spec, "schema"));
    let has_status = spec.items("versions").iter().any(|version| version.has("subresources.status"));
    for (name, shared_name) in PARTS.into_iter().filter(|(name, _)| is_shared(spec, name)) {
        let shared = spec.member(shared_name, first.at(name));
        if name == "selectableFields" && schema.is_none_or(Value::is_null) {
            shared.optional().invalid_value("", "may only be set when validations.schema is included");
        } else {
            part(name, &shared, schema, has_status);
        }
    }
}

fn is_shared(spec: &Value, part: &str) -> bool {
    spec.items("versions").windows(2).all(|pair| pair[0].at(part) == pair[1].at(part))
}

fn part(name: &str, part: &Check<'_>, schema: Option<&Value>, has_status: bool) {
    match name {
        "schema" => {
            part.field("openAPIV3Schema").if_present(|root| {
                coracle_cel::rules::check_definition(root, structural::validate_definition(root, has_status));
            });
        }
        "subresources" => _ = part.field("scale").if_present(scale),
        "additionalPrinterColumns" => _ = part.for_each(column),
        _ => match schema.and_then(|schema| schema.get("openAPIV3Schema")) {
            Some(root) => selectable_fields(part, root),
            None => part
                .optional()
                .invalid_value("", "may only be set when `version.schema.openAPIV3Schema` is not included"),
        },
    }
}

/// The versions as the real server shows them once their parts have been moved out.
fn shown(versions: &[Value]) -> String {
    let one = |version: &Value| {
        let [name, served, storage, warning] =
            ["name", "served", "storage", "deprecationWarning"].map(|field| version.at(field));
        format!(
            "{{\"Name\":{name},\"Served\":{served},\"Storage\":{storage},\"Deprecated\":{},\
             \"DeprecationWarning\":{warning},\"Schema\":null,\"Subresources\":null,\
             \"AdditionalPrinterColumns\":null,\"SelectableFields\":null}}",
            version.flag("deprecated")
        )
    };
    match versions {
        [] => "null".into(),
        _ => escape_json(&format!("[{}]", versions.iter().map(one).collect::<Vec<_>>().join(","))),
    }
}

fn deprecation_warning(version: &Check<'_>) {
    let Some(warning) = version.present("deprecationWarning") else { return };
    let text = warning.text("");
    let unless = |holds: bool, detail: &str| warning.when(!holds).invalid_as_json(text, detail);
    if !version.flag("deprecated") {
        return unless(false, "can only be set for deprecated versions");
    }
    unless(text.len() <= 256, "must be <= 256 characters long");
    unless(!text.is_empty(), "must not be an empty string");
    if let Some(at) = text.find(|symbol: char| !symbol.is_ascii_graphic() && !is_printable(symbol)) {
        let detail = "must only contain printable UTF-8 characters; non-printable character found at index";
        unless(false, &format!("{detail} {at}"));
    }
}

fn scale(scale: &Check<'_>) {
    let under = |path: Check<'_>, roots: &[&str], detail: &str| {
        if path.passes(simple_path) {
            path.must(roots.iter().any(|root| path.text("").starts_with(root)), detail);
        }
    };
    under(scale.field("specReplicasPath").required(), &[".spec."], "should be a json path under .spec");
    under(scale.field("statusReplicasPath").required(), &[".status."], "should be a json path under .status");
    under(
        scale.field("labelSelectorPath").optional(),
        &[".spec.", ".status."],
        "should be a json path under either .spec or .status",
    );
}

fn simple_path(path: &Check<'_>) {
    path.must(path.text("").starts_with('.'), "must be a simple json path starting with .");
}

fn column(column: &Check<'_>) {
    let [types, formats] = [&CELL_TYPES[..], &CELL_FORMATS].map(|all| format!("must be one of {}", all.join(",")));
    column.field("name").required();
    column.field("type").required_because(&types).must(CELL_TYPES.contains(&column.text("type")), &types);
    column.field("format").optional().must(CELL_FORMATS.contains(&column.text("format")), formats);
    simple_path(&column.field("jsonPath").named("JSONPath").required());
}

fn selectable_fields(fields: &Check<'_>, root: &Value) {
    let mut seen = HashSet::new();
    for field in fields.each() {
        let (path, text) = (field.field("jsonPath").required(), field.value().text("jsonPath"));
        match schema_at(root, text) {
            _ if text.is_empty() => {}
            Err(why) => path.invalid(format_args!("is an invalid path: {why}")),
            Ok(schema) => {
                path.must(text.split('.').nth(1) != Some("metadata"), "must not point to fields in metadata").must(
                    matches!(schema.text("type"), "string" | "boolean" | "integer"),
                    "must point to a field of type string, boolean or integer. \
                     Enum string fields and strings with formats are allowed.",
                );
                path.unique_in(&mut seen);
            }
        }
    }
    fields.when(seen.len() > MAX_SELECTABLE_FIELDS).too_many(seen.len(), MAX_SELECTABLE_FIELDS);
}

/// Follows a path such as `.spec.color`.
fn schema_at<'a>(mut schema: &'a Value, mut path: &str) -> Result<&'a Value, String> {
    let token = |text: &str| text.find(['.', '[', ']']).unwrap_or(text.len()).max(1);
    while !path.is_empty() {
        let (name, rest) = match path.split_at(token(path)) {
            (".", "") => return Err("unexpected end of JSON path".into()),
            (".", rest) => rest.split_at(token(rest)),
            ("[", _) => return Err("array notation is not allowed".into()),
            (other, _) => return Err(format!("expected [ or . but got: {other}")),
        };
        let member = schema.get("properties").map_or(schema.get("additionalProperties"), |known| known.get(name));
        (schema, path) = (member.ok_or("does not refer to a valid field")?, rest);
    }
    Ok(schema)
}
