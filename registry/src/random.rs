//! A cluster's own randomness. It names and spreads things, and is never used for secrets.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use fastrand::Rng;
use parking_lot::Mutex;

/// The source of a cluster's uids, generated names and other choices.
#[derive(Debug)]
pub struct Random(Mutex<Source>);

#[derive(Debug)]
enum Source {
    Free(Rng),
    /// Controllers and clients race, so one sequence would not repeat. Each topic has its own.
    Seeded {
        seed: u64,
        draws: imbl::OrdMap<u64, u64>,
    },
}

impl Default for Random {
    fn default() -> Self {
        Self(Mutex::new(Source::Free(Rng::new())))
    }
}

impl Random {
    /// A source that gives the same for the same seed, in whichever order different things are asked for.
    pub fn seeded(seed: u64) -> Self {
        Self(Mutex::new(Source::Seeded { seed, draws: Default::default() }))
    }

    /// A number from zero up to, but not including, the bound. A bound of zero gives zero.
    pub fn below(&self, bound: usize) -> usize {
        self.draw(bound, |random| random.usize(..bound.max(1)))
    }

    /// A new uid, for something that is not an object.
    pub fn uid(&self) -> String {
        self.uid_of(())
    }

    /// A new uid for something.
    pub(crate) fn uid_of(&self, subject: impl Hash) -> String {
        let bits = self.draw(subject, |random| random.u128(..));
        uuid::Builder::from_random_bytes(bits.to_le_bytes()).into_uuid().to_string()
    }

    /// A prefix with five random symbols after it, cut so that the whole fits in a DNS label.
    pub fn name(&self, prefix: &str, scope: impl Hash) -> String {
        /// Without vowels and look-alike digits, so that no word is spelled by chance.
        const SYMBOLS: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
        const SUFFIX: usize = 5;
        self.draw((prefix, scope), |random| {
            let suffix = (0..SUFFIX).filter_map(|_| random.choice(SYMBOLS)).map(|symbol| char::from(*symbol));
            prefix[..prefix.floor_char_boundary(63 - SUFFIX)].chars().chain(suffix).collect()
        })
    }

    /// The source of a fork. With a seed, it goes on as this one would.
    pub(crate) fn copy(&self) -> Self {
        match &*self.0.lock() {
            Source::Free(_) => Self::default(),
            Source::Seeded { seed, draws } => Self(Mutex::new(Source::Seeded { seed: *seed, draws: draws.clone() })),
        }
    }

    fn draw<T>(&self, topic: impl Hash, draw: impl FnOnce(&mut Rng) -> T) -> T {
        match &mut *self.0.lock() {
            Source::Free(random) => draw(random),
            Source::Seeded { seed, draws } => {
                let (hasher, seed) = (BuildHasherDefault::<DefaultHasher>::new(), *seed);
                let topic = hasher.hash_one(topic);
                let count = draws.entry(topic).or_default();
                *count += 1;
                draw(&mut Rng::with_seed(hasher.hash_one((seed, topic, *count))))
            }
        }
    }
}
