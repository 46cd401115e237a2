// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1`.

use crate::catalogue::declare::*;

/// `CustomResourceColumnDefinition`
pub static CUSTOM_RESOURCE_COLUMN_DEFINITION: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceColumnDefinition", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("type", &[2], STRING.or_zero(), "string").required(),
    unless_zero("format", &[3], STRING, "string"),
    unless_zero("description", &[4], STRING, "string"),
    unless_zero("priority", &[5], INT32, "int32"),
    always("jsonPath", &[6], STRING.or_zero(), "string").required(),
]);

/// `CustomResourceConversion`
pub static CUSTOM_RESOURCE_CONVERSION: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceConversion", [
    always("strategy", &[1], STRING.or_zero(), "v1.ConversionStrategyType").required(),
    if_set("webhook", &[2], of(&WEBHOOK_CONVERSION), "v1.WebhookConversion"),
]);

/// `CustomResourceDefinition`
pub static CUSTOM_RESOURCE_DEFINITION: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinition", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&CUSTOM_RESOURCE_DEFINITION_SPEC).or_zero(), "v1.CustomResourceDefinitionSpec").required(),
    always("status", &[3], of(&CUSTOM_RESOURCE_DEFINITION_STATUS).or_zero(), "v1.CustomResourceDefinitionStatus"),
]).kinds(&[kind("apiextensions.k8s.io", "v1", "CustomResourceDefinition")]);

/// `CustomResourceDefinitionCondition`
pub static CUSTOM_RESOURCE_DEFINITION_CONDITION: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionCondition", [
    always("type", &[1], STRING.or_zero(), "v1.CustomResourceDefinitionConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastTransitionTime", &[3], TIME, "v1.Time"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("message", &[5], STRING, "string"),
]);

/// `CustomResourceDefinitionList`
pub static CUSTOM_RESOURCE_DEFINITION_LIST: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&CUSTOM_RESOURCE_DEFINITION).or_zero(), Unspecified), "[]v1.CustomResourceDefinition").required(),
]).kinds(&[kind("apiextensions.k8s.io", "v1", "CustomResourceDefinitionList")]);

/// `CustomResourceDefinitionNames`
pub static CUSTOM_RESOURCE_DEFINITION_NAMES: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionNames", [
    always("plural", &[1], STRING.or_zero(), "string").required(),
    unless_zero("singular", &[2], STRING, "string"),
    unless_zero("shortNames", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
    always("kind", &[4], STRING.or_zero(), "string").required(),
    unless_zero("listKind", &[5], STRING, "string"),
    unless_zero("categories", &[6], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `CustomResourceDefinitionSpec`
pub static CUSTOM_RESOURCE_DEFINITION_SPEC: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionSpec", [
    always("group", &[1], STRING.or_zero(), "string").required(),
    always("names", &[3], of(&CUSTOM_RESOURCE_DEFINITION_NAMES).or_zero(), "v1.CustomResourceDefinitionNames").required(),
    always("scope", &[4], STRING.or_zero(), "v1.ResourceScope").required(),
    always("versions", &[7], list!(of(&CUSTOM_RESOURCE_DEFINITION_VERSION).or_zero(), Atomic), "[]v1.CustomResourceDefinitionVersion").required(),
    if_set("conversion", &[9], of(&CUSTOM_RESOURCE_CONVERSION), "v1.CustomResourceConversion"),
    unless_zero("preserveUnknownFields", &[10], BOOL, "bool"),
]);

