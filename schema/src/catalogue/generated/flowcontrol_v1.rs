// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.flowcontrol.v1`.

use crate::catalogue::declare::*;

/// `ExemptPriorityLevelConfiguration`
pub static EXEMPT_PRIORITY_LEVEL_CONFIGURATION: Struct = structure!("io.k8s.api.flowcontrol.v1.ExemptPriorityLevelConfiguration", [
    if_set("nominalConcurrencyShares", &[1], INT32, "int32"),
    if_set("lendablePercent", &[2], INT32, "int32"),
]);

/// `FlowDistinguisherMethod`
pub static FLOW_DISTINGUISHER_METHOD: Struct = structure!("io.k8s.api.flowcontrol.v1.FlowDistinguisherMethod", [
    always("type", &[1], STRING.or_zero(), "v1.FlowDistinguisherMethodType").required(),
]);

/// `FlowSchema`
pub static FLOW_SCHEMA: Struct = structure!("io.k8s.api.flowcontrol.v1.FlowSchema", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&FLOW_SCHEMA_SPEC).or_zero(), "v1.FlowSchemaSpec"),
    always("status", &[3], of(&FLOW_SCHEMA_STATUS).or_zero(), "v1.FlowSchemaStatus"),
]).kinds(&[kind("flowcontrol.apiserver.k8s.io", "v1", "FlowSchema")]);

/// `FlowSchemaCondition`
pub static FLOW_SCHEMA_CONDITION: Struct = structure!("io.k8s.api.flowcontrol.v1.FlowSchemaCondition", [
    unless_zero("type", &[1], STRING, "v1.FlowSchemaConditionType"),
    unless_zero("status", &[2], STRING, "v1.ConditionStatus"),
    always("lastTransitionTime", &[3], TIME, "v1.Time"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("message", &[5], STRING, "string"),
]);

/// `FlowSchemaList`
pub static FLOW_SCHEMA_LIST: Struct = structure!("io.k8s.api.flowcontrol.v1.FlowSchemaList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&FLOW_SCHEMA).or_zero(), Unspecified), "[]v1.FlowSchema").required(),
]).kinds(&[kind("flowcontrol.apiserver.k8s.io", "v1", "FlowSchemaList")]);

/// `FlowSchemaSpec`
pub static FLOW_SCHEMA_SPEC: Struct = structure!("io.k8s.api.flowcontrol.v1.FlowSchemaSpec", [
    always("priorityLevelConfiguration", &[1], of(&PRIORITY_LEVEL_CONFIGURATION_REFERENCE).or_zero(), "v1.PriorityLevelConfigurationReference").required(),
    always("matchingPrecedence", &[2], INT32.or_zero(), "int32"),
    if_set("distinguisherMethod", &[3], of(&FLOW_DISTINGUISHER_METHOD), "v1.FlowDistinguisherMethod"),
    unless_zero("rules", &[4], list!(of(&POLICY_RULES_WITH_SUBJECTS).or_zero(), Atomic), "[]v1.PolicyRulesWithSubjects"),
]);

/// `FlowSchemaStatus`
pub static FLOW_SCHEMA_STATUS: Struct = structure!("io.k8s.api.flowcontrol.v1.FlowSchemaStatus", [
    unless_zero("conditions", &[1], list!(of(&FLOW_SCHEMA_CONDITION).or_zero(), keys!("type")), "[]v1.FlowSchemaCondition").merge().merge_key("type"),
]);

/// `GroupSubject`
pub static GROUP_SUBJECT: Struct = structure!("io.k8s.api.flowcontrol.v1.GroupSubject", [
    always("name", &[1], STRING.or_zero(), "string").required(),
]);

/// `LimitResponse`
pub static LIMIT_RESPONSE: Struct = structure!("io.k8s.api.flowcontrol.v1.LimitResponse", [
    always("type", &[1], STRING.or_zero(), "v1.LimitResponseType").required(),
    if_set("queuing", &[2], of(&QUEUING_CONFIGURATION), "v1.QueuingConfiguration"),
]).unions(&[union("type", &[("queuing", "Queuing")])]);

/// `LimitedPriorityLevelConfiguration`
pub static LIMITED_PRIORITY_LEVEL_CONFIGURATION: Struct = structure!("io.k8s.api.flowcontrol.v1.LimitedPriorityLevelConfiguration", [
    or_null("nominalConcurrencyShares", &[1], INT32, "int32"),
    always("limitResponse", &[2], of(&LIMIT_RESPONSE).or_zero(), "v1.LimitResponse"),
    if_set("lendablePercent", &[3], INT32, "int32"),
    if_set("borrowingLimitPercent", &[4], INT32, "int32"),
]);

/// `NonResourcePolicyRule`
pub static NON_RESOURCE_POLICY_RULE: Struct = structure!("io.k8s.api.flowcontrol.v1.NonResourcePolicyRule", [
    always("verbs", &[1], list!(STRING.or_zero(), Set), "[]string").required(),
    always("nonResourceURLs", &[6], list!(STRING.or_zero(), Set), "[]string").required(),
]);

/// `PolicyRulesWithSubjects`
pub static POLICY_RULES_WITH_SUBJECTS: Struct = structure!("io.k8s.api.flowcontrol.v1.PolicyRulesWithSubjects", [
    always("subjects", &[1], list!(of(&SUBJECT).or_zero(), Atomic), "[]v1.Subject").required(),
    unless_zero("resourceRules", &[2], list!(of(&RESOURCE_POLICY_RULE).or_zero(), Atomic), "[]v1.ResourcePolicyRule"),
    unless_zero("nonResourceRules", &[3], list!(of(&NON_RESOURCE_POLICY_RULE).or_zero(), Atomic), "[]v1.NonResourcePolicyRule"),
]);

