//! HTTP on one connection, and how long its client may keep the server waiting.

use std::{
    convert::Infallible,
    pin::pin,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use axum::{body::Body, response::Response};
use futures_util::{FutureExt, future::BoxFuture};
use http::Request;
use hyper::{body::Incoming, service::service_fn};
use hyper_util::{
    rt::{TokioExecutor, TokioIo, TokioTimer},
    server::conn::auto,
};
use tokio::io::{AsyncRead, AsyncWrite};

/// Go clients put all their watches on one connection.
const MAX_STREAMS: u32 = 1000;
const MAX_HEAD_BYTES: u32 = 400 * 1024;
/// How long the head of a request may take. Go clients give up an idle connection after as long.
const PATIENCE: Duration = Duration::from_secs(90);

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send> Stream for S {}

type Handler<'a> = &'a (dyn Fn(Request<Body>) -> BoxFuture<'static, Response> + Sync);

/// Answers the requests on one connection until it ends.
pub(super) async fn converse<F: Future<Output = Response> + Send + 'static>(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    handle: impl Fn(Request<Body>) -> F + Sync,
) {
    converse_within(PATIENCE, Box::new(stream), &|request| handle(request).boxed()).await;
}

/// It is not generic, since each copy of hyper's server adds 300 kB to the binary.
fn converse_within(patience: Duration, stream: Box<dyn Stream>, handle: Handler<'_>) -> BoxFuture<'_, ()> {
    Box::pin(async move {
        let has_asked = AtomicBool::new(false);
        let service = service_fn(|request: Request<Incoming>| {
            has_asked.store(true, Relaxed);
            let answer = handle(request.map(Body::new));
            async { Ok::<_, Infallible>(answer.await) }
        });
        let mut protocols = auto::Builder::new(TokioExecutor::new());
        protocols.http1().timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(MAX_HEAD_BYTES as usize);
        protocols.http2().max_concurrent_streams(MAX_STREAMS).max_header_list_size(MAX_HEAD_BYTES);
        let mut connection = pin!(protocols.serve_connection_with_upgrades(TokioIo::new(stream), service));
        // hyper's own limit begins only once it knows the protocol, and HTTP/2 has none.
        if tokio::time::timeout(patience, &mut connection).await.is_err() && has_asked.load(Relaxed) {
            // A client that goes away is no fault of the server's.
            _ = connection.await;
        }
    })
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    #[tokio::test]
    async fn a_client_that_stalls_is_dropped() -> std::io::Result<()> {
        let cases = [
            ("", 0),
            ("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 0),
            ("GET / HTTP/1.1\r\nHost: a", 0),
            ("GET / HTTP/1.1\r\nHost: a\r\n\r\nGET / HT", 1),
        ];
        for (sent, answers) in cases {
            let (mut near, far) = tokio::io::duplex(1024);
            near.write_all(sent.as_bytes()).await?;
            converse_within(Duration::from_millis(20), Box::new(far), &|_| async { Response::default() }.boxed()).await;
            let mut heard = Vec::new();
            near.read_to_end(&mut heard).await?;
            assert_eq!(String::from_utf8_lossy(&heard).matches("200 OK").count(), answers, "after {sent:?}");
        }
        Ok(())
    }
}
