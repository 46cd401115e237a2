//! The many objects that the real server starts with, such as its roles.
//!
//! `cargo xtask ready-made` takes them from the real server, already encoded. They are stored as they are, since to
//! create them one by one would take longer than all the rest of a start.

use coracle_schema::{Result, split_api_version, time};
use coracle_storage::Txn;
use futures_util::future::try_join_all;

use crate::{Registry, registry::storage_failure};

/// Each line is a key, a tab, and JSON with `<now>` for each time.
const OF_A_BARE_SERVER: &str = include_str!("ready_made.txt");
const AGGREGATED_ROLES: &str = include_str!("aggregated_roles.txt");

fn api_service_key(api_version: &str) -> String {
    let (group, version) = split_api_version(api_version);
    format!("/registry/apiservices/{version}.{group}")
}

impl Registry {
    /// Stores `admin`, `edit` and `view` as their controller leaves them, so that they hold from the first request.
    /// It comes before [`bootstrap`](Self::bootstrap), which would store them empty.
    pub async fn store_aggregated_roles(&self) -> Result<()> {
        self.store_missing(AGGREGATED_ROLES).await
    }

    pub(super) async fn store_ready_made(&self) -> Result<()> {
        self.store_missing(OF_A_BARE_SERVER).await
    }

    async fn store_missing(&self, lines: &'static str) -> Result<()> {
        let (objects, now) =
            (lines.lines().filter_map(|line| line.split_once('\t')), time::seconds(self.clock().now()));
        let unserved: Vec<_> = self.settings().unserved.iter().map(|version| api_service_key(version)).collect();
        let wanted = objects.filter(|(key, _)| !unserved.iter().any(|unserved| unserved == key));
        let missing = wanted.filter(|(key, _)| self.store.get(key.as_bytes()).is_none());
        let store = |(key, json): (&'static str, &str)| {
            self.store.commit(Txn::new().when_absent(key).put(key, json.replace("<now>", &now)))
        };
        try_join_all(missing.map(store)).await.map(drop).map_err(storage_failure)
    }
}
