//! The flags that are lists of things to turn on and off: feature gates, API versions and admission plugins.

use std::collections::BTreeMap;

use coracle_registry::kinds;

use super::{Result, unsupported};
use crate::cli::go_flags::truth;

/// A line of `NAME=BOOL` for each gate, from `cargo xtask ready-made`.
const GATES: &str = include_str!("feature_gates.txt");

/// The server keeps objects of its own in these.
const NEEDED_VERSIONS: &str = "v1 apiextensions.k8s.io/v1 apiregistration.k8s.io/v1 discovery.k8s.io/v1 \
    flowcontrol.apiserver.k8s.io/v1 networking.k8s.io/v1 rbac.authorization.k8s.io/v1 scheduling.k8s.io/v1";

/// The plugins that are on by default.
const PLUGINS: &str = "CertificateApproval CertificateSigning CertificateSubjectRestriction DefaultIngressClass \
    DefaultStorageClass DefaultTolerationSeconds LimitRanger MutatingAdmissionWebhook NamespaceLifecycle \
    PersistentVolumeClaimResize PodSecurity Priority ResourceQuota RuntimeClass ServiceAccount \
    StorageObjectInUseProtection TaintNodesByCondition ValidatingAdmissionPolicy ValidatingAdmissionWebhook";
/// These admit everything, the last three because their feature gates are off.
const IDLE_PLUGINS: &str = "AlwaysAdmit ClusterTrustBundleAttest MutatingAdmissionPolicy PodTopologyLabels";
/// These are off by default, and Coracle does not have them.
const ABSENT_PLUGINS: &str = "AlwaysDeny AlwaysPullImages DenyServiceExternalIPs EventRateLimit \
    ExtendedResourceToleration ImagePolicyWebhook LimitPodHardAntiAffinityTopology NamespaceAutoProvision \
    NamespaceExists NodeRestriction OwnerReferencesPermissionEnforcement PodNodeSelector PodTolerationRestriction";

pub fn check_gates(entries: &[String]) -> Result<()> {
    for entry in given(entries) {
        let refuse = |why| unsupported("feature-gates", entry, why);
        let (name, is_on) = switch(entry.trim_start_matches("kube:")).ok_or_else(|| refuse("write it as GATE=BOOL"))?;
        match GATES.lines().filter_map(switch).find(|(gate, _)| *gate == name) {
            None => return Err(refuse("Kubernetes 1.34 has no such gate")),
            // Whatever AllBeta says, it overrides the defaults of others.
            Some((_, default)) if is_on == default && name != "AllBeta" => {}
            Some(_) => return Err(refuse("Coracle has every gate at its default")),
        }
    }
    Ok(())
}

pub fn unserved_versions(entries: &[String]) -> Result<Vec<String>> {
    let mut wanted = BTreeMap::new();
    for entry in given(entries) {
        let (name, is_on) =
            switch(entry).ok_or_else(|| unsupported("runtime-config", entry, "write it as API=BOOL"))?;
        wanted.insert(if matches!(name, "api/v1" | "/v1") { "v1" } else { name }, is_on);
    }
    let mut unserved = Vec::new();
    for (name, is_on) in wanted {
        let refuse = |why| Err(unsupported("runtime-config", format_args!("{name}={is_on}"), why));
        let is_served = name == "api/ga" || kinds::built_in().group_version(name).is_some();
        match (is_served, is_on) {
            (true, true) => {}
            (false, true) => return refuse("Coracle has only the versions that are on by default"),
            _ if matches!(name, "api/all" | "api/ga") || is_among(name, NEEDED_VERSIONS) => {
                return refuse("the server itself needs it");
            }
            _ if name.matches('/').count() != 1 => return refuse("only a whole GROUP/VERSION can be turned off"),
            (true, false) => unserved.push(name.into()),
            (false, false) => {}
        }
    }
    Ok(unserved)
}

pub fn admission(enabled: &[String], disabled: &[String]) -> Result<BTreeMap<String, bool>> {
    const UNKNOWN: &str = "Kubernetes 1.34 has no such plugin";
    let has = |name: &str| is_among(name, PLUGINS) || is_among(name, IDLE_PLUGINS);
    if let Some(name) = given(enabled).find(|name| !has(name)) {
        let why = if is_among(name, ABSENT_PLUGINS) { "Coracle has only the default plugins" } else { UNKNOWN };
        return Err(unsupported("enable-admission-plugins", name, why));
    }
    // The builder would turn this one off, since its controller does not run.
    let mut choices = BTreeMap::from([("ServiceAccount".to_owned(), true)]);
    for name in given(disabled) {
        if !has(name) && !is_among(name, ABSENT_PLUGINS) {
            return Err(unsupported("disable-admission-plugins", name, UNKNOWN));
        }
        if given(enabled).any(|enabled| enabled == name) {
            return Err(unsupported("disable-admission-plugins", name, "it is enabled too"));
        }
        choices.insert(name.into(), false);
    }
    Ok(choices)
}

fn given(entries: &[String]) -> impl Iterator<Item = &str> {
    entries.iter().map(|entry| entry.trim()).filter(|entry| !entry.is_empty())
}

/// Reads `NAME=BOOL`. A name alone is on.
fn switch(entry: &str) -> Option<(&str, bool)> {
    let (name, value) = entry.split_once('=').unwrap_or((entry, "true"));
    Some((name.trim(), truth(value.trim())? == "true"))
}

fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|other| other == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A step is named after its type, so a new name for that would leave its plugin on.
    #[test]
    fn each_plugin_but_quota_is_a_step() {
        let steps = coracle_registry::admission::built_in();
        let without_step = PLUGINS.split_whitespace().filter(|plugin| steps.iter().all(|step| step.name() != *plugin));
        assert_eq!(without_step.collect::<Vec<_>>(), ["ResourceQuota"]);
    }
}
