//! Transactions that decide as they go.

use coracle_storage::{Draft, Error, KeyRange, NO_LEASE};
use futures_util::future::join_all;

use crate::support::{Backend, Memo, Txn, commit, contents, put, ready, revisions, show};

on_own_backends!(
    an_edit_reads_its_own_writes,
    a_failed_edit_leaves_nothing,
    an_edit_reads_the_past_of_its_own_group,
    concurrent_edits_never_interleave,
    the_size_counts_history_until_it_is_compacted,
);

fn set(draft: &mut Draft<'_, Memo>, key: &'static str, value: impl ToString) -> Result<(), Error> {
    draft.put(key.into(), value.to_string().into(), NO_LEASE).map(drop)
}

async fn an_edit_reads_its_own_writes(backend: Backend) {
    let store = backend.start();
    commit(&store, Txn::new().put("a/1", "1").put("a/2", "1").put("b", "1")).await;
    let mut watcher = store.watch(KeyRange::all(), 2).unwrap();
    let edit = store.edit(|draft| {
        let deleted = draft.delete(&KeyRange::prefix("a/"));
        set(draft, "a/2", 2)?;
        set(draft, "b", 2)?;
        Ok::<_, Error>((deleted, draft.before().clone(), draft.current().clone()))
    });
    let (deleted, before, current) = edit.await.unwrap();

    assert_eq!(Vec::from_iter(deleted.iter().map(|entry| show(entry))), ["a/1=1 2/2/1", "a/2=1 2/2/1"]);
    assert_eq!(contents(&current), ["a/2=2 3/3/1", "b=2 2/3/2"]);
    assert_eq!(contents(&store.snapshot()), contents(&current));
    assert_eq!(contents(&store.snapshot_at(2, &KeyRange::all()).unwrap()), contents(&before));
    assert_eq!(revisions(&ready(&mut watcher).concat()), [3; 4]);
}

async fn a_failed_edit_leaves_nothing(backend: Backend) {
    let store = backend.start();
    let failing = store.edit(|draft| {
        draft.grant(7, 60)?;
        set(draft, "a", "lost")?;
        draft.put("b".into(), "lost".into(), 8).map(drop)
    });
    let (_, failed, _) = tokio::join!(biased; put(&store, "a", "1"), failing, put(&store, "c", "1"));
    assert_eq!(failed, Err(Error::LeaseNotFound { id: 8 }));
    assert_eq!(contents(&store.snapshot()), ["a=1 2/2/1", "c=1 3/3/1"]);
    assert_eq!(store.snapshot().leases().count(), 0);
}

async fn an_edit_reads_the_past_of_its_own_group(backend: Backend) {
    let store = backend.start();
    store.compact(put(&store, "a", "2").await).unwrap();
    let reading = store.edit(|draft| {
        set(draft, "a", 5)?;
        let version = |revision| draft.at(revision, &KeyRange::all()).map(|past| past.get(b"a").unwrap().version);
        Ok::<_, Error>([1, 2, 3, 4, 5].map(version))
    });
    let (_, _, versions) = tokio::join!(biased; put(&store, "a", "3"), put(&store, "a", "4"), reading);
    let (compacted, future) =
        (Error::Compacted { requested: 1, oldest: 2 }, Error::FutureRevision { requested: 5, current: 4 });
    assert_eq!(versions.unwrap(), [Err(compacted), Ok(1), Ok(2), Ok(3), Err(future)]);
}

async fn concurrent_edits_never_interleave(backend: Backend) {
    let store = backend.start();
    let count = |draft: &mut Draft<'_, Memo>| {
        let seen =
            draft.current().get(b"count").map_or(0, |entry| str::from_utf8(&entry.value).unwrap().parse().unwrap());
        set(draft, "count", seen + 1)
    };
    let tasks = (0..200).map(|_| store.clone()).map(|store| tokio::spawn(async move { store.edit(count).await }));
    join_all(tasks).await.into_iter().for_each(|outcome| outcome.unwrap().unwrap());
    assert_eq!(contents(&store.snapshot()), ["count=200 2/201/200"]);
}

async fn the_size_counts_history_until_it_is_compacted(backend: Backend) {
    let store = backend.start();
    put(&store, "a", vec![0; 100]).await;
    let revision = put(&store, "a", vec![0; 10]).await;
    assert_eq!(store.bytes(), 111);
    store.compact(revision).unwrap();
    assert_eq!(store.bytes(), 11);
}
