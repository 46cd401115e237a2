// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.kube-aggregator.pkg.apis.apiregistration.v1`.

use crate::catalogue::declare::*;

/// `APIService`
pub static API_SERVICE: Struct = structure!("io.k8s.kube-aggregator.pkg.apis.apiregistration.v1.APIService", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&API_SERVICE_SPEC).or_zero(), "v1.APIServiceSpec"),
    always("status", &[3], of(&API_SERVICE_STATUS).or_zero(), "v1.APIServiceStatus"),
]).kinds(&[kind("apiregistration.k8s.io", "v1", "APIService")]);

/// `APIServiceCondition`
pub static API_SERVICE_CONDITION: Struct = structure!("io.k8s.kube-aggregator.pkg.apis.apiregistration.v1.APIServiceCondition", [
    always("type", &[1], STRING.or_zero(), "v1.APIServiceConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastTransitionTime", &[3], TIME, "v1.Time"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("message", &[5], STRING, "string"),
]);

/// `APIServiceList`
pub static API_SERVICE_LIST: Struct = structure!("io.k8s.kube-aggregator.pkg.apis.apiregistration.v1.APIServiceList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&API_SERVICE).or_zero(), Unspecified), "[]v1.APIService").required(),
]).kinds(&[kind("apiregistration.k8s.io", "v1", "APIServiceList")]);

/// `APIServiceSpec`
pub static API_SERVICE_SPEC: Struct = structure!("io.k8s.kube-aggregator.pkg.apis.apiregistration.v1.APIServiceSpec", [
    if_set("service", &[1], of(&SERVICE_REFERENCE), "v1.ServiceReference"),
    unless_zero("group", &[2], STRING, "string"),
    unless_zero("version", &[3], STRING, "string"),
    unless_zero("insecureSkipTLSVerify", &[4], BOOL, "bool"),
    unless_zero("caBundle", &[5], BYTES, "[]uint8").marked(AtomicList),
    always("groupPriorityMinimum", &[7], INT32.or_zero(), "int32").required(),
    always("versionPriority", &[8], INT32.or_zero(), "int32").required(),
]);

/// `APIServiceStatus`
pub static API_SERVICE_STATUS: Struct = structure!("io.k8s.kube-aggregator.pkg.apis.apiregistration.v1.APIServiceStatus", [
    unless_zero("conditions", &[1], list!(of(&API_SERVICE_CONDITION).or_zero(), keys!("type")), "[]v1.APIServiceCondition").merge().merge_key("type"),
]);

/// `ServiceReference`
pub static SERVICE_REFERENCE: Struct = structure!("io.k8s.kube-aggregator.pkg.apis.apiregistration.v1.ServiceReference", [
    unless_zero("namespace", &[1], STRING, "string"),
    unless_zero("name", &[2], STRING, "string"),
    if_set("port", &[3], INT32, "int32"),
]);
