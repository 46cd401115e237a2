//! What the real server fills in and tidies while it reads a Pod or a template.

use coracle_schema::Tree;
use serde_json::{Value, json};

use super::{HOOKS, PROBES, change_containers, image, resources};

/// The permissions of the files in a volume that the kubelet writes.
const FILE_MODE: i64 = 0o644;

/// Annotations from before init containers were a field.
const RETIRED_ANNOTATIONS: [&str; 4] = [
    "pod.alpha.kubernetes.io/init-containers",
    "pod.alpha.kubernetes.io/init-container-statuses",
    "pod.beta.kubernetes.io/init-containers",
    "pod.beta.kubernetes.io/init-container-statuses",
];

/// Defaults anything with a Pod's `metadata` and `spec`. A Pod itself has further defaults.
pub fn template(template: &mut Value) {
    RETIRED_ANNOTATIONS.into_iter().for_each(|key| template.remove_entry("metadata.annotations", key));
    spec(template.make("spec"));
}

fn spec(spec: &mut Value) {
    spec.set_default("dnsPolicy", "ClusterFirst");
    spec.set_default("restartPolicy", "Always");
    spec.set_default("schedulerName", "default-scheduler");
    spec.set_default("securityContext", json!({}));
    spec.set_default("terminationGracePeriodSeconds", 30);
    service_account_alias(spec);
    spec.items_mut("volumes").iter_mut().for_each(volume);
    change_containers(spec, container);
    resources::round(spec, "overhead");
    resources::round_requirements(spec);
}

/// The field has an older name. Both show the same value, and the newer one wins.
fn service_account_alias(spec: &mut Value) {
    let (source, target) = match (spec.text("serviceAccountName"), spec.text("serviceAccount")) {
        (name, alias) if name == alias => return,
        ("", alias) => (alias, "serviceAccountName"),
        (name, _) => (name, "serviceAccount"),
    };
    spec.set(target, source.to_owned());
}

fn container(container: &mut Value) {
    if !container.has("imagePullPolicy") {
        let floats = image::follows_latest(container.text("image"));
        container.set("imagePullPolicy", if floats { "Always" } else { "IfNotPresent" });
    }
    container.set_default("terminationMessagePath", "/dev/termination-log");
    container.set_default("terminationMessagePolicy", "File");
    container.items_mut("ports").iter_mut().for_each(|port| port.set_default("protocol", "TCP"));
    for variable in container.items_mut("env") {
        within(variable, "valueFrom", field_reference);
    }
    resources::round_requirements(container);
    PROBES.into_iter().for_each(|path| within(container, path, probe));
    HOOKS.into_iter().for_each(|path| within(container, path, action));
}

fn probe(probe: &mut Value) {
    probe.set_default("timeoutSeconds", 1);
    probe.set_default("periodSeconds", 10);
    probe.set_default("successThreshold", 1);
    probe.set_default("failureThreshold", 3);
    action(probe);
}

fn action(action: &mut Value) {
    within(action, "grpc", |call| call.set_default("service", ""));
    within(action, "httpGet", |request| {
        request.set_default("path", "/");
        request.set_default("scheme", "HTTP");
    });
}

fn field_reference(owner: &mut Value) {
    within(owner, "fieldRef", |reference| reference.set_default("apiVersion", "v1"));
}

fn volume(volume: &mut Value) {
    if volume.entries("").all(|(field, _)| field == "name") {
        volume.set("emptyDir", json!({}));
    }
    for (kind, source) in volume.as_object_mut().into_iter().flatten() {
        volume_source(kind, source);
    }
}

/// Defaults one source of a volume, given the name of its field.
pub fn volume_source(kind: &str, source: &mut Value) {
    if matches!(kind, "configMap" | "downwardAPI" | "projected" | "secret") {
        source.set_default("defaultMode", FILE_MODE);
    }
    match kind {
        "azureDisk" => {
            source.set_if_missing("cachingMode", "ReadWrite");
            source.set_if_missing("fsType", "ext4");
            source.set_if_missing("kind", "Shared");
            source.set_default("readOnly", false);
        }
        "downwardAPI" => source.items_mut("items").iter_mut().for_each(field_reference),
        "ephemeral" => within(source, "volumeClaimTemplate.spec", |claim| {
            claim.set_if_missing("volumeMode", "Filesystem");
            resources::round_requirements(claim);
        }),
        "hostPath" => source.set_default("type", ""),
        "iscsi" => source.set_default("iscsiInterface", "default"),
        "projected" => {
            for projection in source.items_mut("sources") {
                projection.items_mut("downwardAPI.items").iter_mut().for_each(field_reference);
                within(projection, "serviceAccountToken", |token| token.set_default("expirationSeconds", 3600));
            }
        }
        "rbd" => {
            source.set_default("pool", "rbd");
            source.set_default("user", "admin");
            source.set_default("keyring", "/etc/ceph/keyring");
        }
        "scaleIO" => {
            source.set_default("storageMode", "ThinProvisioned");
            source.set_default("fsType", "xfs");
        }
        _ => {}
    }
}

fn within(owner: &mut Value, path: &str, defaults: impl FnOnce(&mut Value)) {
    if let Some(part) = owner.at_mut(path) {
        defaults(part);
    }
}
