//! Why a call on a store, or opening one, failed.

use std::io;
use std::path::PathBuf;

use crate::{Key, LeaseId, Revision};

/// Why a call on an open store failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The history no longer reaches back to the revision.
    #[error("revision {requested} is compacted; the oldest is {oldest}")]
    Compacted {
        /// The revision asked for. For a watcher, the one up to which it has returned every change.
        requested: Revision,
        /// The oldest revision that can be read, or watched after.
        oldest: Revision,
    },
    /// The store has not reached the revision.
    #[error("revision {requested} is in the future; the store is at {current}")]
    FutureRevision {
        /// The revision asked for.
        requested: Revision,
        /// The store's revision.
        current: Revision,
    },
    /// A transaction has two operations on one key.
    #[error("a transaction writes the key {key:?} twice")]
    DuplicateKey {
        /// The key that is written twice.
        key: Key,
    },
    /// The lease was never granted, or has ended.
    #[error("there is no lease {id:x}")]
    LeaseNotFound {
        /// The lease asked for.
        id: LeaseId,
    },
    /// A lease has the id already.
    #[error("the lease {id:x} exists")]
    LeaseExists {
        /// The id asked for.
        id: LeaseId,
    },
    /// The backend cannot serve the call now, as when the disk is full. A later call may succeed.
    #[error("storage is unavailable: {reason}")]
    Unavailable {
        /// What went wrong.
        reason: String,
    },
    /// The etcd behind the store did nothing, as when a request is past its limits.
    #[error("{reason}")]
    Refused {
        /// What etcd said.
        reason: String,
    },
    /// The store was closed.
    #[error("the store is closed")]
    Closed,
}

/// Why a data folder could not be opened. Each message is one line that says what to do.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// Another store has the folder open.
    #[error("the data folder {folder:?} is in use by another Coracle; stop that one, or choose another folder")]
    Locked {
        /// The data folder.
        folder: PathBuf,
    },
    /// A later version of Coracle wrote the folder.
    #[error(
        "the data folder {folder:?} has format {found}, and this Coracle reads up to {supported}; \
         upgrade Coracle, or choose another folder"
    )]
    NewerFormat {
        /// The data folder.
        folder: PathBuf,
        /// The folder's format version.
        found: u32,
        /// The newest format version that this build reads.
        supported: u32,
    },
    /// The folder's files cannot be understood, or lack writes that were acknowledged.
    #[error(
        "the data folder {folder:?} is damaged ({reason}) and was left as it is; \
         restore it from a backup, or move it away to start empty"
    )]
    Damaged {
        /// The data folder.
        folder: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The operating system refused something.
    #[error(
        "cannot use the data folder {folder:?}: {cause}; \
         check its permissions and free space, or choose another folder"
    )]
    Io {
        /// The data folder.
        folder: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
}
