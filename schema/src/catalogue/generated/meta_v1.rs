// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.apimachinery.pkg.apis.meta.v1`.

use crate::catalogue::declare::*;

/// `APIGroup`
pub static API_GROUP: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.APIGroup", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("versions", &[2], list!(of(&GROUP_VERSION_FOR_DISCOVERY).or_zero(), Atomic), "[]v1.GroupVersionForDiscovery").required(),
    always("preferredVersion", &[3], of(&GROUP_VERSION_FOR_DISCOVERY).or_zero(), "v1.GroupVersionForDiscovery"),
    unless_zero("serverAddressByClientCIDRs", &[4], list!(of(&SERVER_ADDRESS_BY_CLIENT_CIDR).or_zero(), Atomic), "[]v1.ServerAddressByClientCIDR"),
]).kinds(&[kind("", "v1", "APIGroup")]);

/// `APIGroupList`
pub static API_GROUP_LIST: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.APIGroupList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("groups", &[1], list!(of(&API_GROUP).or_zero(), Atomic), "[]v1.APIGroup").required(),
]).kinds(&[kind("", "v1", "APIGroupList")]);

/// `APIResource`
pub static API_RESOURCE: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.APIResource", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("singularName", &[6], STRING.or_zero(), "string").required(),
    always("namespaced", &[2], BOOL.or_zero(), "bool").required(),
    unless_zero("group", &[8], STRING, "string"),
    unless_zero("version", &[9], STRING, "string"),
    always("kind", &[3], STRING.or_zero(), "string").required(),
    always("verbs", &[4], list!(STRING.or_zero(), Unspecified, wrapped), "v1.Verbs").required(),
    unless_zero("shortNames", &[5], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("categories", &[7], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("storageVersionHash", &[10], STRING, "string"),
]);

/// `APIResourceList`
pub static API_RESOURCE_LIST: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.APIResourceList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("groupVersion", &[1], STRING.or_zero(), "string").required(),
    always("resources", &[2], list!(of(&API_RESOURCE).or_zero(), Atomic), "[]v1.APIResource").required(),
]).kinds(&[kind("", "v1", "APIResourceList")]);

/// `APIVersions`
pub static API_VERSIONS: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.APIVersions", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("versions", &[1], list!(STRING.or_zero(), Atomic), "[]string").required(),
    always("serverAddressByClientCIDRs", &[2], list!(of(&SERVER_ADDRESS_BY_CLIENT_CIDR).or_zero(), Atomic), "[]v1.ServerAddressByClientCIDR").required(),
]).kinds(&[kind("", "v1", "APIVersions")]);

/// `Condition`
pub static CONDITION: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.Condition", [
    always("type", &[1], STRING.or_zero(), "string").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    unless_zero("observedGeneration", &[3], INT64, "int64"),
    always("lastTransitionTime", &[4], TIME, "v1.Time").required(),
    always("reason", &[5], STRING.or_zero(), "string").required(),
    always("message", &[6], STRING.or_zero(), "string").required(),
]);

