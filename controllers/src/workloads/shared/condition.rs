//! The conditions of a workload's status.

use chrono::SubsecRound;
use coracle_schema::{conditions, time::Time};
use serde::{Deserialize, Serialize};

/// One condition. Each kind has only some of the times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    pub r#type: String,
    pub status: String,
    pub reason: String,
    pub message: String,
    pub last_transition_time: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_update_time: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_probe_time: Option<Time>,
}

impl Condition {
    pub fn new(name: &str, holds: bool, reason: &str, message: impl Into<String>, now: Time) -> Self {
        Self {
            r#type: name.into(),
            status: conditions::status(holds).into(),
            reason: reason.into(),
            message: message.into(),
            last_transition_time: Some(now.trunc_subsecs(0)),
            ..Self::default()
        }
    }
}

/// At most one condition of each type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions(Vec<Condition>);

impl Conditions {
    pub fn get(&self, name: &str) -> Option<&Condition> {
        self.0.iter().find(|condition| condition.r#type == name)
    }

    /// The condition of a type, if its status is `True`.
    pub fn holding(&self, name: &str) -> Option<&Condition> {
        self.get(name).filter(|condition| condition.status == "True")
    }

    /// Puts a condition last, unless the one of its type has the same status and reason.
    pub fn set(&mut self, condition: Condition) {
        if self
            .get(&condition.r#type)
            .is_none_or(|held| (&held.status, &held.reason) != (&condition.status, &condition.reason))
        {
            self.renew(condition);
        }
    }

    /// Puts a condition last. Its `lastTransitionTime` moves only with its status.
    pub fn renew(&mut self, mut condition: Condition) {
        if let Some(held) = self.get(&condition.r#type).filter(|held| held.status == condition.status) {
            condition.last_transition_time = held.last_transition_time;
        }
        self.remove(&condition.r#type);
        self.0.push(condition);
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|condition| condition.r#type != name);
    }
}
