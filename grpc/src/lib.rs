//! The four shapes of gRPC method, each served by a function. Nothing is generated, and nothing here listens.

use bytes::Bytes;
use futures_util::Stream;
use http::{Request, Response, header::CONTENT_TYPE};
use http_body_util::{BodyExt, Full, combinators::UnsyncBoxBody};
use prost::Message;
use tonic::{Status, Streaming, server::Grpc};
use tonic_prost::ProstCodec;
use tower::service_fn;

/// The body of a call, or of its answer.
pub type Body = UnsyncBoxBody<Bytes, Box<dyn std::error::Error + Send + Sync>>;

/// The largest message that is read, in bytes. A call can carry another than the default as an extension.
#[derive(Clone, Copy, Debug)]
pub struct MessageLimit(pub usize);

impl Default for MessageLimit {
    /// As in gRPC's own libraries.
    fn default() -> Self {
        Self(4 << 20)
    }
}

/// Whether a request is a gRPC call.
pub fn is_call<B>(request: &Request<B>) -> bool {
    request.headers().get(CONTENT_TYPE).is_some_and(|media| media.as_bytes().starts_with(b"application/grpc"))
}

/// Serves a method that takes one message and answers with one.
pub async fn unary<In, Out, F>(request: Request<Body>, mut method: impl FnMut(In) -> F) -> Response<Body>
where
    In: Message + Default + 'static,
    Out: Message + 'static,
    F: Future<Output = Result<Out, Status>>,
{
    let service = service_fn(|call: tonic::Request<In>| answer(method(call.into_inner())));
    boxed(server(&request).unary(service, request).await)
}

/// Serves a method that takes a stream and answers with one message.
pub async fn client_stream<In, Out, F>(
    request: Request<Body>,
    mut method: impl FnMut(Streaming<In>) -> F,
) -> Response<Body>
where
    In: Message + Default + 'static,
    Out: Message + 'static,
    F: Future<Output = Result<Out, Status>>,
{
    let service = service_fn(|call: tonic::Request<Streaming<In>>| answer(method(call.into_inner())));
    boxed(server(&request).client_streaming(service, request).await)
}

/// Serves a method that takes one message and answers with a stream.
pub async fn server_stream<In, Out, S, F>(request: Request<Body>, mut method: impl FnMut(In) -> F) -> Response<Body>
where
    In: Message + Default + 'static,
    Out: Message + 'static,
    S: Stream<Item = Result<Out, Status>> + Send + 'static,
    F: Future<Output = Result<S, Status>>,
{
    let service = service_fn(|call: tonic::Request<In>| answer(method(call.into_inner())));
    boxed(server(&request).server_streaming(service, request).await)
}

/// Serves a method that takes a stream and answers with one.
pub async fn both_streams<In, Out, S>(
    request: Request<Body>,
    mut method: impl FnMut(Streaming<In>) -> S + Send,
) -> Response<Body>
where
    In: Message + Default + 'static,
    Out: Message + 'static,
    S: Stream<Item = Result<Out, Status>> + Send + 'static,
{
    let service =
        service_fn(|call: tonic::Request<Streaming<In>>| answer(std::future::ready(Ok(method(call.into_inner())))));
    boxed(server(&request).streaming(service, request).await)
}

/// Answers a call with the empty message, without reading it.
pub async fn empty_answer() -> Response<Body> {
    const EMPTY_FRAME: &[u8] = &[0; 5];
    let call = Request::new(Full::from(EMPTY_FRAME).map_err(Into::into).boxed_unsync());
    unary(call, |()| std::future::ready(Ok(()))).await
}

/// Fails a call without reading it.
pub fn refusal(status: Status) -> Response<Body> {
    boxed(status.into_http())
}

/// The answer to a path that names no method.
pub fn unknown_method(path: &str) -> Response<Body> {
    refusal(Status::unimplemented(format!("unknown method {path}")))
}

fn server<In: Message + Default + 'static, Out: Message + 'static>(
    request: &Request<Body>,
) -> Grpc<ProstCodec<Out, In>> {
    let MessageLimit(limit) = request.extensions().get().copied().unwrap_or_default();
    Grpc::new(ProstCodec::new()).max_decoding_message_size(limit)
}

async fn answer<T>(outcome: impl Future<Output = Result<T, Status>>) -> Result<tonic::Response<T>, Status> {
    outcome.await.map(tonic::Response::new)
}

fn boxed(response: Response<tonic::body::Body>) -> Response<Body> {
    response.map(|body| body.map_err(Into::into).boxed_unsync())
}
