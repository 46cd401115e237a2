//! The path of each gRPC method, with the messages that it takes and gives.

/// `RangeRequest`, for a `RangeResponse`.
pub const RANGE: &str = "/etcdserverpb.KV/Range";
/// `PutRequest`, for a `PutResponse`.
pub const PUT: &str = "/etcdserverpb.KV/Put";
/// `DeleteRangeRequest`, for a `DeleteRangeResponse`.
pub const DELETE_RANGE: &str = "/etcdserverpb.KV/DeleteRange";
/// `TxnRequest`, for a `TxnResponse`.
pub const TXN: &str = "/etcdserverpb.KV/Txn";
/// `CompactionRequest`, for a `HeaderResponse`.
pub const COMPACT: &str = "/etcdserverpb.KV/Compact";
/// A stream of `WatchRequest`, for a stream of `WatchResponse`.
pub const WATCH: &str = "/etcdserverpb.Watch/Watch";
/// `LeaseGrantRequest`, for a `LeaseResponse`.
pub const LEASE_GRANT: &str = "/etcdserverpb.Lease/LeaseGrant";
/// `LeaseRef`, for a `HeaderResponse`.
pub const LEASE_REVOKE: &str = "/etcdserverpb.Lease/LeaseRevoke";
/// A stream of `LeaseRef`, for a stream of `LeaseResponse`.
pub const LEASE_KEEP_ALIVE: &str = "/etcdserverpb.Lease/LeaseKeepAlive";
/// `LeaseTimeToLiveRequest`, for a `LeaseTimeToLiveResponse`.
pub const LEASE_TIME_TO_LIVE: &str = "/etcdserverpb.Lease/LeaseTimeToLive";
/// `Empty`, for a `LeaseLeasesResponse`.
pub const LEASE_LEASES: &str = "/etcdserverpb.Lease/LeaseLeases";
/// `Empty`, for a `StatusResponse`.
pub const STATUS: &str = "/etcdserverpb.Maintenance/Status";
/// `AlarmRequest`, for an `AlarmResponse`.
pub const ALARM: &str = "/etcdserverpb.Maintenance/Alarm";
/// `Empty`, for a `HeaderResponse`.
pub const DEFRAGMENT: &str = "/etcdserverpb.Maintenance/Defragment";
/// `Empty`, for a `HashResponse`.
pub const HASH: &str = "/etcdserverpb.Maintenance/Hash";
/// `HashKvRequest`, for a `HashResponse`.
pub const HASH_KV: &str = "/etcdserverpb.Maintenance/HashKV";
/// `Empty`, for whether authentication is on.
pub const AUTH_STATUS: &str = "/etcdserverpb.Auth/AuthStatus";
/// A name and a password, for a token.
pub const AUTHENTICATE: &str = "/etcdserverpb.Auth/Authenticate";
/// `Empty`, for a `MemberListResponse`.
pub const MEMBER_LIST: &str = "/etcdserverpb.Cluster/MemberList";
