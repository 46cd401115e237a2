//! Going back to a snapshot.

use std::time::Duration;

use anyhow::Result;
use coracle::{Cluster, Tree};
use serde_json::{Value, json};

use super::{CONFIG_MAPS, DEFINITIONS, HATS, PODS, SETTINGS, hat, hats, named, pod, status};
use crate::support::{Test, refusal};

const SERVICES: &str = "/api/v1/namespaces/default/services";

fn version(object: &Value) -> Result<i64> {
    Ok(object.text("metadata.resourceVersion").parse()?)
}

fn service(name: &str, address: &str) -> Value {
    json!({"metadata": {"name": name}, "spec": {"clusterIP": address, "ports": [{"port": 80}]}})
}

#[tokio::test]
async fn a_restore_puts_objects_back_under_later_versions_and_ends_watches() -> Result<()> {
    let test = Test::bare().await?;
    let kept = test.post(CONFIG_MAPS, &named("kept")).await?;
    test.post(CONFIG_MAPS, &named("settings")).await?;
    test.post(SERVICES, &service("old", "10.96.0.10")).await?;
    test.control("Snapshot", "base", json!({})).await?;

    test.delete(&format!("{SERVICES}/old")).await?;
    test.post(SERVICES, &service("new", "10.96.0.11")).await?;
    let changed = test.patch(SETTINGS, &json!({"data": {"mode": "fast"}})).await?;
    let mut unconcerned = test.watch(PODS).await?;
    test.control("Restore", "", json!({"snapshot": "base"})).await?;

    let restored = test.get(SETTINGS).await?;
    assert!(!restored.has("data") && version(&restored)? > version(&changed)?);
    assert_eq!(test.get(&format!("{CONFIG_MAPS}/kept")).await?, kept);
    assert_eq!(test.names(SERVICES).await?, ["kubernetes", "old"]);
    assert_eq!(refusal(test.post(SERVICES, &service("clash", "10.96.0.10")).await), Some(422));
    test.post(SERVICES, &service("freed", "10.96.0.11")).await?;

    assert_eq!(status(unconcerned.next().await)?["code"], 410);
    let mut resumed = test.watch(&format!("{CONFIG_MAPS}?resourceVersion={}", version(&changed)?)).await?;
    assert_eq!(status(resumed.next().await)?["code"], 410);
    Ok(())
}

#[tokio::test]
async fn controllers_and_the_clock_go_on_from_the_snapshot() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    test.cluster.clock().freeze()?;
    let (base, then) = (test.cluster.snapshot().await?, test.cluster.clock().now());
    for _ in 0..2 {
        test.post(PODS, &pod("web", "web")).await?;
        test.cluster.wait_for("v1", "pods", "default", "web").condition("Ready").await?;
        test.cluster.clock().advance(Duration::from_secs(60)).await?;
        test.cluster.restore(&base).await?;
        assert_eq!(test.cluster.clock().now(), then);
    }
    Ok(())
}

#[tokio::test]
async fn a_restored_definition_has_its_own_schema_even_at_the_same_generation() -> Result<()> {
    let test = Test::bare().await?;
    let (path, cap) = (format!("{DEFINITIONS}/hats.example.com"), format!("{HATS}/cap"));
    test.post(DEFINITIONS, &hats(json!({"type": "string"}))).await?;
    test.post(HATS, &hat("cap")).await?;
    let plain = test.cluster.snapshot().await?;
    test.patch(&path, &hats(json!({"type": "string", "default": "red"}))).await?;
    let red = test.cluster.snapshot().await?;

    test.cluster.restore(&plain).await?;
    test.patch(&path, &hats(json!({"type": "string", "default": "blue"}))).await?;
    assert_eq!(test.get(&cap).await?["color"], "blue");
    // The second time only the object differs. It was stored before there was a default.
    for _ in 0..2 {
        test.cluster.restore(&red).await?;
        assert_eq!(test.get(&cap).await?["color"], "red");
        test.delete(&cap).await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_data_folder_is_restored_only_when_that_is_asked_for() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let test = Test::start(Cluster::builder().data_dir(folder.path())).await?;
    test.control("Snapshot", "base", json!({})).await?;
    test.post(CONFIG_MAPS, &named("settings")).await?;

    let refused = status(test.control("Restore", "", json!({"snapshot": "base"})).await)?;
    assert!(refused.text("message").contains("discardStoredObjects"), "{refused}");
    assert!(test.cluster.restore(&test.cluster.snapshot().await?).await.is_err());
    test.get(SETTINGS).await?;

    test.control("Restore", "", json!({"snapshot": "base", "discardStoredObjects": true})).await?;
    test.cluster.close().await;
    let test = Test::start(Cluster::builder().data_dir(folder.path())).await?;
    assert_eq!(refusal(test.get(SETTINGS).await), Some(404));
    Ok(())
}
