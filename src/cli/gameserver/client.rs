//! A client of a running Coracle, from its kubeconfig.

use std::{
    env, fs,
    net::IpAddr,
    path::{Path, PathBuf},
};

use axum::body::Body;
use base64::{Engine, prelude::BASE64_STANDARD};
use coracle_outbound::Trust;
use coracle_schema::{Object, Tree, codec::yaml, names::dns_label};
use http::{
    HeaderValue, Method, Request, Response, Uri, Version,
    header::{AUTHORIZATION, CONTENT_TYPE},
};
use http_body_util::BodyExt;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{self, connect::HttpConnector},
    rt::TokioExecutor,
};
use serde_json::Value;

use super::Result;

const DEFAULT_KUBECONFIG: &str = ".coracle/kubeconfig";
/// The server's longest, so that a watch ends only with the server.
const WATCH_SECONDS: u32 = 365 * 24 * 3600;

type Pool = legacy::Client<HttpsConnector<HttpConnector>, Body>;

pub struct Client {
    url: String,
    authorization: HeaderValue,
    namespace: String,
    /// An upgrade needs HTTP/1.1, and gRPC needs HTTP/2.
    http1: Pool,
    http2: Pool,
}

impl Client {
    /// Connects, and makes sure that this is a Coracle and not some real cluster that `$KUBECONFIG` names.
    pub async fn connect(kubeconfig: Option<PathBuf>, namespace: Option<String>) -> Result<Self> {
        let from_environment = || env::split_paths(&env::var_os("KUBECONFIG")?).find(|path| path != Path::new(""));
        let path = kubeconfig.or_else(from_environment).unwrap_or(DEFAULT_KUBECONFIG.into());
        let client = Self::from_kubeconfig(&path, namespace).map_err(|error| {
            format!("{}: {error}; name the kubeconfig of a running `coracle serve`", path.display())
        })?;
        let discovery = client.get("/apis/agones.dev/v1").await;
        let discovery = discovery.map_err(|error| format!("cannot find Agones at {}: {error}", client.url))?;
        if !discovery.items("resources").iter().any(|resource| resource.text("name") == "gameservers/sdk") {
            return Err(format!("{} is not a Coracle that runs the agones controller", client.url).into());
        }
        Ok(client)
    }

    fn from_kubeconfig(path: &Path, namespace: Option<String>) -> Result<Self> {
        let config = yaml::parse(&fs::read(path)?).map_err(|error| error.to_string())?;
        let entry = |kind: &str, name: &str| {
            let found = config.items(&format!("{kind}s")).iter().find(|entry| entry.text("name") == name);
            found.map(|entry| entry.at(kind)).ok_or_else(|| format!("it has no {kind} {name:?}"))
        };
        let context = entry("context", config.text("current-context"))?;
        let (cluster, user) = (entry("cluster", context.text("cluster"))?, entry("user", context.text("user"))?);
        let url = cluster.text("server").trim_end_matches('/');
        let host = url.parse::<Uri>()?.host().unwrap_or_default().trim_matches(['[', ']']).to_owned();
        if host != "localhost" && !host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback()) {
            return Err(format!("its server {url} is not on this machine").into());
        }
        let in_context = Some(context.text("namespace")).filter(|namespace| !namespace.is_empty());
        let namespace = namespace.unwrap_or_else(|| in_context.unwrap_or("default").into());
        if !dns_label(&namespace).is_empty() {
            return Err(format!("{namespace:?} is not the name of a namespace").into());
        }

        let tls = Trust::of_bundle(BASE64_STANDARD.decode(cluster.text("certificate-authority-data"))?).tls_config()?;
        let connector = || HttpsConnectorBuilder::new().with_tls_config(tls.clone()).https_only();
        let mut tcp = HttpConnector::new();
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        let mut pools = legacy::Client::builder(TokioExecutor::new());
        Ok(Self {
            url: url.into(),
            authorization: format!("Bearer {}", user.text("token")).parse()?,
            namespace,
            http1: pools.build(connector().enable_http1().wrap_connector(tcp.clone())),
            http2: pools.http2_only(true).build(connector().enable_http2().wrap_connector(tcp)),
        })
    }

    /// The path of something of Agones' in the namespace, such as `fleets/arena`.
    pub fn agones_path(&self, rest: &str) -> String {
        format!("/apis/agones.dev/v1/namespaces/{}/{rest}", self.namespace)
    }

    pub fn pod_status_path(&self, name: &str) -> String {
        format!("/api/v1/namespaces/{}/pods/{name}/status", self.namespace)
    }

    /// Sends a request to a path, in the request's own version of HTTP.
    pub async fn send(&self, path: &str, mut request: Request<Body>) -> Result<Response<Body>> {
        *request.uri_mut() = format!("{}{path}", self.url).parse()?;
        request.headers_mut().insert(AUTHORIZATION, self.authorization.clone());
        let pool = if request.version() == Version::HTTP_2 { &self.http2 } else { &self.http1 };
        let response = pool.request(request).await.map_err(|error| coracle_outbound::Error::transport(&error))?;
        Ok(response.map(Body::new))
    }

    pub async fn get(&self, path: &str) -> Result<Value> {
        json(self.call(Method::GET, path, Body::empty()).await?).await
    }

    pub async fn patch(&self, path: &str, merge_patch: &Value) -> Result<Value> {
        json(self.call(Method::PATCH, path, merge_patch.to_string().into()).await?).await
    }

    /// Watches the GameServers that a query selects, from those that exist on.
    pub async fn watch(&self, query: &str) -> Result<Watch> {
        let path = self.agones_path(&format!("gameservers?watch=true&timeoutSeconds={WATCH_SECONDS}&{query}"));
        Ok(Watch { body: self.call(Method::GET, &path, Body::empty()).await?, unread: Vec::new() })
    }

    /// The body of a success. A refusal is an error with the server's message.
    async fn call(&self, method: Method, path: &str, body: Body) -> Result<Body> {
        let request = Request::builder().method(method).header(CONTENT_TYPE, "application/merge-patch+json");
        let (head, body) = self.send(path, request.body(body)?).await?.into_parts();
        if head.status.is_success() {
            return Ok(body);
        }
        Err(json(body).await.map_or(head.status.to_string(), |status| status.text("message").into()).into())
    }
}

async fn json(body: Body) -> Result<Value> {
    Ok(serde_json::from_slice(&body.collect().await?.to_bytes())?)
}

pub struct Watch {
    body: Body,
    unread: Vec<u8>,
}

impl Watch {
    /// The next version of an object, and whether it is the last. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Result<(Object, bool)> {
        loop {
            if let Some(end) = self.unread.iter().position(|byte| *byte == b'\n') {
                let mut event: Value = serde_json::from_slice(self.unread.drain(..=end).as_slice())?;
                let object = Object::from(event.remove("object").unwrap_or_default());
                return match event.text("type") {
                    "ERROR" => Err(object.text("message").into()),
                    kind => Ok((object, kind == "DELETED")),
                };
            }
            let frame = self.body.frame().await.and_then(|frame| frame.ok()).ok_or("the cluster has stopped")?;
            self.unread.extend(frame.into_data().unwrap_or_default());
        }
    }
}
