//! A transaction, in the form in which etcd is asked for it.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use bytes::Bytes;

use super::layout::Layout;
use crate::etcd::wire::{
    Compare, CompareResult, CompareTarget, DeleteRangeRequest, Operand, PutRequest, Request, RequestOp, TxnRequest,
};
use crate::txn::{self, ABSENT, Operation};
use crate::{Key, Revision, Snapshot, Txn};

/// By default etcd allows 128 for a transaction's compares or operations and those of a nested one together.
const MAX_OPERATIONS: usize = 64;
/// Leaves room for the compares that are added to a transaction's own.
const MAX_COMPARES: usize = MAX_OPERATIONS - 2;

/// A transaction without its memos, which can be sent more than once.
pub(super) struct Swap {
    compares: Vec<(Key, Revision)>,
    /// Each key with its value, or with none to delete it.
    writes: Vec<(Key, Option<Bytes>)>,
}

impl Swap {
    pub(super) fn of<M>(txn: Txn<M>) -> (Self, BTreeMap<Key, OnceLock<M>>) {
        let mut memos = BTreeMap::new();
        let compares = txn.compares.into_iter().map(|txn::Compare { key, mod_revision }| (key, mod_revision));
        let writes = txn.operations.into_iter().map(|operation| match operation {
            Operation::Put { key, value, memo } => {
                memos.insert(key.clone(), memo);
                (key, Some(value))
            }
            Operation::Delete { key } => (key, None),
        });
        (Self { compares: compares.collect(), writes: writes.collect() }, memos)
    }

    /// The key of the first compare that does not hold.
    pub(super) fn unmet<M>(&self, state: &Snapshot<M>) -> Option<&Key> {
        let revision_of = |key| state.get(key).map_or(ABSENT, |entry| entry.mod_revision);
        self.compares.iter().find(|(key, wanted)| revision_of(key) != *wanted).map(|(key, _)| key)
    }

    /// Its compares as they are, if they are few enough and ensure that it changes something.
    pub(super) fn plain_compares(&self, layout: &Layout) -> Option<Vec<Compare>> {
        let is_required = |key| self.compares.iter().any(|(other, wanted)| other == key && *wanted != ABSENT);
        let is_plain = self.compares.len() <= MAX_COMPARES
            && self.writes.iter().any(|(key, value)| value.is_some() || is_required(key));
        is_plain.then(|| self.compares.iter().map(|(key, wanted)| written_at(layout.outer(key), *wanted)).collect())
    }

    /// Compares that hold for as long as it would do what it does to `state`, in which its own compares hold.
    /// `None` means that it changes nothing there.
    pub(super) fn compares_in<M>(&self, layout: &Layout, state: &Snapshot<M>) -> Option<Vec<Compare>> {
        let mut compares = Vec::new();
        if self.writes.iter().all(|(_, value)| value.is_none()) {
            let doomed = self.writes.iter().find_map(|(key, _)| state.get(key))?;
            compares.push(written_at(layout.outer(&doomed.key), doomed.mod_revision));
        }
        let mut absent = Vec::new();
        for (key, wanted) in &self.compares {
            match *wanted {
                ABSENT => absent.push(layout.outer(key)),
                wanted => compares.push(written_at(layout.outer(key), wanted)),
            }
        }
        // Absent keys stay so while nothing between them is written, so one compare does for each folder of them.
        absent.sort();
        let folders = absent.chunk_by(|left, right| folder(left) == folder(right));
        compares.extend(folders.filter_map(|keys| Some(unwritten(keys.first()?, keys.last()?, state.revision()))));
        Some(compares)
    }

    pub(super) fn request(&self, layout: &Layout, compare: Vec<Compare>, marker: &Bytes) -> TxnRequest {
        let writes = self.writes.iter().map(|(key, value)| write(layout.outer(key), value.clone()));
        let mut success: Vec<_> = writes.chain([write(layout.marker.clone(), Some(marker.clone()))]).collect();
        if success.len() > MAX_OPERATIONS {
            let nest = |chunk: &[RequestOp]| Request::Txn(TxnRequest { success: chunk.into(), ..Default::default() });
            success = success.chunks(MAX_OPERATIONS).map(|chunk| RequestOp { request: Some(nest(chunk)) }).collect();
        }
        TxnRequest { compare, success, failure: Vec::new() }
    }
}

/// Holds if the key was last written at the revision. An absent key compares as 0.
pub(super) fn written_at(key: Bytes, revision: Revision) -> Compare {
    let (target, operand) = (CompareTarget::Mod.into(), Some(Operand::ModRevision(revision)));
    Compare { key, target, operand, result: CompareResult::Equal.into(), range_end: Bytes::new() }
}

/// Holds if no key from `first` to `last` was written after the revision.
fn unwritten(first: &Bytes, last: &Bytes, since: Revision) -> Compare {
    let range_end = [&last[..], &[0]].concat().into();
    Compare { result: CompareResult::Less.into(), range_end, ..written_at(first.clone(), since + 1) }
}

fn folder(key: &[u8]) -> &[u8] {
    &key[..key.iter().rposition(|&byte| byte == b'/').unwrap_or_default()]
}

fn write(key: Bytes, value: Option<Bytes>) -> RequestOp {
    let request = match value {
        Some(value) => Request::Put(PutRequest { key, value, ..Default::default() }),
        None => Request::DeleteRange(DeleteRangeRequest { key, ..Default::default() }),
    };
    RequestOp { request: Some(request) }
}
