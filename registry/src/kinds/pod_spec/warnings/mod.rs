//! What a Pod or a template may hold, but gets a warning for.

mod files;
mod ports;

use std::{collections::HashSet, fmt::Display};

use coracle_schema::{
    Tree,
    check::{Check, check},
    go::quote,
    ip, names,
};
use serde_json::Value;

use super::{
    POD_AFFINITIES, PREFERRED_TERMS, REQUIRED_TERMS, for_each_container,
    profiles::{APP_ARMOR, POD_SECCOMP_ANNOTATION, SECCOMP, app_armor_field},
    resources::quantity,
};

/// Far more than an answer's headers hold.
const MAX_BYTES: usize = 64 * 1024;
/// A port or a file is compared with this many others at most, which keeps the work linear.
const MAX_COMPARED: usize = 256;

const USE_SECCOMP_FIELD: &str = r#"non-functional in v1.27+; use the "seccompProfile" field instead"#;
const USE_SYSCTLS_FIELD: &str = r#"non-functional in v1.11+; use the "sysctls" field instead"#;

const DEPRECATED_ANNOTATIONS: [(&str, &str); 3] = [
    (
        "scheduler.alpha.kubernetes.io/critical-pod",
        r#"non-functional in v1.16+; use the "priorityClassName" field instead"#,
    ),
    ("security.alpha.kubernetes.io/sysctls", USE_SYSCTLS_FIELD),
    ("security.alpha.kubernetes.io/unsafe-sysctls", USE_SYSCTLS_FIELD),
];

/// The warnings about the template at a path in an object. For a Pod, the path is empty.
pub fn template(object: &Value, path: &str) -> Vec<String> {
    gather(object, |object, warnings| {
        warnings.of_template = !path.is_empty();
        warnings.template(&if path.is_empty() { *object } else { object.field(path) });
    })
}

