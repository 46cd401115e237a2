//! A blocking HTTPS client that sends exactly what it is given.

use std::collections::VecDeque;
use std::io::BufRead;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HOST};
use http::{HeaderMap, Request, StatusCode};
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use tokio_rustls::rustls::{ClientConfig, ConfigBuilder, RootCertStore, client::WantsClientCert, crypto};

use crate::read_yaml;

/// How long a silent server is given before it counts as hung.
pub const PATIENCE: Duration = Duration::from_secs(20);

/// Where a server listens, and how to be its administrator.
#[derive(Clone, Debug)]
pub struct Endpoint {
    /// `https://HOST:PORT`.
    pub url: String,
    /// The certificate authority that vouches for the server.
    pub ca_pem: String,
    /// An administrator's bearer token.
    pub token: String,
}

impl Endpoint {
    /// A kubeconfig for the administrator, in which this namespace is the default.
    pub fn kubeconfig(&self, namespace: &str) -> String {
        let cluster = json!({"server": self.url, "certificate-authority-data": BASE64_STANDARD.encode(&self.ca_pem)});
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin", "namespace": namespace}}],
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "admin", "user": {"token": self.token}}],
        });
        config.to_string()
    }

    /// Reads the first cluster and user of a kubeconfig.
    pub fn from_kubeconfig(path: &Path) -> Result<Self> {
        let config: Value = read_yaml(path)?;
        let text = |pointer| config.pointer(pointer).and_then(Value::as_str).with_context(|| format!("no {pointer}"));
        Ok(Self {
            url: text("/clusters/0/cluster/server")?.into(),
            ca_pem: String::from_utf8(
                BASE64_STANDARD.decode(text("/clusters/0/cluster/certificate-authority-data")?)?,
            )?,
            token: text("/users/0/user/token")?.into(),
        })
    }
}

/// Sends each request on a connection of its own, so that none depends on how another ended.
pub struct Client {
    endpoint: Endpoint,
    tls: TlsConnector,
    runtime: Arc<Runtime>,
    /// Where the connection waits between requests, if it is kept.
    kept: Option<Mutex<Option<Connection>>>,
}

type Connection = SendRequest<Full<Bytes>>;

impl Client {
    /// A client that trusts only the endpoint's authority.
    pub fn new(endpoint: &Endpoint) -> Result<Self> {
        Self::with_tls(endpoint, |config| Ok(config.with_no_client_auth()))
    }

    /// One that also shows a certificate.
    pub fn certified(endpoint: &Endpoint, certificate: &rcgen::Certificate, key: &rcgen::KeyPair) -> Result<Self> {
        let key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
        Self::with_tls(endpoint, |config| Ok(config.with_client_auth_cert(vec![certificate.der().clone()], key)?))
    }

