//! The `channel.k8s.io` protocols, in which the first byte of a WebSocket message says whose it is.

use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use coracle_api::web_socket::{Socket, goodbye};
use futures_util::{SinkExt, Stream, StreamExt, future::join};
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{Address, BACKLOG, Lane, Outbox, Output, until_both_end};

/// The one protocol in which a client can close a channel.
pub const V5: &str = "v5.channel.k8s.io";
pub const V4: &str = "v4.channel.k8s.io";
pub const V4_BASE64: &str = "v4.base64.channel.k8s.io";
/// In base64 a channel is one ASCII character, counted from `0`.
pub const MAX_CHANNELS: u8 = 64;
const CLOSE: u8 = 255;

/// Gives a conversation its channels, and closes the socket when it is over.
pub async fn serve<F: Future>(socket: Socket, protocol: &str, count: u8, talk: impl FnOnce(Vec<Lane>) -> F) {
    let ((mut sink, messages), (outbox, mut frames)) = (socket.split(), Outbox::new());
    let in_base64 = protocol.contains("base64");
    let open = |channel| {
        let (sender, input) = mpsc::channel(BACKLOG);
        let address = if in_base64 { Address::Base64(channel) } else { Address::Binary(channel) };
        (Some(sender), Lane { input, output: Output { address, outbox: outbox.clone() } })
    };
    let (inputs, lanes): (Vec<_>, Vec<_>) = (0..count.min(MAX_CHANNELS)).map(open).unzip();
    let writing = async move {
        while let Some(frame) = frames.recv().await.flatten() {
            let message =
                if in_base64 { Message::text(String::from_utf8(frame).ok()?) } else { Message::binary(frame) };
            sink.send(message).await.ok()?;
        }
        sink.send(goodbye()).await.ok()
    };
    let reading = deliver(messages, inputs, in_base64, protocol == V5);
    until_both_end(reading, join(outbox.close_after(talk(lanes)), writing)).await;
}

/// A message for a channel that is not there, or that nobody reads, is dropped.
async fn deliver(
    mut messages: impl Stream<Item = Result<Message, Error>> + Unpin,
    mut inputs: Vec<Option<mpsc::Sender<Bytes>>>,
    in_base64: bool,
    may_close: bool,
) {
    while let Some(Ok(message)) = messages.next().await {
        if !message.is_binary() && !message.is_text() {
            continue;
        }
        let message = message.into_data();
        let (channel, bytes) = match &message[..] {
            [CLOSE, channel] if may_close => {
                inputs.get_mut(usize::from(*channel)).and_then(Option::take);
                continue;
            }
            [digit, text @ ..] if in_base64 => {
                (digit.wrapping_sub(b'0'), BASE64_STANDARD.decode(text).unwrap_or_default().into())
            }
            [channel, ..] => (*channel, message.slice(1..)),
            [] => continue,
        };
        if let Some(Some(input)) = inputs.get(usize::from(channel)).filter(|_| !bytes.is_empty()) {
            _ = input.send(bytes).await;
        }
    }
}
