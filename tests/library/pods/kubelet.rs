//! A Pod's life when nothing scripts it.

use std::collections::HashSet;

use super::*;
use crate::support::refusal;

const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";
const SECRETS: &str = "/api/v1/namespaces/default/secrets";

#[tokio::test]
async fn each_step_of_a_life_is_a_watch_event() -> Result<()> {
    let test = cluster(1).await?;
    let mut rows = test.watch_rows().await?;
    let containers = json!([{"name": "game", "image": "nginx:1"}, {"name": "sdk", "image": "example.com/sdk:1"}]);
    let running = test.run_pod(&pod("web", json!({"containers": containers}))).await?;
    rows.expect(&["0/2 Pending", "0/2 ContainerCreating", "2/2 Running"]).await?;

    let types: Vec<_> =
        running.items("status.conditions").iter().map(|it| (it.text("type"), it.text("status"))).collect();
    let expected = ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"];
    assert_eq!(types, expected.map(|name| (name, "True")));
    assert_eq!((running.text("status.hostIP"), running.text("status.podIP")), ("127.0.0.1", "10.128.0.2"));
    assert_eq!(first_container(&running)["image"], "docker.io/library/nginx:1");

    test.delete(&format!("{PODS}/web")).await?;
    rows.expect(&["2/2 Terminating", "0/2 Completed", "gone"]).await?;
    test.cluster.settle().await;
    let started = ["Pulled", "Created", "Started"];
    assert_eq!(test.event_reasons("web").await?, [&["Scheduled"][..], &started, &started, &["Killing"; 2]].concat());
    Ok(())
}

#[tokio::test]
async fn init_containers_go_first_and_sidecars_stay() -> Result<()> {
    let test = cluster(1).await?;
    let mut rows = test.watch_rows().await?;
    let init =
        json!([{"name": "proxy", "image": "envoy", "restartPolicy": "Always"}, {"name": "setup", "image": "busybox"}]);
    test.post(PODS, &pod("web", json!({"initContainers": init}))).await?;
    rows.expect(&["0/2 Pending", "0/2 Init:0/2", "1/2 Init:1/2", "1/2 PodInitializing", "2/2 Running"]).await
}

#[tokio::test]
async fn a_readiness_gate_holds_readiness_back() -> Result<()> {
    let test = cluster(1).await?;
    let gated = test.run_pod(&pod("web", json!({"readinessGates": [{"conditionType": "example.com/up"}]}))).await?;
    assert_eq!(condition(&gated, "Ready")["reason"], "ReadinessGatesNotReady");

    let open = json!({"status": {"conditions": [{"type": "example.com/up", "status": "True"}]}});
    test.send("PATCH", &format!("{PODS}/web/status"), "application/strategic-merge-patch+json", &open).await?;
    assert_eq!(condition(&test.settled_pod("web").await?, "Ready")["status"], "True");
    Ok(())
}

#[tokio::test]
async fn a_pod_waits_for_what_it_refers_to() -> Result<()> {
    let test = cluster(1).await?;
    let mut spec = with_container(json!({
        "volumeMounts": [{"name": "settings", "mountPath": "/etc/app"}],
        "envFrom": [{"configMapRef": {"name": "extra", "optional": true}}],
        "env": [{"name": "PASSWORD", "valueFrom": {"secretKeyRef": {"name": "db", "key": "password"}}}],
    }));
    spec["volumes"] = json!([{"name": "settings", "configMap": {"name": "settings"}}, {"name": "unused", "secret": {"secretName": "x"}}]);
    let waiting = |pod: Value| first_container(&pod)["state"]["waiting"].clone();
    assert_eq!(waiting(test.run_pod(&pod("web", spec)).await?), json!({"reason": "ContainerCreating"}));
    assert_eq!(test.event_reasons("web").await?, ["Scheduled", "FailedMount"]);

    test.post(CONFIG_MAPS, &json!({"metadata": {"name": "settings"}})).await?;
    let no_secret = json!({"reason": "CreateContainerConfigError", "message": "secret \"db\" not found"});
    assert_eq!(waiting(test.settled_pod("web").await?), no_secret);
    test.post(SECRETS, &json!({"metadata": {"name": "db"}})).await?;
    assert_eq!(waiting(test.settled_pod("web").await?)["message"], "couldn't find key password in Secret default/db");
    test.patch(&format!("{SECRETS}/db"), &json!({"stringData": {"password": "x"}})).await?;
    assert_eq!(test.settled_pod("web").await?["status"]["phase"], "Running");
    Ok(())
}

