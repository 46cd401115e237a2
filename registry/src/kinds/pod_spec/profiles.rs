//! The annotations that named seccomp and AppArmor profiles before the security context did.

use coracle_schema::Tree;
use serde_json::{Value, json};

/// The annotation for a whole Pod's seccomp profile.
pub const POD_SECCOMP_ANNOTATION: &str = "seccomp.security.alpha.kubernetes.io/pod";

/// One of the two kinds of profile.
#[derive(Clone, Copy)]
pub struct ProfileKind {
    /// What messages call it.
    pub name: &'static str,
    /// The field that replaces the annotation, in a spec or in a container.
    pub field: &'static str,
    /// The annotation's key, up to the container's name.
    pub prefix: &'static str,
    runtime_defaults: &'static [&'static str],
}

/// Filters of system calls.
pub const SECCOMP: ProfileKind = ProfileKind {
    name: "seccomp",
    field: "securityContext.seccompProfile",
    prefix: "container.seccomp.security.alpha.kubernetes.io/",
    runtime_defaults: &["runtime/default", "docker/default"],
};

/// AppArmor's profiles.
pub const APP_ARMOR: ProfileKind = ProfileKind {
    name: "apparmor",
    field: "securityContext.appArmorProfile",
    prefix: "container.apparmor.security.beta.kubernetes.io/",
    runtime_defaults: &["runtime/default"],
};

impl ProfileKind {
    /// The key and the value of a container's annotation, if it has one.
    pub fn annotation<'a>(self, annotations: &'a Value, container: &Value) -> Option<(&'a str, &'a str)> {
        let (key, value) = annotations.as_object()?.get_key_value(&[self.prefix, container.text("name")].concat())?;
        Some((key, value.text("")))
    }

    /// The value of the field that means the same as an annotation's value.
    pub fn profile(self, annotation: &str) -> Option<Value> {
        match annotation.strip_prefix("localhost/") {
            Some(name) => Some(json!({"type": "Localhost", "localhostProfile": name})),
            None if annotation == "unconfined" => Some(json!({"type": "Unconfined"})),
            None => self.runtime_defaults.contains(&annotation).then(|| json!({"type": "RuntimeDefault"})),
        }
    }
}

/// The value of the field that means the same as an AppArmor annotation, if the field may hold it.
pub fn app_armor_field(annotation: &str) -> Option<Value> {
    let is_usable = |name: &str| (1..=4095).contains(&name.len()) && name.trim() == name;
    annotation.strip_prefix("localhost/").is_none_or(is_usable).then(|| APP_ARMOR.profile(annotation))?
}
