//! What docs/limits.md states: past a limit comes a refusal, and the cluster goes on serving.

use anyhow::Result;
use coracle::{Cluster, Controllers};
use kube::{Client, config::AuthInfo};
use serde_json::json;

use crate::{
    sockets::config,
    support::{Test, refusal},
};

const MAPS: &str = "/api/v1/namespaces/default/configmaps";

async fn status(client: &Client, method: &str, path: &str, content_type: &str, body: String) -> Result<u16> {
    let request = http::Request::builder().method(method).uri(path).header("content-type", content_type);
    Ok(client.send(request.body(body.into_bytes().into())?).await?.status().as_u16())
}

#[tokio::test]
async fn a_body_that_is_or_would_grow_too_large_changes_nothing() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    let stored = test.post(MAPS, &json!({"metadata": {"name": "one"}, "data": {"a": "x".repeat(1000)}})).await?;
    let path = format!("{MAPS}/one");

    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(100_000), close.repeat(100_000));
    let aliases = (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
    let aliases = format!("a0: &a0 text\n{}", aliases.collect::<String>());
    let doublings = (0..40).map(|step| json!({"op": "copy", "from": "/data", "path": format!("/data/{step}")}));
    let operations = vec![json!({"op": "add", "path": "/data/b", "value": ""}); 10_001];
    let cases = [
        ("PUT", "application/json", " ".repeat(3 * 1024 * 1024 + 1), 413),
        ("PUT", "application/json", nested(r#"{"a":"#, "}"), 400),
        ("PUT", "application/yaml", nested("[", "]"), 400),
        ("PUT", "application/yaml", aliases, 400),
        ("PATCH", "application/merge-patch+json", nested(r#"{"a":"#, "}"), 400),
        ("PATCH", "application/json-patch+json", json!(doublings.collect::<Vec<_>>()).to_string(), 422),
        ("PATCH", "application/json-patch+json", json!(operations).to_string(), 413),
    ];
    for (method, content_type, body, code) in cases {
        let start = body[..40].to_owned();
        assert_eq!(status(&test.client, method, &path, content_type, body).await?, code, "{content_type} {start}");
        assert_eq!(test.get(&path).await?, stored);
    }
    Ok(())
}

#[tokio::test]
async fn a_panic_ends_one_request() -> Result<()> {
    let builder = Cluster::builder().validate("v1", "configmaps", |map, _| {
        assert_ne!(map.meta().name(), "fatal");
        Ok(())
    });
    let test = Test::start(builder).await?;
    assert_eq!(refusal(test.post(MAPS, &json!({"metadata": {"name": "fatal"}})).await), Some(500));
    test.post(MAPS, &json!({"metadata": {"name": "harmless"}})).await?;
    Ok(())
}

#[tokio::test]
async fn only_health_and_version_are_served_without_credentials() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let mut config = config(test.cluster.listen().await?).await?;
    config.auth_info = AuthInfo::default();
    let stranger = Client::try_from(config)?;

    let index = test.get("/").await?;
    let listed = index["paths"].as_array().into_iter().flatten().filter_map(|path| path.as_str());
    let (mut open, mut tried) = (Vec::new(), Vec::new());
    for path in listed.chain(["/", "/openid/v1/jwks", "/.well-known/openid-configuration"]) {
        if status(&stranger, "GET", path, "", String::new()).await? != 403 {
            open.push(path);
        }
        let discovered = if path.starts_with("/api") { test.get(path).await? } else { continue };
        for resource in discovered["resources"].as_array().into_iter().flatten() {
            let name = resource["name"].as_str().unwrap_or_default().replace('/', "/one/");
            let scope = if resource["namespaced"] == true { "/namespaces/default" } else { "" };
            for method in ["GET", "POST", "PUT", "PATCH", "DELETE"] {
                let path = format!("{path}{scope}/{name}");
                assert_eq!(status(&stranger, method, &path, "application/json", "{}".into()).await?, 403, "{path}");
            }
            tried.push(name);
        }
    }
    assert_eq!(open, ["/healthz", "/livez", "/readyz", "/version"]);
    for stream in ["pods/one/exec", "pods/one/log", "gameservers/one/sdk"] {
        assert!(tried.iter().any(|name| name == stream), "{stream} is not in discovery");
    }
    Ok(())
}
