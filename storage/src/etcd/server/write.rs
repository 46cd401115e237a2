//! Puts, deletions and transactions, each as one edit of the store.

use bytes::Bytes;
use tonic::Status;

use super::{Answer, Keyspace, Server, errors, header};
use crate::etcd::wire::{
    DeleteRangeRequest, DeleteRangeResponse, PutRequest, PutResponse, RangeRequest, RangeResponse, Request, RequestOp,
    Response, ResponseHeader, ResponseOp, TxnRequest, TxnResponse,
};
use crate::{Draft, NO_LEASE, Revision};

impl<M: Send + Sync + 'static> Server<M> {
    pub(super) async fn put(&self, put: PutRequest) -> Answer<PutResponse> {
        self.settings.check_put(&put)?;
        self.check_space(cost_of_put(&put))?;
        self.settings.check_write_size(&put)?;
        let (header, response) = self
            .execute(move |execution| {
                // Outside a transaction, etcd misses the lease before it misses the key.
                if put.lease != NO_LEASE {
                    execution.draft.current().lease_seconds(put.lease)?;
                }
                execution.put(&put)
            })
            .await?;
        Ok(PutResponse { header, ..response })
    }

    pub(super) async fn delete_range(&self, delete: DeleteRangeRequest) -> Answer<DeleteRangeResponse> {
        self.settings.check_delete(&delete)?;
        self.settings.check_write_size(&delete)?;
        let (header, response) = self.execute(move |execution| Ok(execution.delete(&delete))).await?;
        Ok(DeleteRangeResponse { header, ..response })
    }

    pub(super) async fn txn(&self, txn: TxnRequest) -> Answer<TxnResponse> {
        self.settings.check_txn(&txn)?;
        self.check_space(cost_of_txn(&txn))?;
        if !txn.success.iter().chain(&txn.failure).all(|it| matches!(it.request, Some(Request::Range(_)))) {
            self.settings.check_write_size(&txn)?;
        }
        let (header, response) = self.execute(move |execution| execution.txn(&txn)).await?;
        Ok(TxnResponse { header, ..response })
    }

    /// Gives the header of the whole answer, with what `steps` return.
    async fn execute<T: Send + 'static>(
        &self,
        steps: impl FnOnce(&mut Execution<'_, '_, M>) -> Answer<T> + Send + 'static,
    ) -> Answer<(Option<ResponseHeader>, T)> {
        let (keyspace, compacted) = (self.settings.keyspace, self.compacted());
        let edit = self.store.edit(move |draft| {
            let mut execution = Execution { draft, keyspace, compacted, failed_read: None };
            let response = steps(&mut execution)?;
            execution.failed_read.map_or(Ok((header(draft.current().revision()), response)), Err)
        });
        edit.await
    }
}

fn cost_of_put(put: &PutRequest) -> usize {
    put.key.len() + put.value.len()
}

/// The most bytes that a transaction can add.
fn cost_of_txn(txn: &TxnRequest) -> usize {
    let cost = |operation: &RequestOp| match &operation.request {
        Some(Request::Put(put)) => cost_of_put(put),
        Some(Request::Txn(nested)) => cost_of_txn(nested),
        _ => 0,
    };
    usize::max(txn.success.iter().map(cost).sum(), txn.failure.iter().map(cost).sum())
}

/// Operations being applied to a draft. Each sees the writes before it.
struct Execution<'a, 'draft, M> {
    draft: &'a mut Draft<'draft, M>,
    keyspace: Keyspace,
    compacted: Revision,
    /// The first read that failed. etcd reports it only if no put fails.
    failed_read: Option<Status>,
}

impl<M: Send + Sync> Execution<'_, '_, M> {
    fn txn(&mut self, txn: &TxnRequest) -> Answer<TxnResponse> {
        // Compares, however deeply nested, see none of the transaction's writes.
        let succeeded = txn.compare.iter().all(|compare| self.keyspace.holds(self.draft.before(), compare));
        let branch = if succeeded { &txn.success } else { &txn.failure };
        let requests = branch.iter().filter_map(|operation| operation.request.as_ref());
        let responses = requests.map(|request| self.apply(request)).collect::<Answer<_>>()?;
        Ok(TxnResponse { header: Some(ResponseHeader::default()), succeeded, responses })
    }

    fn apply(&mut self, request: &Request) -> Answer<ResponseOp> {
        let response = match request {
            Request::Range(range) => Response::Range(self.range(range).unwrap_or_else(|error| {
                self.failed_read.get_or_insert(error);
                RangeResponse::default()
            })),
            Request::Put(put) => Response::Put(self.put(put)?),
            Request::DeleteRange(delete) => Response::DeleteRange(self.delete(delete)),
            Request::Txn(nested) => Response::Txn(self.txn(nested)?),
        };
        Ok(ResponseOp { response: Some(response) })
    }

    fn range(&self, request: &RangeRequest) -> Answer<RangeResponse> {
        let range = self.keyspace.range(&request.key, &request.range_end);
        let response = match request.revision {
            revision if revision != 0 && revision < self.compacted => return Err(errors::compacted()),
            ..=0 => self.keyspace.read(self.draft.current(), &range, request),
            revision => self.keyspace.read(&self.draft.at(revision, &range)?, &range, request),
        };
        Ok(RangeResponse { header: self.header(), ..response })
    }

    fn put(&mut self, put: &PutRequest) -> Answer<PutResponse> {
        let key = self.keyspace.stored(&put.key);
        let kept = || self.draft.current().get(&key).ok_or_else(errors::key_not_found);
        let value = if put.ignore_value { kept()?.value.clone() } else { Bytes::copy_from_slice(&put.value) };
        let lease = if put.ignore_lease { kept()?.lease } else { put.lease };
        let previous = self.draft.put(key, value, lease)?.filter(|_| put.prev_kv);
        Ok(PutResponse { header: self.header(), prev_kv: previous.map(|entry| self.keyspace.message(&entry)) })
    }

    fn delete(&mut self, delete: &DeleteRangeRequest) -> DeleteRangeResponse {
        let deleted = self.draft.delete(&self.keyspace.range(&delete.key, &delete.range_end));
        let prev_kvs = deleted.iter().filter(|_| delete.prev_kv).map(|entry| self.keyspace.message(entry)).collect();
        DeleteRangeResponse { header: self.header(), deleted: deleted.len() as i64, prev_kvs }
    }

    /// The header of one operation's answer, which has only the revision so far.
    fn header(&self) -> Option<ResponseHeader> {
        Some(ResponseHeader { revision: self.draft.current().revision(), ..ResponseHeader::default() })
    }
}
