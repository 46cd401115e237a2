//! The places that a PersistentVolume can come from. Most are checked as they are in a Pod.

use coracle_schema::{Tree, catalogue::core_v1::PERSISTENT_VOLUME_SPEC, check::Check, names};
use serde_json::Value;

use crate::kinds::{
    pod_spec::validation::{
        formats,
        volume_sources::{SOURCES, driver_name, require},
    },
    spec_diff,
};

/// Every source, in the order in which the real server looks for one.
const KINDS: [&str; 22] = [
    "hostPath",
    "gcePersistentDisk",
    "awsElasticBlockStore",
    "glusterfs",
    "flocker",
    "nfs",
    "rbd",
    "quobyte",
    "cephfs",
    "iscsi",
    "cinder",
    "fc",
    "flexVolume",
    "azureFile",
    "vsphereVolume",
    "photonPersistentDisk",
    "portworxVolume",
    "azureDisk",
    "scaleIO",
    "local",
    "storageos",
    "csi",
];
const WITHOUT_MOUNT_OPTIONS: [&str; 9] =
    ["csi", "fc", "flexVolume", "flocker", "hostPath", "local", "portworxVolume", "scaleIO", "storageos"];

/// Whether the annotation that came before `mountOptions` applies to a spec's source.
pub(super) fn takes_mount_options(spec: &Value) -> bool {
    KINDS.iter().any(|kind| spec.has(kind) && !WITHOUT_MOUNT_OPTIONS.contains(kind))
}

/// Checks the source of the named volume, and refuses any other.
pub(super) fn exactly_one(spec: &Check<'_>, volume: &str) {
    for (position, kind) in KINDS.into_iter().filter(|kind| spec.has(kind)).enumerate() {
        // The real server lets a flexVolume stand beside another source.
        if position == 0 || kind == "flexVolume" {
            source(spec, kind, volume);
        } else {
            spec.field(if kind == "cephfs" { "cephFS" } else { kind })
                .forbidden("may not specify more than 1 volume type");
        }
    }
    if !KINDS.iter().any(|kind| spec.has(kind)) {
        spec.missing("must specify a volume type");
    }
    let policy = spec.field("persistentVolumeReclaimPolicy");
    let is_root = |path: &str| path.starts_with('/') && path.split('/').all(|step| matches!(step, "" | "." | ".."));
    if policy.text("") == "Recycle" && is_root(spec.text("hostPath.path")) {
        policy.forbidden("may not be 'recycle' for a hostPath mount of '/'");
    }
}

/// A source stays as it is, but for gaining the Secret with which it is expanded.
pub(super) fn immutable(spec: &Check<'_>, old: &Value) {
    const EXPANSION_SECRET: &str = "csi.controllerExpandSecretRef";
    let [mut now, before] = [spec.value(), old].map(|spec| {
        spec.entries("")
            .filter(|(kind, _)| KINDS.contains(kind))
            .map(|(kind, source)| (kind, source.clone()))
            .collect::<Value>()
    });
    if !before.has(EXPANSION_SECRET) {
        now.remove(EXPANSION_SECRET);
    }
    if now != before {
        let diff = spec_diff::unified(&before, &now, &PERSISTENT_VOLUME_SPEC);
        spec.field("persistentvolumesource")
            .forbidden(format_args!("spec.persistentvolumesource is immutable after creation\n{diff}"));
    }
}

fn source(spec: &Check<'_>, kind: &str, volume: &str) {
    let source = if kind == "gcePersistentDisk" { spec.field(kind).named("persistentDisk") } else { spec.field(kind) };
    match (kind, SOURCES.iter().find(|(in_pod, _)| *in_pod == kind)) {
        ("csi", _) => csi(&source),
        ("iscsi", _) => iscsi(&source, volume),
        (_, Some((_, as_in_a_pod))) => as_in_a_pod(&source),
        (_, None) => _ = source.field("path").required().format(formats::forward_path),
    }
    match kind {
        "azureFile" => _ = source.field("secretNamespace").if_set().required(),
        "cinder" | "storageos" => _ = source.field("secretRef").if_present(|secret| require(secret, &["namespace"])),
        "glusterfs" => {
            let namespace = source.field("endpointsNamespace").if_set();
            namespace.must(
                !namespace.text("").is_empty(),
                "if the endpointnamespace is set, it must be a valid namespace name",
            );
            namespace.optional().format(names::dns_label);
        }
        "local" if !spec.has("nodeAffinity") => {
            spec.field("nodeAffinity").missing("Local volume requires node affinity")
        }
        _ => {}
    }
}

fn iscsi(source: &Check<'_>, volume: &str) {
    let name = |text: &str| formats::complaints([(!formats::iscsi_name(text).is_empty(), "must be valid format")]);
    let portal = source.field("targetPortal").required();
    if source.has("initiatorName") && volume.len() + portal.text("").len() >= 64 {
        source.field("targetportal").invalid_value(
            portal.text(""),
            "Total length of <volume name>:<iscsi.targetPortal> must be under 64 characters if iscsi.initiatorName is specified.",
        );
    }
    source.field("iqn").required().format(name);
    source.field("lun").in_range(0..=255);
    match source.present("secretRef") {
        Some(secret) => require(&secret, &["name"]),
        None => source
            .field("secretRef")
            .when(source.flag("chapAuthDiscovery") || source.flag("chapAuthSession"))
            .missing(""),
    }
    source.field("initiatorName").named("initiatorname").if_set().format(name);
}

fn csi(source: &Check<'_>) {
    driver_name(&source.field("driver"));
    source.field("volumeHandle").required();
    for name in
        ["controllerPublishSecretRef", "controllerExpandSecretRef", "nodePublishSecretRef", "nodeExpandSecretRef"]
    {
        source.field(name).if_present(|secret| {
            secret.field("name").required().format(names::dns_subdomain);
            secret.field("namespace").required().format(names::dns_label);
        });
    }
}