/// `DeleteOptions`
pub static DELETE_OPTIONS: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    if_set("gracePeriodSeconds", &[1], INT64, "int64"),
    if_set("preconditions", &[2], of(&PRECONDITIONS), "v1.Preconditions"),
    if_set("orphanDependents", &[3], BOOL, "bool"),
    if_set("propagationPolicy", &[4], STRING, "v1.DeletionPropagation"),
    unless_zero("dryRun", &[5], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("ignoreStoreReadErrorWithClusterBreakingPotential", &[6], BOOL, "bool"),
]).kinds(&[
    kind("", "v1", "DeleteOptions"),
    kind("admission.k8s.io", "v1", "DeleteOptions"),
    kind("admission.k8s.io", "v1beta1", "DeleteOptions"),
    kind("admissionregistration.k8s.io", "v1", "DeleteOptions"),
    kind("admissionregistration.k8s.io", "v1alpha1", "DeleteOptions"),
    kind("admissionregistration.k8s.io", "v1beta1", "DeleteOptions"),
    kind("apiextensions.k8s.io", "v1", "DeleteOptions"),
    kind("apiextensions.k8s.io", "v1beta1", "DeleteOptions"),
    kind("apiregistration.k8s.io", "v1", "DeleteOptions"),
    kind("apiregistration.k8s.io", "v1beta1", "DeleteOptions"),
    kind("apps", "v1", "DeleteOptions"),
    kind("apps", "v1beta1", "DeleteOptions"),
    kind("apps", "v1beta2", "DeleteOptions"),
    kind("authentication.k8s.io", "v1", "DeleteOptions"),
    kind("authentication.k8s.io", "v1alpha1", "DeleteOptions"),
    kind("authentication.k8s.io", "v1beta1", "DeleteOptions"),
    kind("authorization.k8s.io", "v1", "DeleteOptions"),
    kind("authorization.k8s.io", "v1beta1", "DeleteOptions"),
    kind("autoscaling", "v1", "DeleteOptions"),
    kind("autoscaling", "v2", "DeleteOptions"),
    kind("autoscaling", "v2beta1", "DeleteOptions"),
    kind("autoscaling", "v2beta2", "DeleteOptions"),
    kind("batch", "v1", "DeleteOptions"),
    kind("batch", "v1beta1", "DeleteOptions"),
    kind("certificates.k8s.io", "v1", "DeleteOptions"),
    kind("certificates.k8s.io", "v1alpha1", "DeleteOptions"),
    kind("certificates.k8s.io", "v1beta1", "DeleteOptions"),
    kind("coordination.k8s.io", "v1", "DeleteOptions"),
    kind("coordination.k8s.io", "v1alpha2", "DeleteOptions"),
    kind("coordination.k8s.io", "v1beta1", "DeleteOptions"),
    kind("discovery.k8s.io", "v1", "DeleteOptions"),
    kind("discovery.k8s.io", "v1beta1", "DeleteOptions"),
    kind("events.k8s.io", "v1", "DeleteOptions"),
    kind("events.k8s.io", "v1beta1", "DeleteOptions"),
    kind("extensions", "v1beta1", "DeleteOptions"),
    kind("flowcontrol.apiserver.k8s.io", "v1", "DeleteOptions"),
    kind("flowcontrol.apiserver.k8s.io", "v1beta1", "DeleteOptions"),
    kind("flowcontrol.apiserver.k8s.io", "v1beta2", "DeleteOptions"),
    kind("flowcontrol.apiserver.k8s.io", "v1beta3", "DeleteOptions"),
    kind("imagepolicy.k8s.io", "v1alpha1", "DeleteOptions"),
    kind("internal.apiserver.k8s.io", "v1alpha1", "DeleteOptions"),
    kind("networking.k8s.io", "v1", "DeleteOptions"),
    kind("networking.k8s.io", "v1beta1", "DeleteOptions"),
    kind("node.k8s.io", "v1", "DeleteOptions"),
    kind("node.k8s.io", "v1alpha1", "DeleteOptions"),
    kind("node.k8s.io", "v1beta1", "DeleteOptions"),
    kind("policy", "v1", "DeleteOptions"),
    kind("policy", "v1beta1", "DeleteOptions"),
    kind("rbac.authorization.k8s.io", "v1", "DeleteOptions"),
    kind("rbac.authorization.k8s.io", "v1alpha1", "DeleteOptions"),
    kind("rbac.authorization.k8s.io", "v1beta1", "DeleteOptions"),
    kind("resource.k8s.io", "v1", "DeleteOptions"),
    kind("resource.k8s.io", "v1alpha3", "DeleteOptions"),
    kind("resource.k8s.io", "v1beta1", "DeleteOptions"),
    kind("resource.k8s.io", "v1beta2", "DeleteOptions"),
    kind("scheduling.k8s.io", "v1", "DeleteOptions"),
    kind("scheduling.k8s.io", "v1alpha1", "DeleteOptions"),
    kind("scheduling.k8s.io", "v1beta1", "DeleteOptions"),
    kind("storage.k8s.io", "v1", "DeleteOptions"),
    kind("storage.k8s.io", "v1alpha1", "DeleteOptions"),
    kind("storage.k8s.io", "v1beta1", "DeleteOptions"),
    kind("storagemigration.k8s.io", "v1alpha1", "DeleteOptions"),
]);

