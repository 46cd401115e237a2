//! A cluster for each test: forks, and the start of an ordinary one.

use std::{collections::HashSet, fs, time::Duration};

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use coracle::{Cluster, Snapshot, Tree};
use kube::{Client, Config, config::Kubeconfig};
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{CONFIG_MAPS, CONTROLS, DEFINITIONS, HATS, PODS, SETTINGS, hat, hats, named, pod};
use crate::support::{Test, refusal};

async fn client_of(fork: &Value) -> Result<Client> {
    let kubeconfig = Kubeconfig::from_yaml(fork.text("status.kubeconfig"))?;
    Ok(Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await?.try_into()?)
}

async fn get(client: &Client, path: &str) -> Result<Value> {
    Ok(client.request(http::Request::get(path).body(Vec::new())?).await?)
}

async fn is_good_token(test: &Test, token: &str) -> Result<bool> {
    let review = test.post("/apis/authentication.k8s.io/v1/tokenreviews", &json!({"spec": {"token": token}})).await?;
    Ok(review.flag("status.authenticated"))
}

#[tokio::test]
async fn a_fork_has_its_parents_objects_and_goes_its_own_way() -> Result<()> {
    let parent = Test::start(Cluster::builder()).await?;
    parent.post(DEFINITIONS, &hats(json!({"type": "string", "default": "red"}))).await?;
    let settings = parent.post(CONFIG_MAPS, &named("settings")).await?;
    parent.post(PODS, &pod("old", "web")).await?;
    parent.cluster.settle().await;
    parent.control("Fault", "own", json!({"match": {"verbs": ["delete"]}, "error": {"code": 500}})).await?;

    let fork = Test::of(parent.cluster.fork().await?);
    assert_eq!(fork.get(SETTINGS).await?, settings);
    fork.delete(SETTINGS).await?;
    assert_eq!(fork.post(HATS, &hat("cap")).await?["color"], "red");
    assert_eq!(parent.get(SETTINGS).await?, settings);
    assert!(parent.names(HATS).await?.is_empty());

    // The kubelet remembers which addresses it has given, and the definitions are still tended.
    drop(parent);
    let mut beside = pod("new", "web");
    beside["spec"]["nodeName"] = fork.get(&format!("{PODS}/old")).await?["spec"]["nodeName"].take();
    fork.post(PODS, &beside).await?;
    let new = fork.cluster.wait_for("v1", "pods", "default", "new").condition("Ready").await?;
    assert_ne!(new.at("status.podIP"), fork.get(&format!("{PODS}/old")).await?.at("status.podIP"));
    fork.delete(&format!("{DEFINITIONS}/hats.example.com")).await?;
    let definition =
        fork.cluster.wait_for("apiextensions.k8s.io/v1", "customresourcedefinitions", "", "hats.example.com");
    Ok(definition.gone().await?)
}

#[tokio::test(flavor = "multi_thread")]
async fn forks_of_a_busy_cluster_finish_its_work() -> Result<()> {
    let parent = Test::start(Cluster::builder()).await?;
    let labels = json!({"app": "web"});
    let template = json!({"metadata": {"labels": labels}, "spec": pod("", "web")["spec"]});
    let spec = json!({"replicas": 40, "selector": {"matchLabels": labels}, "template": template});
    let deployment = json!({"metadata": {"name": "web"}, "spec": spec});
    parent.post("/apis/apps/v1/namespaces/default/deployments", &deployment).await?;
    let mut snapshots = Vec::new();
    for _ in 0..4 {
        snapshots.push(parent.cluster.snapshot().await?);
    }
    for snapshot in snapshots {
        let fork = Test::of(snapshot.fork().await?);
        fork.cluster.settle().await;
        let pods = fork.get(PODS).await?;
        let addresses: HashSet<_> =
            pods.items("items").iter().filter_map(|pod| pod.at("status.podIP").as_str()).collect();
        assert_eq!((pods.items("items").len(), addresses.len()), (40, 40));
    }
    Ok(())
}

#[tokio::test]
async fn a_fork_has_credentials_of_its_own() -> Result<()> {
    const SECRETS: &str = "/api/v1/namespaces/default/secrets";
    let parent = Test::start(Cluster::builder()).await?;
    let metadata = json!({"name": "lasting", "annotations": {"kubernetes.io/service-account.name": "default"}});
    parent.post(SECRETS, &json!({"metadata": metadata, "type": "kubernetes.io/service-account-token"})).await?;
    parent.cluster.settle().await;
    let base = parent.cluster.snapshot().await?;
    let fork = Test::of(base.fork().await?);

    let token_of = async |test: &Test| {
        let (secret, ca) = (test.get(&format!("{SECRETS}/lasting")).await?, test.cluster.listen().await?.ca_pem());
        assert_eq!(secret["data"]["ca.crt"], BASE64_STANDARD.encode(ca));
        assert_eq!(test.get(&format!("{CONFIG_MAPS}/kube-root-ca.crt")).await?["data"]["ca.crt"], ca);
        anyhow::Ok(String::from_utf8(BASE64_STANDARD.decode(secret.text("data.token"))?)?)
    };
    let (own, parents) = (token_of(&fork).await?, token_of(&parent).await?);
    assert!(is_good_token(&fork, &own).await? && is_good_token(&parent, &parents).await?);
    assert!(!is_good_token(&parent, &own).await? && !is_good_token(&fork, &parents).await?);
    assert!(!is_good_token(&fork, parent.cluster.listen().await?.token()).await?);
    assert_ne!(fork.cluster.listen().await?.ca_pem(), parent.cluster.listen().await?.ca_pem());

    fork.cluster.restore(&base).await?;
    assert!(is_good_token(&fork, &token_of(&fork).await?).await?);
    Ok(())
}

