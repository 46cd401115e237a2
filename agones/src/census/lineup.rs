//! Servers in the order in which they are allocated or removed.
//!
//! Packing prefers nodes by their load, which changes with every server. So servers are kept in order within
//! their node, and only the nodes are compared when a choice is made.

use std::{cmp::Reverse, sync::Arc};

use coracle_registry::{ObjectKey, Random};
use coracle_schema::time::Time;
use imbl::OrdMap;
use serde::{Deserialize, Serialize};

use super::{Census, Gauge, Server};

/// Whether servers gather on few nodes, or spread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Scheduling {
    #[default]
    Packed,
    Distributed,
}

/// Prefers servers by the room that is left in a counter or a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Priority {
    #[serde(rename = "type")]
    pub gauge: String,
    pub key: String,
    pub order: String,
}

impl Priority {
    /// Lower comes first, and a server without the key last.
    fn score(&self, server: &Server) -> i128 {
        let reading = match self.gauge.as_str() {
            "Counter" => Gauge::Counter.read(&server.view.status, &self.key),
            "List" => Gauge::List.read(&server.view.status, &self.key),
            _ => None,
        };
        let sign = if self.order == "Descending" { -1 } else { 1 };
        reading.map_or(i128::MAX, |reading| sign * i128::from(reading.available()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    #[default]
    Removal,
    Allocation,
}

/// All that decides the order of a [`Lineup`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Order {
    pub purpose: Purpose,
    pub scheduling: Scheduling,
    pub priorities: Arc<[Priority]>,
}

impl Order {
    fn is_random(&self) -> bool {
        self.purpose == Purpose::Allocation && self.scheduling == Scheduling::Distributed && self.priorities.is_empty()
    }

    fn place<'a>(&self, server: &'a Server) -> (&'a str, Rank) {
        let (is_packed, is_removal) = (self.scheduling == Scheduling::Packed, self.purpose == Purpose::Removal);
        let rank = Rank {
            lot: if self.is_random() { server.record.uid().into() } else { String::new() },
            has_started: is_packed && !server.state().is_before_ready(),
            scores: self.priorities.iter().map(|priority| priority.score(server)).collect(),
            created: server.view.metadata.creation_timestamp.filter(|_| is_removal && !is_packed),
            key: Some(server.record.key()),
        };
        (if is_packed { server.node() } else { "" }, rank)
    }
}

/// A server's place within its node. Fields count in turn, and those that an order does not use are equal for all.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    lot: String,
    has_started: bool,
    scores: Vec<i128>,
    created: Option<Time>,
    key: Option<ObjectKey>,
}

/// Some servers, in one order.
#[derive(Clone, Default)]
pub(crate) struct Lineup {
    order: Order,
    by_node: OrdMap<String, OrdMap<Rank, Arc<Server>>>,
}

impl Lineup {
    pub fn new<'a>(order: Order, servers: impl IntoIterator<Item = &'a Arc<Server>>) -> Self {
        let mut lineup = Self { order, by_node: OrdMap::new() };
        servers.into_iter().for_each(|server| lineup.insert(server));
        lineup
    }

    pub fn order(&self) -> &Order {
        &self.order
    }

    pub fn insert(&mut self, server: &Arc<Server>) {
        let (node, rank) = self.order.place(server);
        self.by_node.entry(node.into()).or_default().insert(rank, server.clone());
    }

    pub fn remove(&mut self, server: &Server) {
        let (node, rank) = self.order.place(server);
        if self.by_node.get_mut(node).is_some_and(|servers| servers.remove(&rank).is_some() && servers.is_empty()) {
            self.by_node.remove(node);
        }
    }

    /// The servers from the first to be removed: those without a node, and then those of the emptiest nodes.
    pub fn for_removal(&self, census: &Census) -> impl Iterator<Item = &Arc<Server>> + use<'_> {
        let mut nodes: Vec<_> = self.by_node.iter().collect();
        nodes.sort_by_cached_key(|(node, _)| census.load(node).total());
        nodes.into_iter().flat_map(|(_, servers)| servers.values())
    }

    /// The free server to allocate: on the node with the most Allocated servers, and then the most Ready ones.
    pub fn for_allocation(
        &self,
        census: &Census,
        random: &Random,
        is_free: impl Fn(&Server) -> bool,
    ) -> Option<&Arc<Server>> {
        if self.order.is_random() {
            // Uids are random, so the next one after a new uid is a fair draw.
            let (servers, drawn) = (self.by_node.get("")?, Rank { lot: random.uid(), ..Rank::default() });
            return servers.range(drawn..).chain(servers).map(|(_, server)| server).find(|server| is_free(server));
        }
        let mut nodes: Vec<_> = self.by_node.iter().map(|(node, servers)| (census.load(node), servers)).collect();
        nodes.sort_unstable_by_key(|(load, _)| Reverse(*load));
        nodes.chunk_by(|one, other| one.0 == other.0).find_map(|equals| {
            let firsts = equals.iter().filter_map(|(_, servers)| servers.iter().find(|(_, server)| is_free(server)));
            firsts.min_by_key(|(rank, _)| *rank).map(|(_, server)| server)
        })
    }
}
