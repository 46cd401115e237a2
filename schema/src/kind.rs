//! One version of one kind of object.

use crate::model::{Shared, Struct, Text};

/// Whether a resource's objects live in namespaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Each object is in one namespace.
    Namespaced,
    /// Objects are in no namespace.
    Cluster,
}

/// Which of the real server's two ways of reading an object applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Read as a Go struct is: a wrong type is a bad request, and zero values come and go by [`Presence`](crate::model::Presence).
    BuiltIn,
    /// Kept as it was sent, less unknown fields and plus defaults: a wrong type is a validation error.
    Custom,
}

/// The name and structure of one version of a kind.
#[derive(Clone)]
pub struct Kind {
    /// The group and version, such as `apps/v1`.
    pub api_version: Text,
    /// The name, such as `Deployment`.
    pub name: Text,
    /// The structure of a whole object.
    pub schema: Shared<Struct>,
    /// How an object is read.
    pub dialect: Dialect,
}

impl Kind {
    /// A kind from the catalogue.
    pub const fn built_in(api_version: &'static str, name: &'static str, schema: &'static Struct) -> Self {
        Self {
            api_version: Text::Borrowed(api_version),
            name: Text::Borrowed(name),
            schema: Shared::Static(schema),
            dialect: Dialect::BuiltIn,
        }
    }

    /// The group, which is empty for the core group.
    pub fn group(&self) -> &str {
        split_api_version(&self.api_version).0
    }

    /// The Go package by which the real server's messages name a built-in kind.
    pub fn go_package(&self) -> &str {
        self.group().split('.').next().filter(|package| !package.is_empty()).unwrap_or("core")
    }

    /// The version within the group.
    pub fn version(&self) -> &str {
        split_api_version(&self.api_version).1
    }
}

/// The group and the version in an `apiVersion`.
pub fn split_api_version(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

/// Sorts the versions of a group, the preferred one first: `v2`, `v1`, `v1beta2`, `v1alpha1`, then others by name.
pub fn version_rank(version: &str) -> impl Ord + '_ {
    let number = |text: &str| text.parse::<i64>().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()));
    let parts = version.strip_prefix('v').and_then(|rest| {
        let (stability, (major, minor)) = match (rest.split_once("beta"), rest.split_once("alpha")) {
            (Some(parts), _) => (2, parts),
            (_, Some(parts)) => (1, parts),
            _ => (3, (rest, "0")),
        };
        Some((stability, number(major)?, number(minor)?))
    });
    (std::cmp::Reverse(parts), version)
}
