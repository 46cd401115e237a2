//! Which controls make up each standard, and the terms in which they report.

use std::{collections::BTreeSet, fmt};

use coracle_schema::Tree;
use serde_json::Value;

use super::{
    baseline,
    policy::{Level, Standard, Version},
    restricted,
};
use crate::kinds::pod_spec::{containers, is_windows};

/// One way in which a Pod breaks a standard.
pub(super) struct Violation {
    pub reason: &'static str,
    pub detail: String,
}

/// A Pod or a template, as one release's controls see it.
#[derive(Clone, Copy)]
pub(super) struct Pod<'a> {
    pub annotations: &'a Value,
    pub spec: &'a Value,
    pub version: Version,
}

type Control = fn(Pod<'_>) -> Option<Violation>;

/// Every violation of a standard, in the order in which the real server lists them.
pub(super) fn violations(pod: &Value, Standard { level, version }: Standard) -> impl Iterator<Item = Violation> {
    let pod = Pod { annotations: pod.at("metadata.annotations"), spec: pod.at("spec"), version };
    let baseline_since = |minor| level >= Level::Baseline && version.reaches(minor);
    let restricted_since = |minor| level == Level::Restricted && version.reaches(minor);
    let restricted_for_linux_since = |minor| restricted_since(minor) && !(version.reaches(25) && is_windows(pod.spec));
    let baseline = baseline_since(0);
    // Where both levels have a control for the same field, the stricter one speaks alone.
    let controls: [(bool, Control); _] = [
        (baseline, baseline::app_armor),
        (baseline && !restricted_since(22), baseline::capabilities),
        (baseline, baseline::host_namespaces),
        (baseline && !restricted_since(0), baseline::host_paths),
        (baseline, baseline::host_ports),
        (baseline_since(34), baseline::probe_hosts),
        (baseline, baseline::privileged),
        (baseline, baseline::proc_mount),
        (baseline, baseline::se_linux),
        (baseline && !baseline_since(19), baseline::seccomp_annotations),
        (baseline_since(19) && !restricted_since(19), baseline::seccomp),
        (baseline, baseline::sysctls),
        (baseline, baseline::host_process),
        (restricted_for_linux_since(8), restricted::privilege_escalation),
        (restricted_for_linux_since(22), restricted::capabilities),
        (restricted_since(0), restricted::volume_types),
        (restricted_since(0), restricted::run_as_non_root),
        (restricted_since(23), restricted::run_as_user),
        (restricted_for_linux_since(19), restricted::seccomp),
    ];
    controls.into_iter().filter(|(applies, _)| *applies).filter_map(move |(_, control)| control(pod))
}

impl<'a> Pod<'a> {
    /// The containers in which `find` finds anything, and all that it finds.
    pub fn containers_with<T: Ord, F: IntoIterator<Item = T>>(
        self,
        find: impl Fn(&'a Value) -> F,
    ) -> Option<(Culprits<'a>, BTreeSet<T>)> {
        search("container", containers(self.spec), find)
    }

    /// The containers that meet a condition.
    pub fn containers_that(self, is_culprit: impl Fn(&'a Value) -> bool) -> Option<Culprits<'a>> {
        self.containers_with(|container| is_culprit(container).then_some(())).map(|(culprits, _)| culprits)
    }

    /// Who has a security context in which `find` finds anything, as in `pod and container "app"`, and all that it finds.
    pub fn contexts_with<T: Ord, F: IntoIterator<Item = T>>(
        self,
        find: impl Fn(&'a Value) -> F,
    ) -> Option<(String, BTreeSet<T>)> {
        let in_context = |owner: &'a Value| find(owner.at("securityContext"));
        let mut in_pod: BTreeSet<_> = in_context(self.spec).into_iter().collect();
        match self.containers_with(in_context) {
            None => (!in_pod.is_empty()).then(|| ("pod".into(), in_pod)),
            Some((culprits, found)) if in_pod.is_empty() => Some((culprits.to_string(), found)),
            Some((culprits, found)) => {
                in_pod.extend(found);
                Some((format!("pod and {culprits}"), in_pod))
            }
        }
    }

    /// Who has a security context that meets a condition.
    pub fn contexts_that(self, is_culprit: impl Fn(&'a Value) -> bool) -> Option<String> {
        self.contexts_with(|context| is_culprit(context).then_some(())).map(|(who, _)| who)
    }

    /// The containers for which neither they nor the Pod set a field.
    pub fn containers_without(self, path: &str) -> Option<Culprits<'a>> {
        self.containers_that(|container| !container.has(path) && !self.spec.has(path))
    }
}

/// The named items in which `find` finds anything, and all that it finds.
pub(super) fn search<'a, T: Ord, F: IntoIterator<Item = T>>(
    noun: &'static str,
    items: impl IntoIterator<Item = &'a Value>,
    find: impl Fn(&'a Value) -> F,
) -> Option<(Culprits<'a>, BTreeSet<T>)> {
    let (mut names, mut all_found) = (Vec::new(), BTreeSet::new());
    for item in items {
        let mut found = find(item).into_iter().peekable();
        if found.peek().is_some() {
            names.push(item.text("name"));
            all_found.extend(found);
        }
    }
    (!names.is_empty()).then_some((Culprits { noun, names }, all_found))
}

/// Containers or volumes at fault. They display as `containers "a", "b"`.
pub(super) struct Culprits<'a> {
    noun: &'static str,
    pub names: Vec<&'a str>,
}

impl Culprits<'_> {
    /// As in `container "a" uses hostPorts`, given the number of things that they use.
    pub fn using(&self, noun: &str, count: usize) -> String {
        format!("{self} {} {}", if self.names.len() == 1 { "uses" } else { "use" }, counted(noun, count))
    }
}

impl fmt::Display for Culprits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", counted(self.noun, self.names.len()), quoted(&self.names))
    }
}

pub(super) fn violation(reason: &'static str, detail: impl fmt::Display) -> Option<Violation> {
    Some(Violation { reason, detail: detail.to_string() })
}

/// A noun in the singular or the plural.
pub(super) fn counted(noun: &str, count: usize) -> String {
    if count == 1 { noun.into() } else { format!("{noun}s") }
}

/// Items with commas between them.
pub(super) fn listed(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Items in quotes, with commas between them. The real server escapes nothing here.
pub(super) fn quoted(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    listed(items.into_iter().map(|item| format!("\"{item}\"")))
}
