// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.networking.v1`.

use crate::catalogue::declare::*;

/// `HTTPIngressPath`
pub static HTTP_INGRESS_PATH: Struct = structure!("io.k8s.api.networking.v1.HTTPIngressPath", [
    unless_zero("path", &[1], STRING, "string"),
    or_null("pathType", &[3], STRING.one_of(&["Exact", "ImplementationSpecific", "Prefix"]), "v1.PathType").required(),
    always("backend", &[2], of(&INGRESS_BACKEND).or_zero(), "v1.IngressBackend").required(),
]);

/// `HTTPIngressRuleValue`
pub static HTTP_INGRESS_RULE_VALUE: Struct = structure!("io.k8s.api.networking.v1.HTTPIngressRuleValue", [
    always("paths", &[1], list!(of(&HTTP_INGRESS_PATH).or_zero(), Atomic), "[]v1.HTTPIngressPath").required(),
]);

/// `IPAddress`
pub static IP_ADDRESS: Struct = structure!("io.k8s.api.networking.v1.IPAddress", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&IP_ADDRESS_SPEC).or_zero(), "v1.IPAddressSpec"),
]).kinds(&[kind("networking.k8s.io", "v1", "IPAddress")]);

/// `IPAddressList`
pub static IP_ADDRESS_LIST: Struct = structure!("io.k8s.api.networking.v1.IPAddressList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&IP_ADDRESS).or_zero(), Unspecified), "[]v1.IPAddress").required(),
]).kinds(&[kind("networking.k8s.io", "v1", "IPAddressList")]);

/// `IPAddressSpec`
pub static IP_ADDRESS_SPEC: Struct = structure!("io.k8s.api.networking.v1.IPAddressSpec", [
    if_set("parentRef", &[1], of(&PARENT_REFERENCE), "v1.ParentReference").required(),
]);

/// `IPBlock`
pub static IP_BLOCK: Struct = structure!("io.k8s.api.networking.v1.IPBlock", [
    always("cidr", &[1], STRING.or_zero(), "string").required(),
    unless_zero("except", &[2], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `Ingress`
pub static INGRESS: Struct = structure!("io.k8s.api.networking.v1.Ingress", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&INGRESS_SPEC).or_zero(), "v1.IngressSpec"),
    always("status", &[3], of(&INGRESS_STATUS).or_zero(), "v1.IngressStatus"),
]).kinds(&[kind("networking.k8s.io", "v1", "Ingress")]);

/// `IngressBackend`
pub static INGRESS_BACKEND: Struct = structure!("io.k8s.api.networking.v1.IngressBackend", [
    if_set("service", &[4], of(&INGRESS_SERVICE_BACKEND), "v1.IngressServiceBackend"),
    if_set("resource", &[3], of(&super::core_v1::TYPED_LOCAL_OBJECT_REFERENCE), "v1.TypedLocalObjectReference"),
]);

/// `IngressClass`
pub static INGRESS_CLASS: Struct = structure!("io.k8s.api.networking.v1.IngressClass", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&INGRESS_CLASS_SPEC).or_zero(), "v1.IngressClassSpec"),
]).kinds(&[kind("networking.k8s.io", "v1", "IngressClass")]);

/// `IngressClassList`
pub static INGRESS_CLASS_LIST: Struct = structure!("io.k8s.api.networking.v1.IngressClassList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&INGRESS_CLASS).or_zero(), Unspecified), "[]v1.IngressClass").required(),
]).kinds(&[kind("networking.k8s.io", "v1", "IngressClassList")]);

/// `IngressClassParametersReference`
pub static INGRESS_CLASS_PARAMETERS_REFERENCE: Struct = structure!("io.k8s.api.networking.v1.IngressClassParametersReference", [
    if_set("apiGroup", &[1], STRING, "string"),
    always("kind", &[2], STRING.or_zero(), "string").required(),
    always("name", &[3], STRING.or_zero(), "string").required(),
    or_null("scope", &[4], STRING, "string"),
    if_set("namespace", &[5], STRING, "string"),
]);

/// `IngressClassSpec`
pub static INGRESS_CLASS_SPEC: Struct = structure!("io.k8s.api.networking.v1.IngressClassSpec", [
    unless_zero("controller", &[1], STRING, "string"),
    if_set("parameters", &[2], of(&INGRESS_CLASS_PARAMETERS_REFERENCE), "v1.IngressClassParametersReference"),
]);

