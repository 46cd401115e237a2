//! The only code that knows sled: its calls, its files, and what it leaves for us to sync.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::Fault;
use super::files::{sync_file, sync_folder, sync_tree};
use super::record::{self, Assembly, HEAD_KEY, Head, Subject};
use crate::{Durability, Entry, NO_LEASE, Revision, Snapshot};

/// Reads come from the mirror, so sled's cache serves only its own writes.
const CACHE_BYTES: u64 = 8 << 20;
/// sled's log, which is also the file that it locks.
const LOG: &str = "db";
/// Where sled puts each page that is too large for its log, in a file named by a rising number. Only
/// long keys make such pages, since values are split.
const BLOBS: &str = "blobs";

/// An open sled database. After an error it must be dropped, and may be opened again.
pub(super) struct Database {
    path: PathBuf,
    /// Taken only on drop.
    sled: Option<sled::Db>,
    log: File,
    /// The number of the newest blob that is synced.
    synced_blob: Option<u64>,
}

impl Database {
    /// Opens or creates the database. sled's recovery rewrites its files, and cuts off whatever it cannot read.
    pub(super) fn open(path: &Path) -> Result<Self, Fault> {
        fs::create_dir_all(path)?;
        remove_unfinished_snapshots(path)?;
        let log = File::options().write(true).create(true).truncate(false).open(path.join(LOG))?;
        let config = sled::Config::new().path(path).cache_capacity(CACHE_BYTES).flush_every_ms(None);
        // Built first, so that a failed open also waits for sled to let go.
        let mut database = Self { path: path.to_owned(), sled: None, log, synced_blob: None };
        database.sled = Some(contain(|| Ok(config.open()?))?);
        Ok(database)
    }

    /// Opens the database for [`Self::write`], which syncs only what it changes.
    pub(super) fn open_synced(path: &Path) -> Result<Self, Fault> {
        let mut database = Self::open(path)?;
        database.synced_blob = database.unsynced_blobs()?.into_iter().map(|(number, _)| number).max();
        sync_tree(path)?;
        sync_folder(&path.join(".."))?;
        Ok(database)
    }

    pub(super) fn head(&self) -> Result<Head, Fault> {
        match self.call(|sled| Ok(sled.get(HEAD_KEY)?))? {
            Some(record) => Head::decode(&record).ok_or_else(incomplete),
            None => Ok(Head::EMPTY),
        }
    }

    /// Reads every record, as the state at `revision`.
    pub(super) fn state<M>(&self, revision: Revision) -> Result<Snapshot<M>, Fault> {
        self.call(|sled| {
            let mut assembly = Assembly::default();
            for pair in sled.iter() {
                let (key, value) = pair?;
                assembly.add(&key, &value).ok_or_else(incomplete)?;
            }
            assembly.finish(revision).ok_or_else(incomplete)
        })
    }

    /// Stores `head`, and each subject as `state` has it, all or nothing.
    pub(super) fn write<M>(
        &mut self,
        head: Head,
        state: &Snapshot<M>,
        subjects: &BTreeSet<Subject>,
        durability: Durability,
    ) -> Result<(), Fault> {
        self.call(|sled| {
            let mut batch = sled::Batch::default();
            batch.insert(HEAD_KEY, head.encode());
            for subject in subjects {
                match subject {
                    Subject::Entry(key) => set_entry(&mut batch, sled, key, state.get(key).map(AsRef::as_ref))?,
                    Subject::Attachment(key) => {
                        let lease = state.get(key).map(|entry| entry.lease).filter(|&lease| lease != NO_LEASE);
                        set_number(&mut batch, record::attachment_key(key), lease);
                    }
                    &Subject::Lease(id) => set_number(&mut batch, record::lease_key(id), state.lease_seconds(id).ok()),
                }
            }
            Ok(sled.apply_batch(batch)?)
        })?;
        if durability == Durability::Unsynced {
            return self.call(|sled| Ok(sled.flush().map(drop)?));
        }
        // sled never syncs a blob, and on Linux its flush does not sync the log. Blobs go first, as the log names them.
        self.sync_blobs()?;
        self.call(|sled| Ok(sled.flush()?))?;
        Ok(self.log.sync_data()?)
    }

    fn sync_blobs(&mut self) -> io::Result<()> {
        let blobs = self.unsynced_blobs()?;
        for (number, path) in &blobs {
            sync_file(path)?;
            self.synced_blob = self.synced_blob.max(Some(*number));
        }
        if blobs.is_empty() { Ok(()) } else { sync_folder(&self.path.join(BLOBS)) }
    }

    fn unsynced_blobs(&self) -> io::Result<Vec<(u64, PathBuf)>> {
        let mut blobs = Vec::new();
        for file in fs::read_dir(self.path.join(BLOBS))? {
            let file = file?;
            let number = file.file_name().to_str().and_then(|name| name.parse().ok());
            blobs.extend(number.filter(|_| number > self.synced_blob).map(|number| (number, file.path())));
        }
        Ok(blobs)
    }

    fn call<T>(&self, call: impl FnOnce(&sled::Db) -> Result<T, Fault>) -> Result<T, Fault> {
        contain(|| call(self.sled.as_ref().expect("sled is open until the database is dropped")))
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        // sled panics here if its last sync fails. Nothing acknowledged depends on that sync.
        let _ = catch_unwind(AssertUnwindSafe(|| self.sled = None));
        // Its threads may hold the log a moment longer, and give no sign but the lock when they let go.
        for _ in 0..5_000 {
            if !matches!(self.log.try_lock(), Err(TryLockError::WouldBlock)) {
                break;
            }
            thread::sleep(Duration::from_millis(1));
        }
        let _ = self.log.unlock();
    }
}

fn set_entry<M>(batch: &mut sled::Batch, sled: &sled::Db, key: &[u8], entry: Option<&Entry<M>>) -> sled::Result<()> {
    let mut part_keys = (0..).map(|part| record::part_key(key, part));
    for (part, part_key) in entry.into_iter().flat_map(record::encode_parts).zip(&mut part_keys) {
        batch.insert(part_key, part);
    }
    // The stored value may have had more parts.
    for part_key in part_keys {
        if !sled.contains_key(&part_key)? {
            break;
        }
        batch.remove(part_key);
    }
    Ok(())
}

fn set_number(batch: &mut sled::Batch, key: Vec<u8>, number: Option<i64>) {
    match number {
        Some(number) => batch.insert(key, &number.to_be_bytes()),
        None => batch.remove(key),
    }
}

/// sled would take the half-written snapshot of an interrupted recovery for its newest, and refuse to open.
fn remove_unfinished_snapshots(path: &Path) -> io::Result<()> {
    for file in fs::read_dir(path)? {
        let file = file?.path();
        if file.extension().is_some_and(|extension| extension == "generating") {
            fs::remove_file(file)?;
        }
    }
    Ok(())
}

/// sled asserts what its files hold, so damage can come as a panic.
fn contain<T>(call: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| Err(Fault::Damaged("sled failed on its own files".into())))
}

fn incomplete() -> Fault {
    Fault::Damaged("a record is incomplete".into())
}

impl From<sled::Error> for Fault {
    fn from(error: sled::Error) -> Self {
        match error {
            // A file that is missing or ends early is damage, not the operating system's refusal.
            sled::Error::Io(cause) if !matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::UnexpectedEof) => {
                Self::Io(cause)
            }
            sled::Error::Corruption { .. } => Self::Damaged("sled found corrupt data".into()),
            other => Self::Damaged(format!("sled: {}", other.to_string().escape_debug())),
        }
    }
}
