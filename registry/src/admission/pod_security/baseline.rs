//! The controls of the baseline level, which bar the known ways out of a container.

use std::collections::BTreeSet;

use coracle_schema::{Tree, go::quote};
use serde_json::Value;

use super::controls::{Culprits, Pod, Violation, counted, listed, quoted, search, violation};
use crate::kinds::pod_spec::{
    HOOKS, PROBES, containers,
    profiles::{APP_ARMOR, POD_SECCOMP_ANNOTATION, ProfileKind, SECCOMP},
};

const DEFAULT_CAPABILITIES: [&str; 13] = [
    "AUDIT_WRITE",
    "CHOWN",
    "DAC_OVERRIDE",
    "FOWNER",
    "FSETID",
    "KILL",
    "MKNOD",
    "NET_BIND_SERVICE",
    "SETFCAP",
    "SETGID",
    "SETPCAP",
    "SETUID",
    "SYS_CHROOT",
];

/// Each allowed SELinux type, with the minor version that first allowed it.
const SE_LINUX_TYPES: [(&str, i64); 5] =
    [("", 0), ("container_t", 0), ("container_init_t", 0), ("container_kvm_t", 0), ("container_engine_t", 31)];

/// Each allowed sysctl, with the minor version that first allowed it.
const SAFE_SYSCTLS: [(&str, i64); 12] = [
    ("kernel.shm_rmid_forced", 0),
    ("net.ipv4.ip_local_port_range", 0),
    ("net.ipv4.ip_local_reserved_ports", 27),
    ("net.ipv4.ip_unprivileged_port_start", 0),
    ("net.ipv4.ping_group_range", 0),
    ("net.ipv4.tcp_fin_timeout", 29),
    ("net.ipv4.tcp_keepalive_intvl", 29),
    ("net.ipv4.tcp_keepalive_probes", 29),
    ("net.ipv4.tcp_keepalive_time", 29),
    ("net.ipv4.tcp_rmem", 32),
    ("net.ipv4.tcp_syncookies", 0),
    ("net.ipv4.tcp_wmem", 32),
];

fn is_allowed(name: &str, allowed: &[(&str, i64)], pod: Pod<'_>) -> bool {
    allowed.iter().any(|&(allowed, since)| allowed == name && pod.version.reaches(since))
}

/// The type of a profile that confines nothing.
fn lax_type(profile: &Value) -> Option<&str> {
    profile.at("type").as_str().filter(|name| !matches!(*name, "RuntimeDefault" | "Localhost"))
}

/// Those of some annotations that name no confining profile, as `key="value"`.
fn lax_annotations<'a>(kind: ProfileKind, annotations: impl Iterator<Item = (&'a str, &'a str)>) -> BTreeSet<String> {
    let is_lax = |value| kind.profile(value).is_none_or(|profile| lax_type(&profile).is_some());
    annotations.filter(|(_, value)| is_lax(value)).map(|(key, value)| format!("{key}={}", quote(value))).collect()
}

pub(super) fn app_armor(pod: Pod<'_>) -> Option<Violation> {
    let annotations = pod.annotations.entries("").map(|(key, value)| (key, value.text("")));
    let annotations = annotations.filter(|(key, value)| key.starts_with(APP_ARMOR.prefix) && !value.is_empty());
    let annotations = lax_annotations(APP_ARMOR, annotations);
    let (in_fields, types) = pod.contexts_with(|context| lax_type(context.at("appArmorProfile"))).unzip();
    let in_annotations = (!annotations.is_empty()).then(|| counted("annotation", annotations.len()));
    let who = in_fields.into_iter().chain(in_annotations).reduce(|first, second| format!("{first} and {second}"))?;
    let values: Vec<_> = types.into_iter().flatten().chain(annotations.iter().map(String::as_str)).collect();
    let reason = if values.len() == 1 { "forbidden AppArmor profile" } else { "forbidden AppArmor profiles" };
    violation(reason, format_args!("{who} must not set AppArmor profile type to {}", quoted(values)))
}

pub(super) fn capabilities(pod: Pod<'_>) -> Option<Violation> {
    violation("non-default capabilities", capabilities_beyond(pod, &DEFAULT_CAPABILITIES)?)
}

/// The complaint about the containers that add other capabilities than these.
pub(super) fn capabilities_beyond(pod: Pod<'_>, allowed: &[&str]) -> Option<String> {
    let (who, added) = pod.containers_with(|container| {
        container.texts("securityContext.capabilities.add").filter(|name| !allowed.contains(name))
    })?;
    Some(format!("{who} must not include {} in securityContext.capabilities.add", quoted(added)))
}

