//! An operator for Websites. Each owns a Deployment, and has an entry in a directory that a finalizer takes out.

use std::{sync::Arc, time::Duration};

use futures_util::StreamExt;
use k8s_openapi::api::{apps::v1::Deployment, core::v1::ConfigMap};
use kube::{
    Api, Client, Resource, ResourceExt,
    api::{ApiResource, GroupVersionKind, NotUsed, Object, Patch, PatchParams},
    runtime::{
        Controller,
        controller::Action,
        finalizer::{self, Event, finalizer},
        watcher,
    },
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The custom resource of `crd.yaml`.
pub type Website = Object<Spec, NotUsed>;

/// What a Website serves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spec {
    /// The web server's image.
    pub image: String,
}

/// Where Websites are in the API.
pub fn websites() -> ApiResource {
    ApiResource::from_gvk(&GroupVersionKind::gvk("example.com", "v1", "Website"))
}

/// Looks after the Websites in the client's namespace, for ever.
pub async fn run(client: Client) {
    let retry = |_, _: &_, _| Action::requeue(Duration::from_millis(100));
    Controller::new_with(
        Api::default_namespaced_with(client.clone(), &websites()),
        watcher::Config::default(),
        websites(),
    )
    .owns(Api::<Deployment>::default_namespaced(client.clone()), watcher::Config::default())
    .run(reconcile, retry, Arc::new(client))
    .for_each(async |outcome| _ = outcome.inspect_err(|error| eprintln!("{error:?}")))
    .await;
}

async fn reconcile(site: Arc<Website>, client: Arc<Client>) -> Result<Action, finalizer::Error<kube::Error>> {
    let sites = Api::default_namespaced_with((*client).clone(), &websites());
    finalizer(&sites, "example.com/directory", site, async |event| {
        match event {
            Event::Apply(site) => {
                deploy(&site, &client).await?;
                list(&site, json!({site.name_any(): site.spec.image}), &client).await?;
            }
            Event::Cleanup(site) => list(&site, json!({}), &client).await?,
        }
        Ok(Action::await_change())
    })
    .await
}

async fn deploy(site: &Website, client: &Client) -> kube::Result<()> {
    let (name, labels) = (site.name_any(), json!({"website": site.name_any()}));
    let pod =
        json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web", "image": site.spec.image}]}});
    let deployment = json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": name, "ownerReferences": [site.controller_owner_ref(&websites())]},
        "spec": {"selector": {"matchLabels": labels}, "template": pod},
    });
    let deployments = Api::<Deployment>::default_namespaced(client.clone());
    deployments.patch(&name, &PatchParams::apply("websites").force(), &Patch::Apply(deployment)).await.map(drop)
}

/// Each Website is a field manager of the directory, so an apply without its entry removes that one alone.
async fn list(site: &Website, entries: Value, client: &Client) -> kube::Result<()> {
    let directory =
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "directory"}, "data": entries});
    let config_maps = Api::<ConfigMap>::default_namespaced(client.clone());
    config_maps.patch("directory", &PatchParams::apply(&site.name_any()), &Patch::Apply(directory)).await.map(drop)
}
