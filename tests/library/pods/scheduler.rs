//! Where Pods go. The words for why they go nowhere are in the recorded scenarios.

use std::collections::BTreeMap;

use super::*;
use crate::support::refusal;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

fn term(app: &str) -> Value {
    json!({"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": "kubernetes.io/hostname"})
}

/// Creates Pods `app-0`, `app-1` and so on, without waiting for any.
async fn replicate(test: &Test, app: &str, count: usize, spec: Value) -> Result<()> {
    let mut replica = pod(app, spec);
    for index in 0..count {
        replica.set("metadata.name", format!("{app}-{index}"));
        test.post(PODS, &replica).await?;
    }
    Ok(())
}

/// How many Pods each node has, as in `node-1:2`. Those without a node come first.
async fn census(test: &Test, app: &str) -> Result<String> {
    test.cluster.settle().await;
    let (pods, mut counts) = (test.get(&format!("{PODS}?labelSelector=app={app}")).await?, BTreeMap::<_, u32>::new());
    pods.items("items").iter().for_each(|pod| *counts.entry(pod.text("spec.nodeName")).or_default() += 1);
    Ok(counts.iter().map(|(node, count)| format!("{node}:{count}")).collect::<Vec<_>>().join(" "))
}

#[tokio::test]
async fn pods_spread_unless_they_prefer_company() -> Result<()> {
    let test = cluster(3).await?;
    replicate(&test, "web", 6, json!({})).await?;
    assert_eq!(census(&test, "web").await?, "node-1:2 node-2:2 node-3:2");
    let company = json!({"affinity": {"podAffinity": {PREFERRED: [{"weight": 100, "podAffinityTerm": term("game")}]}}});
    replicate(&test, "game", 6, company).await?;
    assert_eq!(census(&test, "game").await?, "node-1:6");
    Ok(())
}

#[tokio::test]
async fn a_waiting_pod_takes_what_another_leaves() -> Result<()> {
    let apart = json!({"affinity": {"podAntiAffinity": {REQUIRED: [term("web")]}}});
    for spec in [cpus("100"), with_container(json!({"ports": [{"containerPort": 80, "hostPort": 80}]})), apart] {
        let test = cluster(2).await?;
        replicate(&test, "web", 5, spec).await?;
        assert_eq!(census(&test, "web").await?, ":3 node-1:1 node-2:1");
        test.delete(&format!("{PODS}/web-0")).await?;
        test.delete(&format!("{PODS}/web-1")).await?;
        assert_eq!(census(&test, "web").await?, ":1 node-1:1 node-2:1");
        assert!(!test.settled_pod("web-4").await?.has("spec.nodeName"));
    }
    Ok(())
}

#[tokio::test]
async fn one_departure_can_make_room_for_many() -> Result<()> {
    let test = cluster(1).await?;
    test.run_pod(&pod("big", cpus("128"))).await?;
    replicate(&test, "web", 5, cpus("32")).await?;
    assert_eq!(census(&test, "web").await?, ":5");
    test.delete(&format!("{PODS}/big")).await?;
    assert_eq!(census(&test, "web").await?, ":1 node-1:4");
    Ok(())
}

#[tokio::test]
async fn a_pod_follows_the_one_that_it_needs() -> Result<()> {
    let test = cluster(3).await?;
    replicate(&test, "web", 2, json!({"affinity": {"podAffinity": {REQUIRED: [term("db")]}}})).await?;
    assert_eq!(census(&test, "web").await?, ":2");
    test.post(PODS, &pod("db", json!({"nodeName": "node-2"}))).await?;
    assert_eq!(census(&test, "web").await?, "node-2:2");
    Ok(())
}

