//! States, Events and the Pod.

use std::time::Duration;

use anyhow::Result;
use coracle::{Cluster, Controllers, Meta, Tree};
use serde_json::{Value, json};

use super::{ARENA, POD, SERVERS, events, expect_states, last_event, manual, server, settled, settled_state};
use crate::support::{Test, refusal};

#[tokio::test]
async fn each_state_up_to_ready_is_a_watch_event_with_its_event() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let mut watch = test.watch(SERVERS).await?;
    test.post(SERVERS, &server("arena")).await?;
    expect_states(&mut watch, &["PortAllocation", "Creating", "Starting", "Scheduled", "RequestReady", "Ready"])
        .await?;
    assert_eq!(
        events(&test).await?,
        [
            "Normal PortAllocation: Port allocated",
            "Normal Creating: Pod arena created",
            "Normal Scheduled: Address and port populated",
            "Normal RequestReady: SDK state change",
            "Normal Ready: SDK.Ready() complete",
        ]
    );

    let (server, pod) = (test.get(ARENA).await?, test.get(POD).await?);
    let port = server.items("spec.ports")[0].int("hostPort");
    assert_eq!(server.at("status.ports"), &json!([{"name": "play", "port": port}]));
    assert_eq!(server.text("status.nodeName"), pod.text("spec.nodeName"));
    assert_eq!(server.text("status.address"), pod.text("status.hostIP"));
    assert_eq!(
        server.items("status.addresses").last(),
        Some(&json!({"type": "PodIP", "address": pod.text("status.podIP")}))
    );
    Ok(())
}

#[tokio::test]
async fn the_pod_is_agones_pod() -> Result<()> {
    let mut arena = server("arena");
    arena.set("metadata.labels.of", "server");
    arena.set("spec.template.metadata.labels.from", "template");
    arena.items_mut("spec.template.spec.containers")[0]
        .set("env", json!([{"name": "AGONES_SDK_HTTP_PORT", "value": "1"}]));
    let test = settled(&arena).await?;
    let (arena, pod) = (test.get(ARENA).await?, test.get(POD).await?);

    assert_eq!(
        pod.at("metadata.labels"),
        &json!({
            "from": "template", "agones.dev/role": "gameserver", "agones.dev/gameserver": "arena",
            "agones.dev/safe-to-evict": "false",
        })
    );
    assert_eq!(pod.items("metadata.ownerReferences")[0].text("uid"), Meta::of(&arena).uid());
    let [sidecar, game] = pod.items("spec.containers") else { anyhow::bail!("not two containers: {pod}") };
    assert_eq!(sidecar.text("name"), "agones-gameserver-sidecar");
    let host_port = arena.items("status.ports")[0].int("port");
    assert_eq!(game.at("ports"), &json!([{"containerPort": 7654, "hostPort": host_port, "protocol": "UDP"}]));
    assert_eq!(
        game.at("env"),
        &json!([{"name": "AGONES_SDK_GRPC_PORT", "value": "9357"}, {"name": "AGONES_SDK_HTTP_PORT", "value": "9358"}])
    );
    assert_eq!(game.text("livenessProbe.httpGet.path"), "/gshealthz");
    assert_eq!(game.items("volumeMounts").iter().map(|mount| mount.text("name")).collect::<Vec<_>>(), ["empty"]);
    test.get(&format!("/api/v1/namespaces/default/serviceaccounts/{}", pod.text("spec.serviceAccountName"))).await?;
    Ok(())
}

#[tokio::test]
async fn a_deleted_server_keeps_its_state_and_goes_after_its_pod() -> Result<()> {
    let test = settled(&server("arena")).await?;
    test.patch(POD, &json!({"metadata": {"finalizers": ["example.com/hold"]}})).await?;
    test.delete(ARENA).await?;
    assert_eq!(settled_state(&test).await?, "Ready");
    assert_eq!(last_event(&test).await?, "Normal Ready: Deleting Pod arena");

    test.patch(POD, &json!({"metadata": {"finalizers": null}})).await?;
    test.cluster.settle().await;
    assert_eq!((refusal(test.get(POD).await), refusal(test.get(ARENA).await)), (Some(404), Some(404)));
    Ok(())
}

#[tokio::test]
async fn a_deleted_pod_leaves_its_server_unhealthy_for_good() -> Result<()> {
    let test = settled(&server("arena")).await?;
    test.delete(POD).await?;
    assert_eq!(last_event(&test).await?, "Warning Unhealthy: Issue with Gameserver pod");
    test.post(&format!("{ARENA}/sdk/ready"), &json!({})).await?;
    assert_eq!(settled_state(&test).await?, "Unhealthy");
    assert_eq!(refusal(test.get(POD).await), Some(404));
    Ok(())
}

#[tokio::test]
async fn a_pod_that_ends_takes_its_server_with_it() -> Result<()> {
    let failed = settled(&server("arena")).await?;
    failed.patch(&format!("{POD}/status"), &json!({"status": {"phase": "Failed"}})).await?;
    assert_eq!(settled_state(&failed).await?, "Unhealthy");

    let succeeded = settled(&server("arena")).await?;
    succeeded.patch(&format!("{POD}/status"), &json!({"status": {"phase": "Succeeded"}})).await?;
    assert_eq!(
        events(&succeeded).await?[5..],
        [
            "Normal Shutdown: Pod is in Succeeded state",
            "Normal Shutdown: Deletion started",
            "Normal Shutdown: Deleting Pod arena"
        ]
    );
    assert_eq!(refusal(succeeded.get(ARENA).await), Some(404));
    Ok(())
}

