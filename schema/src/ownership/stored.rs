//! Takes the managers out of an object's canonical text and puts them back, without a tree of either.
//!
//! In that text `metadata` follows `kind` and `apiVersion`, and `managedFields` is its last member.

use memchr::memmem;
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::Managers;

const METADATA: &[u8] = br#""metadata":"#;
const MEMBER: &[u8] = br#","managedFields":"#;
/// A label can have the same key, but not a list for its value.
const OPENING: &[u8] = br#","managedFields":["#;

impl Managers {
    /// Splits what [`to_json`](crate::codec::to_json) wrote into the managers, and the text of all else.
    pub fn split_from(json: &[u8]) -> (Self, Vec<u8>) {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Metadata {
            managed_fields: Managers,
        }
        match read_metadata(json).and_then(|found| Some((memmem::find(json, OPENING)?, found))) {
            Some((start, (Metadata { managed_fields }, end))) => {
                (managed_fields, [&json[..start], &json[end..]].concat())
            }
            None => (Self::default(), json.into()),
        }
    }

    /// The reverse of [`split_from`](Self::split_from), for the text of an object that has a name.
    pub fn joined_to(&self, json: &[u8]) -> Vec<u8> {
        let Some((IgnoredAny, end)) = read_metadata(json).filter(|_| !self.is_empty()) else { return json.into() };
        let mut joined = Vec::with_capacity(json.len() + 4096);
        joined.extend_from_slice(&json[..end]);
        joined.extend_from_slice(MEMBER);
        self.write(&mut joined);
        joined.extend_from_slice(&json[end..]);
        joined
    }
}

/// The object's metadata, and the position of its closing brace.
fn read_metadata<T: DeserializeOwned>(json: &[u8]) -> Option<(T, usize)> {
    let start = memmem::find(json, METADATA)? + METADATA.len();
    let mut values = serde_json::Deserializer::from_slice(&json[start..]).into_iter();
    Some((values.next()?.ok()?, start + values.byte_offset() - 1))
}
