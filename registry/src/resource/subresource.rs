//! What a resource offers below an object's own URL.

use std::sync::Arc;

use async_trait::async_trait;
use coracle_schema::{Kind, Object, Result, Scope, model::Text};

use super::{Context, UpdateStrategy};
use crate::Connect;

/// One entry below a resource in the storage map.
#[derive(Clone)]
pub enum Subresource {
    /// The whole object, updated under other rules, as `status` is.
    Part(Arc<dyn UpdateStrategy>),
    /// The object's replicas, as an autoscaling/v1 Scale.
    Scale(ScalePaths),
    /// Something to post a body of this kind to, as `binding` is.
    Action(Kind, Arc<dyn Action>),
    /// Something to converse with, as `exec` is. Discovery lists it under this kind.
    Connect(Kind, Arc<dyn Connect>),
}

/// Where an object keeps what its Scale shows, as dotted paths.
#[derive(Clone)]
pub struct ScalePaths {
    /// The wanted number of replicas.
    pub spec_replicas: String,
    /// The number that there are.
    pub status_replicas: String,
    /// The selector of the replicas: text, a structured selector or a map of labels.
    pub selector: Option<String>,
}

/// An endpoint that only takes a create, and stores nothing of its own.
#[async_trait]
pub trait Action: Send + Sync + 'static {
    /// Fills in what the client left out.
    fn apply_defaults(&self, _body: &mut Object) {}

    /// Acts on a body that has been decoded and has passed admission. It must honour a dry run.
    /// The answer is an object of the same kind, or `None` for a plain success.
    async fn perform(&self, body: Object, context: Context<'_>) -> Result<Option<Object>>;

    /// Whether the answer is the request's object, and so has its managers, and not a new one.
    fn returns_request(&self) -> bool {
        true
    }
}

/// A resource of its own that only takes a create, as `bindings` does.
pub struct ActionResource {
    /// The kind of its body and of its answer.
    pub kind: Kind,
    /// Its name in URLs.
    pub plural: &'static str,
    /// Whether its URL has a namespace.
    pub scope: Scope,
    /// What kubectl takes for short.
    pub short_names: Vec<Text>,
    /// What it does.
    pub action: Arc<dyn Action>,
}
