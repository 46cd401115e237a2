// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.policy.v1`.

use crate::catalogue::declare::*;

/// `Eviction`
pub static EVICTION: Struct = structure!("io.k8s.api.policy.v1.Eviction", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    if_set("deleteOptions", &[2], of(&super::meta_v1::DELETE_OPTIONS), "v1.DeleteOptions"),
]).kinds(&[kind("policy", "v1", "Eviction")]);

/// `PodDisruptionBudget`
pub static POD_DISRUPTION_BUDGET: Struct = structure!("io.k8s.api.policy.v1.PodDisruptionBudget", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&POD_DISRUPTION_BUDGET_SPEC).or_zero(), "v1.PodDisruptionBudgetSpec"),
    always("status", &[3], of(&POD_DISRUPTION_BUDGET_STATUS).or_zero(), "v1.PodDisruptionBudgetStatus"),
]).kinds(&[kind("policy", "v1", "PodDisruptionBudget")]);

/// `PodDisruptionBudgetList`
pub static POD_DISRUPTION_BUDGET_LIST: Struct = structure!("io.k8s.api.policy.v1.PodDisruptionBudgetList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&POD_DISRUPTION_BUDGET).or_zero(), Unspecified), "[]v1.PodDisruptionBudget").required(),
]).kinds(&[kind("policy", "v1", "PodDisruptionBudgetList")]);

/// `PodDisruptionBudgetSpec`
pub static POD_DISRUPTION_BUDGET_SPEC: Struct = structure!("io.k8s.api.policy.v1.PodDisruptionBudgetSpec", [
    if_set("minAvailable", &[1], INT_OR_STRING, "intstr.IntOrString"),
    if_set("selector", &[2], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector").replace(),
    if_set("maxUnavailable", &[3], INT_OR_STRING, "intstr.IntOrString"),
    if_set("unhealthyPodEvictionPolicy", &[4], STRING.one_of(&["AlwaysAllow", "IfHealthyBudget"]), "v1.UnhealthyPodEvictionPolicyType"),
]);

/// `PodDisruptionBudgetStatus`
pub static POD_DISRUPTION_BUDGET_STATUS: Struct = structure!("io.k8s.api.policy.v1.PodDisruptionBudgetStatus", [
    unless_zero("observedGeneration", &[1], INT64, "int64"),
    unless_zero("disruptedPods", &[2], map!(TIME), "map[string]v1.Time"),
    always("disruptionsAllowed", &[3], INT32.or_zero(), "int32").required(),
    always("currentHealthy", &[4], INT32.or_zero(), "int32").required(),
    always("desiredHealthy", &[5], INT32.or_zero(), "int32").required(),
    always("expectedPods", &[6], INT32.or_zero(), "int32").required(),
    unless_zero("conditions", &[7], list!(of(&super::meta_v1::CONDITION).or_zero(), keys!("type")), "[]v1.Condition").merge().merge_key("type"),
]);
