//! etcd's v3 protocol.

pub mod wire;