/// `IngressList`
pub static INGRESS_LIST: Struct = structure!("io.k8s.api.networking.v1.IngressList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&INGRESS).or_zero(), Unspecified), "[]v1.Ingress").required(),
]).kinds(&[kind("networking.k8s.io", "v1", "IngressList")]);

/// `IngressLoadBalancerIngress`
pub static INGRESS_LOAD_BALANCER_INGRESS: Struct = structure!("io.k8s.api.networking.v1.IngressLoadBalancerIngress", [
    unless_zero("ip", &[1], STRING, "string"),
    unless_zero("hostname", &[2], STRING, "string"),
    unless_zero("ports", &[4], list!(of(&INGRESS_PORT_STATUS).or_zero(), Atomic), "[]v1.IngressPortStatus"),
]);

/// `IngressLoadBalancerStatus`
pub static INGRESS_LOAD_BALANCER_STATUS: Struct = structure!("io.k8s.api.networking.v1.IngressLoadBalancerStatus", [
    unless_zero("ingress", &[1], list!(of(&INGRESS_LOAD_BALANCER_INGRESS).or_zero(), Atomic), "[]v1.IngressLoadBalancerIngress"),
]);

/// `IngressPortStatus`
pub static INGRESS_PORT_STATUS: Struct = structure!("io.k8s.api.networking.v1.IngressPortStatus", [
    always("port", &[1], INT32.or_zero(), "int32").required(),
    always("protocol", &[2], STRING.one_of(&["SCTP", "TCP", "UDP"]).or_zero(), "v1.Protocol").required(),
    if_set("error", &[3], STRING, "string"),
]);

/// `IngressRule`
pub static INGRESS_RULE: Struct = structure!("io.k8s.api.networking.v1.IngressRule", [
    unless_zero("host", &[1], STRING, "string"),
    if_set("http", &[2, 1], of(&HTTP_INGRESS_RULE_VALUE), "v1.HTTPIngressRuleValue").inlined("IngressRuleValue").marked(BareReference),
]);

/// `IngressServiceBackend`
pub static INGRESS_SERVICE_BACKEND: Struct = structure!("io.k8s.api.networking.v1.IngressServiceBackend", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("port", &[2], of(&SERVICE_BACKEND_PORT).or_zero(), "v1.ServiceBackendPort"),
]);

/// `IngressSpec`
pub static INGRESS_SPEC: Struct = structure!("io.k8s.api.networking.v1.IngressSpec", [
    if_set("ingressClassName", &[4], STRING, "string"),
    if_set("defaultBackend", &[1], of(&INGRESS_BACKEND), "v1.IngressBackend"),
    unless_zero("tls", &[2], list!(of(&INGRESS_TLS).or_zero(), Atomic), "[]v1.IngressTLS"),
    unless_zero("rules", &[3], list!(of(&INGRESS_RULE).or_zero(), Atomic), "[]v1.IngressRule"),
]);

/// `IngressStatus`
pub static INGRESS_STATUS: Struct = structure!("io.k8s.api.networking.v1.IngressStatus", [
    always("loadBalancer", &[1], of(&INGRESS_LOAD_BALANCER_STATUS).or_zero(), "v1.IngressLoadBalancerStatus"),
]);

/// `IngressTLS`
pub static INGRESS_TLS: Struct = structure!("io.k8s.api.networking.v1.IngressTLS", [
    unless_zero("hosts", &[1], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("secretName", &[2], STRING, "string"),
]);

/// `NetworkPolicy`
pub static NETWORK_POLICY: Struct = structure!("io.k8s.api.networking.v1.NetworkPolicy", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&NETWORK_POLICY_SPEC).or_zero(), "v1.NetworkPolicySpec"),
]).kinds(&[kind("networking.k8s.io", "v1", "NetworkPolicy")]);

/// `NetworkPolicyEgressRule`
pub static NETWORK_POLICY_EGRESS_RULE: Struct = structure!("io.k8s.api.networking.v1.NetworkPolicyEgressRule", [
    unless_zero("ports", &[1], list!(of(&NETWORK_POLICY_PORT).or_zero(), Atomic), "[]v1.NetworkPolicyPort"),
    unless_zero("to", &[2], list!(of(&NETWORK_POLICY_PEER).or_zero(), Atomic), "[]v1.NetworkPolicyPeer"),
]);

