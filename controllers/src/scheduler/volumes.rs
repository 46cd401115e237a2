//! What a Pod's PersistentVolumeClaims mean for where it goes.

use coracle_registry::Record;
use coracle_schema::{Result, go::quote};
use serde::Deserialize;

use crate::{
    placement::{Demands, NodeSelector},
    resources::{PERSISTENT_VOLUME_CLAIMS, PERSISTENT_VOLUMES, STORAGE_CLASSES},
    runtime::Context,
    volumes::SELECTED_NODE,
};

#[derive(Clone, Default)]
pub struct Volumes {
    /// Where each bound volume can be reached.
    pub reach: Vec<NodeSelector>,
    /// The claims that are bound once their first Pod has a node.
    deferred: Vec<Record>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct View {
    spec: Spec,
    volume_binding_mode: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    volume_name: String,
    storage_class_name: String,
    node_affinity: Option<NodeAffinity>,
}

#[derive(Deserialize)]
struct NodeAffinity {
    required: NodeSelector,
}

impl Volumes {
    /// The error says why the Pod can go nowhere yet.
    pub fn of(pod: &Demands, context: &Context) -> Result<Self, String> {
        let read = |record: &Record| record.view::<View>().unwrap_or_default();
        let mut volumes = Self::default();
        for name in &pod.claims {
            let fault = |what| format!("persistentvolumeclaim {} {what}", quote(name));
            let claim = context.get(&PERSISTENT_VOLUME_CLAIMS.key(pod.key.namespace(), name));
            let claim = claim.ok_or_else(|| fault("not found"))?;
            if claim.is_deleting() {
                return Err(fault("is being deleted"));
            }
            let spec = read(&claim).spec;
            let class = context.get(&STORAGE_CLASSES.key("", &spec.storage_class_name));
            if let Some(volume) = context.get(&PERSISTENT_VOLUMES.key("", &spec.volume_name)) {
                volumes.reach.extend(read(&volume).spec.node_affinity.map(|affinity| affinity.required));
            } else if class.is_some_and(|class| read(&class).volume_binding_mode == "WaitForFirstConsumer") {
                volumes.deferred.push(claim);
            } else {
                return Err("pod has unbound immediate PersistentVolumeClaims".into());
            }
        }
        Ok(volumes)
    }

    /// Tells the claims that wait for a Pod which node it goes to.
    pub async fn select_node(&self, node: &str, context: &Context) -> Result<()> {
        for claim in &self.deferred {
            context.update(claim, |claim| claim.set_annotation(SELECTED_NODE, node)).await?;
        }
        Ok(())
    }
}
