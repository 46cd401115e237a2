//! The cluster's storage as etcd's clients see it.

use std::sync::Arc;

use coracle_storage::etcd::{Keyspace, Server, Settings};

use crate::{Registry, Summary, key::ROOT};

impl Registry {
    /// What answers etcd's calls at a URL. Its clients can read objects and write none, and see nothing else of the
    /// cluster's, such as its claims and its signing key.
    pub fn etcd_server(&self, url: &str) -> Arc<Server<Summary>> {
        let settings =
            Settings { keyspace: Keyspace::Beside(ROOT), client_urls: vec![url.into()], ..Settings::default() };
        Server::new(self.store.clone(), settings)
    }
}
