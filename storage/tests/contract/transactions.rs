//! Writes, reads and compaction, one promise at a time.

use coracle_storage::{Error, HistoryLimit, KeyRange, Outcome};
use futures_util::FutureExt;

use crate::support::{Backend, Txn, commit, contents, put, show};

on_every_backend!(
    operations_share_one_revision,
    a_failed_compare_writes_nothing,
    changing_nothing_makes_no_revision,
    a_key_takes_one_operation,
    a_memo_is_given_or_derived_once,
    a_snapshot_ignores_later_writes,
    history_is_bounded_by_superseded_bytes,
    waiting_ends_at_the_revision,
    closing_finishes_waiting_writes,
);

async fn operations_share_one_revision(backend: Backend) {
    let store = backend.start();
    assert_eq!(store.revision(), 1);
    commit(&store, Txn::new().put("a", "1").put("b", "1")).await;

    let outcome = store.commit(Txn::new().put("c", "2").delete("b").put("a", "2")).await.unwrap();
    let Outcome::Committed { revision: 3, written } = outcome else { panic!("{outcome:?}") };
    assert_eq!(written.iter().map(|entry| show(entry)).collect::<Vec<_>>(), ["c=2 3/3/1", "a=2 2/3/2"]);

    put(&store, "b", "3").await;
    store.catch_up().await.unwrap();
    assert_eq!(contents(&store.snapshot()), ["a=2 2/3/2", "b=3 4/4/1", "c=2 3/3/1"]);
}

async fn a_failed_compare_writes_nothing(backend: Backend) {
    let store = backend.start();
    put(&store, "a", "1").await;
    for (compares, first_failed) in [
        (Txn::new().when_absent("a"), "a"),
        (Txn::new().when_revision("a", 1), "a"),
        (Txn::new().when_revision("a", 2).when_revision("b", 2).when_absent("a"), "b"),
    ] {
        let outcome = store.commit(compares.put("c", "1")).await.unwrap();
        assert!(matches!(&outcome, Outcome::Failed { key } if key == first_failed), "{outcome:?}");
    }
    assert_eq!((store.revision(), store.get(b"c").is_none()), (2, true));
}

async fn changing_nothing_makes_no_revision(backend: Backend) {
    let store = backend.start();
    assert_eq!(commit(&store, Txn::new()).await, 1);
    assert_eq!(commit(&store, Txn::new().when_absent("a").delete("a")).await, 1);
    assert_eq!(put(&store, "a", "same").await, 2);
    assert_eq!(put(&store, "a", "same").await, 3);
}

async fn a_key_takes_one_operation(backend: Backend) {
    let store = backend.start();
    let refused = store.commit(Txn::new().put("a", "1").put("b", "1").delete("a")).await.unwrap_err();
    assert_eq!((refused, store.revision()), (Error::DuplicateKey { key: "a".into() }, 1));
}

async fn a_memo_is_given_or_derived_once(backend: Backend) {
    let store = backend.start();
    commit(&store, Txn::new().put_with_memo("given", "", 7).put("derived", "")).await;
    let memo = |key: &[u8], derived| *store.get(key).unwrap().memo(|_| derived);
    assert_eq!([memo(b"given", 1), memo(b"derived", 2), memo(b"derived", 3)], [7, 2, 2]);
}

async fn a_snapshot_ignores_later_writes(backend: Backend) {
    let store = backend.start();
    put(&store, "a", "1").await;
    let snapshot = store.snapshot();
    store.compact(commit(&store, Txn::new().delete("a").put("b", "1")).await).unwrap();
    assert_eq!((snapshot.revision(), contents(&snapshot)), (2, vec!["a=1 2/2/1".to_owned()]));
}

async fn history_is_bounded_by_superseded_bytes(backend: Backend) {
    let store = backend.start_with(HistoryLimit { bytes: 250, ..HistoryLimit::default() });
    for _ in 2..=6 {
        put(&store, "a", vec![0; 100]).await;
    }
    let read = |revision| store.snapshot_at(revision, &KeyRange::all()).map(|past| past.get(b"a").unwrap().version);
    assert_eq!([read(3), read(4)], [Err(Error::Compacted { requested: 3, oldest: 4 }), Ok(3)]);
}

async fn waiting_ends_at_the_revision(backend: Backend) {
    let store = backend.start();
    let mut waiting = Box::pin(store.wait_for(3));
    for _ in 2..=3 {
        assert_eq!((&mut waiting).now_or_never(), None);
        put(&store, "a", "").await;
    }
    assert_eq!(waiting.now_or_never(), Some(()));
}

async fn closing_finishes_waiting_writes(backend: Backend) {
    let store = backend.start();
    let (written, (), ()) = tokio::join!(biased; put(&store, "a", "1"), store.close(), store.close());
    assert_eq!(written, 2);
    assert_eq!(store.commit(Txn::new().put("b", "1")).await.unwrap_err(), Error::Closed);
    assert_eq!(store.watch(KeyRange::all(), 2).unwrap_err(), Error::Closed);
    assert_eq!(contents(&store.snapshot()), ["a=1 2/2/1"]);
}
