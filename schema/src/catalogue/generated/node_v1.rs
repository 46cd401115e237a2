// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.node.v1`.

use crate::catalogue::declare::*;

/// `Overhead`
pub static OVERHEAD: Struct = structure!("io.k8s.api.node.v1.Overhead", [
    unless_zero("podFixed", &[1], map!(QUANTITY), "v1.ResourceList"),
]);

/// `RuntimeClass`
pub static RUNTIME_CLASS: Struct = structure!("io.k8s.api.node.v1.RuntimeClass", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("handler", &[2], STRING.or_zero(), "string").required(),
    if_set("overhead", &[3], of(&OVERHEAD), "v1.Overhead"),
    if_set("scheduling", &[4], of(&SCHEDULING), "v1.Scheduling"),
]).kinds(&[kind("node.k8s.io", "v1", "RuntimeClass")]);

/// `RuntimeClassList`
pub static RUNTIME_CLASS_LIST: Struct = structure!("io.k8s.api.node.v1.RuntimeClassList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&RUNTIME_CLASS).or_zero(), Unspecified), "[]v1.RuntimeClass").required(),
]).kinds(&[kind("node.k8s.io", "v1", "RuntimeClassList")]);

/// `Scheduling`
pub static SCHEDULING: Struct = structure!("io.k8s.api.node.v1.Scheduling", [
    unless_zero("nodeSelector", &[1], map!(STRING.or_zero(), atomic), "map[string]string"),
    unless_zero("tolerations", &[2], list!(of(&super::core_v1::TOLERATION).or_zero(), Atomic), "[]v1.Toleration"),
]);
