// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.admissionregistration.v1`.

use crate::catalogue::declare::*;

/// `AuditAnnotation`
pub static AUDIT_ANNOTATION: Struct = structure!("io.k8s.api.admissionregistration.v1.AuditAnnotation", [
    always("key", &[1], STRING.or_zero(), "string").required(),
    always("valueExpression", &[2], STRING.or_zero(), "string").required(),
]);

/// `ExpressionWarning`
pub static EXPRESSION_WARNING: Struct = structure!("io.k8s.api.admissionregistration.v1.ExpressionWarning", [
    always("fieldRef", &[2], STRING.or_zero(), "string").required(),
    always("warning", &[3], STRING.or_zero(), "string").required(),
]);

/// `MatchCondition`
pub static MATCH_CONDITION: Struct = structure!("io.k8s.api.admissionregistration.v1.MatchCondition", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("expression", &[2], STRING.or_zero(), "string").required(),
]);

/// `MatchResources`
pub static MATCH_RESOURCES: Struct = structure!("io.k8s.api.admissionregistration.v1.MatchResources", [
    if_set("namespaceSelector", &[1], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    if_set("objectSelector", &[2], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    unless_zero("resourceRules", &[3], list!(of(&NAMED_RULE_WITH_OPERATIONS).or_zero(), Atomic), "[]v1.NamedRuleWithOperations"),
    unless_zero("excludeResourceRules", &[4], list!(of(&NAMED_RULE_WITH_OPERATIONS).or_zero(), Atomic), "[]v1.NamedRuleWithOperations"),
    if_set("matchPolicy", &[7], STRING.one_of(&["Equivalent", "Exact"]), "v1.MatchPolicyType"),
]).atomic();

/// `MutatingWebhook`
pub static MUTATING_WEBHOOK: Struct = structure!("io.k8s.api.admissionregistration.v1.MutatingWebhook", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("clientConfig", &[2], of(&WEBHOOK_CLIENT_CONFIG).or_zero(), "v1.WebhookClientConfig").required(),
    unless_zero("rules", &[3], list!(of(&RULE_WITH_OPERATIONS).or_zero(), Atomic), "[]v1.RuleWithOperations"),
    if_set("failurePolicy", &[4], STRING.one_of(&["Fail", "Ignore"]), "v1.FailurePolicyType"),
    if_set("matchPolicy", &[9], STRING.one_of(&["Equivalent", "Exact"]), "v1.MatchPolicyType"),
    if_set("namespaceSelector", &[5], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    if_set("objectSelector", &[11], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    or_null("sideEffects", &[6], STRING.one_of(&["None", "NoneOnDryRun", "Some", "Unknown"]), "v1.SideEffectClass").required(),
    if_set("timeoutSeconds", &[7], INT32, "int32"),
    always("admissionReviewVersions", &[8], list!(STRING.or_zero(), Atomic), "[]string").required(),
    if_set("reinvocationPolicy", &[10], STRING, "v1.ReinvocationPolicyType"),
    unless_zero("matchConditions", &[12], list!(of(&MATCH_CONDITION).or_zero(), keys!("name")), "[]v1.MatchCondition").merge().merge_key("name"),
]);

/// `MutatingWebhookConfiguration`
pub static MUTATING_WEBHOOK_CONFIGURATION: Struct = structure!("io.k8s.api.admissionregistration.v1.MutatingWebhookConfiguration", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    unless_zero("webhooks", &[2], list!(of(&MUTATING_WEBHOOK).or_zero(), keys!("name")), "[]v1.MutatingWebhook").merge().merge_key("name"),
]).kinds(&[kind("admissionregistration.k8s.io", "v1", "MutatingWebhookConfiguration")]);

/// `MutatingWebhookConfigurationList`
pub static MUTATING_WEBHOOK_CONFIGURATION_LIST: Struct = structure!("io.k8s.api.admissionregistration.v1.MutatingWebhookConfigurationList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&MUTATING_WEBHOOK_CONFIGURATION).or_zero(), Unspecified), "[]v1.MutatingWebhookConfiguration").required(),
]).kinds(&[kind("admissionregistration.k8s.io", "v1", "MutatingWebhookConfigurationList")]);

/// `NamedRuleWithOperations`
pub static NAMED_RULE_WITH_OPERATIONS: Struct = structure!("io.k8s.api.admissionregistration.v1.NamedRuleWithOperations", [
    unless_zero("resourceNames", &[1], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("operations", &[2, 1], list!(STRING.one_of(&["*", "CONNECT", "CREATE", "DELETE", "UPDATE"]).or_zero(), Atomic), "[]v1.OperationType").inlined("RuleWithOperations"),
    unless_zero("apiGroups", &[2, 2, 1], list!(STRING.or_zero(), Atomic), "[]string").inlined("RuleWithOperations.Rule"),
    unless_zero("apiVersions", &[2, 2, 2], list!(STRING.or_zero(), Atomic), "[]string").inlined("RuleWithOperations.Rule"),
    unless_zero("resources", &[2, 2, 3], list!(STRING.or_zero(), Atomic), "[]string").inlined("RuleWithOperations.Rule"),
    if_set("scope", &[2, 2, 4], STRING, "v1.ScopeType").inlined("RuleWithOperations.Rule"),
]).atomic();

/// `ParamKind`
pub static PARAM_KIND: Struct = structure!("io.k8s.api.admissionregistration.v1.ParamKind", [
    unless_zero("apiVersion", &[1], STRING, "string"),
    unless_zero("kind", &[2], STRING, "string"),
]).atomic();

/// `ParamRef`
pub static PARAM_REF: Struct = structure!("io.k8s.api.admissionregistration.v1.ParamRef", [
    unless_zero("name", &[1], STRING, "string"),
    unless_zero("namespace", &[2], STRING, "string"),
    if_set("selector", &[3], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    if_set("parameterNotFoundAction", &[4], STRING, "v1.ParameterNotFoundActionType"),
]).atomic();

/// `RuleWithOperations`
pub static RULE_WITH_OPERATIONS: Struct = structure!("io.k8s.api.admissionregistration.v1.RuleWithOperations", [
    unless_zero("operations", &[1], list!(STRING.one_of(&["*", "CONNECT", "CREATE", "DELETE", "UPDATE"]).or_zero(), Atomic), "[]v1.OperationType"),
    unless_zero("apiGroups", &[2, 1], list!(STRING.or_zero(), Atomic), "[]string").inlined("Rule"),
    unless_zero("apiVersions", &[2, 2], list!(STRING.or_zero(), Atomic), "[]string").inlined("Rule"),
    unless_zero("resources", &[2, 3], list!(STRING.or_zero(), Atomic), "[]string").inlined("Rule"),
    if_set("scope", &[2, 4], STRING, "v1.ScopeType").inlined("Rule"),
]);

/// `ServiceReference`
pub static SERVICE_REFERENCE: Struct = structure!("io.k8s.api.admissionregistration.v1.ServiceReference", [
    always("namespace", &[1], STRING.or_zero(), "string").required(),
    always("name", &[2], STRING.or_zero(), "string").required(),
    if_set("path", &[3], STRING, "string"),
    if_set("port", &[4], INT32, "int32"),
]);

/// `TypeChecking`
pub static TYPE_CHECKING: Struct = structure!("io.k8s.api.admissionregistration.v1.TypeChecking", [
    unless_zero("expressionWarnings", &[1], list!(of(&EXPRESSION_WARNING).or_zero(), Atomic), "[]v1.ExpressionWarning"),
]);

/// `ValidatingAdmissionPolicy`
pub static VALIDATING_ADMISSION_POLICY: Struct = structure!("io.k8s.api.admissionregistration.v1.ValidatingAdmissionPolicy", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&VALIDATING_ADMISSION_POLICY_SPEC).or_zero(), "v1.ValidatingAdmissionPolicySpec"),
    always("status", &[3], of(&VALIDATING_ADMISSION_POLICY_STATUS).or_zero(), "v1.ValidatingAdmissionPolicyStatus"),
]).kinds(&[kind("admissionregistration.k8s.io", "v1", "ValidatingAdmissionPolicy")]);

