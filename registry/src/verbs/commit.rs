//! The last step of every write: one compare-and-swap of an object together with its claims.

use std::collections::BTreeSet;

use bytes::Bytes;
use coracle_schema::{
    ApiError, Dialect, Kind, Object, Reason, Result, Tree,
    codec::{self, protobuf},
};
use coracle_storage::{Key, Outcome, Txn};

use crate::{Record, Registry, Request, Resource, Summary, definitions::DEFINITIONS, registry::storage_failure};

/// The most that etcd takes in one request by default.
const MAX_STORED_BYTES: usize = 1536 * 1024;

/// A stored object, with the tree that a write has parsed from it.
pub(super) struct Current {
    pub record: Record,
    pub object: Object,
}

impl Current {
    pub fn of(record: Record) -> Result<Self> {
        Ok(Self { object: record.object()?, record })
    }
}

impl Registry {
    /// Stores an object in place of `current`. `None` means that another write came first.
    pub(super) async fn put(
        &self,
        request: &Request,
        resource: &Resource,
        mut object: Object,
        current: Option<&Current>,
    ) -> Result<Option<Record>> {
        let key =
            current.map_or_else(|| request.key_of(object.meta().name()), |current| current.record.entry.key.clone());
        let revision = current.map_or(0, |current| current.record.revision());
        if request.dry_run {
            return Ok(Some(Record::transient(&object, &resource.kind)));
        }
        object.remove("metadata.resourceVersion");
        object.remove("metadata.selfLink");
        let json = codec::to_json(&object, &resource.kind);
        if let Some(unchanged) = current.filter(|current| current.record.entry.value == json) {
            return Ok(Some(unchanged.record.clone()));
        }
        check_size(&json, &object, &resource.kind)?;
        let summary = Summary::new(&object, &json).with_fields(&resource.selectable, &object);
        // A copy holds no spare capacity for as long as the object lives.
        let txn = Txn::new().when_revision(key.clone(), revision).put_with_memo(
            key.clone(),
            Bytes::copy_from_slice(&json),
            summary,
        );
        let txn = move_claims(txn, &key, resource, current.map(|current| &current.object), Some(&object));
        let outcome = self.store.commit(txn).await.map_err(storage_failure)?;
        if DEFINITIONS.holds(&key) {
            self.accept_names().await?;
        }
        Ok(match outcome {
            Outcome::Committed { written, .. } => written.into_iter().next().map(Record::new),
            Outcome::Failed { .. } => None,
        })
    }

    /// Removes an object, and gives its last state at the revision of its removal. `None` means that
    /// another write came first.
    pub(super) async fn remove(
        &self,
        request: &Request,
        resource: &Resource,
        current: &Current,
    ) -> Result<Option<Record>> {
        let (record, key) = (&current.record, &current.record.entry.key);
        if request.dry_run {
            return Ok(Some(record.clone()));
        }
        let txn = Txn::new().when_revision(key.clone(), record.revision()).delete(key.clone());
        let txn = move_claims(txn, key, resource, Some(&current.object), None);
        Ok(match self.store.commit(txn).await.map_err(storage_failure)? {
            Outcome::Committed { revision, .. } => Some(record.clone().at(revision)),
            Outcome::Failed { .. } => None,
        })
    }
}

fn move_claims(
    txn: Txn<Summary>,
    holder: &Key,
    resource: &Resource,
    old: Option<&Object>,
    new: Option<&Object>,
) -> Txn<Summary> {
    let [before, after] = [old, new]
        .map(|object| BTreeSet::from_iter(object.into_iter().flat_map(|object| resource.strategy.claims(object))));
    let txn = before.difference(&after).fold(txn, |txn, claim| txn.delete(claim.0.clone()));
    after
        .difference(&before)
        .fold(txn, |txn, claim| txn.when_absent(claim.0.clone()).put(claim.0.clone(), holder.clone()))
}

/// A cluster stores built-in kinds as protobuf, which is the smaller form, so that is what must fit.
fn check_size(json: &[u8], object: &Object, kind: &Kind) -> Result<()> {
    let fits = json.len() <= MAX_STORED_BYTES
        || kind.dialect == Dialect::BuiltIn && protobuf::encode(object, &kind.schema).len() <= MAX_STORED_BYTES;
    if fits { Ok(()) } else { Err(ApiError::new(Reason::Unknown, "etcdserver: request is too large")) }
}
