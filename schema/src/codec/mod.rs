//! Objects to and from bytes.

mod custom;
mod decode;
pub mod protobuf;
mod read;
mod scalar;
mod write;
pub mod yaml;

pub use decode::{Body, DecodeError, Decoded, decode_tree, syntax_message};
pub use read::{MAX_DEPTH, Read, read, read_json};
pub use write::to_json;
