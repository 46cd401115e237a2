//! What a write to a resource does besides storing.

use async_trait::async_trait;
use coracle_schema::Result;

use super::Context;
use crate::Record;

/// Acts on each write that has been committed, before its client is answered.
#[async_trait]
pub trait Effect: Send + Sync + 'static {
    /// Follows a create or a change, and gives the object to answer with. Its own writes come back to it too.
    async fn written(&self, record: Record, context: Context<'_>) -> Result<Record>;

    /// Follows a removal.
    async fn removed(&self, record: &Record, context: Context<'_>) -> Result<()>;
}
