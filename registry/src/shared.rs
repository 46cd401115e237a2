//! What a cluster stores beside its objects, so that a restart and every replica have the same.

use bytes::Bytes;
use coracle_schema::{ApiError, Result};
use coracle_storage::Txn;

use crate::{Registry, registry::storage_failure};

impl Registry {
    /// A secret that is made once for a cluster. Of callers that make it at once, all get the first one's.
    pub async fn secret(&self, name: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Bytes> {
        if self.stored_secret(name).is_none() {
            let txn = Txn::new().when_absent(secret_key(name)).put(secret_key(name), make()?);
            _ = self.store.commit(txn).await.map_err(storage_failure)?;
        }
        self.stored_secret(name).ok_or_else(|| ApiError::internal(format_args!("the secret {name} was deleted")))
    }

    /// A secret, if it has been made.
    pub(crate) fn stored_secret(&self, name: &str) -> Option<Bytes> {
        self.store.get(secret_key(name).as_bytes()).map(|entry| entry.value.clone())
    }
}

fn secret_key(name: &str) -> String {
    format!("/keys/{name}")
}
