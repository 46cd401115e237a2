//! Ownership and namespaces, in what a recording cannot show: races, restarts and one controller alone.

use anyhow::Result;
use coracle::{Cluster, Controllers};
use serde_json::{Value, json};

use crate::support::{Test, refusal};

const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";

fn owned_by(owner: &Value, name: &str) -> Value {
    let (kind, metadata) = (&owner["kind"], &owner["metadata"]);
    let reference = json!({"apiVersion": "v1", "kind": kind, "name": metadata["name"], "uid": metadata["uid"]});
    json!({"metadata": {"name": name, "ownerReferences": [reference]}})
}

#[tokio::test]
async fn the_garbage_collector_alone_finishes_what_an_earlier_run_left() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let builder = Cluster::builder().data_dir(folder.path());
    let bare = Test::start(builder.clone().controllers(Controllers::None)).await?;
    for policy in ["Background", "Foreground", "Orphan"] {
        let name = policy.to_lowercase();
        let owner = bare.post(CONFIG_MAPS, &json!({"metadata": {"name": name}})).await?;
        bare.post(CONFIG_MAPS, &owned_by(&owner, &format!("of-{name}"))).await?;
        bare.delete(&format!("{CONFIG_MAPS}/{name}?propagationPolicy={policy}")).await?;
    }
    bare.cluster.close().await;

    let test = Test::start(builder.controllers(Controllers::only(["garbage-collector"]))).await?;
    test.cluster.settle().await;
    let left = test.get(CONFIG_MAPS).await?["items"].take();
    assert_eq!(left.as_array().map(Vec::len), Some(1));
    assert_eq!(left[0]["metadata"]["name"], "of-orphan");
    assert_eq!(left[0]["metadata"]["ownerReferences"], Value::Null);
    assert_eq!(test.get("/api/v1/serviceaccounts").await?["items"], json!([]));
    Ok(())
}

#[tokio::test]
async fn a_new_namespace_takes_a_pod_at_once() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    test.post("/api/v1/namespaces", &json!({"metadata": {"name": "shop"}})).await?;
    let pod = json!({"metadata": {"name": "web"}, "spec": {"containers": [{"name": "app", "image": "nginx"}]}});
    assert_eq!(test.post("/api/v1/namespaces/shop/pods", &pod).await?["spec"]["serviceAccountName"], "default");

    test.cluster.settle().await;
    let published = test.get("/api/v1/namespaces/shop/configmaps/kube-root-ca.crt").await?;
    assert_eq!(published["data"]["ca.crt"], test.cluster.listen().await?.ca_pem());
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_outlives_a_namespace_that_is_deleted_under_its_writers() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let test = Test::start(Cluster::builder().data_dir(folder.path())).await?;
    test.post("/api/v1/namespaces", &json!({"metadata": {"name": "shop"}})).await?;
    let secret = json!({"metadata": {"generateName": "late-"}});
    let create = || test.post("/api/v1/namespaces/shop/secrets", &secret);
    let writers = futures_util::future::join_all((0..8).map(|_| async { while create().await.is_ok() {} }));
    let deletion = async {
        create().await?;
        test.delete("/api/v1/namespaces/shop").await
    };
    tokio::join!(writers, deletion).1?;

    test.cluster.settle().await;
    assert_eq!(refusal(test.get("/api/v1/namespaces/shop").await), Some(404));
    assert_eq!(test.get("/api/v1/namespaces/shop/secrets").await?["items"], json!([]));
    Ok(())
}
