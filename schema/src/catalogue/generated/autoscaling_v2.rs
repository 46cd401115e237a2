// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.autoscaling.v2`.

use crate::catalogue::declare::*;

/// `ContainerResourceMetricSource`
pub static CONTAINER_RESOURCE_METRIC_SOURCE: Struct = structure!("io.k8s.api.autoscaling.v2.ContainerResourceMetricSource", [
    always("name", &[1], STRING.or_zero(), "v1.ResourceName").required(),
    always("target", &[2], of(&METRIC_TARGET).or_zero(), "v2.MetricTarget").required(),
    always("container", &[3], STRING.or_zero(), "string").required(),
]);

/// `ContainerResourceMetricStatus`
pub static CONTAINER_RESOURCE_METRIC_STATUS: Struct = structure!("io.k8s.api.autoscaling.v2.ContainerResourceMetricStatus", [
    always("name", &[1], STRING.or_zero(), "v1.ResourceName").required(),
    always("current", &[2], of(&METRIC_VALUE_STATUS).or_zero(), "v2.MetricValueStatus").required(),
    always("container", &[3], STRING.or_zero(), "string").required(),
]);

/// `CrossVersionObjectReference`
pub static CROSS_VERSION_OBJECT_REFERENCE: Struct = structure!("io.k8s.api.autoscaling.v2.CrossVersionObjectReference", [
    always("kind", &[1], STRING.or_zero(), "string").required(),
    always("name", &[2], STRING.or_zero(), "string").required(),
    unless_zero("apiVersion", &[3], STRING, "string"),
]);

/// `ExternalMetricSource`
pub static EXTERNAL_METRIC_SOURCE: Struct = structure!("io.k8s.api.autoscaling.v2.ExternalMetricSource", [
    always("metric", &[1], of(&METRIC_IDENTIFIER).or_zero(), "v2.MetricIdentifier").required(),
    always("target", &[2], of(&METRIC_TARGET).or_zero(), "v2.MetricTarget").required(),
]);

/// `ExternalMetricStatus`
pub static EXTERNAL_METRIC_STATUS: Struct = structure!("io.k8s.api.autoscaling.v2.ExternalMetricStatus", [
    always("metric", &[1], of(&METRIC_IDENTIFIER).or_zero(), "v2.MetricIdentifier").required(),
    always("current", &[2], of(&METRIC_VALUE_STATUS).or_zero(), "v2.MetricValueStatus").required(),
]);

/// `HPAScalingPolicy`
pub static HPA_SCALING_POLICY: Struct = structure!("io.k8s.api.autoscaling.v2.HPAScalingPolicy", [
    always("type", &[1], STRING.or_zero(), "v2.HPAScalingPolicyType").required(),
    always("value", &[2], INT32.or_zero(), "int32").required(),
    always("periodSeconds", &[3], INT32.or_zero(), "int32").required(),
]);

/// `HPAScalingRules`
pub static HPA_SCALING_RULES: Struct = structure!("io.k8s.api.autoscaling.v2.HPAScalingRules", [
    if_set("stabilizationWindowSeconds", &[3], INT32, "int32"),
    if_set("selectPolicy", &[1], STRING, "v2.ScalingPolicySelect"),
    unless_zero("policies", &[2], list!(of(&HPA_SCALING_POLICY).or_zero(), Atomic), "[]v2.HPAScalingPolicy"),
    if_set("tolerance", &[4], QUANTITY, "resource.Quantity"),
]);

/// `HorizontalPodAutoscaler`
pub static HORIZONTAL_POD_AUTOSCALER: Struct = structure!("io.k8s.api.autoscaling.v2.HorizontalPodAutoscaler", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&HORIZONTAL_POD_AUTOSCALER_SPEC).or_zero(), "v2.HorizontalPodAutoscalerSpec"),
    always("status", &[3], of(&HORIZONTAL_POD_AUTOSCALER_STATUS).or_zero(), "v2.HorizontalPodAutoscalerStatus"),
]).kinds(&[kind("autoscaling", "v2", "HorizontalPodAutoscaler")]);

