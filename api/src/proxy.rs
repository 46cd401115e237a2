//! Passes on the requests for a version of a group that an APIService gives to another server.

use std::sync::Arc;

use axum::{
    body::Body,
    extract::{FromRequestParts, Request, State},
    middleware::Next,
    response::{IntoResponse, Response},
};
use coracle_registry::aggregation::ApiService;
use coracle_schema::{ApiError, Result};
use http::{
    StatusCode,
    header::{CONTENT_LENGTH, HOST, LOCATION, UPGRADE},
};

use crate::{call::Call, headers::drop_hop_headers, render::Answer, router::Shared};

pub(crate) async fn divert(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let remote = request.uri().path().strip_prefix("/apis/").and_then(|rest| {
        let mut segments = rest.split('/');
        shared.registry.remote_api(segments.next()?, segments.next()?)
    });
    let Some(api) = remote else { return next.run(request).await };
    let (mut parts, body) = request.into_parts();
    match Call::from_request_parts(&mut parts, &shared).await {
        Ok(call) => call.respond(forward(&call, &api, body).await),
        Err(refusal) => refusal.into_response(),
    }
}

async fn forward(call: &Call, api: &ApiService, body: Body) -> Result<Answer> {
    if !api.is_available() {
        return Ok(unavailable(api.availability().map_or("it has not been checked yet", |shown| &shown.message)));
    }
    if call.parts.headers.contains_key(UPGRADE) {
        return Err(ApiError::bad_request("Coracle does not pass a connection's upgrade on to an APIService"));
    }
    let mut request = http::Request::new(call.shared.bodies.read(body).await?);
    *request.method_mut() = call.parts.method.clone();
    *request.uri_mut() = call.parts.uri.clone();
    *request.headers_mut() = call.parts.headers.clone();
    drop_hop_headers(request.headers_mut());
    [CONTENT_LENGTH, HOST].iter().for_each(|name| _ = request.headers_mut().remove(name));
    Ok(match call.shared.registry.call_api(api, &call.pass.user, request).await {
        Err(why) => unavailable(&why.to_string()),
        // The client would take its credentials along.
        Ok(response) if response.status().is_redirection() && response.headers().contains_key(LOCATION) => {
            Answer::text(StatusCode::BAD_GATEWAY, "the APIService answered with a redirect, which is not permitted\n")
        }
        Ok(mut response) => {
            drop_hop_headers(response.headers_mut());
            Answer(response.map(Body::new))
        }
    })
}

fn unavailable(why: &str) -> Answer {
    Answer::text(StatusCode::SERVICE_UNAVAILABLE, format!("service unavailable: {why}\n"))
}
