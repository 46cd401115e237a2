// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.authorization.v1`.

use crate::catalogue::declare::*;

/// `FieldSelectorAttributes`
pub static FIELD_SELECTOR_ATTRIBUTES: Struct = structure!("io.k8s.api.authorization.v1.FieldSelectorAttributes", [
    unless_zero("rawSelector", &[1], STRING, "string"),
    unless_zero("requirements", &[2], list!(of(&super::meta_v1::FIELD_SELECTOR_REQUIREMENT).or_zero(), Atomic), "[]v1.FieldSelectorRequirement"),
]);

/// `LabelSelectorAttributes`
pub static LABEL_SELECTOR_ATTRIBUTES: Struct = structure!("io.k8s.api.authorization.v1.LabelSelectorAttributes", [
    unless_zero("rawSelector", &[1], STRING, "string"),
    unless_zero("requirements", &[2], list!(of(&super::meta_v1::LABEL_SELECTOR_REQUIREMENT).or_zero(), Atomic), "[]v1.LabelSelectorRequirement"),
]);

/// `LocalSubjectAccessReview`
pub static LOCAL_SUBJECT_ACCESS_REVIEW: Struct = structure!("io.k8s.api.authorization.v1.LocalSubjectAccessReview", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&SUBJECT_ACCESS_REVIEW_SPEC).or_zero(), "v1.SubjectAccessReviewSpec").required(),
    always("status", &[3], of(&SUBJECT_ACCESS_REVIEW_STATUS).or_zero(), "v1.SubjectAccessReviewStatus"),
]).kinds(&[kind("authorization.k8s.io", "v1", "LocalSubjectAccessReview")]);

/// `NonResourceAttributes`
pub static NON_RESOURCE_ATTRIBUTES: Struct = structure!("io.k8s.api.authorization.v1.NonResourceAttributes", [
    unless_zero("path", &[1], STRING, "string"),
    unless_zero("verb", &[2], STRING, "string"),
]);

