//! A container's log.

use anyhow::Result;
use futures_util::{AsyncBufReadExt, TryStreamExt};
use k8s_openapi::api::core::v1::Pod;
use kube::{Api, api::LogParams};
use serde_json::json;

use super::{PODS, cluster, pod};
use crate::support::Test;

impl Test {
    /// The log of the Pod `web`, or the message with which it is refused.
    async fn log(&self, query: &str) -> Result<String> {
        match self.client.request_text(http::Request::get(format!("{PODS}/web/log?{query}")).body(Vec::new())?).await {
            Err(kube::Error::Api(status)) => Ok(status.message),
            text => Ok(text?),
        }
    }
}

#[tokio::test]
async fn the_options_choose_from_what_has_been_written() -> Result<()> {
    let test = cluster(1).await?;
    test.script("talk", json!({"logs": [{"text": "one"}, {"text": "two\nthree"}, {"text": "late", "after": "1h"}]}))
        .await?;
    test.run_pod(&pod("web", json!({}))).await?;
    for (query, text) in [
        ("", "one\ntwo\nthree\n"),
        ("tailLines=2", "two\nthree\n"),
        ("tailLines=0", ""),
        ("limitBytes=5&follow=true", "one\nt"),
        ("sinceSeconds=9223372036854775807", "one\ntwo\nthree\n"),
        ("sinceTime=2999-01-01T00:00:00Z", ""),
        ("previous=true", r#"previous terminated container "app" in pod "web" not found"#),
    ] {
        assert_eq!(test.log(query).await?, text, "{query}");
    }
    let stamped = test.log("timestamps=true&tailLines=1").await?;
    let (time, text) = stamped.split_at("2006-01-02T15:04:05.000000000Z".len());
    assert_eq!((coracle_schema::time::parse(time).is_some(), text), (true, " three\n"));
    Ok(())
}

#[tokio::test]
async fn following_ends_with_the_container() -> Result<()> {
    let test = cluster(1).await?;
    let logs = json!([{"text": "early"}, {"text": "last", "after": "50ms"}, {"text": "never", "after": "1h"}]);
    test.script("talk", json!({"logs": logs})).await?;
    test.run_pod(&pod("web", json!({}))).await?;
    let follow = LogParams { follow: true, ..LogParams::default() };
    let mut lines = Api::<Pod>::default_namespaced(test.client.clone()).log_stream("web", &follow).await?.lines();
    assert_eq!(lines.try_next().await?.as_deref(), Some("early"));
    assert_eq!(lines.try_next().await?.as_deref(), Some("last"));
    test.delete(&format!("{PODS}/web")).await?;
    assert_eq!(lines.try_next().await?, None);
    Ok(())
}

#[tokio::test]
async fn a_short_run_keeps_the_lines_that_it_lived_to_write() -> Result<()> {
    let test = cluster(1).await?;
    let logs = json!([{"text": "panic", "after": "20ms"}, {"text": "never", "after": "1h"}]);
    test.script("crash", json!({"logs": logs, "exit": {"after": "20ms", "code": 1}})).await?;
    let mut rows = test.watch_rows().await?;
    test.post(PODS, &pod("web", json!({}))).await?;
    while rows.next_change().await? != "0/1 CrashLoopBackOff" {}
    assert_eq!([test.log("previous=true").await?, test.log("follow=true").await?], ["panic\n"; 2]);
    Ok(())
}

#[tokio::test]
async fn a_container_that_has_not_started_says_why() -> Result<()> {
    let test = cluster(1).await?;
    test.script("broken", json!({"imagePullError": "not found"})).await?;
    test.run_pod(&pod("web", json!({}))).await?;
    let why = r#"container "app" in pod "web" is waiting to start: trying and failing to pull image"#;
    assert_eq!(test.log("").await?, why);
    Ok(())
}
