// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.events.v1`.

use crate::catalogue::declare::*;

/// `Event`
pub static EVENT: Struct = structure!("io.k8s.api.events.v1.Event", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("eventTime", &[2], MICRO_TIME, "v1.MicroTime").required(),
    if_set("series", &[3], of(&EVENT_SERIES), "v1.EventSeries"),
    unless_zero("reportingController", &[4], STRING, "string"),
    unless_zero("reportingInstance", &[5], STRING, "string"),
    unless_zero("action", &[6], STRING, "string"),
    unless_zero("reason", &[7], STRING, "string"),
    always("regarding", &[8], of(&super::core_v1::OBJECT_REFERENCE).or_zero(), "v1.ObjectReference"),
    if_set("related", &[9], of(&super::core_v1::OBJECT_REFERENCE), "v1.ObjectReference"),
    unless_zero("note", &[10], STRING, "string"),
    unless_zero("type", &[11], STRING, "string"),
    always("deprecatedSource", &[12], of(&super::core_v1::EVENT_SOURCE).or_zero(), "v1.EventSource"),
    always("deprecatedFirstTimestamp", &[13], TIME, "v1.Time"),
    always("deprecatedLastTimestamp", &[14], TIME, "v1.Time"),
    unless_zero("deprecatedCount", &[15], INT32, "int32"),
]).kinds(&[kind("events.k8s.io", "v1", "Event")]);

/// `EventList`
pub static EVENT_LIST: Struct = structure!("io.k8s.api.events.v1.EventList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&EVENT).or_zero(), Unspecified), "[]v1.Event").required(),
]).kinds(&[kind("events.k8s.io", "v1", "EventList")]);

/// `EventSeries`
pub static EVENT_SERIES: Struct = structure!("io.k8s.api.events.v1.EventSeries", [
    always("count", &[1], INT32.or_zero(), "int32").required(),
    always("lastObservedTime", &[2], MICRO_TIME, "v1.MicroTime").required(),
]);
