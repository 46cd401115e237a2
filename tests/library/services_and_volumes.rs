//! What no recording can show: the simulated cloud, races, and sizes at which objects are split.

use anyhow::Result;
use coracle::{Cluster, Controllers};
use coracle_schema::Tree;
use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Test, refusal};

const CLAIMS: &str = "/api/v1/namespaces/default/persistentvolumeclaims";
const PODS: &str = "/api/v1/namespaces/default/pods";
const QUOTAS: &str = "/api/v1/namespaces/default/resourcequotas";
const SERVICES: &str = "/api/v1/namespaces/default/services";
const SLICES: &str =
    "/apis/discovery.k8s.io/v1/namespaces/default/endpointslices?labelSelector=kubernetes.io/service-name%3Dweb";
const VOLUMES: &str = "/api/v1/persistentvolumes";

impl Test {
    async fn get_settled(&self, path: &str) -> Result<Value> {
        self.cluster.settle().await;
        self.get(path).await
    }
}

fn pod(name: &str) -> Value {
    json!({"metadata": {"name": name, "labels": {"app": "web"}}, "spec": {"containers": [{"name": "app", "image": "nginx"}]}})
}

fn claim(name: &str) -> Value {
    json!({"metadata": {"name": name}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}})
}

#[tokio::test]
async fn the_default_class_makes_grows_and_deletes_a_volume() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let path = format!("{CLAIMS}/data");
    test.post(CLAIMS, &claim("data")).await?;
    let bound = test.get_settled(&path).await?;
    assert_eq!((bound.text("status.phase"), bound.text("spec.storageClassName")), ("Bound", "standard"));

    test.patch(&path, &json!({"spec": {"resources": {"requests": {"storage": "2Gi"}}}})).await?;
    assert_eq!(test.get_settled(&path).await?.text("status.capacity.storage"), "2Gi");
    let volume = format!("{VOLUMES}/{}", bound.text("spec.volumeName"));
    assert_eq!(test.get(&volume).await?.text("spec.capacity.storage"), "2Gi");

    test.delete(&path).await?;
    assert_eq!(refusal(test.get_settled(&volume).await), Some(404));
    Ok(())
}

#[tokio::test]
async fn a_class_that_waits_for_a_pod_binds_once_there_is_one() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let class = json!({"metadata": {"name": "late"}, "provisioner": "storage.coracle.test", "volumeBindingMode": "WaitForFirstConsumer"});
    test.post("/apis/storage.k8s.io/v1/storageclasses", &class).await?;
    let (mut claim, mut pod) = (claim("data"), pod("web"));
    claim.set("spec.storageClassName", "late");
    test.post(CLAIMS, &claim).await?;
    assert_eq!(test.get_settled(&format!("{CLAIMS}/data")).await?.text("status.phase"), "Pending");

    pod.push("spec.volumes", json!({"name": "data", "persistentVolumeClaim": {"claimName": "data"}}));
    test.post(PODS, &pod).await?;
    assert_eq!(test.get_settled(&format!("{CLAIMS}/data")).await?.text("status.phase"), "Bound");
    assert_eq!(test.get(&format!("{PODS}/web")).await?.text("status.phase"), "Running");
    Ok(())
}

