//! Taints, and the tolerations that answer them.

use coracle_schema::time::Time;
use serde::{Deserialize, Serialize};

/// What a taint does to a Pod that does not tolerate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Effect {
    /// The Pod goes to another node if it can.
    PreferNoSchedule,
    /// The Pod is not scheduled to the node.
    NoSchedule,
    /// The Pod is also evicted from the node.
    NoExecute,
}

/// A mark on a node that keeps Pods away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Taint {
    /// Its key.
    pub key: String,
    /// Its value, which may be empty.
    #[serde(default)]
    pub value: String,
    /// What it does.
    pub effect: Effect,
    /// When it was added, if that was noted.
    pub time_added: Option<Time>,
}

impl Taint {
    /// The key of the taint on a cordoned node.
    pub const UNSCHEDULABLE: &str = "node.kubernetes.io/unschedulable";

    /// A taint without a value.
    pub fn new(key: &str, effect: Effect) -> Self {
        Self { key: key.into(), value: String::new(), effect, time_added: None }
    }
}

/// A Pod's leave to be on a node despite some taints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Toleration {
    key: String,
    operator: String,
    value: String,
    effect: Option<Effect>,
    /// How long the leave lasts, if not for ever.
    pub toleration_seconds: Option<i64>,
}

impl Toleration {
    /// Whether it answers a taint.
    pub fn tolerates(&self, taint: &Taint) -> bool {
        self.effect.is_none_or(|effect| effect == taint.effect)
            && (self.key.is_empty() || self.key == taint.key)
            && (self.operator == "Exists" || self.value == taint.value)
    }
}
