//! A stream of texts over a WebSocket, for the engines that cannot read a streamed body.

use coracle_api::web_socket::{accept, converse};
use futures_util::{Stream, StreamExt};
use http::{Request, Response};
use tokio_tungstenite::tungstenite::Message;

use super::Outcome;
use crate::rpc::{Body, Status};

/// Accepts the upgrade, and sends the texts until they or the connection end.
pub(super) fn send(
    request: Request<Body>,
    texts: impl Stream<Item = String> + Send + 'static,
) -> Outcome<Response<Body>> {
    let acceptance = accept(request, "", |socket| converse(socket, texts.map(Message::text)));
    acceptance.map_err(|error| Status::invalid_argument(error.to_string()))
}
