//! A cluster's own randomness. It names and spreads things, and is never used for secrets.

use parking_lot::Mutex;

/// The source of a cluster's uids, generated names and other choices.
#[derive(Debug, Default)]
pub struct Random(Mutex<fastrand::Rng>);

impl Random {
    /// A source that gives the same for the same seed.
    pub fn seeded(seed: u64) -> Self {
        Self(Mutex::new(fastrand::Rng::with_seed(seed)))
    }

    /// A number from zero up to, but not including, the bound. A bound of zero gives zero.
    pub fn below(&self, bound: usize) -> usize {
        self.0.lock().usize(..bound.max(1))
    }

    /// A new uid.
    pub fn uid(&self) -> String {
        let bits = self.0.lock().u128(..);
        uuid::Builder::from_random_bytes(bits.to_le_bytes()).into_uuid().to_string()
    }

    /// A prefix with five random symbols after it, cut so that the whole fits in a DNS label.
    pub fn name(&self, prefix: &str) -> String {
        /// Without vowels and look-alike digits, so that no word is spelled by chance.
        const SYMBOLS: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
        const SUFFIX: usize = 5;
        let mut random = self.0.lock();
        let suffix = (0..SUFFIX).filter_map(|_| random.choice(SYMBOLS)).map(|symbol| char::from(*symbol));
        prefix[..prefix.floor_char_boundary(63 - SUFFIX)].chars().chain(suffix).collect()
    }
}
