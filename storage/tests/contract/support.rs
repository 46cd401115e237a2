//! Stores to test, and short ways to write to them and to describe what they return.

use std::ops::Deref;
use std::path::Path;

use bytes::Bytes;
use coracle_harness::{PROGRAMS_VARIABLE, RealEtcd};
use coracle_storage::{Change, Entry, EtcdOptions, HistoryLimit, KeyRange, Outcome, Revision, Snapshot, Watcher};
use futures_util::FutureExt;
use tempfile::TempDir;
use tokio::runtime::Handle;
use tokio::task::block_in_place;

pub type Memo = u32;
pub type Store = coracle_storage::Store<Memo>;
pub type Txn = coracle_storage::Txn<Memo>;

#[derive(Clone, Copy)]
pub enum Backend {
    Memory,
    Disk,
    Etcd,
}

/// A store, and the folder or the etcd that lives as long as it does.
pub struct Fixture {
    pub store: Store,
    pub folder: Option<TempDir>,
    pub etcd: Option<RealEtcd>,
}

impl Backend {
    pub fn start(self) -> Fixture {
        self.start_with(HistoryLimit::default())
    }

    pub fn start_with(self, history: HistoryLimit) -> Fixture {
        match self {
            Self::Memory => Fixture { store: Store::in_memory(history), folder: None, etcd: None },
            Self::Disk => {
                let folder = TempDir::new().unwrap();
                Fixture { store: Store::open(folder.path(), history).unwrap(), folder: Some(folder), etcd: None }
            }
            Self::Etcd => {
                let etcd = real_etcd();
                let store = block_in_place(|| Handle::current().block_on(connect(&etcd, history)));
                Fixture { store, folder: None, etcd: Some(etcd) }
            }
        }
    }
}

impl Deref for Fixture {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

pub fn open(folder: &Path) -> Store {
    Store::open(folder, HistoryLimit::default()).unwrap()
}

pub fn real_etcd() -> RealEtcd {
    let programs = std::env::var_os(PROGRAMS_VARIABLE).expect("run this with `cargo xtask interop`");
    RealEtcd::start(programs.as_ref(), 1, &["--unsafe-no-fsync"]).unwrap()
}

pub async fn connect(etcd: &RealEtcd, history: HistoryLimit) -> Store {
    Store::on_etcd(&EtcdOptions::new([etcd.urls()]), history).await.unwrap().0
}

pub fn keep_changes(changes: usize) -> HistoryLimit {
    HistoryLimit { changes, ..HistoryLimit::default() }
}

pub async fn commit(store: &Store, txn: Txn) -> Revision {
    match store.commit(txn).await.unwrap() {
        Outcome::Committed { revision, .. } => revision,
        Outcome::Failed { key } => panic!("the compare on {key:?} failed"),
    }
}

pub async fn put(store: &Store, key: &str, value: impl Into<Bytes>) -> Revision {
    commit(store, Txn::new().put(key.to_owned(), value)).await
}

/// An entry as `key=value create/mod/version`.
pub fn show(entry: &Entry<Memo>) -> String {
    let Entry { key, value, create_revision, mod_revision, version, .. } = entry;
    format!("{}={} {create_revision}/{mod_revision}/{version}", key.escape_ascii(), value.escape_ascii())
}

pub fn contents(snapshot: &Snapshot<Memo>) -> Vec<String> {
    snapshot.range(&KeyRange::all()).map(|entry| show(entry)).collect()
}

pub fn revisions(changes: &[Change<Memo>]) -> Vec<Revision> {
    changes.iter().map(|change| change.revision).collect()
}

/// The batches that a watcher has ready.
pub fn ready(watcher: &mut Watcher<Memo>) -> Vec<Vec<Change<Memo>>> {
    std::iter::from_fn(|| watcher.next().now_or_never().map(Result::unwrap)).collect()
}
