//! The data folder: its lock, its format version, and the checks that it passes before anything in it is changed.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{self, Path, PathBuf};

use super::Fault;
use super::database::Database;
use super::files::{copy_tree, create_folders, sync_folder, sync_tree};
use super::record::Head;
use crate::{EMPTY_REVISION, Revision, Snapshot};

/// The newest version of the layout and the records. It adds leases, and a folder takes it with its first lease.
pub(super) const FORMAT: u32 = 2;
/// The version of a folder that never held a lease, which every Coracle opens.
const FIRST_FORMAT: u32 = 1;

const LOCK: &str = "store.lock";
const SCRATCH: &str = "store.scratch";
const STORE: &str = "store";

// These are inside `STORE`.
const FORMAT_FILE: &str = "format";
const WITNESS: &str = "acknowledged";
const DATABASE: &str = "sled";

/// A locked folder of a format that this build reads.
pub(super) struct Folder {
    path: PathBuf,
    format: u32,
    /// Holds a revision that was acknowledged. sled takes a damaged log for one that a crash cut short, and opens an
    /// earlier state without a word. This file shows that up. It needs no sync, since it is safe for it to be behind.
    witness: File,
    /// The latest revision that is known to be durable.
    acknowledged: Revision,
    _lock: Lock,
}

impl Folder {
    pub(super) fn open(path: &Path) -> Result<Self, Fault> {
        // sled opens files by name as it runs, when the working directory may be another.
        let path = path::absolute(path)?;
        create_folders(&path)?;
        let lock = Lock::take(&path.join(LOCK))?;
        if !path.join(STORE).try_exists()? {
            create_store(&path)?;
        }
        let format = match read_number(&path, FORMAT_FILE)? {
            found @ FIRST_FORMAT..=FORMAT => found,
            found if found > FORMAT => return Err(Fault::NewerFormat(found)),
            _ => return Err(unreadable(FORMAT_FILE)),
        };
        let acknowledged = read_number(&path, WITNESS)?;
        let witness = File::options().write(true).open(path.join(STORE).join(WITNESS))?;
        Ok(Self { path, format, witness, acknowledged, _lock: lock })
    }

    /// Reads and checks every entry. sled changes what it opens, so it is given a copy.
    pub(super) fn load<M: Send + Sync>(&mut self) -> Result<(Head, Snapshot<M>), Fault> {
        let original = self.path.join(STORE).join(DATABASE);
        let (head, state) = if original.try_exists()? {
            let scratch = Scratch::create(&self.path)?;
            copy_tree(&original, &scratch.0)?;
            let copy = Database::open(&scratch.0)?;
            // A killed process can leave a write that is readable but not yet durable, and it is about to be visible.
            sync_tree(&original)?;
            let head = copy.head()?;
            (head, copy.state(head.revision)?)
        } else {
            (Head::EMPTY, Snapshot::empty())
        };
        self.check_complete(head)?;
        if Head::of(&state) != head {
            return Err(Fault::Damaged("its entries do not match their checksum".into()));
        }
        self.acknowledged = head.revision;
        Ok((head, state))
    }

    /// Opens the database for writing. It also returns the head that the database holds.
    pub(super) fn open_database(&self) -> Result<(Database, Head), Fault> {
        let database = Database::open_synced(&self.path.join(STORE).join(DATABASE))?;
        let head = database.head()?;
        self.check_complete(head)?;
        Ok((database, head))
    }

    /// Moves to the format that has leases. A Coracle that knows none then refuses the folder, and cannot drop them.
    pub(super) fn allow_leases(&mut self) -> io::Result<()> {
        if self.format < FORMAT {
            let scratch = Scratch::create(&self.path)?;
            fs::write(scratch.0.join(FORMAT_FILE), format!("{FORMAT}\n"))?;
            sync_tree(&scratch.0)?;
            fs::rename(scratch.0.join(FORMAT_FILE), self.path.join(STORE).join(FORMAT_FILE))?;
            sync_folder(&self.path.join(STORE))?;
            self.format = FORMAT;
        }
        Ok(())
    }

    /// Notes that everything up to `revision` is durable.
    pub(super) fn acknowledge(&mut self, revision: Revision) -> io::Result<()> {
        self.witness.rewind()?;
        self.witness.write_all(witness_text(revision).as_bytes())?;
        self.acknowledged = revision;
        Ok(())
    }

    fn check_complete(&self, Head { revision, .. }: Head) -> Result<(), Fault> {
        if revision < self.acknowledged {
            return Err(Fault::Damaged(format!(
                "it ends at revision {revision}, but {} was stored",
                self.acknowledged
            )));
        }
        Ok(())
    }
}

/// Of one length for every revision, so that each overwrites the last in place.
fn witness_text(revision: Revision) -> String {
    format!("{revision:019}\n")
}

fn read_number<T: std::str::FromStr>(folder: &Path, name: &str) -> Result<T, Fault> {
    match fs::read_to_string(folder.join(STORE).join(name)) {
        Ok(text) => text.trim().parse().map_err(|_| unreadable(name)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidData) => Err(unreadable(name)),
        Err(error) => Err(error.into()),
    }
}

fn unreadable(name: &str) -> Fault {
    Fault::Damaged(format!("{STORE}/{name} is missing or unreadable"))
}

/// Makes an empty store appear by one rename, so that a crash leaves all of it or none.
fn create_store(folder: &Path) -> io::Result<()> {
    let scratch = Scratch::create(folder)?;
    fs::write(scratch.0.join(FORMAT_FILE), format!("{FIRST_FORMAT}\n"))?;
    fs::write(scratch.0.join(WITNESS), witness_text(EMPTY_REVISION))?;
    sync_tree(&scratch.0)?;
    fs::rename(&scratch.0, folder.join(STORE))?;
    sync_folder(folder)
}

struct Lock(File);

impl Lock {
    fn take(path: &Path) -> Result<Self, Fault> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(Fault::Locked),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing the file is not enough while a child process, between fork and exec, shares it.
        let _ = self.0.unlock();
    }
}

/// An empty folder that only its owner can read, removed on drop.
struct Scratch(PathBuf);

impl Scratch {
    fn create(folder: &Path) -> io::Result<Self> {
        let path = folder.join(SCRATCH);
        if path.try_exists()? {
            fs::remove_dir_all(&path)?;
        }
        let builder = &mut DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder.create(&path)?;
        Ok(Self(path))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What is left behind is removed by the next start.
        let _ = fs::remove_dir_all(&self.0);
    }
}