/// `NetworkPolicyIngressRule`
pub static NETWORK_POLICY_INGRESS_RULE: Struct = structure!("io.k8s.api.networking.v1.NetworkPolicyIngressRule", [
    unless_zero("ports", &[1], list!(of(&NETWORK_POLICY_PORT).or_zero(), Atomic), "[]v1.NetworkPolicyPort"),
    unless_zero("from", &[2], list!(of(&NETWORK_POLICY_PEER).or_zero(), Atomic), "[]v1.NetworkPolicyPeer"),
]);

/// `NetworkPolicyList`
pub static NETWORK_POLICY_LIST: Struct = structure!("io.k8s.api.networking.v1.NetworkPolicyList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&NETWORK_POLICY).or_zero(), Unspecified), "[]v1.NetworkPolicy").required(),
]).kinds(&[kind("networking.k8s.io", "v1", "NetworkPolicyList")]);

/// `NetworkPolicyPeer`
pub static NETWORK_POLICY_PEER: Struct = structure!("io.k8s.api.networking.v1.NetworkPolicyPeer", [
    if_set("podSelector", &[1], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    if_set("namespaceSelector", &[2], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    if_set("ipBlock", &[3], of(&IP_BLOCK), "v1.IPBlock"),
]);

/// `NetworkPolicyPort`
pub static NETWORK_POLICY_PORT: Struct = structure!("io.k8s.api.networking.v1.NetworkPolicyPort", [
    if_set("protocol", &[1], STRING.one_of(&["SCTP", "TCP", "UDP"]), "v1.Protocol"),
    if_set("port", &[2], INT_OR_STRING, "intstr.IntOrString"),
    if_set("endPort", &[3], INT32, "int32"),
]);

/// `NetworkPolicySpec`
pub static NETWORK_POLICY_SPEC: Struct = structure!("io.k8s.api.networking.v1.NetworkPolicySpec", [
    always("podSelector", &[1], of(&super::meta_v1::LABEL_SELECTOR).or_zero(), "v1.LabelSelector"),
    unless_zero("ingress", &[2], list!(of(&NETWORK_POLICY_INGRESS_RULE).or_zero(), Atomic), "[]v1.NetworkPolicyIngressRule"),
    unless_zero("egress", &[3], list!(of(&NETWORK_POLICY_EGRESS_RULE).or_zero(), Atomic), "[]v1.NetworkPolicyEgressRule"),
    unless_zero("policyTypes", &[4], list!(STRING.one_of(&["Egress", "Ingress"]).or_zero(), Atomic), "[]v1.PolicyType"),
]);

/// `ParentReference`
pub static PARENT_REFERENCE: Struct = structure!("io.k8s.api.networking.v1.ParentReference", [
    unless_zero("group", &[1], STRING, "string"),
    unless_zero("resource", &[2], STRING, "string").required(),
    unless_zero("namespace", &[3], STRING, "string"),
    unless_zero("name", &[4], STRING, "string").required(),
]);

/// `ServiceBackendPort`
pub static SERVICE_BACKEND_PORT: Struct = structure!("io.k8s.api.networking.v1.ServiceBackendPort", [
    unless_zero("name", &[1], STRING, "string"),
    unless_zero("number", &[2], INT32, "int32"),
]).atomic();

/// `ServiceCIDR`
pub static SERVICE_CIDR: Struct = structure!("io.k8s.api.networking.v1.ServiceCIDR", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&SERVICE_CIDR_SPEC).or_zero(), "v1.ServiceCIDRSpec"),
    always("status", &[3], of(&SERVICE_CIDR_STATUS).or_zero(), "v1.ServiceCIDRStatus"),
]).kinds(&[kind("networking.k8s.io", "v1", "ServiceCIDR")]);

/// `ServiceCIDRList`
pub static SERVICE_CIDR_LIST: Struct = structure!("io.k8s.api.networking.v1.ServiceCIDRList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&SERVICE_CIDR).or_zero(), Unspecified), "[]v1.ServiceCIDR").required(),
]).kinds(&[kind("networking.k8s.io", "v1", "ServiceCIDRList")]);

/// `ServiceCIDRSpec`
pub static SERVICE_CIDR_SPEC: Struct = structure!("io.k8s.api.networking.v1.ServiceCIDRSpec", [
    unless_zero("cidrs", &[1], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `ServiceCIDRStatus`
pub static SERVICE_CIDR_STATUS: Struct = structure!("io.k8s.api.networking.v1.ServiceCIDRStatus", [
    unless_zero("conditions", &[1], list!(of(&super::meta_v1::CONDITION).or_zero(), keys!("type")), "[]v1.Condition").merge().merge_key("type"),
]);
