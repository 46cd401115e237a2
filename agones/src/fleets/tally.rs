//! The sums in a set's status, moved by one server at a time.

use coracle_schema::Tree;
use imbl::OrdMap;

use super::view::{Status, Totals};
use crate::{
    census::{Gauge, Server},
    kinds::fleet::Template,
    server::{Counter, State},
};

#[derive(Clone, Default)]
pub(super) struct Tally {
    /// Those that are staying, by their state.
    states: OrdMap<State, i64>,
    pub leaving: i64,
    players: Sum,
    /// Over all servers, and over the Allocated ones.
    gauges: OrdMap<(Gauge, String), [Sum; 2]>,
}

/// Wide enough never to saturate, so that taking a server out undoes putting it in.
#[derive(Clone, Copy, Default)]
struct Sum {
    servers: i64,
    count: i128,
    capacity: i128,
}

impl Sum {
    fn add(&mut self, reading: Counter, sign: i64) {
        self.servers += sign;
        self.count += i128::from(sign) * i128::from(reading.count);
        self.capacity += i128::from(sign) * i128::from(reading.capacity);
    }

    fn shown(self) -> Counter {
        let [count, capacity] = [self.count, self.capacity].map(|sum| sum.max(0).try_into().unwrap_or(i64::MAX));
        Counter { count, capacity }
    }
}

impl Tally {
    /// Counts a server in, with a sign of 1, or out, with -1.
    pub fn add(&mut self, server: &Server, sign: i64) {
        let status = &server.view.status;
        if server.view.is_leaving() {
            self.leaving += sign;
            return;
        }
        *self.states.entry(status.state).or_default() += sign;
        if let (Some(players), State::Ready | State::Reserved | State::Allocated) = (&status.players, status.state) {
            self.players.add(Counter { count: players.count, capacity: players.capacity }, sign);
        }
        let counters = status.counters.keys().map(|key| (Gauge::Counter, key.clone()));
        for name in counters.chain(status.lists.keys().map(|key| (Gauge::List, key.clone()))) {
            let reading = name.0.read(status, &name.1).unwrap_or_default();
            let [all, allocated] = self.gauges.entry(name.clone()).or_default();
            all.add(reading, sign);
            allocated.add(reading, if status.state == State::Allocated { sign } else { 0 });
            if all.servers == 0 {
                self.gauges.remove(&name);
            }
        }
    }

    /// How many servers are staying, in the states that count.
    pub fn count(&self, counts: impl Fn(State) -> bool) -> i64 {
        self.states.iter().filter(|(state, _)| counts(**state)).map(|(_, count)| count).sum()
    }

    pub fn in_state(&self, wanted: State) -> i64 {
        self.count(|state| state == wanted)
    }

    pub fn replicas(&self) -> i64 {
        self.count(|_| true)
    }

    /// A set's status, which names its template's counters and lists even while it has no server.
    pub fn status(&self, template: &Template) -> Status {
        let totals = |gauge, path| {
            let declared = template.tree().entries(path).map(|(key, _)| (key.to_owned(), Totals::default()));
            let summed = self.gauges.iter().filter(move |((kind, _), _)| *kind == gauge).map(|((_, key), sums)| {
                let [Counter { count, capacity }, allocated] = sums.map(Sum::shown);
                let (allocated_count, allocated_capacity) = (allocated.count, allocated.capacity);
                (key.clone(), Totals { allocated_count, allocated_capacity, count, capacity })
            });
            declared.chain(summed).collect()
        };
        Status {
            replicas: self.replicas(),
            ready_replicas: self.in_state(State::Ready),
            reserved_replicas: self.in_state(State::Reserved),
            allocated_replicas: self.in_state(State::Allocated),
            shutdown_replicas: Some(self.leaving),
            allocations: None,
            players: self.players.shown(),
            counters: totals(Gauge::Counter, "spec.counters"),
            lists: totals(Gauge::List, "spec.lists"),
        }
    }
}
