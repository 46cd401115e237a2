//! The messages of the KV service.

use bytes::Bytes;
use prost::{Enumeration, Message, Oneof};

use super::ResponseHeader;

/// A key as one revision left it.
#[derive(Clone, PartialEq, Message)]
pub struct KeyValue {
    #[prost(bytes = "bytes", tag = 1)]
    pub key: Bytes,
    #[prost(int64, tag = 2)]
    pub create_revision: i64,
    #[prost(int64, tag = 3)]
    pub mod_revision: i64,
    #[prost(int64, tag = 4)]
    pub version: i64,
    #[prost(bytes = "bytes", tag = 5)]
    pub value: Bytes,
    #[prost(int64, tag = 6)]
    pub lease: i64,
}

/// A read. In every number, 0 means "no bound".
#[derive(Clone, PartialEq, Message)]
pub struct RangeRequest {
    #[prost(bytes = "bytes", tag = 1)]
    pub key: Bytes,
    /// Empty for `key` alone, and one zero byte for every key from `key` on.
    #[prost(bytes = "bytes", tag = 2)]
    pub range_end: Bytes,
    #[prost(int64, tag = 3)]
    pub limit: i64,
    #[prost(int64, tag = 4)]
    pub revision: i64,
    #[prost(enumeration = "SortOrder", tag = 5)]
    pub sort_order: i32,
    #[prost(enumeration = "SortTarget", tag = 6)]
    pub sort_target: i32,
    #[prost(bool, tag = 7)]
    pub serializable: bool,
    #[prost(bool, tag = 8)]
    pub keys_only: bool,
    #[prost(bool, tag = 9)]
    pub count_only: bool,
    #[prost(int64, tag = 10)]
    pub min_mod_revision: i64,
    #[prost(int64, tag = 11)]
    pub max_mod_revision: i64,
    #[prost(int64, tag = 12)]
    pub min_create_revision: i64,
    #[prost(int64, tag = 13)]
    pub max_create_revision: i64,
}

/// Which way a read is sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enumeration)]
pub enum SortOrder {
    None = 0,
    Ascend = 1,
    Descend = 2,
}

/// What a read is sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enumeration)]
pub enum SortTarget {
    Key = 0,
    Version = 1,
    Create = 2,
    Mod = 3,
    Value = 4,
}

/// What a read found.
#[derive(Clone, PartialEq, Message)]
pub struct RangeResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(message, repeated, tag = 2)]
    pub kvs: Vec<KeyValue>,
    #[prost(bool, tag = 3)]
    pub more: bool,
    /// How many keys the range holds, before any limit or bound.
    #[prost(int64, tag = 4)]
    pub count: i64,
}

/// A write of one key.
#[derive(Clone, PartialEq, Message)]
pub struct PutRequest {
    #[prost(bytes = "bytes", tag = 1)]
    pub key: Bytes,
    #[prost(bytes = "bytes", tag = 2)]
    pub value: Bytes,
    #[prost(int64, tag = 3)]
    pub lease: i64,
    #[prost(bool, tag = 4)]
    pub prev_kv: bool,
    #[prost(bool, tag = 5)]
    pub ignore_value: bool,
    #[prost(bool, tag = 6)]
    pub ignore_lease: bool,
}

/// What a write replaced.
#[derive(Clone, PartialEq, Message)]
pub struct PutResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(message, optional, tag = 2)]
    pub prev_kv: Option<KeyValue>,
}

/// A deletion of every key in a range.
#[derive(Clone, PartialEq, Message)]
pub struct DeleteRangeRequest {
    #[prost(bytes = "bytes", tag = 1)]
    pub key: Bytes,
    #[prost(bytes = "bytes", tag = 2)]
    pub range_end: Bytes,
    #[prost(bool, tag = 3)]
    pub prev_kv: bool,
}

