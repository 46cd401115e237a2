//! CustomResourceDefinitions: what a recording cannot show, such as a restart or a conversion webhook.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use coracle::{Cluster, Controllers};
use http_body_util::BodyExt;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_rustls::{TlsAcceptor, rustls};

use crate::support::{Test, refusal};

const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const V1: &str = "/apis/example.com/v1/hats";
const V2: &str = "/apis/example.com/v2/hats";

/// A hat has a `color` in v1, which is stored, and a `colour` in v2.
fn hats(conversion: Value) -> Value {
    let version = |name, field: &str| {
        let schema = json!({"type": "object", "properties": {field: {"type": "string"}}});
        json!({"name": name, "served": true, "storage": name == "v1", "schema": {"openAPIV3Schema": schema}})
    };
    json!({
        "metadata": {"name": "hats.example.com"},
        "spec": {
            "group": "example.com", "scope": "Cluster", "names": {"kind": "Hat", "plural": "hats"},
            "versions": [version("v1", "color"), version("v2", "colour")], "conversion": conversion,
        },
    })
}

fn hat(name: &str) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Hat", "metadata": {"name": name}, "color": "red"})
}

fn by_webhook(client_config: Value) -> Value {
    json!({"strategy": "Webhook", "webhook": {"clientConfig": client_config, "conversionReviewVersions": ["v1"]}})
}

/// Converts hats, but renames one that is called `odd`.
fn answer(review: &Value) -> Value {
    let request = &review["request"];
    let mut hats = request["objects"].clone();
    for hat in hats.as_array_mut().into_iter().flatten() {
        let (from, to) = if hat["color"].is_string() { ("color", "colour") } else { ("colour", "color") };
        hat[to] = hat[from].clone();
        hat["apiVersion"] = request["desiredAPIVersion"].clone();
        if hat["metadata"]["name"] == "odd" {
            hat["metadata"]["name"] = "even".into();
        }
    }
    let response = json!({"uid": request["uid"], "result": {"status": "Success"}, "convertedObjects": hats});
    json!({"apiVersion": review["apiVersion"], "kind": "ConversionReview", "response": response})
}

/// Serves [`answer`], and gives its `clientConfig`.
async fn webhook(calls: Arc<AtomicUsize>) -> Result<Value> {
    let pair = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
    #[allow(deprecated, reason = "it is the provider that the cluster has")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let key = pair.signing_key.serialize_der().try_into().map_err(anyhow::Error::msg)?;
    let config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![pair.cert.der().clone()], key)?;
    let (acceptor, listener) = (TlsAcceptor::from(Arc::new(config)), TcpListener::bind("127.0.0.1:0").await?);
    let url = format!("https://{}/convert", listener.local_addr()?);
    let service = service_fn(move |request: http::Request<Incoming>| {
        calls.fetch_add(1, Ordering::Relaxed);
        async {
            let review = serde_json::from_slice(&request.into_body().collect().await?.to_bytes())?;
            anyhow::Ok(http::Response::new(answer(&review).to_string()))
        }
    });
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await
            && let Ok(stream) = acceptor.accept(socket).await
        {
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service.clone()));
        }
    });
    Ok(json!({"url": url, "caBundle": BASE64_STANDARD.encode(pair.cert.pem())}))
}

async fn bare() -> Result<Test> {
    Test::start(Cluster::builder().controllers(Controllers::None)).await
}

#[tokio::test]
async fn a_webhook_converts_once_for_all_readers() -> Result<()> {
    let (test, calls) = (bare().await?, Arc::default());
    test.post(DEFINITIONS, &hats(by_webhook(webhook(Arc::clone(&calls)).await?))).await?;
    let watches = [test.watch(V2).await?, test.watch(V2).await?];
    test.post(V1, &hat("a")).await?;
    for mut watch in watches {
        assert_eq!(watch.next().await?.1["colour"], "red");
    }
    assert_eq!(test.get(V2).await?["items"][0].get("color"), None);
    assert_eq!(calls.load(Ordering::Relaxed), 1);

    assert_eq!(test.patch(&format!("{V2}/a"), &json!({"colour": "blue"})).await?["colour"], "blue");
    assert_eq!(test.get(&format!("{V1}/a")).await?["color"], "blue");

    test.post(V1, &hat("odd")).await?;
    let error = test.get(&format!("{V2}/odd")).await.err().map(|error| error.to_string()).unwrap_or_default();
    assert!(error.contains("must have the same name: odd != even"), "{error}");
    Ok(())
}

#[tokio::test]
async fn a_webhook_behind_an_unmapped_service_says_how_to_map_it() -> Result<()> {
    let test = bare().await?;
    test.post(DEFINITIONS, &hats(by_webhook(json!({"service": {"namespace": "default", "name": "hook"}})))).await?;
    test.post(V1, &hat("a")).await?;
    let error = test.get(V2).await.err().map(|error| error.to_string()).unwrap_or_default();
    assert!(error.contains("--map-service default/hook="), "{error}");
    Ok(())
}

#[tokio::test]
async fn a_definition_is_served_after_a_restart() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let test = Test::start(Cluster::builder().data_dir(folder.path())).await?;
    test.post(DEFINITIONS, &hats(Value::Null)).await?;
    test.post(V1, &hat("a")).await?;
    test.cluster.close().await;

    let test = Test::start(Cluster::builder().data_dir(folder.path())).await?;
    assert_eq!(test.get(&format!("{V1}/a")).await?["color"], "red");
    Ok(())
}

#[tokio::test]
async fn a_built_in_kind_has_a_definition_that_can_be_replaced() -> Result<()> {
    const GAME_SERVERS: &str = "/apis/agones.dev/v1/gameservers";
    let (test, path) = (bare().await?, format!("{DEFINITIONS}/gameservers.agones.dev"));
    let shown = test.get(&path).await?;
    assert_eq!(shown["status"]["conditions"][1]["reason"], "InitialNamesAccepted");

    let mut own = json!({"metadata": {"name": "gameservers.agones.dev"}, "spec": shown["spec"]});
    own["spec"]["names"]["listKind"] = "Lobby".into();
    test.post(DEFINITIONS, &own).await?;
    assert_eq!(test.get(GAME_SERVERS).await?["kind"], "Lobby");
    assert_eq!(refusal(test.post(DEFINITIONS, &own).await), Some(409));

    let mut changes = test.watch(&format!("{DEFINITIONS}?fieldSelector=metadata.name=gameservers.agones.dev")).await?;
    test.delete(&path).await?;
    while changes.next().await?.0 != "DELETED" {}
    assert_eq!(refusal(test.get(&path).await), Some(404));
    assert_eq!(test.get(GAME_SERVERS).await?["kind"], "GameServerList");
    Ok(())
}
