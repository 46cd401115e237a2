//! A Pod's conditions.

use chrono::SubsecRound;
use coracle_registry::Record;
use coracle_schema::{Object, Result, Tree, conditions, time::Time};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::runtime::Context;

/// One of a Pod's conditions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    pub r#type: String,
    pub status: String,
    pub observed_generation: i64,
    last_probe_time: Option<Time>,
    pub last_transition_time: Option<Time>,
    reason: String,
    message: String,
}

impl Condition {
    pub fn new(name: &str, holds: bool) -> Self {
        Self { r#type: name.into(), status: conditions::status(holds).into(), ..Self::default() }
    }

    /// That the Pod is about to be deleted through no fault of its own.
    pub fn disruption(reason: &str, message: &str) -> Self {
        Self::new("DisruptionTarget", true).because(reason, message)
    }

    pub fn because(self, reason: &str, message: impl Into<String>) -> Self {
        Self { reason: reason.into(), message: message.into(), ..self }
    }

    pub fn holds(&self) -> bool {
        self.status == "True"
    }

    /// Takes the place of the condition of its type, and keeps that one's time unless the status changes.
    pub fn set_in(mut self, conditions: &mut Vec<Self>, generation: i64, now: Time) {
        let held = conditions.iter_mut().find(|held| held.r#type == self.r#type);
        let since = held.as_ref().filter(|held| held.status == self.status).map(|held| held.last_transition_time);
        self.last_transition_time = since.unwrap_or(Some(now.trunc_subsecs(0)));
        self.observed_generation = generation;
        match held {
            Some(held) => *held = self,
            None => conditions.push(self),
        }
    }

    /// As [`set_in`](Self::set_in), for a whole Pod.
    pub fn set_on(self, pod: &mut Object, now: Time) {
        let mut conditions = Vec::deserialize(pod.at("status.conditions")).unwrap_or_default();
        self.set_in(&mut conditions, pod.meta().generation(), now);
        pod.set("status.conditions", json!(conditions));
    }
}

/// Puts a [disruption](Condition::disruption) on a Pod.
pub async fn mark_disrupted(pod: &Record, reason: &str, message: &str, context: &Context) -> Result<Record> {
    context.update_status(pod, |pod| Condition::disruption(reason, message).set_on(pod, context.now())).await
}
