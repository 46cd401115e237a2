//! A store's contents and history at one moment.

use crate::Snapshot;
use crate::history::History;

/// What [`Store::from_image`](crate::Store::from_image) starts from. It shares every entry with its store.
pub struct Image<M> {
    pub(crate) latest: Snapshot<M>,
    pub(crate) history: History<M>,
}

impl<M> Image<M> {
    /// The keys and values.
    pub fn contents(&self) -> &Snapshot<M> {
        &self.latest
    }
}
