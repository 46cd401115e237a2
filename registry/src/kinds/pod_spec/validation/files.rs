//! The volumes whose files the kubelet writes: Secrets, ConfigMaps, the Pod's own fields, and mixes of them.

use coracle_schema::{Tree, check::Check};
use serde_json::Value;

use super::{env, formats, seen::Seen};

/// Checks a volume with the keys of a Secret or a ConfigMap, which the given field names.
pub fn keys_as_files(source: &Check<'_>, name_field: &str) {
    source.field(name_field).required();
    mode(source.field("defaultMode"));
    source.field("items").for_each(key_file);
}

/// Checks a volume with fields of the Pod. The real server reports the faults of its items at the volume.
pub fn downward_api(source: &Check<'_>) {
    mode(source.field("defaultMode"));
    source.items("items").iter().for_each(|item| field_file(&source.holding(item)));
}

/// Checks a volume with files from several sources.
pub fn projected<'a>(volume: &Check<'a>) {
    mode(volume.field("defaultMode"));
    let mut paths = Seen::default();
    let mut claim_path = |item: &'a Value, shown: &str| {
        let path = item.text("path");
        if !path.is_empty() && !paths.insert(path) && volume.may_repeat(shown.len()) {
            volume.invalid_value(shown, "conflicting duplicate paths");
        }
    };
    for (source, value) in volume.field("sources").each().zip(volume.value().items("sources")) {
        for kind in ["secret", "configMap"] {
            let Some(keys) = source.present(kind) else { continue };
            keys.field("name").required();
            for (item, value) in keys.field("items").each().zip(value.at(kind).items("items")) {
                key_file(&item);
                claim_path(value, keys.text("name"));
            }
        }
        for item in value.items("downwardAPI.items") {
            field_file(&source.field("downwardAPI").holding(item));
            claim_path(item, item.text("path"));
        }
        source.field("serviceAccountToken").if_present(|token| {
            let seconds = token.field("expirationSeconds");
            seconds.must(seconds.int("") >= 600, "may not specify a duration less than 10 minutes");
            seconds.must(seconds.int("") <= 1 << 32, "may not specify a duration larger than 2^32 seconds");
            path(&volume.holding(token));
        });
        if source.entries("").count() > 1 {
            source.forbidden("may not specify more than 1 volume type per source");
        }
    }
}

fn path(file: &Check<'_>) {
    file.field("path").required().format(formats::file_path);
}

fn mode(mode: Check<'_>) {
    mode.must((0..=0o777).contains(&mode.int("")), "must be a number between 0 and 0777 (octal), both inclusive");
}

fn key_file(file: &Check<'_>) {
    file.field("key").required();
    path(file);
    mode(file.field("mode"));
}

fn field_file(file: &Check<'_>) {
    path(file);
    match (file.present("fieldRef"), file.present("resourceFieldRef")) {
        (Some(field), resource) => {
            env::field_reference(&field, &env::FILE_FIELDS);
            if resource.is_some() {
                file.invalid_value("resource", "fieldRef and resourceFieldRef can not be specified simultaneously");
            }
        }
        (None, Some(resource)) => env::resource_reference(&resource, true),
        (None, None) => file.missing("one of fieldRef and resourceFieldRef is required"),
    }
    mode(file.field("mode"));
}
