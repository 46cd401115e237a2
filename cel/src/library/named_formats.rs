//! The formats of names and other text, as in `format.dns1123Label().validate(text)`.

use coracle_schema::{names, structural::has_format};

use crate::Value;

functions! {
    "format.named(string) optional(NamedFormat)", Unit, [String(name)] => Value::optional(named(name).ok());
    "NamedFormat:validate(string) optional(list(string))", Validate, [Format(format), String(text)] => {
        let faults = (format.faults)(text);
        Value::optional((!faults.is_empty()).then(|| Value::list(faults.into_iter().map(Value::text))))
    };
    "format.dns1123Label() NamedFormat", Unit, [] => named("dns1123Label");
    "format.dns1123Subdomain() NamedFormat", Unit, [] => named("dns1123Subdomain");
    "format.dns1035Label() NamedFormat", Unit, [] => named("dns1035Label");
    "format.dns1123LabelPrefix() NamedFormat", Unit, [] => named("dns1123LabelPrefix");
    "format.dns1123SubdomainPrefix() NamedFormat", Unit, [] => named("dns1123SubdomainPrefix");
    "format.dns1035LabelPrefix() NamedFormat", Unit, [] => named("dns1035LabelPrefix");
    "format.qualifiedName() NamedFormat", Unit, [] => named("qualifiedName");
    "format.labelValue() NamedFormat", Unit, [] => named("labelValue");
    "format.uri() NamedFormat", Unit, [] => named("uri");
    "format.uuid() NamedFormat", Unit, [] => named("uuid");
    "format.byte() NamedFormat", Unit, [] => named("byte");
    "format.date() NamedFormat", Unit, [] => named("date");
    "format.datetime() NamedFormat", Unit, [] => named("datetime");
}

pub struct NamedFormat {
    pub(crate) name: &'static str,
    /// A check costs as much as a regular expression of this length.
    pub(crate) pattern_length: u64,
    faults: names::Format,
}

const fn format(name: &'static str, pattern_length: u64, faults: names::Format) -> NamedFormat {
    NamedFormat { name, pattern_length, faults }
}

static FORMATS: [NamedFormat; 13] = [
    format("dns1123Label", 30, names::dns_label),
    format("dns1123Subdomain", 60, names::dns_subdomain),
    format("dns1035Label", 30, names::dns_1035_label),
    format("dns1123LabelPrefix", 30, |text| names::as_prefix(text, names::dns_label)),
    format("dns1123SubdomainPrefix", 60, |text| names::as_prefix(text, names::dns_subdomain)),
    format("dns1035LabelPrefix", 30, |text| names::as_prefix(text, names::dns_1035_label)),
    format("qualifiedName", 60, names::qualified_name),
    format("labelValue", 40, names::label_value),
    format("uri", 1103, |text| unless(text, "uri", &super::url::refusal(text))),
    format("uuid", 70, |text| unless(text, "uuid", "does not match the UUID format")),
    format("byte", 84, |text| unless(text, "byte", "invalid base64")),
    format("date", 71, |text| unless(text, "date", "invalid date")),
    format("datetime", 71, |text| unless(text, "datetime", "invalid datetime")),
];

fn unless(text: &str, format: &str, fault: &str) -> Vec<String> {
    if has_format(text, format) { Vec::new() } else { vec![fault.into()] }
}

fn named<'a>(name: &str) -> Result<Value<'a>, &'static str> {
    FORMATS.iter().find(|format| format.name == name).map(Value::Format).ok_or("no such format")
}
