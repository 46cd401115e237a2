//! Requests that fail or wait, watches that end or lag, and controllers that are late.

use std::{pin::pin, time::Duration};

use anyhow::Result;
use coracle::{Cluster, Fault, Tree};
use futures_util::FutureExt;
use kube::Client;
use serde_json::json;

use super::{CONFIG_MAPS, CONTROLS, DEFINITIONS, HATS, PODS, SETTINGS, hats, named, status};
use crate::support::{Test, refusal};

const SECOND: Duration = Duration::from_secs(1);

#[tokio::test]
async fn a_fault_hits_what_it_matches_for_as_often_as_it_says() -> Result<()> {
    let test = Test::bare().await?;
    let target = json!({"verbs": ["create"], "resources": ["configmaps"], "names": ["settings"]});
    let spec = json!({"match": target, "skip": 1, "times": 2, "error": {"code": 503}});
    assert_eq!(test.control("Fault", "down", spec).await?["status"]["hits"], 0);

    test.post(CONFIG_MAPS, &named("other")).await?;
    let mut codes = Vec::new();
    for _ in 0..4 {
        codes.push(refusal(test.post(CONFIG_MAPS, &named("settings")).await));
    }
    assert_eq!(codes, [None, Some(503), Some(503), Some(409)]);
    let path = format!("{CONTROLS}/faults/down");
    assert_eq!(test.get(&path).await?["status"]["hits"], 2);

    assert_eq!(test.patch(&path, &json!({"spec": {"skip": 0}})).await?["status"]["hits"], 0);
    assert_eq!(refusal(test.post(CONFIG_MAPS, &named("settings")).await), Some(503));
    test.delete(&path).await?;
    assert_eq!(refusal(test.post(CONFIG_MAPS, &named("settings")).await), Some(409));
    Ok(())
}

#[tokio::test]
async fn an_injected_conflict_is_the_one_that_a_stale_write_gets() -> Result<()> {
    let test = Test::bare().await?;
    test.post(CONFIG_MAPS, &named("settings")).await?;
    let real = status(test.patch(SETTINGS, &json!({"metadata": {"resourceVersion": "1"}})).await)?;
    test.cluster.inject(Fault::conflict().verb("patch")).await?;
    assert_eq!(status(test.patch(SETTINGS, &json!({})).await)?, real);

    test.cluster.inject(Fault::too_many_requests()).await?;
    let response = test.client.send(http::Request::get(SETTINGS).body(Vec::new().into())?).await?;
    assert_eq!((response.status().as_u16(), response.headers()["retry-after"].to_str()?), (429, "1"));
    Ok(())
}

#[tokio::test]
async fn the_controls_and_health_are_never_faulted() -> Result<()> {
    let test = Test::bare().await?;
    test.control("Fault", "all", json!({"error": {"code": 500}})).await?;
    assert_eq!(refusal(test.get(PODS).await), Some(500));
    test.get("/version").await?;
    test.delete(&format!("{CONTROLS}/faults/all")).await?;
    test.get(PODS).await.map(drop)
}

#[tokio::test]
async fn a_fault_can_be_for_one_user() -> Result<()> {
    let mut test = Test::bare().await?;
    test.cluster.inject(Fault::error(403).user("operator").namespace("default")).await?;
    test.get(PODS).await?;
    test.client = Client::new(test.cluster.service_as("operator"), "default");
    test.get("/api/v1/namespaces/kube-system/pods").await?;
    assert_eq!(refusal(test.get(PODS).await), Some(403));
    Ok(())
}

#[tokio::test]
async fn a_seed_picks_the_same_share_each_time() -> Result<()> {
    let test = Test::bare().await?;
    let pattern = async |seed| {
        let fault = test.cluster.inject(Fault::error(500).percent(30).seed(seed)).await?;
        let mut failed = Vec::new();
        for _ in 0..200 {
            failed.push(test.get(PODS).await.is_err());
        }
        assert!((40..80).contains(&fault.hits()), "{fault:?}");
        fault.remove().await?;
        anyhow::Ok(failed)
    };
    assert_eq!(pattern(7).await?, pattern(7).await?);
    assert_ne!(pattern(7).await?, pattern(8).await?);
    Ok(())
}

