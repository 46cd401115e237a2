// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.authentication.v1`.

use crate::catalogue::declare::*;

/// `BoundObjectReference`
pub static BOUND_OBJECT_REFERENCE: Struct = structure!("io.k8s.api.authentication.v1.BoundObjectReference", [
    unless_zero("kind", &[1], STRING, "string"),
    unless_zero("apiVersion", &[2], STRING, "string"),
    unless_zero("name", &[3], STRING, "string"),
    unless_zero("uid", &[4], STRING, "types.UID"),
]);

/// `SelfSubjectReview`
pub static SELF_SUBJECT_REVIEW: Struct = structure!("io.k8s.api.authentication.v1.SelfSubjectReview", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("status", &[2], of(&SELF_SUBJECT_REVIEW_STATUS).or_zero(), "v1.SelfSubjectReviewStatus"),
]).kinds(&[kind("authentication.k8s.io", "v1", "SelfSubjectReview")]);

/// `SelfSubjectReviewStatus`
pub static SELF_SUBJECT_REVIEW_STATUS: Struct = structure!("io.k8s.api.authentication.v1.SelfSubjectReviewStatus", [
    always("userInfo", &[1], of(&USER_INFO).or_zero(), "v1.UserInfo"),
]);

/// `TokenRequest`
pub static TOKEN_REQUEST: Struct = structure!("io.k8s.api.authentication.v1.TokenRequest", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&TOKEN_REQUEST_SPEC).or_zero(), "v1.TokenRequestSpec").required(),
    always("status", &[3], of(&TOKEN_REQUEST_STATUS).or_zero(), "v1.TokenRequestStatus"),
]).kinds(&[kind("authentication.k8s.io", "v1", "TokenRequest")]);

/// `TokenRequestSpec`
pub static TOKEN_REQUEST_SPEC: Struct = structure!("io.k8s.api.authentication.v1.TokenRequestSpec", [
    always("audiences", &[1], list!(STRING.or_zero(), Atomic), "[]string").required(),
    or_null("expirationSeconds", &[4], INT64, "int64"),
    or_null("boundObjectRef", &[3], of(&BOUND_OBJECT_REFERENCE), "v1.BoundObjectReference"),
]);

/// `TokenRequestStatus`
pub static TOKEN_REQUEST_STATUS: Struct = structure!("io.k8s.api.authentication.v1.TokenRequestStatus", [
    always("token", &[1], STRING.or_zero(), "string").required(),
    always("expirationTimestamp", &[2], TIME, "v1.Time").required(),
]);

/// `TokenReview`
pub static TOKEN_REVIEW: Struct = structure!("io.k8s.api.authentication.v1.TokenReview", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&TOKEN_REVIEW_SPEC).or_zero(), "v1.TokenReviewSpec").required(),
    always("status", &[3], of(&TOKEN_REVIEW_STATUS).or_zero(), "v1.TokenReviewStatus"),
]).kinds(&[kind("authentication.k8s.io", "v1", "TokenReview")]);

/// `TokenReviewSpec`
pub static TOKEN_REVIEW_SPEC: Struct = structure!("io.k8s.api.authentication.v1.TokenReviewSpec", [
    unless_zero("token", &[1], STRING, "string"),
    unless_zero("audiences", &[2], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `TokenReviewStatus`
pub static TOKEN_REVIEW_STATUS: Struct = structure!("io.k8s.api.authentication.v1.TokenReviewStatus", [
    unless_zero("authenticated", &[1], BOOL, "bool"),
    always("user", &[2], of(&USER_INFO).or_zero(), "v1.UserInfo"),
    unless_zero("audiences", &[4], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("error", &[3], STRING, "string"),
]);

/// `UserInfo`
pub static USER_INFO: Struct = structure!("io.k8s.api.authentication.v1.UserInfo", [
    unless_zero("username", &[1], STRING, "string"),
    unless_zero("uid", &[2], STRING, "string"),
    unless_zero("groups", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("extra", &[4], map!(list!(STRING.or_zero(), Unspecified, wrapped)), "map[string]v1.ExtraValue"),
]);
