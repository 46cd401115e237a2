//! The ConfigMaps, Secrets and claims that a Pod cannot start without.

use std::collections::{HashMap, HashSet};

use coracle_registry::{ObjectKey, Record, ResourceName};
use coracle_schema::go::quote;
use serde::{Deserialize, de::IgnoredAny};

use super::spec::{Container, Spec};
use crate::{
    resources::{CONFIG_MAPS, PERSISTENT_VOLUME_CLAIMS, SECRETS},
    runtime::Context,
};

/// Every namespace of a cluster gets this one, so a Pod does not wait for it if its controller is switched off.
const ROOT_CA: &str = "kube-root-ca.crt";

/// What a Pod waits for.
pub struct Missing {
    pub object: ObjectKey,
    pub message: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reference {
    #[serde(alias = "secretName", alias = "claimName")]
    name: String,
    optional: bool,
    key: Option<String>,
    items: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    key: String,
}

/// Where some files or variables come from.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Source {
    #[serde(alias = "configMapRef", alias = "configMapKeyRef")]
    config_map: Option<Reference>,
    #[serde(alias = "secretRef", alias = "secretKeyRef")]
    secret: Option<Reference>,
    pub field_ref: Option<FieldReference>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EnvVar {
    pub name: String,
    pub value: String,
    pub value_from: Option<Source>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldReference {
    pub field_path: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Volume {
    name: String,
    #[serde(flatten)]
    source: Source,
    projected: Projected,
    persistent_volume_claim: Option<Reference>,
    ephemeral: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Projected {
    sources: Option<Vec<Source>>,
}

/// What keeps a Pod's volumes from being mounted. One that no container uses is never mounted.
pub fn for_volumes(spec: &Spec, pod: &Record, context: &Context) -> Option<Missing> {
    let mounts = spec.all_containers().flat_map(|(it, _)| it.volume_mounts.iter().chain(&it.volume_devices));
    let used: HashSet<_> = mounts.map(|mount| &mount.name).collect();
    spec.volumes.iter().filter(|volume| used.contains(&volume.name)).find_map(|volume| {
        let mut sources = volume.projected.sources.iter().flatten().chain([&volume.source]);
        let Missing { object, message } =
            sources.find_map(|source| source.missing(pod, context)).or_else(|| volume.unbound_claim(pod, context))?;
        Some(Missing {
            object,
            message: format!("MountVolume.SetUp failed for volume {} : {message}", quote(&volume.name)),
        })
    })
}

/// What keeps a container's environment from being made.
pub fn for_environment(container: &Container, pod: &Record, context: &Context) -> Option<Missing> {
    let mut sources = container.env_from.iter().chain(container.env.iter().flat_map(|variable| &variable.value_from));
    sources.find_map(|source| source.missing(pod, context))
}

impl Volume {
    fn unbound_claim(&self, pod: &Record, context: &Context) -> Option<Missing> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Claim {
            status: ClaimStatus,
        }
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct ClaimStatus {
            phase: String,
        }
        let named = self.persistent_volume_claim.as_ref().map(|claim| claim.name.clone());
        let name = named.or_else(|| self.ephemeral.map(|_| format!("{}-{}", pod.name(), self.name)))?;
        let object = PERSISTENT_VOLUME_CLAIMS.key(pod.namespace(), &name);
        let fault = match context.get(&object).and_then(|claim| claim.view::<Claim>().ok()) {
            Some(claim) if claim.status.phase == "Bound" => return None,
            Some(_) => "is not bound",
            None => "not found",
        };
        Some(Missing { object, message: format!("persistentvolumeclaim {} {fault}", quote(&name)) })
    }
}

/// How a kubelet speaks of a ConfigMap or of a Secret.
struct Words {
    resource: ResourceName,
    kind: &'static str,
    no_such_item: &'static str,
}

impl Source {
    fn missing(&self, pod: &Record, context: &Context) -> Option<Missing> {
        const CONFIG_MAP: Words = Words {
            resource: CONFIG_MAPS,
            kind: "ConfigMap",
            no_such_item: "configmap references non-existent config key",
        };
        const SECRET: Words =
            Words { resource: SECRETS, kind: "Secret", no_such_item: "references non-existent secret key" };
        let config_map = self.config_map.as_ref().filter(|reference| reference.name != ROOT_CA);
        let (reference, words) =
            config_map.map(|it| (it, CONFIG_MAP)).or(self.secret.as_ref().map(|it| (it, SECRET)))?;
        if reference.optional {
            return None;
        }
        let object = words.resource.key(pod.namespace(), &reference.name);
        let message = match context.get(&object) {
            Some(found) => reference.missing_key(&found, &words)?,
            None => format!("{} {} not found", words.kind.to_lowercase(), quote(&reference.name)),
        };
        Some(Missing { object, message })
    }
}

impl Reference {
    fn missing_key(&self, found: &Record, words: &Words) -> Option<String> {
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        struct Keys {
            data: HashMap<String, IgnoredAny>,
            binary_data: HashMap<String, IgnoredAny>,
        }
        let Keys { data, binary_data } = found.view().ok()?;
        if let Some(key) = self.key.as_ref().filter(|key| !data.contains_key(*key)) {
            return Some(format!("couldn't find key {key} in {} {}/{}", words.kind, found.namespace(), found.name()));
        }
        let item =
            self.items.iter().find(|item| !data.contains_key(&item.key) && !binary_data.contains_key(&item.key))?;
        Some(format!("{}: {}", words.no_such_item, item.key))
    }
}