/// `HorizontalPodAutoscalerBehavior`
pub static HORIZONTAL_POD_AUTOSCALER_BEHAVIOR: Struct = structure!("io.k8s.api.autoscaling.v2.HorizontalPodAutoscalerBehavior", [
    if_set("scaleUp", &[1], of(&HPA_SCALING_RULES), "v2.HPAScalingRules"),
    if_set("scaleDown", &[2], of(&HPA_SCALING_RULES), "v2.HPAScalingRules"),
]);

/// `HorizontalPodAutoscalerCondition`
pub static HORIZONTAL_POD_AUTOSCALER_CONDITION: Struct = structure!("io.k8s.api.autoscaling.v2.HorizontalPodAutoscalerCondition", [
    always("type", &[1], STRING.or_zero(), "v2.HorizontalPodAutoscalerConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastTransitionTime", &[3], TIME, "v1.Time"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("message", &[5], STRING, "string"),
]);

/// `HorizontalPodAutoscalerList`
pub static HORIZONTAL_POD_AUTOSCALER_LIST: Struct = structure!("io.k8s.api.autoscaling.v2.HorizontalPodAutoscalerList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&HORIZONTAL_POD_AUTOSCALER).or_zero(), Unspecified), "[]v2.HorizontalPodAutoscaler").required(),
]).kinds(&[kind("autoscaling", "v2", "HorizontalPodAutoscalerList")]);

/// `HorizontalPodAutoscalerSpec`
pub static HORIZONTAL_POD_AUTOSCALER_SPEC: Struct = structure!("io.k8s.api.autoscaling.v2.HorizontalPodAutoscalerSpec", [
    always("scaleTargetRef", &[1], of(&CROSS_VERSION_OBJECT_REFERENCE).or_zero(), "v2.CrossVersionObjectReference").required(),
    if_set("minReplicas", &[2], INT32, "int32"),
    always("maxReplicas", &[3], INT32.or_zero(), "int32").required(),
    unless_zero("metrics", &[4], list!(of(&METRIC_SPEC).or_zero(), Atomic), "[]v2.MetricSpec"),
    if_set("behavior", &[5], of(&HORIZONTAL_POD_AUTOSCALER_BEHAVIOR), "v2.HorizontalPodAutoscalerBehavior"),
]);

/// `HorizontalPodAutoscalerStatus`
pub static HORIZONTAL_POD_AUTOSCALER_STATUS: Struct = structure!("io.k8s.api.autoscaling.v2.HorizontalPodAutoscalerStatus", [
    if_set("observedGeneration", &[1], INT64, "int64"),
    if_set("lastScaleTime", &[2], TIME, "v1.Time"),
    unless_zero("currentReplicas", &[3], INT32, "int32"),
    always("desiredReplicas", &[4], INT32.or_zero(), "int32").required(),
    always("currentMetrics", &[5], list!(of(&METRIC_STATUS).or_zero(), Atomic), "[]v2.MetricStatus"),
    unless_zero("conditions", &[6], list!(of(&HORIZONTAL_POD_AUTOSCALER_CONDITION).or_zero(), keys!("type")), "[]v2.HorizontalPodAutoscalerCondition").merge().merge_key("type"),
]);

/// `MetricIdentifier`
pub static METRIC_IDENTIFIER: Struct = structure!("io.k8s.api.autoscaling.v2.MetricIdentifier", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    if_set("selector", &[2], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
]);

/// `MetricSpec`
pub static METRIC_SPEC: Struct = structure!("io.k8s.api.autoscaling.v2.MetricSpec", [
    always("type", &[1], STRING.or_zero(), "v2.MetricSourceType").required(),
    if_set("object", &[2], of(&OBJECT_METRIC_SOURCE), "v2.ObjectMetricSource"),
    if_set("pods", &[3], of(&PODS_METRIC_SOURCE), "v2.PodsMetricSource"),
    if_set("resource", &[4], of(&RESOURCE_METRIC_SOURCE), "v2.ResourceMetricSource"),
    if_set("containerResource", &[7], of(&CONTAINER_RESOURCE_METRIC_SOURCE), "v2.ContainerResourceMetricSource"),
    if_set("external", &[5], of(&EXTERNAL_METRIC_SOURCE), "v2.ExternalMetricSource"),
]);

