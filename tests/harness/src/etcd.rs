//! An etcd, real or Coracle's, and a plain client for its calls.

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
pub use coracle_storage::etcd::wire;
use http::uri::PathAndQuery;
use hyper::client::conn::http2::{SendRequest, handshake};
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::Message;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tonic::body::Body;
use tonic::client::{Grpc, GrpcService};
pub use tonic::{Code, Status};
use tonic_prost::ProstCodec;

use crate::Daemon;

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
        etcd.args(["listen", "advertise"].map(|flag| format!("--{flag}-client-urls=http://{address}")));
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

/// One connection, which clones share. It never retries.
#[derive(Clone)]
pub struct Client(SendRequest<Body>);

impl Client {
    /// Speaks HTTP/2 over a socket, or over TLS.
    pub async fn over(io: impl AsyncRead + AsyncWrite + Send + Unpin + 'static) -> Result<Self> {
        let (sender, connection) = handshake(TokioExecutor::new(), TokioIo::new(io)).await?;
        tokio::spawn(connection);
        Ok(Self(sender))
    }

    /// Calls a method of [`wire::path`].
    pub async fn call<Out: Message + Default + 'static>(
        &self,
        path: &'static str,
        request: impl Message + 'static,
    ) -> Result<Out, Status> {
        let (request, path) = (tonic::Request::new(request), PathAndQuery::from_static(path));
        Ok(self.grpc().unary(request, path, ProstCodec::default()).await?.into_inner())
    }

    /// Opens a stream with its first request.
    pub async fn open<In: Message + 'static, Out: Message + Default + 'static>(
        &self,
        path: &'static str,
        first: In,
    ) -> Result<Stream<In, Out>> {
        let (requests, mut queue) = mpsc::unbounded_channel();
        requests.send(first).ok().context("the stream ended")?;
        let body = tonic::Request::new(futures_util::stream::poll_fn(move |context| queue.poll_recv(context)));
        let answers = self.grpc().streaming(body, PathAndQuery::from_static(path), ProstCodec::default()).await?;
        Ok(Stream { requests, answers: answers.into_inner() })
    }

    fn grpc(&self) -> Grpc<impl GrpcService<Body, ResponseBody = hyper::body::Incoming, Future: Send> + use<>> {
        let mut sender = self.0.clone();
        let transport = tower::service_fn(move |request| sender.send_request(request));
        Grpc::with_origin(transport, http::Uri::from_static("http://localhost")).max_decoding_message_size(usize::MAX)
    }
}

/// An open stream of requests and answers.
pub struct Stream<In, Out> {
    requests: mpsc::UnboundedSender<In>,
    answers: tonic::Streaming<Out>,
}

impl<In, Out> Stream<In, Out> {
    /// Queues a request.
    pub fn send(&self, request: In) -> Result<()> {
        self.requests.send(request).ok().context("the stream ended")
    }

    /// Waits for the next answer.
    pub async fn next(&mut self) -> Result<Out> {
        self.answers.message().await?.context("the stream ended")
    }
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