/// `CustomResourceDefinitionStatus`
pub static CUSTOM_RESOURCE_DEFINITION_STATUS: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionStatus", [
    always("conditions", &[1], list!(of(&CUSTOM_RESOURCE_DEFINITION_CONDITION).or_zero(), keys!("type")), "[]v1.CustomResourceDefinitionCondition"),
    always("acceptedNames", &[2], of(&CUSTOM_RESOURCE_DEFINITION_NAMES).or_zero(), "v1.CustomResourceDefinitionNames"),
    always("storedVersions", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `CustomResourceDefinitionVersion`
pub static CUSTOM_RESOURCE_DEFINITION_VERSION: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionVersion", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("served", &[2], BOOL.or_zero(), "bool").required(),
    always("storage", &[3], BOOL.or_zero(), "bool").required(),
    unless_zero("deprecated", &[7], BOOL, "bool"),
    if_set("deprecationWarning", &[8], STRING, "string"),
    if_set("schema", &[4], of(&CUSTOM_RESOURCE_VALIDATION), "v1.CustomResourceValidation"),
    if_set("subresources", &[5], of(&CUSTOM_RESOURCE_SUBRESOURCES), "v1.CustomResourceSubresources"),
    unless_zero("additionalPrinterColumns", &[6], list!(of(&CUSTOM_RESOURCE_COLUMN_DEFINITION).or_zero(), Atomic), "[]v1.CustomResourceColumnDefinition"),
    unless_zero("selectableFields", &[9], list!(of(&SELECTABLE_FIELD).or_zero(), Atomic), "[]v1.SelectableField"),
]);

/// `CustomResourceSubresourceScale`
pub static CUSTOM_RESOURCE_SUBRESOURCE_SCALE: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceSubresourceScale", [
    always("specReplicasPath", &[1], STRING.or_zero(), "string").required(),
    always("statusReplicasPath", &[2], STRING.or_zero(), "string").required(),
    if_set("labelSelectorPath", &[3], STRING, "string"),
]);

/// `CustomResourceSubresourceStatus`
pub static CUSTOM_RESOURCE_SUBRESOURCE_STATUS: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceSubresourceStatus", [
]);

/// `CustomResourceSubresources`
pub static CUSTOM_RESOURCE_SUBRESOURCES: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceSubresources", [
    if_set("status", &[1], of(&CUSTOM_RESOURCE_SUBRESOURCE_STATUS), "v1.CustomResourceSubresourceStatus"),
    if_set("scale", &[2], of(&CUSTOM_RESOURCE_SUBRESOURCE_SCALE), "v1.CustomResourceSubresourceScale"),
]);

/// `CustomResourceValidation`
pub static CUSTOM_RESOURCE_VALIDATION: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceValidation", [
    if_set("openAPIV3Schema", &[1], of(&JSON_SCHEMA_PROPS), "v1.JSONSchemaProps"),
]);

/// `ExternalDocumentation`
pub static EXTERNAL_DOCUMENTATION: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.ExternalDocumentation", [
    unless_zero("description", &[1], STRING, "string"),
    unless_zero("url", &[2], STRING, "string"),
]);

