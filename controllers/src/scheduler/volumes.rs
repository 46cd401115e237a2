//! What a Pod's PersistentVolumeClaims mean for where it goes.

use std::collections::BTreeSet;

use coracle_registry::{Change, ObjectKey, Record};
use coracle_schema::{Object, Result, go::quote};
use serde::Deserialize;
use serde_json::Value;

use super::{fit::Obstacle, mounts::Mounts};
use crate::{
    placement::{Demands, Node},
    resources::{CSI_NODES, PERSISTENT_VOLUMES, STORAGE_CLASSES},
    runtime::{Context, Index},
    volumes::{Claim, Class, SELECTED_NODE, Volume},
};

/// The volumes that have yet to be bound: under the claim that each is promised to, or else under its class.
#[derive(Clone, Default)]
pub struct Offers(Index<ObjectKey>);

impl Offers {
    pub fn observe(&mut self, change: &Change) {
        self.0.update(change, |record| {
            let volume = Volume::of(record.clone()).ok()?;
            volume.claim_key().or_else(|| volume.is_free().then(|| STORAGE_CLASSES.key("", volume.class_name())))
        });
    }

    /// The volumes that a claim may take, smallest first, and whether that one is promised to it.
    fn to(&self, claim: &Claim, context: &Context) -> (Vec<Volume>, bool) {
        let under = |group: ObjectKey| self.0.get(&group).filter_map(|volume| Volume::get(volume, context).ok()?);
        let mut promised = under(claim.record.key());
        if let Some(volume) = promised.find(|volume| volume.is_for(claim) && volume.mismatch(claim).is_none()) {
            return (vec![volume], true);
        }
        let of_class = under(STORAGE_CLASSES.key("", claim.class_name()));
        let mut free: Vec<_> = of_class.filter(|volume| volume.is_free() && volume.serves(claim)).collect();
        free.sort_by_key(|volume| volume.spec.capacity.storage);
        (free, false)
    }
}

/// One Pod's claims.
pub struct Volumes<'a> {
    context: &'a Context,
    bound: Vec<Volume>,
    deferred: Vec<Deferred>,
    /// The claims that only one Pod may use at a time.
    exclusive: Vec<ObjectKey>,
    /// The claims that a CSI driver stands behind, with its name.
    attached: Vec<(ObjectKey, String)>,
}

/// A claim that is bound once its first Pod has a node.
struct Deferred {
    claim: Claim,
    class: Class,
    offers: Vec<Volume>,
    is_promised: bool,
}

/// What is written before a Pod is bound, so that a claim which has waited for it is bound too.
#[derive(Clone)]
pub enum Assignment {
    /// A volume, and the reference to the claim that takes it.
    Take(Record, Value),
    /// A claim whose volume is to be made for the node.
    Provision(Record),
}

impl<'a> Volumes<'a> {
    /// The error says why the Pod can go nowhere yet.
    pub fn of(pod: &Demands, offers: &Offers, context: &'a Context) -> Result<Self, String> {
        let (bound, deferred, exclusive, attached) = Default::default();
        let mut volumes = Self { context, bound, deferred, exclusive, attached };
        for key in &pod.claims {
            let fault = |what: &str| format!("persistentvolumeclaim {} {what}", quote(key.name()));
            let claim = Claim::get(key, context).ok().flatten().ok_or_else(|| fault("not found"))?;
            if claim.record.is_deleting() {
                return Err(fault("is being deleted"));
            }
            let is_exclusive = claim.terms.access_modes.iter().any(|mode| mode == "ReadWriteOncePod");
            volumes.exclusive.extend(is_exclusive.then(|| key.clone()));
            volumes.attached.extend(driver_of(&claim, context).map(|driver| (key.clone(), driver)));
            match (&claim.spec.volume_name, claim.class(context)) {
                (Some(name), _) if claim.is_bound() => {
                    let lost = || fault(&format!("bound to non-existent persistentvolume {}", quote(name)));
                    volumes.bound.push(volume_named(name, context).ok_or_else(lost)?);
                }
                (None, Some(class)) if class.waits_for_pod() => {
                    let (offers, is_promised) = offers.to(&claim, context);
                    volumes.deferred.push(Deferred { claim, class, offers, is_promised });
                }
                _ => return Err("pod has unbound immediate PersistentVolumeClaims".into()),
            }
        }
        // So that a small claim does not take the one volume that a large one fits in.
        volumes.deferred.sort_by_key(|deferred| deferred.claim.size());
        Ok(volumes)
    }

