// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.resource.v1`.

use crate::catalogue::declare::*;

/// `AllocatedDeviceStatus`
pub static ALLOCATED_DEVICE_STATUS: Struct = structure!("io.k8s.api.resource.v1.AllocatedDeviceStatus", [
    always("driver", &[1], STRING.or_zero(), "string").required(),
    always("pool", &[2], STRING.or_zero(), "string").required(),
    always("device", &[3], STRING.or_zero(), "string").required(),
    if_set("shareID", &[7], STRING, "string"),
    always("conditions", &[4], list!(of(&super::meta_v1::CONDITION).or_zero(), keys!("type")), "[]v1.Condition"),
    if_set("data", &[5], any("RawExtension"), "runtime.RawExtension"),
    if_set("networkData", &[6], of(&NETWORK_DEVICE_DATA), "v1.NetworkDeviceData"),
]);

/// `AllocationResult`
pub static ALLOCATION_RESULT: Struct = structure!("io.k8s.api.resource.v1.AllocationResult", [
    always("devices", &[1], of(&DEVICE_ALLOCATION_RESULT).or_zero(), "v1.DeviceAllocationResult"),
    if_set("nodeSelector", &[3], of(&super::core_v1::NODE_SELECTOR), "v1.NodeSelector"),
    if_set("allocationTimestamp", &[5], TIME, "v1.Time"),
]);

/// `CELDeviceSelector`
pub static CEL_DEVICE_SELECTOR: Struct = structure!("io.k8s.api.resource.v1.CELDeviceSelector", [
    always("expression", &[1], STRING.or_zero(), "string").required(),
]);

/// `CapacityRequestPolicy`
pub static CAPACITY_REQUEST_POLICY: Struct = structure!("io.k8s.api.resource.v1.CapacityRequestPolicy", [
    or_null("default", &[1], QUANTITY, "resource.Quantity"),
    unless_zero("validValues", &[3], list!(QUANTITY, Atomic), "[]resource.Quantity"),
    if_set("validRange", &[4], of(&CAPACITY_REQUEST_POLICY_RANGE), "v1.CapacityRequestPolicyRange"),
]);

/// `CapacityRequestPolicyRange`
pub static CAPACITY_REQUEST_POLICY_RANGE: Struct = structure!("io.k8s.api.resource.v1.CapacityRequestPolicyRange", [
    if_set("min", &[1], QUANTITY, "resource.Quantity").required(),
    if_set("max", &[2], QUANTITY, "resource.Quantity"),
    if_set("step", &[3], QUANTITY, "resource.Quantity"),
]);

/// `CapacityRequirements`
pub static CAPACITY_REQUIREMENTS: Struct = structure!("io.k8s.api.resource.v1.CapacityRequirements", [
    unless_zero("requests", &[1], map!(QUANTITY), "map[v1.QualifiedName]resource.Quantity"),
]);

/// `Counter`
pub static COUNTER: Struct = structure!("io.k8s.api.resource.v1.Counter", [
    always("value", &[1], QUANTITY, "resource.Quantity").required(),
]);

/// `CounterSet`
pub static COUNTER_SET: Struct = structure!("io.k8s.api.resource.v1.CounterSet", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    unless_zero("counters", &[2], map!(of(&COUNTER).or_zero()), "map[string]v1.Counter").required(),
]);

