//! What a cluster stores beside its objects, so that a restart and every replica have the same.

use bytes::Bytes;
use coracle_schema::{ApiError, Result};
use coracle_storage::Txn;

use crate::{ObjectKey, Registry, registry::storage_failure};

pub(crate) const ROOT: &str = "/keys/";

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

    /// Tells the other replicas something about an object that is no part of it. Without replicas it does nothing.
    pub async fn leave_note(&self, about: &ObjectKey, text: String) -> Result<()> {
        if self.store.is_shared() {
            _ = self.store.commit(Txn::new().put(note_key(about), text)).await.map_err(storage_failure)?;
        }
        Ok(())
    }

    /// The last note that any replica left about an object.
    pub fn note(&self, about: &ObjectKey) -> Option<String> {
        String::from_utf8(self.store.get(&note_key(about))?.value.to_vec()).ok()
    }

    /// Removes the note about an object, which would outlive it.
    pub async fn remove_note(&self, about: &ObjectKey) -> Result<()> {
        if self.note(about).is_some() {
            _ = self.store.commit(Txn::new().delete(note_key(about))).await.map_err(storage_failure)?;
        }
        Ok(())
    }
}

fn note_key(about: &ObjectKey) -> Vec<u8> {
    [b"/notes", &about.0[..]].concat()
}

fn secret_key(name: &str) -> String {
    format!("{ROOT}{name}")
}
