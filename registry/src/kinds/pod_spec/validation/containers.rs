//! Regular, init, sidecar and ephemeral containers.

use coracle_schema::{
    Tree,
    check::{Check, Problem},
    names,
    tree::is_zero,
};
use serde_json::Value;

use super::{env, mounts, network, probes, resources, resources::ClaimNames, security, seen::Seen, volumes::Volumes};
use crate::kinds::pod_spec::is_sidecar;

/// The fields that only a container that keeps running may have.
const PROBES_AND_HOOKS: [&str; 4] = ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"];

const NOT_FOR_EPHEMERAL: [&str; 7] =
    ["ports", "resources", "resizePolicy", "livenessProbe", "readinessProbe", "startupProbe", "lifecycle"];

/// What a container's rules need to know about its Pod.
pub struct Surroundings<'a> {
    pub spec: &'a Check<'a>,
    pub volumes: Volumes<'a>,
    pub claims: &'a ClaimNames<'a>,
}

impl Surroundings<'_> {
    /// Checks every container of the spec.
    pub fn check_containers(&self) {
        let mut names = Seen::default();
        let (regular, init) = (self.spec.field("containers").required(), self.spec.field("initContainers"));
        for container in regular.each() {
            self.common(&container);
            unique_name(&container, &mut names);
            probes::probes_and_hooks(&container, self.spec);
        }
        network::distinct_host_ports(regular.each());
        for container in init.each() {
            self.common(&container);
            if !container.text("name").is_empty() || names.contains("") {
                unique_name(&container, &mut names);
            }
            // Init containers run one at a time. The real server reports each as if it were the first.
            network::distinct_host_ports([init.index(0).holding(&container)].into_iter());
            self.init_only(&container);
        }
        if let Some(ephemeral) = self.spec.present("ephemeralContainers") {
            let targets = regular.items("").iter().chain(init.items("")).map(|container| container.text("name"));
            let (targets, mut names) = (targets.clone().collect(), targets.collect());
            for container in ephemeral.each() {
                self.common(&container);
                trimmed_image(&container);
                unique_name(&container, &mut names);
                ephemeral_only(&container, &targets);
            }
        }
    }

    fn common(&self, container: &Check<'_>) {
        container.field("name").required().format(names::dns_label);
        container.field("image").required();
        container.field("terminationMessagePolicy").one_of(&["File", "FallbackToLogsOnError"]);
        container.field("ports").if_present(network::container_ports);
        container.field("env").for_each(env::variable);
        container.field("envFrom").if_present(env::sources);
        mounts::mounts_and_devices(container, &self.volumes);
        container.field("imagePullPolicy").one_of(&["Always", "IfNotPresent", "Never"]);
        resources::container_resources(&container.field("resources"), self.claims);
        container.field("resizePolicy").if_present(|policies| resize_policies(policies, self.spec));
        container.field("securityContext").if_present(|context| security::container_context(context, self.spec));
    }

    fn init_only(&self, container: &Check<'_>) {
        if is_sidecar(container) {
            return probes::probes_and_hooks(container, self.spec);
        }
        for field in PROBES_AND_HOOKS.into_iter().filter_map(|name| container.present(name)) {
            field.forbidden("may not be set for init containers without restartPolicy=Always");
        }
    }
}

fn unique_name<'a>(container: &Check<'a>, names: &mut Seen<&'a str>) {
    let name = container.value().text("name");
    if !names.insert(name) {
        container.field("name").duplicate(name);
    }
}

/// Checks that a container's image has no space around it, which a template's may have.
pub fn trimmed_image(container: &Check<'_>) {
    let image = container.text("image");
    container.field("image").must(image.trim() == image, "must not have leading or trailing whitespace");
}

fn ephemeral_only(container: &Check<'_>, targets: &Seen<&str>) {
    const NOT_ALLOWED: &str = "cannot be set for an Ephemeral Container";
    let target = container.text("targetContainerName");
    if !target.is_empty() && !targets.contains(target) {
        container.field("targetContainerName").not_found();
    }
    // Every container has `resources`, if only an empty one.
    let is_set = |name: &&str| container.has(name) && (*name != "resources" || !is_zero(container.at(name)));
    NOT_FOR_EPHEMERAL.into_iter().filter(is_set).for_each(|name| container.field(name).forbidden(NOT_ALLOWED));
    container.field("volumeMounts").for_each(|mount| {
        mount.field("subPath").unset(NOT_ALLOWED);
        mount.field("subPathExpr").unset(NOT_ALLOWED);
    });
}

fn resize_policies(policies: &Check<'_>, spec: &Value) {
    let mut resources = Seen::default();
    for policy in policies.each() {
        let (resource, restart) = (policy.value().at("resourceName"), policy.at("restartPolicy"));
        if !resources.insert(resource.text("")) {
            policy.report(policy.error(Problem::Duplicate, "").showing_json(resource));
        }
        policies.holding(resource).required().one_of(&["cpu", "memory"]);
        policies.holding(restart).required().one_of(&["NotRequired", "RestartContainer"]);
        if spec.text("restartPolicy") == "Never" && restart != "NotRequired" {
            policies.invalid_as_json(restart.text(""), "must be 'NotRequired' when `restartPolicy` is 'Never'");
        }
    }
}
