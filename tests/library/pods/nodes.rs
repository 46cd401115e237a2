//! The simulated nodes, and what befalls Pods when their node fails.

use std::time::Duration;

use coracle::{Controllers, Error};

use super::*;
use crate::support::refusal;

async fn set_ready(test: &Test, status: &str) -> Result<Value> {
    let ready = json!({"status": {"conditions": [{"type": "Ready", "status": status}]}});
    test.send("PATCH", &format!("{NODES}/node-1/status"), "application/strategic-merge-patch+json", &ready).await?;
    test.cluster.settle().await;
    test.get(&format!("{NODES}/node-1")).await
}

#[tokio::test]
async fn nodes_are_ready_when_the_start_returns() -> Result<()> {
    let nodes = Test::start(Cluster::builder()).await?.get(NODES).await?;
    let summary = |node: &Value| {
        json!([
            node["metadata"]["name"],
            node["spec"]["podCIDR"],
            condition(node, "Ready")["status"],
            node["spec"]["taints"]
        ])
    };
    let expected = [("node-1", "10.128.0.0/21"), ("node-2", "10.128.8.0/21"), ("node-3", "10.128.16.0/21")];
    let summaries: Vec<_> = nodes.items("items").iter().map(summary).collect();
    assert_eq!(summaries, expected.map(|(name, range)| json!([name, range, "True", null])));
    Ok(())
}

#[tokio::test]
async fn nodes_need_their_controller() -> Result<()> {
    let bare = || Cluster::builder().controllers(Controllers::None);
    assert_eq!(Test::start(bare()).await?.get(NODES).await?["items"], json!([]));
    assert!(matches!(bare().nodes(1).start().await, Err(Error::NodesWithoutController)));
    assert!(matches!(Cluster::builder().nodes(4097).start().await, Err(Error::TooManyNodes(4097))));
    Ok(())
}

#[tokio::test]
async fn a_users_node_is_simulated_only_if_it_says_so() -> Result<()> {
    let test = cluster(0).await?;
    for (name, labels, phase) in
        [("own", json!({}), "Pending"), ("gpu", json!({"coracle.test/node": "simulated"}), "Running")]
    {
        let status = json!({"capacity": {"pods": "5", format!("example.com/{name}"): "1"}});
        test.post(NODES, &json!({"metadata": {"name": name, "labels": labels}, "status": status})).await?;
        let spec = with_container(json!({"resources": {"limits": {format!("example.com/{name}"): "1"}}}));
        let pod = test.run_pod(&pod(name, spec)).await?;
        assert_eq!((pod.text("spec.nodeName"), pod.text("status.phase")), (name, phase));
    }
    Ok(())
}

#[tokio::test]
async fn a_node_that_is_down_holds_its_pods_until_it_is_back() -> Result<()> {
    let test = cluster(1).await?;
    let brief = json!({"key": "node.kubernetes.io/unreachable", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 0});
    test.run_pod(&pod("patient", json!({}))).await?;
    test.run_pod(&pod("hasty", json!({"tolerations": [brief]}))).await?;

    let down = set_ready(&test, "Unknown").await?;
    let taints: Vec<_> =
        down.items("spec.taints").iter().map(|taint| (taint.text("key"), taint.text("effect"))).collect();
    assert_eq!(taints, ["NoSchedule", "NoExecute"].map(|effect| ("node.kubernetes.io/unreachable", effect)));
    let (patient, hasty) = (test.settled_pod("patient").await?, test.settled_pod("hasty").await?);
    assert_eq!(
        (condition(&patient, "Ready").text("status"), patient.has("metadata.deletionTimestamp")),
        ("False", false)
    );
    assert_eq!(condition(&hasty, "DisruptionTarget")["reason"], "DeletionByTaintManager");
    assert!(hasty.has("metadata.deletionTimestamp"));

    assert!(!set_ready(&test, "True").await?.has("spec.taints"));
    assert_eq!(condition(&test.settled_pod("patient").await?, "Ready")["status"], "True");
    assert_eq!(refusal(test.settled_pod("hasty").await), Some(404));
    Ok(())
}

#[tokio::test]
async fn a_taint_evicts_when_a_toleration_runs_out() -> Result<()> {
    let test = cluster(1).await?;
    let toleration = |seconds: Option<i64>| json!({"tolerations": [{"key": "old", "effect": "NoExecute", "tolerationSeconds": seconds}]});
    for (name, spec) in
        [("a", json!({})), ("b", toleration(Some(1))), ("c", toleration(Some(i64::MAX))), ("d", toleration(None))]
    {
        test.run_pod(&pod(name, spec)).await?;
    }
    let mut watch = test.watch(PODS).await?;
    test.patch(&format!("{NODES}/node-1"), &json!({"spec": {"taints": [{"key": "old", "effect": "NoExecute"}]}}))
        .await?;
    let mut gone = Vec::new();
    while gone.len() < 2 {
        let (change, pod) = watch.next().await?;
        gone.extend((change == "DELETED").then(|| pod["metadata"]["name"].clone()));
    }
    assert_eq!(gone, ["a", "b"]);
    for name in ["c", "d"] {
        assert!(!test.settled_pod(name).await?.has("metadata.deletionTimestamp"));
    }
    Ok(())
}

#[tokio::test]
async fn the_pods_of_a_deleted_node_are_collected() -> Result<()> {
    let test = cluster(1).await?;
    test.run_pod(&pod("web", json!({}))).await?;
    test.delete(&format!("{NODES}/node-1")).await?;
    assert_eq!(refusal(test.settled_pod("web").await), Some(404));
    // Its node may yet come.
    assert_eq!(test.run_pod(&pod("early", json!({"nodeName": "later"}))).await?["status"]["phase"], "Pending");
    Ok(())
}

#[tokio::test]
async fn a_node_without_a_kubelet_is_given_up_unless_its_lease_is_renewed() -> Result<()> {
    const LEASES: &str = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases";
    let test = Test::start(Cluster::builder().nodes(1).frozen_at(std::time::SystemTime::now())).await?;
    let status = json!({"conditions": [{"type": "Ready", "status": "True"}]});
    test.post(NODES, &json!({"metadata": {"name": "manual"}, "status": status})).await?;
    let reasons_after = async |seconds| {
        test.cluster.settle().await;
        test.cluster.clock().advance(Duration::from_secs(seconds)).await?;
        let nodes = test.get(NODES).await?;
        anyhow::Ok(Value::from_iter(nodes.items("items").iter().map(|node| condition(node, "Ready").text("reason"))))
    };
    assert_eq!(reasons_after(40).await?, json!(["", "KubeletReady"]));
    test.post(LEASES, &json!({"metadata": {"name": "manual"}, "spec": {"holderIdentity": "manual"}})).await?;
    assert_eq!(reasons_after(49).await?, json!(["", "KubeletReady"]));
    assert_eq!(reasons_after(2).await?, json!(["NodeStatusUnknown", "KubeletReady"]));
    let node = test.get(&format!("{NODES}/manual")).await?;
    assert_eq!(condition(&node, "DiskPressure")["reason"], "NodeStatusNeverUpdated");
    assert!(node.items("spec.taints").iter().any(|taint| taint["key"] == "node.kubernetes.io/unreachable"));
    Ok(())
}
