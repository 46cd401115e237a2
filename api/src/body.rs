//! Reads the bodies of requests, in bounded time and memory.

use std::{sync::Arc, time::Duration};

use axum::body::Body;
use bytes::Bytes;
use coracle_schema::{ApiError, Reason, Result};
use http_body_util::BodyExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// The real server's limit on a request's body.
const MAX_BYTES: usize = 3 * 1024 * 1024;
/// The real server's limit on a whole request.
const PATIENCE: Duration = Duration::from_secs(60);
/// A body of this size is always taken, so that large ones cannot keep everyone else out.
const SMALL_BYTES: usize = 64 * 1024;
/// What the larger bodies of one cluster's requests may hold together.
const SHARED_BYTES: usize = 256 * 1024 * 1024;

/// The room that one cluster has for bodies.
pub(crate) struct Bodies {
    room: Arc<Semaphore>,
    patience: Duration,
}

/// A body, which keeps its room until it is dropped.
#[derive(Default)]
struct Held {
    bytes: Vec<u8>,
    room: Option<OwnedSemaphorePermit>,
}

impl Default for Bodies {
    fn default() -> Self {
        Self { room: Arc::new(Semaphore::new(SHARED_BYTES)), patience: PATIENCE }
    }
}

impl Bodies {
    pub async fn read(&self, body: Body) -> Result<Bytes> {
        let late = || ApiError::new(Reason::Timeout, "Timeout: request did not complete within the allotted timeout");
        tokio::time::timeout(self.patience, self.gather(body)).await.map_err(|_| late())?.map(Bytes::from_owner)
    }

    async fn gather(&self, mut body: Body) -> Result<Held> {
        let mut held = Held::default();
        while let Some(frame) = body.frame().await {
            let unreadable = |error| ApiError::bad_request(format_args!("the body could not be read: {error}"));
            let data = frame.map_err(unreadable)?.into_data().unwrap_or_default();
            let length = held.bytes.len() + data.len();
            if length > MAX_BYTES {
                let why = format_args!("Request entity too large: limit is {MAX_BYTES}");
                return Err(ApiError::new(Reason::RequestEntityTooLarge, why));
            }
            if length > SMALL_BYTES {
                self.make_room(&mut held, data.len())?;
            }
            held.bytes.extend_from_slice(&data);
        }
        Ok(held)
    }

    fn make_room(&self, held: &mut Held, bytes: usize) -> Result<()> {
        let busy = || ApiError::new(Reason::TooManyRequests, "Too many requests, please try again later.");
        let more = self.room.clone().try_acquire_many_owned(bytes as u32).map_err(|_| busy().retry_after(1))?;
        match &mut held.room {
            Some(room) => room.merge(more),
            none => *none = Some(more),
        }
        Ok(())
    }
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn large_bodies_share_a_budget_and_small_ones_need_none() -> Result<()> {
        let bodies = Bodies { room: Arc::new(Semaphore::new(MAX_BYTES)), ..Bodies::default() };
        let read = |size| bodies.read(vec![0; size].into());
        let largest = read(MAX_BYTES).await?;
        assert_eq!(read(SMALL_BYTES + 1).await.map_err(|error| error.code), Err(429));
        assert_eq!(read(SMALL_BYTES).await?.len(), SMALL_BYTES);
        drop(largest);
        assert_eq!(read(MAX_BYTES).await?.len(), MAX_BYTES);
        Ok(())
    }

    #[tokio::test]
    async fn a_body_that_never_comes_times_out() {
        let bodies = Bodies { patience: Duration::from_millis(1), ..Bodies::default() };
        let stalled = Body::from_stream(futures_util::stream::pending::<Result<Bytes>>());
        assert_eq!(bodies.read(stalled).await.map_err(|error| error.code), Err(504));
    }
}
