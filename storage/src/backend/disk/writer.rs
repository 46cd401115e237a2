//! The thread that commits waiting transactions as a group: evaluate, sync, publish, reply.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::Fault;
use super::database::Database;
use super::folder::Folder;
use super::record::Head;
use crate::mirror::Mirror;
use crate::{Entry, Error, Key, Outcome, Txn};

/// The most transactions that share one sync, and the most that queue for the next.
pub(super) const MAX_GROUP: usize = 1024;

type Reply<M> = oneshot::Sender<Result<Outcome<M>, Error>>;

/// What a group leaves at each key that it changes.
type Writes<M> = BTreeMap<Key, Option<Arc<Entry<M>>>>;

pub(super) enum Request<M> {
    Commit(Txn<M>, Reply<M>),
    Close,
}

pub(super) struct Writer<M> {
    /// Opened by the first write, and again by the first after a failure. Dropped before the folder's lock.
    database: Option<Database>,
    folder: Folder,
    mirror: Arc<Mirror<M>>,
    /// The head that matches the mirror.
    head: Head,
    /// The keys of refused writes, which may have reached the disk all the same. The next write puts them back.
    refused: BTreeSet<Key>,
}

impl<M> Writer<M> {
    pub(super) fn new(folder: Folder, head: Head, mirror: Arc<Mirror<M>>) -> Self {
        Self { database: None, folder, mirror, head, refused: BTreeSet::new() }
    }

    /// Serves `queue` until it is told to close or has no senders. The queue closes once the folder is free.
    pub(super) fn run(mut self, mut queue: mpsc::Receiver<Request<M>>) {
        let mut requests = Vec::new();
        let mut closing = false;
        while !closing && queue.blocking_recv_many(&mut requests, MAX_GROUP) > 0 {
            self.commit(requests.drain(..).map_while(|request| match request {
                Request::Commit(txn, reply) => Some((txn, reply)),
                Request::Close => {
                    closing = true;
                    None
                }
            }));
        }
        if !self.refused.is_empty() {
            // If this fails too, the next start may find a refused write, as it may after a crash.
            let _ = self.persist(self.head, &Writes::new());
        }
        drop(self);
        drop(queue);
    }

    fn commit(&mut self, group: impl Iterator<Item = (Txn<M>, Reply<M>)>) {
        let mut head = self.head;
        let mut writes = Writes::new();
        let mut changes = Vec::new();
        let mut replies = Vec::new();
        for (txn, reply) in group {
            let (outcome, made) = txn.evaluate(head.revision, |key| self.get(&writes, key));
            for change in made {
                head = head.after(&change);
                writes.insert(change.key().clone(), change.current.clone());
                changes.push(change);
            }
            replies.push((reply, outcome));
        }

        let stored = if changes.is_empty() { Ok(()) } else { self.persist(head, &writes) };
        if stored.is_ok() {
            self.mirror.publish(changes);
        }
        // A failed compare shares its group's fate, since it may have failed on one of the group's writes.
        let stored = stored.map_err(|fault| Error::Unavailable { reason: fault.to_string() });
        for (reply, outcome) in replies {
            // The caller may have stopped waiting.
            let _ = reply.send(stored.clone().map(|()| outcome));
        }
    }

    /// The entry at `key` once `writes` are applied.
    fn get(&self, writes: &Writes<M>, key: &[u8]) -> Option<Arc<Entry<M>>> {
        writes.get(key).cloned().unwrap_or_else(|| self.mirror.get(key))
    }

    /// Makes the disk hold the mirror's state plus `writes`. A failure leaves the database closed.
    fn persist(&mut self, head: Head, writes: &Writes<M>) -> Result<(), Fault> {
        let mut database = self.database.take().map_or_else(|| self.reopen(), Ok)?;
        let keys = writes.keys().chain(&self.refused);
        let written = database.write(head, keys.map(|key| (key, self.get(writes, key))));
        if let Err(fault) = written.and_then(|()| Ok(self.folder.acknowledge(head.revision)?)) {
            self.refused.extend(writes.keys().cloned());
            return Err(fault);
        }
        self.refused.clear();
        self.database = Some(database);
        self.head = head;
        Ok(())
    }

    fn reopen(&mut self) -> Result<Database, Fault> {
        let (database, stored) = self.folder.open_database()?;
        if stored == self.head {
            self.refused.clear();
        }
        Ok(database)
    }
}
