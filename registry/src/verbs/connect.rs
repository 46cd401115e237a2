//! Connect: a subresource that is a conversation and not an object, such as a log, a shell or a proxy.

use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use coracle_schema::{Kind, Object, Result, Tree, model::Shape};
use http_body_util::combinators::UnsyncBoxBody;

use crate::{Handler, Operation, Record, Registry, Request, Review, Verb, no_such_verb};

/// Bytes that flow in one direction, with any trailers.
pub type ByteStream = UnsyncBoxBody<Bytes, Box<dyn std::error::Error + Send + Sync>>;

/// What serves such a subresource. The caller has been authorized for the verb that the method stands for.
#[async_trait]
pub trait Connect: Send + Sync + 'static {
    /// The verbs that it takes: `Get` is GET, `Create` is POST, and so on.
    fn verbs(&self) -> &'static [Verb];

    /// Whether a path may follow the subresource's name, as it does for a proxy.
    fn takes_path(&self) -> bool {
        false
    }

    /// The name and OpenAPI type of each query parameter that it reads.
    fn parameters(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Answers. The answer's body may go on for as long as the client reads it. An error is sent as a Status.
    async fn connect(&self, connection: Connection) -> Result<http::Response<ByteStream>>;
}

/// One call on a [`Connect`]. It owns its parts, so that a stream or a task can keep them.
pub struct Connection {
    /// The cluster.
    pub registry: Arc<Registry>,
    /// Who asked, and about what.
    pub request: Request,
    /// The object, as it was when the call came.
    pub object: Record,
    /// What follows the subresource's name, decoded, with its leading slash.
    pub path: String,
    /// The call itself, without its credentials. `hyper::upgrade::on` takes over its connection after a 101.
    pub http: http::Request<ByteStream>,
}

impl Registry {
    /// Connects to a subresource of an object, which must exist.
    pub async fn connect(
        self: &Arc<Self>,
        request: Request,
        path: String,
        http: http::Request<ByteStream>,
    ) -> Result<http::Response<ByteStream>> {
        let endpoint = request.endpoint.clone();
        let Handler::Connect(_, connect) = &endpoint.handler else { return Err(no_such_verb()) };
        // The real server counts a log as a plain read.
        if endpoint.subresource() != Some("log") {
            let mut options = options(&endpoint.kind, &path, http.uri().query().unwrap_or_default());
            let review = Review { registry: self, request: &request, operation: Operation::Connect, old: None };
            self.run_mutating_admission(&mut options, &review).await?;
            self.run_validating_admission(&options, &review).await?;
        }
        let object = self.load(&request).await?;
        connect.connect(Connection { registry: self.clone(), request, object, path, http }).await
    }
}

/// A call's query as the object that admission is shown, such as a PodExecOptions.
fn options(kind: &Kind, path: &str, query: &str) -> Object {
    let mut options = Object::default();
    for (name, text) in form_urlencoded::parse(query.as_bytes()).chain([("path".into(), path.into())]) {
        match kind.schema.field(&name).map(|field| &field.schema.shape) {
            Some(Shape::List(_)) => options.push(&name, &*text),
            Some(Shape::Bool) => options.set_default(&name, text != "0" && !text.eq_ignore_ascii_case("false")),
            Some(Shape::String) => options.set_default(&name, &*text),
            _ => {}
        }
    }
    options
}
