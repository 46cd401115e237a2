//! The FleetAutoscaler's controller. It asks the policy when the spec changes, and then once in each interval.

mod capacity;
mod policy;
mod schedule;
mod webhook;

use chrono::TimeDelta;
use coracle_controllers::runtime::{Context, Controller, Next, Notice, Queue};
use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::{Result, Tree, time};
use policy::{Decision, Policy, Undecided};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    fleets::view::Group,
    names::{self, AUTOSCALERS, FLEETS},
    server::Metadata,
};

const COMPONENT: &str = "fleetautoscaler-controller";

#[derive(Deserialize)]
struct Autoscaler {
    metadata: Metadata,
    spec: Spec,
    status: Option<Status>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    fleet_name: String,
    policy: Policy,
    sync: Pace,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pace {
    fixed_interval: Interval,
}

#[derive(Deserialize)]
struct Interval {
    seconds: u32,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    current_replicas: i64,
    desired_replicas: i64,
    last_scale_time: Option<String>,
    able_to_scale: bool,
    scaling_limited: bool,
    last_applied_policy: String,
}

#[derive(Clone)]
pub(crate) struct Autoscalers;

impl Controller for Autoscalers {
    type Key = ObjectKey;
    const NAME: &str = names::CONTROLLER;
    const MANAGER: &str = names::MANAGER;
    const INTEREST: Interest = Interest::In(&[AUTOSCALERS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        let generation = |record: &Record| record.view().ok().map(|view: Autoscaler| view.metadata.generation);
        if change.before().and_then(generation) != change.after().and_then(generation) {
            queue.push(change.record().key());
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(record) = context.get(key) else { return Ok(Next::Idle) };
        let autoscaler: Autoscaler = record.view()?;
        let next = context.now() + TimeDelta::seconds(autoscaler.spec.sync.fixed_interval.seconds.into());
        Pass { record: &record, autoscaler: &autoscaler, context }.run().await?;
        Ok(Next::At(next))
    }
}

/// One look at one autoscaler's Fleet.
struct Pass<'a> {
    record: &'a Record,
    autoscaler: &'a Autoscaler,
    context: &'a Context,
}

impl Pass<'_> {
    async fn run(&self) -> Result<()> {
        let spec = &self.autoscaler.spec;
        let Some(fleet) = self.context.get(&FLEETS.key(self.record.namespace(), &spec.fleet_name)) else {
            return self.give_up("FailedGetFleet", format!("could not fetch fleet: {}", spec.fleet_name)).await;
        };
        if fleet.is_deleting() {
            return Ok(());
        }
        let fleet = Group::of(&fleet)?;
        match spec.policy.decide(&fleet, self.context.registry()).await {
            Ok(decision) => self.scale(&fleet, decision).await,
            Err(Undecided::NotDue) => Ok(()),
            Err(Undecided::Failed(why)) => {
                let name = self.record.name();
                let message = format!("Error calculating desired fleet size on FleetAutoscaler {name}. Error: {why}");
                self.give_up("FleetAutoscaler", message).await
            }
        }
    }

    async fn scale(&self, fleet: &Group, decision: Decision) -> Result<()> {
        let (name, before, old) = (fleet.record.name(), fleet.spec.replicas, self.status());
        let Decision { replicas, is_limited, chain_entry } = decision;
        let mut status = Status {
            current_replicas: fleet.status.as_ref().map_or(0, |status| status.replicas),
            desired_replicas: replicas,
            last_scale_time: old.last_scale_time.clone(),
            able_to_scale: true,
            scaling_limited: is_limited,
            last_applied_policy: self.autoscaler.spec.policy.kind.clone(),
        };
        if replicas != before {
            self.resize(fleet, replicas).await?;
            let message = format!("Scaling fleet {name} from {before} to {replicas}");
            self.report(Notice::normal(COMPONENT, "AutoScalingFleet", message)).await;
            status.last_scale_time = Some(time::seconds(self.context.now()));
        }
        if let Some((id, kind)) = chain_entry {
            status.last_applied_policy = format!("Chain:{id}:{kind}");
            if status.last_applied_policy != old.last_applied_policy {
                let own = self.record.name();
                let message =
                    format!("FleetAutoscaler '{own}' successfully applied ChainPolicy | ID: {id} | Type: {kind}");
                self.report(Notice::normal(COMPONENT, "ChainPolicy", message)).await;
            }
        }
        if is_limited && status != old {
            let bound = if status.current_replicas > replicas { "maximum" } else { "minimum" };
            let message = format!("Scaling fleet {name} was limited to {bound} size of {replicas}");
            self.report(Notice::warning(COMPONENT, "ScalingLimited", message)).await;
        }
        self.write(status).await
    }

    /// A busy Fleet's status changes faster than a webhook answers, so this write does not insist on its version.
    async fn resize(&self, fleet: &Group, replicas: i64) -> Result<()> {
        let request = self.context.request(&fleet.record.key(), "")?;
        let resized = self.context.registry().modify(&request, |fleet| {
            fleet.set("spec.replicas", replicas);
            Ok(())
        });
        let Err(error) = resized.await else { return Ok(()) };
        let (name, before) = (fleet.record.name(), fleet.spec.replicas);
        let message = format!("Error on scaling fleet {name} from {before} to {replicas}. Error: {error}");
        self.report(Notice::warning(COMPONENT, "AutoScalingFleetError", message)).await;
        Err(error)
    }

    async fn give_up(&self, reason: &str, message: String) -> Result<()> {
        self.report(Notice::warning(COMPONENT, reason, message)).await;
        self.write(Status { last_scale_time: self.status().last_scale_time, ..Status::default() }).await
    }

    fn status(&self) -> Status {
        self.autoscaler.status.clone().unwrap_or_default()
    }

    async fn write(&self, status: Status) -> Result<()> {
        if status != self.status() {
            self.context.update_status(self.record, |autoscaler| autoscaler.set("status", json!(status))).await?;
        }
        Ok(())
    }

    async fn report(&self, notice: Notice<'_>) {
        self.context.report(self.record, notice).await;
    }
}
