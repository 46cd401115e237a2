// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.coordination.v1`.

use crate::catalogue::declare::*;

/// `Lease`
pub static LEASE: Struct = structure!("io.k8s.api.coordination.v1.Lease", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&LEASE_SPEC).or_zero(), "v1.LeaseSpec"),
]).kinds(&[kind("coordination.k8s.io", "v1", "Lease")]);

/// `LeaseList`
pub static LEASE_LIST: Struct = structure!("io.k8s.api.coordination.v1.LeaseList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&LEASE).or_zero(), Unspecified), "[]v1.Lease").required(),
]).kinds(&[kind("coordination.k8s.io", "v1", "LeaseList")]);

/// `LeaseSpec`
pub static LEASE_SPEC: Struct = structure!("io.k8s.api.coordination.v1.LeaseSpec", [
    if_set("holderIdentity", &[1], STRING, "string"),
    if_set("leaseDurationSeconds", &[2], INT32, "int32"),
    if_set("acquireTime", &[3], MICRO_TIME, "v1.MicroTime"),
    if_set("renewTime", &[4], MICRO_TIME, "v1.MicroTime"),
    if_set("leaseTransitions", &[5], INT32, "int32"),
    if_set("strategy", &[6], STRING, "v1.CoordinatedLeaseStrategy"),
    if_set("preferredHolder", &[7], STRING, "string"),
]);
