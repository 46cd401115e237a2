// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.rbac.v1`.

use crate::catalogue::declare::*;

/// `AggregationRule`
pub static AGGREGATION_RULE: Struct = structure!("io.k8s.api.rbac.v1.AggregationRule", [
    unless_zero("clusterRoleSelectors", &[1], list!(of(&super::meta_v1::LABEL_SELECTOR).or_zero(), Atomic), "[]v1.LabelSelector"),
]);

/// `ClusterRole`
pub static CLUSTER_ROLE: Struct = structure!("io.k8s.api.rbac.v1.ClusterRole", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("rules", &[2], list!(of(&POLICY_RULE).or_zero(), Atomic), "[]v1.PolicyRule"),
    if_set("aggregationRule", &[3], of(&AGGREGATION_RULE), "v1.AggregationRule"),
]).kinds(&[kind("rbac.authorization.k8s.io", "v1", "ClusterRole")]);

/// `ClusterRoleBinding`
pub static CLUSTER_ROLE_BINDING: Struct = structure!("io.k8s.api.rbac.v1.ClusterRoleBinding", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    unless_zero("subjects", &[2], list!(of(&SUBJECT).or_zero(), Atomic), "[]v1.Subject"),
    always("roleRef", &[3], of(&ROLE_REF).or_zero(), "v1.RoleRef").required(),
]).kinds(&[kind("rbac.authorization.k8s.io", "v1", "ClusterRoleBinding")]);

/// `ClusterRoleBindingList`
pub static CLUSTER_ROLE_BINDING_LIST: Struct = structure!("io.k8s.api.rbac.v1.ClusterRoleBindingList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&CLUSTER_ROLE_BINDING).or_zero(), Unspecified), "[]v1.ClusterRoleBinding").required(),
]).kinds(&[kind("rbac.authorization.k8s.io", "v1", "ClusterRoleBindingList")]);

/// `ClusterRoleList`
pub static CLUSTER_ROLE_LIST: Struct = structure!("io.k8s.api.rbac.v1.ClusterRoleList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&CLUSTER_ROLE).or_zero(), Unspecified), "[]v1.ClusterRole").required(),
]).kinds(&[kind("rbac.authorization.k8s.io", "v1", "ClusterRoleList")]);

/// `PolicyRule`
pub static POLICY_RULE: Struct = structure!("io.k8s.api.rbac.v1.PolicyRule", [
    always("verbs", &[1], list!(STRING.or_zero(), Atomic), "[]string").required(),
    unless_zero("apiGroups", &[2], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("resources", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("resourceNames", &[4], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("nonResourceURLs", &[5], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `Role`
pub static ROLE: Struct = structure!("io.k8s.api.rbac.v1.Role", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("rules", &[2], list!(of(&POLICY_RULE).or_zero(), Atomic), "[]v1.PolicyRule"),
]).kinds(&[kind("rbac.authorization.k8s.io", "v1", "Role")]);

/// `RoleBinding`
pub static ROLE_BINDING: Struct = structure!("io.k8s.api.rbac.v1.RoleBinding", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    unless_zero("subjects", &[2], list!(of(&SUBJECT).or_zero(), Atomic), "[]v1.Subject"),
    always("roleRef", &[3], of(&ROLE_REF).or_zero(), "v1.RoleRef").required(),
]).kinds(&[kind("rbac.authorization.k8s.io", "v1", "RoleBinding")]);

/// `RoleBindingList`
pub static ROLE_BINDING_LIST: Struct = structure!("io.k8s.api.rbac.v1.RoleBindingList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&ROLE_BINDING).or_zero(), Unspecified), "[]v1.RoleBinding").required(),
]).kinds(&[kind("rbac.authorization.k8s.io", "v1", "RoleBindingList")]);

/// `RoleList`
pub static ROLE_LIST: Struct = structure!("io.k8s.api.rbac.v1.RoleList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&ROLE).or_zero(), Unspecified), "[]v1.Role").required(),
]).kinds(&[kind("rbac.authorization.k8s.io", "v1", "RoleList")]);

/// `RoleRef`
pub static ROLE_REF: Struct = structure!("io.k8s.api.rbac.v1.RoleRef", [
    always("apiGroup", &[1], STRING.or_zero(), "string").required(),
    always("kind", &[2], STRING.or_zero(), "string").required(),
    always("name", &[3], STRING.or_zero(), "string").required(),
]).atomic();

/// `Subject`
pub static SUBJECT: Struct = structure!("io.k8s.api.rbac.v1.Subject", [
    always("kind", &[1], STRING.or_zero(), "string").required(),
    unless_zero("apiGroup", &[2], STRING, "string"),
    always("name", &[3], STRING.or_zero(), "string").required(),
    unless_zero("namespace", &[4], STRING, "string"),
]).atomic();
