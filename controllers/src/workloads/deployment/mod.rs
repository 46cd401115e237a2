//! Rolls a Deployment out, with a ReplicaSet for each of its templates.

mod progress;
mod revisions;
mod sizes;
mod view;

use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::{Object, Result, Tree};
use view::{DESIRED_REPLICAS, HASH_LABEL, MAX_REPLICAS, ROLLBACK_TO, Set, Spec, Status};

use super::shared::{Family, Metadata, Owner, OwnerKind, View, same_template};
use crate::{
    placement::Outline,
    resources::{DEPLOYMENTS, PODS, REPLICA_SETS},
    runtime::{Context, Controller, Index, Next, Queue},
};

const KIND: OwnerKind = OwnerKind::new(DEPLOYMENTS, "Deployment", "deployment-controller");

#[derive(Clone)]
pub struct Deployments {
    sets: Family<Set>,
    /// The Pods that are still stopping, by their ReplicaSet. Its status does not count them.
    stopping: Index<ObjectKey>,
}

impl Default for Deployments {
    fn default() -> Self {
        Self { sets: Family::new(&KIND), stopping: Index::default() }
    }
}

impl Controller for Deployments {
    type Key = ObjectKey;
    const NAME: &str = "deployment";
    const INTEREST: Interest = Interest::In(&[DEPLOYMENTS, REPLICA_SETS, PODS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        if !change.record().is(PODS) {
            return self.sets.observe(change, queue);
        }
        self.stopping.update(change, set_if_stopping);
        let emptied = change.before().and_then(set_if_stopping).filter(|set| self.stopping.count(set) == 0);
        if let Some(set) = emptied.and_then(|set| context.get(&set)) {
            queue.extend(set.controller().map(|owner| DEPLOYMENTS.key(set.namespace(), &owner.name)));
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(owner) = self.sets.settled(key, context).await? else { return Ok(Next::Idle) };
        let View::<Spec, Status> { metadata, spec, status } = owner.record.view()?;
        let sets = self.sets.brood(&owner.record);
        let mut all: Vec<&Set> = sets.members.values().map(AsRef::as_ref).collect();
        all.sort_by_key(|set| (set.metadata.creation_timestamp, set.revision()));

        let mut template = spec.template.clone();
        template.remove_entry("metadata.labels", HASH_LABEL);
        let mut old = all.clone();
        let new = all.iter().position(|set| same_template(&set.template, &template)).map(|at| old.remove(at));
        let old_pods_remain = old.iter().any(|set| !set.is_empty() || self.stopping.count(&set.record.key()) > 0);
        Rollout { owner, metadata, spec, status, new, old, all }.advance(old_pods_remain).await
    }
}

fn set_if_stopping(pod: &Record) -> Option<ObjectKey> {
    let set = pod.controller().filter(|owner| pod.is_deleting() && owner.kind == "ReplicaSet")?;
    Outline::of(pod).ok().filter(|pod| !pod.phase.has_ended()).map(|_| REPLICA_SETS.key(pod.namespace(), &set.name))
}

/// One Deployment in one turn. Its ReplicaSets come oldest first.
struct Rollout<'a> {
    owner: Owner<'a>,
    metadata: Metadata,
    spec: Spec,
    status: Status,
    /// The one with the Deployment's template.
    new: Option<&'a Set>,
    old: Vec<&'a Set>,
    all: Vec<&'a Set>,
}

impl Rollout<'_> {
    async fn advance(&self, old_pods_remain: bool) -> Result<Next> {
        let spec = &self.spec;
        if self.owner.record.is_deleting() {
            return self.report_counts().await;
        }
        if let Some(new) = self.new
            && self.make_latest(new).await?
        {
            return Ok(Next::Idle);
        }
        if let Some(revision) = self.metadata.number(ROLLBACK_TO).filter(|_| !spec.paused) {
            return self.roll_back(revision).await;
        }
        if spec.paused || sizes::is_rescaled(spec, &self.all) {
            let sizes = sizes::rescaled(spec, self.new, &self.all, self.status.replicas);
            let is_stuck = sizes.is_empty() && !spec.paused;
            self.resize(sizes).await?;
            if spec.paused {
                self.trim_history().await?;
            }
            if !is_stuck {
                return self.report_counts().await;
            }
        }
        let sizes = match self.new {
            Some(new) if spec.is_rolling() => sizes::rolling(spec, new, &self.old),
            _ if !spec.is_rolling() && old_pods_remain => {
                self.old.iter().filter(|set| set.size > 0).map(|set| (*set, 0)).collect()
            }
            Some(new) => vec![(new, spec.replicas)],
            None => return self.create_set().await,
        };
        self.resize(sizes).await?;
        if self.is_complete(&self.counted()) {
            self.trim_history().await?;
        }
        self.report_progress().await
    }

    async fn resize(&self, sizes: sizes::Sizes<'_>) -> Result<()> {
        for (set, size) in sizes {
            if set.size != size || size > 0 && set.metadata.number(DESIRED_REPLICAS) != Some(self.spec.replicas) {
                self.owner.context.update(&set.record, |set| self.set_size(set, size)).await?;
                self.tell_of_scaling(set.record.name(), set.size, size).await;
            }
        }
        Ok(())
    }

    /// A ReplicaSet remembers how large the Deployment was, so that a later change can be shared out.
    fn set_size(&self, set: &mut Object, size: i64) {
        set.set("spec.replicas", size);
        set.set_annotation(DESIRED_REPLICAS, &self.spec.replicas.to_string());
        set.set_annotation(MAX_REPLICAS, &self.spec.most().to_string());
    }

    async fn tell_of_scaling(&self, set: &str, from: i64, to: i64) {
        if from != to {
            let way = if to > from { "up" } else { "down" };
            self.owner.tell("ScalingReplicaSet", format!("Scaled {way} replica set {set} from {from} to {to}")).await;
        }
    }
}
