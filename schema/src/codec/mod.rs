//! Objects to and from bytes.

mod custom;
mod decode;
mod empties;
pub mod protobuf;
mod read;
mod scalar;
mod write;
pub mod yaml;

pub(crate) use decode::decode_applied;
pub use decode::{Body, DecodeError, Decoded, decode_tree, syntax_message};
pub use empties::forget_empty_lists;
pub(crate) use empties::is_unwritten;
pub use read::{MAX_DEPTH, Read, read, read_json};
pub use scalar::json_type;
pub use write::{part_to_json, to_json};