/// `FieldSelectorRequirement`
pub static FIELD_SELECTOR_REQUIREMENT: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.FieldSelectorRequirement", [
    always("key", &[1], STRING.or_zero(), "string").required(),
    always("operator", &[2], STRING.or_zero(), "v1.FieldSelectorOperator").required(),
    unless_zero("values", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `GroupVersionForDiscovery`
pub static GROUP_VERSION_FOR_DISCOVERY: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.GroupVersionForDiscovery", [
    always("groupVersion", &[1], STRING.or_zero(), "string").required(),
    always("version", &[2], STRING.or_zero(), "string").required(),
]);

/// `LabelSelector`
pub static LABEL_SELECTOR: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.LabelSelector", [
    unless_zero("matchLabels", &[1], map!(STRING.or_zero()), "map[string]string"),
    unless_zero("matchExpressions", &[2], list!(of(&LABEL_SELECTOR_REQUIREMENT).or_zero(), Atomic), "[]v1.LabelSelectorRequirement"),
]).atomic();

/// `LabelSelectorRequirement`
pub static LABEL_SELECTOR_REQUIREMENT: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.LabelSelectorRequirement", [
    always("key", &[1], STRING.or_zero(), "string").required(),
    always("operator", &[2], STRING.or_zero(), "v1.LabelSelectorOperator").required(),
    unless_zero("values", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `ListMeta`
pub static LIST_META: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.ListMeta", [
    unless_zero("selfLink", &[1], STRING, "string"),
    unless_zero("resourceVersion", &[2], STRING, "string"),
    unless_zero("continue", &[3], STRING, "string"),
    if_set("remainingItemCount", &[4], INT64, "int64"),
]);

/// `ManagedFieldsEntry`
pub static MANAGED_FIELDS_ENTRY: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.ManagedFieldsEntry", [
    unless_zero("manager", &[1], STRING, "string"),
    unless_zero("operation", &[2], STRING, "v1.ManagedFieldsOperationType"),
    unless_zero("apiVersion", &[3], STRING, "string"),
    if_set("time", &[4], TIME, "v1.Time"),
    unless_zero("fieldsType", &[6], STRING, "string"),
    if_set("fieldsV1", &[7], any("FieldsV1"), "v1.FieldsV1"),
    unless_zero("subresource", &[8], STRING, "string"),
]);

/// `ObjectMeta`
pub static OBJECT_META: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta", [
    unless_zero("name", &[1], STRING, "string"),
    unless_zero("generateName", &[2], STRING, "string"),
    unless_zero("namespace", &[3], STRING, "string"),
    unless_zero("selfLink", &[4], STRING, "string"),
    unless_zero("uid", &[5], STRING, "types.UID"),
    unless_zero("resourceVersion", &[6], STRING, "string"),
    unless_zero("generation", &[7], INT64, "int64"),
    unless_zero("creationTimestamp", &[8], TIME, "v1.Time"),
    if_set("deletionTimestamp", &[9], TIME, "v1.Time"),
    if_set("deletionGracePeriodSeconds", &[10], INT64, "int64"),
    unless_zero("labels", &[11], map!(STRING.or_zero()), "map[string]string"),
    unless_zero("annotations", &[12], map!(STRING.or_zero()), "map[string]string"),
    unless_zero("ownerReferences", &[13], list!(of(&OWNER_REFERENCE).or_zero(), keys!("uid")), "[]v1.OwnerReference").merge().merge_key("uid"),
    unless_zero("finalizers", &[14], list!(STRING.or_zero(), Set), "[]string").merge(),
    unless_zero("managedFields", &[17], list!(of(&MANAGED_FIELDS_ENTRY).or_zero(), Atomic), "[]v1.ManagedFieldsEntry"),
]);

