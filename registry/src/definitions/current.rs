//! Keeps a storage map in step with the stored definitions.

use std::{collections::BTreeSet, sync::Arc};

use coracle_schema::{ApiError, Dialect, Result, split_api_version};
use coracle_storage::{Key, KeyRange, Revision, Snapshot, Watcher};
use futures_util::{
    FutureExt,
    future::{BoxFuture, pending},
};
use parking_lot::Mutex;

use super::{DEFINITIONS, Installed};
use crate::{Endpoint, Record, Registry, Request, StorageMap, Store, Summary, key};

/// A storage map, and what tells that it is out of date.
pub(crate) struct CurrentMap(Mutex<State>);

struct State {
    map: Arc<StorageMap>,
    /// The store's revision when the map was last known to be right.
    checked_at: Revision,
    changes: Option<Watcher<Summary>>,
}

impl CurrentMap {
    pub fn new(map: Arc<StorageMap>) -> Self {
        Self(Mutex::new(State { map, checked_at: -1, changes: None }))
    }

    /// Reads the map as it is after every write that the store shows.
    pub fn read<T>(&self, store: &Store, read: impl FnOnce(&Arc<StorageMap>) -> T) -> T {
        let revision = store.revision();
        let state = &mut *self.0.lock();
        if state.checked_at != revision {
            state.checked_at = revision;
            if state.changes.as_mut().is_none_or(|changes| changes.next().now_or_never().is_some()) {
                let snapshot = store.snapshot();
                state.changes = store.watch(KeyRange::prefix(DEFINITIONS.prefix()), snapshot.revision()).ok();
                follow(&mut state.map, &snapshot);
            }
        }
        read(&state.map)
    }

    /// Forgets some definitions. A restore can bring back another schema under the same uid and generation.
    pub fn compile_again(&self, is_meant: impl Fn(&Key) -> bool) {
        let state = &mut *self.0.lock();
        let meant = state.map.definitions.values().filter(|known| is_meant(&known.record.entry.key));
        for prefix in meant.map(|known| known.key_prefix()).collect::<Vec<_>>() {
            Arc::make_mut(&mut state.map).uninstall(&prefix);
        }
        (state.checked_at, state.changes) = (-1, None);
    }
}

fn follow(map: &mut Arc<StorageMap>, snapshot: &Snapshot<Summary>) {
    let is_stored =
        |record: &Record| snapshot.get(&record.entry.key).is_some_and(|entry| Arc::ptr_eq(entry, &record.entry));
    let (kept, outdated): (Vec<_>, Vec<_>) =
        map.definitions.values().cloned().partition(|known| is_stored(&known.record));
    let kept: BTreeSet<_> = kept.iter().map(|known| &known.record.entry.key).collect();
    let written = snapshot.range(&KeyRange::prefix(DEFINITIONS.prefix())).filter(|entry| !kept.contains(&entry.key));
    // Only a write past the API can store a definition that does not read or compile. It is not served.
    for installed in written.filter_map(|entry| Installed::read(Record::new(entry.clone())).ok()) {
        Arc::make_mut(map).install(installed);
    }
    for removed in outdated.iter().filter(|known| snapshot.get(&known.record.entry.key).is_none()) {
        Arc::make_mut(map).uninstall(&removed.key_prefix());
    }
}

impl StorageMap {
    /// The key of an object's definition, if that was written no earlier than the object.
    pub(crate) fn newer_definition(&self, object: &Record) -> Option<&Key> {
        let definition = &self.definitions.get(object.key().resource_prefix())?.record;
        (object.revision() <= definition.revision()).then_some(&definition.entry.key)
    }

    fn install(&mut self, installed: Installed) {
        let prefix = installed.key_prefix();
        let known = self.definitions.get(&prefix);
        if known.and_then(|known| known.edition()) != installed.edition() {
            self.uninstall(&prefix);
            let is_published = self.published().any(|definition| definition.name() == installed.record.name());
            if installed.edition().is_some() && !(is_published && installed.is_stand_in) {
                self.serve_defined(&prefix, installed.resources().unwrap_or_default(), is_published);
            }
        }
        self.definitions.insert(prefix, Arc::new(installed));
    }

    fn uninstall(&mut self, prefix: &str) {
        self.definitions.remove(prefix);
        self.withdraw_defined(prefix);
    }
}

impl Registry {
    /// Whether the objects behind an endpoint also have another version, which a definition need not serve.
    pub(crate) fn has_version(&self, endpoint: &Endpoint, api_version: &str) -> bool {
        let (group, version) = split_api_version(api_version);
        let is_defined =
            |known: &Arc<Installed>| known.group == group && known.versions.iter().any(|name| name == version);
        // The real server knows the types of one group at a time, so to it an Event has no second version.
        group == endpoint.group()
            && self.map.read(&self.store, |map| {
                map.endpoint(api_version, endpoint.plural())
                    .is_some_and(|other| other.key_prefix == endpoint.key_prefix)
                    || map.definitions.get(&*endpoint.key_prefix).is_some_and(is_defined)
            })
    }

    /// Refuses a new object of a kind whose definition is being deleted.
    pub(crate) fn require_living_definition(&self, request: &Request, name: &str) -> Result<()> {
        let endpoint = &request.endpoint;
        let is_terminating = |map: &Arc<StorageMap>| {
            map.definitions.get(endpoint.key_prefix.as_str()).is_some_and(|known| known.status.holds("Terminating"))
        };
        if endpoint.kind.dialect == Dialect::Custom && self.map.read(&self.store, is_terminating) {
            let why = "create not allowed while custom resource definition is terminating";
            return Err(ApiError::forbidden(endpoint.subject(name), why));
        }
        Ok(())
    }

    /// Resolves when the definition behind a request's endpoint is changed or removed, so that its watches can end.
    pub(crate) fn redefinition(&self, request: &Request) -> BoxFuture<'static, ()> {
        let endpoint = &request.endpoint;
        if endpoint.kind.dialect == Dialect::BuiltIn {
            return pending().boxed();
        }
        let name = format!("{}.{}", endpoint.plural(), endpoint.group());
        let range = KeyRange::single(key::object(&DEFINITIONS.prefix(), "", &name));
        let changes = self.store.watch(range, self.store.revision());
        let served = self.endpoint(&endpoint.api_version, &endpoint.name);
        let mut is_replaced = !served.is_ok_and(|served| Arc::ptr_eq(&served, endpoint));
        Box::pin(async move {
            let Ok(mut changes) = changes else { return };
            while !is_replaced && let Ok(batch) = changes.next().await {
                is_replaced = batch.into_iter().any(|change| {
                    let [before, after] = [change.previous, change.current].map(|entry| {
                        Installed::read(Record::new(entry?)).ok().filter(|installed| !installed.is_stand_in)
                    });
                    before.as_ref().and_then(Installed::edition) != after.as_ref().and_then(Installed::edition)
                });
            }
        })
    }
}
