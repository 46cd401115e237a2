//! Resources that a cluster serves, but whose objects are no part of it, as the test controls are.

use std::sync::Arc;

use crate::{Endpoint, Registry, StorageMap};

/// A second registry, with a store and admission of its own.
pub(crate) struct Annex {
    map: Arc<StorageMap>,
    registry: Arc<Registry>,
}

impl Registry {
    /// Lets another registry keep the objects of all its endpoints, which this one's map must
    /// [include](StorageMap::include). Only the first call counts.
    pub fn set_annex(&self, registry: Arc<Self>) {
        self.annex.get_or_init(|| Annex { map: registry.storage_map(), registry });
    }

    /// The registry to which a client's request for an endpoint goes.
    pub fn keeper_of(self: &Arc<Self>, endpoint: &Endpoint) -> &Arc<Self> {
        match self.annex.get() {
            Some(annex) if annex.map.endpoint(&endpoint.api_version, &endpoint.name).is_some() => &annex.registry,
            _ => self,
        }
    }
}
