//! A stream of texts over a WebSocket, for the engines that cannot read a streamed body.

use std::pin::pin;

use futures_util::{SinkExt, Stream, StreamExt};
use http::{Request, Response, header::UPGRADE};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, handshake::server::create_response_with_body, protocol::Role},
};

use super::Outcome;
use crate::rpc::{Body, Status};

pub(super) fn is_asked_for(request: &Request<Body>) -> bool {
    request.headers().get(UPGRADE).is_some_and(|protocol| protocol.as_bytes().eq_ignore_ascii_case(b"websocket"))
}

/// Accepts the upgrade, and sends the texts until they or the connection end.
pub(super) fn send(
    request: Request<Body>,
    texts: impl Stream<Item = String> + Send + 'static,
) -> Outcome<Response<Body>> {
    let acceptance = create_response_with_body(&request, Body::default);
    let acceptance = acceptance.map_err(|error| Status::invalid_argument(error.to_string()))?;
    tokio::spawn(converse(hyper::upgrade::on(request), texts));
    Ok(acceptance)
}

async fn converse(upgrade: OnUpgrade, texts: impl Stream<Item = String>) -> Option<()> {
    let connection = TokioIo::new(upgrade.await.ok()?);
    let (mut socket, mut texts) = (WebSocketStream::from_raw_socket(connection, Role::Server, None).await, pin!(texts));
    loop {
        tokio::select! {
            text = texts.next() => match text {
                Some(text) => socket.send(Message::text(text)).await.ok()?,
                None => return socket.close(None).await.ok(),
            },
            // Reading answers the client's pings and its goodbye.
            received = socket.next() => drop(received?.ok()?),
        }
    }
}
