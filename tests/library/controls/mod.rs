//! The test controls, through their resources and through the Rust handle.

mod clock;
mod faults;
mod forks;
mod log;
mod snapshots;
mod waiting;

use anyhow::{Context, Result};
use coracle::{Cluster, Controllers};
use kube::Client;
use serde_json::{Value, json};

use crate::support::{Test, refusal};

const CONTROLS: &str = "/apis/coracle.test/v1";
const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";
const SETTINGS: &str = "/api/v1/namespaces/default/configmaps/settings";
const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const HATS: &str = "/apis/example.com/v1/hats";
const PODS: &str = "/api/v1/namespaces/default/pods";

impl Test {
    async fn bare() -> Result<Self> {
        Self::start(Cluster::builder().controllers(Controllers::None)).await
    }

    fn of(cluster: Cluster) -> Self {
        Self { client: Client::new(cluster.service(), "default"), cluster }
    }

    /// Creates a control.
    async fn control(&self, kind: &str, name: &str, spec: Value) -> Result<Value> {
        let object = json!({"apiVersion": "coracle.test/v1", "kind": kind, "metadata": {"name": name}, "spec": spec});
        self.post(&format!("{CONTROLS}/{}s", kind.to_lowercase()), &object).await
    }

    async fn names(&self, path: &str) -> Result<Vec<String>> {
        let list = self.get(path).await?;
        let name = |item: &Value| item["metadata"]["name"].as_str().map(str::to_owned);
        Ok(list["items"].as_array().context("no list")?.iter().filter_map(name).collect())
    }

    /// The status of a request that is made as another user.
    async fn code_as(&self, user: &str, method: &str, path: &str, body: &Value) -> Result<u16> {
        let request = http::Request::builder().method(method).uri(path).header("impersonate-user", user);
        let body = if body.is_null() { Vec::new() } else { serde_json::to_vec(body)? };
        Ok(self.client.send(request.body(body.into())?).await?.status().as_u16())
    }
}

fn named(name: &str) -> Value {
    json!({"metadata": {"name": name}})
}

fn pod(name: &str, image: &str) -> Value {
    json!({"metadata": {"name": name}, "spec": {"containers": [{"name": "app", "image": image}]}})
}

fn hats(color: Value) -> Value {
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"color": color}}});
    json!({
        "metadata": {"name": "hats.example.com"},
        "spec": {
            "group": "example.com", "scope": "Cluster", "names": {"kind": "Hat", "plural": "hats"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    })
}

fn hat(name: &str) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Hat", "metadata": {"name": name}})
}

/// The Status with which a call was refused.
fn status<T>(outcome: Result<T>) -> Result<Value> {
    match outcome.err().context("it was not refused")?.downcast()? {
        kube::Error::Api(status) => Ok(serde_json::to_value(status)?),
        other => Err(other.into()),
    }
}

#[tokio::test]
async fn only_an_administrator_has_the_controls() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let bind = |role: &str, user: &str| {
        let role = json!({"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": role});
        json!({"metadata": {"name": user}, "roleRef": role, "subjects": [{"kind": "User", "name": user}]})
    };
    for (role, user) in [("admin", "tenant"), ("cluster-admin", "owner")] {
        test.post("/apis/rbac.authorization.k8s.io/v1/clusterrolebindings", &bind(role, user)).await?;
    }
    for plural in ["faults", "forks", "snapshots", "clocks", "loggedrequests", "minimalroles"] {
        let path = format!("{CONTROLS}/{plural}");
        assert_eq!(test.code_as("tenant", "GET", &path, &Value::Null).await?, 403, "{plural}");
        assert_eq!(test.code_as("owner", "GET", &path, &Value::Null).await?, 200, "{plural}");
    }
    for plural in ["faults", "forks", "snapshots", "restores", "clockchanges", "settles"] {
        assert_eq!(test.code_as("tenant", "POST", &format!("{CONTROLS}/{plural}"), &named("a")).await?, 403);
    }
    Ok(())
}