    fn with_tls(
        endpoint: &Endpoint,
        finish: impl FnOnce(ConfigBuilder<ClientConfig, WantsClientCert>) -> Result<ClientConfig>,
    ) -> Result<Self> {
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_slice(endpoint.ca_pem.as_bytes())?)?;
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, which a loopback test does not need")]
        let provider = crypto::ring::default_provider();
        let config = ClientConfig::builder_with_provider(Arc::new(provider))
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots);
        let config = finish(config)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(Self { endpoint: endpoint.clone(), tls: Arc::new(config).into(), runtime: Arc::new(runtime), kept: None })
    }

    /// Keeps one connection instead, for many requests whose answers are each read to their end.
    pub fn keeping_alive(self) -> Self {
        Self { kept: Some(Mutex::default()), ..self }
    }

    /// The server that this client talks to.
    pub fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    /// Sends a request whose URI is a path, adding only `Host`, and returns once the headers are in.
    pub fn send(&self, request: Request<Vec<u8>>) -> Result<Reply> {
        let authority = self.endpoint.url.strip_prefix("https://").context("the server's URL is not https")?;
        let (host, _port) = authority.rsplit_once(':').context("the server's URL has no port")?;
        let mut request = request.map(|body| Full::new(Bytes::from(body)));
        request.headers_mut().insert(HOST, authority.parse()?);
        let mut kept = self.kept.as_ref().map(|kept| kept.lock().unwrap_or_else(PoisonError::into_inner));
        let response = patiently(&self.runtime, async {
            let mut connection = match kept.as_mut().and_then(|kept| kept.take()) {
                Some(connection) => connection,
                None => self.connect(authority, host).await?,
            };
            if connection.ready().await.is_err() {
                connection = self.connect(authority, host).await?;
            }
            let response = connection.send_request(request).await?;
            if let Some(kept) = &mut kept {
                **kept = Some(connection);
            }
            Ok(response)
        })?;
        let (head, body) = response.into_parts();
        Ok(Reply {
            status: head.status,
            headers: head.headers,
            body,
            unread: VecDeque::new(),
            runtime: self.runtime.clone(),
        })
    }

    async fn connect(&self, authority: &str, host: &str) -> Result<Connection> {
        let socket = TcpStream::connect(authority).await?;
        socket.set_nodelay(true)?;
        let stream = self.tls.connect(ServerName::try_from(host.to_owned())?, socket).await?;
        let (connection, driver) = handshake(TokioIo::new(stream)).await?;
        tokio::spawn(driver);
        Ok(connection)
    }

    /// Sends JSON as the administrator and returns the answer's body. Any status but 2xx is an error.
    pub fn call(&self, method: &str, path: &str, json: Option<&Value>) -> Result<Vec<u8>> {
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header(AUTHORIZATION, format!("Bearer {}", self.endpoint.token))
            .header(CONTENT_TYPE, "application/json")
            .body(json.map(serde_json::to_vec).transpose()?.unwrap_or_default())?;
        let mut reply = self.send(request)?;
        let body = reply.read_to_end()?;
        ensure!(reply.status.is_success(), "{method} {path}: {} {}", reply.status, String::from_utf8_lossy(&body));
        Ok(body)
    }

    /// Opens a watch as the administrator, to be read by [`Reply::next_line`].
    pub fn watch(&self, path: &str) -> Result<Reply> {
        self.watch_as(path, "application/json")
    }

    /// As [`watch`](Self::watch), for events in another form.
    pub fn watch_as(&self, path: &str, accept: &str) -> Result<Reply> {
        let request = Request::get(path).header(AUTHORIZATION, format!("Bearer {}", self.endpoint.token));
        let reply = self.send(request.header(ACCEPT, accept).body(Vec::new())?)?;
        ensure!(reply.status.is_success(), "GET {path}: {}", reply.status);
        Ok(reply)
    }

    /// Reads a path as the administrator.
    pub fn get(&self, path: &str) -> Result<Vec<u8>> {
        self.call("GET", path, None)
    }
}

/// An answer whose body may still be arriving.
pub struct Reply {
    /// The status code.
    pub status: StatusCode,
    /// The headers.
    pub headers: HeaderMap,
    body: Incoming,
    unread: VecDeque<u8>,
    runtime: Arc<Runtime>,
}

impl Reply {
    /// The `Content-Type` header, or nothing.
    pub fn content_type(&self) -> &str {
        self.headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    /// Waits for more of the body. `None` is its end.
    pub fn read(&mut self) -> Result<Option<Bytes>> {
        let frame = patiently(&self.runtime, async { Ok(self.body.frame().await.transpose()?) })?;
        Ok(frame.and_then(|frame| frame.into_data().ok()))
    }

    /// Waits for the body's next whole line. `None` is its end.
    pub fn next_line(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while self.unread.read_until(b'\n', &mut line).map(|_| !line.ends_with(b"\n"))? {
            let Some(chunk) = self.read()? else { return Ok(None) };
            self.unread.extend(&chunk[..]);
        }
        Ok(Some(line))
    }

    /// Waits for the rest of the body.
    pub fn read_to_end(&mut self) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        while let Some(chunk) = self.read()? {
            body.extend_from_slice(&chunk);
        }
        Ok(body)
    }
}

fn patiently<T>(runtime: &Runtime, work: impl Future<Output = Result<T>>) -> Result<T> {
    runtime
        .block_on(async { tokio::time::timeout(PATIENCE, work).await })
        .with_context(|| format!("the server sent nothing for {PATIENCE:?}"))?
}
