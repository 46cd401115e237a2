//! Each test has a whole cluster in its own process: `cargo test`.

use anyhow::Result;
use coracle::{Cluster, Fault, Tree};
use k8s_openapi::api::apps::v1::Deployment;
use kube::{
    Api, Client,
    api::{DeleteParams, PostParams},
};
use website_operator::{Spec, Website, websites};

/// A cluster in which the operator has brought up the Website `shop`.
async fn with_a_shop() -> Result<(Cluster, Api<Website>)> {
    let cluster = Cluster::builder().apply("crd.yaml").start().await?;
    tokio::spawn(website_operator::run(Client::new(cluster.service(), "default")));

    let sites = Api::default_namespaced_with(Client::new(cluster.service(), "default"), &websites());
    sites.create(&PostParams::default(), &Website::new("shop", &websites(), Spec { image: "shop:1".into() })).await?;
    cluster.wait_for("apps/v1", "deployments", "default", "shop").condition("Available").await?;
    cluster.wait_for("v1", "configmaps", "default", "directory").until(|directory| directory.has("data.shop")).await?;
    Ok((cluster, sites))
}

#[tokio::test]
async fn a_deleted_deployment_comes_back() -> Result<()> {
    let (cluster, _) = with_a_shop().await?;
    let deployments = Api::<Deployment>::default_namespaced(Client::new(cluster.service(), "default"));
    deployments.delete("shop", &DeleteParams::default()).await?;
    cluster.wait_for("apps/v1", "deployments", "default", "shop").condition("Available").await?;
    Ok(())
}

#[tokio::test]
async fn a_deleted_website_leaves_nothing_though_the_first_clean_up_fails() -> Result<()> {
    let (cluster, sites) = with_a_shop().await?;
    cluster.inject(Fault::error(500).verb("patch").resource("configmaps").times(3)).await?;
    sites.delete("shop", &DeleteParams::default()).await?;

    cluster.wait_for("example.com/v1", "websites", "default", "shop").gone().await?;
    cluster.wait_for("v1", "configmaps", "default", "directory").until(|directory| !directory.has("data.shop")).await?;
    // This one is the garbage collector's work.
    cluster.wait_for("apps/v1", "deployments", "default", "shop").gone().await?;
    Ok(())
}
