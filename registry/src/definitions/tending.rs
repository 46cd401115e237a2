//! The work that a real API server does for definitions even with no controller manager: it accepts their names,
//! and empties and removes those that have been deleted.

use std::sync::Arc;

use chrono::TimeDelta;
use coracle_schema::{ApiError, Object, Result, Tree, codec, ownership::Managers, time::Time};
use coracle_storage::{KeyRange, Txn};
use futures_util::{
    FutureExt,
    future::{OptionFuture, select_all},
};
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use super::{CLEANUP_FINALIZER, Condition, DEFINITIONS, Installed, Status};
use crate::{
    DeleteOptions, Lags, ListOptions, Record, Registry, Summary, kinds::apiextensions::KIND, registry::storage_failure,
};

/// How long after a failure, such as a conversion webhook's, the work is tried again.
const RETRY_AFTER: TimeDelta = TimeDelta::seconds(5);
/// Written whenever names are given, which makes replicas take turns.
const NAMING: &str = "/claims/naming";

impl Registry {
    /// Does the work that definitions need whenever there is some, until the store closes.
    pub async fn tend_definitions(&self) {
        loop {
            let (revision, lag) = (self.revision(), self.lags().of(Lags::DEFINITIONS));
            let timer = self.settle_definitions().await;
            let map = self.storage_map();
            let emptying = map.definitions.iter().filter(|(_, installed)| installed.awaits_cleanup);
            let prefixes = emptying.map(|(prefix, _)| prefix.to_string()).chain([DEFINITIONS.prefix()]);
            let watchers = prefixes.map(|prefix| self.store.watch(KeyRange::prefix(prefix), revision));
            let woken = match watchers.collect::<Result<Vec<_>, _>>() {
                Ok(mut watchers) => {
                    let change = select_all(watchers.iter_mut().map(|watcher| watcher.next().boxed()));
                    tokio::select! {
                        (batch, ..) = change => batch.map(drop),
                        Some(()) = OptionFuture::from(timer.map(|time| self.clock().sleep_until(time))) => Ok(()),
                        () = self.lags().until_not(Lags::DEFINITIONS, lag) => Ok(()),
                    }
                }
                Err(error) => Err(error),
            };
            if matches!(woken, Err(coracle_storage::Error::Closed)) {
                return;
            }
        }
    }

    /// Does the work that definitions need now, and tells when they next need some.
    pub async fn settle_definitions(&self) -> Option<Time> {
        let mut outcome = self.accept_names().await;
        for installed in self.storage_map().definitions.values().filter(|installed| installed.awaits_cleanup) {
            outcome = self.clean_up(installed).await.and(outcome);
        }
        outcome.unwrap_or_else(|_| Some(self.clock().now() + RETRY_AFTER))
    }

    /// Brings every definition's names and conditions up to date, one at a time, so that no name is given twice.
    /// Tells when one that lags is due.
    pub(crate) async fn accept_names(&self) -> Result<Option<Time>> {
        let (mut newcomers, lag) = (self.naming.lock().await, self.lags().of(Lags::DEFINITIONS));
        loop {
            // Read before the definitions are, so that a name which another replica gives meanwhile fails the write.
            let last_naming = self.store.get(NAMING.as_bytes()).map_or(0, |entry| entry.mod_revision);
            let (map, now) = (self.storage_map(), self.clock().now());
            let all = || map.definitions.values().map(Arc::as_ref);
            newcomers.follow(all().filter(|_| !lag.is_zero()), now);
            let unsettled = all().filter(|installed| !installed.is_settled());
            let due = unsettled.filter(|installed| !newcomers.holds(installed, lag, now)).find_map(|installed| {
                let status = installed.due_status(all().filter(|other| other.group == installed.group), now);
                (status != installed.status).then_some((installed, status))
            });
            let Some((installed, status)) = due else { return Ok(newcomers.next_due(lag, now)) };
            let txn = self.status_write(&installed.record, &status, |_| {})?;
            self.attempt(txn.when_revision(NAMING, last_naming).put(NAMING, "")).await?;
        }
    }