#[tokio::test]
async fn a_client_can_end_a_container() -> Result<()> {
    let test = cluster(1).await?;
    for (name, policy, code, phase, restarts) in [
        ("a", "Always", 0, "Running", 1),
        ("b", "OnFailure", 3, "Running", 1),
        ("c", "OnFailure", 0, "Succeeded", 0),
        ("d", "Never", 3, "Failed", 0),
    ] {
        test.run_pod(&pod(name, json!({"restartPolicy": policy}))).await?;
        let exit =
            json!([{"op": "add", "path": "/status/containerStatuses/0/state/terminated", "value": {"exitCode": code}}]);
        test.send("PATCH", &format!("{PODS}/{name}/status"), "application/json-patch+json", &exit).await?;
        let after = test.settled_pod(name).await?;
        let container = first_container(&after);
        assert_eq!((after.text("status.phase"), container.int("restartCount")), (phase, restarts), "{policy} {code}");
        assert_eq!(container[if restarts == 0 { "state" } else { "lastState" }]["terminated"]["exitCode"], code);
        assert_eq!(condition(&after, "Ready")["status"] == "True", phase == "Running");
    }
    Ok(())
}

#[tokio::test]
async fn a_client_can_end_a_pod() -> Result<()> {
    let test = cluster(1).await?;
    test.run_pod(&pod("web", json!({}))).await?;
    test.patch(&format!("{PODS}/web/status"), &json!({"status": {"phase": "Failed", "reason": "Evicted"}})).await?;
    let ended = test.settled_pod("web").await?;
    assert_eq!((ended.text("status.phase"), ended.text("status.reason")), ("Failed", "Evicted"));
    assert!(first_container(&ended).has("state.terminated"));
    Ok(())
}

#[tokio::test]
async fn a_deleted_pod_that_a_finalizer_holds_gets_a_last_phase() -> Result<()> {
    let test = cluster(1).await?;
    let mut held = pod("web", json!({}));
    held.set("metadata.finalizers", json!(["example.com/hold"]));
    test.run_pod(&held).await?;
    test.delete(&format!("{PODS}/web")).await?;
    assert_eq!(test.settled_pod("web").await?["status"]["phase"], "Succeeded");
    test.patch(&format!("{PODS}/web"), &json!({"metadata": {"finalizers": null}})).await?;
    assert_eq!(refusal(test.settled_pod("web").await), Some(404));
    Ok(())
}

#[tokio::test]
async fn a_node_rejects_a_pod_that_names_it_and_does_not_fit() -> Result<()> {
    let test = cluster(1).await?;
    let port = || with_container(json!({"ports": [{"containerPort": 80, "hostPort": 80}]}));
    for (name, mut spec, reason) in [
        ("first", port(), ""),
        ("second", port(), "NodePorts"),
        ("huge", cpus("129"), "OutOfcpu"),
        ("picky", json!({"nodeSelector": {"disk": "ssd"}}), "NodeAffinity"),
    ] {
        spec.set("nodeName", "node-1");
        let pod = test.run_pod(&pod(name, spec)).await?;
        assert_eq!(pod.text("status.reason"), reason);
        assert_eq!(pod["status"]["phase"], if reason.is_empty() { "Running" } else { "Failed" });
    }
    Ok(())
}

#[tokio::test]
async fn a_new_image_restarts_its_container() -> Result<()> {
    let test = cluster(1).await?;
    test.run_pod(&pod("web", json!({"restartPolicy": "Never"}))).await?;
    for (restarts, image) in [(1, "example.com/web:2"), (2, "example.com/web:3")] {
        let change = json!([{"op": "replace", "path": "/spec/containers/0/image", "value": image}]);
        test.send("PATCH", &format!("{PODS}/web"), "application/json-patch+json", &change).await?;
        let pod = test.settled_pod("web").await?;
        let container = first_container(&pod);
        assert_eq!(
            (container.int("restartCount"), container.text("image"), container.flag("ready")),
            (restarts, image, true)
        );
    }
    Ok(())
}

#[tokio::test]
async fn a_new_image_leaves_no_gap_in_readiness() -> Result<()> {
    let test = cluster(1).await?;
    test.run_pod(&pod("web", json!({}))).await?;
    let mut watch = test.watch(PODS).await?;
    let change = json!([{"op": "replace", "path": "/spec/containers/0/image", "value": "nginx:2"}]);
    test.send("PATCH", &format!("{PODS}/web"), "application/json-patch+json", &change).await?;
    loop {
        let (_, pod) = watch.next().await?;
        assert_eq!(condition(&pod, "Ready")["status"], "True");
        if first_container(&pod)["restartCount"] == 1 {
            return Ok(());
        }
    }
}

