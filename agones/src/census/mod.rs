//! What sets, autoscalers and allocations know about GameServers, kept up to date one change at a time.

mod lineup;
pub(crate) mod stock;

use std::sync::Arc;

use coracle_registry::{Change, ObjectKey, Record};
use imbl::HashMap;
pub(crate) use lineup::{Lineup, Order, Priority, Purpose, Scheduling};
use serde::{Deserialize, Serialize};

use crate::server::{Counter, GameServer, State, Status};

/// One version of a GameServer, parsed once.
pub(crate) struct Server {
    pub record: Record,
    pub view: GameServer,
}

impl Server {
    pub fn state(&self) -> State {
        self.view.status.state
    }

    /// Whether it is in a state, and is staying.
    pub fn is(&self, state: State) -> bool {
        self.state() == state && !self.view.is_leaving()
    }

    pub fn node(&self) -> &str {
        &self.view.status.node_name
    }
}

/// The two things with a count and a capacity that a server has by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Gauge {
    Counter,
    List,
}

impl Gauge {
    /// Reads one. A list counts its values.
    pub fn read(self, status: &Status, key: &str) -> Option<Counter> {
        match self {
            Self::Counter => status.counters.get(key).copied(),
            Self::List => status.lists.get(key).map(|list| Counter { count: list.count(), capacity: list.capacity }),
        }
    }
}

/// How many servers a node has in play.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Load {
    allocated: i64,
    ready: i64,
}

impl Load {
    fn total(self) -> i64 {
        self.allocated + self.ready
    }
}

/// Every GameServer of a cluster, and the load of each node.
#[derive(Clone, Default)]
pub(crate) struct Census {
    servers: HashMap<ObjectKey, Arc<Server>>,
    loads: HashMap<String, Load>,
}

impl Census {
    /// Takes in a change to a GameServer, and gives the server before it and after it.
    pub fn observe(&mut self, change: &Change) -> [Option<Arc<Server>>; 2] {
        let parse = |record: &Record| Some(Server { view: GameServer::of(record).ok()?, record: record.clone() });
        let (key, after) = (change.record().key(), change.after().and_then(parse).map(Arc::new));
        let before = match &after {
            Some(server) => self.servers.insert(key, server.clone()),
            None => self.servers.remove(&key),
        };
        before.iter().for_each(|server| self.weigh(server, -1));
        after.iter().for_each(|server| self.weigh(server, 1));
        [before, after]
    }

    fn weigh(&mut self, server: &Server, sign: i64) {
        let [ready, allocated] = [State::Ready, State::Allocated].map(|state| i64::from(server.is(state)));
        if ready + allocated == 0 || server.node().is_empty() {
            return;
        }
        let old = self.load(server.node());
        match (Load { allocated: old.allocated + sign * allocated, ready: old.ready + sign * ready }) {
            Load { allocated: 0, ready: 0 } => self.loads.remove(server.node()),
            load => self.loads.insert(server.node().into(), load),
        };
    }

    fn load(&self, node: &str) -> Load {
        self.loads.get(node).copied().unwrap_or_default()
    }
}
