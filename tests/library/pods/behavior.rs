//! Pods that a PodBehavior scripts.

use super::*;
use crate::support::refusal;

const STARTING: [&str; 2] = ["0/1 Pending", "0/1 ContainerCreating"];

/// Requires what kubectl shows of a Pod after it has begun to start.
async fn play(script: Value, spec: Value, expected: &[&str]) -> Result<(Test, Rows)> {
    let test = cluster(1).await?;
    let mut rows = test.watch_rows().await?;
    test.script("script", script).await?;
    test.post(PODS, &pod("web", spec)).await?;
    rows.expect(&[&STARTING, expected].concat()).await?;
    Ok((test, rows))
}

#[tokio::test]
async fn a_crash_restarts_at_once_and_then_backs_off() -> Result<()> {
    let expected = ["1/1 Running", "0/1 Error", "1/1 Running", "0/1 Error", "0/1 CrashLoopBackOff"];
    let (test, _) = play(json!({"exit": {"code": 2, "message": "no database"}}), json!({}), &expected).await?;
    let pod = test.settled_pod("web").await?;
    assert!(first_container(&pod).text("state.waiting.message").starts_with("back-off 10s restarting"));
    assert_eq!(first_container(&pod).text("lastState.terminated.message"), "no database");
    Ok(())
}

#[tokio::test]
async fn only_the_first_runs_may_fail() -> Result<()> {
    let expected = ["1/1 Running", "0/1 OOMKilled", "1/1 Running"];
    let (test, _) = play(json!({"exit": {"oomKilled": true, "times": 1}}), json!({}), &expected).await?;
    let pod = test.settled_pod("web").await?;
    assert_eq!(
        (first_container(&pod).flag("ready"), first_container(&pod).int("lastState.terminated.exitCode")),
        (true, 137)
    );
    Ok(())
}

#[tokio::test]
async fn memory_above_the_limit_is_fatal() -> Result<()> {
    let spec = with_container(json!({"resources": {"limits": {"memory": "64Mi"}}}));
    play(json!({"usage": {"memory": "65Mi"}}), spec, &["1/1 Running", "0/1 OOMKilled"]).await.map(drop)
}

#[tokio::test]
async fn an_image_can_be_pulled_once_its_script_is_gone() -> Result<()> {
    let script = json!({"image": "nginx:*", "imagePullError": "not found"});
    let (test, mut rows) = play(script, json!({}), &["0/1 ErrImagePull", "0/1 ImagePullBackOff"]).await?;
    test.delete(&format!("{BEHAVIORS}/script")).await?;
    rows.expect(&["1/1 Running"]).await
}

#[tokio::test]
async fn timers_move_a_pod_on() -> Result<()> {
    let script = json!({"startAfter": "10ms", "readyAfter": "10ms", "stop": {"after": "10ms"}});
    let (test, mut rows) = play(script, json!({}), &["0/1 Running", "1/1 Running"]).await?;
    test.delete(&format!("{PODS}/web")).await?;
    rows.expect(&["1/1 Terminating", "0/1 Completed", "gone"]).await
}

#[tokio::test]
async fn a_change_of_script_reaches_a_pod() -> Result<()> {
    let (test, mut rows) = play(json!({"startAfter": "1h", "ready": false}), json!({}), &[]).await?;
    assert_eq!(test.settled_pod("web").await?["status"]["phase"], "Pending");
    let change = async |spec| test.patch(&format!("{BEHAVIORS}/script"), &json!({"spec": spec})).await;
    change(json!({"startAfter": null})).await?;
    rows.expect(&["0/1 Running"]).await?;
    change(json!({"ready": true, "stop": {"after": "1h"}})).await?;
    rows.expect(&["1/1 Running"]).await?;

    test.delete(&format!("{PODS}/web")).await?;
    assert!(first_container(&test.settled_pod("web").await?).has("state.running"));
    test.delete(&format!("{PODS}/web?gracePeriodSeconds=1")).await?;
    rows.expect(&["1/1 Terminating", "0/1 Error", "gone"]).await
}

#[tokio::test]
async fn a_script_picks_by_label_and_by_container() -> Result<()> {
    let test = cluster(1).await?;
    let failing = json!({"selector": {"matchLabels": {"app": "bad"}}, "container": "setup", "exit": {"code": 1}});
    test.script("a", failing).await?;
    test.script("b", json!({"exit": {"code": 0}})).await?;
    for (name, phase) in [("bad", "Failed"), ("good", "Succeeded")] {
        let spec = json!({"restartPolicy": "Never", "initContainers": [{"name": "setup", "image": "busybox"}]});
        assert_eq!(test.run_pod(&pod(name, spec)).await?["status"]["phase"], phase);
    }
    Ok(())
}

#[tokio::test]
async fn the_pod_of_a_job_succeeds_and_its_sidecar_stops() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(coracle::Controllers::only(["scheduler", "nodes"]))).await?;
    let sidecar = json!({"name": "proxy", "image": "envoy", "restartPolicy": "Always"});
    let mut task = pod("task", json!({"restartPolicy": "Never", "initContainers": [sidecar]}));
    let job = json!({"apiVersion": "batch/v1", "kind": "Job", "name": "job", "uid": "1", "controller": true});
    task.push("metadata.ownerReferences", job);
    let done = test.run_pod(&task).await?;
    assert_eq!((done.text("status.phase"), condition(&done, "Ready").text("reason")), ("Succeeded", "PodCompleted"));
    assert!(done["status"]["initContainerStatuses"][0].has("state.terminated"));
    Ok(())
}

#[tokio::test]
async fn a_bad_script_is_refused() -> Result<()> {
    let test = cluster(1).await?;
    for script in [
        json!({"selecter": {}}),
        json!({"selector": {"app": "web"}}),
        json!({"selector": {"matchExpressions": [{"key": "app", "operator": "Near"}]}}),
        json!({"startAfter": "soon"}),
        json!({"startAfter": 5}),
        json!({"stop": {"after": "-1s"}}),
        json!({"ready": false, "readyAfter": "1s"}),
        json!({"exit": {"code": 256}}),
        json!({"exit": {"code": 1, "never": true}}),
        json!({"usage": {"memory": "lots"}}),
        json!({"logs": [{"text": "b", "after": "2s"}, {"text": "a"}]}),
        json!({"exec": [{"output": "x"}]}),
        json!({"ports": [{"containerPort": 80, "address": "192.0.2.1:80"}]}),
        json!({"ports": [{"containerPort": 80, "address": "localhost:80"}]}),
    ] {
        assert_eq!(refusal(test.script("bad", script.clone()).await), Some(422), "{script}");
    }
    let everything = json!({
        "ready": false,
        "usage": {"cpu": 2, "memory": "1Gi"},
        "logs": [{"text": "a"}, {"text": "b", "after": "1s"}],
        "exec": [{"command": ["cat"], "echo": true}, {"stderr": "no", "exitCode": 127}],
        "ports": [{"containerPort": 80, "address": "[::1]:8080"}],
    });
    test.script("good", everything).await?;
    assert_eq!(condition(&test.run_pod(&pod("web", json!({}))).await?, "Ready")["reason"], "ContainersNotReady");
    Ok(())
}
