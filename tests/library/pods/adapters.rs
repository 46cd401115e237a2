//! Autoscalers whose metrics come from a server behind an APIService.

use std::{
    sync::atomic::{AtomicU32, Ordering},
    time::{Duration, SystemTime},
};

use anyhow::Result;
use coracle::Cluster;
use coracle_schema::{Tree, conditions::find as condition};
use http::{Request, Response};
use hyper::body::Incoming;
use serde_json::{Value, json};

use super::cpus;
use crate::{
    aggregation::{API_SERVICES, SERVICES, serve},
    support::Test,
};

const CUSTOM: &str = "/apis/custom.metrics.k8s.io/v1beta2/namespaces/default";
const EXTERNAL: &str = "/apis/external.metrics.k8s.io/v1beta1/namespaces/default";
const RESOURCES: &str = "/apis/metrics.k8s.io/v1beta1/namespaces/default";

static ASKED: AtomicU32 = AtomicU32::new(0);

/// Knows only the URLs that a cluster's controller would ask for.
fn adapter(request: &Request<Incoming>) -> Response<String> {
    let url = request.uri().to_string();
    let pods = |item: &dyn Fn(&str) -> Value| json!([item("web-0"), item("web-1")]);
    let items = match [CUSTOM, EXTERNAL, RESOURCES].map(|prefix| url.strip_prefix(prefix)) {
        [None, None, None] => json!([]),
        [Some("/pods/%2A/qps?labelSelector=app%3Dweb&metricLabelSelector=verb%3Dget"), ..] => {
            pods(&|name| json!({"describedObject": {"name": name}, "value": "15"}))
        }
        [Some("/ingresses.networking.k8s.io/front/hits" | "/metrics/hits"), ..] => json!([{"value": "40"}]),
        [_, Some("/depth?labelSelector=queue%3Djobs"), _] => json!([{"value": "10"}, {"value": "20500m"}]),
        [_, Some("/rising"), _] => json!([{"value": (ASKED.fetch_add(1, Ordering::Relaxed) + 2).to_string()}]),
        [_, Some("/silent"), _] => json!([]),
        [.., Some("/pods?labelSelector=app%3Dweb")] => {
            pods(&|name| json!({"metadata": {"name": name}, "containers": [{"usage": {"memory": "96Mi"}}]}))
        }
        _ => {
            let mut refusal = Response::new(json!({"message": "no such metric"}).to_string());
            *refusal.status_mut() = http::StatusCode::NOT_FOUND;
            return refusal;
        }
    };
    Response::new(json!({"items": items}).to_string())
}

/// Gives the autoscaler of two Pods after its first step, and their cluster.
async fn autoscale(metric: Value) -> Result<(Value, Test)> {
    let test = Test::start(Cluster::builder().nodes(1).frozen_at(SystemTime::now())).await?;
    let (address, ca_bundle) = serve("adapter", adapter).await?;
    let metadata = json!({"name": "adapter", "annotations": {"coracle.test/local-address": address}});
    test.post(SERVICES, &json!({"metadata": metadata, "spec": {"ports": [{"port": 443}]}})).await?;
    test.delete(&format!("{API_SERVICES}/v1beta1.metrics.k8s.io")).await?;
    for name in ["v1beta2.custom.metrics.k8s.io", "v1beta1.external.metrics.k8s.io", "v1beta1.metrics.k8s.io"] {
        register(&test, name, &ca_bundle).await?;
    }
    test.run_workload("StatefulSet", cpus("1")).await?;
    Ok((test.add_autoscaler("StatefulSet", json!({"metrics": [metric]})).await?, test))
}

async fn register(test: &Test, name: &str, ca_bundle: &str) -> Result<Value> {
    let (version, group) = name.split_once('.').unwrap_or_default();
    let spec = json!({
        "group": group, "version": version, "groupPriorityMinimum": 100, "versionPriority": 100,
        "service": {"namespace": "default", "name": "adapter"}, "caBundle": ca_bundle,
    });
    test.post(API_SERVICES, &json!({"metadata": {"name": name}, "spec": spec})).await
}

fn target(kind: &str, amount: &str) -> Value {
    json!({"type": kind, if kind == "Value" { "value" } else { "averageValue" }: amount})
}

#[tokio::test]
async fn each_sort_of_metric_is_asked_for_and_followed() -> Result<()> {
    let named =
        |name: &str, label: &str, value: &str| json!({"name": name, "selector": {"matchLabels": {label: value}}});
    let (hits, depth) = (json!({"name": "hits"}), named("depth", "queue", "jobs"));
    let ingress = json!({"apiVersion": "networking.k8s.io/v1", "kind": "Ingress", "name": "front"});
    let namespace = json!({"kind": "Namespace", "name": "ignored"});
    // What is shown is from after the step, so a share is that of one of the Pods that there then are.
    for (sort, mut source, target, replicas, current) in [
        ("Pods", json!({"metric": named("qps", "verb", "get")}), target("AverageValue", "10"), 3, "15"),
        ("Object", json!({"metric": hits, "describedObject": ingress}), target("Value", "20"), 4, "40"),
        ("Object", json!({"metric": hits, "describedObject": namespace}), target("AverageValue", "10"), 4, "10"),
        ("External", json!({"metric": depth}), target("Value", "29"), 2, "30500m"),
        ("External", json!({"metric": depth}), target("AverageValue", "12"), 3, "10167m"),
        ("Resource", json!({"name": "memory"}), target("AverageValue", "64Mi"), 3, "96Mi"),
    ] {
        let (field, figure) = (sort.to_lowercase(), if target.has("value") { "value" } else { "averageValue" });
        source.set("target", target);
        let (autoscaler, _) = autoscale(json!({"type": sort, &field: source})).await?;
        let shown = &autoscaler["status"]["currentMetrics"][0][&field]["current"];
        assert_eq!(
            (autoscaler.int("status.currentReplicas"), shown),
            (replicas, &json!({figure: current})),
            "{source}"
        );
    }
    Ok(())
}

#[tokio::test]
async fn what_an_adapter_lacks_is_told() -> Result<()> {
    for (name, why) in [
        ("silent", "no metrics returned from external metrics API"),
        ("a?b c", "unable to fetch metrics from external metrics API: no such metric"),
    ] {
        let external = json!({"metric": {"name": name}, "target": target("Value", "1")});
        let (autoscaler, _) = autoscale(json!({"type": "External", "external": external})).await?;
        assert_eq!(
            condition(&autoscaler, "ScalingActive").text("message"),
            format!(
                "the HPA was unable to compute the replica count: unable to get external metric default/{name}/nil: {why}"
            )
        );
    }
    Ok(())
}

#[tokio::test]
async fn a_figure_that_keeps_changing_is_asked_for_once_in_each_step() -> Result<()> {
    let external = json!({"metric": {"name": "rising"}, "target": target("AverageValue", "1")});
    let (autoscaler, test) = autoscale(json!({"type": "External", "external": external})).await?;
    assert_eq!(autoscaler.int("status.currentReplicas"), 2);
    test.cluster.clock().advance(Duration::from_secs(31)).await?;
    assert_eq!((test.autoscaler().await?.int("status.currentReplicas"), ASKED.load(Ordering::Relaxed)), (4, 3));
    Ok(())
}