/// `PriorityLevelConfiguration`
pub static PRIORITY_LEVEL_CONFIGURATION: Struct = structure!("io.k8s.api.flowcontrol.v1.PriorityLevelConfiguration", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&PRIORITY_LEVEL_CONFIGURATION_SPEC).or_zero(), "v1.PriorityLevelConfigurationSpec"),
    always("status", &[3], of(&PRIORITY_LEVEL_CONFIGURATION_STATUS).or_zero(), "v1.PriorityLevelConfigurationStatus"),
]).kinds(&[kind("flowcontrol.apiserver.k8s.io", "v1", "PriorityLevelConfiguration")]);

/// `PriorityLevelConfigurationCondition`
pub static PRIORITY_LEVEL_CONFIGURATION_CONDITION: Struct = structure!("io.k8s.api.flowcontrol.v1.PriorityLevelConfigurationCondition", [
    unless_zero("type", &[1], STRING, "v1.PriorityLevelConfigurationConditionType"),
    unless_zero("status", &[2], STRING, "v1.ConditionStatus"),
    always("lastTransitionTime", &[3], TIME, "v1.Time"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("message", &[5], STRING, "string"),
]);

/// `PriorityLevelConfigurationList`
pub static PRIORITY_LEVEL_CONFIGURATION_LIST: Struct = structure!("io.k8s.api.flowcontrol.v1.PriorityLevelConfigurationList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&PRIORITY_LEVEL_CONFIGURATION).or_zero(), Unspecified), "[]v1.PriorityLevelConfiguration").required(),
]).kinds(&[kind("flowcontrol.apiserver.k8s.io", "v1", "PriorityLevelConfigurationList")]);

/// `PriorityLevelConfigurationReference`
pub static PRIORITY_LEVEL_CONFIGURATION_REFERENCE: Struct = structure!("io.k8s.api.flowcontrol.v1.PriorityLevelConfigurationReference", [
    always("name", &[1], STRING.or_zero(), "string").required(),
]);

/// `PriorityLevelConfigurationSpec`
pub static PRIORITY_LEVEL_CONFIGURATION_SPEC: Struct = structure!("io.k8s.api.flowcontrol.v1.PriorityLevelConfigurationSpec", [
    always("type", &[1], STRING.or_zero(), "v1.PriorityLevelEnablement").required(),
    if_set("limited", &[2], of(&LIMITED_PRIORITY_LEVEL_CONFIGURATION), "v1.LimitedPriorityLevelConfiguration"),
    if_set("exempt", &[3], of(&EXEMPT_PRIORITY_LEVEL_CONFIGURATION), "v1.ExemptPriorityLevelConfiguration"),
]).unions(&[union("type", &[("exempt", "Exempt"), ("limited", "Limited")])]);

/// `PriorityLevelConfigurationStatus`
pub static PRIORITY_LEVEL_CONFIGURATION_STATUS: Struct = structure!("io.k8s.api.flowcontrol.v1.PriorityLevelConfigurationStatus", [
    unless_zero("conditions", &[1], list!(of(&PRIORITY_LEVEL_CONFIGURATION_CONDITION).or_zero(), keys!("type")), "[]v1.PriorityLevelConfigurationCondition").merge().merge_key("type"),
]);

/// `QueuingConfiguration`
pub static QUEUING_CONFIGURATION: Struct = structure!("io.k8s.api.flowcontrol.v1.QueuingConfiguration", [
    always("queues", &[1], INT32.or_zero(), "int32"),
    always("handSize", &[2], INT32.or_zero(), "int32"),
    always("queueLengthLimit", &[3], INT32.or_zero(), "int32"),
]);

/// `ResourcePolicyRule`
pub static RESOURCE_POLICY_RULE: Struct = structure!("io.k8s.api.flowcontrol.v1.ResourcePolicyRule", [
    always("verbs", &[1], list!(STRING.or_zero(), Set), "[]string").required(),
    always("apiGroups", &[2], list!(STRING.or_zero(), Set), "[]string").required(),
    always("resources", &[3], list!(STRING.or_zero(), Set), "[]string").required(),
    unless_zero("clusterScope", &[4], BOOL, "bool"),
    always("namespaces", &[5], list!(STRING.or_zero(), Set), "[]string"),
]);

/// `ServiceAccountSubject`
pub static SERVICE_ACCOUNT_SUBJECT: Struct = structure!("io.k8s.api.flowcontrol.v1.ServiceAccountSubject", [
    always("namespace", &[1], STRING.or_zero(), "string").required(),
    always("name", &[2], STRING.or_zero(), "string").required(),
]);

/// `Subject`
pub static SUBJECT: Struct = structure!("io.k8s.api.flowcontrol.v1.Subject", [
    always("kind", &[1], STRING.or_zero(), "v1.SubjectKind").required(),
    if_set("user", &[2], of(&USER_SUBJECT), "v1.UserSubject"),
    if_set("group", &[3], of(&GROUP_SUBJECT), "v1.GroupSubject"),
    if_set("serviceAccount", &[4], of(&SERVICE_ACCOUNT_SUBJECT), "v1.ServiceAccountSubject"),
]).unions(&[union("kind", &[("group", "Group"), ("serviceAccount", "ServiceAccount"), ("user", "User")])]);

/// `UserSubject`
pub static USER_SUBJECT: Struct = structure!("io.k8s.api.flowcontrol.v1.UserSubject", [
    always("name", &[1], STRING.or_zero(), "string").required(),
]);
