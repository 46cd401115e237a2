//! Where objects lie in storage.
//!
//! A built-in kind's are at `/registry/<resource>/<namespace>/<name>`, and a custom resource's at
//! `/registry/<group>/<resource>/<namespace>/<name>`. A cluster-scoped object's key has no namespace.

use coracle_schema::{Dialect, Kind};
use coracle_storage::Key;

const ROOT: &str = "/registry/";

/// What the keys of all of a resource's objects begin with.
pub(crate) fn resource_prefix(kind: &Kind, plural: &str) -> String {
    match kind.dialect {
        Dialect::BuiltIn => [ROOT, plural, "/"].concat(),
        Dialect::Custom => [ROOT, kind.group(), "/", plural, "/"].concat(),
    }
}

/// An object's key. With an empty name it is the prefix of a namespace's objects.
pub(crate) fn object(resource_prefix: &str, namespace: &str, name: &str) -> Key {
    [resource_prefix, namespace, if namespace.is_empty() { "" } else { "/" }, name].concat().into()
}

pub(crate) fn name(key: &[u8]) -> &str {
    text(key).rsplit('/').next().unwrap_or_default()
}

pub(crate) fn namespace(key: &[u8]) -> &str {
    let mut parts = text(key).strip_prefix(ROOT).unwrap_or_default().split('/');
    // Only a custom resource's group has a dot in it.
    if parts.next().is_some_and(|first| first.contains('.')) {
        parts.next();
    }
    parts.next().filter(|_| parts.next().is_some()).unwrap_or_default()
}

fn text(key: &[u8]) -> &str {
    str::from_utf8(key).unwrap_or_default()
}
