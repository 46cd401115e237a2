//! From a request for a streaming subresource to its `Connect`, which writes the answer itself.

use axum::{body::Body, response::Response};
use coracle_registry::{Connect, Request, Verb, no_such_resource, no_such_verb};
use coracle_schema::{Result, Scope};
use http::header::AUTHORIZATION;
use http_body_util::BodyExt;

use crate::call::Call;

/// Serves a call whose path goes on with `rest` after the subresource's name.
pub(crate) async fn serve(
    call: &Call,
    connect: &dyn Connect,
    request: Request,
    rest: String,
    verb: Option<Verb>,
    body: Body,
) -> Result<Response> {
    if request.namespace.is_empty() != (request.endpoint.scope == Scope::Cluster)
        || !rest.is_empty() && !connect.takes_path()
    {
        return Err(no_such_resource());
    }
    verb.filter(|verb| connect.verbs().contains(verb)).ok_or_else(no_such_verb)?;
    let mut http = http::Request::from_parts(call.parts.clone(), body.map_err(Into::into).boxed_unsync());
    http.headers_mut().remove(AUTHORIZATION);
    Ok(call.shared.registry.connect(request, rest, http).await?.map(Body::new))
}
