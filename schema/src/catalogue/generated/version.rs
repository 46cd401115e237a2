// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.apimachinery.pkg.version`.

use crate::catalogue::declare::*;

/// `Info`
pub static INFO: Struct = structure!("io.k8s.apimachinery.pkg.version.Info", [
    always("major", &[], STRING.or_zero(), "string").required(),
    always("minor", &[], STRING.or_zero(), "string").required(),
    unless_zero("emulationMajor", &[], STRING, "string"),
    unless_zero("emulationMinor", &[], STRING, "string"),
    unless_zero("minCompatibilityMajor", &[], STRING, "string"),
    unless_zero("minCompatibilityMinor", &[], STRING, "string"),
    always("gitVersion", &[], STRING.or_zero(), "string").required(),
    always("gitCommit", &[], STRING.or_zero(), "string").required(),
    always("gitTreeState", &[], STRING.or_zero(), "string").required(),
    always("buildDate", &[], STRING.or_zero(), "string").required(),
    always("goVersion", &[], STRING.or_zero(), "string").required(),
    always("compiler", &[], STRING.or_zero(), "string").required(),
    always("platform", &[], STRING.or_zero(), "string").required(),
]);
