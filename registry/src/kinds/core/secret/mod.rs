//! Secret: a few named values that are to be kept private.

mod key_pair;

use base64::{Engine, engine::general_purpose::STANDARD};
use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check, embedded, names};
use serde_json::Value;

use super::{
    data,
    finalizers::{validate_metadata, validate_metadata_update},
};
use crate::{Column, Resource, Selectable, Strategy, Table, UpdateStrategy};

pub fn resource() -> Resource {
    Resource {
        selectable: vec![Selectable::path("type")],
        table: Table::new([
            Column::name(),
            Column::text("Type", "type", ""),
            Column::new("Data", "string", |row| row.object.entries("data").count()),
            Column::age(),
        ]),
        ..Resource::new(Kind::built_in("v1", "Secret", &core_v1::SECRET), "secrets", Scope::Namespaced, Secret)
    }
}

struct Secret;

impl Strategy for Secret {
    fn apply_defaults(&self, secret: &mut Object) {
        secret.set_default("type", "Opaque");
        for (key, text) in secret.remove("stringData").unwrap_or_default().entries("") {
            secret.set_entry("data", key, STANDARD.encode(text.text("")));
        }
    }

    fn validate_create(&self, secret: &Check<'_>) {
        validate_metadata(secret, Scope::Namespaced, names::dns_subdomain);
        let (entries, mut bytes) = (secret.field("data"), 0);
        for (key, value) in entries.each_entry() {
            value.format_of(key, names::config_key);
            bytes += data::decoded_length(value.text(""));
        }
        if bytes > data::MAX_BYTES {
            entries.too_long(data::MAX_BYTES);
        }
        fits_type(secret);
    }

    fn create_warnings(&self, secret: &Object) -> Vec<String> {
        if secret.text("type") != "kubernetes.io/tls" {
            return Vec::new();
        }
        let [certificate, key] = ["tls.crt", "tls.key"].map(|key| decoded(&secret.at("data")[key]));
        key_pair::check(&certificate, &key).err().iter().map(ToString::to_string).collect()
    }
}

impl UpdateStrategy for Secret {
    fn validate_update(&self, secret: &Check<'_>, old: &Object) {
        validate_metadata_update(secret, old);
        secret.field("type").immutable(old.at("type"));
        data::frozen_if_immutable(secret, old, &["data"]);
        self.validate_create(secret);
    }

    fn update_warnings(&self, secret: &Object, _old: &Object) -> Vec<String> {
        self.create_warnings(secret)
    }
}

fn fits_type(secret: &Check<'_>) {
    let data = secret.field("data");
    let needs = |key| data.key(key).when(data.get(key).is_none()).missing("");
    match secret.text("type") {
        "kubernetes.io/service-account-token" => {
            secret.field("metadata.annotations").key("kubernetes.io/service-account.name").required();
        }
        "kubernetes.io/dockercfg" => docker_config(&data.key(".dockercfg")),
        "kubernetes.io/dockerconfigjson" => docker_config(&data.key(".dockerconfigjson")),
        "kubernetes.io/basic-auth" if !data.has("username") && !data.has("password") => {
            ["username", "password"].into_iter().for_each(needs);
        }
        "kubernetes.io/ssh-auth" => _ = data.key("ssh-privatekey").required(),
        "kubernetes.io/tls" => ["tls.crt", "tls.key"].into_iter().for_each(needs),
        _ => {}
    }
}

fn docker_config(config: &Check<'_>) {
    if config.is_null() {
        config.missing("");
    } else if let Err(why) = embedded::any_object(&decoded(config)) {
        config.invalid_value("<secret contents redacted>", why);
    }
}

/// The decoder has already refused what is not base64.
fn decoded(value: &Value) -> Vec<u8> {
    STANDARD.decode(value.text("")).unwrap_or_default()
}