/// `Device`
pub static DEVICE: Struct = structure!("io.k8s.api.resource.v1.Device", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    unless_zero("attributes", &[2], map!(of(&DEVICE_ATTRIBUTE).or_zero()), "map[v1.QualifiedName]v1.DeviceAttribute"),
    unless_zero("capacity", &[3], map!(of(&DEVICE_CAPACITY).or_zero()), "map[v1.QualifiedName]v1.DeviceCapacity"),
    unless_zero("consumesCounters", &[4], list!(of(&DEVICE_COUNTER_CONSUMPTION).or_zero(), Atomic), "[]v1.DeviceCounterConsumption"),
    if_set("nodeName", &[5], STRING, "string"),
    if_set("nodeSelector", &[6], of(&super::core_v1::NODE_SELECTOR), "v1.NodeSelector"),
    if_set("allNodes", &[7], BOOL, "bool"),
    unless_zero("taints", &[8], list!(of(&DEVICE_TAINT).or_zero(), Atomic), "[]v1.DeviceTaint"),
    if_set("bindsToNode", &[9], BOOL, "bool"),
    unless_zero("bindingConditions", &[10], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("bindingFailureConditions", &[11], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("allowMultipleAllocations", &[12], BOOL, "bool"),
]);

/// `DeviceAllocationConfiguration`
pub static DEVICE_ALLOCATION_CONFIGURATION: Struct = structure!("io.k8s.api.resource.v1.DeviceAllocationConfiguration", [
    always("source", &[1], STRING.or_zero(), "v1.AllocationConfigSource").required(),
    unless_zero("requests", &[2], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("opaque", &[3, 1], of(&OPAQUE_DEVICE_CONFIGURATION), "v1.OpaqueDeviceConfiguration").inlined("DeviceConfiguration"),
]);

/// `DeviceAllocationResult`
pub static DEVICE_ALLOCATION_RESULT: Struct = structure!("io.k8s.api.resource.v1.DeviceAllocationResult", [
    unless_zero("results", &[1], list!(of(&DEVICE_REQUEST_ALLOCATION_RESULT).or_zero(), Atomic), "[]v1.DeviceRequestAllocationResult"),
    unless_zero("config", &[2], list!(of(&DEVICE_ALLOCATION_CONFIGURATION).or_zero(), Atomic), "[]v1.DeviceAllocationConfiguration"),
]);

/// `DeviceAttribute`
pub static DEVICE_ATTRIBUTE: Struct = structure!("io.k8s.api.resource.v1.DeviceAttribute", [
    if_set("int", &[2], INT64, "int64"),
    if_set("bool", &[3], BOOL, "bool"),
    if_set("string", &[4], STRING, "string"),
    if_set("version", &[5], STRING, "string"),
]);

/// `DeviceCapacity`
pub static DEVICE_CAPACITY: Struct = structure!("io.k8s.api.resource.v1.DeviceCapacity", [
    always("value", &[1], QUANTITY, "resource.Quantity").required(),
    if_set("requestPolicy", &[2], of(&CAPACITY_REQUEST_POLICY), "v1.CapacityRequestPolicy"),
]);

/// `DeviceClaim`
pub static DEVICE_CLAIM: Struct = structure!("io.k8s.api.resource.v1.DeviceClaim", [
    always("requests", &[1], list!(of(&DEVICE_REQUEST).or_zero(), Atomic), "[]v1.DeviceRequest"),
    unless_zero("constraints", &[2], list!(of(&DEVICE_CONSTRAINT).or_zero(), Atomic), "[]v1.DeviceConstraint"),
    unless_zero("config", &[3], list!(of(&DEVICE_CLAIM_CONFIGURATION).or_zero(), Atomic), "[]v1.DeviceClaimConfiguration"),
]);

/// `DeviceClaimConfiguration`
pub static DEVICE_CLAIM_CONFIGURATION: Struct = structure!("io.k8s.api.resource.v1.DeviceClaimConfiguration", [
    unless_zero("requests", &[1], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("opaque", &[2, 1], of(&OPAQUE_DEVICE_CONFIGURATION), "v1.OpaqueDeviceConfiguration").inlined("DeviceConfiguration"),
]);

/// `DeviceClass`
pub static DEVICE_CLASS: Struct = structure!("io.k8s.api.resource.v1.DeviceClass", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&DEVICE_CLASS_SPEC).or_zero(), "v1.DeviceClassSpec").required(),
]).kinds(&[kind("resource.k8s.io", "v1", "DeviceClass")]);

/// `DeviceClassConfiguration`
pub static DEVICE_CLASS_CONFIGURATION: Struct = structure!("io.k8s.api.resource.v1.DeviceClassConfiguration", [
    if_set("opaque", &[1, 1], of(&OPAQUE_DEVICE_CONFIGURATION), "v1.OpaqueDeviceConfiguration").inlined("DeviceConfiguration"),
]);