#[tokio::test]
async fn without_the_provisioner_there_is_no_class_and_each_volume_is_bound_once() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let test =
        Test::start(Cluster::builder().data_dir(folder.path()).controllers(Controllers::only(["volume-binder"])))
            .await?;
    let claims: Vec<_> = (0..30).map(|number| claim(&format!("claim-{number}"))).collect();
    let spec = json!({"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}, "hostPath": {"path": "/data"}});
    let volume = json!({"metadata": {"generateName": "disk-"}, "spec": spec});
    let writes =
        claims.iter().map(|claim| test.post(CLAIMS, claim)).chain((0..20).map(|_| test.post(VOLUMES, &volume)));
    join_all(writes).await.into_iter().try_for_each(|outcome| outcome.map(drop))?;

    let claims = test.get_settled(CLAIMS).await?;
    let bound = claims.items("items").iter().filter(|claim| claim.text("status.phase") == "Bound");
    let mut taken: Vec<_> = bound.map(|claim| claim.text("spec.volumeName")).collect();
    taken.sort_unstable();
    assert_eq!(
        taken,
        Vec::from_iter(test.get(VOLUMES).await?.items("items").iter().map(|volume| volume.text("metadata.name")))
    );
    Ok(())
}

#[tokio::test]
async fn a_load_balancer_gets_an_address_unless_it_names_a_class() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let mut service = json!({"metadata": {"name": "web"}, "spec": {"type": "LoadBalancer", "clusterIP": "10.96.0.7", "ports": [{"port": 80}]}});
    test.post(SERVICES, &service).await?;
    let path = format!("{SERVICES}/web");
    assert_eq!(
        *test.get_settled(&path).await?.at("status.loadBalancer.ingress"),
        json!([{"ip": "198.18.0.7", "ipMode": "VIP"}])
    );
    test.delete(&path).await?;
    assert_eq!(refusal(test.get_settled(&path).await), Some(404));

    service.set("spec.loadBalancerClass", "example.com/mine");
    test.post(SERVICES, &service).await?;
    assert!(!test.get_settled(&path).await?.has("status.loadBalancer.ingress"));
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn racing_creates_fill_a_quota_and_never_exceed_it() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let test =
        Test::start(Cluster::builder().data_dir(folder.path()).controllers(Controllers::only(["resource-quota"])))
            .await?;
    test.post(QUOTAS, &json!({"metadata": {"name": "few"}, "spec": {"hard": {"pods": "25"}}})).await?;
    test.cluster.settle().await;
    // Half of them have a name that is taken, and must leave no charge behind.
    let pods: Vec<_> = (0..120).map(|number| pod(&format!("pod-{}", number / 2))).collect();
    let outcomes = join_all(pods.iter().map(|pod| test.post(PODS, pod))).await;
    assert_eq!(outcomes.iter().flatten().count(), 25);
    assert_eq!(test.get(&format!("{QUOTAS}/few")).await?.text("status.used.pods"), "25");

    test.delete(PODS).await?;
    assert_eq!(test.get_settled(&format!("{QUOTAS}/few")).await?.text("status.used.pods"), "0");
    Ok(())
}

#[tokio::test]
async fn a_change_to_one_pod_rewrites_one_slice() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::only(["endpoints"]))).await?;
    let mut pod = pod("");
    pod.set("spec.nodeName", "a");
    test.post("/api/v1/nodes", &json!({"metadata": {"name": "a"}})).await?;
    for number in 1..=210 {
        pod.set("metadata.name", format!("pod-{number}"));
        test.post(PODS, &pod).await?;
        test.patch(&format!("{PODS}/pod-{number}/status"), &json!({"status": {"podIP": format!("192.0.2.{number}")}}))
            .await?;
    }
    test.post(
        SERVICES,
        &json!({"metadata": {"name": "web"}, "spec": {"selector": {"app": "web"}, "ports": [{"port": 80}]}}),
    )
    .await?;
    let sizes = |slices: &Value| {
        let mut sizes: Vec<_> = slices.items("items").iter().map(|slice| slice.items("endpoints").len()).collect();
        sizes.sort_unstable();
        sizes
    };
    let before = test.get_settled(SLICES).await?;
    assert_eq!(sizes(&before), [10, 100, 100]);

    test.patch(&format!("{PODS}/pod-1"), &json!({"metadata": {"labels": null}})).await?;
    let after = test.get_settled(SLICES).await?;
    assert_eq!(sizes(&after), [10, 99, 100]);
    assert_eq!(after.items("items").iter().filter(|slice| !before.items("items").contains(slice)).count(), 1);

    test.patch(&format!("{SERVICES}/web"), &json!({"spec": {"selector": {"app": "other"}}})).await?;
    assert_eq!(sizes(&test.get_settled(SLICES).await?), [0]);
    Ok(())
}

#[tokio::test]
async fn too_many_tolerations_to_merge_are_refused() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    let class = json!({"metadata": {"name": "sandbox"}, "handler": "runsc", "scheduling": {}});
    test.post("/apis/node.k8s.io/v1/runtimeclasses", &class).await?;
    let mut pod = pod("web");
    pod.set("spec.runtimeClassName", "sandbox");
    pod.set("spec.tolerations", Value::from_iter((0..257).map(|number| json!({"key": format!("key-{number}")}))));
    assert_eq!(refusal(test.post(PODS, &pod).await), Some(403));
    Ok(())
}
