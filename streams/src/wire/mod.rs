//! Several streams over one upgraded connection, as WebSocket channels or as SPDY streams. Either gives [`Lane`]s.

pub mod channels;
pub mod handshake;
pub mod spdy;

use std::pin::pin;

use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use coracle_api::web_socket::LINGER;
use coracle_registry::ByteStream;
use futures_util::future::{Either, select};
use tokio::{sync::mpsc, time::timeout};

pub type Request = http::Request<ByteStream>;
pub type Response = http::Response<ByteStream>;

/// The most bytes in one frame that is sent.
pub const CHUNK_BYTES: usize = 32 * 1024;
/// How many frames may wait, in either direction, before their sender has to.
const BACKLOG: usize = 16;

/// One stream, in both directions. Its input ends when the client has closed its side.
pub struct Lane {
    pub input: mpsc::Receiver<Bytes>,
    pub output: Output,
}

/// How a stream's bytes are marked as its own.
#[derive(Clone, Copy, Debug)]
enum Address {
    Spdy(u32),
    Binary(u8),
    Base64(u8),
}

/// The server's side of a stream. What is written after the client has gone is dropped.
#[derive(Clone, Debug)]
pub struct Output {
    address: Address,
    outbox: Outbox,
}

impl Output {
    pub async fn write(&self, bytes: &[u8]) {
        for chunk in bytes.chunks(CHUNK_BYTES) {
            self.write_frame(chunk).await;
        }
    }

    /// Sends one frame, which may be empty.
    pub async fn write_frame(&self, bytes: &[u8]) {
        let frame = match self.address {
            Address::Spdy(stream) => spdy::frame::data(stream, bytes, false),
            Address::Binary(channel) => [&[channel], bytes].concat(),
            Address::Base64(channel) => {
                format!("{}{}", char::from(b'0' + channel), BASE64_STANDARD.encode(bytes)).into()
            }
        };
        self.outbox.send(frame).await;
    }

    /// Closes the server's side. A WebSocket's channels close only with their connection.
    pub async fn end(&self) {
        if let Address::Spdy(stream) = self.address {
            self.outbox.send(spdy::frame::data(stream, &[], true)).await;
        }
    }
}

/// The frames that wait for a connection's one writer. `None` is the end.
#[derive(Clone, Debug)]
struct Outbox(mpsc::Sender<Option<Vec<u8>>>);

impl Outbox {
    fn new() -> (Self, mpsc::Receiver<Option<Vec<u8>>>) {
        let (sender, frames) = mpsc::channel(BACKLOG);
        (Self(sender), frames)
    }

    async fn send(&self, frame: Vec<u8>) {
        _ = self.0.send(Some(frame)).await;
    }

    async fn close_after(&self, talk: impl Future) {
        talk.await;
        _ = self.0.send(None).await;
    }
}

/// Runs both directions of a connection. Once one has ended, the other may linger.
async fn until_both_end(reading: impl Future, writing: impl Future) {
    let (reading, writing) = (pin!(async { drop(reading.await) }), pin!(async { drop(writing.await) }));
    let rest = match select(reading, writing).await {
        Either::Left(((), writing)) => Either::Left(writing),
        Either::Right(((), reading)) => Either::Right(reading),
    };
    _ = timeout(LINGER, rest).await;
}
