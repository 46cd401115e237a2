//! The controls that the restricted level adds, which make a Pod give up what it does not need.

use coracle_schema::Tree;

use super::{
    baseline,
    controls::{Pod, Violation, quoted, search, violation},
};
use crate::kinds::pod_spec::profiles::SECCOMP;

const ALLOWED_VOLUME_TYPES: [&str; 9] = [
    "configMap",
    "csi",
    "downwardAPI",
    "emptyDir",
    "ephemeral",
    "image",
    "persistentVolumeClaim",
    "projected",
    "secret",
];

pub(super) fn privilege_escalation(pod: Pod<'_>) -> Option<Violation> {
    let who = pod.containers_that(|container| container.at("securityContext.allowPrivilegeEscalation") != false)?;
    violation(
        "allowPrivilegeEscalation != false",
        format_args!("{who} must set securityContext.allowPrivilegeEscalation=false"),
    )
}

pub(super) fn capabilities(pod: Pod<'_>) -> Option<Violation> {
    let keeping = pod
        .containers_that(|container| !container.texts("securityContext.capabilities.drop").any(|name| name == "ALL"));
    let keeping = keeping.map(|who| format!(r#"{who} must set securityContext.capabilities.drop=["ALL"]"#));
    let adding = baseline::capabilities_beyond(pod, &["NET_BIND_SERVICE"]);
    violation(
        "unrestricted capabilities",
        keeping.into_iter().chain(adding).reduce(|first, second| format!("{first}; {second}"))?,
    )
}

pub(super) fn volume_types(pod: Pod<'_>) -> Option<Violation> {
    let (volumes, types) = search("volume", pod.spec.items("volumes"), |volume| {
        volume
            .entries("")
            .map(|(field, _)| field)
            .find(|field| *field != "name" && !ALLOWED_VOLUME_TYPES.contains(field))
    })?;
    let volumes = volumes.using("restricted volume type", types.len());
    violation("restricted volume types", format_args!("{volumes} {}", quoted(types)))
}

pub(super) fn run_as_non_root(pod: Pod<'_>) -> Option<Violation> {
    const FIELD: &str = "securityContext.runAsNonRoot";
    let detail = match pod.contexts_that(|context| context.at("runAsNonRoot") == false) {
        Some(who) => format!("{who} must not set {FIELD}=false"),
        None => format!("pod or {} must set {FIELD}=true", pod.containers_without(FIELD)?),
    };
    violation("runAsNonRoot != true", detail)
}

pub(super) fn run_as_user(pod: Pod<'_>) -> Option<Violation> {
    let who = pod.contexts_that(|context| context.at("runAsUser") == 0)?;
    violation("runAsUser=0", format_args!("{who} must not set runAsUser=0"))
}

pub(super) fn seccomp(pod: Pod<'_>) -> Option<Violation> {
    baseline::seccomp(pod).or_else(|| {
        let (who, field) = (pod.containers_without(SECCOMP.field)?, SECCOMP.field);
        violation(
            "seccompProfile",
            format_args!(r#"pod or {who} must set {field}.type to "RuntimeDefault" or "Localhost""#),
        )
    })
}
