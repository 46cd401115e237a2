//! The built-in types of Kubernetes, as statics of the [model](crate::model): one module for each group and version.
//!
//! `cargo xtask catalogue` writes them from the real kube-apiserver. They hold every type that it serves by default.

#[macro_use]
mod declare;
#[rustfmt::skip]
mod generated;
pub mod unlisted;

pub use generated::*;

use crate::model::Struct;

/// What the real server says of itself at `/version`, apart from how it was built.
#[derive(Clone, Copy, Debug)]
pub struct Version {
    /// The major version, such as `1`.
    pub major: &'static str,
    /// The minor version, such as `34`.
    pub minor: &'static str,
    /// The major version whose API is served.
    pub emulation_major: &'static str,
    /// The minor version whose API is served.
    pub emulation_minor: &'static str,
    /// The major part of the oldest version that the server stays compatible with.
    pub min_compatibility_major: &'static str,
    /// The minor part of the oldest version that the server stays compatible with.
    pub min_compatibility_minor: &'static str,
    /// The release, such as `v1.34.3`.
    pub git_version: &'static str,
    /// The release's commit.
    pub git_commit: &'static str,
}

/// Finds a built-in kind, such as `Deployment` of `apps/v1`.
pub fn find(api_version: &str, kind: &str) -> Option<&'static Struct> {
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    KINDS.iter().copied().find(|candidate| {
        candidate.kinds.iter().any(|name| name.kind == kind && name.group == group && name.version == version)
    })
}
