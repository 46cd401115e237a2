//! Watchers that are quiet, slow, early or at their end.

use std::sync::Arc;

use coracle_storage::{Error, KeyRange, Revision};
use futures_util::future::join_all;

use crate::support::{Backend, Store, Txn, commit, keep_changes, put, ready, revisions};

on_every_backend!(
    a_quiet_watcher_outlives_the_history,
    a_slow_watcher_catches_up_in_bounded_batches,
    a_slow_watcher_holds_little_and_expires,
    a_lagging_watcher_needs_only_its_own_changes,
    a_revision_is_never_split,
    a_watch_may_start_in_the_future,
    a_watcher_drains_and_ends_with_its_store,
);

/// More changes than one batch holds.
const MANY: Revision = 1300;

async fn put_many(store: &Store, key: &str) {
    join_all((0..MANY).map(|_| put(store, key, ""))).await;
}

async fn a_quiet_watcher_outlives_the_history(backend: Backend) {
    let store = backend.start_with(keep_changes(10));
    put(&store, "busy", "").await;
    let mut watcher = store.watch(KeyRange::prefix("quiet"), 1).unwrap();
    put_many(&store, "busy").await;
    assert_eq!(watcher.progress(), store.revision());

    let revision = put(&store, "quiet", "").await;
    put_many(&store, "busy").await;
    assert_eq!(watcher.progress(), revision - 1);
    assert_eq!(revisions(&watcher.next().await.unwrap()), [revision]);
    assert_eq!(watcher.progress(), store.revision());
}

async fn a_slow_watcher_catches_up_in_bounded_batches(backend: Backend) {
    let store = backend.start();
    let mut watcher = store.watch(KeyRange::single("a"), 1).unwrap();
    let mut seen = Vec::new();
    for _ in 0..2 {
        put_many(&store, "a").await;
        seen.push(watcher.next().await.unwrap());
        assert_eq!(watcher.progress(), seen.concat().last().unwrap().revision);
    }
    seen.extend(ready(&mut watcher));
    assert_eq!(seen.iter().map(Vec::len).max(), Some(512));
    assert_eq!(revisions(&seen.concat()), Vec::from_iter(2..=store.revision()));
}

async fn a_slow_watcher_holds_little_and_expires(backend: Backend) {
    let store = backend.start_with(keep_changes(1));
    let mut watcher = store.watch(KeyRange::all(), 1).unwrap();
    let mut entries = Vec::new();
    for _ in 2..=9 {
        put(&store, "a", vec![0; 1 << 20]).await;
        entries.push(Arc::downgrade(&store.get(b"a").unwrap()));
    }
    let alive: Vec<_> = entries.iter().filter_map(|entry| Some(entry.upgrade()?.mod_revision)).collect();
    assert_eq!(alive, [2, 3, 4, 8, 9]);

    assert_eq!(revisions(&watcher.next().await.unwrap()), [2, 3, 4]);
    for _ in 0..2 {
        assert_eq!(watcher.next().await.unwrap_err(), Error::Compacted { requested: 4, oldest: 8 });
    }
}

async fn a_lagging_watcher_needs_only_its_own_changes(backend: Backend) {
    let store = backend.start();
    let mut watcher = store.watch(KeyRange::single("a"), 1).unwrap();
    put_many(&store, "a").await;
    put_many(&store, "b").await;
    let mut seen = 0;
    while seen < MANY {
        seen += watcher.next().await.unwrap().len() as Revision;
        store.compact(watcher.progress()).unwrap();
    }
    let revision = put(&store, "a", "").await;
    assert_eq!(revisions(&ready(&mut watcher).concat()), [revision]);
}

async fn a_revision_is_never_split(backend: Backend) {
    let store = backend.start();
    let live = store.watch(KeyRange::all(), 1).unwrap();
    for _ in 0..2 {
        commit(&store, (0..MANY).fold(Txn::new(), |txn, key| txn.put(key.to_string(), ""))).await;
    }
    for mut watcher in [live, store.watch(KeyRange::all(), 1).unwrap()] {
        let batches: Vec<_> = ready(&mut watcher).iter().map(|batch| revisions(batch)).collect();
        assert_eq!(batches, [[2; MANY as usize], [3; MANY as usize]]);
    }
}

async fn a_watch_may_start_in_the_future(backend: Backend) {
    let store = backend.start();
    let mut watcher = store.watch(KeyRange::all(), 3).unwrap();
    assert_eq!(watcher.progress(), 3);
    for _ in 2..=4 {
        put(&store, "a", "").await;
    }
    assert_eq!(revisions(&ready(&mut watcher).concat()), [4]);
}

async fn a_watcher_drains_and_ends_with_its_store(backend: Backend) {
    for close_by_name in [true, false] {
        let store = backend.start();
        let mut pending = store.watch(KeyRange::all(), 1).unwrap();
        let mut idle = store.watch(KeyRange::single("b"), 1).unwrap();
        let idle = tokio::spawn(async move { idle.next().await });
        put(&store, "a", "").await;
        if close_by_name {
            store.close().await;
        } else {
            drop(store);
        }
        assert_eq!(idle.await.unwrap().unwrap_err(), Error::Closed);
        assert_eq!(revisions(&pending.next().await.unwrap()), [2]);
        assert_eq!(pending.next().await.unwrap_err(), Error::Closed);
    }
}