#[tokio::test]
async fn a_fork_over_http_lasts_as_long_as_its_object() -> Result<()> {
    let parent = Test::bare().await?;
    parent.post(CONFIG_MAPS, &named("settings")).await?;
    parent.control("Snapshot", "base", json!({})).await?;
    parent.delete(SETTINGS).await?;

    let bare = json!({"apiVersion": "coracle.test/v1", "kind": "Fork", "metadata": {"generateName": "test-"}});
    let of_now = parent.post(&format!("{CONTROLS}/forks"), &bare).await?;
    let of_base = parent.control("Fork", "old", json!({"snapshot": "base"})).await?;
    assert_eq!(refusal(get(&client_of(&of_now).await?, SETTINGS).await), Some(404));
    get(&client_of(&of_base).await?, SETTINGS).await?;

    let path = format!("{CONTROLS}/forks/old");
    assert_eq!(refusal(parent.patch(&path, &json!({"spec": {"lifetime": "5h"}})).await), Some(422));
    let labelled = parent.patch(&path, &json!({"metadata": {"labels": {"a": "b"}}, "status": null})).await?;
    assert_eq!(labelled["status"], of_base["status"]);

    let exists = |fork: &Value| fs::exists(fork.text("status.kubeconfigPath"));
    parent.delete(&path).await?;
    assert!(!exists(&of_base)? && exists(&of_now)?);
    assert!(get(&client_of(&of_base).await?, SETTINGS).await.is_err());
    // A client that outlives the parent does not keep its forks.
    drop(parent.cluster);
    assert!(!exists(&of_now)?);
    Ok(())
}

#[tokio::test]
async fn a_fork_ends_after_its_lifetime_and_a_dry_run_makes_none() -> Result<()> {
    let parent = Test::bare().await?;
    let fork = json!({"apiVersion": "coracle.test/v1", "kind": "Fork", "metadata": {"name": "dry"}});
    assert!(!parent.post(&format!("{CONTROLS}/forks?dryRun=All"), &fork).await?.has("status"));

    parent.cluster.clock().freeze()?;
    let brief = parent.control("Fork", "brief", json!({"lifetime": "1s"})).await?;
    parent.cluster.wait_for("coracle.test/v1", "forks", "", "brief").gone().await?;
    assert!(!fs::exists(brief.text("status.kubeconfigPath"))?);
    Ok(())
}

#[test]
fn a_snapshot_outlives_its_cluster_and_runtime() -> Result<()> {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build();
    let base = runtime()?.block_on(async { Cluster::builder().start().await?.snapshot().await })?;
    runtime()?.block_on(async {
        let fork = Test::of(base.fork().await?);
        fork.post(PODS, &pod("web", "web")).await?;
        fork.cluster.wait_for("v1", "pods", "default", "web").condition("Ready").await?;
        Ok(())
    })
}

#[tokio::test]
async fn clusters_that_start_together_are_told_apart() -> Result<()> {
    let (mut uids, mut authorities) = (HashSet::new(), HashSet::new());
    for nodes in [2, 2, 1, 2, 1] {
        let test = Test::start(Cluster::builder().nodes(nodes)).await?;
        assert_eq!(test.names("/api/v1/nodes").await?.len(), nodes as usize);
        assert_eq!(test.names(CONFIG_MAPS).await?, ["kube-root-ca.crt"]);
        test.post(CONFIG_MAPS, &named("settings")).await?;
        let system = test.get("/api/v1/namespaces/kube-system").await?;
        assert!(uids.insert(system["metadata"]["uid"].as_str().context("no uid")?.to_owned()));
        assert!(authorities.insert(test.get(&format!("{CONFIG_MAPS}/kube-root-ca.crt")).await?["data"].to_string()));
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn forks_of_one_snapshot_run_in_tasks_of_their_own() -> Result<()> {
    let base = tokio::spawn(async { Cluster::builder().start().await?.snapshot().await }).await??;
    let run = |base: Snapshot| async move {
        let test = Test::of(base.fork().await?);
        test.post(PODS, &pod("web", "web")).await?;
        let web = test.cluster.wait_for("v1", "pods", "default", "web");
        web.condition("Ready").await?;
        web.until(|pod| pod.has("status.podIP")).await?;
        test.cluster.clock().advance(Duration::from_secs(60)).await?;
        test.cluster.restore(&base).await?;
        anyhow::Ok(web.gone().await?)
    };
    let tasks: JoinSet<_> = (0..4).map(|_| run(base.clone())).collect();
    tasks.join_all().await.into_iter().collect()
}
