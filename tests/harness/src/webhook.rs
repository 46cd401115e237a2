//! An admission and conversion webhook on loopback, which answers as its scenario says and keeps what it is sent.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use http::{Request, Response};
use http_body_util::{BodyExt, Full};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::{net::TcpListener, runtime::Runtime};
use tokio_rustls::{TlsAcceptor, rustls};

/// The `response` to give at each path. At any other path there is never an answer.
pub type Responses = BTreeMap<String, Value>;

pub struct Webhook {
    /// Its `url` and its `ca` bundle.
    pub address: Value,
    calls: Receiver<Value>,
    _runtime: Runtime,
}

impl Webhook {
    pub fn start(responses: &Responses) -> Result<Self> {
        let (acceptor, ca_bundle) = self_signed_tls("127.0.0.1")?;
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_io().build()?;
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0"))?;
        let url = format!("https://{}", listener.local_addr()?);
        let (log, calls) = channel();
        runtime.spawn(serve(listener, acceptor, Arc::new(responses.clone()), log));
        Ok(Self { address: json!({"url": url, "ca": ca_bundle}), calls, _runtime: runtime })
    }

    /// The calls since this was last asked.
    pub fn calls(&self) -> Vec<Value> {
        self.calls.try_iter().collect()
    }
}

/// TLS for a test's own server, and the `caBundle` that trusts it.
pub fn self_signed_tls(host: &str) -> Result<(TlsAcceptor, String)> {
    let identity = rcgen::generate_simple_self_signed([host.into()])?;
    let key = identity.signing_key.serialize_der().try_into().map_err(anyhow::Error::msg)?;
    #[allow(deprecated, reason = "it is the provider that the servers have")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.der().clone()], key)?;
    Ok((Arc::new(config).into(), BASE64_STANDARD.encode(identity.cert.pem())))
}

async fn serve(listener: TcpListener, acceptor: TlsAcceptor, responses: Arc<Responses>, log: Sender<Value>) {
    while let Ok((socket, _)) = listener.accept().await {
        let Ok(stream) = acceptor.accept(socket).await else { continue };
        let (responses, log) = (responses.clone(), log.clone());
        let service = service_fn(move |request| answer(request, responses.clone(), log.clone()));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}

async fn answer(
    request: Request<Incoming>,
    responses: Arc<Responses>,
    log: Sender<Value>,
) -> Result<Response<Full<Bytes>>> {
    let (head, body) = request.into_parts();
    let mut review: Value = serde_json::from_slice(&body.collect().await?.to_bytes())?;
    let mut response = json!({"uid": review["request"]["uid"].take()});
    let [version, kind] = ["apiVersion", "kind"].map(|name| review[name].clone());
    let scripted = responses.get(head.uri.path());
    // How often an object is converted is a server's own affair, so those calls are not kept.
    if let Some(table) = scripted.and_then(|scripted| scripted.get("names")) {
        response["result"] = json!({"status": "Success"});
        response["convertedObjects"] = converted(&review["request"], table);
    } else {
        review["url"] = head.uri.to_string().into();
        log.send(review)?;
    }
    let Some(scripted) = scripted else { return std::future::pending().await };
    json_patch::merge(&mut response, scripted);
    if response["patch"].is_array() {
        response["patch"] = BASE64_STANDARD.encode(response["patch"].to_string()).into();
    }
    let review = json!({"apiVersion": version, "kind": kind, "response": response});
    Ok(Response::builder().header("content-type", "application/json").body(review.to_string().into())?)
}

/// `table` has, for each `apiVersion`, the names that the same fields of the spec have in it.
fn converted(request: &Value, table: &Value) -> Value {
    let wanted = &request["desiredAPIVersion"];
    let names = |api_version: &Value| -> Vec<String> {
        serde_json::from_value(table[api_version.as_str().unwrap_or_default()].clone()).unwrap_or_default()
    };
    let convert = |object: &Value| {
        let mut converted = object.clone();
        converted["apiVersion"] = wanted.clone();
        if let Some(Value::Object(spec)) = converted.get_mut("spec") {
            for (from, to) in names(&object["apiVersion"]).iter().zip(names(wanted)) {
                let moved = spec.remove(from);
                spec.extend(moved.map(|value| (to, value)));
            }
        }
        converted
    };
    request["objects"].as_array().into_iter().flatten().map(convert).collect()
}
