//! The messages of the Lease service. Times are in seconds.

use bytes::Bytes;
use prost::Message;

use super::ResponseHeader;

/// Asks for a lease.
#[derive(Clone, PartialEq, Message)]
pub struct LeaseGrantRequest {
    #[prost(int64, tag = 1)]
    pub ttl: i64,
    /// 0 lets the server choose.
    #[prost(int64, tag = 2)]
    pub id: i64,
}

/// A lease that was granted or kept alive.
#[derive(Clone, PartialEq, Message)]
pub struct LeaseResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(int64, tag = 2)]
    pub id: i64,
    /// 0 if there is no such lease to keep alive.
    #[prost(int64, tag = 3)]
    pub ttl: i64,
}

/// Names a lease: one to revoke or keep alive, or one of a list.
#[derive(Clone, PartialEq, Message)]
pub struct LeaseRef {
    #[prost(int64, tag = 1)]
    pub id: i64,
}

/// Asks how long a lease has left.
#[derive(Clone, PartialEq, Message)]
pub struct LeaseTimeToLiveRequest {
    #[prost(int64, tag = 1)]
    pub id: i64,
    #[prost(bool, tag = 2)]
    pub keys: bool,
}

/// How long a lease has left.
#[derive(Clone, PartialEq, Message)]
pub struct LeaseTimeToLiveResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(int64, tag = 2)]
    pub id: i64,
    /// -1 if there is no such lease.
    #[prost(int64, tag = 3)]
    pub ttl: i64,
    #[prost(int64, tag = 4)]
    pub granted_ttl: i64,
    #[prost(bytes = "bytes", repeated, tag = 5)]
    pub keys: Vec<Bytes>,
}

/// Every lease.
#[derive(Clone, PartialEq, Message)]
pub struct LeaseLeasesResponse {
    #[prost(message, optional, tag = 1)]
    pub header: Option<ResponseHeader>,
    #[prost(message, repeated, tag = 2)]
    pub leases: Vec<LeaseRef>,
}
