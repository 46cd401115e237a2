//! The thread that commits waiting transactions as a group: evaluate, sync, publish, reply.

use std::collections::BTreeSet;
use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::Fault;
use super::database::Database;
use super::folder::Folder;
use super::record::{Head, Subject};
use crate::draft::{Edit, Pending};
use crate::mirror::Mirror;
use crate::{Durability, Error, Outcome, Txn};

/// The most transactions that share one sync, and the most that queue for the next.
pub(super) const MAX_GROUP: usize = 1024;

pub(super) type Reply<T> = oneshot::Sender<Result<T, Error>>;

pub(super) enum Request<M> {
    Commit(Txn<M>, Reply<Outcome<M>>),
    Edit(Edit<M>, Reply<()>),
    Close,
}

pub(super) struct Writer<M> {
    /// Opened by the first write, and again by the first after a failure. Dropped before the folder's lock.
    database: Option<Database>,
    folder: Folder,
    mirror: Arc<Mirror<M>>,
    /// The head that matches the mirror.
    head: Head,
    durability: Durability,
    /// What refused writes changed, which may have reached the disk all the same. The next write puts it back.
    refused: BTreeSet<Subject>,
}

impl<M> Writer<M> {
    pub(super) fn new(folder: Folder, head: Head, mirror: Arc<Mirror<M>>, durability: Durability) -> Self {
        Self { database: None, folder, mirror, head, durability, refused: BTreeSet::new() }
    }

    /// Serves `queue` until it is told to close or has no senders. The queue closes once the folder is free.
    pub(super) fn run(mut self, mut queue: mpsc::Receiver<Request<M>>) {
        let mut requests = Vec::new();
        let mut closing = false;
        while !closing && queue.blocking_recv_many(&mut requests, MAX_GROUP) > 0 {
            closing = requests.iter().any(|request| matches!(request, Request::Close));
            self.commit(requests.drain(..));
        }
        if !self.refused.is_empty() {
            // If this fails too, the next start may find a refused write, as it may after a crash.
            let _ = self.persist(&Pending::after(self.mirror.snapshot()));
        }
        drop(self);
        drop(queue);
    }

    fn commit(&mut self, group: impl Iterator<Item = Request<M>>) {
        let mut pending = Pending::after(self.mirror.snapshot());
        let (mut commits, mut edits) = (Vec::new(), Vec::new());
        for request in group {
            match request {
                Request::Commit(txn, reply) => commits.push((reply, pending.commit(txn))),
                Request::Edit(edit, reply) => {
                    pending.edit(edit, &|revision| self.mirror.changes_after(revision));
                    edits.push(reply);
                }
                Request::Close => break,
            }
        }

        let stored = match pending.is_empty() {
            true => Ok(()),
            false => self.persist(&pending).map(|()| self.mirror.advance(pending)),
        };
        // A failed compare shares its group's fate, since it may have failed on one of the group's writes.
        let stored = stored.map_err(|fault| Error::Unavailable { reason: fault.to_string() });
        // A caller may have stopped waiting.
        commits.into_iter().for_each(|(reply, outcome)| _ = reply.send(stored.clone().map(|()| outcome)));
        edits.into_iter().for_each(|reply| _ = reply.send(stored.clone()));
    }

    /// Makes the disk hold the state that `pending` leads to. A failure leaves the database closed.
    fn persist(&mut self, pending: &Pending<M>) -> Result<(), Fault> {
        if !pending.leases.is_empty() {
            self.folder.allow_leases()?;
        }
        let mut database = self.database.take().map_or_else(|| self.reopen(), Ok)?;
        let head = self.head.after(&self.mirror.snapshot(), pending);
        // Until the write is known to have worked, it counts as refused.
        self.refused.extend(Subject::changed_by(pending));
        database.write(head, &pending.state, &self.refused, self.durability)?;
        self.folder.acknowledge(head.revision)?;
        self.refused.clear();
        self.database = Some(database);
        self.head = head;
        Ok(())
    }

    fn reopen(&mut self) -> Result<Database, Fault> {
        let (database, stored) = self.folder.open_database()?;
        if stored == self.head {
            // Leases alone can change without the head showing it.
            self.refused.retain(|subject| matches!(subject, Subject::Lease(_)));
        }
        Ok(database)
    }
}
