//! Leases: their keys, their time, and their place in a data folder.

use std::fs;
use std::time::Duration;

use coracle_storage::{Durability, Error, HistoryLimit, KeyRange, LeaseId, Leases};
use tempfile::TempDir;

use crate::support::{Backend, Store, contents, open, put, ready, revisions};

on_own_backends!(
    a_revoked_lease_takes_its_keys_in_one_revision,
    an_id_names_one_lease_at_a_time,
    a_lease_expires_while_a_longer_one_is_waited_for,
    keeping_alive_moves_the_deadline,
);

async fn put_under(store: &Store, key: &'static str, lease: LeaseId) -> Result<(), Error> {
    store.edit(move |draft| draft.put(key.into(), "v".into(), lease).map(drop)).await
}

/// Each lease as `id/seconds`, with its keys.
fn terms(store: &Store) -> Vec<String> {
    let state = store.snapshot();
    state.leases().map(|(id, seconds)| format!("{id}/{seconds} {:?}", Vec::from_iter(state.leased_keys(id)))).collect()
}

async fn a_revoked_lease_takes_its_keys_in_one_revision(backend: Backend) {
    let store = backend.start();
    let leases = Leases::new(store.clone());
    for id in [1, 2] {
        leases.grant(id, 60).await.unwrap();
    }
    assert_eq!(store.revision(), 1);
    for (key, lease) in [("b", 1), ("a", 1), ("moved", 1), ("freed", 1), ("moved", 2)] {
        put_under(&store, key, lease).await.unwrap();
    }
    let mut watcher = store.watch(KeyRange::all(), put(&store, "freed", "v").await).unwrap();

    assert_eq!(leases.revoke(1).await, Ok(8));
    assert_eq!(revisions(&ready(&mut watcher).concat()), [8, 8]);
    assert_eq!(contents(&store.snapshot()), ["freed=v 5/7/2", "moved=v 4/6/2"]);
    assert_eq!(terms(&store), [r#"2/60 [b"moved"]"#]);
}

async fn an_id_names_one_lease_at_a_time(backend: Backend) {
    let store = backend.start();
    let leases = Leases::new(store.clone());
    leases.grant(1, 60).await.unwrap();
    assert_eq!(leases.grant(1, 5).await, Err(Error::LeaseExists { id: 1 }));
    assert_eq!(leases.revoke(1).await, Ok(1));

    let gone = Some(Error::LeaseNotFound { id: 1 });
    assert_eq!([leases.revoke(1).await.err(), put_under(&store, "a", 1).await.err()], [gone.clone(), gone.clone()]);
    assert_eq!([leases.keep_alive(1).err(), leases.remaining(1).err()], [gone.clone(), gone]);
    leases.grant(1, 5).await.unwrap();
    assert_eq!(leases.keep_alive(1), Ok(5));
}

async fn a_lease_expires_while_a_longer_one_is_waited_for(backend: Backend) {
    let store = backend.start();
    let leases = Leases::new(store.clone());
    leases.grant(1, 3600).await.unwrap();
    leases.grant(2, 0).await.unwrap();
    put_under(&store, "a", 2).await.unwrap();
    assert_eq!(leases.keep_alive(2), Err(Error::LeaseNotFound { id: 2 }));

    let both_expire = async {
        store.wait_for(3).await;
        leases.grant(3, 1).await.unwrap();
        // Under load the lease may be gone already.
        if put_under(&store, "b", 3).await.is_ok() {
            store.wait_for(5).await;
        }
    };
    tokio::select! {
        () = leases.expire() => unreachable!("it runs for ever"),
        () = both_expire => {}
    }
    assert_eq!((contents(&store.snapshot()), leases.list()), (vec![], vec![1]));
}

async fn keeping_alive_moves_the_deadline(backend: Backend) {
    let store = backend.start();
    let leases = Leases::new(store.clone());
    for id in [1, 2] {
        leases.grant(id, 600).await.unwrap();
    }
    assert_eq!(leases.list(), [1, 2]);
    assert_eq!(leases.keep_alive(1), Ok(600));
    assert_eq!(leases.list(), [2, 1]);
    assert!(leases.remaining(1).unwrap() <= Duration::from_secs(600));
}

#[tokio::test]
async fn leases_outlive_a_restart_in_a_folder_that_took_format_2_for_them() {
    for durability in [Durability::Synced, Durability::Unsynced] {
        let folder = TempDir::new().unwrap();
        let format = || fs::read_to_string(folder.path().join("store/format")).unwrap();
        let store = Store::open_with(folder.path(), HistoryLimit::default(), durability).unwrap();
        put(&store, "plain", "v").await;
        assert_eq!(format(), "1\n");

        let leases = Leases::new(store.clone());
        for (id, key) in [(-1, "kept"), (2, "freed"), (3, "revoked")] {
            leases.grant(id, 60).await.unwrap();
            put_under(&store, key, id).await.unwrap();
        }
        put(&store, "freed", "v").await;
        leases.revoke(3).await.unwrap();
        store.close().await;
        assert_eq!(format(), "2\n");

        let store = open(folder.path());
        assert_eq!(terms(&store), [r#"-1/60 [b"kept"]"#, "2/60 []"]);
        Leases::new(store.clone()).revoke(-1).await.unwrap();
        assert_eq!(contents(&store.snapshot()), ["freed=v 4/6/2", "plain=v 2/2/1"]);
    }
}

#[tokio::test]
async fn a_refused_grant_is_undone() {
    let folder = TempDir::new().unwrap();
    let store = open(folder.path());
    let leases = Leases::new(store.clone());
    leases.grant(1, 60).await.unwrap();

    // Without this folder the sync fails, after sled has taken the write. This lease leaves the checksum as it is.
    fs::remove_dir(folder.path().join("store/sled/blobs")).unwrap();
    assert!(matches!(leases.grant(-60, 60).await, Err(Error::Unavailable { .. })));
    assert_eq!(leases.list(), [1]);
    store.close().await;
    assert_eq!(terms(&open(folder.path())), ["1/60 []"]);
}
