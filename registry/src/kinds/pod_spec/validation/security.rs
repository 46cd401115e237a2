//! The security contexts of a Pod and of its containers.

use std::ops::RangeInclusive;

use coracle_schema::{
    Tree,
    catalogue::core_v1::{SECCOMP_PROFILE, SECURITY_CONTEXT},
    check::Check,
    go_form,
};
use serde_json::Value;

use super::{formats, os, seen::Seen};
use crate::kinds::pod_spec::for_each_container;

/// The numbers of users and groups.
const IDS: RangeInclusive<i64> = 0..=i32::MAX as i64;
const PROFILE_TYPES: [&str; 3] = ["Localhost", "RuntimeDefault", "Unconfined"];
const MAX_APP_ARMOR_PROFILE_BYTES: usize = 4095;

/// Checks the security context of a spec.
pub fn pod_context(spec: &Check<'_>, old_spec: Option<&Value>) {
    let context = spec.field("securityContext");
    for name in ["fsGroup", "runAsUser", "runAsGroup"] {
        context.field(name).in_range(IDS);
    }
    context.field("supplementalGroups").for_each(|group| _ = group.in_range(IDS));
    if spec.flag("hostPID") && spec.flag("shareProcessNamespace") {
        let detail = "ShareProcessNamespace and HostPID cannot both be enabled";
        context.field("shareProcessNamespace").invalid_value(true, detail);
    }
    context.field("sysctls").if_present(|list| sysctls(list, spec));
    context.field("fsGroupChangePolicy").if_set().one_of(&["Always", "OnRootMismatch"]);
    context.field("seccompProfile").if_present(seccomp_profile);
    context.field("windowsOptions").if_present(os::windows_options);
    context.field("appArmorProfile").if_present(app_armor_profile);
    context.field("supplementalGroupsPolicy").if_set().one_of(&["Merge", "Strict"]);
    context.field("seLinuxChangePolicy").if_present(|policy| {
        // `MountOption` belongs to a feature that is off, but a spec that had any policy may change to it.
        let had_policy = old_spec.is_some_and(|old| old.has("securityContext.seLinuxChangePolicy"));
        policy.one_of(if had_policy { &["MountOption", "Recursive"] } else { &["Recursive"] });
    });
}

/// Checks the security context of a container in the given spec.
pub fn container_context(context: &Check<'_>, spec: &Value) {
    context.field("runAsUser").in_range(IDS);
    context.field("runAsGroup").in_range(IDS);
    context.field("procMount").if_present(|mount| {
        let is_allowed = mount.text("") != "Unmasked" || has_own_users(spec);
        mount.one_of(&["Default", "Unmasked"]).must(is_allowed, "`hostUsers` must be false to use `Unmasked`");
    });
    context.field("seccompProfile").if_present(seccomp_profile);
    if context.at("allowPrivilegeEscalation") == false {
        no_escalation(context);
    }
    context.field("windowsOptions").if_present(os::windows_options);
    context.field("appArmorProfile").if_present(app_armor_profile);
}

fn no_escalation(context: &Check<'_>) {
    let privileged = context.flag("privileged").then_some("`privileged` to true");
    let administrator = context.texts("capabilities.add").filter(|capability| *capability == "CAP_SYS_ADMIN");
    let mut shown = None;
    for conflict in privileged.into_iter().chain(administrator.map(|_| "`capabilities.Add` CAP_SYS_ADMIN")) {
        let shown = shown.get_or_insert_with(|| go_form::shown(context, &SECURITY_CONTEXT));
        if context.may_repeat(shown.len()) {
            context
                .invalid_shown_as(shown, format_args!("cannot set `allowPrivilegeEscalation` to false and {conflict}"));
        }
    }
}

fn has_own_users(spec: &Value) -> bool {
    spec.at("hostUsers") == false
}

/// A Pod with users of its own can share nothing else with its node.
pub fn user_namespace(spec: &Check<'_>) {
    const WHY: &str = "when `hostUsers` is false";
    if has_own_users(spec) {
        spec.field("hostNetwork").unset(WHY);
        spec.field("hostPID").named("HostPID").unset(WHY);
        spec.field("hostIPC").named("HostIPC").unset(WHY);
        for_each_container(spec, |container| _ = container.field("volumeDevices").unset(WHY));
    }
}

fn sysctls(sysctls: &Check<'_>, spec: &Value) {
    let mut seen = Seen::default();
    for sysctl in sysctls.each() {
        let (field, name) = (sysctl.field("name"), sysctl.value().text("name"));
        if field.passes(|name| _ = name.required().format(formats::sysctl_name)) && !seen.insert(name) {
            field.duplicate(name);
        }
        if let Some(shared) = host_field_that_shares(name).filter(|shared| spec.flag(shared)) {
            field.invalid(format_args!("may not be specified when '{shared}' is true"));
        }
    }
}

/// The field of a spec with which a kernel parameter would be the node's own.
fn host_field_that_shares(sysctl: &str) -> Option<&'static str> {
    let name = sysctl.split('*').next()?;
    // The first dot or slash tells which of the two separates the name's parts.
    let separator = name.chars().find(|c| matches!(c, '.' | '/'))?;
    match name.split_once(separator)? {
        ("net", _) => Some("hostNetwork"),
        ("fs", rest) if rest.strip_prefix("mqueue")?.starts_with(separator) => Some("hostIPC"),
        ("kernel", "msg" | "msgmax" | "msgmnb" | "msgmni" | "sem")
        | ("kernel", "shm" | "shm_rmid_forced" | "shmall" | "shmmax" | "shmmni") => Some("hostIPC"),
        _ => None,
    }
}

fn seccomp_profile(profile: &Check<'_>) {
    profile.field("type").required_because("type is required when seccompProfile is set").one_of(&PROFILE_TYPES);
    let file = profile.field("localhostProfile");
    match (profile.text("type"), file.as_str()) {
        ("Localhost", None) => file.missing("must be set when seccomp type is Localhost"),
        ("Localhost", Some(_)) => _ = file.format(formats::descending_path),
        (_, None) => {}
        (_, Some(_)) => {
            file.invalid_shown_as(
                go_form::shown(profile, &SECCOMP_PROFILE),
                "can only be set when seccomp type is Localhost",
            );
        }
    }
}

fn app_armor_profile(profile: &Check<'_>) {
    profile.field("type").required_because("type is required when appArmorProfile is set").one_of(&PROFILE_TYPES);
    let name = profile.field("localhostProfile");
    match (profile.text("type"), name.as_str()) {
        ("Localhost", text) => {
            name.required_because("must be set when AppArmor type is Localhost")
                .must(text.map(str::trim) == text, "must not be padded with whitespace")
                .max_bytes(MAX_APP_ARMOR_PROFILE_BYTES);
        }
        ("RuntimeDefault" | "Unconfined", Some(text)) => {
            name.invalid_as_json(text, "can only be set when AppArmor type is Localhost");
        }
        _ => {}
    }
}
