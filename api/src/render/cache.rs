//! Encodings that are made on demand, kept so that every watcher and lister shares one.

use std::collections::HashMap;

use bytes::Bytes;
use coracle_registry::{Record, Revision};
use coracle_schema::Result;
use parking_lot::Mutex;

/// How much one generation holds. The cache holds two.
const GENERATION_BYTES: usize = 16 * 1024 * 1024;

/// A bounded cache. What is not used for a whole generation is dropped.
#[derive(Default)]
pub(crate) struct Cache(Mutex<Generations>);

#[derive(Default)]
struct Generations {
    young: HashMap<(Revision, Revision), Bytes>,
    old: HashMap<(Revision, Revision), Bytes>,
    young_bytes: usize,
}

impl Cache {
    pub fn get_or_encode(&self, record: &Record, encode: impl FnOnce() -> Result<Vec<u8>>) -> Result<Bytes> {
        let Some(identity) = record.identity() else { return encode().map(Bytes::from) };
        let aging = {
            let mut generations = self.0.lock();
            if let Some(encoded) = generations.young.get(&identity) {
                return Ok(encoded.clone());
            }
            generations.old.remove(&identity)
        };
        let encoded = aging.map_or_else(|| encode().map(|bytes| Bytes::copy_from_slice(&bytes)), Ok)?;
        let mut generations = self.0.lock();
        if generations.young_bytes > GENERATION_BYTES {
            *generations = Generations { old: std::mem::take(&mut generations.young), ..Generations::default() };
        }
        generations.young_bytes += encoded.len();
        generations.young.insert(identity, encoded.clone());
        Ok(encoded)
    }
}
