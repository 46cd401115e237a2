//! The definitions that stand in for custom kinds that are built in, such as Agones'.
//!
//! Each is stored when it is first asked for, so a cluster that never looks pays nothing. While it is unchanged the
//! built-in kind is served, and a create of the same name takes its place.

use coracle_schema::{ApiError, Result, Tree, codec};
use coracle_storage::{KeyRange, Txn};
use serde_json::json;

use super::{DEFINITIONS, Installed};
use crate::{Claim, Record, Registry, Request, custom::Definition, registry::storage_failure};

/// The annotation of a stand-in.
pub(super) const MARK: &str = "coracle.test/built-in";

impl Registry {
    /// Stores the stand-ins that a read of a range would see.
    pub(crate) async fn publish_definitions(&self, request: &Request, range: impl FnOnce() -> KeyRange) -> Result<()> {
        if !DEFINITIONS.holds(request.endpoint.key_prefix.as_bytes()) {
            return Ok(());
        }
        let (map, range) = (self.storage_map(), range());
        for definition in map.published() {
            let key = DEFINITIONS.key("", &definition.name()).0;
            // It outlives the stand-in, so that one that has been deleted stays away.
            let claim = Claim::new("definitions", definition.name());
            if range.contains(&key) && !self.is_claimed(&claim) && self.store.get(&key).is_none() {
                let txn = Txn::new().when_absent(key.clone()).when_absent(claim.0.clone()).put(claim.0, key.clone());
                _ = self
                    .store
                    .commit(txn.put(key, self.stand_in(request, definition)?))
                    .await
                    .map_err(storage_failure)?;
                self.accept_names().await?;
            }
        }
        Ok(())
    }

    fn stand_in(&self, request: &Request, definition: &Definition) -> Result<Vec<u8>> {
        let resource = request.resource()?;
        let mut crd = codec::decode_tree(definition.manifest(), &resource.kind).map_err(ApiError::internal)?.object;
        resource.strategy.apply_defaults(&mut crd);
        self.stamp(&mut crd, resource);
        crd.set_annotation(MARK, "true");
        // With no manager at all, the first apply would conflict with an unknown one.
        let owner = json!({
            "manager": "kube-apiserver", "operation": "Update", "apiVersion": DEFINITIONS.api_version,
            "time": crd.at("metadata.creationTimestamp"), "fieldsType": "FieldsV1", "subresource": "status",
            "fieldsV1": {"f:status": {"f:storedVersions": {}}},
        });
        crd.push("metadata.managedFields", owner);
        Ok(codec::to_json(&crd, &resource.kind))
    }

    /// Whether an object is a stand-in, which does not keep its name from a create.
    pub(crate) fn is_stand_in(&self, record: &Record) -> bool {
        record.is(DEFINITIONS)
            && !record.is_deleting()
            && self.storage_map().published().any(|definition| definition.name() == record.name())
            && Installed::read(record.clone()).is_ok_and(|installed| installed.is_stand_in)
    }
}
