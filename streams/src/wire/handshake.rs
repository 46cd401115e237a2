//! Agreeing on a protocol, and taking over the connection.

use std::fmt::Display;

use coracle_registry::ByteStream;
use coracle_schema::{ApiError, Result};
use http::{
    HeaderMap, HeaderName, HeaderValue, StatusCode,
    header::{CONNECTION, CONTENT_TYPE, SEC_WEBSOCKET_PROTOCOL, UPGRADE},
};
use http_body_util::{BodyExt, Full};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        handshake::server::create_response_with_body,
        protocol::{Role, WebSocketConfig},
    },
};

use super::{Request, Response};

pub type Socket = WebSocketStream<TokioIo<Upgraded>>;
/// The protocols that a server speaks. The empty one is for a client that names none.
pub type Protocols = &'static [&'static str];

const SPDY: &str = "SPDY/3.1";
const SPDY_PROTOCOL: HeaderName = HeaderName::from_static("x-stream-protocol-version");
const SPDY_ACCEPTED: HeaderName = HeaderName::from_static("x-accepted-stream-protocol-versions");
/// The real server's limit.
const MAX_MESSAGE_BYTES: usize = 32 * 1024 * 1024;

/// The members of a header that is a list.
pub fn members(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim).filter(|member| !member.is_empty())
}

fn lists(request: &Request, name: HeaderName, wanted: &str) -> bool {
    members(request.headers(), name).any(|member| member.eq_ignore_ascii_case(wanted))
}

pub fn is_upgrade(request: &Request) -> bool {
    lists(request, CONNECTION, "upgrade")
}

pub fn require_upgrade(request: &Request) -> Result<()> {
    if is_upgrade(request) { Ok(()) } else { Err(ApiError::bad_request("Upgrade request required")) }
}

pub fn is_web_socket(request: &Request) -> bool {
    is_upgrade(request) && lists(request, UPGRADE, "websocket")
}

/// The first of a WebSocket client's protocols that the server speaks.
pub fn web_socket_protocol(request: &Request, known: Protocols) -> Option<&'static str> {
    let mut asked = members(request.headers(), SEC_WEBSOCKET_PROTOCOL).peekable();
    if asked.peek().is_none() { first_known([""].into_iter(), known) } else { first_known(asked, known) }
}

fn first_known<'a>(mut asked: impl Iterator<Item = &'a str>, known: Protocols) -> Option<&'static str> {
    asked.find_map(|asked| known.iter().copied().find(|known| *known == asked))
}

/// Accepts a WebSocket, and serves it in a task.
pub fn web_socket<F: Future<Output = ()> + Send>(
    request: Request,
    known: Protocols,
    serve: impl FnOnce(Socket, &'static str) -> F + Send + 'static,
) -> Response {
    let mut response = match create_response_with_body(&request, ByteStream::default) {
        Ok(response) => response,
        Err(error) => return refusal(StatusCode::BAD_REQUEST, error),
    };
    let Some(protocol) = web_socket_protocol(&request, known) else {
        return refusal(
            StatusCode::FORBIDDEN,
            format_args!("requested protocol(s) are not supported; supports {known:?}"),
        );
    };
    if !protocol.is_empty() {
        response.headers_mut().insert(SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(protocol));
    }
    let limits =
        WebSocketConfig::default().max_message_size(Some(MAX_MESSAGE_BYTES)).max_frame_size(Some(MAX_MESSAGE_BYTES));
    take_over(request, move |connection| async move {
        serve(Socket::from_raw_socket(connection, Role::Server, Some(limits)).await, protocol).await;
    });
    response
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
    if !lists(&request, UPGRADE, SPDY) {
        return unable(StatusCode::BAD_REQUEST, "missing upgrade headers in request");
    }
    take_over(request, move |connection| serve(connection, protocol));
    let mut response = bare(StatusCode::SWITCHING_PROTOCOLS);
    let headers = [(CONNECTION, "Upgrade"), (UPGRADE, SPDY), (SPDY_PROTOCOL, protocol)];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn take_over<F: Future<Output = ()> + Send>(
    request: Request,
    serve: impl FnOnce(TokioIo<Upgraded>) -> F + Send + 'static,
) {
    let upgrade = hyper::upgrade::on(request);
    tokio::spawn(async move {
        let Ok(connection) = upgrade.await else { return };
        serve(TokioIo::new(connection)).await;
    });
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