/// `NonResourceRule`
pub static NON_RESOURCE_RULE: Struct = structure!("io.k8s.api.authorization.v1.NonResourceRule", [
    always("verbs", &[1], list!(STRING.or_zero(), Atomic), "[]string").required(),
    unless_zero("nonResourceURLs", &[2], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `ResourceAttributes`
pub static RESOURCE_ATTRIBUTES: Struct = structure!("io.k8s.api.authorization.v1.ResourceAttributes", [
    unless_zero("namespace", &[1], STRING, "string"),
    unless_zero("verb", &[2], STRING, "string"),
    unless_zero("group", &[3], STRING, "string"),
    unless_zero("version", &[4], STRING, "string"),
    unless_zero("resource", &[5], STRING, "string"),
    unless_zero("subresource", &[6], STRING, "string"),
    unless_zero("name", &[7], STRING, "string"),
    if_set("fieldSelector", &[8], of(&FIELD_SELECTOR_ATTRIBUTES), "v1.FieldSelectorAttributes"),
    if_set("labelSelector", &[9], of(&LABEL_SELECTOR_ATTRIBUTES), "v1.LabelSelectorAttributes"),
]);

/// `ResourceRule`
pub static RESOURCE_RULE: Struct = structure!("io.k8s.api.authorization.v1.ResourceRule", [
    always("verbs", &[1], list!(STRING.or_zero(), Atomic), "[]string").required(),
    unless_zero("apiGroups", &[2], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("resources", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("resourceNames", &[4], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `SelfSubjectAccessReview`
pub static SELF_SUBJECT_ACCESS_REVIEW: Struct = structure!("io.k8s.api.authorization.v1.SelfSubjectAccessReview", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&SELF_SUBJECT_ACCESS_REVIEW_SPEC).or_zero(), "v1.SelfSubjectAccessReviewSpec").required(),
    always("status", &[3], of(&SUBJECT_ACCESS_REVIEW_STATUS).or_zero(), "v1.SubjectAccessReviewStatus"),
]).kinds(&[kind("authorization.k8s.io", "v1", "SelfSubjectAccessReview")]);

/// `SelfSubjectAccessReviewSpec`
pub static SELF_SUBJECT_ACCESS_REVIEW_SPEC: Struct = structure!("io.k8s.api.authorization.v1.SelfSubjectAccessReviewSpec", [
    if_set("resourceAttributes", &[1], of(&RESOURCE_ATTRIBUTES), "v1.ResourceAttributes"),
    if_set("nonResourceAttributes", &[2], of(&NON_RESOURCE_ATTRIBUTES), "v1.NonResourceAttributes"),
]);

/// `SelfSubjectRulesReview`
pub static SELF_SUBJECT_RULES_REVIEW: Struct = structure!("io.k8s.api.authorization.v1.SelfSubjectRulesReview", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&SELF_SUBJECT_RULES_REVIEW_SPEC).or_zero(), "v1.SelfSubjectRulesReviewSpec").required(),
    always("status", &[3], of(&SUBJECT_RULES_REVIEW_STATUS).or_zero(), "v1.SubjectRulesReviewStatus"),
]).kinds(&[kind("authorization.k8s.io", "v1", "SelfSubjectRulesReview")]);

/// `SelfSubjectRulesReviewSpec`
pub static SELF_SUBJECT_RULES_REVIEW_SPEC: Struct = structure!("io.k8s.api.authorization.v1.SelfSubjectRulesReviewSpec", [
    unless_zero("namespace", &[1], STRING, "string"),
]);

/// `SubjectAccessReview`
pub static SUBJECT_ACCESS_REVIEW: Struct = structure!("io.k8s.api.authorization.v1.SubjectAccessReview", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&SUBJECT_ACCESS_REVIEW_SPEC).or_zero(), "v1.SubjectAccessReviewSpec").required(),
    always("status", &[3], of(&SUBJECT_ACCESS_REVIEW_STATUS).or_zero(), "v1.SubjectAccessReviewStatus"),
]).kinds(&[kind("authorization.k8s.io", "v1", "SubjectAccessReview")]);

/// `SubjectAccessReviewSpec`
pub static SUBJECT_ACCESS_REVIEW_SPEC: Struct = structure!("io.k8s.api.authorization.v1.SubjectAccessReviewSpec", [
    if_set("resourceAttributes", &[1], of(&RESOURCE_ATTRIBUTES), "v1.ResourceAttributes"),
    if_set("nonResourceAttributes", &[2], of(&NON_RESOURCE_ATTRIBUTES), "v1.NonResourceAttributes"),
    unless_zero("user", &[3], STRING, "string"),
    unless_zero("groups", &[4], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("extra", &[5], map!(list!(STRING.or_zero(), Unspecified, wrapped)), "map[string]v1.ExtraValue"),
    unless_zero("uid", &[6], STRING, "string"),
]);

/// `SubjectAccessReviewStatus`
pub static SUBJECT_ACCESS_REVIEW_STATUS: Struct = structure!("io.k8s.api.authorization.v1.SubjectAccessReviewStatus", [
    always("allowed", &[1], BOOL.or_zero(), "bool").required(),
    unless_zero("denied", &[4], BOOL, "bool"),
    unless_zero("reason", &[2], STRING, "string"),
    unless_zero("evaluationError", &[3], STRING, "string"),
]);

/// `SubjectRulesReviewStatus`
pub static SUBJECT_RULES_REVIEW_STATUS: Struct = structure!("io.k8s.api.authorization.v1.SubjectRulesReviewStatus", [
    always("resourceRules", &[1], list!(of(&RESOURCE_RULE).or_zero(), Atomic), "[]v1.ResourceRule").required(),
    always("nonResourceRules", &[2], list!(of(&NON_RESOURCE_RULE).or_zero(), Atomic), "[]v1.NonResourceRule").required(),
    always("incomplete", &[3], BOOL.or_zero(), "bool").required(),
    unless_zero("evaluationError", &[4], STRING, "string"),
]);
