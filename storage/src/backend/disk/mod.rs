//! The backend that keeps entries in a data folder. `docs/storage.md` describes the format.

mod database;
mod files;
mod folder;
mod record;
mod writer;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use async_trait::async_trait;
use tokio::sync::{mpsc, oneshot};

use self::folder::Folder;
use self::writer::{MAX_GROUP, Reply, Request, Writer};
use super::Backend;
use crate::draft::Edit;
use crate::mirror::Mirror;
use crate::{Durability, Error, HistoryLimit, OpenError, Outcome, Txn};

/// Hands transactions to the one thread that writes to the folder.
pub(crate) struct Disk<M> {
    // Dropped first, which is what ends the thread.
    requests: mpsc::Sender<Request<M>>,
    _writer: JoinOnDrop,
}

impl<M: Send + Sync + 'static> Disk<M> {
    /// Locks and loads `path`. Returns the backend, and the mirror that it publishes to.
    pub(crate) fn open(
        path: &Path,
        history: HistoryLimit,
        durability: Durability,
    ) -> Result<(Self, Arc<Mirror<M>>), OpenError> {
        Self::start(path, history, durability).map_err(|fault| fault.in_folder(path))
    }

    fn start(path: &Path, history: HistoryLimit, durability: Durability) -> Result<(Self, Arc<Mirror<M>>), Fault> {
        let mut folder = Folder::open(path)?;
        let (head, snapshot) = folder.load()?;
        let mirror = Mirror::new(snapshot, history);
        let writer = Writer::new(folder, head, Arc::clone(&mirror), durability);
        let (requests, queue) = mpsc::channel(MAX_GROUP);
        let thread = thread::Builder::new().name("coracle-storage".into()).spawn(|| writer.run(queue))?;
        Ok((Self { requests, _writer: JoinOnDrop(Some(thread)) }, mirror))
    }

    async fn ask<T>(&self, request: impl FnOnce(Reply<T>) -> Request<M>) -> Result<T, Error> {
        let (reply, outcome) = oneshot::channel();
        self.requests.send(request(reply)).await.map_err(|_| Error::Closed)?;
        outcome.await.map_err(|_| Error::Closed)?
    }
}

#[async_trait]
impl<M: Send + Sync + 'static> Backend<M> for Disk<M> {
    async fn commit(&self, txn: Txn<M>) -> Result<Outcome<M>, Error> {
        self.ask(|reply| Request::Commit(txn, reply)).await
    }

    async fn edit(&self, edit: Edit<M>) -> Result<(), Error> {
        self.ask(|reply| Request::Edit(edit, reply)).await
    }

    async fn close(&self) {
        // This is refused only if the writer has already ended.
        if self.requests.send(Request::Close).await.is_ok() {
            self.requests.closed().await;
        }
    }
}

struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        // A panic on the thread was reported when it happened.
        let _ = self.0.take().map(JoinHandle::join);
    }
}

/// What can go wrong with a folder.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("the data folder is in use")]
    Locked,
    #[error("the data folder has format {0}")]
    NewerFormat(u32),
    #[error("{0}")]
    Damaged(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Fault {
    fn in_folder(self, folder: &Path) -> OpenError {
        let folder = folder.to_owned();
        match self {
            Self::Locked => OpenError::Locked { folder },
            Self::NewerFormat(found) => OpenError::NewerFormat { folder, found, supported: folder::FORMAT },
            Self::Damaged(reason) => OpenError::Damaged { folder, reason },
            Self::Io(cause) => OpenError::Io { folder, cause },
        }
    }
}
