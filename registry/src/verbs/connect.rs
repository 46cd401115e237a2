//! Connect: a subresource that is a conversation and not an object, such as a log, a shell or a proxy.

use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use coracle_schema::{
    ApiError, Object, Result, Tree, go,
    model::{Shape, Struct},
    time,
};
use http_body_util::combinators::UnsyncBoxBody;

use crate::{Handler, Operation, Registry, Request, Review, Verb, no_such_verb};

/// Bytes that flow in one direction, with any trailers.
pub type ByteStream = UnsyncBoxBody<Bytes, Box<dyn std::error::Error + Send + Sync>>;

/// What serves such a subresource. The caller has been authorized for the verb that the method stands for.
#[async_trait]
pub trait Connect: Send + Sync + 'static {
    /// The verbs that it takes: `Get` is GET, `Create` is POST, and so on.
    fn verbs(&self) -> &'static [Verb];

    /// Whether a path may follow the subresource's name, as it does for a proxy. It then takes HEAD and OPTIONS too.
    fn takes_path(&self) -> bool {
        false
    }

    /// The query parameters that it reads, as the fields of a type.
    fn options(&self) -> Option<&'static Struct> {
        None
    }

    /// Answers. The answer's body may go on for as long as the client reads it. An error is sent as a Status.
    async fn connect(&self, connection: Connection) -> Result<http::Response<ByteStream>>;
}

/// One call on a [`Connect`]. It owns its parts, so that a stream or a task can keep them.
pub struct Connection {
    /// The cluster.
    pub registry: Arc<Registry>,
    /// Who asked, and about what. The object need not exist.
    pub request: Request,
    /// The query, read as [`Connect::options`] says.
    pub options: Object,
    /// What follows the subresource's name, decoded, with its leading slash and any trailing one.
    pub path: String,
    /// The call itself, without its credentials. `hyper::upgrade::on` takes over its connection after a 101.
    pub http: http::Request<ByteStream>,
}

impl Registry {
    /// Connects to a subresource.
    pub async fn connect(
        self: &Arc<Self>,
        request: Request,
        path: String,
        http: http::Request<ByteStream>,
    ) -> Result<http::Response<ByteStream>> {
        let endpoint = request.endpoint.clone();
        let Handler::Connect(_, connect) = &endpoint.handler else { return Err(no_such_verb()) };
        let query = http.uri().query().unwrap_or_default();
        let mut options = connect.options().map_or(Ok(Object::default()), |schema| options(schema, &path, query))?;
        if !endpoint.is_log() {
            let review = Review::new(self, &request, Operation::Connect, None);
            self.run_mutating_admission(&mut options, &review).await?;
            self.run_validating_admission(&options, &review).await?;
        }
        connect.connect(Connection { registry: self.clone(), request, options, path, http }).await
    }
}

/// A call's query as an object, such as a PodExecOptions. Of a repeated parameter that is no list, the first counts.
fn options(schema: &Struct, path: &str, query: &str) -> Result<Object> {
    let mut options = Object::from(serde_json::json!({}));
    let path = (!path.is_empty()).then(|| ("path".into(), path.into()));
    for (name, text) in path.into_iter().chain(form_urlencoded::parse(query.as_bytes())) {
        match schema.field(&name).map(|field| &field.schema.shape) {
            Some(Shape::List(list)) if matches!(list.item.shape, Shape::Int32) => {
                for port in text.split(',') {
                    let unfit = |why| ApiError::bad_request(format_args!("cannot convert to []int32: {why}"));
                    options.push(&name, go::parse_integer::<u16>("ParseUint", port).map_err(unfit)?);
                }
            }
            Some(Shape::List(_)) => options.push(&name, &*text),
            None => {}
            Some(_) if options.has(&name) => {}
            Some(Shape::Bool) => options.set(&name, text != "0" && !text.eq_ignore_ascii_case("false")),
            Some(Shape::Int64) => {
                options.set(&name, go::parse_integer::<i64>("ParseInt", &text).map_err(ApiError::bad_request)?);
            }
            Some(Shape::Time) if !text.is_empty() && time::parse(&text).is_none() => {
                let why = format_args!("parsing time {}: write it as 2006-01-02T15:04:05Z", go::quote(&text));
                return Err(ApiError::bad_request(why));
            }
            Some(_) => options.set(&name, &*text),
        }
    }
    Ok(options)
}
