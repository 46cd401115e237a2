//! Keeps a StatefulSet's numbered Pods running, and changes them in order.

mod claims;
mod roster;
mod steps;

use std::ops::Range;

use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::Result;
use roster::Roster;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::shared::{Conditions, Lineage, Owner, OwnerKind, Revision, View, earliest};
use crate::{
    resources::{CONTROLLER_REVISIONS, PERSISTENT_VOLUME_CLAIMS, PODS, STATEFUL_SETS},
    runtime::{Context, Controller, Next, Queue},
};

const KIND: OwnerKind = OwnerKind::new(STATEFUL_SETS, "StatefulSet", "statefulset-controller");
const POD_OWNER: OwnerKind = OwnerKind { owns_name: |set, pod| roster::ordinal_in(set, pod).is_some(), ..KIND };
const HASH_LABEL: &str = "controller.kubernetes.io/hash";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    replicas: i64,
    ordinals: Ordinals,
    selector: Value,
    template: Value,
    service_name: String,
    volume_claim_templates: Vec<Value>,
    persistent_volume_claim_retention_policy: claims::Retention,
    pod_management_policy: Management,
    update_strategy: Strategy,
    min_ready_seconds: i64,
    revision_history_limit: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Ordinals {
    start: i64,
}

#[derive(Default, PartialEq, Deserialize)]
enum Management {
    #[default]
    OrderedReady,
    Parallel,
}

#[derive(Default, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
enum Strategy {
    #[default]
    OnDelete,
    RollingUpdate {
        rolling_update: Option<Rolling>,
    },
}

#[derive(Deserialize)]
struct Rolling {
    partition: i64,
}

impl Spec {
    fn ordinals(&self) -> Range<i64> {
        self.ordinals.start..self.ordinals.start + self.replicas
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    observed_generation: i64,
    replicas: i64,
    ready_replicas: i64,
    available_replicas: i64,
    current_replicas: i64,
    updated_replicas: i64,
    current_revision: String,
    update_revision: String,
    collision_count: Option<i64>,
    conditions: Conditions,
}

#[derive(Clone)]
pub struct StatefulSets(Lineage<Roster>);

impl Default for StatefulSets {
    fn default() -> Self {
        Self(Lineage::new(&POD_OWNER, &KIND))
    }
}

/// One StatefulSet in one turn.
struct Turn<'a> {
    owner: Owner<'a>,
    spec: &'a Spec,
    status: &'a Status,
    roster: &'a Roster,
    /// The revision of the last rollout that was completed.
    current: &'a Revision,
    latest: &'a Revision,
}

impl Controller for StatefulSets {
    type Key = ObjectKey;
    const NAME: &str = "statefulset";
    const INTEREST: Interest = Interest::In(&[STATEFUL_SETS, CONTROLLER_REVISIONS, PERSISTENT_VOLUME_CLAIMS, PODS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        self.0.observe(change, queue);
        if let Change::Deleted(claim) = change
            && claim.is(PERSISTENT_VOLUME_CLAIMS)
        {
            queue.extend(self.0.pods.owners_in(claim.namespace()));
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some((owner, history)) = self.0.settled(key, context).await? else { return Ok(Next::Idle) };
        let View::<Spec, Status> { metadata, spec, status: old } = owner.record.view()?;
        let Some(latest) = history.latest(&owner, &metadata, &spec.template, HASH_LABEL, old.collision_count).await?
        else {
            return Ok(Next::Idle);
        };
        let current = history.named(&old.current_revision).unwrap_or(latest);
        let roster = &self.0.pods.brood(&owner.record).totals;
        let turn = Turn { owner, spec: &spec, status: &old, roster, current, latest };
        if old.observed_generation != metadata.generation {
            turn.apply_retention().await?;
        }
        let outcome = if turn.owner.record.is_deleting() { Ok(None) } else { turn.step().await };

        let (available_replicas, more_available) = roster.readiness.available(spec.min_ready_seconds, context.now());
        let (replicas, updated_replicas) = (roster.pods.len() as i64, roster.of_revision(latest.record.name()));
        let is_rolled_out = matches!(spec.update_strategy, Strategy::RollingUpdate { .. })
            && [replicas, updated_replicas, roster.readiness.ready] == [spec.replicas; 3];
        let current = if is_rolled_out { latest } else { current }.record.name();
        let status = Status {
            observed_generation: metadata.generation,
            replicas,
            ready_replicas: roster.readiness.ready,
            available_replicas,
            current_replicas: roster.of_revision(current),
            updated_replicas,
            current_revision: current.into(),
            update_revision: latest.record.name().into(),
            collision_count: old.collision_count.or(Some(0)),
            conditions: old.conditions.clone(),
        };
        turn.owner.set_status(&old, &status).await?;
        let is_in_use = |revision: &Record| revision.name() == current || roster.of_revision(revision.name()) > 0;
        history.trim(&turn.owner, spec.revision_history_limit, is_in_use).await?;
        Ok(earliest([more_available, outcome?]))
    }
}
