//! What the controllers here read of volumes, claims, classes and Pods.

use std::collections::{BTreeMap, BTreeSet};

use coracle_registry::{ObjectKey, Record, volumes::CLASS_ANNOTATION};
use coracle_schema::{Object, Result, Tree, quantity::Quantity, selector::LabelSelector};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    placement::{Node, NodeSelector},
    resources::{PERSISTENT_VOLUME_CLAIMS, STORAGE_CLASSES},
    runtime::Context,
};

/// On a claim: its binding is complete.
pub const BIND_COMPLETED: &str = "pv.kubernetes.io/bind-completed";
/// On a volume or a claim: it was the controller that named the other.
pub const BOUND_BY_CONTROLLER: &str = "pv.kubernetes.io/bound-by-controller";
/// On a volume: who made it.
pub const PROVISIONED_BY: &str = "pv.kubernetes.io/provisioned-by";
/// On a claim: who is to make its volume.
pub const PROVISIONER: &str = "volume.kubernetes.io/storage-provisioner";
/// On a claim: the node that its first Pod goes to.
pub const SELECTED_NODE: &str = "volume.kubernetes.io/selected-node";

pub type Volume = Stored<VolumeSpec>;
pub type Claim = Stored<ClaimSpec>;

/// A volume or a claim, with the record that it was read from.
pub struct Stored<S> {
    pub record: Record,
    pub spec: S,
    pub terms: Terms,
    pub status: Status,
    annotations: BTreeMap<String, String>,
}

/// The part of a spec on which a volume and a claim must agree.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Terms {
    pub access_modes: Vec<String>,
    pub volume_mode: String,
    pub volume_attributes_class_name: Option<String>,
    storage_class_name: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct VolumeSpec {
    pub capacity: Size,
    pub claim_ref: Option<ClaimReference>,
    pub persistent_volume_reclaim_policy: String,
    pub csi: Option<Csi>,
    node_affinity: Option<NodeAffinity>,
}

#[derive(Deserialize)]
pub struct Csi {
    pub driver: String,
}

