//! The one seam through which requests are watched and tampered with.

use std::{borrow::Cow, sync::Arc};

use axum::{
    body::Body,
    extract::Request,
    middleware::Next,
    response::{IntoResponse, Response},
};
use coracle_registry::{Access, AccessTarget, Event, User, Verb, Watch};
use coracle_schema::Result;
use futures_util::{future::BoxFuture, stream::BoxStream};
use http::{header::CONTENT_TYPE, request::Parts};

use crate::{
    call::header,
    guard::Pass,
    media,
    render::{Answer, Refusal},
    router::Shared,
};

/// The batches of events that a watch's client is sent. An error is the last.
pub type Events = BoxStream<'static, Result<Vec<Event>>>;

/// Sees every request, and may change what becomes of those that are authorized.
pub trait Filter: Send + Sync + 'static {
    /// Whether requests should go [`around`](Self::around) for now, which has a cost.
    fn is_active(&self) -> bool;

    /// Stands around a request, which does nothing until its answer is awaited.
    fn around<'a>(
        &'a self,
        attempt: &'a mut Attempt,
        answer: BoxFuture<'a, Response>,
    ) -> BoxFuture<'a, Result<Response>>;

    /// Stands between a watch and its client.
    fn watch(&self, attempt: Attempt, watch: Watch) -> Events;

    /// Is told of each request once, when its answer begins or its client leaves.
    fn finished(&self, attempt: Attempt);
}

/// What a request asks for, as authorization sees it, and what came of it.
#[derive(Clone, Debug, Default)]
pub struct Attempt {
    /// Who asks, unless their credentials were refused.
    pub user: Option<Arc<User>>,
    /// The verb: for a path, the HTTP method in lower case.
    pub verb: Cow<'static, str>,
    /// The resource's group.
    pub group: String,
    /// The resource with its subresource, or empty text for a path.
    pub endpoint: String,
    /// The namespace, or empty text.
    pub namespace: String,
    /// The object's name, or empty text. That of a create is filled in once it is known.
    pub name: String,
    /// The path, if it names no resource or the user is unknown.
    pub path: String,
    /// The status of the answer, or zero if there is none.
    pub code: u16,
    /// What the filter has to say about it.
    pub remark: Option<Arc<str>>,
}

impl Attempt {
    pub(crate) fn of(user: Option<&Arc<User>>, verb: Cow<'static, str>, target: AccessTarget<'_>) -> Self {
        let attempt = Self { user: user.cloned(), verb, ..Self::default() };
        match target {
            AccessTarget::Path(path) => Self { path: path.into(), ..attempt },
            AccessTarget::Resource { group, endpoint, namespace, name } => Self {
                group: group.into(),
                endpoint: endpoint.into(),
                namespace: namespace.into(),
                name: name.into(),
                ..attempt
            },
        }
    }

    /// What the user must be allowed.
    pub fn access(&self) -> Access<'_> {
        let Self { group, endpoint, namespace, name, .. } = self;
        let target = match self.path.as_str() {
            "" if !endpoint.is_empty() => AccessTarget::Resource { group, endpoint, namespace, name },
            path => AccessTarget::Path(path),
        };
        Access { verb: &self.verb, target }
    }
}

/// The name of the object that a create was about, on its response.
#[derive(Clone)]
pub(crate) struct Named(pub String);

/// One request on its way past the filter, which is told of it when this is dropped.
pub(crate) struct Passage<'a> {
    shared: &'a Shared,
    pub attempt: Attempt,
}

impl<'a> Passage<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        Self { shared, attempt: Attempt::default() }
    }

    /// Runs a request that the guard has admitted.
    pub async fn run(mut self, mut parts: Parts, body: Body, next: Next) -> Response {
        if self.attempt.verb == Verb::Watch.name() {
            parts.extensions.insert(self.attempt.clone());
        }
        if !self.shared.filter.is_active() {
            return self.finish(next.run(Request::from_parts(parts, body)).await);
        }
        let outcome = Box::pin(self.around(parts.clone(), body, next)).await;
        self.finish(outcome.unwrap_or_else(|error| Refusal(error).negotiate(&parts).into_response()))
    }

    /// Answers a request that the guard has refused.
    pub fn refuse(mut self, parts: &Parts, refusal: Answer) -> Response {
        if self.attempt.user.is_none() {
            let verb = parts.method.as_str().to_ascii_lowercase().into();
            self.attempt = Attempt::of(None, verb, AccessTarget::Path(parts.uri.path()));
        }
        self.finish(refusal.into_response())
    }

    async fn around(&mut self, parts: Parts, mut body: Body, next: Next) -> Result<Response> {
        if self.attempt.verb == Verb::Create.name() && self.attempt.name.is_empty() {
            let bytes = self.shared.bodies.read(body).await?;
            self.attempt.name = self.name_in(&parts, &bytes).unwrap_or_default();
            body = bytes.into();
        }
        self.shared.filter.around(&mut self.attempt, Box::pin(next.run(Request::from_parts(parts, body)))).await
    }

    fn name_in(&self, parts: &Parts, body: &[u8]) -> Option<String> {
        let (path, _) = parts.extensions.get::<Pass>()?.resource.as_ref()?;
        let kind = &self.shared.registry.endpoint(&path.api_version, &path.endpoint).ok()?.kind;
        let decoded = media::body(header(parts, CONTENT_TYPE), body, kind.dialect).ok()?.decode(kind).ok()?;
        Some(decoded.object.meta().name().into())
    }

    fn finish(mut self, mut response: Response) -> Response {
        self.attempt.code = response.status().as_u16();
        if let Some(Named(name)) = response.extensions_mut().remove() {
            self.attempt.name = name;
        }
        response
    }
}

impl Drop for Passage<'_> {
    fn drop(&mut self) {
        self.shared.filter.finished(std::mem::take(&mut self.attempt));
    }
}
