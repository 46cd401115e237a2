// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.discovery.v1`.

use crate::catalogue::declare::*;

/// `Endpoint`
pub static ENDPOINT: Struct = structure!("io.k8s.api.discovery.v1.Endpoint", [
    always("addresses", &[1], list!(STRING.or_zero(), Set), "[]string").required(),
    always("conditions", &[2], of(&ENDPOINT_CONDITIONS).or_zero(), "v1.EndpointConditions"),
    if_set("hostname", &[3], STRING, "string"),
    if_set("targetRef", &[4], of(&super::core_v1::OBJECT_REFERENCE), "v1.ObjectReference"),
    unless_zero("deprecatedTopology", &[5], map!(STRING.or_zero()), "map[string]string"),
    if_set("nodeName", &[6], STRING, "string"),
    if_set("zone", &[7], STRING, "string"),
    if_set("hints", &[8], of(&ENDPOINT_HINTS), "v1.EndpointHints"),
]);

/// `EndpointConditions`
pub static ENDPOINT_CONDITIONS: Struct = structure!("io.k8s.api.discovery.v1.EndpointConditions", [
    if_set("ready", &[1], BOOL, "bool"),
    if_set("serving", &[2], BOOL, "bool"),
    if_set("terminating", &[3], BOOL, "bool"),
]);

/// `EndpointHints`
pub static ENDPOINT_HINTS: Struct = structure!("io.k8s.api.discovery.v1.EndpointHints", [
    unless_zero("forZones", &[1], list!(of(&FOR_ZONE).or_zero(), Atomic), "[]v1.ForZone"),
    unless_zero("forNodes", &[2], list!(of(&FOR_NODE).or_zero(), Atomic), "[]v1.ForNode"),
]);

/// `EndpointPort`
pub static ENDPOINT_PORT: Struct = structure!("io.k8s.api.discovery.v1.EndpointPort", [
    if_set("name", &[1], STRING, "string"),
    if_set("protocol", &[2], STRING.one_of(&["SCTP", "TCP", "UDP"]), "v1.Protocol"),
    if_set("port", &[3], INT32, "int32"),
    if_set("appProtocol", &[4], STRING, "string"),
]).atomic();

/// `EndpointSlice`
pub static ENDPOINT_SLICE: Struct = structure!("io.k8s.api.discovery.v1.EndpointSlice", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("addressType", &[4], STRING.one_of(&["FQDN", "IPv4", "IPv6"]).or_zero(), "v1.AddressType").required(),
    always("endpoints", &[2], list!(of(&ENDPOINT).or_zero(), Atomic), "[]v1.Endpoint").required(),
    always("ports", &[3], list!(of(&ENDPOINT_PORT).or_zero(), Atomic), "[]v1.EndpointPort"),
]).kinds(&[kind("discovery.k8s.io", "v1", "EndpointSlice")]);

/// `EndpointSliceList`
pub static ENDPOINT_SLICE_LIST: Struct = structure!("io.k8s.api.discovery.v1.EndpointSliceList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&ENDPOINT_SLICE).or_zero(), Unspecified), "[]v1.EndpointSlice").required(),
]).kinds(&[kind("discovery.k8s.io", "v1", "EndpointSliceList")]);

/// `ForNode`
pub static FOR_NODE: Struct = structure!("io.k8s.api.discovery.v1.ForNode", [
    always("name", &[1], STRING.or_zero(), "string").required(),
]);

/// `ForZone`
pub static FOR_ZONE: Struct = structure!("io.k8s.api.discovery.v1.ForZone", [
    always("name", &[1], STRING.or_zero(), "string").required(),
]);
