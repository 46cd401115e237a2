//! Roles and their bindings, in a namespace and for the cluster.

mod binding;
mod role;

use coracle_schema::{Kind, Scope, catalogue::rbac_v1};

use crate::{Habits, Resource};

const API_VERSION: &str = "rbac.authorization.k8s.io/v1";

pub fn resources() -> [Resource; 4] {
    let kind = |name, schema| Kind::built_in(API_VERSION, name, schema);
    [
        role::resource(kind("Role", &rbac_v1::ROLE), "roles", Scope::Namespaced),
        role::resource(kind("ClusterRole", &rbac_v1::CLUSTER_ROLE), "clusterroles", Scope::Cluster),
        binding::resource(kind("RoleBinding", &rbac_v1::ROLE_BINDING), "rolebindings", Scope::Namespaced),
        binding::resource(
            kind("ClusterRoleBinding", &rbac_v1::CLUSTER_ROLE_BINDING),
            "clusterrolebindings",
            Scope::Cluster,
        ),
    ]
    .map(|resource| Resource { habits: Habits { update_creates: true, ..Habits::default() }, ..resource })
}
