//! An APIService, with a server of the test's own behind it.

use std::convert::Infallible;

use anyhow::Result;
use coracle::{Cluster, Controllers};
use coracle_harness::self_signed_tls;
use http::{Request, Response};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use kube::Discovery;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::support::{Test, refusal};

pub const API_SERVICES: &str = "/apis/apiregistration.k8s.io/v1/apiservices";
pub const SERVICES: &str = "/api/v1/namespaces/default/services";
const GAUGES: &str = "/apis/meters.example.com/v1/gauges?limit=1";

/// Starts the server of a Service, and returns its address and its `caBundle`.
pub async fn serve(service: &str, answer: fn(&Request<Incoming>) -> Response<String>) -> Result<(String, String)> {
    let ((acceptor, ca_bundle), listener) =
        (self_signed_tls(&format!("{service}.default.svc"))?, TcpListener::bind("127.0.0.1:0").await?);
    let answer = move |request| std::future::ready(Ok::<_, Infallible>(answer(&request)));
    let address = listener.local_addr()?.to_string();
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            let Ok(stream) = acceptor.accept(socket).await else { continue };
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service_fn(answer)));
        }
    });
    Ok((address, ca_bundle))
}

/// Lists one resource, and tells what it was asked.
fn answer(request: &Request<Incoming>) -> Response<String> {
    let header =
        |name| request.headers().get_all(name).iter().filter_map(|value| value.to_str().ok()).collect::<Vec<_>>();
    let body = json!({
        "resources": [{"name": "gauges", "kind": "Gauge", "verbs": ["list"]}],
        "asked": [request.uri().to_string(), header("x-remote-user"), header("x-remote-group"), header("authorization")],
    });
    Response::new(body.to_string())
}

async fn register(test: &Test, ca_bundle: &str) -> Result<()> {
    let spec = json!({
        "group": "meters.example.com", "version": "v1", "groupPriorityMinimum": 17_999, "versionPriority": 1,
        "service": {"namespace": "default", "name": "meters"}, "caBundle": ca_bundle,
    });
    test.post(API_SERVICES, &json!({"metadata": {"name": "v1.meters.example.com"}, "spec": spec})).await.map(drop)
}

async fn reason(test: &Test) -> Result<Value> {
    test.cluster.settle().await;
    Ok(test.get(&format!("{API_SERVICES}/v1.meters.example.com")).await?["status"]["conditions"][0]["reason"].take())
}

async fn map_service(test: &Test, address: &str) -> Result<Value> {
    let patch = json!({"metadata": {"annotations": {"coracle.test/local-address": address}}});
    test.patch(&format!("{SERVICES}/meters"), &patch).await
}

#[tokio::test]
async fn a_group_is_served_once_its_service_is_mapped() -> Result<()> {
    let (test, (address, ca_bundle)) =
        (Test::start(Cluster::builder().controllers(Controllers::None)).await?, serve("meters", answer).await?);
    register(&test, &ca_bundle).await?;
    assert_eq!(reason(&test).await?, "ServiceNotFound");
    assert_eq!(test.get("/apis").await?["groups"][1]["name"], "meters.example.com");

    test.post(SERVICES, &json!({"metadata": {"name": "meters"}, "spec": {"ports": [{"port": 80}]}})).await?;
    assert_eq!(reason(&test).await?, "ServicePortError");
    test.patch(&format!("{SERVICES}/meters"), &json!({"spec": {"ports": [{"port": 443}]}})).await?;
    assert_eq!(reason(&test).await?, "MissingEndpoints");
    let unmapped = test.get(GAUGES).await;
    assert!(format!("{unmapped:?}").contains("--map-service default/meters="));
    assert_eq!(refusal(unmapped), Some(503));

    map_service(&test, &address).await?;
    assert_eq!(reason(&test).await?, "Passed");
    let discovery = Discovery::new(test.client.clone()).run_aggregated().await?;
    assert!(discovery.get("meters.example.com").is_some_and(|group| group.recommended_kind("Gauge").is_some()));

    let request = Request::get(GAUGES).header("x-remote-user", "someone-else");
    let request = request.header("authorization", format!("Bearer {}", test.cluster.listen().await?.token()));
    let answer: Value = test.client.request(request.body(Vec::new())?).await?;
    assert_eq!(answer["asked"], json!([GAUGES, ["admin"], ["system:masters", "system:authenticated"], []]));
    let stranger = Request::get(GAUGES).header("impersonate-user", "visitor").body(Vec::new())?;
    assert_eq!(refusal(test.client.request::<Value>(stranger).await.map_err(Into::into)), Some(403));

    test.delete(&format!("{API_SERVICES}/v1.meters.example.com")).await?;
    assert_eq!(refusal(test.get(GAUGES).await), Some(404));
    Ok(())
}

#[tokio::test]
async fn a_server_that_the_bundle_does_not_vouch_for_is_not_asked() -> Result<()> {
    let (test, (address, _)) =
        (Test::start(Cluster::builder().controllers(Controllers::None)).await?, serve("meters", answer).await?);
    register(&test, &self_signed_tls("meters.default.svc")?.1).await?;
    test.post(SERVICES, &json!({"metadata": {"name": "meters"}, "spec": {"ports": [{"port": 443}]}})).await?;
    map_service(&test, &address).await?;
    assert_eq!(reason(&test).await?, "FailedDiscoveryCheck");
    assert_eq!(refusal(test.get(GAUGES).await), Some(503));
    Ok(())
}
