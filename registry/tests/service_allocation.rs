//! What recordings cannot show of Service allocation: races, restarts and a full range.

use std::{collections::BTreeSet, sync::Arc};

use coracle_registry::{DeleteOptions, Registry, Store, admission, kinds};
use coracle_schema::{Object, Result, Tree, codec::Body};
use coracle_storage::HistoryLimit;
use serde_json::{Value, json};
use tokio::task::JoinSet;

async fn start(store: Store) -> Result<Arc<Registry>> {
    let registry = Registry::new(store, kinds::built_in(), admission::built_in());
    registry.bootstrap().await?;
    Ok(Arc::new(registry))
}

/// A commit to disk yields, so writes to it truly overlap.
async fn start_in(folder: &tempfile::TempDir) -> Result<Arc<Registry>> {
    start(Store::open(folder.path(), HistoryLimit::default()).expect("the folder opens")).await
}

async fn create(registry: &Registry, name: &str, spec: Value) -> Result<Object> {
    let request = registry.request("v1", "services", "default", "")?;
    let record = registry.create(&request, Body::Tree(&json!({"metadata": {"name": name}, "spec": spec}))).await?;
    record.expect("a create answers with the object").object()
}

async fn race(registry: &Arc<Registry>, count: usize, spec: Value) -> Vec<Result<Object>> {
    let creates = (0..count).map(|index| {
        let (registry, spec) = (Arc::clone(registry), spec.clone());
        async move { create(&registry, &format!("racer-{index}"), spec).await }
    });
    creates.collect::<JoinSet<_>>().join_all().await
}

fn with_node_ports(count: usize) -> Value {
    let ports: Vec<_> = (1..=count).map(|port| json!({"name": format!("p{port}"), "port": port})).collect();
    json!({"type": "NodePort", "ports": ports})
}

fn node_ports(service: &Object) -> impl Iterator<Item = i64> {
    service.items("spec.ports").iter().map(|port| port.int("nodePort"))
}

async fn assert_refused(registry: &Registry, spec: Value, ending: &str) {
    let message = create(registry, "refused", spec).await.expect_err("the value is not free").message;
    assert!(message.ends_with(ending), "{message}");
}

#[tokio::test(flavor = "multi_thread")]
async fn racing_creates_share_no_address_or_port() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    // Half of the range is drawn at once, so picks are sure to collide.
    let services = race(&start_in(&folder).await?, 140, with_node_ports(10)).await;
    let services = services.into_iter().collect::<Result<Vec<_>>>()?;
    let addresses: BTreeSet<_> = services.iter().map(|service| service.text("spec.clusterIP")).collect();
    assert_eq!(addresses.len(), 140);
    assert!(addresses.iter().all(|address| address.starts_with("10.96.") && !address.starts_with("10.96.0.")));
    assert_eq!(services.iter().flat_map(node_ports).collect::<BTreeSet<_>>().len(), 1400);
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn one_racer_gets_a_requested_address() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let outcomes =
        race(&start_in(&folder).await?, 20, json!({"clusterIP": "10.96.0.7", "ports": [{"port": 80}]})).await;
    let refusals: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    assert_eq!(refusals.len(), 19);
    assert!(refusals.iter().all(|refusal| refusal.message.ends_with("provided IP is already allocated")));
    Ok(())
}

#[tokio::test]
async fn claims_outlive_a_restart_but_not_their_service() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let spec = json!({
        "type": "LoadBalancer", "externalTrafficPolicy": "Local",
        "clusterIP": "10.96.0.7", "healthCheckNodePort": 30001, "ports": [{"port": 80, "nodePort": 30000}],
    });
    let registry = start_in(&folder).await?;
    create(&registry, "holder", spec.clone()).await?;
    registry.close().await;

    let registry = start_in(&folder).await?;
    assert_refused(&registry, spec.clone(), "provided IP is already allocated").await;
    for taken in [30000, 30001] {
        let asking = json!({"type": "NodePort", "ports": [{"port": 80, "nodePort": taken}]});
        assert_refused(&registry, asking, "provided port is already allocated").await;
    }
    registry.delete(&registry.request("v1", "services", "default", "holder")?, &DeleteOptions::default()).await?;
    registry.close().await;

    create(&*start_in(&folder).await?, "heir", spec).await.map(drop)
}

#[tokio::test]
async fn the_static_band_goes_last_and_then_the_range_is_full() -> Result<()> {
    let registry = start(Store::in_memory(HistoryLimit::default())).await?;
    for (name, band) in [("upper", 30086..32768), ("static", 30000..30086)] {
        let service = create(&registry, name, with_node_ports(band.clone().count())).await?;
        assert_eq!(node_ports(&service).collect::<BTreeSet<_>>(), band.collect());
    }
    assert_refused(&registry, with_node_ports(1), "failed to allocate a nodePort: range is full").await;
    Ok(())
}
