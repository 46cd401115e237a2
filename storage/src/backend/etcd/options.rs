//! Which etcd a store uses, and how.

use std::sync::Arc;
use std::time::Duration;

use tokio_rustls::rustls::ClientConfig;

/// Which etcd a store uses, and how.
#[derive(Clone, Debug)]
pub struct EtcdOptions {
    /// The URLs of the members of one etcd cluster. One is used at a time, and the next when it fails.
    pub servers: Vec<String>,
    /// What every key of the store begins with. Stores with the same prefix are replicas of one another.
    pub prefix: String,
    /// How to speak to an `https` URL.
    pub tls: Option<Arc<ClientConfig>>,
    /// How often to compact the whole of etcd, up to where it was that long before.
    pub compaction_interval: Option<Duration>,
}

impl EtcdOptions {
    /// The prefix `/coracle` on servers without TLS, which are never compacted.
    pub fn new(servers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let servers = servers.into_iter().map(Into::into).collect();
        Self { servers, prefix: "/coracle".into(), tls: None, compaction_interval: None }
    }
}

/// Why a store could not be opened on an etcd. Each message is one line that says what to do.
#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    /// A server's URL is not one.
    #[error("{0:?} is not the URL of an etcd; write it as http://HOST:PORT or https://HOST:PORT")]
    Url(String),
    /// The prefix would cover other programs' keys.
    #[error("the etcd prefix is empty; give one such as /coracle")]
    EmptyPrefix,
    /// The prefix holds keys, and not the marker.
    #[error("the etcd prefix {0:?} holds keys that Coracle did not write, which are left as they are; choose another")]
    ForeignKeys(String),
    /// A later version of Coracle wrote the keys.
    #[error("the etcd prefix {0:?} has a format that this Coracle does not read; upgrade it, or choose another prefix")]
    NewerFormat(String),
    /// No server could be used.
    #[error("cannot use etcd ({0}); check that it runs, and its URLs and certificates")]
    Unreachable(String),
}

impl From<crate::Error> for ConnectError {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::Unavailable { reason } => Self::Unreachable(reason),
            other => Self::Unreachable(other.to_string()),
        }
    }
}