/// `OwnerReference`
pub static OWNER_REFERENCE: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.OwnerReference", [
    always("apiVersion", &[5], STRING.or_zero(), "string").required(),
    always("kind", &[1], STRING.or_zero(), "string").required(),
    always("name", &[3], STRING.or_zero(), "string").required(),
    always("uid", &[4], STRING.or_zero(), "types.UID").required(),
    if_set("controller", &[6], BOOL, "bool"),
    if_set("blockOwnerDeletion", &[7], BOOL, "bool"),
]).atomic();

/// `PartialObjectMetadata`
pub static PARTIAL_OBJECT_METADATA: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.PartialObjectMetadata", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&OBJECT_META), "v1.ObjectMeta"),
]).kinds(&[kind("meta.k8s.io", "v1", "PartialObjectMetadata")]);

/// `PartialObjectMetadataList`
pub static PARTIAL_OBJECT_METADATA_LIST: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.PartialObjectMetadataList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&LIST_META), "v1.ListMeta"),
    always("items", &[2], list!(of(&PARTIAL_OBJECT_METADATA), Unspecified), "[]v1.PartialObjectMetadata"),
]).kinds(&[kind("meta.k8s.io", "v1", "PartialObjectMetadataList")]);

/// `Patch`
pub static PATCH: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.Patch", [
]);

/// `Preconditions`
pub static PRECONDITIONS: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.Preconditions", [
    if_set("uid", &[1], STRING, "types.UID"),
    if_set("resourceVersion", &[2], STRING, "string"),
]);

/// `ServerAddressByClientCIDR`
pub static SERVER_ADDRESS_BY_CLIENT_CIDR: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.ServerAddressByClientCIDR", [
    always("clientCIDR", &[1], STRING.or_zero(), "string").required(),
    always("serverAddress", &[2], STRING.or_zero(), "string").required(),
]);

/// `Status`
pub static STATUS: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.Status", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&LIST_META).or_zero(), "v1.ListMeta"),
    unless_zero("status", &[2], STRING, "string"),
    unless_zero("message", &[3], STRING, "string"),
    unless_zero("reason", &[4], STRING, "v1.StatusReason"),
    if_set("details", &[5], of(&STATUS_DETAILS), "v1.StatusDetails").marked(AtomicList),
    unless_zero("code", &[6], INT32, "int32"),
]).kinds(&[kind("", "v1", "Status")]);

/// `StatusCause`
pub static STATUS_CAUSE: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.StatusCause", [
    unless_zero("reason", &[1], STRING, "v1.CauseType"),
    unless_zero("message", &[2], STRING, "string"),
    unless_zero("field", &[3], STRING, "string"),
]);

/// `StatusDetails`
pub static STATUS_DETAILS: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.StatusDetails", [
    unless_zero("name", &[1], STRING, "string"),
    unless_zero("group", &[2], STRING, "string"),
    unless_zero("kind", &[3], STRING, "string"),
    unless_zero("uid", &[6], STRING, "types.UID"),
    unless_zero("causes", &[4], list!(of(&STATUS_CAUSE).or_zero(), Atomic), "[]v1.StatusCause"),
    unless_zero("retryAfterSeconds", &[5], INT32, "int32"),
]);

