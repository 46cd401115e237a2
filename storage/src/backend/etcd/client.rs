//! One gRPC connection to one member of etcd.

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, stream};
use http::Uri;
use http::uri::PathAndQuery;
use hyper::client::conn::http2::{Builder, SendRequest};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use prost::Message;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::ClientConfig;
use tokio_rustls::rustls::pki_types::ServerName;
use tonic::body::Body;
use tonic::client::Grpc;
use tonic::metadata::MetadataValue;
use tonic::{Code, Status, Streaming};
use tonic_prost::ProstCodec;

use super::ConnectError;
use crate::Error;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// A member that takes longer over one call is given up for the next.
const CALL_TIMEOUT: Duration = Duration::from_secs(5);
/// By default etcd hangs up on a client that pings more often than every 5 seconds.
const PING_INTERVAL: Duration = Duration::from_secs(10);
/// The connection's window is the larger, so that a watch which is not being read holds up no call.
const STREAM_WINDOW: u32 = 4 << 20;
const CONNECTION_WINDOW: u32 = 32 << 20;

type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// Where a member listens.
#[derive(Clone)]
pub(super) struct Member {
    url: Uri,
    tls: Option<TlsConnector>,
}

impl Member {
    pub(super) fn new(text: &str, tls: Option<&Arc<ClientConfig>>) -> Result<Self, ConnectError> {
        let invalid = || ConnectError::Url(text.into());
        let url = text.parse::<Uri>().ok().filter(|url| url.port().is_some() && url.path() == "/");
        let url = url.ok_or_else(invalid)?;
        let tls = match (url.scheme_str(), tls) {
            (Some("http"), _) => None,
            (Some("https"), Some(tls)) => {
                let mut config = ClientConfig::clone(tls);
                config.alpn_protocols = vec![b"h2".into()];
                Some(Arc::new(config).into())
            }
            _ => return Err(invalid()),
        };
        Ok(Self { url, tls })
    }

    pub(super) async fn connect(&self) -> Result<Client, Error> {
        let dialled = tokio::time::timeout(CONNECT_TIMEOUT, self.dial()).await;
        let dialled = dialled.unwrap_or_else(|_| Err(format!("no connection within {CONNECT_TIMEOUT:?}").into()));
        let sender = dialled.map_err(|error| self.failure(&root_cause(&*error)))?;
        Ok(Client { member: self.clone(), sender, broken: watch::Sender::new(false) })
    }

    async fn dial(&self) -> Result<SendRequest<Body>, BoxError> {
        let host = self.url.host().unwrap_or_default().trim_matches(['[', ']']);
        let socket = TcpStream::connect((host, self.url.port_u16().unwrap_or_default())).await?;
        socket.set_nodelay(true)?;
        match &self.tls {
            Some(tls) => handshake(tls.connect(ServerName::try_from(host.to_owned())?, socket).await?).await,
            None => handshake(socket).await,
        }
    }

    fn failure(&self, why: &str) -> Error {
        let (host, port) = (self.url.host().unwrap_or_default(), self.url.port_u16().unwrap_or_default());
        Error::Unavailable { reason: format!("etcd at {host}:{port}: {why}") }
    }
}

async fn handshake(io: impl AsyncRead + AsyncWrite + Send + Unpin + 'static) -> Result<SendRequest<Body>, BoxError> {
    let mut builder = Builder::new(TokioExecutor::new());
    builder.timer(TokioTimer::new()).keep_alive_interval(PING_INTERVAL).keep_alive_timeout(CALL_TIMEOUT);
    builder.initial_stream_window_size(STREAM_WINDOW).initial_connection_window_size(CONNECTION_WINDOW);
    let (sender, connection) = builder.handshake(TokioIo::new(io)).await?;
    // It ends with the client, and each call reports a failure for itself.
    tokio::spawn(connection);
    Ok(sender)
}

/// A connection. A call fails as [`Error::Refused`] if etcd has answered no, and as [`Error::Unavailable`] if its
/// outcome is unknown, which also breaks the connection.
pub(super) struct Client {
    member: Member,
    sender: SendRequest<Body>,
    broken: watch::Sender<bool>,
}