/// What a deletion removed.
#[derive(Clone, PartialEq, Message)]
pub struct DeleteRangeResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(int64, tag = 2)]
    pub deleted: i64,
    #[prost(message, repeated, tag = 3)]
    pub prev_kvs: Vec<KeyValue>,
}

/// The operations to run if every compare holds, and those to run if not.
#[derive(Clone, PartialEq, Message)]
pub struct TxnRequest {
    #[prost(message, repeated, tag = 1)]
    pub compare: Vec<Compare>,
    #[prost(message, repeated, tag = 2)]
    pub success: Vec<RequestOp>,
    #[prost(message, repeated, tag = 3)]
    pub failure: Vec<RequestOp>,
}

/// Which branch ran, and the answer to each of its operations.
#[derive(Clone, PartialEq, Message)]
pub struct TxnResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(bool, tag = 2)]
    pub succeeded: bool,
    #[prost(message, repeated, tag = 3)]
    pub responses: Vec<ResponseOp>,
}

/// A condition on every key in a range.
#[derive(Clone, PartialEq, Message)]
pub struct Compare {
    #[prost(enumeration = "CompareResult", tag = 1)]
    pub result: i32,
    #[prost(enumeration = "CompareTarget", tag = 2)]
    pub target: i32,
    #[prost(bytes = "bytes", tag = 3)]
    pub key: Bytes,
    #[prost(oneof = "Operand", tags = "4, 5, 6, 7, 8")]
    pub operand: Option<Operand>,
    #[prost(bytes = "bytes", tag = 64)]
    pub range_end: Bytes,
}

/// How the target must stand to the operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enumeration)]
pub enum CompareResult {
    Equal = 0,
    Greater = 1,
    Less = 2,
    NotEqual = 3,
}

/// The field that is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enumeration)]
pub enum CompareTarget {
    Version = 0,
    Create = 1,
    Mod = 2,
    Value = 3,
    Lease = 4,
}

/// What a field is compared with.
#[derive(Clone, PartialEq, Oneof)]
pub enum Operand {
    #[prost(int64, tag = 4)]
    Version(i64),
    #[prost(int64, tag = 5)]
    CreateRevision(i64),
    #[prost(int64, tag = 6)]
    ModRevision(i64),
    #[prost(bytes = "bytes", tag = 7)]
    Value(Bytes),
    #[prost(int64, tag = 8)]
    Lease(i64),
}

/// One operation of a transaction.
#[derive(Clone, PartialEq, Message)]
pub struct RequestOp {
    #[prost(oneof = "Request", tags = "1, 2, 3, 4")]
    pub request: Option<Request>,
}

/// The kinds of operation.
#[derive(Clone, PartialEq, Oneof)]
pub enum Request {
    #[prost(message, tag = 1)]
    Range(RangeRequest),
    #[prost(message, tag = 2)]
    Put(PutRequest),
    #[prost(message, tag = 3)]
    DeleteRange(DeleteRangeRequest),
    #[prost(message, tag = 4)]
    Txn(TxnRequest),
}

/// The answer to one operation of a transaction.
#[derive(Clone, PartialEq, Message)]
pub struct ResponseOp {
    #[prost(oneof = "Response", tags = "1, 2, 3, 4")]
    pub response: Option<Response>,
}

/// The kinds of answer.
#[derive(Clone, PartialEq, Oneof)]
pub enum Response {
    #[prost(message, tag = 1)]
    Range(RangeResponse),
    #[prost(message, tag = 2)]
    Put(PutResponse),
    #[prost(message, tag = 3)]
    DeleteRange(DeleteRangeResponse),
    #[prost(message, tag = 4)]
    Txn(TxnResponse),
}

/// Forgets the history before a revision.
#[derive(Clone, PartialEq, Message)]
pub struct CompactionRequest {
    #[prost(int64, tag = 1)]
    pub revision: i64,
    #[prost(bool, tag = 2)]
    pub physical: bool,
}
