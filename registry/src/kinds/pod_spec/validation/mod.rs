//! The rules for a PodSpec and a Pod template, in the order in which the real server reports their faults.
//!
//! A spec arrives with its defaults, and without the fields of features that 1.34 turns off. So no rule here asks
//! for a field that has a default, or looks at one that is dropped.

pub mod affinity;
mod annotations;
pub mod claim;
mod containers;
mod env;
mod files;
pub mod formats;
mod mounts;
mod network;
mod os;
mod probes;
pub mod resources;
mod scheduling;
mod security;
mod seen;
pub mod volume_sources;
mod volumes;

use coracle_schema::{
    Tree,
    check::{Check, metadata},
    names,
};
pub use resources::container_name as container_resource_name;
use serde_json::Value;

pub use annotations::{MIRROR_ANNOTATION, changed_pod_annotations, pod_annotations, profiles_match_annotations};
pub use containers::trimmed_image;
pub use resources::resource_quantity;
pub use scheduling::tolerations;

/// The rules for one part of a spec.
type Rules = fn(&Check<'_>);

/// Checks a Pod template, such as a Deployment's, given the one that it replaces.
pub fn template(template: &Check<'_>, old: Option<&Value>) {
    let (annotations, spec) = (template.field("metadata.annotations").named("annotations"), template.field("spec"));
    metadata::labels(&template.field("metadata.labels").named("labels"));
    metadata::annotations(&annotations);
    pod_annotations(&annotations, &spec);
    pod_spec(&spec, &Value::Null, old.map(|old| old.at("spec")));
    profiles_match_annotations(&spec, &annotations);
    spec.field("ephemeralContainers").unset("ephemeral containers not allowed in pod template");
}

/// Checks a PodSpec, given the metadata of its Pod (`null` for a template) and the spec that it replaces.
pub fn pod_spec(spec: &Check<'_>, metadata: &Value, old_spec: Option<&Value>) {
    let volumes = volumes::volumes(&spec.field("volumes"), metadata.text("name"));
    let claims = resources::pod_claims(&spec.field("resourceClaims"), metadata);
    containers::Surroundings { spec, volumes, claims: &claims }.check_containers();
    resources::pod_resources(spec, &claims);
    network::host_network_ports(spec);
    spec.field("restartPolicy").one_of(&["Always", "OnFailure", "Never"]);
    spec.field("dnsPolicy").one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    metadata::labels(&spec.field("nodeSelector"));
    security::pod_context(spec, old_spec);
    spec.field("affinity").if_present(affinity::affinity);
    network::dns_config(&spec.field("dnsConfig"), spec.text("dnsPolicy"));
    spec.field("readinessGates").for_each(|gate| _ = gate.field("conditionType").format(names::qualified_name));
    scheduling::gates(&spec.field("schedulingGates"));
    spec.field("topologySpreadConstraints").if_present(scheduling::topology_spread);
    os::host_process(spec);
    security::user_namespace(spec);
    spec.field("serviceAccountName").optional().format(names::dns_subdomain);
    spec.field("nodeName").optional().format(names::dns_subdomain);
    spec.field("activeDeadlineSeconds").if_set().in_range(1..=i32::MAX.into());
    spec.field("hostname").optional().format(names::dns_label);
    spec.field("subdomain").optional().format(names::dns_label);
    tolerations(&spec.field("tolerations"));
    spec.field("hostAliases").for_each(network::host_alias);
    spec.field("priorityClassName").optional().format(names::dns_subdomain);
    spec.field("runtimeClassName").if_set().format(names::dns_subdomain);
    spec.field("preemptionPolicy").if_set().required().one_of(&["PreemptLowerPriority", "Never"]);
    spec.field("overhead").if_present(resources::overhead);
    os::fields_fit_os(spec);
}
