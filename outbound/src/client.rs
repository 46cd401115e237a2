//! Sending requests, over connections that are kept for the next one.

use std::{collections::HashMap, net::SocketAddr, time::Duration};

use bytes::Bytes;
use http::{
    HeaderValue, Method, Request, Response, Uri,
    header::{ACCEPT, CONTENT_TYPE},
};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::Incoming;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{self, connect::HttpConnector},
    rt::{TokioExecutor, TokioIo},
};
use parking_lot::Mutex;
use tokio::net::TcpStream;
use tower::{BoxError, ServiceExt, service_fn, util::BoxCloneSyncService};

use crate::{Destination, Error, Trust};

/// Twice the largest request, since a webhook's patch comes in base64.
const MAX_ANSWER_BYTES: usize = 6 * 1024 * 1024;
/// Each rotation of a certificate leaves a pool behind.
const MAX_POOLS: usize = 256;
const MAX_IDLE_CONNECTIONS: usize = 32;

type Dialer = BoxCloneSyncService<Uri, TokioIo<TcpStream>, BoxError>;
type Pool = legacy::Client<HttpsConnector<Dialer>, Full<Bytes>>;

/// One cluster's outgoing connections. It costs nothing until it is used.
#[derive(Default)]
pub struct Client {
    /// A connection serves only requests that would have dialled and verified it in the same way.
    pools: Mutex<HashMap<(Option<SocketAddr>, Trust), Pool>>,
}

impl Client {
    /// Posts JSON and reads the whole answer, whatever its status, within a span of real time.
    pub async fn post_json(
        &self,
        destination: &Destination,
        body: impl Into<Bytes>,
        timeout: Duration,
    ) -> Result<Response<Bytes>, Error> {
        const JSON: HeaderValue = HeaderValue::from_static("application/json");
        let mut request = Request::new(body.into());
        *request.method_mut() = Method::POST;
        request.headers_mut().extend([(CONTENT_TYPE, JSON), (ACCEPT, JSON)]);
        let exchange = async {
            let (head, body) = self.send(destination, request).await?.into_parts();
            match Limited::new(body, MAX_ANSWER_BYTES).collect().await {
                Ok(body) => Ok(Response::from_parts(head, body.to_bytes())),
                Err(error) if error.is::<LengthLimitError>() => Err(Error::TooLong(MAX_ANSWER_BYTES)),
                Err(error) => Err(Error::transport(&*error)),
            }
        };
        tokio::time::timeout(timeout, exchange).await.unwrap_or(Err(Error::Timeout(timeout)))
    }

    /// Sends a request to the destination's URL, and gives the answer as a stream. The caller bounds the wait.
    pub async fn send(
        &self,
        destination: &Destination,
        mut request: Request<Bytes>,
    ) -> Result<Response<Incoming>, Error> {
        request.uri_mut().clone_from(&destination.url);
        self.pool(destination)?.request(request.map(Full::new)).await.map_err(|error| Error::transport(&error))
    }

    fn pool(&self, destination: &Destination) -> Result<Pool, Error> {
        let key = (destination.via, destination.trust.clone());
        let mut pools = self.pools.lock();
        if let Some(pool) = pools.get(&key) {
            return Ok(pool.clone());
        }
        let connector = HttpsConnectorBuilder::new()
            .with_tls_config(destination.trust.tls_config()?)
            .https_or_http()
            .enable_all_versions()
            .wrap_connector(dialer(destination.via));
        let pool =
            legacy::Client::builder(TokioExecutor::new()).pool_max_idle_per_host(MAX_IDLE_CONNECTIONS).build(connector);
        if pools.len() == MAX_POOLS {
            pools.clear();
        }
        pools.insert(key, pool.clone());
        Ok(pool)
    }
}

fn dialer(via: Option<SocketAddr>) -> Dialer {
    let Some(address) = via else {
        let mut by_name = HttpConnector::new();
        by_name.enforce_http(false);
        by_name.set_nodelay(true);
        return Dialer::new(by_name.map_err(BoxError::from));
    };
    Dialer::new(service_fn(move |_| async move {
        let socket = TcpStream::connect(address).await.map_err(|error| format!("dial tcp {address}: {error}"))?;
        socket.set_nodelay(true)?;
        Ok(TokioIo::new(socket))
    }))
}
