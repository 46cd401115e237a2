//! What a Service's type and policies imply.

use coracle_schema::Tree;
use serde_json::Value;

/// The cluster IP of a headless Service.
pub(super) const NO_ADDRESS: &str = "None";

/// How a Service is exposed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    ClusterIp,
    NodePort,
    LoadBalancer,
    ExternalName,
    /// Any other text, which validation refuses.
    Unknown,
}

/// Reads a Service's `spec`.
#[derive(Clone, Copy)]
pub(super) struct Spec<'a>(pub &'a Value);

impl<'a> Spec<'a> {
    pub fn of(service: &'a Value) -> Self {
        Self(service.at("spec"))
    }

    pub fn service_type(self) -> Type {
        match self.0.text("type") {
            "ClusterIP" => Type::ClusterIp,
            "NodePort" => Type::NodePort,
            "LoadBalancer" => Type::LoadBalancer,
            "ExternalName" => Type::ExternalName,
            _ => Type::Unknown,
        }
    }

    pub fn is(self, service_type: Type) -> bool {
        self.service_type() == service_type
    }

    pub fn is_headless(self) -> bool {
        matches!(self.0.items("clusterIPs"), [only] if only == NO_ADDRESS)
    }

    pub fn has_cluster_ip(self) -> bool {
        !self.is(Type::ExternalName)
    }

    pub fn has_node_ports(self) -> bool {
        self.is(Type::NodePort) || self.is(Type::LoadBalancer)
    }

    /// Whether the server picks a node port for each port that names none.
    pub fn picks_node_ports(self) -> bool {
        self.is(Type::NodePort) || self.is(Type::LoadBalancer) && self.0.flag("allocateLoadBalancerNodePorts")
    }

    pub fn has_health_check(self) -> bool {
        self.is(Type::LoadBalancer) && self.0.text("externalTrafficPolicy") == "Local"
    }

    pub fn is_externally_accessible(self) -> bool {
        self.has_node_ports() || self.is(Type::ClusterIp) && self.0.has("externalIPs")
    }

    /// The node ports that the ports name, whatever the type.
    pub fn node_ports(self) -> impl Iterator<Item = i64> {
        self.0.items("ports").iter().filter_map(|port| port.at("nodePort").as_i64())
    }

    /// Whether a field is the same in another spec.
    pub fn same(self, other: Spec<'_>, field: &str) -> bool {
        self.0.at(field) == other.0.at(field)
    }
}
