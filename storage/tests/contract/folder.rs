//! A data folder: opened again, refused, and failing under its store.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use coracle_storage::{Error, HistoryLimit, KeyRange, OpenError};
use tempfile::TempDir;

use crate::support::{Store, Txn, commit, contents, open, put, ready, revisions};

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let children = fs::read_dir(folder).unwrap().map(|child| child.unwrap().path());
    let read = |path: PathBuf| fs::read(&path).map_or_else(|_| files(&path), |bytes| [(path.clone(), bytes)].into());
    children.flat_map(read).collect()
}

/// A closed folder with values of several sizes, and a key so long that sled makes a blob of it.
async fn filled() -> TempDir {
    let folder = TempDir::new().unwrap();
    let store = open(folder.path());
    for (key, size) in [("a", 10), (&"b".repeat(200_000), 10), ("c", 2_000), ("d", 20_000)] {
        put(&store, key, vec![b'x'; size]).await;
    }
    folder
}

/// Opens a folder that must be refused in one line, and left as it is.
fn refusal(folder: &Path) -> OpenError {
    let before = files(folder);
    let error = Store::open(folder, HistoryLimit::default()).unwrap_err();
    assert!(files(folder) == before, "the folder changed: {error}");
    assert_eq!(error.to_string().lines().count(), 1, "{error}");
    error
}

fn edit(file: PathBuf, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(&file).unwrap();
    change(&mut bytes);
    fs::write(file, bytes).unwrap();
}

#[tokio::test]
async fn a_restart_keeps_entries_and_the_revision_of_a_deletion() {
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("not/yet/there");
    let store = open(&folder);
    commit(&store, Txn::new().put("head", "1").put("gone", "1")).await;
    commit(&store, Txn::new().put_with_memo("head", "22", 7)).await;
    commit(&store, Txn::new().delete("gone")).await;
    store.close().await;

    let store = open(&folder);
    assert_eq!(contents(&store.snapshot()), ["head=22 2/3/2"]);
    assert_eq!(*store.get(b"head").unwrap().memo(|entry| entry.value.len() as u32), 2);
    assert_eq!(store.watch(KeyRange::all(), 3).unwrap_err(), Error::Compacted { requested: 3, oldest: 4 });
    assert_eq!(put(&store, "next", "").await, 5);
}

#[tokio::test]
async fn values_of_any_size_come_back_and_make_no_blob() {
    let folder = TempDir::new().unwrap();
    // The second key starts with the first, so that their parts interleave on disk.
    let keys = ["a", "a\0\0\0\x01"];
    for size in [0, 4096, 4097, 1_500_000, 8192, 1, 0] {
        let value = Vec::from_iter((0..size).map(|index: u32| (index % 251) as u8));
        commit(&open(folder.path()), Txn::new().put(keys[0], value.clone()).put(keys[1], value.clone())).await;
        let store = open(folder.path());
        assert!(keys.iter().all(|key| store.get(key.as_bytes()).unwrap().value == value), "{size} bytes");
        assert_eq!(files(&folder.path().join("store/sled/blobs")).len(), 0);
    }
}

#[tokio::test]
async fn the_last_handle_releases_the_folder_at_once() {
    let folder = TempDir::new().unwrap();
    let mut watchers = Vec::new();
    for revision in 2..40 {
        let store = open(folder.path());
        watchers.push(store.watch(KeyRange::all(), revision).unwrap());
        assert_eq!(put(&store, "a", "").await, revision);
    }
}

#[test]
fn a_folder_in_use_is_refused() {
    let folder = TempDir::new().unwrap();
    let _first = open(folder.path());
    assert!(matches!(Store::open(folder.path(), HistoryLimit::default()), Err(OpenError::Locked { .. })));
}

#[test]
fn a_file_is_not_a_folder() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(matches!(Store::open(file.path(), HistoryLimit::default()), Err(OpenError::Io { .. })));
}

#[tokio::test]
async fn a_newer_format_is_refused() {
    let folder = filled().await;
    fs::write(folder.path().join("store/format"), "3\n").unwrap();
    assert!(matches!(refusal(folder.path()), OpenError::NewerFormat { found: 3, supported: 2, .. }));
}

#[tokio::test]
async fn damage_is_refused() {
    type Damage = fn(PathBuf);
    let cases: [(&str, Damage); _] = [
        ("format", |file| fs::remove_file(file).unwrap()),
        ("format", |file| fs::write(file, [0xff]).unwrap()),
        ("acknowledged", |file| fs::write(file, "").unwrap()),
        ("sled", |folder| fs::remove_dir_all(folder).unwrap()),
        ("sled/conf", |file| fs::write(file, "no settings\nat all").unwrap()),
        ("sled/db", |file| edit(file, |bytes| bytes.fill(0xab))),
        ("sled/db", |file| edit(file, |bytes| bytes.truncate(200))),
        ("sled/db", |file| {
            edit(file, |bytes| *bytes.iter_mut().filter(|byte| **byte == b'x').nth(1_000).unwrap() = b'y')
        }),
        ("sled/blobs", |folder| fs::remove_dir_all(folder).unwrap()),
        ("sled/blobs", |folder| files(&folder).into_keys().for_each(|blob| edit(blob, Vec::clear))),
    ];
    for (name, damage) in cases {
        let folder = filled().await;
        damage(folder.path().join("store").join(name));
        let error = refusal(folder.path());
        assert!(matches!(error, OpenError::Damaged { .. }), "{name}: {error}");
    }
}

#[tokio::test]
async fn an_interrupted_start_is_not_damage() {
    let folder = filled().await;
    fs::create_dir_all(folder.path().join("store.scratch/blobs")).unwrap();
    fs::write(folder.path().join("store/sled/snap.00000000FFFFFFFF.generating"), "half").unwrap();
    assert_eq!(put(&open(folder.path()), "e", "").await, 6);
}

#[tokio::test]
async fn a_refused_write_is_undone() {
    for write_again in [true, false] {
        let folder = TempDir::new().unwrap();
        let store = open(folder.path());
        let mut expected = vec!["a=1 2/2/1", "b=1 2/2/1"];
        commit(&store, Txn::new().put("a", "1").put("b", "1")).await;
        let mut watcher = store.watch(KeyRange::all(), 2).unwrap();

        // Without this folder the sync fails, after sled has taken the write. Reopening makes the folder again.
        fs::remove_dir(folder.path().join("store/sled/blobs")).unwrap();
        let refused = store.commit(Txn::new().put("a", "2").delete("b").put("c", "2")).await;
        assert!(matches!(refused, Err(Error::Unavailable { .. })), "{refused:?}");
        assert_eq!(contents(&store.snapshot()), expected);
        assert!(ready(&mut watcher).is_empty());

        if write_again {
            put(&store, "d", "3").await;
            assert_eq!(revisions(&ready(&mut watcher).concat()), [3]);
            expected.push("d=3 3/3/1");
        }
        store.close().await;
        assert_eq!(contents(&open(folder.path()).snapshot()), expected);
    }
}
