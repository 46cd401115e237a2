//! An etcd, real or Coracle's, and a plain client for its calls.

use std::marker::PhantomData;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use bytes::{Buf, BufMut, Bytes, BytesMut};
pub use coracle_storage::etcd::wire;
use h2::client::{Builder, SendRequest};
use h2::{RecvStream, SendStream};
use http::{HeaderMap, Request};
use prost::Message;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
pub use tonic::{Code, Status};

use crate::Daemon;

/// Before each message: a byte that says whether it is compressed, and its length.
const PREFIX_BYTES: usize = 5;
const WINDOW_BYTES: u32 = 16 << 20;

/// A lone member on a free loopback port, killed when dropped.
pub struct Member {
    /// Where it serves clients.
    pub address: SocketAddr,
    /// The process.
    pub daemon: Daemon,
}

impl Member {
    /// Runs `etcd` or `coracle etcd` in a folder, which gets its data and its log, and waits until it listens.
    pub fn start(mut etcd: Command, folder: &Path, flags: &[&str]) -> Result<Self> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        // The short election keeps a real one from idling for a second before it leads.
        etcd.current_dir(folder).args(["--heartbeat-interval=10", "--election-timeout=100"]);
        let scheme = if flags.iter().any(|flag| flag.starts_with("--cert-file=")) { "https" } else { "http" };
        etcd.args(["listen", "advertise"].map(|flag| format!("--{flag}-client-urls={scheme}://{address}")));
        etcd.arg("--listen-peer-urls=http://127.0.0.1:0").args(flags);
        let mut daemon = Daemon::start(&mut etcd, &folder.join("etcd.log"))?;
        daemon.wait_until(|| Ok(std::net::TcpStream::connect(address)?))?;
        Ok(Self { address, daemon })
    }

    /// A new connection.
    pub async fn connect(&self) -> Result<Client> {
        let socket = TcpStream::connect(self.address).await?;
        socket.set_nodelay(true)?;
        Client::over(socket).await
    }
}

/// The command that runs a `coracle` binary as an etcd.
pub fn coracle(binary: &Path) -> Command {
    let mut command = Command::new(binary);
    command.arg("etcd");
    command
}

/// One connection, which clones share. It never retries. It is bare HTTP/2, so that a benchmark measures the server.
#[derive(Clone)]
pub struct Client(SendRequest<Bytes>);

impl Client {
    /// Speaks over a socket, or over TLS.
    pub async fn over(io: impl AsyncRead + AsyncWrite + Send + Unpin + 'static) -> Result<Self> {
        let mut builder = Builder::new();
        builder.initial_window_size(WINDOW_BYTES).initial_connection_window_size(WINDOW_BYTES);
        let (sender, connection) = builder.handshake(io).await?;
        tokio::spawn(connection);
        Ok(Self(sender))
    }

    /// Calls a method of [`wire::path`].
    pub async fn call<Out: Message + Default>(&self, path: &str, request: impl Message) -> Result<Out, Status> {
        let mut stream = self.begin(path, request, true).await?;
        let answer = stream.read().await?;
        match (answer, stream.read().await?) {
            (Some(answer), None) => Ok(answer),
            _ => Err(Status::unknown("a call did not have one answer")),
        }
    }

    /// Opens a stream with its first request.
    pub async fn open<In: Message, Out>(&self, path: &str, first: In) -> Result<Stream<In, Out>, Status> {
        self.begin(path, first, false).await
    }

    async fn begin<In: Message, Out>(&self, path: &str, first: In, is_last: bool) -> Result<Stream<In, Out>, Status> {
        let head = Request::post(["http://localhost", path].concat()).header("content-type", "application/grpc");
        let head = head.header("te", "trailers").body(()).map_err(broken)?;
        let mut sender = self.0.clone().ready().await.map_err(broken)?;
        let (response, mut requests) = sender.send_request(head, false).map_err(broken)?;
        requests.send_data(frame(&first), is_last).map_err(broken)?;
        let (head, answers) = response.await.map_err(broken)?.into_parts();
        check_status(&head.headers)?;
        Ok(Stream { requests, answers, unread: BytesMut::new(), messages: PhantomData })
    }
}

/// An open stream of requests and answers.
pub struct Stream<In, Out> {
    requests: SendStream<Bytes>,
    answers: RecvStream,
    unread: BytesMut,
    messages: PhantomData<fn(In) -> Out>,
}

impl<In: Message, Out: Message + Default> Stream<In, Out> {
    /// Queues a request.
    pub fn send(&mut self, request: In) -> Result<()> {
        Ok(self.requests.send_data(frame(&request), false)?)
    }

    /// Waits for the next answer. It is cancel-safe.
    pub async fn next(&mut self) -> Result<Out> {
        self.read().await?.context("the stream ended")
    }

    async fn read(&mut self) -> Result<Option<Out>, Status> {
        loop {
            let end = self.unread.get(1..PREFIX_BYTES).map(|mut length| PREFIX_BYTES + length.get_u32() as usize);
            if let Some(end) = end.filter(|&end| end <= self.unread.len()) {
                return Out::decode(self.unread.split_to(end).freeze().slice(PREFIX_BYTES..)).map(Some).map_err(broken);
            }
            let Some(chunk) = self.answers.data().await.transpose().map_err(broken)? else {
                return check_status(&self.answers.trailers().await.map_err(broken)?.unwrap_or_default())
                    .map(|()| None);
            };
            self.answers.flow_control().release_capacity(chunk.len()).map_err(broken)?;
            self.unread.extend_from_slice(&chunk);
        }
    }
}

fn frame(message: &impl Message) -> Bytes {
    let message = message.encode_to_vec();
    let mut frame = BytesMut::with_capacity(PREFIX_BYTES + message.len());
    frame.put_u8(0);
    frame.put_u32(message.len() as u32);
    frame.put_slice(&message);
    frame.freeze()
}

fn check_status(headers: &HeaderMap) -> Result<(), Status> {
    Status::from_header_map(headers).filter(|status| status.code() != Code::Ok).map_or(Ok(()), Err)
}

fn broken(error: impl ToString) -> Status {
    Status::unknown(error.to_string())
}

/// A put without options.
pub fn put(key: impl Into<String>, value: impl Into<Vec<u8>>) -> wire::PutRequest {
    wire::PutRequest { key: key.into().into(), value: value.into().into(), ..Default::default() }
}

/// A read of the latest keys from `key` up to `end`.
pub fn range(key: impl Into<String>, end: &'static str) -> wire::RangeRequest {
    wire::RangeRequest { key: key.into().into(), range_end: end.into(), ..Default::default() }
}

/// A transaction without compares.
pub fn txn(requests: impl IntoIterator<Item = wire::Request>) -> wire::TxnRequest {
    let success = requests.into_iter().map(|request| wire::RequestOp { request: Some(request) }).collect();
    wire::TxnRequest { success, ..Default::default() }
}

/// The request that begins a watch.
pub fn watch(request: wire::WatchCreateRequest) -> wire::WatchRequest {
    wire::WatchRequest { command: Some(wire::WatchCommand::Create(request)) }
}
