//! The messages of the Watch service.

use bytes::Bytes;
use prost::{Enumeration, Message, Oneof};

use super::{Empty, KeyValue, ResponseHeader};

/// What a client sends on a watch stream.
#[derive(Clone, PartialEq, Message)]
pub struct WatchRequest {
    #[prost(oneof = "WatchCommand", tags = "1, 2, 3")]
    pub command: Option<WatchCommand>,
}

/// The kinds of request on a watch stream.
#[derive(Clone, PartialEq, Oneof)]
pub enum WatchCommand {
    #[prost(message, tag = 1)]
    Create(WatchCreateRequest),
    #[prost(message, tag = 2)]
    Cancel(WatchCancelRequest),
    #[prost(message, tag = 3)]
    Progress(Empty),
}

/// Adds a watch to the stream.
#[derive(Clone, PartialEq, Message)]
pub struct WatchCreateRequest {
    #[prost(bytes = "bytes", tag = 1)]
    pub key: Bytes,
    #[prost(bytes = "bytes", tag = 2)]
    pub range_end: Bytes,
    /// The first revision to send, or 0 for the next one.
    #[prost(int64, tag = 3)]
    pub start_revision: i64,
    #[prost(bool, tag = 4)]
    pub progress_notify: bool,
    #[prost(enumeration = "WatchFilter", repeated, tag = 5)]
    pub filters: Vec<i32>,
    #[prost(bool, tag = 6)]
    pub prev_kv: bool,
    /// 0 lets the server choose.
    #[prost(int64, tag = 7)]
    pub watch_id: i64,
    #[prost(bool, tag = 8)]
    pub fragment: bool,
}

/// A kind of event to leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enumeration)]
pub enum WatchFilter {
    NoPut = 0,
    NoDelete = 1,
}

/// Takes a watch off the stream.
#[derive(Clone, PartialEq, Message)]
pub struct WatchCancelRequest {
    #[prost(int64, tag = 1)]
    pub watch_id: i64,
}

/// Events, or news of a watch. With neither, it says that everything up to its revision was sent.
#[derive(Clone, PartialEq, Message)]
pub struct WatchResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    /// -1 for the whole stream.
    #[prost(int64, tag = 2)]
    pub watch_id: i64,
    #[prost(bool, tag = 3)]
    pub created: bool,
    #[prost(bool, tag = 4)]
    pub canceled: bool,
    #[prost(int64, tag = 5)]
    pub compact_revision: i64,
    #[prost(string, tag = 6)]
    pub cancel_reason: String,
    /// Whether the next response continues this one.
    #[prost(bool, tag = 7)]
    pub fragment: bool,
    #[prost(message, repeated, tag = 11)]
    pub events: Vec<Event>,
}

/// One change to one key.
#[derive(Clone, PartialEq, Message)]
pub struct Event {
    #[prost(enumeration = "EventKind", tag = 1)]
    pub kind: i32,
    /// Of a deletion, only `key` and `mod_revision`.
    #[prost(message, optional, tag = 2)]
    pub kv: Option<KeyValue>,
    #[prost(message, optional, tag = 3)]
    pub prev_kv: Option<KeyValue>,
}

/// What happened to the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enumeration)]
pub enum EventKind {
    Put = 0,
    Delete = 1,
}