/// `JSONSchemaProps`
pub static JSON_SCHEMA_PROPS: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps", [
    unless_zero("id", &[1], STRING, "string"),
    unless_zero("$schema", &[2], STRING, "v1.JSONSchemaURL"),
    if_set("$ref", &[3], STRING, "string"),
    unless_zero("description", &[4], STRING, "string"),
    unless_zero("type", &[5], STRING, "string"),
    unless_zero("format", &[6], STRING, "string"),
    unless_zero("title", &[7], STRING, "string"),
    if_set("default", &[8], any("JSON"), "v1.JSON"),
    if_set("maximum", &[9], FLOAT, "float64"),
    unless_zero("exclusiveMaximum", &[10], BOOL, "bool"),
    if_set("minimum", &[11], FLOAT, "float64"),
    unless_zero("exclusiveMinimum", &[12], BOOL, "bool"),
    if_set("maxLength", &[13], INT64, "int64"),
    if_set("minLength", &[14], INT64, "int64"),
    unless_zero("pattern", &[15], STRING, "string"),
    if_set("maxItems", &[16], INT64, "int64"),
    if_set("minItems", &[17], INT64, "int64"),
    unless_zero("uniqueItems", &[18], BOOL, "bool"),
    if_set("multipleOf", &[19], FLOAT, "float64"),
    unless_zero("enum", &[20], list!(any("JSON"), Atomic), "[]v1.JSON"),
    if_set("maxProperties", &[21], INT64, "int64"),
    if_set("minProperties", &[22], INT64, "int64"),
    unless_zero("required", &[23], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("items", &[24], any("JSONSchemaPropsOrArray"), "v1.JSONSchemaPropsOrArray").marked(BareReference),
    unless_zero("allOf", &[25], list!(of(&JSON_SCHEMA_PROPS).or_zero(), Atomic), "[]v1.JSONSchemaProps"),
    unless_zero("oneOf", &[26], list!(of(&JSON_SCHEMA_PROPS).or_zero(), Atomic), "[]v1.JSONSchemaProps"),
    unless_zero("anyOf", &[27], list!(of(&JSON_SCHEMA_PROPS).or_zero(), Atomic), "[]v1.JSONSchemaProps"),
    if_set("not", &[28], of(&JSON_SCHEMA_PROPS), "v1.JSONSchemaProps").marked(BareReference),
    unless_zero("properties", &[29], map!(of(&JSON_SCHEMA_PROPS).or_zero()), "map[string]v1.JSONSchemaProps"),
    if_set("additionalProperties", &[30], any("JSONSchemaPropsOrBool"), "v1.JSONSchemaPropsOrBool").marked(BareReference),
    unless_zero("patternProperties", &[31], map!(of(&JSON_SCHEMA_PROPS).or_zero()), "map[string]v1.JSONSchemaProps"),
    unless_zero("dependencies", &[32], map!(any("JSONSchemaPropsOrStringArray")), "v1.JSONSchemaDependencies"),
    if_set("additionalItems", &[33], any("JSONSchemaPropsOrBool"), "v1.JSONSchemaPropsOrBool").marked(BareReference),
    unless_zero("definitions", &[34], map!(of(&JSON_SCHEMA_PROPS).or_zero()), "v1.JSONSchemaDefinitions"),
    if_set("externalDocs", &[35], of(&EXTERNAL_DOCUMENTATION), "v1.ExternalDocumentation").marked(BareReference),
    if_set("example", &[36], any("JSON"), "v1.JSON").marked(BareReference),
    unless_zero("nullable", &[37], BOOL, "bool"),
    if_set("x-kubernetes-preserve-unknown-fields", &[38], BOOL, "bool"),
    unless_zero("x-kubernetes-embedded-resource", &[39], BOOL, "bool"),
    unless_zero("x-kubernetes-int-or-string", &[40], BOOL, "bool"),
    unless_zero("x-kubernetes-list-map-keys", &[41], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("x-kubernetes-list-type", &[42], STRING, "string"),
    if_set("x-kubernetes-map-type", &[43], STRING, "string"),
    unless_zero("x-kubernetes-validations", &[44], list!(of(&VALIDATION_RULE).or_zero(), keys!("rule")), "v1.ValidationRules").merge().merge_key("rule"),
]);

/// `SelectableField`
pub static SELECTABLE_FIELD: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.SelectableField", [
    always("jsonPath", &[1], STRING.or_zero(), "string").required(),
]);

/// `ServiceReference`
pub static SERVICE_REFERENCE: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.ServiceReference", [
    always("namespace", &[1], STRING.or_zero(), "string").required(),
    always("name", &[2], STRING.or_zero(), "string").required(),
    if_set("path", &[3], STRING, "string"),
    if_set("port", &[4], INT32, "int32"),
]);

/// `ValidationRule`
pub static VALIDATION_RULE: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.ValidationRule", [
    always("rule", &[1], STRING.or_zero(), "string").required(),
    unless_zero("message", &[2], STRING, "string"),
    unless_zero("messageExpression", &[3], STRING, "string"),
    if_set("reason", &[4], STRING.one_of(&["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"]), "v1.FieldValueErrorReason"),
    unless_zero("fieldPath", &[5], STRING, "string"),
    if_set("optionalOldSelf", &[6], BOOL, "bool"),
]);

/// `WebhookClientConfig`
pub static WEBHOOK_CLIENT_CONFIG: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.WebhookClientConfig", [
    if_set("url", &[3], STRING, "string"),
    if_set("service", &[1], of(&SERVICE_REFERENCE), "v1.ServiceReference"),
    unless_zero("caBundle", &[2], BYTES, "[]uint8"),
]);

/// `WebhookConversion`
pub static WEBHOOK_CONVERSION: Struct = structure!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.WebhookConversion", [
    if_set("clientConfig", &[2], of(&WEBHOOK_CLIENT_CONFIG), "v1.WebhookClientConfig"),
    always("conversionReviewVersions", &[3], list!(STRING.or_zero(), Atomic), "[]string").required(),
]);
