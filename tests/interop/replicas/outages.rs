//! Replicas and etcd's members are killed.

use std::path::Path;

use anyhow::Result;
use coracle_harness::{RealEtcd, consistency};
use serde_json::{Value, json};

use super::{BARE, CONFIG_MAPS, Replica, lone_etcd, named, require_complaint};

pub fn another_replica_takes_the_lead(programs: &Path) -> Result<()> {
    let etcd = lone_etcd(programs)?;
    // It comes first, and would lead if a replica without controllers could.
    let bare = Replica::start(&etcd.urls(), BARE)?;
    let (first, _second) = (Replica::start(&etcd.urls(), &[])?, Replica::start(&etcd.urls(), &[])?);
    deploy(&bare, "before")?;
    drop(first);
    deploy(&bare, "after")?;
    assert_eq!(bare.get("/api/v1/pods")?["items"].as_array().map(Vec::len), Some(4));
    Ok(())
}

pub fn requests_fail_until_etcd_is_back(programs: &Path) -> Result<()> {
    let mut etcd = RealEtcd::start(programs, 1, &[])?;
    let mut replica = Replica::start(&etcd.urls(), &[])?;
    let (client, address) = (replica.client()?, etcd.urls().replace("http://", "etcd at "));
    etcd.kill(0);
    require_complaint(replica.get(CONFIG_MAPS), &["503", &address])?;
    require_complaint(replica.call("POST", CONFIG_MAPS, &named("web")), &["503", &address])?;
    require_complaint(client.get("/readyz"), &["500", "[-]etcd failed", &address])?;
    replica.get("/version")?;

    etcd.revive()?;
    replica.served.daemon.wait_until(|| client.get("/readyz"))?;
    deploy(&replica, "web")
}

pub fn an_emptied_etcd_is_not_used(programs: &Path) -> Result<()> {
    let mut etcd = lone_etcd(programs)?;
    let mut replica = Replica::start(&etcd.urls(), BARE)?;
    etcd.wipe()?;
    etcd.revive()?;
    let client = replica.client()?;
    replica
        .served
        .daemon
        .wait_until(|| require_complaint(client.get("/readyz"), &["lost writes", "restart Coracle"]))?;
    require_complaint(replica.call("POST", CONFIG_MAPS, &named("web")), &["503"])?;
    assert_eq!(etcd.ctl(&["get", "--prefix", ""])?, "");
    Ok(())
}

pub fn histories_stay_linearizable_under_kills(programs: &Path) -> Result<()> {
    const CALLS: usize = 150;
    let mut etcd = RealEtcd::start(programs, 3, &[])?;
    let mut replicas = Replica::start_all(&etcd, 3, BARE)?;
    let servers = replicas.iter().map(|replica| replica.served.endpoint.clone()).collect();
    let summary = consistency::check(servers, 3, None, |clients| {
        for victim in 0..3 {
            clients.wait_for_calls(CALLS)?;
            clients.set_server(victim, None);
            drop(replicas.remove(victim));
            clients.wait_for_calls(CALLS)?;
            etcd.kill(victim);
            // The other two members are a majority.
            clients.wait_for_calls(CALLS)?;
            etcd.revive()?;
            replicas.insert(victim, Replica::start(&etcd.urls(), BARE)?);
            clients.set_server(victim, Some(&replicas[victim].served.endpoint));
        }
        clients.wait_for_calls(CALLS)?;
        (0..3).for_each(|member| etcd.kill(member));
        etcd.revive()?;
        clients.wait_for_calls(2 * CALLS)
    })?;
    println!("{summary}");
    Ok(())
}

/// Makes a Deployment of two Pods, and waits until they are ready.
fn deploy(replica: &Replica, name: &str) -> Result<()> {
    let (deployments, labels) = ("/apis/apps/v1/namespaces/default/deployments", json!({"app": name}));
    let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "app", "image": "app"}]}});
    let spec = json!({"replicas": 2, "selector": {"matchLabels": labels}, "template": template});
    replica.call("POST", deployments, &json!({"metadata": {"name": name}, "spec": spec}))?;
    let is_ready = |it: &Value| it["metadata"]["name"] == name && it["status"]["readyReplicas"] == 2;
    replica.wait_for(deployments, is_ready).map(drop)
}