/// `ValidatingAdmissionPolicyBinding`
pub static VALIDATING_ADMISSION_POLICY_BINDING: Struct = structure!("io.k8s.api.admissionregistration.v1.ValidatingAdmissionPolicyBinding", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&VALIDATING_ADMISSION_POLICY_BINDING_SPEC).or_zero(), "v1.ValidatingAdmissionPolicyBindingSpec"),
]).kinds(&[kind("admissionregistration.k8s.io", "v1", "ValidatingAdmissionPolicyBinding")]);

/// `ValidatingAdmissionPolicyBindingList`
pub static VALIDATING_ADMISSION_POLICY_BINDING_LIST: Struct = structure!("io.k8s.api.admissionregistration.v1.ValidatingAdmissionPolicyBindingList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&VALIDATING_ADMISSION_POLICY_BINDING).or_zero(), Unspecified), "[]v1.ValidatingAdmissionPolicyBinding").required(),
]).kinds(&[kind("admissionregistration.k8s.io", "v1", "ValidatingAdmissionPolicyBindingList")]);

/// `ValidatingAdmissionPolicyBindingSpec`
pub static VALIDATING_ADMISSION_POLICY_BINDING_SPEC: Struct = structure!("io.k8s.api.admissionregistration.v1.ValidatingAdmissionPolicyBindingSpec", [
    unless_zero("policyName", &[1], STRING, "string"),
    if_set("paramRef", &[2], of(&PARAM_REF), "v1.ParamRef"),
    if_set("matchResources", &[3], of(&MATCH_RESOURCES), "v1.MatchResources"),
    unless_zero("validationActions", &[4], list!(STRING.one_of(&["Audit", "Deny", "Warn"]).or_zero(), Set), "[]v1.ValidationAction"),
]);

