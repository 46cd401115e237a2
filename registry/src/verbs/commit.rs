//! The last step of every write: one compare-and-swap of an object together with its claims.

use std::{borrow::Cow, collections::BTreeSet};

use bytes::Bytes;
use coracle_schema::{
    ApiError, Dialect, Kind, Object, Reason, Result, Tree,
    codec::{self, protobuf},
    ownership::Managers,
    structural,
};
use coracle_storage::{Key, Outcome, Txn};

use super::owners::Draft;
use crate::{
    Context, Record, Registry, Request, Resource, Summary, definitions::DEFINITIONS, kinds::flow_control,
    quota::Charge, registry::storage_failure,
};

/// The most that etcd takes in one request by default.
const MAX_STORED_BYTES: usize = 1536 * 1024;

/// A stored object, with the tree that a write has parsed from it.
pub(super) struct Current {
    pub record: Record,
    /// The object without its managers.
    pub object: Object,
    pub managers: Managers,
    /// The text of that object, without its resourceVersion.
    pub text: Vec<u8>,
}

impl Current {
    pub fn of(record: Record) -> Result<Self> {
        let (managers, text) = Managers::split_from(&record.entry.value);
        let mut object: Object = serde_json::from_slice(&text).map_err(ApiError::internal)?;
        object.set("metadata.resourceVersion", record.revision().to_string());
        Ok(Self { record, object, managers, text })
    }

    /// As `text`, in the version in which the object is stored.
    fn stored_text(&self) -> Cow<'_, [u8]> {
        if self.record.is_converted() {
            Managers::split_from(&self.record.stored().value).1.into()
        } else {
            self.text.as_slice().into()
        }
    }

    /// A change by the server itself, after which every field has the owners that it had.
    pub fn changed_to(&self, object: Object) -> Draft {
        Draft { object, managers: self.managers.clone(), is_applied: false }
    }
}

impl Registry {
    /// Stores an object in place of `current`. `None` means that another write came first.
    pub(super) async fn put(
        &self,
        request: &Request,
        resource: &Resource,
        draft: Draft,
        current: Option<&Current>,
    ) -> Result<Option<Record>> {
        self.put_charged(request, resource, draft, current, Charge::default()).await
    }

    /// As [`put`](Self::put), together with the quotas that the object is charged to.
    pub(super) async fn put_charged(
        &self,
        request: &Request,
        resource: &Resource,
        draft: Draft,
        current: Option<&Current>,
        charge: Charge<'_>,
    ) -> Result<Option<Record>> {
        let Draft { mut object, managers, is_applied } = draft;
        let key =
            current.map_or_else(|| request.key_of(object.meta().name()), |current| current.record.entry.key.clone());
        let revision = current.map_or(0, |current| current.record.revision());
        if is_applied && resource.kind.dialect == Dialect::Custom {
            // Until now it has kept what its schema does not, and that has counted as a change.
            structural::prune(&mut object, &structural::root(&resource.kind.schema)).map_err(ApiError::internal)?;
        }
        self.convert_for_storage(request, &mut object, current.map(|current| &current.record)).await?;
        let kind = resource.stored_kind();
        let [version, link, _] =
            ["resourceVersion", "selfLink", "managedFields"].map(|name| object.make("metadata").remove(name));
        let text = text_to_store(&mut object, kind);
        let is_unchanged = |current: &&Current| {
            *current.stored_text() == text
                && current.managers.same_but_for_times(&managers)
                && !(current.record.stored().version == 1 && resource.strategy.is_first_stored_bare(&current.object))
        };
        if let Some(unchanged) = current.filter(is_unchanged).filter(|_| !request.dry_run || link.is_none()) {
            return Ok(Some(unchanged.record.clone()));
        }
        if request.dry_run {
            object.set("metadata.resourceVersion", version);
            object.set("metadata.selfLink", link);
            self.convert_from_storage(resource, &mut object).await?;
            return Ok(Some(Draft { object, managers, is_applied }.into_transient(&resource.kind)));
        }
        let json = match managers.joined_to(&text) {
            json if fits(&json, kind) => json,
            _ if !is_applied && fits(&text, kind) => text,
            _ => return Err(ApiError::new(Reason::Unknown, "etcdserver: request is too large")),
        };
        let mut summary = Summary::new(&object, &json);
        if kind.api_version == resource.kind.api_version {
            summary = summary.with_fields(&resource.selectable, &object);
        }
        // A copy holds no spare capacity for as long as the object lives.
        let txn = Txn::new().when_revision(key.clone(), revision).put_with_memo(
            key.clone(),
            Bytes::copy_from_slice(&json),
            summary,
        );
        let mut txn = move_claims(txn, &key, resource, current.map(|current| &current.object), Some(&object));
        for (quota, status) in &charge.quotas {
            txn = self.with_quota_status(txn, quota, status)?;
        }
        let outcome = self.store.commit(txn).await.map_err(storage_failure)?;
        if DEFINITIONS.holds(&key) {
            self.accept_names().await?;
        }
        let Outcome::Committed { written, .. } = outcome else { return Ok(None) };
        self.follow_up(request, object.meta().name()).await?;
        match (&resource.effect, self.presented(resource, written.into_iter().next().map(Record::new)).await?) {
            (Some(effect), Some(record)) => effect.written(record, Context { registry: self, request }).await.map(Some),
            (_, record) => Ok(record),
        }
    }

    fn with_quota_status(&self, txn: Txn<Summary>, quota: &Record, status: &serde_json::Value) -> Result<Txn<Summary>> {
        let Current { mut object, managers, .. } = Current::of(quota.clone())?;
        object.remove("metadata.resourceVersion");
        object.set("status", status.clone());
        let json = managers.joined_to(&codec::to_json(&object, &self.endpoint("v1", "resourcequotas")?.kind));
        Ok(txn.when_revision(quota.entry.key.clone(), quota.revision()).put(quota.entry.key.clone(), json))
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
        let Outcome::Committed { revision, .. } = self.store.commit(txn).await.map_err(storage_failure)? else {
            return Ok(None);
        };
        self.follow_up(request, record.name()).await?;
        if let Some(effect) = &resource.effect {
            effect.removed(record, Context { registry: self, request }).await?;
        }
        Ok(Some(record.clone().at(revision)))
    }

    /// Makes the writes with which a real API server itself answers a committed one.
    async fn follow_up(&self, request: &Request, name: &str) -> Result<()> {
        if request.endpoint.kind.api_version == flow_control::API_VERSION {
            Box::pin(self.note_dangling(request, name)).await?;
        }
        Ok(())
    }
}

/// Few objects hold an empty list, so the text is searched for one before the tree is.
fn text_to_store(object: &mut Object, kind: &Kind) -> Vec<u8> {
    let text = codec::to_json(object, kind);
    if kind.dialect == Dialect::Custom || memchr::memmem::find(&text, b":[]").is_none() {
        return text;
    }
    codec::forget_empty_lists(object, &kind.schema);
    codec::to_json(object, kind)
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
fn fits(json: &[u8], kind: &Kind) -> bool {
    let fits_as_protobuf = |object| protobuf::encode(&object, &kind.schema).len() <= MAX_STORED_BYTES;
    json.len() <= MAX_STORED_BYTES
        || kind.dialect == Dialect::BuiltIn && serde_json::from_slice(json).is_ok_and(fits_as_protobuf)
}
