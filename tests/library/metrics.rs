//! `/metrics`. The names and labels are those that kube-apiserver 1.34 shows for the same requests.

use anyhow::Result;
use coracle::{Cluster, Controllers};
use serde_json::json;

use crate::support::{Test, refusal};

const MAPS: &str = "/api/v1/namespaces/default/configmaps";

async fn scrape(test: &Test) -> Result<String> {
    Ok(test.client.request_text(http::Request::get("/metrics").body(Vec::new())?).await?)
}

#[tokio::test]
async fn requests_watches_and_objects_are_counted() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    for name in ["a", "b"] {
        test.post(MAPS, &json!({"metadata": {"name": name}})).await?;
    }
    assert_eq!(refusal(test.get(&format!("{MAPS}/c")).await), Some(404));
    assert_eq!(refusal(test.get("/apis/made.up/v1/things").await), Some(404));
    test.get("/api/v1/endpoints").await?;
    let watch = test.watch(MAPS).await?;

    let maps = r#"component="apiserver",dry_run="",group="",resource="configmaps",scope="resource",subresource="""#;
    let watches = r#"apiserver_longrunning_requests{component="apiserver",group="",resource="configmaps",scope="namespace",subresource="",verb="WATCH",version="v1"}"#;
    let figures = scrape(&test).await?;
    for line in [
        &format!(r#"apiserver_request_total{{code="201",{maps},verb="POST",version="v1"}} 2"#),
        &format!(r#"apiserver_request_total{{code="404",{maps},verb="GET",version="v1"}} 1"#),
        &format!(r#"apiserver_request_duration_seconds_bucket{{{maps},verb="POST",version="v1",le="+Inf"}} 2"#),
        &format!("{watches} 1"),
        r#"apiserver_current_inflight_requests{request_kind="mutating"} 0"#,
        r#"apiserver_requested_deprecated_apis{group="",removed_release="",resource="endpoints",subresource="",version="v1"} 1"#,
        r#"apiserver_resource_objects{group="scheduling.k8s.io",resource="priorityclasses"} 2"#,
        r#"apiserver_storage_objects{resource="namespaces"} 4"#,
    ] {
        assert!(figures.lines().any(|figure| figure == line), "no {line} in\n{figures}");
    }
    assert!(!figures.contains("made.up"));

    drop(watch);
    assert!(scrape(&test).await?.contains(&format!("{watches} 0")));
    Ok(())
}
