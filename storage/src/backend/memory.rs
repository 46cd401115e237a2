//! The backend that keeps nothing but the mirror.

use std::sync::Arc;

use async_trait::async_trait;

use super::Backend;
use crate::draft::Edit;
use crate::mirror::Mirror;
use crate::{Error, Outcome, Txn};

/// Commits on the caller's thread, under the mirror's lock.
pub(crate) struct Memory<M>(pub(crate) Arc<Mirror<M>>);

#[async_trait]
impl<M: Send + Sync + 'static> Backend<M> for Memory<M> {
    async fn commit(&self, txn: Txn<M>) -> Result<Outcome<M>, Error> {
        self.0.execute(txn)
    }

    async fn edit(&self, edit: Edit<M>) -> Result<(), Error> {
        self.0.edit(edit)
    }
}