/// `DeviceClassList`
pub static DEVICE_CLASS_LIST: Struct = structure!("io.k8s.api.resource.v1.DeviceClassList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&DEVICE_CLASS).or_zero(), Unspecified), "[]v1.DeviceClass").required(),
]).kinds(&[kind("resource.k8s.io", "v1", "DeviceClassList")]);

/// `DeviceClassSpec`
pub static DEVICE_CLASS_SPEC: Struct = structure!("io.k8s.api.resource.v1.DeviceClassSpec", [
    unless_zero("selectors", &[1], list!(of(&DEVICE_SELECTOR).or_zero(), Atomic), "[]v1.DeviceSelector"),
    unless_zero("config", &[2], list!(of(&DEVICE_CLASS_CONFIGURATION).or_zero(), Atomic), "[]v1.DeviceClassConfiguration"),
    if_set("extendedResourceName", &[4], STRING, "string"),
]);

/// `DeviceConstraint`
pub static DEVICE_CONSTRAINT: Struct = structure!("io.k8s.api.resource.v1.DeviceConstraint", [
    unless_zero("requests", &[1], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("matchAttribute", &[2], STRING, "v1.FullyQualifiedName"),
    if_set("distinctAttribute", &[3], STRING, "v1.FullyQualifiedName"),
]);

/// `DeviceCounterConsumption`
pub static DEVICE_COUNTER_CONSUMPTION: Struct = structure!("io.k8s.api.resource.v1.DeviceCounterConsumption", [
    always("counterSet", &[1], STRING.or_zero(), "string").required(),
    unless_zero("counters", &[2], map!(of(&COUNTER).or_zero()), "map[string]v1.Counter").required(),
]);

/// `DeviceRequest`
pub static DEVICE_REQUEST: Struct = structure!("io.k8s.api.resource.v1.DeviceRequest", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    if_set("exactly", &[2], of(&EXACT_DEVICE_REQUEST), "v1.ExactDeviceRequest"),
    unless_zero("firstAvailable", &[3], list!(of(&DEVICE_SUB_REQUEST).or_zero(), Atomic), "[]v1.DeviceSubRequest"),
]);