    async fn clean_up(&self, installed: &Installed) -> Result<()> {
        let range = KeyRange::prefix(installed.key_prefix().to_string());
        let first = self.store.snapshot().range(&range).next().cloned().map(Record::new);
        let (mut status, now) = (installed.status.clone(), self.clock().now());
        let Some(first) = first.filter(|_| status.is_established()) else {
            let done =
                if status.is_established() { Condition::DELETION_COMPLETED } else { Condition::NEVER_ESTABLISHED };
            status.set(done, now);
            let release = |head: &mut Object| head.remove_finalizer(CLEANUP_FINALIZER);
            return self.attempt(self.status_write(&installed.record, &status, release)?).await;
        };
        // Those that are left wait for their finalizers. One that slipped in after the sweep comes first in the end.
        if first.is_deleting() && status.says(&Condition::DELETION_IN_PROGRESS) {
            return Ok(());
        }
        let outcome = self.delete_objects_like(&first).await;
        let failure = |error| Condition::DELETION_FAILED.saying(format!("could not issue all deletes: {error}"));
        status.set(outcome.as_ref().map_or_else(failure, |()| Condition::DELETION_IN_PROGRESS), now);
        if status != installed.status {
            self.attempt(self.status_write(&installed.record, &status, |_| {})?).await?;
        }
        outcome
    }

    async fn delete_objects_like(&self, sample: &Record) -> Result<()> {
        let endpoint =
            self.storage_map().endpoint_for_key(&sample.key()).cloned().ok_or_else(crate::no_such_resource)?;
        let mut request = crate::Request::new(endpoint, "", "", self.own_user.clone());
        request.skips_admission = true;
        self.delete_collection(&request, &ListOptions::default(), &DeleteOptions::default()).await.map(drop)
    }

    /// The server itself comes to own what it changes in a status.
    fn managers_after(&self, record: &Record, old: &RawValue, new: &Status) -> Result<Managers> {
        let alone = |tree| codec::decode_tree(tree, &KIND).map(|decoded| decoded.object).map_err(ApiError::internal);
        let (old, new) = (alone(json!({"status": old}))?, alone(json!({"status": new}))?);
        let request = self.request(DEFINITIONS.api_version, "customresourcedefinitions/status", "", record.name())?;
        let (managers, _) = Managers::split_from(&record.entry.value);
        Ok(self.with_writer(&request, |writer| writer.update(Some(&*old), &new, managers)))
    }

    /// Replaces a definition's status and changes its metadata, unless another write came first. Its spec is copied as
    /// text, since that is large.
    fn status_write(&self, record: &Record, status: &Status, change: impl FnOnce(&mut Object)) -> Result<Txn<Summary>> {
        let stored: Parts<'_> = record.view()?;
        let metadata: Value = serde_json::from_str(stored.metadata.get()).map_err(ApiError::internal)?;
        let mut head = Object::from(json!({"metadata": metadata, "status": status}));
        change(&mut head);
        self.managers_after(record, stored.status, status)?.write_into(&mut head);

        let key = record.entry.key.clone();
        let txn = Txn::new().when_revision(key.clone(), record.revision());
        Ok(if head.meta().is_deleting() && !head.has("metadata.finalizers") {
            txn.delete(key)
        } else {
            let head = codec::to_json(&head, &KIND);
            let head: Parts<'_> = serde_json::from_slice(&head).map_err(ApiError::internal)?;
            txn.put(key, serde_json::to_vec(&Parts { spec: stored.spec, ..head }).map_err(ApiError::internal)?)
        })
    }

    async fn attempt(&self, txn: Txn<Summary>) -> Result<()> {
        self.store.commit(txn).await.map(drop).map_err(storage_failure)
    }
}

/// The fields of a definition as text, in the order in which they are stored.
#[derive(Deserialize, serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct Parts<'a> {
    kind: &'a str,
    api_version: &'a str,
    metadata: &'a RawValue,
    spec: &'a RawValue,
    status: &'a RawValue,
}
