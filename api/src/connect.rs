//! From a request for a streaming subresource to its `Connect`, which writes the answer itself.

use axum::{body::Body, response::Response};
use coracle_registry::{Connect, Request, Verb, no_such_resource, no_such_verb};
use coracle_schema::{Dialect, Result, Scope};
use http::{Method, header::AUTHORIZATION};
use http_body_util::BodyExt;

use crate::{call::Call, media::Format};

/// Serves a call whose path goes on with `rest` after the subresource's name.
pub(crate) async fn serve(
    call: &Call,
    connect: &dyn Connect,
    request: Request,
    mut rest: String,
    verb: Option<Verb>,
    body: Body,
) -> Result<Response> {
    if request.namespace.is_empty() != (request.endpoint.scope == Scope::Cluster)
        || !rest.is_empty() && !connect.takes_path()
    {
        return Err(no_such_resource());
    }
    let takes_method = match call.parts.method {
        Method::HEAD | Method::OPTIONS => connect.takes_path(),
        _ => verb.is_some_and(|verb| connect.verbs().contains(&verb)),
    };
    if !takes_method {
        return Err(no_such_verb());
    }
    if request.endpoint.is_log() {
        // Though a log is plain text, the real server refuses a client that accepts only that.
        Format::negotiate(&call.parts, Dialect::BuiltIn)?;
    }
    if call.parts.uri.path().ends_with('/') {
        rest.push('/');
    }
    let mut http = http::Request::from_parts(call.parts.clone(), body.map_err(Into::into).boxed_unsync());
    for name in
        call.parts.headers.keys().filter(|name| *name == AUTHORIZATION || name.as_str().starts_with("impersonate-"))
    {
        http.headers_mut().remove(name);
    }
    Ok(call.shared.registry.connect(request, rest, http).await?.map(Body::new))
}
