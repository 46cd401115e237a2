//! The bounds that workloads keep on the way, which a recording of where they end cannot show.

use std::collections::BTreeMap;

use anyhow::Result;
use coracle::Cluster;
use serde_json::{Value, json};

use crate::support::{Test, Watch};

const APPS: &str = "/apis/apps/v1/namespaces/default";
const JOBS: &str = "/apis/batch/v1/namespaces/default/jobs";
const PODS: &str = "/api/v1/namespaces/default/pods";

/// Objects by name.
type World = BTreeMap<String, Value>;

fn template(image: &str) -> Value {
    json!({"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [{"name": "app", "image": image}]}})
}

fn workload(mut spec: Value) -> Value {
    spec["selector"] = json!({"matchLabels": {"app": "web"}});
    spec["template"] = template("web:1");
    json!({"metadata": {"name": "web"}, "spec": spec})
}

/// A cluster with a workload that has been rolled out, and the workload's path.
async fn running(resource: &str, spec: Value) -> Result<(Test, String)> {
    let test = Test::start(Cluster::builder().nodes(5)).await?;
    test.post(&format!("{APPS}/{resource}"), &workload(spec)).await?;
    test.cluster.settle().await;
    Ok((test, format!("{APPS}/{resource}/web")))
}

async fn change(test: &Test, path: &str, spec: Value) -> Result<()> {
    test.patch(path, &json!({"spec": spec})).await?;
    test.cluster.settle().await;
    Ok(())
}

async fn script(test: &Test, spec: Value) -> Result<Value> {
    let behavior =
        json!({"apiVersion": "coracle.test/v1", "kind": "PodBehavior", "metadata": {"name": "script"}, "spec": spec});
    test.post("/apis/coracle.test/v1/namespaces/default/podbehaviors", &behavior).await
}

/// Follows a collection of Pods or ReplicaSets.
struct Film {
    path: String,
    watch: Watch,
    world: World,
}

impl Film {
    async fn start(test: &Test, path: &str) -> Result<Self> {
        let mut film = Self { path: path.into(), watch: test.watch(path).await?, world: World::new() };
        film.frames(test).await?;
        Ok(film)
    }

    /// The collection after each change so far. An object that comes and goes marks the end.
    async fn frames(&mut self, test: &Test) -> Result<Vec<World>> {
        let mut marker =
            workload(json!({"replicas": 0, "containers": [{"name": "app", "image": "a"}], "schedulerName": "none"}));
        marker["metadata"]["name"] = "end".into();
        marker["spec"]["selector"]["matchLabels"]["app"] = "end".into();
        marker["spec"]["template"]["metadata"]["labels"]["app"] = "end".into();
        test.post(&self.path, &marker).await?;
        test.delete(&format!("{}/end", self.path)).await?;
        let mut frames = Vec::new();
        loop {
            let (kind, object) = self.watch.next().await?;
            match (kind, object["metadata"]["name"].as_str().unwrap_or_default().to_owned()) {
                ("DELETED", name) if name == "end" => return Ok(frames),
                (_, name) if name == "end" => continue,
                ("DELETED", name) => self.world.remove(&name),
                (_, name) => self.world.insert(name, object),
            };
            frames.push(self.world.clone());
        }
    }
}

fn is_available(pod: &Value) -> bool {
    let is_ready = |condition: &Value| condition["type"] == "Ready" && condition["status"] == "True";
    pod["metadata"]["deletionTimestamp"].is_null()
        && pod["status"]["conditions"].as_array().is_some_and(|all| all.iter().any(is_ready))
}

fn count(world: &World, counts: impl Fn(&Value) -> bool) -> usize {
    world.values().filter(|object| counts(object)).count()
}

fn runs(image: &str) -> impl Fn(&Value) -> bool {
    move |pod| pod["spec"]["containers"][0]["image"] == image
}

#[tokio::test]
async fn a_rolling_update_uses_its_surge_and_its_unavailability_and_no_more() -> Result<()> {
    for (surge, unavailable) in [(0, 1), (1, 0), (3, 2)] {
        let limits = json!({"maxSurge": surge, "maxUnavailable": unavailable});
        let (test, web) = running("deployments", json!({"replicas": 8, "strategy": {"rollingUpdate": limits}})).await?;
        let (mut pods, mut sets) =
            (Film::start(&test, PODS).await?, Film::start(&test, &format!("{APPS}/replicasets")).await?);
        script(&test, json!({"image": "missing", "imagePullError": "not found"})).await?;
        // The second change comes while the first is stuck.
        for image in ["missing", "web:2"] {
            change(&test, &web, json!({"template": template(image)})).await?;
        }
        let asked_for = |sets: &World| sets.values().filter_map(|set| set["spec"]["replicas"].as_u64()).sum::<u64>();
        assert_eq!(sets.frames(&test).await?.iter().map(asked_for).max(), Some(8 + surge));
        assert_eq!(pods.frames(&test).await?.iter().map(|pods| count(pods, is_available)).min(), Some(8 - unavailable));
        assert_eq!((pods.world.len(), count(&pods.world, runs("web:2"))), (8, 8));
    }
    Ok(())
}

#[tokio::test]
async fn a_recreate_waits_until_the_last_old_pod_is_gone() -> Result<()> {
    let (test, web) = running("deployments", json!({"replicas": 3, "strategy": {"type": "Recreate"}})).await?;
    script(&test, json!({"image": "web:1", "stop": {"after": "1h"}})).await?;
    let mut pods = Film::start(&test, PODS).await?;
    change(&test, &web, json!({"template": template("web:2")})).await?;
    pods.frames(&test).await?;
    assert_eq!((count(&pods.world, runs("web:1")), count(&pods.world, runs("web:2"))), (3, 0));

    test.delete(&format!("{PODS}?gracePeriodSeconds=0")).await?;
    test.cluster.settle().await;
    assert_eq!(test.get(&web).await?["status"]["availableReplicas"], 3);
    Ok(())
}

#[tokio::test]
async fn a_stateful_set_changes_one_pod_at_a_time_and_in_order() -> Result<()> {
    let (test, web) = running("statefulsets", json!({"replicas": 0})).await?;
    let mut pods = Film::start(&test, PODS).await?;
    for (spec, expected) in [
        (json!({"replicas": 3}), "web-0 web-1 web-2"),
        (json!({"template": template("web:2")}), "web-2 web-1 web-0"),
        (json!({"replicas": 0}), "web-2 web-1 web-0"),
    ] {
        change(&test, &web, spec).await?;
        let in_flux = |pods: &World| {
            pods.iter().filter(|(_, pod)| !is_available(pod)).map(|(name, _)| name.clone()).collect::<Vec<_>>()
        };
        let mut order: Vec<_> = pods.frames(&test).await?.iter().flat_map(in_flux).collect();
        order.dedup();
        assert_eq!(order.join(" "), expected);
    }
    Ok(())
}

#[tokio::test]
async fn a_daemon_set_rolls_over_as_many_nodes_at_once_as_it_may() -> Result<()> {
    for (surge, unavailable) in [(0, 2), (2, 0)] {
        let limits = json!({"maxSurge": surge, "maxUnavailable": unavailable});
        let (test, web) = running("daemonsets", json!({"updateStrategy": {"rollingUpdate": limits}})).await?;
        let mut pods = Film::start(&test, PODS).await?;
        change(&test, &web, json!({"template": template("web:2")})).await?;
        let frames = pods.frames(&test).await?;
        let staying = |pods: &World| count(pods, |pod| pod["metadata"]["deletionTimestamp"].is_null());
        assert_eq!(frames.iter().map(staying).max(), Some(5 + surge));
        assert_eq!(frames.iter().map(|pods| count(pods, is_available)).min(), Some(5 - unavailable));
        assert_eq!((pods.world.len(), count(&pods.world, runs("web:2"))), (5, 5));
    }
    Ok(())
}

fn job(mut spec: Value) -> Value {
    spec["template"] = template("work");
    spec["template"]["spec"]["restartPolicy"] = "Never".into();
    json!({"metadata": {"name": "work"}, "spec": spec})
}

#[tokio::test]
async fn a_job_runs_each_completion_once_and_only_so_many_at_a_time() -> Result<()> {
    for mode in ["Indexed", "NonIndexed"] {
        let test = Test::start(Cluster::builder()).await?;
        let mut pods = Film::start(&test, PODS).await?;
        test.post(JOBS, &job(json!({"completions": 20, "parallelism": 3, "completionMode": mode}))).await?;
        test.cluster.settle().await;
        let unfinished = |pods: &World| count(pods, |pod| pod["status"]["phase"] != "Succeeded");
        assert_eq!(pods.frames(&test).await?.iter().map(unfinished).max(), Some(3));
        assert_eq!(pods.world.len(), 20);
        assert_eq!(test.get(&format!("{JOBS}/work")).await?["status"]["succeeded"], 20);
    }
    Ok(())
}

#[tokio::test]
async fn a_job_waits_before_it_replaces_a_pod_that_has_just_failed() -> Result<()> {
    let test = Test::start(Cluster::builder().nodes(0)).await?;
    test.post(JOBS, &job(json!({}))).await?;
    test.cluster.settle().await;
    let pod = test.get(PODS).await?["items"][0]["metadata"]["name"].take();
    test.patch(&format!("{PODS}/{}/status", pod.as_str().unwrap_or_default()), &json!({"status": {"phase": "Failed"}}))
        .await?;
    test.cluster.settle().await;
    let status = test.get(&format!("{JOBS}/work")).await?["status"].take();
    assert_eq!((&status["failed"], &status["active"]), (&json!(1), &Value::Null));
    Ok(())
}
