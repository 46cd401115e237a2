//! How many replicas each of a Fleet's sets should have next. It is arithmetic, and writes nothing.

use super::{
    tally::Tally,
    view::{RollingUpdate, Strategy},
};
use crate::server::State;

/// What a set asks for, and what it has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    wanted: i64,
    replicas: i64,
    ready: i64,
    allocated: i64,
    reserved: i64,
    leaving: i64,
}

impl Size {
    pub fn new(wanted: i64, tally: &Tally) -> Self {
        let [ready, allocated, reserved] =
            [State::Ready, State::Allocated, State::Reserved].map(|state| tally.in_state(state));
        Self { wanted, replicas: tally.replicas(), ready, allocated, reserved, leaving: tally.leaving }
    }

    /// Those that scaling down cannot take.
    fn in_use(self) -> i64 {
        self.allocated + self.reserved
    }

    /// How many of those that it asks for have yet to become Ready.
    fn starting(self) -> i64 {
        (self.wanted - self.ready - self.in_use()).max(0)
    }

    /// Whether the set has done all that it can about its number.
    fn has_caught_up(self) -> bool {
        self.replicas == self.wanted.max(self.in_use())
    }
}

/// The next number for the active set, and for each old one.
pub(super) fn plan(strategy: &Strategy, desired: i64, active: Size, old: &[Size]) -> (i64, Vec<i64>) {
    let none = vec![0; old.len()];
    if total(old, |set| set.wanted) == 0 {
        ((desired - total(old, Size::in_use)).max(0), none)
    } else if strategy.kind == "Recreate" || desired == 0 {
        ((desired - total(old, |set| set.allocated)).max(0), none)
    } else {
        let limits = strategy.rolling_update;
        (surge(limits, desired, active, old), drain(limits, desired, active, old))
    }
}

fn surge(limits: RollingUpdate, desired: i64, active: Size, old: &[Size]) -> i64 {
    let (room, surge) = ((desired - total(old, |set| set.allocated)).max(0), limits.max_surge.ceil_of(desired));
    if !active.has_caught_up() {
        active.wanted
    } else if active.wanted >= room {
        room
    } else {
        (active.wanted + surge).min(desired + surge - total(old, |set| set.replicas)).clamp(0, room)
    }
}

/// Old servers that are not Ready go first, since losing them costs nothing.
fn drain(limits: RollingUpdate, desired: i64, active: Size, old: &[Size]) -> Vec<i64> {
    let ready = active.ready + total(old, |set| set.ready);
    let unavailable = limits.max_unavailable.floor_of(ready).max(1).min(desired);
    let spare = ready - (ready - unavailable).min(desired);
    let take = |mut budget: i64, most: fn(Size) -> i64| {
        let next = old.iter().map(|set| {
            let taken = budget.min(most(*set)).max(0);
            budget -= taken;
            set.wanted - taken
        });
        next.collect::<Vec<_>>()
    };
    if spare <= active.starting() || total(old, Size::starting) > 0 {
        return take(spare - active.starting(), Size::starting);
    }
    if !old.iter().all(|set| set.wanted == 0 || set.has_caught_up() && set.leaving == 0) {
        return old.iter().map(|set| set.wanted).collect();
    }
    let next = take(spare, |set| set.wanted).into_iter().zip(old);
    next.map(|(wanted, set)| if set.replicas == set.allocated { 0 } else { wanted }).collect()
}

fn total(sets: &[Size], count: impl Fn(Size) -> i64) -> i64 {
    sets.iter().copied().map(count).sum()
}
