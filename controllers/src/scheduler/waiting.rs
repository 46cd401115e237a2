//! The Pods that fit nowhere, and the changes that they wait for.
//!
//! Pods that were refused for the same reasons stand in one line. If the first of a line still does not fit, neither
//! would the others, so one Pod's departure costs one try and not one for each Pod that waits.

use std::{
    cmp::Reverse,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher},
};

use coracle_registry::ObjectKey;
use imbl::{OrdMap, OrdSet};

use super::fit::Obstacle;
use crate::placement::Demands;

/// A change that may let a Pod fit. A change to a node always may.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chance {
    Departure,
    Arrival,
    Storage,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    priority: Reverse<i64>,
    after_departure: bool,
    after_arrival: bool,
    after_storage: bool,
    likeness: u64,
}

impl Line {
    pub fn of<'a>(pod: &Demands, obstacles: impl Iterator<Item = &'a Obstacle> + Clone) -> Self {
        use Obstacle::*;
        let any = |test: fn(&Obstacle) -> bool| obstacles.clone().any(test);
        let mut likeness = DefaultHasher::new();
        (pod.footprint.resources(), &pod.nodes, &pod.claims, pod.claims_devices, pod.may_preempt).hash(&mut likeness);
        if any(|obstacle| *obstacle == PortTaken) {
            pod.footprint.hash(&mut likeness);
        }
        if !pod.claims.is_empty() || any(|obstacle| *obstacle >= NoTopologyLabel) {
            (pod.key.namespace(), &pod.labels, &pod.affinity, &pod.anti_affinity, &pod.spreads).hash(&mut likeness);
        }
        Self {
            priority: Reverse(pod.priority),
            after_departure: any(|obstacle| obstacle.yields_to_departures() || *obstacle == FarFromWanted),
            after_arrival: any(|obstacle| matches!(obstacle, Skewed | FarFromWanted)),
            after_storage: !pod.claims.is_empty(),
            likeness: likeness.finish(),
        }
    }

    /// A line for one Pod alone. One for which room is being made sees more of it than its like do.
    pub fn reserved_for(self, pod: &ObjectKey) -> Self {
        Self { likeness: BuildHasherDefault::<DefaultHasher>::new().hash_one(pod), ..self }
    }

    fn waits_for(self, chance: Chance) -> bool {
        match chance {
            Chance::Departure => self.after_departure,
            Chance::Arrival => self.after_arrival,
            Chance::Storage => self.after_storage,
        }
    }
}

/// The lines, in order of priority. In each, Pods stand in the order in which they came.
#[derive(Clone, Default)]
pub struct Waiting(OrdMap<Line, OrdSet<(u64, ObjectKey)>>);

impl Waiting {
    pub fn join(&mut self, line: Line, ticket: u64, pod: &ObjectKey) {
        self.0.entry(line).or_default().insert((ticket, pod.clone()));
    }

    pub fn leave(&mut self, line: Line, ticket: u64, pod: &ObjectKey) {
        if self.0.get_mut(&line).is_some_and(|pods| pods.remove(&(ticket, pod.clone())).is_some() && pods.is_empty()) {
            self.0.remove(&line);
        }
    }

    /// Takes the first Pod out of a line.
    pub fn call_next(&mut self, line: Line) -> Option<ObjectKey> {
        let (ticket, pod) = self.0.get(&line)?.get_min()?.clone();
        self.leave(line, ticket, &pod);
        Some(pod)
    }

    /// Takes the first Pod out of each line that waits for a change.
    pub fn call(&mut self, chance: Chance) -> Vec<ObjectKey> {
        let lines: Vec<_> = self.0.keys().copied().filter(|line| line.waits_for(chance)).collect();
        lines.into_iter().filter_map(|line| self.call_next(line)).collect()
    }

    pub fn call_all(&mut self) -> impl Iterator<Item = ObjectKey> + use<> {
        std::mem::take(&mut self.0).into_iter().flat_map(|(_, pods)| pods).map(|(_, pod)| pod)
    }
}
