//! Where objects lie in storage.
//!
//! A built-in kind's are at `/registry/<resource>/<namespace>/<name>`, and a custom resource's at
//! `/registry/<group>/<resource>/<namespace>/<name>`. A cluster-scoped object's key has no namespace.

use std::fmt;

use coracle_schema::{Dialect, Kind, split_api_version};
use coracle_storage::Key;

pub(crate) const ROOT: &str = "/registry/";

/// A resource that code knows by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResourceName {
    /// Its group and version, such as `apps/v1`.
    pub api_version: &'static str,
    /// Its name in URLs.
    pub plural: &'static str,
    dialect: Dialect,
}

impl ResourceName {
    /// One of Kubernetes' own resources.
    pub const fn built_in(api_version: &'static str, plural: &'static str) -> Self {
        Self { api_version, plural, dialect: Dialect::BuiltIn }
    }

    /// A custom resource.
    pub const fn custom(api_version: &'static str, plural: &'static str) -> Self {
        Self { api_version, plural, dialect: Dialect::Custom }
    }

    /// The key of one of its objects, which need not exist.
    pub fn key(self, namespace: &str, name: &str) -> ObjectKey {
        ObjectKey(object(&self.prefix(), namespace, name))
    }

    pub(crate) fn prefix(self) -> String {
        self.prefix_parts().concat()
    }

    pub(crate) fn holds(self, key: &[u8]) -> bool {
        self.prefix_parts().into_iter().try_fold(key, |rest, part| rest.strip_prefix(part.as_bytes())).is_some()
    }

    fn prefix_parts(self) -> [&'static str; 5] {
        prefix_parts(self.dialect, self.api_version, self.plural)
    }
}

/// An object's resource, namespace and name, cheap to clone. Keys sort by those three in turn.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectKey(pub(crate) Key);

impl ObjectKey {
    /// The object's name.
    pub fn name(&self) -> &str {
        name(&self.0)
    }

    /// The object's namespace, or empty text.
    pub fn namespace(&self) -> &str {
        namespace(&self.0)
    }

    /// Whether the object is one of a resource's.
    pub fn is(&self, resource: ResourceName) -> bool {
        resource.holds(&self.0)
    }

    /// What the keys of all objects of its resource begin with.
    pub(crate) fn resource_prefix(&self) -> &str {
        let tail = self.name().len() + Some(self.namespace().len()).filter(|len| *len > 0).map_or(0, |len| len + 1);
        text(&self.0[..self.0.len() - tail])
    }
}

impl fmt::Debug for ObjectKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(text(&self.0).trim_start_matches(ROOT))
    }
}

/// What the keys of all of a resource's objects begin with.
pub(crate) fn resource_prefix(kind: &Kind, plural: &str) -> String {
    prefix_parts(kind.dialect, &kind.api_version, plural).concat()
}

/// As [`resource_prefix`], for a custom resource.
pub(crate) fn custom_prefix(group: &str, plural: &str) -> String {
    prefix_parts(Dialect::Custom, &format!("{group}/"), plural).concat()
}

fn prefix_parts<'a>(dialect: Dialect, api_version: &'a str, plural: &'a str) -> [&'a str; 5] {
    match dialect {
        Dialect::BuiltIn => [ROOT, "", "", plural, "/"],
        Dialect::Custom => [ROOT, split_api_version(api_version).0, "/", plural, "/"],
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
