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

/// A line for each object: its key, a tab, and its JSON with `<now>` for each time.
const OBJECTS: &str = include_str!("ready_made.txt");

/// Every cluster in the process shares these bytes.
static STAMPED: LazyLock<Vec<(Bytes, Bytes)>> = LazyLock::new(|| {
    let now = time::seconds(chrono::Utc::now());
    let lines = OBJECTS.lines().filter_map(|line| line.split_once('\t'));
    lines.map(|(key, json)| (key.into(), json.replace("<now>", &now).into())).collect()
});

impl Registry {
    pub(super) async fn store_ready_made(&self) -> Result<()> {
        let missing = STAMPED.iter().filter(|(key, _)| self.store.get(key).is_none());
        let store = |(key, json): &(Bytes, Bytes)| {
            self.store.commit(Txn::new().when_absent(key.clone()).put(key.clone(), json.clone()))
        };
        try_join_all(missing.map(store)).await.map(drop).map_err(storage_failure)
    }
}
