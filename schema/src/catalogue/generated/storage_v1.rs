// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.storage.v1`.

use crate::catalogue::declare::*;

/// `CSIDriver`
pub static CSI_DRIVER: Struct = structure!("io.k8s.api.storage.v1.CSIDriver", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&CSI_DRIVER_SPEC).or_zero(), "v1.CSIDriverSpec").required(),
]).kinds(&[kind("storage.k8s.io", "v1", "CSIDriver")]);

/// `CSIDriverList`
pub static CSI_DRIVER_LIST: Struct = structure!("io.k8s.api.storage.v1.CSIDriverList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&CSI_DRIVER).or_zero(), Unspecified), "[]v1.CSIDriver").required(),
]).kinds(&[kind("storage.k8s.io", "v1", "CSIDriverList")]);

/// `CSIDriverSpec`
pub static CSI_DRIVER_SPEC: Struct = structure!("io.k8s.api.storage.v1.CSIDriverSpec", [
    if_set("attachRequired", &[1], BOOL, "bool"),
    if_set("podInfoOnMount", &[2], BOOL, "bool"),
    unless_zero("volumeLifecycleModes", &[3], list!(STRING.or_zero(), Set), "[]v1.VolumeLifecycleMode"),
    if_set("storageCapacity", &[4], BOOL, "bool"),
    if_set("fsGroupPolicy", &[5], STRING, "v1.FSGroupPolicy"),
    unless_zero("tokenRequests", &[6], list!(of(&TOKEN_REQUEST).or_zero(), Atomic), "[]v1.TokenRequest"),
    if_set("requiresRepublish", &[7], BOOL, "bool"),
    if_set("seLinuxMount", &[8], BOOL, "bool"),
    if_set("nodeAllocatableUpdatePeriodSeconds", &[9], INT64, "int64"),
]);

/// `CSINode`
pub static CSI_NODE: Struct = structure!("io.k8s.api.storage.v1.CSINode", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&CSI_NODE_SPEC).or_zero(), "v1.CSINodeSpec").required(),
]).kinds(&[kind("storage.k8s.io", "v1", "CSINode")]);

/// `CSINodeDriver`
pub static CSI_NODE_DRIVER: Struct = structure!("io.k8s.api.storage.v1.CSINodeDriver", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("nodeID", &[2], STRING.or_zero(), "string").required(),
    always("topologyKeys", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("allocatable", &[4], of(&VOLUME_NODE_RESOURCES), "v1.VolumeNodeResources"),
]);

/// `CSINodeList`
pub static CSI_NODE_LIST: Struct = structure!("io.k8s.api.storage.v1.CSINodeList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&CSI_NODE).or_zero(), Unspecified), "[]v1.CSINode").required(),
]).kinds(&[kind("storage.k8s.io", "v1", "CSINodeList")]);

/// `CSINodeSpec`
pub static CSI_NODE_SPEC: Struct = structure!("io.k8s.api.storage.v1.CSINodeSpec", [
    always("drivers", &[1], list!(of(&CSI_NODE_DRIVER).or_zero(), keys!("name")), "[]v1.CSINodeDriver").required().merge().merge_key("name"),
]);

/// `CSIStorageCapacity`
pub static CSI_STORAGE_CAPACITY: Struct = structure!("io.k8s.api.storage.v1.CSIStorageCapacity", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    if_set("nodeTopology", &[2], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    always("storageClassName", &[3], STRING.or_zero(), "string").required(),
    if_set("capacity", &[4], QUANTITY, "resource.Quantity"),
    if_set("maximumVolumeSize", &[5], QUANTITY, "resource.Quantity"),
]).kinds(&[kind("storage.k8s.io", "v1", "CSIStorageCapacity")]);

/// `CSIStorageCapacityList`
pub static CSI_STORAGE_CAPACITY_LIST: Struct = structure!("io.k8s.api.storage.v1.CSIStorageCapacityList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&CSI_STORAGE_CAPACITY).or_zero(), Unspecified), "[]v1.CSIStorageCapacity").required(),
]).kinds(&[kind("storage.k8s.io", "v1", "CSIStorageCapacityList")]);

/// `StorageClass`
pub static STORAGE_CLASS: Struct = structure!("io.k8s.api.storage.v1.StorageClass", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("provisioner", &[2], STRING.or_zero(), "string").required(),
    unless_zero("parameters", &[3], map!(STRING.or_zero()), "map[string]string"),
    if_set("reclaimPolicy", &[4], STRING.one_of(&["Delete", "Recycle", "Retain"]), "v1.PersistentVolumeReclaimPolicy"),
    unless_zero("mountOptions", &[5], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("allowVolumeExpansion", &[6], BOOL, "bool"),
    if_set("volumeBindingMode", &[7], STRING.one_of(&["Immediate", "WaitForFirstConsumer"]), "v1.VolumeBindingMode"),
    unless_zero("allowedTopologies", &[8], list!(of(&super::core_v1::TOPOLOGY_SELECTOR_TERM).or_zero(), Atomic), "[]v1.TopologySelectorTerm"),
]).kinds(&[kind("storage.k8s.io", "v1", "StorageClass")]);

