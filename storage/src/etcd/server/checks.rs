//! What is wrong with a request whatever the store holds.

use std::collections::BTreeSet;

use prost::Message;
use tonic::Status;

use super::{Answer, Settings, errors};
use crate::Key;
use crate::etcd::wire::{
    DeleteRangeRequest, PutRequest, RangeRequest, Request, RequestOp, SortOrder, SortTarget, TxnRequest,
};

/// What etcd wraps round a request before it measures it.
const ENVELOPE_BYTES: usize = 17;

fn require(holds: bool, error: fn() -> Status) -> Answer<()> {
    if holds { Ok(()) } else { Err(error()) }
}

impl Settings {
    pub(super) fn check_message_size(&self, request: &impl Message) -> Answer<()> {
        match (request.encoded_len(), self.max_message_bytes()) {
            (size, limit) if size > limit => {
                Err(Status::resource_exhausted(format!("grpc: received message larger than max ({size} vs. {limit})")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_write_size(&self, request: &impl Message) -> Answer<()> {
        require(request.encoded_len() + ENVELOPE_BYTES <= self.max_request_bytes, errors::request_too_large)
    }

    pub(super) fn check_range(&self, range: &RangeRequest) -> Answer<()> {
        require(!range.key.is_empty(), errors::empty_key)?;
        require(
            SortOrder::is_valid(range.sort_order) && SortTarget::is_valid(range.sort_target),
            errors::invalid_sort_option,
        )
    }

    pub(super) fn check_put(&self, put: &PutRequest) -> Answer<()> {
        require(!put.key.is_empty(), errors::empty_key)?;
        require(!put.ignore_value || put.value.is_empty(), errors::value_provided)?;
        require(!put.ignore_lease || put.lease == 0, errors::lease_provided)?;
        require(self.keyspace.is_writable(&put.key, &[]), errors::permission_denied)
    }

    pub(super) fn check_delete(&self, delete: &DeleteRangeRequest) -> Answer<()> {
        require(!delete.key.is_empty(), errors::empty_key)?;
        require(self.keyspace.is_writable(&delete.key, &delete.range_end), errors::permission_denied)
    }

    /// Both branches are checked, at every depth.
    pub(super) fn check_txn(&self, txn: &TxnRequest) -> Answer<()> {
        self.check_operations(txn, self.max_txn_ops)?;
        Footprint::of_either_branch(txn).map(drop)
    }

    /// A nested transaction has the allowance that those round it leave.
    fn check_operations(&self, txn: &TxnRequest, allowance: usize) -> Answer<()> {
        let used = txn.compare.len().max(txn.success.len()).max(txn.failure.len());
        let left = allowance.checked_sub(used).ok_or_else(errors::too_many_operations)?;
        require(txn.compare.iter().all(|compare| !compare.key.is_empty()), errors::empty_key)?;
        txn.success.iter().chain(&txn.failure).try_for_each(|operation| match &operation.request {
            Some(Request::Range(range)) => self.check_range(range),
            Some(Request::Put(put)) => self.check_put(put),
            Some(Request::DeleteRange(delete)) => self.check_delete(delete),
            Some(Request::Txn(nested)) => self.check_operations(nested, left),
            None => Err(errors::key_not_found()),
        })
    }
}

/// The writes that operations may make. No key may be put twice, or both put and deleted.
#[derive(Default)]
struct Footprint<'a> {
    puts: BTreeSet<&'a Key>,
    deletes: Vec<&'a DeleteRangeRequest>,
}

impl<'a> Footprint<'a> {
    /// Only one branch runs, so the two may overlap.
    fn of_either_branch(txn: &'a TxnRequest) -> Answer<Self> {
        let (mut either, other) = (Self::of(&txn.success)?, Self::of(&txn.failure)?);
        either.puts.extend(other.puts);
        either.deletes.extend(other.deletes);
        Ok(either)
    }

    /// As in etcd, a nested put is held against the deletions of earlier nested transactions, and not of later ones.
    fn of(operations: &'a [RequestOp]) -> Answer<Self> {
        let (mut whole, mut nested, mut puts) = (Self::default(), Vec::new(), Vec::new());
        for request in operations.iter().filter_map(|operation| operation.request.as_ref()) {
            match request {
                Request::DeleteRange(delete) => whole.deletes.push(delete),
                Request::Txn(txn) => nested.push(Self::of_either_branch(txn)?),
                Request::Put(put) => puts.push(&put.key),
                Request::Range(_) => {}
            }
        }
        for part in nested {
            whole.add_puts(part.puts)?;
            whole.deletes.extend(part.deletes);
        }
        whole.add_puts(puts)?;
        Ok(whole)
    }

    fn add_puts(&mut self, keys: impl IntoIterator<Item = &'a Key>) -> Answer<()> {
        // etcd takes the end literally here, so a deletion with no end conflicts with nothing.
        let covers = |DeleteRangeRequest { key: start, range_end: end, .. }: &DeleteRangeRequest, key: &Key| {
            if end.is_empty() { key == start } else { (start..end).contains(&key) }
        };
        keys.into_iter().try_for_each(|key| {
            require(self.puts.insert(key) && !self.deletes.iter().any(|it| covers(it, key)), errors::duplicate_key)
        })
    }
}
