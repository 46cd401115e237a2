//! The many objects that the real server starts with, such as its roles.
//!
//! `cargo xtask ready-made` takes them from the real server, already encoded. They are stored as they are, since to
//! create them one by one would take longer than all the rest of a start.

use std::sync::LazyLock;

use bytes::Bytes;
use coracle_schema::{Result, time};
use coracle_storage::Txn;
use futures_util::future::try_join_all;

use crate::{Registry, registry::storage_failure};

/// Keys and JSON, whose bytes every cluster in the process shares.
type Objects = LazyLock<Vec<(Bytes, Bytes)>>;

static OF_A_BARE_SERVER: Objects = LazyLock::new(|| stamp(include_str!("ready_made.txt")));
static AGGREGATED_ROLES: Objects = LazyLock::new(|| stamp(include_str!("aggregated_roles.txt")));

/// Each line is a key, a tab, and JSON with `<now>` for each time.
fn stamp(lines: &'static str) -> Vec<(Bytes, Bytes)> {
    let now = time::seconds(chrono::Utc::now());
    let objects = lines.lines().filter_map(|line| line.split_once('\t'));
    objects.map(|(key, json)| (key.into(), json.replace("<now>", &now).into())).collect()
}

impl Registry {
    /// Stores `admin`, `edit` and `view` as their controller leaves them, so that they hold from the first request.
    /// It comes before [`bootstrap`](Self::bootstrap), which would store them empty.
    pub async fn store_aggregated_roles(&self) -> Result<()> {
        self.store_missing(&AGGREGATED_ROLES).await
    }

    pub(super) async fn store_ready_made(&self) -> Result<()> {
        self.store_missing(&OF_A_BARE_SERVER).await
    }

    async fn store_missing(&self, objects: &Objects) -> Result<()> {
        let missing = objects.iter().filter(|(key, _)| self.store.get(key).is_none());
        let store = |(key, json): &(Bytes, Bytes)| {
            self.store.commit(Txn::new().when_absent(key.clone()).put(key.clone(), json.clone()))
        };
        try_join_all(missing.map(store)).await.map(drop).map_err(storage_failure)
    }
}
