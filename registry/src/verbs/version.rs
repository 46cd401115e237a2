//! The resourceVersion that a client names, and waiting for it.

use std::time::Duration;

use coracle_schema::{ApiError, Object, Reason, Result, Tree, check::FieldError, go::quote};
use coracle_storage::Revision;

use crate::{Registry, Request};

/// How long a read waits for a revision that the cluster has not reached.
const PATIENCE: Duration = Duration::from_secs(3);

/// The revision that a resourceVersion names. Empty text is 0, which names none in particular.
pub(super) fn parse(text: &str) -> Result<Revision, FieldError> {
    let fault = |why| {
        FieldError::invalid("resourceVersion", text, format_args!("strconv.ParseUint: parsing {}: {why}", quote(text)))
    };
    match text.parse::<u64>() {
        _ if text.is_empty() => Ok(0),
        _ if !text.bytes().all(|byte| byte.is_ascii_digit()) => Err(fault("invalid syntax")),
        Ok(revision) => Ok(revision.try_into().unwrap_or(Revision::MAX)),
        Err(_) => Err(fault("value out of range")),
    }
}

/// The revision that an object names.
pub(super) fn of(object: &Object) -> Result<Revision> {
    parse(object.meta().resource_version()).map_err(|fault| ApiError::new(Reason::Unknown, fault.detail))
}

/// Takes it from an object that an update turns out to create. Any number will do there.
pub(super) fn take_from(object: &mut Object) -> Result<()> {
    of(object).map(|_| drop(object.remove("metadata.resourceVersion")))
}

impl Registry {
    /// Waits until reads are at least as fresh as a revision, and as every write acknowledged so far.
    pub(super) async fn reach(&self, request: &Request, revision: Revision) -> Result<()> {
        self.catch_up(request).await?;
        if revision <= self.store.revision()
            || tokio::time::timeout(PATIENCE, self.store.wait_for(revision)).await.is_ok()
        {
            return Ok(());
        }
        let message =
            format_args!("Timeout: Too large resource version: {revision}, current: {}", self.store.revision());
        Err(ApiError::new(Reason::Timeout, message)
            .with_cause("ResourceVersionTooLarge", "Too large resource version", "")
            .retry_after(1))
    }
}
