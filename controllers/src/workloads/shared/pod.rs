//! A Pod as its owner sees it.

use std::cmp::Reverse;

use coracle_registry::{ObjectKey, Record, ResourceName};
use coracle_schema::{Result, time::Time};
use serde::Deserialize;

use super::{Member, View, after};
use crate::{
    placement::{NodeName, Phase},
    resources::PODS,
};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

/// What a workload controller reads of a Pod.
#[derive(Clone)]
pub struct Pod {
    pub record: Record,
    pub created: Time,
    pub node: Option<NodeName>,
    pub phase: Phase,
    /// When it became ready, if it is.
    pub ready_since: Option<Time>,
    /// How often its containers have restarted, in all.
    pub restarts: i64,
    deletion_cost: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    node_name: Option<NodeName>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    phase: Phase,
    conditions: super::Conditions,
    container_statuses: Vec<Container>,
    init_container_statuses: Vec<Container>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Container {
    restart_count: i64,
}

impl Member for Pod {
    const RESOURCE: ResourceName = PODS;

    fn read(record: &Record) -> Result<Self> {
        let View::<Spec, Status> { metadata, spec, status } = record.view()?;
        let containers = status.container_statuses.iter().chain(&status.init_container_statuses);
        Ok(Self {
            record: record.clone(),
            created: metadata.creation_timestamp,
            node: spec.node_name,
            phase: status.phase,
            ready_since: status.conditions.holding("Ready").map(|ready| ready.last_transition_time.unwrap_or_default()),
            restarts: containers.map(|container| container.restart_count).sum(),
            deletion_cost: metadata.number(DELETION_COST).unwrap_or_default(),
        })
    }

    fn record(&self) -> &Record {
        &self.record
    }
}

impl Pod {
    /// Whether it has neither ended nor been told to.
    pub fn is_active(&self) -> bool {
        !self.phase.has_ended() && !self.record.is_deleting()
    }

    /// When it will have been ready for some seconds, if it is ready.
    pub fn available_at(&self, seconds: i64) -> Option<Time> {
        self.ready_since.map(|since| if seconds == 0 { Time::MIN_UTC } else { after(since, seconds) })
    }

    /// When it may be replaced once it has ended. A Pod that ends at once would otherwise be remade without pause.
    pub fn replaceable_at(&self) -> Time {
        after(self.created, 1)
    }

    pub fn expendability(&self) -> Expendability {
        let stage = match self.phase {
            Phase::Running => 2,
            Phase::Unknown => 1,
            _ => 0,
        };
        Expendability {
            worth: (self.node.is_some(), stage, self.ready_since.is_some(), self.deletion_cost),
            youth: Reverse((self.ready_since, self.restarts, self.created)),
            pod: self.record.key(),
        }
    }
}

/// Sorts Pods in the order in which they are given up.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Expendability {
    /// Whether it is bound, how far it has come, whether it is ready, and its deletion cost.
    pub worth: (bool, u8, bool, i64),
    youth: Reverse<(Option<Time>, i64, Time)>,
    pub pod: ObjectKey,
}