    pub fn obstacle(&self, node: &Node, mounts: &Mounts) -> Option<Obstacle> {
        if self.exclusive.iter().any(|claim| mounts.is_in_use(claim)) {
            Some(Obstacle::ClaimInUse)
        } else if self.are_too_many_for(node, mounts) {
            Some(Obstacle::TooManyVolumes)
        } else if !self.bound.iter().all(|volume| volume.is_within_reach_of(node)) {
            Some(Obstacle::VolumeElsewhere)
        } else if self.assignments(node).is_none() {
            Some(Obstacle::NoVolumeToBind)
        } else if !self.bound.iter().all(|volume| is_in_zone(volume, node)) {
            Some(Obstacle::VolumeInOtherZone)
        } else {
            None
        }
    }

    /// How each claim that waits for the Pod gets a volume on a node, if all can.
    pub fn assignments(&self, node: &Node) -> Option<Vec<Assignment>> {
        let (mut taken, mut assignments) = (BTreeSet::new(), Vec::new());
        for Deferred { claim, class, offers, is_promised } in &self.deferred {
            let mut suitable = offers.iter().filter(|volume| volume.is_within_reach_of(node));
            if let Some(selected) = claim.annotation(SELECTED_NODE) {
                (selected == &*node.name).then_some(())?;
            } else if *is_promised {
                suitable.next()?;
            } else if let Some(volume) = suitable.find(|volume| taken.insert(volume.record.name())) {
                assignments.push(Assignment::Take(volume.record.clone(), claim.reference()));
            } else {
                assignments.push(class.provisions_for(node).then(|| Assignment::Provision(claim.record.clone()))?);
            }
        }
        Some(assignments)
    }

    /// A node's CSINode may say how many volumes of a driver it can have.
    fn are_too_many_for(&self, node: &Node, mounts: &Mounts) -> bool {
        let limits = (!self.attached.is_empty()).then(|| self.context.get(&CSI_NODES.key("", &node.name))).flatten();
        let drivers = limits.and_then(|limits| limits.view::<CsiNode>().ok()?.spec.drivers).unwrap_or_default();
        drivers.iter().any(|Driver { name, allocatable }| {
            let Some(most) = allocatable.count else { return false };
            let is_of_driver = |claim: &&ObjectKey| {
                let claim = Claim::get(claim, self.context).ok().flatten();
                claim.and_then(|claim| driver_of(&claim, self.context)).as_ref() == Some(name)
            };
            let mut claims: BTreeSet<_> = mounts.claims_on(&node.name).filter(is_of_driver).collect();
            let before = claims.len();
            claims.extend(self.attached.iter().filter(|(_, driver)| driver == name).map(|(claim, _)| claim));
            claims.len() > before.max(most)
        })
    }
}

impl Assignment {
    pub async fn carry_out(&self, node: &str, context: &Context) -> Result<Record> {
        match self {
            Self::Take(volume, claim) => context.update(volume, |volume| Volume::give_to(volume, claim)).await,
            Self::Provision(claim) => {
                context.update(claim, |claim: &mut Object| claim.set_annotation(SELECTED_NODE, node)).await
            }
        }
    }
}

#[derive(Deserialize)]
struct CsiNode {
    spec: CsiNodeSpec,
}

#[derive(Deserialize)]
struct CsiNodeSpec {
    drivers: Option<Vec<Driver>>,
}

#[derive(Deserialize)]
struct Driver {
    name: String,
    #[serde(default)]
    allocatable: Allocatable,
}

#[derive(Default, Deserialize)]
struct Allocatable {
    count: Option<usize>,
}

fn volume_named(name: &str, context: &Context) -> Option<Volume> {
    Volume::get(&PERSISTENT_VOLUMES.key("", name), context).ok()?
}

/// The driver of a claim's volume, or the one that is to make it.
fn driver_of(claim: &Claim, context: &Context) -> Option<String> {
    match claim.spec.volume_name.as_ref().and_then(|name| volume_named(name, context)) {
        Some(volume) => Some(volume.spec.csi?.driver),
        None => Some(claim.class(context)?.provisioner),
    }
}

/// A volume's labels may name its zones and regions, joined by `__`. A node with no such label at all suits any.
fn is_in_zone(volume: &Volume, node: &Node) -> bool {
    const LABELS: [(&str, &str); 4] = [
        ("topology.kubernetes.io/zone", "topology.kubernetes.io/zone"),
        ("topology.kubernetes.io/region", "topology.kubernetes.io/region"),
        ("failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone"),
        ("failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region"),
    ];
    let agrees = |(label, successor): &(&str, &str)| {
        let own = node.label(label).or(node.label(successor));
        volume.record.label(label).is_none_or(|places| places.split("__").any(|place| Some(place) == own))
    };
    LABELS.iter().all(|(label, _)| node.label(label).is_none()) || LABELS.iter().all(agrees)
}