/// `MetricStatus`
pub static METRIC_STATUS: Struct = structure!("io.k8s.api.autoscaling.v2.MetricStatus", [
    always("type", &[1], STRING.or_zero(), "v2.MetricSourceType").required(),
    if_set("object", &[2], of(&OBJECT_METRIC_STATUS), "v2.ObjectMetricStatus"),
    if_set("pods", &[3], of(&PODS_METRIC_STATUS), "v2.PodsMetricStatus"),
    if_set("resource", &[4], of(&RESOURCE_METRIC_STATUS), "v2.ResourceMetricStatus"),
    if_set("containerResource", &[7], of(&CONTAINER_RESOURCE_METRIC_STATUS), "v2.ContainerResourceMetricStatus"),
    if_set("external", &[5], of(&EXTERNAL_METRIC_STATUS), "v2.ExternalMetricStatus"),
]);

/// `MetricTarget`
pub static METRIC_TARGET: Struct = structure!("io.k8s.api.autoscaling.v2.MetricTarget", [
    always("type", &[1], STRING.or_zero(), "v2.MetricTargetType").required(),
    if_set("value", &[2], QUANTITY, "resource.Quantity"),
    if_set("averageValue", &[3], QUANTITY, "resource.Quantity"),
    if_set("averageUtilization", &[4], INT32, "int32"),
]);

/// `MetricValueStatus`
pub static METRIC_VALUE_STATUS: Struct = structure!("io.k8s.api.autoscaling.v2.MetricValueStatus", [
    if_set("value", &[1], QUANTITY, "resource.Quantity"),
    if_set("averageValue", &[2], QUANTITY, "resource.Quantity"),
    if_set("averageUtilization", &[3], INT32, "int32"),
]);

/// `ObjectMetricSource`
pub static OBJECT_METRIC_SOURCE: Struct = structure!("io.k8s.api.autoscaling.v2.ObjectMetricSource", [
    always("describedObject", &[1], of(&CROSS_VERSION_OBJECT_REFERENCE).or_zero(), "v2.CrossVersionObjectReference").required(),
    always("target", &[2], of(&METRIC_TARGET).or_zero(), "v2.MetricTarget").required(),
    always("metric", &[3], of(&METRIC_IDENTIFIER).or_zero(), "v2.MetricIdentifier").required(),
]);

/// `ObjectMetricStatus`
pub static OBJECT_METRIC_STATUS: Struct = structure!("io.k8s.api.autoscaling.v2.ObjectMetricStatus", [
    always("metric", &[1], of(&METRIC_IDENTIFIER).or_zero(), "v2.MetricIdentifier").required(),
    always("current", &[2], of(&METRIC_VALUE_STATUS).or_zero(), "v2.MetricValueStatus").required(),
    always("describedObject", &[3], of(&CROSS_VERSION_OBJECT_REFERENCE).or_zero(), "v2.CrossVersionObjectReference").required(),
]);

/// `PodsMetricSource`
pub static PODS_METRIC_SOURCE: Struct = structure!("io.k8s.api.autoscaling.v2.PodsMetricSource", [
    always("metric", &[1], of(&METRIC_IDENTIFIER).or_zero(), "v2.MetricIdentifier").required(),
    always("target", &[2], of(&METRIC_TARGET).or_zero(), "v2.MetricTarget").required(),
]);

/// `PodsMetricStatus`
pub static PODS_METRIC_STATUS: Struct = structure!("io.k8s.api.autoscaling.v2.PodsMetricStatus", [
    always("metric", &[1], of(&METRIC_IDENTIFIER).or_zero(), "v2.MetricIdentifier").required(),
    always("current", &[2], of(&METRIC_VALUE_STATUS).or_zero(), "v2.MetricValueStatus").required(),
]);

/// `ResourceMetricSource`
pub static RESOURCE_METRIC_SOURCE: Struct = structure!("io.k8s.api.autoscaling.v2.ResourceMetricSource", [
    always("name", &[1], STRING.or_zero(), "v1.ResourceName").required(),
    always("target", &[2], of(&METRIC_TARGET).or_zero(), "v2.MetricTarget").required(),
]);

/// `ResourceMetricStatus`
pub static RESOURCE_METRIC_STATUS: Struct = structure!("io.k8s.api.autoscaling.v2.ResourceMetricStatus", [
    always("name", &[1], STRING.or_zero(), "v1.ResourceName").required(),
    always("current", &[2], of(&METRIC_VALUE_STATUS).or_zero(), "v2.MetricValueStatus").required(),
]);