/// `DeviceRequestAllocationResult`
pub static DEVICE_REQUEST_ALLOCATION_RESULT: Struct = structure!("io.k8s.api.resource.v1.DeviceRequestAllocationResult", [
    always("request", &[1], STRING.or_zero(), "string").required(),
    always("driver", &[2], STRING.or_zero(), "string").required(),
    always("pool", &[3], STRING.or_zero(), "string").required(),
    always("device", &[4], STRING.or_zero(), "string").required(),
    if_set("adminAccess", &[5], BOOL, "bool"),
    unless_zero("tolerations", &[6], list!(of(&DEVICE_TOLERATION).or_zero(), Atomic), "[]v1.DeviceToleration"),
    unless_zero("bindingConditions", &[7], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("bindingFailureConditions", &[8], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("shareID", &[9], STRING, "types.UID"),
    unless_zero("consumedCapacity", &[10], map!(QUANTITY), "map[v1.QualifiedName]resource.Quantity"),
]);

/// `DeviceSelector`
pub static DEVICE_SELECTOR: Struct = structure!("io.k8s.api.resource.v1.DeviceSelector", [
    if_set("cel", &[1], of(&CEL_DEVICE_SELECTOR), "v1.CELDeviceSelector"),
]);

/// `DeviceSubRequest`
pub static DEVICE_SUB_REQUEST: Struct = structure!("io.k8s.api.resource.v1.DeviceSubRequest", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("deviceClassName", &[2], STRING.or_zero(), "string").required(),
    unless_zero("selectors", &[3], list!(of(&DEVICE_SELECTOR).or_zero(), Atomic), "[]v1.DeviceSelector"),
    unless_zero("allocationMode", &[4], STRING, "v1.DeviceAllocationMode"),
    unless_zero("count", &[5], INT64, "int64"),
    unless_zero("tolerations", &[6], list!(of(&DEVICE_TOLERATION).or_zero(), Atomic), "[]v1.DeviceToleration"),
    if_set("capacity", &[7], of(&CAPACITY_REQUIREMENTS), "v1.CapacityRequirements"),
]);

/// `DeviceTaint`
pub static DEVICE_TAINT: Struct = structure!("io.k8s.api.resource.v1.DeviceTaint", [
    always("key", &[1], STRING.or_zero(), "string").required(),
    unless_zero("value", &[2], STRING, "string"),
    always("effect", &[3], STRING.one_of(&["NoExecute", "NoSchedule"]).or_zero(), "v1.DeviceTaintEffect").required(),
    if_set("timeAdded", &[4], TIME, "v1.Time"),
]);

/// `DeviceToleration`
pub static DEVICE_TOLERATION: Struct = structure!("io.k8s.api.resource.v1.DeviceToleration", [
    unless_zero("key", &[1], STRING, "string"),
    unless_zero("operator", &[2], STRING.one_of(&["Equal", "Exists"]).or(r#""Equal""#), "v1.DeviceTolerationOperator"),
    unless_zero("value", &[3], STRING, "string"),
    unless_zero("effect", &[4], STRING.one_of(&["NoExecute", "NoSchedule"]), "v1.DeviceTaintEffect"),
    if_set("tolerationSeconds", &[5], INT64, "int64"),
]);

/// `ExactDeviceRequest`
pub static EXACT_DEVICE_REQUEST: Struct = structure!("io.k8s.api.resource.v1.ExactDeviceRequest", [
    always("deviceClassName", &[1], STRING.or_zero(), "string").required(),
    unless_zero("selectors", &[2], list!(of(&DEVICE_SELECTOR).or_zero(), Atomic), "[]v1.DeviceSelector"),
    unless_zero("allocationMode", &[3], STRING, "v1.DeviceAllocationMode"),
    unless_zero("count", &[4], INT64, "int64"),
    if_set("adminAccess", &[5], BOOL, "bool"),
    unless_zero("tolerations", &[6], list!(of(&DEVICE_TOLERATION).or_zero(), Atomic), "[]v1.DeviceToleration"),
    if_set("capacity", &[7], of(&CAPACITY_REQUIREMENTS), "v1.CapacityRequirements"),
]);

/// `NetworkDeviceData`
pub static NETWORK_DEVICE_DATA: Struct = structure!("io.k8s.api.resource.v1.NetworkDeviceData", [
    unless_zero("interfaceName", &[1], STRING, "string"),
    unless_zero("ips", &[2], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("hardwareAddress", &[3], STRING, "string"),
]);

/// `OpaqueDeviceConfiguration`
pub static OPAQUE_DEVICE_CONFIGURATION: Struct = structure!("io.k8s.api.resource.v1.OpaqueDeviceConfiguration", [
    always("driver", &[1], STRING.or_zero(), "string").required(),
    always("parameters", &[2], any("RawExtension"), "runtime.RawExtension").required(),
]);

/// `ResourceClaim`
pub static RESOURCE_CLAIM: Struct = structure!("io.k8s.api.resource.v1.ResourceClaim", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&RESOURCE_CLAIM_SPEC).or_zero(), "v1.ResourceClaimSpec").required(),
    always("status", &[3], of(&RESOURCE_CLAIM_STATUS).or_zero(), "v1.ResourceClaimStatus"),
]).kinds(&[kind("resource.k8s.io", "v1", "ResourceClaim")]);

/// `ResourceClaimConsumerReference`
pub static RESOURCE_CLAIM_CONSUMER_REFERENCE: Struct = structure!("io.k8s.api.resource.v1.ResourceClaimConsumerReference", [
    unless_zero("apiGroup", &[1], STRING, "string"),
    always("resource", &[3], STRING.or_zero(), "string").required(),
    always("name", &[4], STRING.or_zero(), "string").required(),
    always("uid", &[5], STRING.or_zero(), "types.UID").required(),
]);

/// `ResourceClaimList`
pub static RESOURCE_CLAIM_LIST: Struct = structure!("io.k8s.api.resource.v1.ResourceClaimList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&RESOURCE_CLAIM).or_zero(), Unspecified), "[]v1.ResourceClaim").required(),
]).kinds(&[kind("resource.k8s.io", "v1", "ResourceClaimList")]);

