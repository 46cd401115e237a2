//! Gives a Fleet one active set with its template, and winds the others down.

use coracle_controllers::runtime::{Context, Notice};
use coracle_registry::DeleteOptions;
use coracle_schema::{Object, Result, Tree};
use serde_json::json;

use super::{
    Fleets,
    rollout::{self, Size},
    view::{Group, Status},
    write_status,
};
use crate::names::{FLEET_LABEL, SETS};

const COMPONENT: &str = "fleet-controller";

impl Fleets {
    pub(super) async fn reconcile_fleet(&self, fleet: &Group, context: &Context) -> Result<()> {
        if fleet.record.is_deleting() {
            return Ok(());
        }
        let sets = self.sets.get(fleet.record.uid()).filter_map(|key| self.groups.get(key));
        let mut sets: Vec<&Group> = sets.map(|set| &**set).collect();
        sets.sort_by_key(|set| set.metadata.creation_timestamp);
        let mut status =
            Status { allocations: self.allocations.get(&fleet.record.key()).copied(), ..Status::default() };
        sets.iter().filter_map(|set| set.status.as_ref()).for_each(|set| status.add(set));
        let rolled = self.roll_out(Step { fleet, context }, sets).await;
        write_status(fleet, &status, context).await.and(rolled)
    }

    async fn roll_out(&self, step: Step<'_>, mut sets: Vec<&Group>) -> Result<()> {
        let spec = &step.fleet.spec;
        let active = sets.iter().position(|set| set.spec.template == spec.template).map(|at| sets.remove(at));
        let size = |set: &Group| Size::new(set.spec.replicas, &self.members_of(set).tally);
        let old: Vec<_> = sets.iter().map(|set| size(set)).collect();
        let (replicas, old) = rollout::plan(&spec.strategy, spec.replicas, active.map(size).unwrap_or_default(), &old);
        for (set, replicas) in sets.into_iter().zip(old) {
            // One that still wants servers could make one in this very turn.
            if set.spec.replicas == 0 && self.members_of(set).is_empty() {
                step.delete(set).await?;
            } else {
                step.scale_old(set, replicas).await?;
            }
        }
        match active {
            Some(set) => step.update_active(set, replicas).await,
            None => step.create(replicas).await,
        }
    }
}

/// What one Fleet does to its sets.
#[derive(Clone, Copy)]
struct Step<'a> {
    fleet: &'a Group,
    context: &'a Context,
}

impl Step<'_> {
    async fn create(self, replicas: i64) -> Result<()> {
        let spec = &self.fleet.spec;
        let mut set = self.fleet.offspring("GameServerSet", json!({"template": spec.template.tree()}));
        set.set_label(FLEET_LABEL, self.fleet.record.name());
        spec.allocation_overflow.iter().for_each(|overflow| set.set("spec.allocationOverflow", json!(overflow)));
        self.hand_down(&mut set, replicas);
        let created = self.context.create(SETS, &set).await?;
        self.report("CreatingGameServerSet", format!("Created GameServerSet {}", created.name())).await;
        Ok(())
    }

    async fn update_active(self, set: &Group, replicas: i64) -> Result<()> {
        let (own, spec) = (&set.spec, &self.fleet.spec);
        let is_rescaled = own.replicas != replicas || own.scheduling != spec.scheduling;
        let is_reordered = own.priorities != spec.priorities;
        if is_rescaled || is_reordered {
            self.context.update(&set.record, |set| self.hand_down(set, replicas)).await?;
        }
        if is_rescaled {
            self.report_scaling("active", set, replicas).await;
        }
        if is_reordered {
            self.report("UpdatingGameServerSet", format!("Updated GameServerSet {} Priorities", set.record.name()))
                .await;
        }
        Ok(())
    }

    /// Writes what the active set takes from its Fleet for as long as it is active.
    fn hand_down(self, set: &mut Object, replicas: i64) {
        let spec = &self.fleet.spec;
        let priorities = Some(&spec.priorities).filter(|priorities| !priorities.is_empty());
        let wanted = json!({"replicas": replicas, "scheduling": spec.scheduling, "priorities": priorities});
        wanted.entries("").for_each(|(name, _)| set.make("spec").copy_from(&wanted, name));
    }

    async fn scale_old(self, set: &Group, replicas: i64) -> Result<()> {
        if set.spec.replicas != replicas {
            self.context.update(&set.record, |set| set.set("spec.replicas", replicas)).await?;
            self.report_scaling("inactive", set, replicas).await;
        }
        Ok(())
    }

    async fn delete(self, set: &Group) -> Result<()> {
        if !set.record.is_deleting() {
            self.context.delete(&set.record, DeleteOptions::default()).await?;
            self.report("DeletingGameServerSet", format!("Deleting inactive GameServerSet {}", set.record.name()))
                .await;
        }
        Ok(())
    }

    async fn report_scaling(self, role: &str, set: &Group, replicas: i64) {
        let (name, before) = (set.record.name(), set.spec.replicas);
        let message = format!("Scaling {role} GameServerSet {name} from {before} to {replicas}");
        self.report("ScalingGameServerSet", message).await;
    }

    async fn report(self, reason: &str, message: String) {
        self.context.report(&self.fleet.record, Notice::normal(COMPONENT, reason, message)).await;
    }
}
