//! Agreeing on a protocol, and taking over the connection.

use std::fmt::Display;

use coracle_api::{
    headers::{lists, members},
    web_socket::{self, Socket},
};
use coracle_schema::{ApiError, Result};
use http::{
    HeaderName, HeaderValue, StatusCode,
    header::{CONNECTION, CONTENT_TYPE, UPGRADE},
};
use http_body_util::{BodyExt, Full};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;

use super::{Request, Response};

/// The protocols that a server speaks. The empty one is for a client that names none.
pub type Protocols = &'static [&'static str];

const SPDY: &str = "SPDY/3.1";
const SPDY_PROTOCOL: HeaderName = HeaderName::from_static("x-stream-protocol-version");
const SPDY_ACCEPTED: HeaderName = HeaderName::from_static("x-accepted-stream-protocol-versions");

pub fn is_upgrade(request: &Request) -> bool {
    lists(request.headers(), CONNECTION, "upgrade")
}

pub fn require_upgrade(request: &Request) -> Result<()> {
    if is_upgrade(request) { Ok(()) } else { Err(ApiError::bad_request("Upgrade request required")) }
}

pub fn is_web_socket(request: &Request) -> bool {
    is_upgrade(request) && web_socket::is_asked_for(request.headers())
}

/// The first of a WebSocket client's protocols that the server speaks.
pub fn web_socket_protocol(request: &Request, known: Protocols) -> Option<&'static str> {
    let mut asked = web_socket::protocols(request.headers()).peekable();
    if asked.peek().is_none() { first_known([""].into_iter(), known) } else { first_known(asked, known) }
}

fn first_known<'a>(mut asked: impl Iterator<Item = &'a str>, known: Protocols) -> Option<&'static str> {
    asked.find_map(|asked| known.iter().copied().find(|known| *known == asked))
}

/// Accepts a WebSocket, and serves it in a task.
pub fn web_socket<F: Future + Send>(
    request: Request,
    known: Protocols,
    serve: impl FnOnce(Socket, &'static str) -> F + Send + 'static,
) -> Response {
    let Some(protocol) = web_socket_protocol(&request, known) else {
        return refusal(
            StatusCode::FORBIDDEN,
            format_args!("requested protocol(s) are not supported; supports {known:?}"),
        );
    };
    let acceptance = web_socket::accept(request, protocol, move |socket| serve(socket, protocol));
    acceptance.unwrap_or_else(|error| refusal(StatusCode::BAD_REQUEST, error))
}

/// Accepts SPDY, and serves it in a task.
pub fn spdy<F: Future<Output = ()> + Send>(
    request: Request,
    known: Protocols,
    serve: impl FnOnce(TokioIo<Upgraded>, &'static str) -> F + Send + 'static,
) -> Response {
    let unable = |code, why: &str| refusal(code, format_args!("unable to upgrade: {why}"));
    let asked = members(request.headers(), SPDY_PROTOCOL).collect::<Vec<_>>().join(" ");
    if asked.is_empty() {
        return unable(StatusCode::BAD_REQUEST, "X-Stream-Protocol-Version is required");
    }
    let Some(protocol) = first_known(members(request.headers(), SPDY_PROTOCOL), known) else {
        let why =
            format!("unable to negotiate protocol: client supports [{asked}], server accepts [{}]", known.join(" "));
        let mut response = unable(StatusCode::FORBIDDEN, &why);
        response.headers_mut().extend(known.iter().map(|known| (SPDY_ACCEPTED, HeaderValue::from_static(known))));
        return response;
    };
    if !lists(request.headers(), UPGRADE, SPDY) {
        return unable(StatusCode::BAD_REQUEST, "missing upgrade headers in request");
    }
    let upgrade = hyper::upgrade::on(request);
    tokio::spawn(async move {
        if let Ok(connection) = upgrade.await {
            serve(TokioIo::new(connection), protocol).await;
        }
    });
    let mut response = bare(StatusCode::SWITCHING_PROTOCOLS);
    let headers = [(CONNECTION, "Upgrade"), (UPGRADE, SPDY), (SPDY_PROTOCOL, protocol)];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// An answer without a body.
pub fn bare(code: StatusCode) -> Response {
    let mut response = Response::default();
    *response.status_mut() = code;
    response
}

/// A refusal as a kubelet gives it: in plain text, and not as a Status.
pub fn refusal(code: StatusCode, why: impl Display) -> Response {
    let mut response = bare(code).map(|_| Full::from(why.to_string()).map_err(|never| match never {}).boxed_unsync());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    response
}