impl Client {
    pub(super) async fn call<In, Out>(&self, path: &'static str, message: In) -> Result<Out, Error>
    where
        In: Message + 'static,
        Out: Message + Default + 'static,
    {
        let mut grpc = self.grpc();
        self.answer(grpc.unary(request(message), PathAndQuery::from_static(path), ProstCodec::default())).await
    }

    /// Opens a stream with one message, and gives the first answer and the rest.
    pub(super) async fn open<In, Out>(&self, path: &'static str, message: In) -> Result<(Out, Streaming<Out>), Error>
    where
        In: Message + 'static,
        Out: Message + Default + 'static,
    {
        // etcd ends a stream once the client has ended its half.
        let messages = stream::iter([message]).chain(stream::pending());
        let mut grpc = self.grpc();
        let opened = async {
            let opening = grpc.streaming(request(messages), PathAndQuery::from_static(path), ProstCodec::default());
            let mut answers = opening.await?.into_inner();
            Ok(tonic::Response::new((next_of(&mut answers).await?, answers)))
        };
        self.answer(opened).await
    }

    /// Waits, for however long, for a stream's next message.
    pub(super) async fn next<Out>(&self, answers: &mut Streaming<Out>) -> Result<Out, Error> {
        next_of(answers).await.map_err(|status| self.give_up(&describe(&status)))
    }

    /// Marks the connection as broken.
    pub(super) fn give_up(&self, why: &str) -> Error {
        self.broken.send_replace(true);
        self.member.failure(why)
    }

    pub(super) fn is_broken(&self) -> bool {
        *self.broken.borrow()
    }

    pub(super) async fn broken(&self) {
        _ = self.broken.subscribe().wait_for(|broken| *broken).await;
    }

    async fn answer<T>(&self, call: impl Future<Output = Result<tonic::Response<T>, Status>>) -> Result<T, Error> {
        match tokio::time::timeout(CALL_TIMEOUT, call).await {
            Ok(Ok(response)) => Ok(response.into_inner()),
            Ok(Err(status)) if is_refusal(&status) => Err(Error::Refused { reason: status.message().into() }),
            Ok(Err(status)) => Err(self.give_up(&describe(&status))),
            Err(_) => Err(self.give_up(&format!("no answer within {CALL_TIMEOUT:?}"))),
        }
    }

    fn grpc(&self) -> Grpc<Transport> {
        Grpc::with_origin(Transport(self.sender.clone()), self.member.url.clone()).max_decoding_message_size(usize::MAX)
    }
}

struct Transport(SendRequest<Body>);

impl tower::Service<http::Request<Body>> for Transport {
    type Response = http::Response<hyper::body::Incoming>;
    type Error = hyper::Error;
    type Future = BoxFuture<'static, hyper::Result<Self::Response>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<hyper::Result<()>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        Box::pin(self.0.send_request(request))
    }
}

/// A member that is cut off from the others then fails the call, where it would otherwise wait or fall behind.
fn request<T>(message: T) -> tonic::Request<T> {
    let mut request = tonic::Request::new(message);
    request.metadata_mut().insert("hasleader", MetadataValue::from_static("true"));
    request
}

async fn next_of<T>(answers: &mut Streaming<T>) -> Result<T, Status> {
    answers.message().await?.ok_or_else(|| Status::unavailable("the stream ended"))
}

/// Whether etcd itself has said that it did nothing.
fn is_refusal(status: &Status) -> bool {
    use Code::{FailedPrecondition, InvalidArgument, NotFound, OutOfRange, PermissionDenied, ResourceExhausted};
    let is_from_etcd = std::error::Error::source(status).is_none();
    is_from_etcd
        && matches!(
            status.code(),
            InvalidArgument | NotFound | OutOfRange | PermissionDenied | ResourceExhausted | FailedPrecondition
        )
}

fn describe(status: &Status) -> String {
    std::error::Error::source(status).map_or_else(|| status.message().into(), root_cause)
}

fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
