// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.certificates.v1`.

use crate::catalogue::declare::*;

/// `CertificateSigningRequest`
pub static CERTIFICATE_SIGNING_REQUEST: Struct = structure!("io.k8s.api.certificates.v1.CertificateSigningRequest", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&CERTIFICATE_SIGNING_REQUEST_SPEC).or_zero(), "v1.CertificateSigningRequestSpec").required(),
    always("status", &[3], of(&CERTIFICATE_SIGNING_REQUEST_STATUS).or_zero(), "v1.CertificateSigningRequestStatus"),
]).kinds(&[kind("certificates.k8s.io", "v1", "CertificateSigningRequest")]);

/// `CertificateSigningRequestCondition`
pub static CERTIFICATE_SIGNING_REQUEST_CONDITION: Struct = structure!("io.k8s.api.certificates.v1.CertificateSigningRequestCondition", [
    always("type", &[1], STRING.or_zero(), "v1.RequestConditionType").required(),
    always("status", &[6], STRING.or_zero(), "v1.ConditionStatus").required(),
    unless_zero("reason", &[2], STRING, "string"),
    unless_zero("message", &[3], STRING, "string"),
    always("lastUpdateTime", &[4], TIME, "v1.Time"),
    always("lastTransitionTime", &[5], TIME, "v1.Time"),
]);

/// `CertificateSigningRequestList`
pub static CERTIFICATE_SIGNING_REQUEST_LIST: Struct = structure!("io.k8s.api.certificates.v1.CertificateSigningRequestList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&CERTIFICATE_SIGNING_REQUEST).or_zero(), Unspecified), "[]v1.CertificateSigningRequest").required(),
]).kinds(&[kind("certificates.k8s.io", "v1", "CertificateSigningRequestList")]);

/// `CertificateSigningRequestSpec`
pub static CERTIFICATE_SIGNING_REQUEST_SPEC: Struct = structure!("io.k8s.api.certificates.v1.CertificateSigningRequestSpec", [
    always("request", &[1], BYTES, "[]uint8").required().marked(AtomicList),
    always("signerName", &[7], STRING.or_zero(), "string").required(),
    if_set("expirationSeconds", &[8], INT32, "int32"),
    unless_zero("usages", &[5], list!(STRING.one_of(&["any", "cert sign", "client auth", "code signing", "content commitment", "crl sign", "data encipherment", "decipher only", "digital signature", "email protection", "encipher only", "ipsec end system", "ipsec tunnel", "ipsec user", "key agreement", "key encipherment", "microsoft sgc", "netscape sgc", "ocsp signing", "s/mime", "server auth", "signing", "timestamping"]).or_zero(), Atomic), "[]v1.KeyUsage"),
    unless_zero("username", &[2], STRING, "string"),
    unless_zero("uid", &[3], STRING, "string"),
    unless_zero("groups", &[4], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("extra", &[6], map!(list!(STRING.or_zero(), Unspecified, wrapped)), "map[string]v1.ExtraValue"),
]);

/// `CertificateSigningRequestStatus`
pub static CERTIFICATE_SIGNING_REQUEST_STATUS: Struct = structure!("io.k8s.api.certificates.v1.CertificateSigningRequestStatus", [
    unless_zero("conditions", &[1], list!(of(&CERTIFICATE_SIGNING_REQUEST_CONDITION).or_zero(), keys!("type")), "[]v1.CertificateSigningRequestCondition"),
    unless_zero("certificate", &[2], BYTES, "[]uint8").marked(AtomicList),
]);