/// `StorageClassList`
pub static STORAGE_CLASS_LIST: Struct = structure!("io.k8s.api.storage.v1.StorageClassList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&STORAGE_CLASS).or_zero(), Unspecified), "[]v1.StorageClass").required(),
]).kinds(&[kind("storage.k8s.io", "v1", "StorageClassList")]);

/// `TokenRequest`
pub static TOKEN_REQUEST: Struct = structure!("io.k8s.api.storage.v1.TokenRequest", [
    always("audience", &[1], STRING.or_zero(), "string").required(),
    if_set("expirationSeconds", &[2], INT64, "int64"),
]);

/// `VolumeAttachment`
pub static VOLUME_ATTACHMENT: Struct = structure!("io.k8s.api.storage.v1.VolumeAttachment", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&VOLUME_ATTACHMENT_SPEC).or_zero(), "v1.VolumeAttachmentSpec").required(),
    always("status", &[3], of(&VOLUME_ATTACHMENT_STATUS).or_zero(), "v1.VolumeAttachmentStatus"),
]).kinds(&[kind("storage.k8s.io", "v1", "VolumeAttachment")]);

/// `VolumeAttachmentList`
pub static VOLUME_ATTACHMENT_LIST: Struct = structure!("io.k8s.api.storage.v1.VolumeAttachmentList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&VOLUME_ATTACHMENT).or_zero(), Unspecified), "[]v1.VolumeAttachment").required(),
]).kinds(&[kind("storage.k8s.io", "v1", "VolumeAttachmentList")]);

/// `VolumeAttachmentSource`
pub static VOLUME_ATTACHMENT_SOURCE: Struct = structure!("io.k8s.api.storage.v1.VolumeAttachmentSource", [
    if_set("persistentVolumeName", &[1], STRING, "string"),
    if_set("inlineVolumeSpec", &[2], of(&super::core_v1::PERSISTENT_VOLUME_SPEC), "v1.PersistentVolumeSpec"),
]);

/// `VolumeAttachmentSpec`
pub static VOLUME_ATTACHMENT_SPEC: Struct = structure!("io.k8s.api.storage.v1.VolumeAttachmentSpec", [
    always("attacher", &[1], STRING.or_zero(), "string").required(),
    always("source", &[2], of(&VOLUME_ATTACHMENT_SOURCE).or_zero(), "v1.VolumeAttachmentSource").required(),
    always("nodeName", &[3], STRING.or_zero(), "string").required(),
]);

/// `VolumeAttachmentStatus`
pub static VOLUME_ATTACHMENT_STATUS: Struct = structure!("io.k8s.api.storage.v1.VolumeAttachmentStatus", [
    always("attached", &[1], BOOL.or_zero(), "bool").required(),
    unless_zero("attachmentMetadata", &[2], map!(STRING.or_zero()), "map[string]string"),
    if_set("attachError", &[3], of(&VOLUME_ERROR), "v1.VolumeError"),
    if_set("detachError", &[4], of(&VOLUME_ERROR), "v1.VolumeError"),
]);

/// `VolumeAttributesClass`
pub static VOLUME_ATTRIBUTES_CLASS: Struct = structure!("io.k8s.api.storage.v1.VolumeAttributesClass", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("driverName", &[2], STRING.or_zero(), "string").required(),
    unless_zero("parameters", &[3], map!(STRING.or_zero()), "map[string]string"),
]).kinds(&[kind("storage.k8s.io", "v1", "VolumeAttributesClass")]);

/// `VolumeAttributesClassList`
pub static VOLUME_ATTRIBUTES_CLASS_LIST: Struct = structure!("io.k8s.api.storage.v1.VolumeAttributesClassList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&VOLUME_ATTRIBUTES_CLASS).or_zero(), Unspecified), "[]v1.VolumeAttributesClass").required(),
]).kinds(&[kind("storage.k8s.io", "v1", "VolumeAttributesClassList")]);

/// `VolumeError`
pub static VOLUME_ERROR: Struct = structure!("io.k8s.api.storage.v1.VolumeError", [
    always("time", &[1], TIME, "v1.Time"),
    unless_zero("message", &[2], STRING, "string"),
    if_set("errorCode", &[3], INT32, "int32"),
]);

/// `VolumeNodeResources`
pub static VOLUME_NODE_RESOURCES: Struct = structure!("io.k8s.api.storage.v1.VolumeNodeResources", [
    if_set("count", &[1], INT32, "int32"),
]);