#[tokio::test]
async fn a_bad_spec_is_refused_at_its_field_and_leaves_nothing() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let error = json!({"code": 500});
    let cases = [
        ("Fault", json!({}), "spec"),
        ("Fault", json!({"match": {"verb": ["get"]}, "error": error}), "spec.match.verb"),
        ("Fault", json!({"match": {"verbs": ["post"]}, "error": error}), "spec.match.verbs[0]"),
        ("Fault", json!({"match": {"verbs": []}, "error": error}), "spec.match.verbs"),
        ("Fault", json!({"match": {"resources": ["deployments.apps"]}, "error": error}), "spec.match.resources[0]"),
        ("Fault", json!({"match": {"apiGroups": ["coracle.test"]}, "error": error}), "spec.match.apiGroups[0]"),
        ("Fault", json!({"match": {"verbs": ["get"]}, "watch": {"drop": true}}), "spec.match.verbs[0]"),
        ("Fault", json!({"match": {"controllers": ["nope"]}, "delay": "1s"}), "spec.match.controllers[0]"),
        ("Fault", json!({"match": {"controllers": ["job"]}, "delay": "1s", "times": 1}), "spec.times"),
        ("Fault", json!({"match": {"controllers": ["job"]}}), "spec.delay"),
        ("Fault", json!({"error": {"code": 200}}), "spec.error.code"),
        ("Fault", json!({"error": error, "percent": 101}), "spec.percent"),
        ("Fault", json!({"delay": "5"}), "spec.delay"),
        ("Fault", json!({"watch": {"drop": true, "expire": true}}), "spec.watch"),
        ("Fork", json!({"lifetime": "0s"}), "spec.lifetime"),
        ("Fork", json!({"ttl": "1s"}), "spec.ttl"),
        ("Restore", json!({}), "spec.snapshot"),
        ("Settle", json!({"timeout": 5}), "spec.timeout"),
        ("ClockChange", json!({}), "spec"),
        ("ClockChange", json!({"advance": "-1h"}), "spec.advance"),
        ("ClockChange", json!({"advanceTo": "noon"}), "spec.advanceTo"),
        ("ClockChange", json!({"freeze": true}), "spec.freeze"),
    ];
    for (kind, spec, field) in cases {
        let status = status(test.control(kind, "bad", spec.clone()).await).with_context(|| spec.to_string())?;
        assert_eq!((&status["code"], &status["details"]["causes"][0]["field"]), (&json!(422), &json!(field)), "{spec}");
    }
    for kind in ["Fork", "Restore"] {
        assert_eq!(refusal(test.control(kind, "bad", json!({"snapshot": "none"})).await), Some(404));
    }
    for plural in ["faults", "forks"] {
        assert!(test.names(&format!("{CONTROLS}/{plural}")).await?.is_empty());
    }
    Ok(())
}

#[tokio::test]
async fn the_controls_are_no_part_of_the_cluster() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let options = Cluster::builder().controllers(Controllers::None).data_dir(folder.path());
    let test = Test::start(options.clone()).await?;
    let version = async || anyhow::Ok(test.get(PODS).await?["metadata"]["resourceVersion"].take());
    let before = version().await?;
    test.control("Snapshot", "base", json!({})).await?;
    test.control("Fault", "slow", json!({"match": {"verbs": ["delete"]}, "delay": "1s"})).await?;
    assert_eq!(version().await?, before);
    test.cluster.close().await;

    let test = Test::start(options).await?;
    assert!(test.names(&format!("{CONTROLS}/faults")).await?.is_empty());
    Ok(())
}

#[tokio::test]
async fn a_users_kind_comes_before_a_control_of_the_same_name() -> Result<()> {
    let test = Test::bare().await?;
    test.post(DEFINITIONS, &hats(json!({"type": "string"}))).await?;
    let groups = test.get("/apis").await?;
    assert_eq!(groups["groups"].as_array().and_then(|groups| groups.last()).context("none")?["name"], "coracle.test");
    let schemas = &test.get("/openapi/v3/apis/coracle.test/v1").await?["components"]["schemas"];
    assert_eq!(schemas["test.coracle.v1.Fault"]["properties"]["spec"]["properties"]["times"]["type"], "integer");
    Ok(())
}