/// `ValidatingAdmissionPolicyList`
pub static VALIDATING_ADMISSION_POLICY_LIST: Struct = structure!("io.k8s.api.admissionregistration.v1.ValidatingAdmissionPolicyList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&VALIDATING_ADMISSION_POLICY).or_zero(), Unspecified), "[]v1.ValidatingAdmissionPolicy").required(),
]).kinds(&[kind("admissionregistration.k8s.io", "v1", "ValidatingAdmissionPolicyList")]);

/// `ValidatingAdmissionPolicySpec`
pub static VALIDATING_ADMISSION_POLICY_SPEC: Struct = structure!("io.k8s.api.admissionregistration.v1.ValidatingAdmissionPolicySpec", [
    if_set("paramKind", &[1], of(&PARAM_KIND), "v1.ParamKind"),
    if_set("matchConstraints", &[2], of(&MATCH_RESOURCES), "v1.MatchResources"),
    unless_zero("validations", &[3], list!(of(&VALIDATION).or_zero(), Atomic), "[]v1.Validation"),
    if_set("failurePolicy", &[4], STRING.one_of(&["Fail", "Ignore"]), "v1.FailurePolicyType"),
    unless_zero("auditAnnotations", &[5], list!(of(&AUDIT_ANNOTATION).or_zero(), Atomic), "[]v1.AuditAnnotation"),
    unless_zero("matchConditions", &[6], list!(of(&MATCH_CONDITION).or_zero(), keys!("name")), "[]v1.MatchCondition").merge().merge_key("name"),
    unless_zero("variables", &[7], list!(of(&VARIABLE).or_zero(), keys!("name")), "[]v1.Variable").merge().merge_key("name"),
]);

