//! From figures to a number of replicas. Amounts are in thousandths. Nothing here reads or writes.

use coracle_schema::Quantity;

/// How far a figure may be from its target, as a share of it, before anything is scaled.
const TOLERANCE: f64 = 0.1;

/// What some Pods use and ask for.
#[derive(Clone, Copy, Default)]
pub struct Group {
    pub pods: f64,
    pub used: f64,
    pub requested: f64,
}

/// A target's Pods, by what is known of them.
#[derive(Default)]
pub struct Census {
    pub measured: Group,
    pub unready: Group,
    pub missing: Group,
}

/// What each Pod should use.
#[derive(Clone, Copy)]
pub enum Aim {
    Amount(f64),
    /// Of its requests.
    Percentage(f64),
}

impl Census {
    /// Pods that are not measured are assumed to speak against a change, and never to turn it round.
    pub fn replicas(&self, aim: Aim, replicas: i64) -> i64 {
        let Self { measured, unready, missing } = *self;
        let rises = aim.ratio(measured) > 1.0;
        let all =
            if rises { measured.and(unready, 0.0).and(missing, 0.0) } else { measured.and(missing, aim.full(missing)) };
        let ratio = aim.ratio(all);
        let wanted = whole(ratio * all.pods);
        let turns_round = all.pods > measured.pods && ((ratio > 1.0) != rises || (wanted > replicas) != rises);
        if turns_round || is_tolerable(ratio) { replicas } else { wanted }
    }
}

impl Aim {
    fn ratio(self, group: Group) -> f64 {
        match self {
            Self::Amount(amount) => group.average() / amount,
            Self::Percentage(percentage) => group.percentage() / percentage,
        }
    }

    /// What a group would use at the target, or at its requests if those are higher.
    fn full(self, group: Group) -> f64 {
        match self {
            Self::Amount(amount) => amount * group.pods,
            Self::Percentage(percentage) => group.requested * percentage.max(100.0) / 100.0,
        }
    }
}

impl Group {
    /// With another group, which is taken to use so much.
    pub fn and(self, other: Self, used: f64) -> Self {
        Self { pods: self.pods + other.pods, used: self.used + used, requested: self.requested + other.requested }
    }

    pub fn average(self) -> f64 {
        (self.used / self.pods).trunc()
    }

    pub fn percentage(self) -> f64 {
        (self.used * 100.0 / self.requested).trunc()
    }
}

pub fn is_tolerable(ratio: f64) -> bool {
    (1.0 - TOLERANCE..=1.0 + TOLERANCE).contains(&ratio)
}

/// A number of replicas, rounded up and held to what the API can store.
pub fn whole(replicas: f64) -> i64 {
    i64::from(replicas.ceil() as i32).max(0)
}

pub fn thousandths(amount: &Quantity) -> f64 {
    amount.milli_value() as f64
}
