//! A definition's status.

use coracle_schema::{
    model::Text,
    time::{self, Time},
};
use serde::{Deserialize, Serialize};

/// What a kind is called.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Names {
    pub plural: String,
    pub singular: String,
    pub short_names: Vec<String>,
    pub kind: String,
    pub list_kind: String,
    pub categories: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Status {
    conditions: Option<Vec<Condition>>,
    pub(super) accepted_names: Names,
    stored_versions: Option<Vec<String>>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Condition {
    #[serde(rename = "type")]
    name: Text,
    status: Text,
    reason: Text,
    message: Text,
    last_transition_time: Option<String>,
}

impl Condition {
    pub const NO_CONFLICTS: Self = Self::new("NamesAccepted", true, "NoConflicts", "no conflicts found");
    pub const ESTABLISHED: Self =
        Self::new("Established", true, "InitialNamesAccepted", "the initial names have been accepted");
    pub const NOT_ACCEPTED: Self = Self::new("Established", false, "NotAccepted", "not all names are accepted");
    pub const INVALID_BUNDLE: Self =
        Self::new("Established", false, "InvalidCABundle", "The conversion webhook CABundle is invalid");
    pub const DELETION_PENDING: Self = Self::new(
        "Terminating",
        true,
        "InstanceDeletionPending",
        "CustomResourceDefinition marked for deletion; CustomResource deletion will begin soon",
    );
    pub const DELETION_IN_PROGRESS: Self =
        Self::new("Terminating", true, "InstanceDeletionInProgress", "CustomResource deletion is in progress");
    pub const DELETION_FAILED: Self = Self::new("Terminating", true, "InstanceDeletionFailed", "");
    pub const DELETION_COMPLETED: Self =
        Self::new("Terminating", false, "InstanceDeletionCompleted", "removed all instances");
    pub const NEVER_ESTABLISHED: Self =
        Self::new("Terminating", false, "NeverEstablished", "resource was never established");

    pub const fn new(name: &'static str, holds: bool, reason: &'static str, message: &'static str) -> Self {
        Self {
            name: Text::Borrowed(name),
            status: Text::Borrowed(if holds { "True" } else { "False" }),
            reason: Text::Borrowed(reason),
            message: Text::Borrowed(message),
            last_transition_time: None,
        }
    }

    pub fn saying(self, message: String) -> Self {
        Self { message: message.into(), ..self }
    }
}

impl Status {
    pub fn is_established(&self) -> bool {
        self.holds("Established")
    }

    pub(super) fn holds(&self, name: &str) -> bool {
        self.conditions.iter().flatten().any(|condition| condition.name == name && condition.status == "True")
    }

    pub(super) fn says(&self, wanted: &Condition) -> bool {
        let mut held = self.conditions.iter().flatten();
        held.any(|held| held.name == wanted.name && held.reason == wanted.reason && held.message == wanted.message)
    }

    /// Sets a condition. Its time moves only if its status does.
    pub fn set(&mut self, condition: Condition, now: Time) {
        let conditions = self.conditions.get_or_insert_default();
        let held = conditions.iter_mut().find(|held| held.name == condition.name);
        let since = held.as_ref().filter(|held| held.status == condition.status);
        let since = since.and_then(|held| held.last_transition_time.clone()).unwrap_or_else(|| time::seconds(now));
        let condition = Condition { last_transition_time: Some(since), ..condition };
        match held {
            Some(held) => *held = condition,
            None => conditions.push(condition),
        }
    }
}