pub(super) fn host_namespaces(pod: Pod<'_>) -> Option<Violation> {
    let shared = ["hostNetwork", "hostPID", "hostIPC"].into_iter().filter(|field| pod.spec.flag(field));
    let detail = listed(shared.map(|field| format!("{field}=true")));
    violation("host namespaces", Some(detail).filter(|detail| !detail.is_empty())?)
}

pub(super) fn host_paths(pod: Pod<'_>) -> Option<Violation> {
    let (volumes, _) = search("volume", pod.spec.items("volumes"), |volume| volume.has("hostPath").then_some(()))?;
    violation("hostPath volumes", volumes)
}

pub(super) fn host_ports(pod: Pod<'_>) -> Option<Violation> {
    // The real server sorts them as text.
    let (who, ports) = pod.containers_with(|container| {
        container.items("ports").iter().filter_map(|port| port.get("hostPort")).map(Value::to_string)
    })?;
    violation("hostPort", format_args!("{} {}", who.using("hostPort", ports.len()), listed(&ports)))
}

pub(super) fn probe_hosts(pod: Pod<'_>) -> Option<Violation> {
    const REASON: &str = "probe or lifecycle host";
    let (mut who, hosts): (Culprits<'_>, _) = pod.containers_with(|container| {
        let actions = PROBES.into_iter().chain(HOOKS).map(|path| container.at(path));
        actions.flat_map(|action| [action.at("httpGet.host"), action.at("tcpSocket.host")]).filter_map(Value::as_str)
    })?;
    who.names.sort_unstable();
    violation(REASON, format_args!("{} {}", who.using(REASON, hosts.len()), quoted(&hosts)))
}

pub(super) fn privileged(pod: Pod<'_>) -> Option<Violation> {
    let who = pod.containers_that(|container| container.flag("securityContext.privileged"))?;
    violation("privileged", format_args!("{who} must not set securityContext.privileged=true"))
}

pub(super) fn proc_mount(pod: Pod<'_>) -> Option<Violation> {
    let (who, types) = pod.containers_with(|container| {
        container.at("securityContext.procMount").as_str().filter(|name| *name != "Default")
    })?;
    violation("procMount", format_args!("{who} must not set securityContext.procMount to {}", quoted(types)))
}

pub(super) fn se_linux(pod: Pod<'_>) -> Option<Violation> {
    let (who, found) = pod.contexts_with(|context| {
        context.entries("seLinuxOptions").map(|(option, value)| (option, value.text(""))).filter(|&(option, value)| {
            matches!(option, "user" | "role") || option == "type" && !is_allowed(value, &SE_LINUX_TYPES, pod)
        })
    })?;
    let values = |wanted| found.iter().filter(move |(option, _)| *option == wanted).map(|(_, value)| value);
    let faults = ["type", "user", "role"].into_iter().filter_map(|option| match (option, values(option).count()) {
        (_, 0) => None,
        ("type", count) => Some(format!("{} {}", counted(option, count), quoted(values(option)))),
        _ => Some(format!("{option} may not be set")),
    });
    let faults = faults.collect::<Vec<_>>().join("; ");
    violation("seLinuxOptions", format_args!("{who} set forbidden securityContext.seLinuxOptions: {faults}"))
}

pub(super) fn seccomp_annotations(pod: Pod<'_>) -> Option<Violation> {
    let of_pod = pod.annotations.get(POD_SECCOMP_ANNOTATION).map(|value| (POD_SECCOMP_ANNOTATION, value.text("")));
    let of_containers = containers(pod.spec).filter_map(|container| SECCOMP.annotation(pod.annotations, container));
    let lax = Some(lax_annotations(SECCOMP, of_containers.chain(of_pod))).filter(|lax| !lax.is_empty())?;
    violation("seccompProfile", format_args!("forbidden {} {}", counted("annotation", lax.len()), listed(&lax)))
}

pub(super) fn seccomp(pod: Pod<'_>) -> Option<Violation> {
    let (who, types) = pod.contexts_with(|context| lax_type(context.at("seccompProfile")))?;
    violation(
        "seccompProfile",
        format_args!("{who} must not set securityContext.seccompProfile.type to {}", quoted(types)),
    )
}

pub(super) fn sysctls(pod: Pod<'_>) -> Option<Violation> {
    let names = pod.spec.items("securityContext.sysctls").iter().map(|sysctl| sysctl.text("name"));
    let detail = listed(names.filter(|name| !is_allowed(name, &SAFE_SYSCTLS, pod)));
    violation("forbidden sysctls", Some(detail).filter(|detail| !detail.is_empty())?)
}

pub(super) fn host_process(pod: Pod<'_>) -> Option<Violation> {
    let who = pod.contexts_that(|context| context.flag("windowsOptions.hostProcess"))?;
    violation("hostProcess", format_args!("{who} must not set securityContext.windowsOptions.hostProcess=true"))
}
