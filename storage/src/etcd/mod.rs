//! etcd's v3 protocol: its messages, and a server that answers them from a [`Store`](crate::Store).

mod server;
pub mod wire;

pub use server::{Keyspace, Retention, Server, Settings, VERSION};
