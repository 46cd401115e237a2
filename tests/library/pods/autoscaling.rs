//! Metrics, and the autoscalers that follow them.

use anyhow::Result;
use coracle_schema::{Tree, conditions::find as condition};
use serde_json::{Value, json};

use super::{BEHAVIORS, cluster, cpus, pod};
use crate::support::{Test, refusal};

const METRICS: &str = "/apis/metrics.k8s.io/v1beta1";
const AUTOSCALERS: &str = "/apis/autoscaling/v2/namespaces/default/horizontalpodautoscalers";

impl Test {
    /// Runs two Pods that use half a CPU each, under an autoscaler that aims at 50 percent.
    async fn autoscale(&self, pod_spec: Value, behavior: Value) -> Result<Value> {
        self.script("load", json!({"usage": {"cpu": "500m"}})).await?;
        self.run_workload("Deployment", pod_spec).await?;
        let metric = json!({"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 50}});
        let spec = json!({"metrics": [{"type": "Resource", "resource": metric}], "behavior": behavior});
        self.add_autoscaler("Deployment", spec).await
    }

    /// Runs two Pods under an object named `web`.
    pub(super) async fn run_workload(&self, kind: &str, pod_spec: Value) -> Result<()> {
        let labels = json!({"app": "web"});
        let template = json!({"metadata": {"labels": labels}, "spec": pod_spec});
        let spec = json!({"replicas": 2, "selector": {"matchLabels": labels}, "template": template});
        let path = format!("/apis/apps/v1/namespaces/default/{}s", kind.to_lowercase());
        self.post(&path, &json!({"metadata": {"name": "web"}, "spec": spec})).await?;
        self.cluster.settle().await;
        Ok(())
    }

    pub(super) async fn add_autoscaler(&self, kind: &str, mut spec: Value) -> Result<Value> {
        spec.set("scaleTargetRef", json!({"apiVersion": "apps/v1", "kind": kind, "name": "web"}));
        spec.set("maxReplicas", 10);
        self.post(AUTOSCALERS, &json!({"metadata": {"name": "web"}, "spec": spec})).await?;
        self.autoscaler().await
    }

    pub(super) async fn autoscaler(&self) -> Result<Value> {
        self.cluster.settle().await;
        self.get(&format!("{AUTOSCALERS}/web")).await
    }

    async fn use_cpu(&self, amount: &str) -> Result<Value> {
        self.patch(&format!("{BEHAVIORS}/load"), &json!({"spec": {"usage": {"cpu": amount}}})).await?;
        self.autoscaler().await
    }
}

fn outline(autoscaler: &Value) -> (i64, [&str; 3]) {
    let reasons =
        ["AbleToScale", "ScalingActive", "ScalingLimited"].map(|name| condition(autoscaler, name).text("reason"));
    (autoscaler.int("status.currentReplicas"), reasons)
}

#[tokio::test]
async fn a_node_uses_what_its_running_pods_do() -> Result<()> {
    let test = cluster(1).await?;
    test.script("load", json!({"usage": {"cpu": "250m", "memory": "64Mi"}})).await?;
    for (name, spec) in [("a", json!({})), ("b", json!({})), ("pending", cpus("1000"))] {
        test.run_pod(&pod(name, spec)).await?;
    }
    assert_eq!(test.get(&format!("{METRICS}/nodes/node-1")).await?["usage"], json!({"cpu": "500m", "memory": "128Mi"}));
    let listed = test.get(&format!("{METRICS}/pods?labelSelector=app!=a")).await?;
    assert_eq!(listed.items("items").len(), 1);
    assert_eq!(listed["items"][0]["containers"], json!([{"name": "app", "usage": {"cpu": "250m", "memory": "64Mi"}}]));
    assert_eq!(refusal(test.get(&format!("{METRICS}/namespaces/default/pods/pending")).await), Some(404));
    Ok(())
}

#[tokio::test]
async fn load_scales_up_one_step_at_a_time() -> Result<()> {
    let test = cluster(1).await?;
    let steady = test.autoscale(cpus("1"), Value::Null).await?;
    assert_eq!(outline(&steady), (2, ["ReadyForNewScale", "ValidMetricFound", "DesiredWithinRange"]));
    let current = &steady["status"]["currentMetrics"][0]["resource"]["current"];
    assert_eq!(current, &json!({"averageValue": "500m", "averageUtilization": 50}));
    assert_eq!(outline(&test.use_cpu("540m").await?).0, 2);
    assert_eq!(outline(&test.use_cpu("2").await?), (4, ["ReadyForNewScale", "ValidMetricFound", "ScaleUpLimit"]));
    Ok(())
}

#[tokio::test]
async fn scaling_down_waits_for_its_window() -> Result<()> {
    let test = cluster(1).await?;
    test.autoscale(cpus("1"), Value::Null).await?;
    assert_eq!(
        outline(&test.use_cpu("0").await?),
        (2, ["ScaleDownStabilized", "ValidMetricFound", "DesiredWithinRange"])
    );

    let test = cluster(1).await?;
    test.autoscale(cpus("1"), json!({"scaleDown": {"stabilizationWindowSeconds": 0}})).await?;
    assert_eq!(outline(&test.use_cpu("0").await?), (1, ["ReadyForNewScale", "ValidMetricFound", "TooFewReplicas"]));
    Ok(())
}

#[tokio::test]
async fn utilization_needs_requests() -> Result<()> {
    let autoscaler = cluster(1).await?.autoscale(pod("", json!({}))["spec"].take(), Value::Null).await?;
    assert_eq!(outline(&autoscaler), (2, ["SucceededGetScale", "FailedGetResourceMetric", ""]));
    assert!(
        condition(&autoscaler, "ScalingActive").text("message").contains("missing request for cpu in container app")
    );
    Ok(())
}

#[tokio::test]
async fn the_requests_of_a_whole_pod_stand_for_those_of_its_containers() -> Result<()> {
    let mut spec = cpus("100m");
    spec.set("resources.requests.cpu", "1");
    let autoscaler = cluster(1).await?.autoscale(spec, Value::Null).await?;
    assert_eq!(autoscaler["status"]["currentMetrics"][0]["resource"]["current"]["averageUtilization"], 50);
    Ok(())
}

#[tokio::test]
async fn metrics_have_their_api_service() -> Result<()> {
    let api = cluster(1).await?.get("/apis/apiregistration.k8s.io/v1/apiservices/v1beta1.metrics.k8s.io").await?;
    assert_eq!(condition(&api, "Available")["status"], "True");
    Ok(())
}

#[tokio::test]
async fn the_cpu_of_a_pod_that_was_once_ready_counts_after_its_first_five_minutes() -> Result<()> {
    let test = cluster(1).await?;
    test.autoscale(cpus("1"), Value::Null).await?;
    let pass = async |seconds| test.cluster.clock().advance(std::time::Duration::from_secs(seconds)).await;
    pass(60).await?;
    test.patch(&format!("{BEHAVIORS}/load"), &json!({"spec": {"ready": false}})).await?;
    assert_eq!(outline(&test.autoscaler().await?).1[1], "FailedGetResourceMetric");
    pass(241).await?;
    assert_eq!(outline(&test.autoscaler().await?).1[1], "ValidMetricFound");
    Ok(())
}
