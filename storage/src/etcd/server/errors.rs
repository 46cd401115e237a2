//! etcd's errors. Clients know each by its code and its exact words.

use tonic::Status;

use crate::Error;

macro_rules! errors {
    ($($name:ident: $code:ident $words:literal,)*) => {
        $(pub(super) fn $name() -> Status {
            Status::$code(concat!("etcdserver: ", $words))
        })*
    };
}

errors! {
    auth_not_enabled: failed_precondition "authentication is not enabled",
    compacted: out_of_range "mvcc: required revision has been compacted",
    duplicate_key: invalid_argument "duplicate key given in txn request",
    empty_key: invalid_argument "key is not provided",
    future_revision: out_of_range "mvcc: required revision is a future revision",
    invalid_sort_option: invalid_argument "invalid sort option",
    key_not_found: invalid_argument "key not found",
    lease_exists: failed_precondition "lease already exists",
    lease_not_found: not_found "requested lease not found",
    lease_provided: invalid_argument "lease is provided",
    lease_too_long: out_of_range "too large lease TTL",
    no_space: resource_exhausted "mvcc: database space exceeded",
    permission_denied: permission_denied "permission denied",
    request_too_large: invalid_argument "request is too large",
    stopped: unavailable "server stopped",
    too_many_operations: invalid_argument "too many operations in txn request",
    value_provided: invalid_argument "value is provided",
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::Compacted { .. } => compacted(),
            Error::FutureRevision { .. } => future_revision(),
            Error::LeaseNotFound { .. } => lease_not_found(),
            Error::LeaseExists { .. } => lease_exists(),
            Error::Closed => stopped(),
            other => Self::unavailable(format!("etcdserver: {other}")),
        }
    }
}

/// The refusal of a method that etcd has and Coracle has not.
pub(super) fn not_built(path: &str) -> Option<Status> {
    const REASONS: [(&str, &str); 7] = [
        ("/etcdserverpb.Auth/", "it has no users or roles; use client certificates"),
        ("/etcdserverpb.Cluster/", "it is always one member"),
        ("/etcdserverpb.Maintenance/MoveLeader", "it is always one member"),
        ("/etcdserverpb.Maintenance/Downgrade", "it has one version"),
        ("/etcdserverpb.Maintenance/Snapshot", "stop it and copy its data folder"),
        ("/v3lockpb.", "use a lock that the client builds on leases, as etcdctl does"),
        ("/v3electionpb.", "use an election that the client builds on leases, as etcdctl does"),
    ];
    let (_, reason) = REASONS.iter().find(|(start, _)| path.starts_with(start))?;
    Some(Status::unimplemented(format!("Coracle's etcd does not serve {path}: {reason}")))
}
