//! Objects to and from bytes.

pub mod protobuf;
