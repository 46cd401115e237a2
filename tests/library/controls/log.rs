//! The request log, and the roles that are worked out from it.

use std::sync::mpsc;

use anyhow::Result;
use coracle::{Cluster, Controllers, Fault, Tree};
use serde_json::{Value, json};

use super::{CONFIG_MAPS, CONTROLS, PODS, SETTINGS, named};
use crate::support::Test;

const RBAC: &str = "/apis/rbac.authorization.k8s.io/v1";

#[tokio::test]
async fn the_log_says_who_did_what_and_holds_no_values() -> Result<()> {
    let (lines, printed) = mpsc::channel();
    let options = Cluster::builder().controllers(Controllers::None);
    let test = Test::start(options.on_request(move |request| _ = lines.send(request.to_string()))).await?;
    let secret = json!({"metadata": {"generateName": "key-"}, "stringData": {"password": "hunter2"}});
    let secret = test.post("/api/v1/namespaces/default/secrets", &secret).await?;
    let fault = test.cluster.inject(Fault::error(503).resource("*/status")).await?;
    _ = test.get("/apis/apps/v1/namespaces/default/deployments/web/status").await;
    test.code_as("eve", "DELETE", &format!("{PODS}/two%0Alines"), &Value::Null).await?;

    let (name, fault) = (secret.text("metadata.name"), fault.name());
    let printed: Vec<_> = printed.try_iter().collect();
    let expected = [
        format!("201 admin create secrets default/{name}"),
        format!("503 admin get deployments.apps/status default/web fault={fault}"),
        r"403 eve delete pods default/two\nlines".into(),
    ];
    assert_eq!(Vec::from_iter(printed.iter().map(|line| &line["00:00:00.000 ".len()..])), expected);
    assert_eq!(Vec::from_iter(test.cluster.requests().iter().map(ToString::to_string)), printed);

    let mut writes = test.get(&format!("{CONTROLS}/loggedrequests?fieldSelector=user=admin,code=201")).await?;
    writes["items"][0].remove("time");
    let entry = json!({
        "apiVersion": "coracle.test/v1", "kind": "LoggedRequest", "metadata": {"name": "1"},
        "user": "admin", "verb": "create", "resource": "secrets", "namespace": "default", "objectName": name, "code": 201,
    });
    assert_eq!(writes["items"], json!([entry]));
    Ok(())
}

#[tokio::test]
async fn the_log_is_bounded_and_the_roles_outlast_it() -> Result<()> {
    let test = Test::bare().await?;
    test.get(PODS).await?;
    for _ in 0..10_000 {
        test.client.send(http::Request::get("/livez/ping").body(Vec::new().into())?).await?;
    }
    _ = test.get(&format!("{CONFIG_MAPS}/{}", "a".repeat(5000))).await;
    let log = test.cluster.requests();
    assert_eq!((log.len(), log[0].path(), log[9999].name().len()), (10_000, "/livez/ping", 512));
    let roles = test.cluster.minimal_roles("admin")?;
    assert!(roles.iter().flat_map(|role| role.items("rules")).any(|rule| rule["resources"] == json!(["pods"])));
    Ok(())
}

#[tokio::test]
async fn a_minimal_role_allows_what_was_asked_for_and_no_more() -> Result<()> {
    let test = Test::bare().await?;
    let work = [
        ("GET", "/version", Value::Null),
        ("GET", "/api/v1/pods", Value::Null),
        ("GET", PODS, Value::Null),
        ("GET", "/api/v1/namespaces/default", Value::Null),
        ("POST", CONFIG_MAPS, named("settings")),
        ("PUT", SETTINGS, named("settings")),
    ];
    for (method, path, body) in &work {
        test.code_as("operator", method, path, body).await?;
    }
    let roles = test.get(&format!("{CONTROLS}/minimalroles/operator")).await?["roles"]["items"].take();
    let rule = |resource, verbs: &[&str]| json!({"apiGroups": [""], "resources": [resource], "verbs": verbs});
    assert_eq!(roles[0]["rules"], json!([rule("namespaces", &["get"]), rule("pods", &["list"])]));
    assert_eq!(roles[1]["rules"], json!([rule("configmaps", &["create", "update"])]));
    assert_eq!(json!(test.cluster.minimal_roles("operator")?), roles);

    for (role, collection) in roles.items("").iter().zip(["clusterrole", "namespaces/default/role"]) {
        test.post(&format!("{RBAC}/{collection}s"), role).await?;
        let role = json!({"kind": role["kind"], "name": role["metadata"]["name"]});
        let binding =
            json!({"metadata": {"name": "a"}, "roleRef": role, "subjects": [{"kind": "User", "name": "operator"}]});
        test.post(&format!("{RBAC}/{collection}bindings"), &binding).await?;
    }
    for (method, path, body) in &work {
        assert!(test.code_as("operator", method, path, body).await? < 300, "{method} {path}");
    }
    assert_eq!(test.code_as("operator", "DELETE", SETTINGS, &Value::Null).await?, 403);
    Ok(())
}
