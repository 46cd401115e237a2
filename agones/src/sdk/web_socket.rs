//! A stream of texts over a WebSocket, for the engines that cannot read a streamed body.

use coracle_api::web_socket::converse;
use futures_util::{Stream, StreamExt};
use http::{Request, Response};
use tokio_tungstenite::tungstenite::{Message, handshake::server::create_response_with_body};

use super::Outcome;
use crate::rpc::{Body, Status};

/// Accepts the upgrade, and sends the texts until they or the connection end.
pub(super) fn send(
    request: Request<Body>,
    texts: impl Stream<Item = String> + Send + 'static,
) -> Outcome<Response<Body>> {
    let acceptance = create_response_with_body(&request, Body::default);
    let acceptance = acceptance.map_err(|error| Status::invalid_argument(error.to_string()))?;
    tokio::spawn(converse(hyper::upgrade::on(request), texts.map(Message::text)));
    Ok(acceptance)
}
