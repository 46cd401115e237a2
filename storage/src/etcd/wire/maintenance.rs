//! The messages of the Maintenance and Cluster services.

use prost::{Enumeration, Message};

use super::ResponseHeader;

/// A member's version, size and place in its cluster.
#[derive(Clone, PartialEq, Message)]
pub struct StatusResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(string, tag = 2)]
    pub version: String,
    #[prost(int64, tag = 3)]
    pub db_size: i64,
    #[prost(uint64, tag = 4)]
    pub leader: u64,
    #[prost(uint64, tag = 5)]
    pub raft_index: u64,
    #[prost(uint64, tag = 6)]
    pub raft_term: u64,
    #[prost(uint64, tag = 7)]
    pub raft_applied_index: u64,
    #[prost(string, repeated, tag = 8)]
    pub errors: Vec<String>,
    #[prost(int64, tag = 9)]
    pub db_size_in_use: i64,
    #[prost(bool, tag = 10)]
    pub is_learner: bool,
}

/// Lists, raises or clears alarms.
#[derive(Clone, PartialEq, Message)]
pub struct AlarmRequest {
    #[prost(enumeration = "AlarmAction", tag = 1)]
    pub action: i32,
    #[prost(uint64, tag = 2)]
    pub member_id: u64,
    #[prost(enumeration = "AlarmKind", tag = 3)]
    pub alarm: i32,
}

/// What to do with an alarm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enumeration)]
pub enum AlarmAction {
    Get = 0,
    Activate = 1,
    Deactivate = 2,
}

/// What an alarm is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enumeration)]
pub enum AlarmKind {
    None = 0,
    NoSpace = 1,
    Corrupt = 2,
}

/// The alarms that were listed, raised or cleared.
#[derive(Clone, PartialEq, Message)]
pub struct AlarmResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(message, repeated, tag = 2)]
    pub alarms: Vec<Alarm>,
}

/// An alarm on one member.
#[derive(Clone, PartialEq, Message)]
pub struct Alarm {
    #[prost(uint64, tag = 1)]
    pub member_id: u64,
    #[prost(enumeration = "AlarmKind", tag = 2)]
    pub alarm: i32,
}

/// Asks for a hash of the keys at a revision, or at the latest for 0.
#[derive(Clone, PartialEq, Message)]
pub struct HashKvRequest {
    #[prost(int64, tag = 1)]
    pub revision: i64,
}

/// The answer to Hash and to HashKV.
#[derive(Clone, PartialEq, Message)]
pub struct HashResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(uint32, tag = 2)]
    pub hash: u32,
    #[prost(int64, tag = 3)]
    pub compact_revision: i64,
}

/// Every member of the cluster.
#[derive(Clone, PartialEq, Message)]
pub struct MemberListResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(message, repeated, tag = 2)]
    pub members: Vec<Member>,
}

/// One server of a cluster.
#[derive(Clone, PartialEq, Message)]
pub struct Member {
    #[prost(uint64, tag = 1)]
    pub id: u64,
    #[prost(string, tag = 2)]
    pub name: String,
    #[prost(string, repeated, tag = 3)]
    pub peer_urls: Vec<String>,
    #[prost(string, repeated, tag = 4)]
    pub client_urls: Vec<String>,
    #[prost(bool, tag = 5)]
    pub is_learner: bool,
}
