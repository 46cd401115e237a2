//! What decides where a Pod may run. The scheduler, the kubelet and whatever evicts or places Pods all read it here.

mod demands;
mod load;
mod node;
mod selection;
mod taint;

use coracle_registry::Record;
use coracle_schema::Result;
pub use demands::{Demands, Inclusion, NodeRules, Spread, Term};
pub use load::{Footprint, Loads, Shortage};
pub use node::{Node, NodeName, NodeSelector};
pub use selection::Selection;
use serde::{Deserialize, Serialize};
pub use taint::{Effect, Taint, Toleration};

/// Where a Pod is in its life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Some of its containers have yet to start.
    #[default]
    Pending,
    /// Its containers have started.
    Running,
    /// All its containers have ended well, for good.
    Succeeded,
    /// It has ended for good, and not well.
    Failed,
    /// Whatever else a client has written.
    #[serde(other)]
    Unknown,
}

impl Phase {
    /// Whether nothing in the Pod will run again.
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Succeeded | Self::Failed)
    }
}

/// The little of a Pod that tells whether a change needs a closer look. It is quick to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// The node that it is bound to.
    pub node: Option<NodeName>,
    /// Its phase.
    pub phase: Phase,
    /// Whether its spec may have changed since it was made.
    pub is_revised: bool,
    /// Whether a kubelet has taken it on.
    pub is_accepted: bool,
}

impl Outline {
    /// Reads a Pod.
    pub fn of(pod: &Record) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        struct Part<'a> {
            generation: i64,
            node_name: Option<NodeName>,
            phase: Phase,
            start_time: Option<&'a str>,
        }
        #[derive(Default, Deserialize)]
        #[serde(default, bound(deserialize = "'de: 'a"))]
        struct View<'a> {
            metadata: Part<'a>,
            spec: Part<'a>,
            status: Part<'a>,
        }
        let View { metadata, spec, status } = pod.view()?;
        Ok(Self {
            node: spec.node_name,
            phase: status.phase,
            is_revised: metadata.generation > 1,
            is_accepted: status.start_time.is_some(),
        })
    }
}