#[tokio::test]
async fn a_container_that_cannot_be_configured_waits() -> Result<()> {
    let test = cluster(1).await?;
    let run = async |name: &str, container: Value| {
        let mut spec = with_container(container);
        spec.set("securityContext.runAsNonRoot", true);
        spec.set("volumes", json!([{"name": "data"}]));
        let pod = test.run_pod(&pod(name, spec)).await?;
        anyhow::Ok(first_container(&pod).text("state.waiting.message").replace(pod.text("metadata.uid"), "UID"))
    };
    let env = json!([
        {"name": "ROOT", "value": "/tmp"},
        {"name": "NESTED", "value": "$(ROOT)/a"},
        {"name": "UP", "value": ".."},
        {"name": "NAME", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}},
        {"name": "PLACE", "valueFrom": {"fieldRef": {"fieldPath": "metadata.annotations['place']"}}},
    ]);
    for (name, expression, fault) in [
        ("fine", "$(NAME)/$$(UP)/$", ""),
        ("absolute", "$(NESTED)", "error SubPath `/tmp/a` must not be an absolute path"),
        ("climbing", "a/$(UP)", "unable to provision SubPath `a/..`: must not contain '..'"),
        ("unset", "$(PLACE)/$(OTHER)", "missing value for OTHER, PLACE"),
        ("late", "$(PLACE)", "missing value for PLACE"),
    ] {
        let mount = json!({"name": "data", "mountPath": "/data", "subPathExpr": expression});
        assert_eq!(run(name, json!({"env": env, "volumeMounts": [mount]})).await?, fault);
    }
    test.patch(&format!("{PODS}/late"), &json!({"metadata": {"annotations": {"place": "here"}}})).await?;
    assert_eq!(test.settled_pod("late").await?["status"]["phase"], "Running");
    assert_eq!(
        run("root", json!({"securityContext": {"runAsUser": 0}})).await?,
        "container's runAsUser breaks non-root policy (pod: \"root_default(UID)\", container: app)"
    );
    Ok(())
}

#[tokio::test]
async fn a_malformed_image_is_never_run() -> Result<()> {
    let pod = cluster(1).await?.run_pod(&pod("web", with_container(json!({"image": "Web:${TAG}"})))).await?;
    assert_eq!(first_container(&pod).text("state.waiting.reason"), "InvalidImageName");
    Ok(())
}

#[tokio::test]
async fn a_pod_fails_at_its_deadline() -> Result<()> {
    let test = cluster(1).await?;
    let mut rows = test.watch_rows().await?;
    test.post(PODS, &pod("web", json!({"activeDeadlineSeconds": 1}))).await?;
    while rows.watch.next().await?.1["rows"][0]["conditions"][0]["reason"] != "Failed" {}
    let pod = test.settled_pod("web").await?;
    assert_eq!((pod.text("status.phase"), pod.text("status.reason")), ("Failed", "DeadlineExceeded"));
    Ok(())
}

#[tokio::test]
async fn no_address_is_given_twice_across_a_restart() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut addresses = HashSet::new();
    for run in 0..2 {
        let test = Test::start(Cluster::builder().nodes(2).data_dir(folder.path())).await?;
        for index in 0..6 {
            test.post(PODS, &pod(&format!("web-{run}-{index}"), json!({}))).await?;
        }
        test.cluster.settle().await;
        addresses.extend(test.get(PODS).await?.items("items").iter().map(|pod| pod.text("status.podIP").to_owned()));
        test.cluster.close().await;
    }
    assert_eq!(addresses.iter().filter(|address| address.starts_with("10.128.")).count(), 12);
    Ok(())
}

#[tokio::test]
async fn an_ephemeral_container_runs_beside_the_others() -> Result<()> {
    let test = cluster(1).await?;
    test.run_pod(&pod("web", json!({}))).await?;
    let debugger = json!({"spec": {"ephemeralContainers": [{"name": "debug", "image": "busybox"}]}});
    test.patch(&format!("{PODS}/web/ephemeralcontainers"), &debugger).await?;
    let pod = test.settled_pod("web").await?;
    assert!(pod["status"]["ephemeralContainerStatuses"][0].has("state.running"));
    assert_eq!(condition(&pod, "Ready")["status"], "True");
    Ok(())
}

#[tokio::test]
async fn a_resize_is_granted_when_the_node_has_room() -> Result<()> {
    let test = cluster(1).await?;
    let resize = async |name: &str, resource: &str, amount: &str| {
        let change = json!({"spec": {"containers": [{"name": "app", "resources": {"requests": {resource: amount}}}]}});
        test.send("PATCH", &format!("{PODS}/{name}/resize"), "application/strategic-merge-patch+json", &change).await?;
        let pod = test.settled_pod("web").await?;
        let (container, pending) = (first_container(&pod), &condition(&pod, "PodResizePending")["reason"]);
        anyhow::Ok(json!([container["resources"]["requests"]["cpu"], container["restartCount"], pending]))
    };
    let policy = json!([{"resourceName": "memory", "restartPolicy": "RestartContainer"}]);
    let container = json!({"resources": {"requests": {"cpu": "1", "memory": "1Gi"}}, "resizePolicy": policy});
    test.run_pod(&pod("web", with_container(container))).await?;
    test.run_pod(&pod("other", cpus("100"))).await?;

    assert_eq!(resize("web", "cpu", "2").await?, json!(["2", 0, null]));
    assert_eq!(resize("web", "cpu", "200").await?, json!(["2", 0, "Infeasible"]));
    assert_eq!(resize("web", "cpu", "50").await?, json!(["2", 0, "Deferred"]));
    assert_eq!(resize("other", "cpu", "1").await?, json!(["50", 0, null]));
    assert_eq!(resize("web", "memory", "2Gi").await?, json!(["50", 1, null]));
    Ok(())
}
