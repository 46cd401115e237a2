//! WebSockets: the handshake, and a stream of messages for the clients that watch or read logs that way.

use std::{pin::pin, time::Duration};

use axum::body::Body;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use futures_util::{SinkExt, Stream, StreamExt};
use http::{
    HeaderMap, HeaderValue, Request, Response, StatusCode,
    header::{AUTHORIZATION, ORIGIN, SEC_WEBSOCKET_PROTOCOL, UPGRADE},
    request::Parts,
};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        handshake::server::create_response_with_body,
        protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
    },
};

use crate::{
    headers::{lists, members},
    render::Answer,
};

const TOKEN_PREFIX: &str = "base64url.bearer.authorization.k8s.io.";
const READ_BYTES: usize = 4096;
/// The real server's limit.
const MAX_MESSAGE_BYTES: usize = 32 * 1024 * 1024;
/// How long one direction of a connection may outlast the other. Were it dropped with input unread, a reset could
/// destroy the last output.
pub const LINGER: Duration = Duration::from_secs(5);

/// The server's end of a WebSocket.
pub type Socket = WebSocketStream<TokioIo<Upgraded>>;

/// Whether a request wants its connection to become a WebSocket.
pub fn is_asked_for(headers: &HeaderMap) -> bool {
    lists(headers, UPGRADE, "websocket")
}

/// A browser cannot set a header, so it sends its token as a subprotocol. This moves the token to where others put it.
/// `None` means that it is malformed.
pub(crate) fn lift_token(headers: &mut HeaderMap) -> Option<()> {
    if !is_asked_for(headers) || headers.contains_key(AUTHORIZATION) {
        return Some(());
    }
    let (tokens, others): (Vec<_>, Vec<_>) = protocols(headers).partition(|name| name.starts_with(TOKEN_PREFIX));
    let token = match tokens[..] {
        [] => return Some(()),
        // The answer must name a subprotocol, and must not echo the token.
        [token] if !others.is_empty() => BASE64_URL_SAFE_NO_PAD.decode(token.strip_prefix(TOKEN_PREFIX)?).ok()?,
        _ => return None,
    };
    let others = HeaderValue::try_from(others.join(",")).ok()?;
    headers.insert(SEC_WEBSOCKET_PROTOCOL, others);
    headers.insert(AUTHORIZATION, HeaderValue::try_from([b"Bearer ", &token[..]].concat()).ok()?);
    Some(())
}

/// The subprotocols that a client offers.
pub fn protocols(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    members(headers, SEC_WEBSOCKET_PROTOCOL)
}

/// Accepts a WebSocket, and serves it in a task. An empty subprotocol is none. The error says why the request is no
/// handshake.
pub fn accept<In, Out: Default, F: Future + Send>(
    request: Request<In>,
    protocol: &str,
    serve: impl FnOnce(Socket) -> F + Send + 'static,
) -> Result<Response<Out>, Box<Error>> {
    let mut acceptance = create_response_with_body(&request, Out::default)?;
    let protocol = HeaderValue::from_str(protocol).ok().filter(|protocol| !protocol.is_empty());
    acceptance.headers_mut().extend(protocol.map(|protocol| (SEC_WEBSOCKET_PROTOCOL, protocol)));
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().read_buffer_size(READ_BYTES).max_message_size(limit).max_frame_size(limit);
    let upgrade = hyper::upgrade::on(request);
    tokio::spawn(async move {
        if let Ok(connection) = upgrade.await {
            serve(Socket::from_raw_socket(TokioIo::new(connection), Role::Server, Some(config)).await).await;
        }
    });
    Ok(acceptance)
}

/// Accepts a watch's WebSocket, and sends the messages over it.
pub(crate) fn send(parts: &Parts, messages: impl Stream<Item = Message> + Send + 'static) -> Answer {
    if !parts.headers.contains_key(ORIGIN) {
        return Answer::text(StatusCode::FORBIDDEN, "a watch over a WebSocket needs an Origin header");
    }
    if protocols(&parts.headers).count() > 1 {
        return Answer::text(StatusCode::BAD_REQUEST, "a watch over a WebSocket takes at most one subprotocol");
    }
    let protocol = protocols(&parts.headers).next().unwrap_or_default();
    let acceptance =
        accept::<_, Body, _>(Request::from_parts(parts.clone(), ()), protocol, |it| converse(it, messages));
    acceptance.map_or_else(|error| Answer::text(StatusCode::BAD_REQUEST, error.to_string()), Answer)
}

/// Sends messages until they or the connection end. What the client says is ignored.
pub async fn converse(mut socket: Socket, messages: impl Stream<Item = Message>) -> Option<()> {
    let mut messages = pin!(messages);
    loop {
        tokio::select! {
            message = messages.next() => match message {
                Some(message) => socket.send(message).await.ok()?,
                None => break,
            },
            // Reading answers the client's pings and its goodbye.
            received = socket.next() => drop(received?.ok()?),
        }
    }
    socket.send(goodbye()).await.ok()?;
    tokio::time::timeout(LINGER, async { while let Some(Ok(_)) = socket.next().await {} }).await.ok()
}

/// Go clients take a close without this code for a failure.
pub fn goodbye() -> Message {
    Message::Close(Some(CloseFrame { code: CloseCode::Normal, reason: "".into() }))
}
