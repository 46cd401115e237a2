//! The policies, each of which turns a Fleet's state into a number of replicas.

use coracle_registry::{Registry, outbound::ClientConfig};
use futures_util::{FutureExt, future::BoxFuture};
use serde::Deserialize;

use super::{capacity::Capacity, schedule::Scheduled, webhook};
use crate::{
    amount::{Amount, div_ceil},
    census::Gauge,
    fleets::view::Group,
    server::or_empty,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Policy {
    /// Only an entry of a chain has one.
    id: String,
    #[serde(rename = "type")]
    pub kind: String,
    buffer: Option<Buffer>,
    webhook: Option<ClientConfig>,
    counter: Option<Capacity>,
    list: Option<Capacity>,
    schedule: Option<Box<Scheduled>>,
    #[serde(deserialize_with = "or_empty")]
    chain: Vec<Policy>,
}

#[derive(Debug)]
pub(super) struct Decision {
    pub replicas: i64,
    /// Whether a minimum or a maximum had the last word.
    pub is_limited: bool,
    /// The id and type of the chain's entry that decided.
    pub chain_entry: Option<(String, String)>,
}

impl Decision {
    pub fn new(replicas: i64, is_limited: bool) -> Self {
        Self { replicas, is_limited, chain_entry: None }
    }
}

#[derive(Debug)]
pub(super) enum Undecided {
    /// A schedule is not active.
    NotDue,
    Failed(String),
}

impl Undecided {
    pub fn because(why: impl ToString) -> Self {
        Self::Failed(why.to_string())
    }
}

pub(super) type Outcome = Result<Decision, Undecided>;

impl Policy {
    pub fn decide<'a>(&'a self, fleet: &'a Group, registry: &'a Registry) -> BoxFuture<'a, Outcome> {
        let decide = async move {
            match (self.kind.as_str(), self) {
                ("Buffer", Self { buffer: Some(buffer), .. }) => Ok(buffer.decide(fleet)),
                ("Counter", Self { counter: Some(counter), .. }) => counter.decide(Gauge::Counter, fleet, registry),
                ("List", Self { list: Some(list), .. }) => list.decide(Gauge::List, fleet, registry),
                ("Webhook", Self { webhook: Some(config), .. }) => webhook::ask(config, fleet, registry).await,
                ("Schedule", Self { schedule: Some(schedule), .. }) => {
                    schedule.policy_at(registry.clock().now())?.decide(fleet, registry).await
                }
                ("Chain", Self { chain, .. }) => first_to_decide(chain, fleet, registry).await,
                (kind, _) => Err(Undecided::because(format_args!("the {kind} policy has no settings"))),
            }
        };
        decide.boxed()
    }
}

/// If no entry decides, the last one's reason is the chain's.
async fn first_to_decide(chain: &[Policy], fleet: &Group, registry: &Registry) -> Outcome {
    let mut reason = Undecided::NotDue;
    for entry in chain {
        match entry.decide(fleet, registry).await {
            Ok(decision) => {
                return Ok(Decision { chain_entry: Some((entry.id.clone(), entry.kind.clone())), ..decision });
            }
            Err(undecided) => reason = undecided,
        }
    }
    Err(reason)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Buffer {
    buffer_size: Amount,
    min_replicas: i64,
    max_replicas: i64,
}

impl Buffer {
    fn decide(&self, fleet: &Group) -> Decision {
        let allocated = fleet.status.as_ref().map_or(0, |status| status.allocated_replicas);
        let ideal = allocated.saturating_add(headroom(self.buffer_size, allocated));
        let replicas = ideal.max(self.min_replicas).min(self.max_replicas);
        Decision::new(replicas, replicas != ideal)
    }
}

/// How much must be free beside what is in use. A percentage is of the two together.
pub(super) fn headroom(buffer: Amount, in_use: i64) -> i64 {
    match buffer {
        Amount::Count(count) => count,
        Amount::Percent(percent) => div_ceil(in_use.saturating_mul(percent), 100_i64.saturating_sub(percent)),
    }
}