/// `WatchEvent`
pub static WATCH_EVENT: Struct = structure!("io.k8s.apimachinery.pkg.apis.meta.v1.WatchEvent", [
    always("type", &[1], STRING.or_zero(), "string").required(),
    always("object", &[2], any("RawExtension"), "runtime.RawExtension").required(),
]).kinds(&[
    kind("", "v1", "WatchEvent"),
    kind("admission.k8s.io", "v1", "WatchEvent"),
    kind("admission.k8s.io", "v1beta1", "WatchEvent"),
    kind("admissionregistration.k8s.io", "v1", "WatchEvent"),
    kind("admissionregistration.k8s.io", "v1alpha1", "WatchEvent"),
    kind("admissionregistration.k8s.io", "v1beta1", "WatchEvent"),
    kind("apiextensions.k8s.io", "v1", "WatchEvent"),
    kind("apiextensions.k8s.io", "v1beta1", "WatchEvent"),
    kind("apiregistration.k8s.io", "v1", "WatchEvent"),
    kind("apiregistration.k8s.io", "v1beta1", "WatchEvent"),
    kind("apps", "v1", "WatchEvent"),
    kind("apps", "v1beta1", "WatchEvent"),
    kind("apps", "v1beta2", "WatchEvent"),
    kind("authentication.k8s.io", "v1", "WatchEvent"),
    kind("authentication.k8s.io", "v1alpha1", "WatchEvent"),
    kind("authentication.k8s.io", "v1beta1", "WatchEvent"),
    kind("authorization.k8s.io", "v1", "WatchEvent"),
    kind("authorization.k8s.io", "v1beta1", "WatchEvent"),
    kind("autoscaling", "v1", "WatchEvent"),
    kind("autoscaling", "v2", "WatchEvent"),
    kind("autoscaling", "v2beta1", "WatchEvent"),
    kind("autoscaling", "v2beta2", "WatchEvent"),
    kind("batch", "v1", "WatchEvent"),
    kind("batch", "v1beta1", "WatchEvent"),
    kind("certificates.k8s.io", "v1", "WatchEvent"),
    kind("certificates.k8s.io", "v1alpha1", "WatchEvent"),
    kind("certificates.k8s.io", "v1beta1", "WatchEvent"),
    kind("coordination.k8s.io", "v1", "WatchEvent"),
    kind("coordination.k8s.io", "v1alpha2", "WatchEvent"),
    kind("coordination.k8s.io", "v1beta1", "WatchEvent"),
    kind("discovery.k8s.io", "v1", "WatchEvent"),
    kind("discovery.k8s.io", "v1beta1", "WatchEvent"),
    kind("events.k8s.io", "v1", "WatchEvent"),
    kind("events.k8s.io", "v1beta1", "WatchEvent"),
    kind("extensions", "v1beta1", "WatchEvent"),
    kind("flowcontrol.apiserver.k8s.io", "v1", "WatchEvent"),
    kind("flowcontrol.apiserver.k8s.io", "v1beta1", "WatchEvent"),
    kind("flowcontrol.apiserver.k8s.io", "v1beta2", "WatchEvent"),
    kind("flowcontrol.apiserver.k8s.io", "v1beta3", "WatchEvent"),
    kind("imagepolicy.k8s.io", "v1alpha1", "WatchEvent"),
    kind("internal.apiserver.k8s.io", "v1alpha1", "WatchEvent"),
    kind("networking.k8s.io", "v1", "WatchEvent"),
    kind("networking.k8s.io", "v1beta1", "WatchEvent"),
    kind("node.k8s.io", "v1", "WatchEvent"),
    kind("node.k8s.io", "v1alpha1", "WatchEvent"),
    kind("node.k8s.io", "v1beta1", "WatchEvent"),
    kind("policy", "v1", "WatchEvent"),
    kind("policy", "v1beta1", "WatchEvent"),
    kind("rbac.authorization.k8s.io", "v1", "WatchEvent"),
    kind("rbac.authorization.k8s.io", "v1alpha1", "WatchEvent"),
    kind("rbac.authorization.k8s.io", "v1beta1", "WatchEvent"),
    kind("resource.k8s.io", "v1", "WatchEvent"),
    kind("resource.k8s.io", "v1alpha3", "WatchEvent"),
    kind("resource.k8s.io", "v1beta1", "WatchEvent"),
    kind("resource.k8s.io", "v1beta2", "WatchEvent"),
    kind("scheduling.k8s.io", "v1", "WatchEvent"),
    kind("scheduling.k8s.io", "v1alpha1", "WatchEvent"),
    kind("scheduling.k8s.io", "v1beta1", "WatchEvent"),
    kind("storage.k8s.io", "v1", "WatchEvent"),
    kind("storage.k8s.io", "v1alpha1", "WatchEvent"),
    kind("storage.k8s.io", "v1beta1", "WatchEvent"),
    kind("storagemigration.k8s.io", "v1alpha1", "WatchEvent"),
]);