/// The warnings that a walk over an object of any kind adds.
pub fn gather(object: &Value, walk: impl FnOnce(&Check<'_>, &mut Warnings)) -> Vec<String> {
    let mut warnings = Warnings { of_template: false, texts: Vec::new(), bytes: 0 };
    check(object, |object| walk(object, &mut warnings));
    warnings.texts
}

/// The warnings about the spec of a claim, which is said to be at a path.
pub fn claim(spec: &Value, path: &str) -> Vec<String> {
    gather(spec, |root, warnings| {
        warnings.fractional_bytes(&root.member(path, spec).field("resources"), &["requests", "limits"], &["storage"])
    })
}

/// The warning about a container's AppArmor annotation. One that the container's own field overrides,
/// or that repeats the Pod's field, gets none.
pub fn app_armor(annotations: &Check<'_>, spec: &Value, container: &Value) -> Option<String> {
    let (key, value) = APP_ARMOR.annotation(annotations, container)?;
    let has_effect =
        !container.has(APP_ARMOR.field) && app_armor_field(value).as_ref() != Some(spec.at(APP_ARMOR.field));
    has_effect.then(|| {
        format!(r#"{}: deprecated since v1.30; use the "appArmorProfile" field instead"#, annotations.key(key))
    })
}

/// The warning about a name that is no DNS label, given what the name ends up in.
pub fn name(object: &Value, used_in: &str) -> Option<String> {
    let faults = names::dns_label(object.text("metadata.name"));
    (!faults.is_empty()).then(|| {
        format!(
            "metadata.name: this is used in {used_in}, which can result in surprising behavior; \
             a DNS label is recommended: [{}]",
            faults.join(" ")
        )
    })
}

/// Why a label of nodes should no longer be selected.
pub fn node_label_deprecation(key: &str) -> Option<&'static str> {
    Some(match key {
        "app.kubernetes.io/created-by" => "deprecated since v1.9",
        "beta.kubernetes.io/arch" => r#"deprecated since v1.14; use "kubernetes.io/arch" instead"#,
        "beta.kubernetes.io/os" => r#"deprecated since v1.14; use "kubernetes.io/os" instead"#,
        "beta.kubernetes.io/instance-type" => {
            r#"deprecated since v1.17; use "node.kubernetes.io/instance-type" instead"#
        }
        "failure-domain.beta.kubernetes.io/region" => {
            r#"deprecated since v1.17; use "topology.kubernetes.io/region" instead"#
        }
        "failure-domain.beta.kubernetes.io/zone" => {
            r#"deprecated since v1.17; use "topology.kubernetes.io/zone" instead"#
        }
        "node-role.kubernetes.io/master" => r#"use "node-role.kubernetes.io/control-plane" instead"#,
        "scheduler.alpha.kubernetes.io/preferAvoidPods" => "deprecated since v1.22; use Taints and Tolerations instead",
        _ => return None,
    })
}

/// The name that the warning gives a deprecated volume source, and what it says.
fn volume_deprecation(source: &str) -> Option<(&str, &'static str)> {
    Some(match source {
        "cephfs" | "rbd" => (source, "deprecated in v1.28, non-functional in v1.31+"),
        "flocker" | "quobyte" => (source, "deprecated in v1.22, non-functional in v1.25+"),
        "gitRepo" => (source, "deprecated in v1.11, and disabled by default in v1.33+"),
        "glusterfs" => (source, "deprecated in v1.25, non-functional in v1.26+"),
        "photonPersistentDisk" => (source, "deprecated in v1.11, non-functional in v1.16+"),
        "scaleIO" => (source, "deprecated in v1.16, non-functional in v1.22+"),
        "storageos" => ("storageOS", "deprecated in v1.22, non-functional in v1.25+"),
        _ => return None,
    })
}

/// Warnings, up to as many as an answer can hold.
pub struct Warnings {
    /// A Pod has had its AppArmor warnings by now, and a template has not.
    of_template: bool,
    texts: Vec<String>,
    bytes: usize,
}

impl Warnings {
    pub fn add(&mut self, place: impl Display, detail: impl Display) {
        if self.bytes < MAX_BYTES {
            self.keep([format!("{place}: {detail}")]);
        }
    }

    /// Warns of an address that is not written in the standard way.
    pub fn address(&mut self, place: &Check<'_>) {
        self.keep(ip::address_warning(place, place.text("")));
    }

    /// Warns of a CIDR that is ambiguous, or is not written in the standard way.
    pub fn cidr(&mut self, place: &Check<'_>) {
        self.keep(ip::cidr_warnings(place, place.text("")));
    }

    fn keep(&mut self, texts: impl IntoIterator<Item = String>) {
        for text in texts {
            if self.bytes < MAX_BYTES {
                self.bytes += text.len();
                self.texts.push(text);
            }
        }
    }

    fn template(&mut self, template: &Check<'_>) {
        let (annotations, spec) = (template.field("metadata.annotations"), template.field("spec"));
        self.node_labels(&spec);
        for (key, detail) in DEPRECATED_ANNOTATIONS.into_iter().filter(|(key, _)| annotations.get(key).is_some()) {
            self.add(annotations.key(key), detail);
        }
        spec.field("volumes").for_each(|volume| self.volume(volume));
        spec.items("volumes").iter().for_each(|volume| self.overlapping_files(volume));
        self.repeats(&spec.field("hostAliases"), "ip");
        self.repeats(&spec.field("imagePullSecrets"), "name");
        for secret in spec.field("imagePullSecrets").each().filter(|secret| !secret.has("name")) {
            self.add(secret.field("name"), r#"invalid empty name """#);
        }
        self.fractional_bytes(&spec, &["overhead"], &["memory", "ephemeral-storage"]);
        if !spec.has(SECCOMP.field) && annotations.get(POD_SECCOMP_ANNOTATION).is_some() {
            self.add(annotations.key(POD_SECCOMP_ANNOTATION), USE_SECCOMP_FIELD);
        }
        for_each_container(&spec, |container| self.container(container, &spec, &annotations));
        self.ports(&spec);
        if spec.int("terminationGracePeriodSeconds") < 0 {
            let detail = "must be >= 0; negative values are invalid and will be treated as 1";
            self.add(spec.field("terminationGracePeriodSeconds"), detail);
        }
        for affinity in POD_AFFINITIES.into_iter().filter_map(|path| spec.present(path)) {
            affinity.field(REQUIRED_TERMS).for_each(|term| self.pod_selector(term));
            affinity.field(PREFERRED_TERMS).for_each(|term| self.pod_selector(&term.field("podAffinityTerm")));
        }
        spec.field("dnsConfig.nameservers")
            .for_each(|server| self.texts.extend(ip::address_warning(server, server.text(""))));
        spec.field("hostAliases")
            .for_each(|alias| self.texts.extend(ip::address_warning(alias.field("ip"), alias.text("ip"))));
    }

    fn node_labels(&mut self, spec: &Check<'_>) {
        for (key, entry) in spec.field("nodeSelector").each_entry() {
            if let Some(detail) = node_label_deprecation(key) {
                self.add(entry, detail);
            }
        }
        if let Some(affinity) = spec.present("affinity.nodeAffinity") {
            self.node_terms(&affinity.field(REQUIRED_TERMS).field("nodeSelectorTerms"));
            for term in affinity.field(PREFERRED_TERMS).each() {
                term.field("preference.matchExpressions").for_each(|expression| self.preference(expression));
            }
        }
        for constraint in spec.field("topologySpreadConstraints").each() {
            self.node_label(&constraint.field("topologyKey"));
            self.pod_selector(&constraint);
        }
    }

    pub fn node_terms(&mut self, terms: &Check<'_>) {
        for term in terms.each() {
            term.field("matchExpressions").for_each(|expression| self.node_label(&expression.field("key")));
        }
    }

    pub fn node_label(&mut self, key: &Check<'_>) {
        if let Some(detail) = node_label_deprecation(key.text("")) {
            self.add(key, format_args!("{} is {detail}", key.text("")));
        }
    }

    fn preference(&mut self, expression: &Check<'_>) {
        self.node_label(&expression.field("key"));
        for value in expression.field("values").each() {
            for fault in names::label_value(value.text("")) {
                self.add(value, format_args!("{} is invalid, {fault}", value.text("")));
            }
        }
    }

    fn pod_selector(&mut self, owner: &Check<'_>) {
        if !owner.has("labelSelector") {
            self.add(owner.field("labelSelector"), "a null labelSelector results in matching no pod");
        }
    }

    pub fn volume(&mut self, volume: &Check<'_>) {
        for (source, detail) in volume.entries("").filter_map(|(source, _)| volume_deprecation(source)) {
            self.add(volume.field(source), detail);
        }
        if let Some(resources) = volume.present("ephemeral.volumeClaimTemplate.spec.resources") {
            self.fractional_bytes(&resources, &["requests", "limits"], &["storage"]);
        }
    }

    fn repeats(&mut self, list: &Check<'_>, field: &str) {
        let mut seen = HashSet::new();
        for item in list.each().filter(|item| !seen.insert(item.value().text(field))) {
            self.add(item.field(field), format_args!("duplicate {field} {}", quote(item.text(field))));
        }
    }

    pub fn fractional_bytes(&mut self, owner: &Check<'_>, lists: &[&str], resources: &[&str]) {
        for resource in resources {
            for list in lists.iter().filter_map(|list| owner.present(list)) {
                let amount = list.key(resource);
                // The count of thousandths saturates for exabytes, which are whole.
                if matches!(quantity(&amount).milli_value(), milli if milli % 1000 != 0 && milli != i64::MAX) {
                    let shown = quote(amount.text(""));
                    self.add(amount, format_args!("fractional byte value {shown} is invalid, must be an integer"));
                }
            }
        }
    }

    fn container(&mut self, container: &Check<'_>, spec: &Value, annotations: &Check<'_>) {
        if let Some((key, _)) = SECCOMP.annotation(annotations, container).filter(|_| !container.has(SECCOMP.field)) {
            self.add(annotations.key(key), USE_SECCOMP_FIELD);
        }
        if self.of_template {
            self.texts.extend(app_armor(annotations, spec, container));
        }
        self.fractional_bytes(&container.field("resources"), &["limits", "requests"], &["memory", "ephemeral-storage"]);
        let mut seen = HashSet::new();
        for variable in container.field("env").each().filter(|variable| !seen.insert(variable.value().text("name"))) {
            let (name, value) = (variable.text("name"), variable.text("value"));
            let reference = format!("$({name})");
            let extends_previous = value.contains(&reference) && value != reference;
            if !extends_previous {
                let name = quote(name);
                self.add(
                    variable,
                    format_args!("hides previous definition of {name}, which may be dropped when using apply"),
                );
            }
        }
    }
}
