// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.autoscaling.v1`.

use crate::catalogue::declare::*;

/// `CrossVersionObjectReference`
pub static CROSS_VERSION_OBJECT_REFERENCE: Struct = structure!("io.k8s.api.autoscaling.v1.CrossVersionObjectReference", [
    always("kind", &[1], STRING.or_zero(), "string").required(),
    always("name", &[2], STRING.or_zero(), "string").required(),
    unless_zero("apiVersion", &[3], STRING, "string"),
]).atomic();

/// `HorizontalPodAutoscaler`
pub static HORIZONTAL_POD_AUTOSCALER: Struct = structure!("io.k8s.api.autoscaling.v1.HorizontalPodAutoscaler", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&HORIZONTAL_POD_AUTOSCALER_SPEC).or_zero(), "v1.HorizontalPodAutoscalerSpec"),
    always("status", &[3], of(&HORIZONTAL_POD_AUTOSCALER_STATUS).or_zero(), "v1.HorizontalPodAutoscalerStatus"),
]).kinds(&[kind("autoscaling", "v1", "HorizontalPodAutoscaler")]);

/// `HorizontalPodAutoscalerList`
pub static HORIZONTAL_POD_AUTOSCALER_LIST: Struct = structure!("io.k8s.api.autoscaling.v1.HorizontalPodAutoscalerList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&HORIZONTAL_POD_AUTOSCALER).or_zero(), Unspecified), "[]v1.HorizontalPodAutoscaler").required(),
]).kinds(&[kind("autoscaling", "v1", "HorizontalPodAutoscalerList")]);

/// `HorizontalPodAutoscalerSpec`
pub static HORIZONTAL_POD_AUTOSCALER_SPEC: Struct = structure!("io.k8s.api.autoscaling.v1.HorizontalPodAutoscalerSpec", [
    always("scaleTargetRef", &[1], of(&CROSS_VERSION_OBJECT_REFERENCE).or_zero(), "v1.CrossVersionObjectReference").required(),
    if_set("minReplicas", &[2], INT32, "int32"),
    always("maxReplicas", &[3], INT32.or_zero(), "int32").required(),
    if_set("targetCPUUtilizationPercentage", &[4], INT32, "int32"),
]);

/// `HorizontalPodAutoscalerStatus`
pub static HORIZONTAL_POD_AUTOSCALER_STATUS: Struct = structure!("io.k8s.api.autoscaling.v1.HorizontalPodAutoscalerStatus", [
    if_set("observedGeneration", &[1], INT64, "int64"),
    if_set("lastScaleTime", &[2], TIME, "v1.Time"),
    always("currentReplicas", &[3], INT32.or_zero(), "int32").required(),
    always("desiredReplicas", &[4], INT32.or_zero(), "int32").required(),
    if_set("currentCPUUtilizationPercentage", &[5], INT32, "int32"),
]);

/// `Scale`
pub static SCALE: Struct = structure!("io.k8s.api.autoscaling.v1.Scale", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&SCALE_SPEC).or_zero(), "v1.ScaleSpec"),
    always("status", &[3], of(&SCALE_STATUS).or_zero(), "v1.ScaleStatus"),
]).kinds(&[kind("autoscaling", "v1", "Scale")]);

/// `ScaleSpec`
pub static SCALE_SPEC: Struct = structure!("io.k8s.api.autoscaling.v1.ScaleSpec", [
    unless_zero("replicas", &[1], INT32.or_zero(), "int32"),
]);

/// `ScaleStatus`
pub static SCALE_STATUS: Struct = structure!("io.k8s.api.autoscaling.v1.ScaleStatus", [
    always("replicas", &[1], INT32.or_zero(), "int32").required(),
    unless_zero("selector", &[2], STRING, "string"),
]);
