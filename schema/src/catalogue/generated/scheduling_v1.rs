// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.scheduling.v1`.

use crate::catalogue::declare::*;

/// `PriorityClass`
pub static PRIORITY_CLASS: Struct = structure!("io.k8s.api.scheduling.v1.PriorityClass", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("value", &[2], INT32.or_zero(), "int32").required(),
    unless_zero("globalDefault", &[3], BOOL, "bool"),
    unless_zero("description", &[4], STRING, "string"),
    if_set("preemptionPolicy", &[5], STRING.one_of(&["Never", "PreemptLowerPriority"]), "v1.PreemptionPolicy"),
]).kinds(&[kind("scheduling.k8s.io", "v1", "PriorityClass")]);

/// `PriorityClassList`
pub static PRIORITY_CLASS_LIST: Struct = structure!("io.k8s.api.scheduling.v1.PriorityClassList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&PRIORITY_CLASS).or_zero(), Unspecified), "[]v1.PriorityClass").required(),
]).kinds(&[kind("scheduling.k8s.io", "v1", "PriorityClassList")]);
