//! A fault that is set, and its count of the requests that have come by.

use std::sync::Arc;

use coracle_api::Attempt;
use coracle_registry::Record;
use fastrand::Rng;
use parking_lot::Mutex;
use serde::Deserialize;

use super::spec::Spec;

pub(super) struct Armed {
    pub name: Arc<str>,
    pub spec: Spec,
    uid: String,
    generation: i64,
    tally: Mutex<Tally>,
}

struct Tally {
    matches: u64,
    hits: u64,
    dice: Rng,
}

impl Armed {
    pub fn of(record: &Record) -> Option<Self> {
        let object = record.object().ok()?;
        let spec = Spec::deserialize(&object["spec"]).ok()?;
        Some(Self {
            name: record.name().into(),
            uid: record.uid().into(),
            generation: object.meta().generation(),
            tally: Mutex::new(Tally { matches: 0, hits: 0, dice: Rng::with_seed(spec.seed) }),
            spec,
        })
    }

    /// What changes with its spec.
    pub fn edition(&self) -> (&str, i64) {
        (&self.uid, self.generation)
    }

    /// Decides on a request, and counts it.
    pub fn hits(&self, attempt: &Attempt) -> bool {
        if !self.spec.matches(attempt) {
            return false;
        }
        let (tally, Spec { skip, times, percent, .. }) = (&mut *self.tally.lock(), &self.spec);
        tally.matches += 1;
        let is_hit = tally.matches > *skip
            && times.is_none_or(|times| tally.hits < times)
            && percent.is_none_or(|percent| tally.dice.u8(..100) < percent);
        tally.hits += u64::from(is_hit);
        is_hit
    }

    pub fn take_back_hit(&self) {
        self.tally.lock().hits -= 1;
    }

    pub fn hit_count(&self) -> u64 {
        self.tally.lock().hits
    }
}