/// `ValidatingAdmissionPolicyStatus`
pub static VALIDATING_ADMISSION_POLICY_STATUS: Struct = structure!("io.k8s.api.admissionregistration.v1.ValidatingAdmissionPolicyStatus", [
    unless_zero("observedGeneration", &[1], INT64, "int64"),
    if_set("typeChecking", &[2], of(&TYPE_CHECKING), "v1.TypeChecking"),
    unless_zero("conditions", &[3], list!(of(&super::meta_v1::CONDITION).or_zero(), keys!("type")), "[]v1.Condition"),
]);

/// `ValidatingWebhook`
pub static VALIDATING_WEBHOOK: Struct = structure!("io.k8s.api.admissionregistration.v1.ValidatingWebhook", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("clientConfig", &[2], of(&WEBHOOK_CLIENT_CONFIG).or_zero(), "v1.WebhookClientConfig").required(),
    unless_zero("rules", &[3], list!(of(&RULE_WITH_OPERATIONS).or_zero(), Atomic), "[]v1.RuleWithOperations"),
    if_set("failurePolicy", &[4], STRING.one_of(&["Fail", "Ignore"]), "v1.FailurePolicyType"),
    if_set("matchPolicy", &[9], STRING.one_of(&["Equivalent", "Exact"]), "v1.MatchPolicyType"),
    if_set("namespaceSelector", &[5], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    if_set("objectSelector", &[10], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    or_null("sideEffects", &[6], STRING.one_of(&["None", "NoneOnDryRun", "Some", "Unknown"]), "v1.SideEffectClass").required(),
    if_set("timeoutSeconds", &[7], INT32, "int32"),
    always("admissionReviewVersions", &[8], list!(STRING.or_zero(), Atomic), "[]string").required(),
    unless_zero("matchConditions", &[11], list!(of(&MATCH_CONDITION).or_zero(), keys!("name")), "[]v1.MatchCondition").merge().merge_key("name"),
]);

/// `ValidatingWebhookConfiguration`
pub static VALIDATING_WEBHOOK_CONFIGURATION: Struct = structure!("io.k8s.api.admissionregistration.v1.ValidatingWebhookConfiguration", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    unless_zero("webhooks", &[2], list!(of(&VALIDATING_WEBHOOK).or_zero(), keys!("name")), "[]v1.ValidatingWebhook").merge().merge_key("name"),
]).kinds(&[kind("admissionregistration.k8s.io", "v1", "ValidatingWebhookConfiguration")]);

/// `ValidatingWebhookConfigurationList`
pub static VALIDATING_WEBHOOK_CONFIGURATION_LIST: Struct = structure!("io.k8s.api.admissionregistration.v1.ValidatingWebhookConfigurationList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&VALIDATING_WEBHOOK_CONFIGURATION).or_zero(), Unspecified), "[]v1.ValidatingWebhookConfiguration").required(),
]).kinds(&[kind("admissionregistration.k8s.io", "v1", "ValidatingWebhookConfigurationList")]);

/// `Validation`
pub static VALIDATION: Struct = structure!("io.k8s.api.admissionregistration.v1.Validation", [
    always("expression", &[1], STRING.or_zero(), "string").required(),
    unless_zero("message", &[2], STRING, "string"),
    if_set("reason", &[3], STRING, "v1.StatusReason"),
    unless_zero("messageExpression", &[4], STRING, "string"),
]);

/// `Variable`
pub static VARIABLE: Struct = structure!("io.k8s.api.admissionregistration.v1.Variable", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("expression", &[2], STRING.or_zero(), "string").required(),
]).atomic();

/// `WebhookClientConfig`
pub static WEBHOOK_CLIENT_CONFIG: Struct = structure!("io.k8s.api.admissionregistration.v1.WebhookClientConfig", [
    if_set("url", &[3], STRING, "string"),
    if_set("service", &[1], of(&SERVICE_REFERENCE), "v1.ServiceReference"),
    unless_zero("caBundle", &[2], BYTES, "[]uint8"),
]);