/// `ResourceClaimSpec`
pub static RESOURCE_CLAIM_SPEC: Struct = structure!("io.k8s.api.resource.v1.ResourceClaimSpec", [
    always("devices", &[1], of(&DEVICE_CLAIM).or_zero(), "v1.DeviceClaim"),
]);

/// `ResourceClaimStatus`
pub static RESOURCE_CLAIM_STATUS: Struct = structure!("io.k8s.api.resource.v1.ResourceClaimStatus", [
    if_set("allocation", &[1], of(&ALLOCATION_RESULT), "v1.AllocationResult"),
    unless_zero("reservedFor", &[2], list!(of(&RESOURCE_CLAIM_CONSUMER_REFERENCE).or_zero(), keys!("uid")), "[]v1.ResourceClaimConsumerReference").merge().merge_key("uid"),
    unless_zero("devices", &[4], list!(of(&ALLOCATED_DEVICE_STATUS).or_zero(), keys!("driver", "device", "pool", "shareID")), "[]v1.AllocatedDeviceStatus"),
]);

/// `ResourceClaimTemplate`
pub static RESOURCE_CLAIM_TEMPLATE: Struct = structure!("io.k8s.api.resource.v1.ResourceClaimTemplate", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&RESOURCE_CLAIM_TEMPLATE_SPEC).or_zero(), "v1.ResourceClaimTemplateSpec").required(),
]).kinds(&[kind("resource.k8s.io", "v1", "ResourceClaimTemplate")]);

/// `ResourceClaimTemplateList`
pub static RESOURCE_CLAIM_TEMPLATE_LIST: Struct = structure!("io.k8s.api.resource.v1.ResourceClaimTemplateList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&RESOURCE_CLAIM_TEMPLATE).or_zero(), Unspecified), "[]v1.ResourceClaimTemplate").required(),
]).kinds(&[kind("resource.k8s.io", "v1", "ResourceClaimTemplateList")]);

/// `ResourceClaimTemplateSpec`
pub static RESOURCE_CLAIM_TEMPLATE_SPEC: Struct = structure!("io.k8s.api.resource.v1.ResourceClaimTemplateSpec", [
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&RESOURCE_CLAIM_SPEC).or_zero(), "v1.ResourceClaimSpec").required(),
]);

/// `ResourcePool`
pub static RESOURCE_POOL: Struct = structure!("io.k8s.api.resource.v1.ResourcePool", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("generation", &[2], INT64.or_zero(), "int64").required(),
    always("resourceSliceCount", &[3], INT64.or_zero(), "int64").required(),
]);

/// `ResourceSlice`
pub static RESOURCE_SLICE: Struct = structure!("io.k8s.api.resource.v1.ResourceSlice", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&RESOURCE_SLICE_SPEC).or_zero(), "v1.ResourceSliceSpec").required(),
]).kinds(&[kind("resource.k8s.io", "v1", "ResourceSlice")]);

/// `ResourceSliceList`
pub static RESOURCE_SLICE_LIST: Struct = structure!("io.k8s.api.resource.v1.ResourceSliceList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&RESOURCE_SLICE).or_zero(), Unspecified), "[]v1.ResourceSlice").required(),
]).kinds(&[kind("resource.k8s.io", "v1", "ResourceSliceList")]);

/// `ResourceSliceSpec`
pub static RESOURCE_SLICE_SPEC: Struct = structure!("io.k8s.api.resource.v1.ResourceSliceSpec", [
    always("driver", &[1], STRING.or_zero(), "string").required(),
    always("pool", &[2], of(&RESOURCE_POOL).or_zero(), "v1.ResourcePool").required(),
    if_set("nodeName", &[3], STRING, "string"),
    if_set("nodeSelector", &[4], of(&super::core_v1::NODE_SELECTOR), "v1.NodeSelector"),
    if_set("allNodes", &[5], BOOL, "bool"),
    always("devices", &[6], list!(of(&DEVICE).or_zero(), Atomic), "[]v1.Device"),
    if_set("perDeviceNodeSelection", &[7], BOOL, "bool"),
    unless_zero("sharedCounters", &[8], list!(of(&COUNTER_SET).or_zero(), Atomic), "[]v1.CounterSet"),
]);
