//! `pods/proxy`, `services/proxy` and `nodes/proxy`.

pub(crate) mod target;

use std::net::{IpAddr, SocketAddr};

use bytes::Bytes;
use coracle_api::headers::{drop_hop_headers, members};
use coracle_registry::outbound::{Destination, Trust};
use coracle_schema::{ApiError, Reason, Result};
use futures_util::FutureExt;
use http::{
    HeaderName, HeaderValue, Method, StatusCode, Uri,
    header::{HOST, LOCATION},
};
use http_body_util::{BodyExt, Limited};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use target::{Target, unreachable};

use crate::{
    pod::Pod,
    wire::{Request, Response, handshake},
};

const MAX_BODY_BYTES: usize = 32 * 1024 * 1024;
const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");
const FORWARDED_URI: HeaderName = HeaderName::from_static("x-forwarded-uri");
#[rustfmt::skip]
const NOT_IN_PATH: &AsciiSet = &CONTROLS
    .add(b' ').add(b'"').add(b'#').add(b'%').add(b'<').add(b'>').add(b'?').add(b'\\').add(b'^').add(b'`')
    .add(b'{').add(b'|').add(b'}');

pub(crate) async fn serve(target: Target, path: &str, mut http: Request) -> Result<Response> {
    let (uri, upgrade) = (http.uri().clone(), handshake::is_upgrade(&http).then(|| hyper::upgrade::on(&mut http)));
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    if path.is_empty() && upgrade.is_none() && matches!(*http.method(), Method::GET | Method::HEAD) {
        let mut response = handshake::bare(StatusCode::MOVED_PERMANENTLY);
        response.headers_mut().insert(LOCATION, header(&format!("{}/{query}", uri.path()))?);
        return Ok(response);
    }
    let destination = destination(&target, path, &query)?;
    let request = outbound(http, upgrade.is_some()).await?;
    let mut response = tokio::select! {
        response = target.pod.registry.client().send(&destination, request) => response.map_err(unreachable)?,
        () = target.pod.gone() => return Err(unreachable("the Pod is gone")),
    };
    match upgrade.filter(|_| response.status() == StatusCode::SWITCHING_PROTOCOLS) {
        Some(client) => drop(tokio::spawn(splice(target.pod, client, hyper::upgrade::on(&mut response)))),
        None => drop_hop_headers(response.headers_mut()),
    }
    let location = response.headers().get(LOCATION).and_then(|location| location.to_str().ok());
    if let Some(location) = location.and_then(|location| through_proxy(location, &uri, &destination.url)) {
        response.headers_mut().insert(LOCATION, header(&location)?);
    }
    let (head, body) = response.into_parts();
    let mut response = handshake::bare(head.status).map(|_| body.map_err(Into::into).boxed_unsync());
    *response.headers_mut() = head.headers;
    Ok(response)
}

/// The Pod's own address is only a label in the URL. What is dialled is the loopback address behind its port.
fn destination(Target { pod, port, is_https }: &Target, path: &str, query: &str) -> Result<Destination> {
    let host = SocketAddr::new(pod.ip().parse::<IpAddr>().map_err(unreachable)?, *port);
    let address = pod.address_behind(*port).map_err(|why| unreachable(format_args!("dial tcp {host}: {why}")))?;
    let (scheme, path) = (if *is_https { "https" } else { "http" }, path.strip_prefix('/').unwrap_or(path));
    let url = format!("{scheme}://{host}/{}{query}", utf8_percent_encode(path, NOT_IN_PATH));
    Ok(Destination { url: url.parse().map_err(ApiError::bad_request)?, via: Some(address), trust: Trust::Anyone })
}

async fn outbound(http: Request, is_upgrade: bool) -> Result<http::Request<Bytes>> {
    let (mut head, body) = http.into_parts();
    if !is_upgrade {
        drop_hop_headers(&mut head.headers);
    }
    // Every client is on this machine.
    let clients = members(&head.headers, FORWARDED_FOR).chain(["127.0.0.1"]).collect::<Vec<_>>().join(", ");
    head.headers.insert(FORWARDED_FOR, header(&clients)?);
    head.headers.insert(FORWARDED_URI, header(head.uri.path())?);
    if let Some(authority) = head.uri.authority() {
        head.headers.insert(HOST, header(authority.as_str())?);
    }
    // Unless it is boxed, the compiler cannot show that this future may be sent.
    let body = Limited::new(body, MAX_BODY_BYTES).collect().boxed().await.map_err(|error| {
        let why = format_args!("the body could not be read, or is longer than {MAX_BODY_BYTES} bytes: {error}");
        ApiError::new(Reason::RequestEntityTooLarge, why)
    })?;
    let mut request = http::Request::new(body.to_bytes());
    (*request.method_mut(), *request.headers_mut()) = (head.method, head.headers);
    Ok(request)
}

fn header(text: &str) -> Result<HeaderValue> {
    text.parse().map_err(ApiError::bad_request)
}

/// Where a redirect to the Pod itself leads through the proxy.
fn through_proxy(location: &str, asked: &Uri, backend: &Uri) -> Option<String> {
    let origin = format!("{}://{}", backend.scheme_str()?, backend.authority()?);
    let path = location.strip_prefix(&origin).unwrap_or(location);
    // The prefix is /api/v1/namespaces/NAMESPACE/RESOURCE/NAME/proxy.
    let prefix = asked.path().split('/').take(8).collect::<Vec<_>>().join("/");
    (path.starts_with('/') && !path.starts_with("//") && !path.starts_with(&prefix)).then(|| prefix + path)
}

async fn splice(pod: Pod, client: OnUpgrade, backend: OnUpgrade) -> hyper::Result<()> {
    let (mut client, mut backend) = (TokioIo::new(client.await?), TokioIo::new(backend.await?));
    tokio::select! {
        _ = tokio::io::copy_bidirectional(&mut client, &mut backend) => Ok(()),
        () = pod.gone() => Ok(()),
    }
}
