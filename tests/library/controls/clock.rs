//! Time on demand, and runs that repeat.

use std::time::{Duration, SystemTime};

use anyhow::Result;
use coracle::{Builder, Cluster, Tree};
use serde_json::{Value, json};

use super::{CONFIG_MAPS, CONTROLS, PODS, pod};
use crate::support::{Test, refusal};

const BATCH: &str = "/apis/batch/v1/namespaces/default";
const HOUR: Duration = Duration::from_secs(3600);

/// A cluster at 2030-01-01T00:00:00Z.
fn frozen() -> Builder {
    Cluster::builder().frozen_at(SystemTime::UNIX_EPOCH + Duration::from_secs(1_893_456_000))
}

#[tokio::test]
async fn a_cron_job_runs_every_minute_of_an_hour_that_takes_no_waiting() -> Result<()> {
    let test = Test::start(frozen()).await?;
    let template = json!({"spec": {"restartPolicy": "Never", "containers": [{"name": "app", "image": "report"}]}});
    let spec = json!({
        "schedule": "* * * * *", "timeZone": "UTC", "successfulJobsHistoryLimit": 100,
        "jobTemplate": {"spec": {"template": template}},
    });
    test.post(&format!("{BATCH}/cronjobs"), &json!({"metadata": {"name": "report"}, "spec": spec})).await?;

    let changed = test.control("ClockChange", "", json!({"advance": "1h", "timeout": "10m"})).await?;
    assert_eq!(changed["status"], json!({"now": "2030-01-01T01:00:00.000000Z", "frozen": true}));
    let jobs = test.get(&format!("{BATCH}/jobs")).await?;
    let ends: Vec<_> = jobs.items("items").iter().map(|job| job.text("status.completionTime")).collect();
    let minutes = (1..=60).map(|minute| format!("2030-01-01T{:02}:{:02}:00Z", minute / 60, minute % 60));
    assert_eq!(ends, Vec::from_iter(minutes));
    Ok(())
}

#[tokio::test]
async fn tokens_and_events_expire_as_a_running_clock_is_advanced() -> Result<()> {
    const EVENTS: &str = "/api/v1/namespaces/default/events";
    let test = Test::start(Cluster::builder()).await?;
    let request = json!({"spec": {"expirationSeconds": 3600}});
    let token = test.post("/api/v1/namespaces/default/serviceaccounts/default/token", &request).await?;
    let review = json!({"spec": {"token": token["status"]["token"]}});
    test.post(PODS, &pod("web", "web")).await?;
    for lives in [true, false] {
        test.cluster.clock().advance(HOUR * 2 / 3).await?;
        let reviewed = test.post("/apis/authentication.k8s.io/v1/tokenreviews", &review).await?;
        assert_eq!(reviewed.flag("status.authenticated"), lives);
        assert_eq!(test.names(EVENTS).await?.is_empty(), !lives);
    }
    assert!(!test.cluster.clock().is_frozen() && test.cluster.clock().now() > SystemTime::now() + HOUR);
    Ok(())
}

#[tokio::test]
async fn a_pod_takes_its_whole_grace_period_on_the_clock() -> Result<()> {
    let test = Test::start(frozen()).await?;
    let spec = json!({"image": "stubborn", "stop": {"after": "24h"}});
    let behavior =
        json!({"apiVersion": "coracle.test/v1", "kind": "PodBehavior", "metadata": {"name": "a"}, "spec": spec});
    test.post(&format!("{CONTROLS}/namespaces/default/podbehaviors"), &behavior).await?;
    test.post(PODS, &pod("web", "stubborn")).await?;
    test.cluster.settle().await;
    let deleted = test.delete(&format!("{PODS}/web")).await?;
    assert_eq!(deleted["metadata"]["deletionTimestamp"], "2030-01-01T00:00:30Z");
    for (seconds, left) in [(29, 1), (1, 0)] {
        test.cluster.clock().advance(Duration::from_secs(seconds)).await?;
        assert_eq!(test.names(PODS).await?.len(), left);
    }
    // The scheduler and the kubelet have reported at one and the same time.
    let events = test.get("/api/v1/namespaces/default/events").await?;
    let reasons: Vec<_> = events.items("items").iter().map(|event| event.text("reason")).collect();
    assert!(["Scheduled", "Pulled", "Started"].iter().all(|reason| reasons.contains(reason)), "{reasons:?}");
    Ok(())
}

#[tokio::test]
async fn the_clock_goes_only_forward_and_a_fork_has_its_own() -> Result<()> {
    let test = Test::start(frozen()).await?;
    for time in ["2029-01-01T00:00:00Z", "9999-01-01T00:00:00Z"] {
        assert_eq!(refusal(test.control("ClockChange", "", json!({"advanceTo": time})).await), Some(400));
    }
    assert!(test.cluster.clock().advance(Duration::MAX).await.is_err());

    let fork = Test::of(test.cluster.fork().await?);
    fork.control("ClockChange", "", json!({"advanceTo": "2031-01-01T00:00:00Z", "frozen": false})).await?;
    let shown = async |test: &Test| anyhow::Ok(test.get(&format!("{CONTROLS}/clocks/cluster")).await?["status"].take());
    assert_eq!(shown(&test).await?, json!({"now": "2030-01-01T00:00:00.000000Z", "frozen": true}));
    let of_fork = shown(&fork).await?;
    assert!(of_fork.text("now").starts_with("2031-01-01T00:0") && !of_fork.flag("frozen"), "{of_fork}");
    Ok(())
}

#[tokio::test]
async fn a_frozen_clock_does_not_stall_a_controller_after_a_passing_error() -> Result<()> {
    let is_first = std::sync::atomic::AtomicBool::new(true);
    let options = frozen().validate("v1", "serviceaccounts", move |account, _| {
        let fails = account.meta().namespace() == "shop" && is_first.swap(false, std::sync::atomic::Ordering::Relaxed);
        if fails { Err(coracle::ApiError::internal("not yet")) } else { Ok(()) }
    });
    let test = Test::start(options).await?;
    test.post("/api/v1/namespaces", &json!({"metadata": {"name": "shop"}})).await?;
    test.cluster.wait_for("v1", "serviceaccounts", "shop", "default").until(|_| true).await?;
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_seed_repeats_names_and_uids_in_any_order() -> Result<()> {
    let run = async |seed, prefixes: [&str; 3]| {
        let test = Test::start(frozen().seed(seed)).await?;
        for prefix in prefixes {
            test.post(CONFIG_MAPS, &json!({"metadata": {"generateName": prefix}})).await?;
        }
        let identity = |map: &Value| ["name", "uid", "creationTimestamp"].map(|field| map["metadata"][field].clone());
        anyhow::Ok(Vec::from_iter(test.get(CONFIG_MAPS).await?.items("items").iter().map(identity)))
    };
    assert_eq!(run(1, ["a-", "a-", "b-"]).await?, run(1, ["b-", "a-", "a-"]).await?);
    assert_ne!(run(1, ["a-", "a-", "b-"]).await?, run(2, ["a-", "a-", "b-"]).await?);
    Ok(())
}