#[tokio::test]
async fn affinity_follows_the_labels_of_namespaces() -> Result<()> {
    let test = cluster(3).await?;
    let mut in_team = term("db");
    in_team.set("namespaceSelector.matchLabels.team", "a");
    test.post(PODS, &pod("db", json!({"nodeName": "node-3"}))).await?;
    replicate(&test, "web", 1, json!({"affinity": {"podAffinity": {REQUIRED: [in_team]}}})).await?;
    assert_eq!(census(&test, "web").await?, ":1");
    test.patch("/api/v1/namespaces/default", &json!({"metadata": {"labels": {"team": "a"}}})).await?;
    assert_eq!(census(&test, "web").await?, "node-3:1");
    Ok(())
}

#[tokio::test]
async fn a_spread_waits_for_a_cordoned_zone() -> Result<()> {
    let test = cluster(3).await?;
    let cordon = async |on| test.patch(&format!("{NODES}/node-3"), &json!({"spec": {"unschedulable": on}})).await;
    cordon(true).await?;
    let spread = json!({
        "labelSelector": term("web")["labelSelector"], "topologyKey": "topology.kubernetes.io/zone",
        "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule",
    });
    replicate(&test, "web", 6, json!({"topologySpreadConstraints": [spread]})).await?;
    assert_eq!(census(&test, "web").await?, ":4 node-1:1 node-2:1");
    cordon(false).await?;
    assert_eq!(census(&test, "web").await?, "node-1:2 node-2:2 node-3:2");
    Ok(())
}

#[tokio::test]
async fn node_affinity_compares_numbers_and_weighs_preferences() -> Result<()> {
    let test = cluster(3).await?;
    for index in 1..=3 {
        test.patch(&format!("{NODES}/node-{index}"), &json!({"metadata": {"labels": {"size": format!("{index}")}}}))
            .await?;
    }
    let size = |operator, values: &[&str]| json!({"matchExpressions": [{"key": "size", "operator": operator, "values": values}]});
    let affinity = json!({
        REQUIRED: {"nodeSelectorTerms": [size("Gt", &["1"])]},
        PREFERRED: [{"weight": 1, "preference": size("In", &["3", "1"])}],
    });
    replicate(&test, "web", 3, json!({"affinity": {"nodeAffinity": affinity}})).await?;
    assert_eq!(census(&test, "web").await?, "node-3:3");
    Ok(())
}

#[tokio::test]
async fn gates_and_other_schedulers_are_respected() -> Result<()> {
    let test = cluster(1).await?;
    assert!(!test.run_pod(&pod("other", json!({"schedulerName": "mine"}))).await?.has("status.conditions"));
    let gated = test.run_pod(&pod("gated", json!({"schedulingGates": [{"name": "quota"}]}))).await?;
    assert_eq!(condition(&gated, "PodScheduled")["reason"], "SchedulingGated");
    test.patch(&format!("{PODS}/gated"), &json!({"spec": {"schedulingGates": null}})).await?;
    assert_eq!(test.settled_pod("gated").await?["status"]["phase"], "Running");
    Ok(())
}

#[tokio::test]
async fn a_pod_of_higher_priority_displaces_as_few_as_it_must() -> Result<()> {
    let test = cluster(1).await?;
    test.script("slow", json!({"stop": {"after": "1h"}})).await?;
    test.run_pod(&pod("small", cpus("8"))).await?;
    test.run_pod(&pod("large", cpus("100"))).await?;
    let mut urgent = cpus("120");
    urgent.set("priorityClassName", "system-cluster-critical");
    assert_eq!(test.run_pod(&pod("urgent", urgent)).await?["status"]["nominatedNodeName"], "node-1");
    assert_eq!(condition(&test.settled_pod("large").await?, "DisruptionTarget")["reason"], "PreemptionByScheduler");
    assert!(!test.run_pod(&pod("late", cpus("10"))).await?.has("spec.nodeName"), "the room is promised");

    test.delete(&format!("{BEHAVIORS}/slow")).await?;
    assert_eq!(refusal(test.settled_pod("large").await), Some(404));
    for (name, phase) in [("urgent", "Running"), ("small", "Running"), ("late", "Pending")] {
        assert_eq!(test.settled_pod(name).await?["status"]["phase"], phase, "{name}");
    }
    Ok(())
}
