//! Objects to and from bytes.

pub mod protobuf;
pub mod yaml;