#[tokio::test]
async fn a_write_can_be_stored_and_reported_as_failed() -> Result<()> {
    let test = Test::bare().await?;
    let fault = test.cluster.inject(Fault::error(504).after_write().times(1)).await?;
    assert_eq!(refusal(test.post(CONFIG_MAPS, &named("NOT VALID")).await), Some(422));
    assert_eq!(fault.hits(), 0);
    assert_eq!(refusal(test.post(CONFIG_MAPS, &named("settings")).await), Some(504));
    test.get(SETTINGS).await?;
    assert_eq!(fault.hits(), 1);
    Ok(())
}

#[tokio::test]
async fn a_frozen_clock_holds_a_delayed_request_until_it_moves_or_the_fault_goes() -> Result<()> {
    let test = Test::bare().await?;
    test.cluster.clock().freeze()?;
    let fault = test.cluster.inject(Fault::delay(SECOND * 60).verb("create")).await?;
    let shown = test.cluster.wait_for("coracle.test/v1", "faults", "", fault.name());
    for (hits, name) in [(1, "first"), (2, "second")] {
        let body = named(name);
        let mut create = pin!(test.post(CONFIG_MAPS, &body));
        tokio::select! {
            early = &mut create => anyhow::bail!("it was not held: {early:?}"),
            held = shown.until(|fault| fault.int("status.hits") == hits) => drop(held?),
        }
        test.cluster.clock().advance(SECOND * 59).await?;
        assert_eq!(refusal(test.get(&format!("{CONFIG_MAPS}/{name}")).await), Some(404));
        if hits == 1 {
            test.cluster.clock().advance(SECOND).await?
        } else {
            fault.remove().await?
        }
        create.await?;
    }
    Ok(())
}

#[tokio::test]
async fn an_open_watch_is_dropped_or_expired() -> Result<()> {
    let test = Test::bare().await?;
    let (mut maps, mut pods) = (test.watch(CONFIG_MAPS).await?, test.watch(PODS).await?);
    test.control("Fault", "drop", json!({"match": {"resources": ["pods"]}, "times": 1, "watch": {"drop": true}}))
        .await?;
    assert_eq!(pods.next().await.err().map(|end| end.to_string()).as_deref(), Some("the watch ended"));
    test.post(CONFIG_MAPS, &named("settings")).await?;
    assert_eq!(maps.next().await?.0, "ADDED");

    test.cluster.inject(Fault::expire_watch().times(1)).await?;
    test.delete(SETTINGS).await?;
    assert_eq!(status(maps.next().await)?["reason"], "Expired");
    test.post(CONFIG_MAPS, &named("settings")).await?;
    assert_eq!(test.watch(CONFIG_MAPS).await?.next().await?.0, "ADDED");
    Ok(())
}

#[tokio::test]
async fn a_lagging_watch_gets_every_event_late_and_in_order() -> Result<()> {
    let test = Test::bare().await?;
    test.cluster.clock().freeze()?;
    let mut watch = test.watch(CONFIG_MAPS).await?;
    let fault = test.cluster.inject(Fault::lag_watch(SECOND * 10)).await?;
    for name in ["first", "second"] {
        test.post(CONFIG_MAPS, &named(name)).await?;
        assert!(watch.next().now_or_never().is_none());
        test.cluster.clock().advance(SECOND * 5).await?;
    }
    assert_eq!(watch.next().await?.1["metadata"]["name"], "first");
    assert!(watch.next().now_or_never().is_none());
    fault.remove().await?;
    assert_eq!(watch.next().await?.1["metadata"]["name"], "second");
    Ok(())
}

#[tokio::test]
async fn a_controller_can_be_as_late_as_a_clusters() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    test.cluster.clock().freeze()?;
    let spec = json!({"match": {"controllers": ["service-account", "definitions"]}, "delay": "2s"});
    test.control("Fault", "late", spec).await?;
    test.post("/api/v1/namespaces", &named("shop")).await?;
    test.post(DEFINITIONS, &hats(json!({"type": "string"}))).await?;
    let late = [HATS, "/api/v1/namespaces/shop/serviceaccounts/default"];
    test.cluster.settle().await;
    for expected in [Some(404), None] {
        test.cluster.clock().advance(SECOND).await?;
        for path in late {
            assert_eq!(refusal(test.get(path).await), expected, "{path}");
        }
    }

    test.post("/api/v1/namespaces", &named("depot")).await?;
    test.cluster.settle().await;
    test.delete(&format!("{CONTROLS}/faults/late")).await?;
    test.cluster.wait_for("v1", "serviceaccounts", "depot", "default").until(|_| true).await?;
    Ok(())
}