#[derive(Deserialize)]
struct NodeAffinity {
    required: NodeSelector,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ClaimReference {
    namespace: String,
    name: String,
    pub uid: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ClaimSpec {
    pub volume_name: Option<String>,
    pub selector: Value,
    resources: Resources,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Resources {
    requests: Size,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Size {
    pub storage: Quantity,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    pub phase: String,
    pub access_modes: Vec<String>,
    pub capacity: Size,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    annotations: BTreeMap<String, String>,
    pub finalizers: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Class {
    pub provisioner: String,
    pub reclaim_policy: String,
    pub mount_options: Option<Value>,
    volume_binding_mode: String,
    #[serde(default)]
    allowed_topologies: Vec<Topology>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Topology {
    match_label_expressions: Vec<AllowedValues>,
}

#[derive(Deserialize)]
struct AllowedValues {
    key: String,
    values: Vec<String>,
}

#[derive(Deserialize)]
struct Pod {
    spec: PodSpec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PodSpec {
    volumes: Vec<PodVolume>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PodVolume {
    name: String,
    persistent_volume_claim: Option<NamedClaim>,
    pub ephemeral: Option<Ephemeral>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NamedClaim {
    claim_name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ephemeral {
    pub volume_claim_template: Value,
}

impl<S: DeserializeOwned> Stored<S> {
    pub fn of(record: Record) -> Result<Self> {
        #[derive(Deserialize)]
        struct Whole<S> {
            metadata: Metadata,
            spec: Spec<S>,
            status: Status,
        }
        #[derive(Deserialize)]
        struct Spec<S> {
            #[serde(flatten)]
            terms: Terms,
            #[serde(flatten)]
            own: S,
        }
        let Whole { metadata, spec: Spec { terms, own }, status } = record.view()?;
        Ok(Self { record, spec: own, terms, status, annotations: metadata.annotations })
    }

    /// The latest state of one, if it exists.
    pub fn get(key: &ObjectKey, context: &Context) -> Result<Option<Self>> {
        context.get(key).map(Self::of).transpose()
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.annotations.get(key).map(String::as_str)
    }

    /// Whether it names a class, be it the empty one.
    pub fn has_class(&self) -> bool {
        self.annotation(CLASS_ANNOTATION).is_some() || self.terms.storage_class_name.is_some()
    }

    pub fn class_name(&self) -> &str {
        self.annotation(CLASS_ANNOTATION).or(self.terms.storage_class_name.as_deref()).unwrap_or_default()
    }

    pub fn class(&self, context: &Context) -> Option<Class> {
        context.get(&STORAGE_CLASSES.key("", self.class_name()))?.view().ok()
    }
}

impl Claim {
    pub fn size(&self) -> Quantity {
        self.spec.resources.requests.storage
    }

    /// Whether its binding was completed, though its volume may have been lost since.
    pub fn is_bound(&self) -> bool {
        self.annotation(BIND_COMPLETED).is_some()
    }

    /// What a volume names it by.
    pub fn reference(&self) -> Value {
        let record = &self.record;
        json!({
            "apiVersion": "v1",
            "kind": "PersistentVolumeClaim",
            "namespace": record.namespace(),
            "name": record.name(),
            "uid": record.uid(),
            "resourceVersion": record.revision().to_string(),
        })
    }
}

impl Volume {
    pub fn claim_key(&self) -> Option<ObjectKey> {
        self.spec.claim_ref.as_ref().map(|claim| PERSISTENT_VOLUME_CLAIMS.key(&claim.namespace, &claim.name))
    }

    /// Whether it is bound to a claim, or is promised to any of that name.
    pub fn is_for(&self, claim: &Claim) -> bool {
        let has_uid = |named: &ClaimReference| named.uid.is_empty() || named.uid == claim.record.uid();
        self.claim_key() == Some(claim.record.key()) && self.spec.claim_ref.as_ref().is_some_and(has_uid)
    }

    /// Whether any claim may take it.
    pub fn is_free(&self) -> bool {
        self.spec.claim_ref.is_none() && self.status.phase == "Available" && !self.record.is_deleting()
    }

    pub fn is_within_reach_of(&self, node: &Node) -> bool {
        self.spec.node_affinity.as_ref().is_none_or(|affinity| affinity.required.matches(node))
    }

    /// Whether a claim that looks for a volume would take it.
    pub fn serves(&self, claim: &Claim) -> bool {
        let picks = |selector: LabelSelector| selector.matches(|key| self.record.label(key));
        self.mismatch(claim).is_none()
            && (claim.spec.selector.is_null() || LabelSelector::from_structured(&claim.spec.selector).is_ok_and(picks))
    }

    /// Makes a volume name a claim, by its [reference](Claim::reference).
    pub fn give_to(volume: &mut Object, claim: &Value) {
        if !volume.has("spec.claimRef") {
            volume.set_annotation(BOUND_BY_CONTROLLER, "yes");
        }
        volume.set("spec.claimRef", claim.clone());
    }

    /// Why it cannot serve a claim. One that is promised to the claim may be of another class.
    pub fn mismatch(&self, claim: &Claim) -> Option<String> {
        let [offered, wanted] = [&self.terms, &claim.terms];
        let [attributes, wanted_attributes] =
            [offered, wanted].map(|terms| terms.volume_attributes_class_name.as_deref().unwrap_or_default());
        let modes: BTreeSet<_> = offered.access_modes.iter().collect();
        if self.record.is_deleting() {
            return Some(format!("the volume is marked for deletion \"{}\"", self.record.name()));
        }
        let faults = [
            (self.spec.capacity.storage < claim.size(), "requested PV is too small"),
            (
                self.class_name() != claim.class_name() && self.spec.claim_ref.is_none(),
                "storageClassName does not match",
            ),
            (attributes != wanted_attributes, "volumeAttributesClassName does not match"),
            (offered.volume_mode != wanted.volume_mode, "incompatible volumeMode"),
            (!wanted.access_modes.iter().all(|mode| modes.contains(mode)), "incompatible accessMode"),
        ];
        faults.into_iter().find_map(|(holds, fault)| holds.then(|| fault.into()))
    }
}

impl Class {
    pub fn waits_for_pod(&self) -> bool {
        self.volume_binding_mode == "WaitForFirstConsumer"
    }

    /// Whether it makes volumes that a node can reach.
    pub fn provisions_for(&self, node: &Node) -> bool {
        let allows = |it: &AllowedValues| it.values.iter().any(|value| node.label(&it.key) == Some(value));
        let holds = |topology: &Topology| topology.match_label_expressions.iter().all(allows);
        self.provisioner != "kubernetes.io/no-provisioner"
            && (self.allowed_topologies.is_empty() || self.allowed_topologies.iter().any(holds))
    }
}

/// Each of a Pod's volumes that a claim backs, after the key of that claim.
pub fn claimed_volumes(pod: &Record) -> Vec<(ObjectKey, PodVolume)> {
    let with_key = |volume: PodVolume| {
        let name = match &volume.persistent_volume_claim {
            Some(claim) => claim.claim_name.clone(),
            None => volume.ephemeral.as_ref().map(|_| format!("{}-{}", pod.name(), volume.name))?,
        };
        Some((PERSISTENT_VOLUME_CLAIMS.key(pod.namespace(), &name), volume))
    };
    pod.view::<Pod>().into_iter().flat_map(|pod| pod.spec.volumes).filter_map(with_key).collect()
}
