//! A stream of messages over a WebSocket, for the clients that watch that way.

use std::pin::pin;

use axum::body::Body;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use futures_util::{SinkExt, Stream, StreamExt};
use http::{
    HeaderMap, HeaderValue, Request, StatusCode,
    header::{AUTHORIZATION, ORIGIN, SEC_WEBSOCKET_PROTOCOL, UPGRADE},
    request::Parts,
};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Message,
        handshake::server::create_response_with_body,
        protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
    },
};

use crate::render::Answer;

const TOKEN_PREFIX: &str = "base64url.bearer.authorization.k8s.io.";
/// What a client says is ignored, so it gets little room.
const READ_BYTES: usize = 4096;
const MAX_MESSAGE_BYTES: usize = 1024 * 1024;

/// Whether a request wants its connection to become a WebSocket.
pub fn is_asked_for(headers: &HeaderMap) -> bool {
    headers.get(UPGRADE).is_some_and(|protocol| protocol.as_bytes().eq_ignore_ascii_case(b"websocket"))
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

fn protocols(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    let lists = headers.get_all(SEC_WEBSOCKET_PROTOCOL).iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).map(str::trim)
}

/// Accepts the upgrade, and sends the messages until they or the connection end.
pub(crate) fn send(parts: &Parts, messages: impl Stream<Item = Message> + Send + 'static) -> Answer {
    let request = Request::from_parts(parts.clone(), ());
    let mut acceptance = match create_response_with_body(&request, Body::empty) {
        Ok(acceptance) => acceptance,
        Err(error) => return Answer::text(StatusCode::BAD_REQUEST, error.to_string()),
    };
    if !parts.headers.contains_key(ORIGIN) {
        return Answer::text(StatusCode::FORBIDDEN, "a watch over a WebSocket needs an Origin header");
    }
    if protocols(&parts.headers).count() > 1 {
        return Answer::text(StatusCode::BAD_REQUEST, "a watch over a WebSocket takes at most one subprotocol");
    }
    if let Some(protocol) = parts.headers.get(SEC_WEBSOCKET_PROTOCOL) {
        acceptance.headers_mut().insert(SEC_WEBSOCKET_PROTOCOL, protocol.clone());
    }
    tokio::spawn(converse(hyper::upgrade::on(request), messages));
    Answer(acceptance)
}

/// Sends messages over a connection whose upgrade was accepted, until they or the connection end.
pub async fn converse(upgrade: OnUpgrade, messages: impl Stream<Item = Message>) -> Option<()> {
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().read_buffer_size(READ_BYTES).max_message_size(limit).max_frame_size(limit);
    let mut socket =
        WebSocketStream::from_raw_socket(TokioIo::new(upgrade.await.ok()?), Role::Server, Some(config)).await;
    let mut messages = pin!(messages);
    loop {
        tokio::select! {
            message = messages.next() => match message {
                Some(message) => socket.send(message).await.ok()?,
                None => return socket.close(Some(CloseFrame { code: CloseCode::Normal, reason: "".into() })).await.ok(),
            },
            // Reading answers the client's pings and its goodbye.
            received = socket.next() => drop(received?.ok()?),
        }
    }
}
