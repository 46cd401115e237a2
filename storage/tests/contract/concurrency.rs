//! Writers, readers and watchers at once.

use coracle_storage::{KeyRange, Outcome, Revision, Snapshot};
use futures_util::FutureExt;
use futures_util::future::join_all;

use crate::support::{Backend, Memo, Store, Txn, commit, put};

on_every_backend!(no_increment_is_lost_or_half_seen, an_abandoned_commit_is_whole);

const WRITERS: i64 = 6;
const INCREMENTS: i64 = 60;
const LAST: Revision = 1 + WRITERS * INCREMENTS;

/// Both counters, which every write sets together.
fn count(snapshot: &Snapshot<Memo>) -> i64 {
    let read = |key: &[u8]| snapshot.get(key).map_or(0, |it| str::from_utf8(&it.value).unwrap().parse().unwrap());
    assert_eq!(read(b"left"), read(b"right"));
    read(b"left")
}

fn set_count(count: i64) -> Txn {
    Txn::new().put("left", count.to_string()).put("right", count.to_string())
}

async fn increment(store: Store) {
    let mut done = 0;
    while done < INCREMENTS {
        let snapshot = store.snapshot();
        let read_at = snapshot.get(b"left").map_or(0, |entry| entry.mod_revision);
        tokio::task::yield_now().await;
        match store.commit(set_count(count(&snapshot) + 1).when_revision("left", read_at)).await.unwrap() {
            Outcome::Committed { .. } => done += 1,
            Outcome::Failed { .. } => assert!(store.revision() > snapshot.revision(), "the winner is not visible"),
        }
    }
}

/// Starts a watch, amid the writes, and follows it to the end.
async fn follow(store: Store, after: Revision) {
    store.wait_for(after).await;
    let mut watcher = store.watch(KeyRange::all(), after).unwrap();
    let mut seen = after;
    while seen < LAST {
        for pair in watcher.next().await.unwrap().chunks(2) {
            seen += 1;
            assert_eq!([pair[0].revision, pair[1].revision], [seen; 2]);
        }
        assert_eq!(watcher.progress(), seen);
        assert_eq!(count(&store.snapshot_at(seen, &KeyRange::all()).unwrap()), seen - 1);
    }
}

async fn no_increment_is_lost_or_half_seen(backend: Backend) {
    let store = backend.start();
    let followers = (1..LAST).step_by(40).map(|after| tokio::spawn(follow(store.clone(), after)));
    let writers = (0..WRITERS).map(|_| tokio::spawn(increment(store.clone())));
    join_all(followers.chain(writers)).await.into_iter().for_each(Result::unwrap);
    assert_eq!((count(&store.snapshot()), store.revision()), (WRITERS * INCREMENTS, LAST));
}

async fn an_abandoned_commit_is_whole(backend: Backend) {
    let store = backend.start();
    commit(&store, set_count(1)).await;
    for next in 2..50 {
        drop(store.commit(set_count(next)).now_or_never());
    }
    let states = (2..put(&store, "last", "").await).map(|at| store.snapshot_at(at, &KeyRange::all()).unwrap());
    let counts: Vec<_> = states.map(|state| count(&state)).collect();
    // Which of them reach an etcd, and in what order, is open.
    assert!(matches!(backend, Backend::Etcd) || counts.iter().copied().eq(1..=counts.len() as i64), "{counts:?}");
}
