//! The server's side of SPDY/3.1, as Kubernetes uses it: the client opens every stream, and nobody counts windows.

pub(super) mod frame;
mod headers;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use bytes::{Bytes, BytesMut};
use coracle_api::web_socket::{Socket, goodbye};
use frame::{Decoder, Frame};
use futures_util::{SinkExt, StreamExt, future::join};
pub use headers::Headers;
use headers::Packer;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    sync::{mpsc, oneshot},
};
use tokio_tungstenite::tungstenite::Message;

use super::{Address, BACKLOG, CHUNK_BYTES, Lane, Outbox, Output, until_both_end};

const MAX_STREAMS: usize = 2000;

/// A stream that the client has opened.
pub struct Stream {
    pub id: u32,
    pub headers: Headers,
    pub lane: Lane,
    /// Resolves when the client abandons the stream. Until it is dropped, the stream counts as open.
    pub reset: oneshot::Receiver<()>,
}

impl Stream {
    /// Whether the client still has it.
    pub fn is_open(&mut self) -> bool {
        self.reset.try_recv() == Err(oneshot::error::TryRecvError::Empty)
    }
}

/// Gives a conversation each stream that is opened, and closes the connection when it is over.
pub async fn serve<F: Future>(connection: impl AsyncRead + AsyncWrite, talk: impl FnOnce(mpsc::Receiver<Stream>) -> F) {
    let ((reader, mut writer), (outbox, mut frames)) = (tokio::io::split(connection), Outbox::new());
    let (opened, streams) = mpsc::channel(BACKLOG);
    let writing = async move {
        while let Some(frame) = frames.recv().await.flatten() {
            writer.write_all(&frame).await.ok()?;
            writer.flush().await.ok()?;
        }
        writer.shutdown().await.ok()
    };
    let session =
        Session { outbox: outbox.clone(), opened, streams: HashMap::new(), packer: Packer::new(), last_id: 0 };
    until_both_end(session.read(reader), join(outbox.close_after(talk(streams)), writing)).await;
}

/// As [`serve`], where the connection's bytes travel in the messages of a WebSocket.
pub async fn serve_tunnelled<F: Future>(socket: Socket, talk: impl FnOnce(mpsc::Receiver<Stream>) -> F) {
    let (near, far) = tokio::io::duplex(2 * CHUNK_BYTES);
    let ((mut sink, mut messages), (mut reader, mut writer)) = (socket.split(), tokio::io::split(near));
    let inwards = async move {
        while let Some(Ok(message)) = messages.next().await {
            if let Message::Binary(bytes) = message {
                _ = writer.write_all(&bytes).await;
            }
        }
        writer.shutdown().await
    };
    let outwards = async move {
        let mut buffer = BytesMut::with_capacity(CHUNK_BYTES);
        while reader.read_buf(&mut buffer).await.ok()? > 0 {
            sink.send(Message::Binary(buffer.split().freeze())).await.ok()?;
            buffer.reserve(CHUNK_BYTES);
        }
        sink.send(goodbye()).await.ok()
    };
    join(until_both_end(inwards, outwards), serve(far, talk)).await;
}

struct Session {
    outbox: Outbox,
    opened: mpsc::Sender<Stream>,
    streams: HashMap<u32, Open>,
    packer: Packer,
    last_id: u32,
}

struct Open {
    input: Option<mpsc::Sender<Bytes>>,
    reset: oneshot::Sender<()>,
}

impl Session {
    /// Reads to the connection's end, or to a frame that is not SPDY.
    async fn read(mut self, mut reader: impl AsyncRead + Unpin) -> Option<()> {
        let (mut decoder, mut buffer) = (Decoder::new(), BytesMut::new());
        loop {
            match decoder.decode(&mut buffer).ok()? {
                Some(Frame::Open { stream, headers, is_last }) => self.open(stream, headers, is_last).await?,
                Some(Frame::Data { stream, bytes, is_last }) => self.deliver(stream, bytes, is_last).await,
                Some(Frame::Reset { stream }) => drop(self.streams.remove(&stream)),
                Some(Frame::Ping { id }) => self.outbox.send(frame::ping(id)).await,
                Some(Frame::Other) => {}
                None => {
                    buffer.reserve(CHUNK_BYTES);
                    reader.read_buf(&mut buffer).await.ok().filter(|count| *count > 0)?;
                }
            }
        }
    }

    async fn open(&mut self, id: u32, headers: Headers, is_last: bool) -> Option<()> {
        if self.streams.len() == MAX_STREAMS {
            self.streams.retain(|_, stream| !stream.reset.is_closed());
        }
        // A client's ids are odd, and rise.
        if id.is_multiple_of(2) || id <= self.last_id || self.streams.len() == MAX_STREAMS {
            self.outbox.send(frame::refusal(id)).await;
            return Some(());
        }
        self.last_id = id;
        self.outbox.send(frame::reply(id, &self.packer.pack(&[]).ok()?)).await;
        let ((sender, input), (on_reset, reset)) = (mpsc::channel(BACKLOG), oneshot::channel());
        self.streams.insert(id, Open { input: (!is_last).then_some(sender), reset: on_reset });
        let lane = Lane { input, output: Output { address: Address::Spdy(id), outbox: self.outbox.clone() } };
        _ = self.opened.send(Stream { id, headers, lane, reset }).await;
        Some(())
    }

    async fn deliver(&mut self, id: u32, bytes: Bytes, is_last: bool) {
        let Some(stream) = self.streams.get_mut(&id) else { return };
        if let Some(input) = stream.input.as_ref().filter(|_| !bytes.is_empty()) {
            _ = input.send(bytes).await;
        }
        if is_last {
            stream.input = None;
        }
    }
}
