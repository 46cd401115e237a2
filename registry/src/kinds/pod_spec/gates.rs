//! The fields of a Pod's spec that the real server drops, since their feature gates are off by default.

use std::collections::HashSet;

use coracle_schema::{Tree, tree::is_zero};
use serde_json::Value;

use super::{CONTAINER_LISTS, change_containers, is_sidecar};

/// Drops the gated fields from a spec.
pub fn drop_disabled(spec: &mut Value) {
    spec.remove("hostnameOverride");
    for projection in spec.items_mut("volumes").iter_mut().flat_map(|volume| volume.items_mut("projected.sources")) {
        projection.remove("clusterTrustBundle");
        projection.remove("podCertificate");
    }
    drop_image_volumes(spec);
    for list in CONTAINER_LISTS {
        for container in spec.items_mut(list) {
            if list != "initContainers" || !is_sidecar(container) {
                container.remove("restartPolicy");
            }
            container.remove("restartPolicyRules");
            container.items_mut("env").iter_mut().for_each(|variable| _ = variable.remove("valueFrom.fileKeyRef"));
            if container.remove("lifecycle.stopSignal").is_some() && is_zero(container.at("lifecycle")) {
                container.remove("lifecycle");
            }
        }
    }
}

fn drop_image_volumes(spec: &mut Value) {
    let images = spec.items("volumes").iter().filter(|volume| volume.has("image"));
    let names: HashSet<_> = images.map(|volume| volume.text("name").to_owned()).collect();
    if !names.is_empty() {
        spec.retain("volumes", |volume| !volume.has("image"));
        change_containers(spec, |container| {
            container.retain("volumeMounts", |mount| !names.contains(mount.text("name")));
        });
    }
}
