//! The servers of one set, indexed for each question that the set asks of them.

use std::sync::Arc;

use chrono::TimeDelta;
use coracle_registry::ObjectKey;
use coracle_schema::time::{self, Time};
use imbl::OrdMap;

use super::{
    tally::Tally,
    view::{Group, MetadataPatch},
};
use crate::{
    census::{Lineup, Server},
    names::ERRORED_AT,
    server::State,
};

/// How long a server in `Error` stays, so that a bad template is not tried in a tight loop.
const ERROR_DELAY: TimeDelta = TimeDelta::seconds(30);

#[derive(Clone, Default)]
pub(super) struct Members {
    all: OrdMap<ObjectKey, Arc<Server>>,
    overflow: Option<Arc<MetadataPatch>>,
    pub tally: Tally,
    /// Those that scaling down may take. No Allocated or Reserved server is ever here.
    pub removable: Lineup,
    /// Those that have failed, by when they are to be replaced.
    pub broken: OrdMap<(Time, ObjectKey), Arc<Server>>,
    /// The Allocated ones that lack the set's `allocationOverflow`.
    pub unmarked: Lineup,
    /// How many Allocated ones have it.
    pub marked: i64,
}

impl Members {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Sorts the servers again, if the set now wants another order or other overflow metadata.
    pub fn follow(&mut self, set: &Group) {
        let (order, overflow) = (set.removal_order(), set.spec.allocation_overflow.clone().map(Arc::new));
        if *self.removable.order() != order || self.overflow != overflow {
            let lineup = Lineup::new(order, []);
            let sorted = Self { overflow, removable: lineup.clone(), unmarked: lineup, ..Self::default() };
            std::mem::replace(self, sorted).all.values().for_each(|server| self.insert(server));
        }
    }

    pub fn insert(&mut self, server: &Arc<Server>) {
        self.all.insert(server.record.key(), server.clone());
        self.tally.add(server, 1);
        self.broken.extend(replacement(server).map(|due| (due, server.clone())));
        self.marked += i64::from(self.is_marked(server));
        self.lineup_of(server).into_iter().for_each(|lineup| lineup.insert(server));
    }

    pub fn remove(&mut self, server: &Server) {
        self.all.remove(&server.record.key());
        self.tally.add(server, -1);
        replacement(server).into_iter().for_each(|due| drop(self.broken.remove(&due)));
        self.marked -= i64::from(self.is_marked(server));
        self.lineup_of(server).into_iter().for_each(|lineup| lineup.remove(server));
    }

    fn is_marked(&self, server: &Server) -> bool {
        server.is(State::Allocated)
            && self.overflow.as_ref().is_some_and(|patch| patch.is_on(&server.record, &server.view.metadata))
    }

    fn lineup_of(&mut self, server: &Server) -> Option<&mut Lineup> {
        match server.state() {
            _ if server.view.is_leaving() => None,
            State::Allocated if self.overflow.is_some() && !self.is_marked(server) => Some(&mut self.unmarked),
            State::Allocated | State::Reserved => None,
            _ => Some(&mut self.removable),
        }
    }
}

fn replacement(server: &Server) -> Option<(Time, ObjectKey)> {
    let errored_at = server.view.annotation(ERRORED_AT).filter(|_| server.is(State::Error)).and_then(time::parse);
    let has_failed = server.is(State::Unhealthy) || server.is(State::Error);
    has_failed.then(|| (errored_at.map_or(Time::MIN_UTC, |at| at + ERROR_DELAY), server.record.key()))
}
