//! etcd's v3 messages, each field with its number on the wire. Nothing is generated at build time.
//!
//! Messages of one shape are one type here, and a field that Coracle neither reads nor writes is left out.
#![allow(missing_docs, reason = "a field has the name and meaning that etcd's API gives it")]

mod kv;
mod lease;
mod maintenance;
pub mod path;
mod watch;

use prost::Message;

pub use self::{kv::*, lease::*, maintenance::*, watch::*};

/// Who answered, and at which revision.
#[derive(Clone, PartialEq, Message)]
pub struct ResponseHeader {
    #[prost(uint64, tag = 1)]
    pub cluster_id: u64,
    #[prost(uint64, tag = 2)]
    pub member_id: u64,
    #[prost(int64, tag = 3)]
    pub revision: i64,
    #[prost(uint64, tag = 4)]
    pub raft_term: u64,
}

/// An answer that has nothing but its header.
#[derive(Clone, PartialEq, Message)]
pub struct HeaderResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
}

/// A request that has no fields.
#[derive(Clone, PartialEq, Message)]
pub struct Empty {}
