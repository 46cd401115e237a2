//! What a Pod's containers use, as their scripts say.

use std::collections::BTreeMap;

use coracle_registry::Record;
use coracle_schema::{Quantity, Result, time::Time};

use super::spec::{Container, Pod, Role};
use crate::{
    behavior::{Behaviors, Subject, Usage},
    placement::Phase,
};

/// One look at a Pod's main containers and sidecars.
pub struct Reading {
    pub phase: Phase,
    pub start_time: Option<Time>,
    pub is_ready: bool,
    /// When it last became ready, or ceased to be.
    pub readiness_changed: Option<Time>,
    /// Whether it has requests as a whole, beside those of its containers.
    pub has_own_requests: bool,
    pub containers: Vec<Consumer>,
}

pub struct Consumer {
    pub name: String,
    pub requests: BTreeMap<String, Quantity>,
    /// Known only while it runs.
    pub usage: Option<Usage>,
}

impl Reading {
    pub fn of(record: &Record, behaviors: &Behaviors) -> Result<Self> {
        let Pod { spec, status, .. } = record.view()?;
        let consumer = |(container, role): (&Container, Role)| {
            let mut statuses = status.container_statuses.iter().chain(&status.init_container_statuses);
            let is_running = statuses.any(|it| it.name == container.name && it.state.is_running());
            let subject = Subject { name: &container.name, image: &container.image, is_main: role == Role::Main };
            let usage = is_running.then(|| behaviors.of(record, subject).usage.unwrap_or_default());
            Consumer { name: container.name.clone(), requests: container.resources.requests.clone(), usage }
        };
        let ready = status.condition("Ready");
        Ok(Self {
            phase: status.phase,
            start_time: status.start_time,
            is_ready: ready.is_some_and(|ready| ready.holds()),
            readiness_changed: ready.map(|ready| ready.last_transition_time.unwrap_or_default()),
            has_own_requests: !spec.resources.requests.is_empty(),
            containers: spec.all_containers().filter(|(_, role)| role.serves()).map(consumer).collect(),
        })
    }

    /// The containers that run, with what they use.
    pub fn running(&self) -> impl Iterator<Item = (&str, Usage)> {
        self.containers.iter().filter_map(|container| Some((container.name.as_str(), container.usage?)))
    }
}
