//! What depends on a Pod's operating system.

use coracle_schema::{Tree, check::Check, names};

use super::formats::complaints;
use crate::kinds::pod_spec::for_each_container;

/// The fields that the Pods of one operating system may not set.
struct Foreign {
    of_pod: &'static [&'static str],
    of_container_context: &'static [&'static str],
    why: &'static str,
}

const FOREIGN_TO_LINUX: Foreign = Foreign {
    of_pod: &["securityContext.windowsOptions"],
    of_container_context: &["windowsOptions"],
    why: "windows options cannot be set for a linux pod",
};

const FOREIGN_TO_WINDOWS: Foreign = Foreign {
    of_pod: &[
        "securityContext.appArmorProfile",
        "securityContext.seLinuxOptions",
        "hostUsers",
        "hostPID",
        "hostIPC",
        "securityContext.seccompProfile",
        "securityContext.fsGroup",
        "securityContext.fsGroupChangePolicy",
        "securityContext.sysctls",
        "shareProcessNamespace",
        "securityContext.runAsUser",
        "securityContext.runAsGroup",
        "securityContext.supplementalGroups",
        "securityContext.supplementalGroupsPolicy",
        "securityContext.seLinuxChangePolicy",
    ],
    of_container_context: &[
        "appArmorProfile",
        "seLinuxOptions",
        "seccompProfile",
        "capabilities",
        "readOnlyRootFilesystem",
        "privileged",
        "allowPrivilegeEscalation",
        "procMount",
        "runAsUser",
        "runAsGroup",
    ],
    why: "cannot be set for a windows pod",
};

/// Checks `os`, and that the spec sets nothing that belongs to the other system.
pub fn fields_fit_os(spec: &Check<'_>) {
    let Some(os) = spec.present("os") else { return };
    let foreign = match os.text("name") {
        "linux" => FOREIGN_TO_LINUX,
        "windows" => FOREIGN_TO_WINDOWS,
        "" => return os.field("name").missing(""),
        _ => return os.holding(os.at("name")).unsupported(&["linux", "windows"]),
    };
    let forbid = |place: &Check<'_>, fields: &[&str]| {
        fields.iter().filter_map(|path| place.present(path)).for_each(|field| field.forbidden(foreign.why));
    };
    forbid(spec, foreign.of_pod);
    for_each_container(spec, |container| forbid(&container.field("securityContext"), foreign.of_container_context));
}

/// Containers run as processes of a Windows node all together or not at all, and on the node's network.
pub fn host_process(spec: &Check<'_>) {
    const HOST_PROCESS: &str = "securityContext.windowsOptions.hostProcess";
    let of_pod = spec.at(HOST_PROCESS).as_bool();
    let (mut any, mut all) = (false, true);
    for_each_container(spec, |container| {
        let field = container.field(HOST_PROCESS);
        if let (Some(own), Some(of_pod)) = (field.as_bool(), of_pod) {
            field.must(
                own == of_pod,
                format_args!("pod hostProcess value must be identical if both are specified, was {of_pod}"),
            );
        }
        let is_host_process = field.as_bool().or(of_pod).unwrap_or_default();
        any |= is_host_process;
        all &= is_host_process;
    });
    if any && !all {
        let detail = "If pod contains any hostProcess containers then all containers must be HostProcess containers";
        spec.invalid_value("", detail);
    }
    if any && !spec.flag("hostNetwork") {
        let detail = "hostNetwork must be true if pod contains any hostProcess containers";
        spec.field("hostNetwork").invalid_value(false, detail);
    }
}

/// Checks the `windowsOptions` of a security context.
pub fn windows_options(options: &Check<'_>) {
    let formats: [(_, names::Format); 3] = [
        ("gmsaCredentialSpecName", names::dns_subdomain),
        ("gmsaCredentialSpec", credential_spec),
        ("runAsUserName", account_name),
    ];
    for (name, format) in formats {
        options.field(name).if_present(|field| {
            format(field.text("")).into_iter().for_each(|fault| field.invalid_as_json(field.text(""), fault));
        });
    }
}

fn credential_spec(text: &str) -> Vec<String> {
    complaints([
        (text.is_empty(), "gmsaCredentialSpec cannot be an empty string"),
        (text.len() > 64 * 1024, "gmsaCredentialSpec size must be under 64 KiB"),
    ])
}

/// `USER` or `DOMAIN\USER`.
fn account_name(text: &str) -> Vec<String> {
    let (domain, user) = text.split_once('\\').map_or((None, text), |(domain, user)| (Some(domain), user));
    let mut unreadable = complaints([
        (text.is_empty(), "runAsUserName cannot be an empty string"),
        (text.bytes().any(|byte| byte.is_ascii_control()), "runAsUserName cannot contain control characters"),
        (user.contains('\\'), "runAsUserName cannot contain more than one backslash"),
    ]);
    if !unreadable.is_empty() {
        unreadable.truncate(1);
        return unreadable;
    }
    complaints([
        (
            domain.is_some_and(|domain| domain.len() >= 256),
            "runAsUserName's Domain length must be under 256 characters",
        ),
        (!domain.is_none_or(is_domain), "runAsUserName's Domain doesn't match the NetBios nor the DNS format"),
        (user.is_empty(), "runAsUserName's User cannot be empty"),
        (user.len() > 104, "runAsUserName's User length must not be longer than 104 characters"),
        (
            !user.is_empty() && user.trim_matches(['.', ' ']).is_empty(),
            "runAsUserName's User cannot contain only periods or spaces",
        ),
        (
            user.contains(|c| r#""/:;|=,+*?<>@[]"#.contains(c)),
            r#"runAsUserName's User cannot contain the following characters: "/\:;|=,+*?<>@[]"#,
        ),
    ])
}

fn is_domain(text: &str) -> bool {
    let is_net_bios = (1..=15).contains(&text.chars().count())
        && !text.starts_with('.')
        && !text.contains(['/', ':', '*', '?', '"', '<', '>', '|']);
    is_net_bios || text.to_ascii_lowercase().split('.').all(|label| names::dns_label(label).is_empty())
}