#[tokio::test]
async fn a_pod_that_is_refused_is_an_error() -> Result<()> {
    let mut arena = server("arena");
    arena.set("spec.template.spec.hostname", "Not_A_Hostname");
    let test = settled(&arena).await?;
    assert_eq!(settled_state(&test).await?, "Error");
    assert!(Meta::of(&test.get(ARENA).await?).annotation("agones.dev/errored-at").is_some());
    assert!(last_event(&test).await?.starts_with(r#"Warning Error: Pod "arena" is invalid: spec.hostname"#));
    // The SDK's errors hold gRPC's code, which here is Unavailable.
    assert_eq!(refusal(test.post(&format!("{ARENA}/sdk/ready"), &json!({})).await), Some(14));
    Ok(())
}

#[tokio::test]
async fn a_node_that_moves_breaks_a_ready_server_but_only_readdresses_a_new_one() -> Result<()> {
    for (arena, state) in [(server("arena"), "Unhealthy"), (manual(server("arena")), "Scheduled")] {
        let test = settled(&arena).await?;
        let node = format!("/api/v1/nodes/{}/status", test.get(ARENA).await?.text("status.nodeName"));
        test.patch(&node, &json!({"status": {"addresses": [{"type": "InternalIP", "address": "127.9.9.9"}]}})).await?;
        assert_eq!(settled_state(&test).await?, state);
        assert_eq!(test.get(ARENA).await?.text("status.address") == "127.9.9.9", state == "Scheduled");
    }
    Ok(())
}

#[tokio::test]
async fn a_development_address_needs_no_pod() -> Result<()> {
    let mut arena = server("arena");
    arena.set_entry("metadata.annotations", "agones.dev/dev-address", "127.0.0.7");
    arena.set("spec.ports", json!([{"name": "play", "portPolicy": "Static", "hostPort": 17654}]));
    let test = settled(&arena).await?;
    let status = test.get(ARENA).await?["status"].take();
    assert_eq!(["state", "address", "nodeName"].map(|field| status.text(field)), ["Ready", "127.0.0.7", "127.0.0.7"]);
    assert_eq!(status.at("ports"), &json!([{"name": "play", "port": 17654}]));
    assert_eq!(refusal(test.get(POD).await), Some(404));
    Ok(())
}

#[tokio::test]
async fn a_misspelt_game_is_refused() -> Result<()> {
    let mut arena = server("arena");
    arena.set_entry("metadata.annotations", "coracle.test/game", "manaul");
    assert_eq!(refusal(settled(&arena).await), Some(422));
    Ok(())
}

#[tokio::test]
async fn a_silent_manual_game_fails_its_health_check() -> Result<()> {
    let mut arena = manual(server("arena"));
    arena.set("spec.health", json!({"initialDelaySeconds": 1, "periodSeconds": 1, "failureThreshold": 1}));
    let test = Test::start(Cluster::builder()).await?;
    let mut watch = test.watch(SERVERS).await?;
    test.post(SERVERS, &arena).await?;
    expect_states(&mut watch, &["PortAllocation", "Creating", "Starting", "Scheduled", "Unhealthy"]).await?;
    assert_eq!(last_event(&test).await?, "Warning Unhealthy: Health check failure");
    Ok(())
}

#[tokio::test]
async fn pings_keep_a_server_healthy_for_longer_than_its_silent_twin() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let mut failures = test.watch(&format!("{SERVERS}?fieldSelector=status.state=Unhealthy")).await?;
    for (name, threshold) in [("arena", 3), ("silent", 4)] {
        let mut twin = manual(server(name));
        twin.set("spec.health", json!({"initialDelaySeconds": 1, "periodSeconds": 1, "failureThreshold": threshold}));
        test.post(SERVERS, &twin).await?;
    }
    let mut heartbeat = tokio::time::interval(Duration::from_millis(200));
    let first_to_fail = loop {
        tokio::select! {
            failure = failures.next() => break failure?.1,
            _ = heartbeat.tick() => drop(test.post(&format!("{ARENA}/sdk/health"), &json!({})).await?),
        }
    };
    assert_eq!(Meta::of(&first_to_fail).name(), "silent");
    Ok(())
}

#[tokio::test]
async fn a_restart_carries_on_from_every_state() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let start = |controllers| Test::start(Cluster::builder().data_dir(folder.path()).controllers(controllers));
    let states = ["PortAllocation", "Creating", "Starting", "Scheduled", "RequestReady", "Reserved", "Shutdown"];
    let first = start(Controllers::All).await?;
    for state in states {
        first.post(SERVERS, &server(&state.to_lowercase())).await?;
    }
    first.cluster.settle().await;
    first.cluster.close().await;

    let stopped = start(Controllers::None).await?;
    for state in states {
        let until = if state == "Reserved" { json!("2020-01-01T00:00:00Z") } else { Value::Null };
        let status = json!({"status": {"state": state, "reservedUntil": until}});
        stopped.patch(&format!("{SERVERS}/{}", state.to_lowercase()), &status).await?;
    }
    stopped.cluster.close().await;

    let restarted = start(Controllers::All).await?;
    restarted.cluster.settle().await;
    let servers = restarted.get(SERVERS).await?;
    assert_eq!(
        servers.items("items").iter().map(|server| server.text("status.state")).collect::<Vec<_>>(),
        ["Ready"; 6]
    );
    Ok(())
}
