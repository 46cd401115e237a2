//! YAML, read as the real server reads it, and written so that no reader mistakes it.
//!
//! Reading takes the parser's events, because the real server's dialect (see `scalar`) is neither YAML 1.1 nor 1.2.
//! A document may nest 127 levels deep, as JSON may. The anchors and aliases of one input may copy 32 MiB, where each
//! value counts as 64 bytes and its text.

mod dialect;
mod error;
mod read;
mod scalar;

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::Value;

pub use error::{DuplicateKey, Error};
use read::Reader;

/// Reads the first document, which is null if there is none. Of two equal keys the last wins.
pub fn parse(yaml: &[u8]) -> Result<Value, Error> {
    Ok(Reader::new(yaml)?.document()?.unwrap_or_default())
}

/// Reads the first document, and fails with [`Error::DuplicateKeys`] where [`parse`] would drop a value.
///
/// As on the real server, a key that overrides one from a merge (`<<`) is a duplicate too.
pub fn parse_strict(yaml: &[u8]) -> Result<Value, Error> {
    let mut reader = Reader::new(yaml)?;
    let document = reader.document()?.unwrap_or_default();
    if reader.duplicates.is_empty() { Ok(document) } else { Err(Error::DuplicateKeys(reader.duplicates)) }
}

/// Reads every document of a manifest file but the empty ones. [`Error::line`] tells where it went wrong.
pub fn documents(yaml: &[u8]) -> Result<Vec<Value>, Error> {
    let mut reader = Reader::new(yaml)?;
    std::iter::from_fn(|| reader.document().transpose()).filter(|document| document != &Ok(Value::Null)).collect()
}

/// Writes one document in block style, with sorted keys.
pub fn to_string(value: &Value) -> String {
    let options = serde_saphyr::ser_options! { folded_wrap_chars: usize::MAX };
    serde_saphyr::to_string_with_options(&Sorted(value), options).expect("any JSON can be written as YAML")
}

struct Sorted<'a>(&'a Value);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Array(items) => serializer.collect_seq(items.iter().map(Sorted)),
            Value::Object(fields) => serializer
                .collect_map(fields.iter().map(|(key, field)| (key, Sorted(field))).collect::<BTreeMap<_, _>>()),
            scalar => scalar.serialize(serializer),
        }
    }
}
