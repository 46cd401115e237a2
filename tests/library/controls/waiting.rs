//! Waiting for the controllers or for an object, and what is said when that does not end.

use std::time::Duration;

use anyhow::{Context, Result};
use coracle::{Cluster, Tree};
use serde_json::json;

use super::{CONFIG_MAPS, PODS, pod, status};
use crate::support::Test;

const BRIEFLY: Duration = Duration::from_millis(50);

#[tokio::test]
async fn a_settle_that_does_not_end_says_what_is_moving() -> Result<()> {
    // The step spoils what the controller writes, each time in another way.
    let options = Cluster::builder().mutate("v1", "configmaps", |map, _| {
        if map.meta().namespace() == "shop" {
            let version = map.meta().resource_version().to_owned();
            map.set_entry("data", "ca.crt", version);
        }
        Ok(())
    });
    let test = Test::start(options).await?;
    test.control("Settle", "", json!({})).await?;
    test.post("/api/v1/namespaces", &json!({"metadata": {"name": "shop"}})).await?;
    test.cluster.wait_for("v1", "configmaps", "shop", "kube-root-ca.crt").until(|_| true).await?;

    let failure = status(test.control("Settle", "", json!({"timeout": "500ms"})).await)?;
    assert_eq!(failure["code"], 504);
    for part in ["within 500ms", "root-ca controller is at work on", "configmaps/shop/kube-root-ca.crt had"] {
        assert!(failure.text("message").contains(part), "{failure}");
    }
    assert!(test.cluster.settle_within(BRIEFLY).await.is_err());
    assert!(test.cluster.clock().within(BRIEFLY).advance(Duration::from_secs(1)).await.is_err());
    Ok(())
}

#[tokio::test]
async fn a_wait_that_times_out_shows_the_object_and_its_events() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let mut unplaceable = pod("web", "web");
    unplaceable["spec"]["nodeSelector"] = json!({"disk": "none"});
    test.post(PODS, &unplaceable).await?;
    test.cluster.settle().await;

    let web = test.cluster.wait_for("v1", "pods", "default", "web").within(BRIEFLY);
    let report = format!("{:?}", web.condition("Ready").await.err().context("it became Ready")?);
    for part in ["pods default/web did not become Ready within 50ms", "\n  phase: Pending", "Warning FailedScheduling"]
    {
        assert!(report.contains(part), "{report}");
    }
    test.delete(&format!("{PODS}/web")).await?;
    web.within(Duration::MAX).gone().await?;
    assert!(web.until(|_| true).await.is_err_and(|error| error.to_string().ends_with("It does not exist")));
    Ok(())
}

#[tokio::test]
async fn a_wait_hides_a_secret_and_refuses_what_could_never_come() -> Result<()> {
    let test = Test::bare().await?;
    let secret = json!({"metadata": {"name": "key"}, "data": {"password": "aHVudGVyMg=="}});
    test.post("/api/v1/namespaces/default/secrets", &secret).await?;
    let report = test.cluster.wait_for("v1", "secrets", "default", "key").within(BRIEFLY).gone().await;
    assert!(report.is_err_and(|it| it.to_string().contains("password") && !it.to_string().contains("aHVu")));

    for (resource, namespace) in [("pod", "default"), ("pods", ""), ("nodes", "default")] {
        let outcome = test.cluster.wait_for("v1", resource, namespace, "a").gone().await;
        assert!(outcome.is_err_and(|error| error.status().code == 400), "{resource}");
    }
    Ok(())
}

#[tokio::test]
async fn a_wait_sees_a_state_that_does_not_last() -> Result<()> {
    let test = Test::bare().await?;
    let seen = test.cluster.wait_for("v1", "configmaps", "default", "brief").until(|map| map.text("data.a") == "b");
    let come_and_go = async {
        test.post(CONFIG_MAPS, &json!({"metadata": {"name": "brief"}, "data": {"a": "b"}})).await?;
        test.delete(&format!("{CONFIG_MAPS}/brief")).await
    };
    let (seen, deleted) = tokio::join!(biased; seen, come_and_go);
    assert_eq!(seen?.meta().uid(), deleted?.text("details.uid"));
    Ok(())
}
