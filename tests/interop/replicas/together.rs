//! Replicas are one cluster.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use coracle_harness::{Client, Endpoint};
use serde_json::{Value, json};

use super::{BARE, CONFIG_MAPS, Replica, at_once, lone_etcd, named, require_complaint};

const SERVICES: &str = "/api/v1/namespaces/default/services";
const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const GAME_SERVERS: &str = "/apis/agones.dev/v1/namespaces/default/gameservers";

pub fn a_write_on_one_holds_on_another(programs: &Path) -> Result<()> {
    let etcd = lone_etcd(programs)?;
    let replicas = Replica::start_all(&etcd, 3, &[])?;
    let [a, b, c] = [0, 1, 2].map(|place| &replicas[place]);
    let credentials = replicas.iter().map(|it| (&it.served.endpoint.ca_pem, &it.served.endpoint.token));
    assert_eq!(BTreeSet::from_iter(credentials).len(), 1);

    let created = a.call("POST", CONFIG_MAPS, &named("web"))?;
    assert_eq!(b.get(&format!("{CONFIG_MAPS}/web"))?, created);
    let mut changed = created.clone();
    changed["data"] = json!({"by": "b"});
    let stored = b.call("PUT", &format!("{CONFIG_MAPS}/web"), &changed)?;
    require_complaint(c.call("PUT", &format!("{CONFIG_MAPS}/web"), &created), &["409"])?;
    let in_etcd: Value =
        serde_json::from_str(&etcd.ctl(&["get", "/coracle/registry/configmaps/default/web", "-w=json"])?)?;
    assert_eq!(stored["metadata"]["resourceVersion"], in_etcd["kvs"][0]["mod_revision"].to_string());

    // Each step needs what the one before it wrote through another replica.
    a.call("POST", "/api/v1/namespaces", &named("shop"))?;
    b.call("POST", "/api/v1/namespaces/shop/serviceaccounts", &named("clerk"))?;
    let issued = c.call("POST", "/api/v1/namespaces/shop/serviceaccounts/clerk/token", &json!({"spec": {}}))?;
    let token = issued["status"]["token"].as_str().context("no token")?.into();
    let clerk = Client::new(&Endpoint { token, ..a.served.endpoint.clone() })?;
    require_complaint(clerk.get("/api/v1/namespaces/shop/pods"), &["403"])?;
    let binding = json!({
        "metadata": {"name": "clerk"},
        "roleRef": {"kind": "ClusterRole", "name": "view"},
        "subjects": [{"kind": "ServiceAccount", "name": "clerk"}],
    });
    b.call("POST", "/apis/rbac.authorization.k8s.io/v1/namespaces/shop/rolebindings", &binding)?;
    clerk.get("/api/v1/namespaces/shop/pods")?;
    a.call("POST", DEFINITIONS, &definition("widgets", "example.com"))?;
    c.get("/apis/example.com/v1/widgets").map(drop)
}

pub fn nothing_is_given_twice(programs: &Path) -> Result<()> {
    let etcd = lone_etcd(programs)?;
    let replicas = Replica::start_all(&etcd, 3, BARE)?;
    let post = |number: usize, path: &str, body: Value| replicas[number % replicas.len()].call("POST", path, &body);
    let successes = |outcomes: Vec<bool>| outcomes.into_iter().filter(|is_made| *is_made).count();

    // The first has more claims than one transaction of etcd has operations.
    let services = at_once(12, |number| {
        let ports =
            (1..=if number == 0 { 200 } else { 3 }).map(|port| json!({"name": format!("p{port}"), "port": port}));
        post(number, SERVICES, service(&format!("s{number}"), ports.collect()))
    })?;
    let addresses = BTreeSet::from_iter(services.iter().map(|service| service["spec"]["clusterIP"].as_str()));
    let ports = services.iter().flat_map(|service| service["spec"]["ports"].as_array()).flatten();
    assert_eq!((addresses.len(), BTreeSet::from_iter(ports.map(|port| port["nodePort"].as_u64())).len()), (12, 233));
    replicas[1].call("DELETE", &format!("{SERVICES}/s0"), &Value::Null)?;
    let freed = json!([{"port": 80, "nodePort": services[0]["spec"]["ports"][199]["nodePort"]}]);
    let takers =
        at_once(6, |number| Ok(post(number, SERVICES, service(&format!("t{number}"), freed.clone())).is_ok()))?;
    assert_eq!(successes(takers), 1);

    let quotas = "/api/v1/namespaces/default/resourcequotas";
    let mut quota = post(0, quotas, json!({"metadata": {"name": "few"}, "spec": {"hard": {"configmaps": "5"}}}))?;
    quota["status"] = json!({"hard": {"configmaps": "5"}, "used": {"configmaps": "0"}});
    replicas[0].call("PUT", &format!("{quotas}/few/status"), &quota)?;
    assert_eq!(
        successes(at_once(12, |number| Ok(post(number, CONFIG_MAPS, named(&format!("c{number}"))).is_ok()))?),
        5
    );

    for group in ["a.example.com", "b.example.com", "c.example.com"] {
        let plural = |number| format!("widgets{number}");
        at_once(6, |number| post(number, DEFINITIONS, definition(&plural(number), group)))?;
        let served = (0..6).map(|number| replicas[0].get(&format!("/apis/{group}/v1/{}", plural(number))).is_ok());
        assert_eq!(successes(served.collect()), 1, "definitions that have the kind Widget in {group}");
    }
    Ok(())
}

pub fn game_servers_are_hosted_and_allocated_once(programs: &Path) -> Result<()> {
    const SERVERS: usize = 9;
    let etcd = lone_etcd(programs)?;
    let replicas = Replica::start_all(&etcd, 3, &[])?;
    let ports = at_once(SERVERS, |number| {
        let (replica, name) = (&replicas[number % 3], format!("arena-{number}"));
        replica.call("POST", GAME_SERVERS, &game_server(&name))?;
        let is_ready = |server: &Value| server["metadata"]["name"] == name && server["status"]["state"] == "Ready";
        Ok(replica.wait_for(GAME_SERVERS, is_ready)?["status"]["ports"][0]["port"].to_string())
    })?;
    assert_eq!(BTreeSet::from_iter(ports).len(), SERVERS);

    let allocations = "/apis/allocation.agones.dev/v1/namespaces/default/gameserverallocations";
    let allocation = json!({"apiVersion": "allocation.agones.dev/v1", "kind": "GameServerAllocation", "spec": {}});
    let answers = at_once(SERVERS + 3, |number| replicas[number % 3].call("POST", allocations, &allocation))?;
    let allocated = answers.iter().filter(|answer| answer["status"]["state"] == "Allocated");
    let names: Vec<_> = allocated.map(|answer| answer["status"]["gameServerName"].as_str()).collect();
    assert_eq!((names.len(), BTreeSet::from_iter(names).len()), (SERVERS, SERVERS));
    Ok(())
}

/// The game that pings would fail first if the leader did not hear of its pings.
pub fn a_ping_counts_on_any_replica(programs: &Path) -> Result<()> {
    let etcd = lone_etcd(programs)?;
    let (leader, other) = (Replica::start(&etcd.urls(), &[])?, Replica::start(&etcd.urls(), &[])?);
    for (name, threshold) in [("pinging", 3), ("silent", 4)] {
        let mut server = game_server(name);
        server["metadata"]["annotations"] = json!({"coracle.test/game": "manual"});
        server["spec"]["health"] = json!({"initialDelaySeconds": 1, "periodSeconds": 1, "failureThreshold": threshold});
        leader.call("POST", GAME_SERVERS, &server)?;
    }
    let state = |name: &str| anyhow::Ok(leader.get(&format!("{GAME_SERVERS}/{name}"))?["status"]["state"].take());
    leader.wait_for(GAME_SERVERS, |server| server["status"]["state"] == "Scheduled")?;
    while state("silent")? != "Unhealthy" {
        other.call("POST", &format!("{GAME_SERVERS}/pinging/sdk/health"), &json!({}))?;
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    assert_eq!(state("pinging")?, "Scheduled");

    other.call("DELETE", &format!("{GAME_SERVERS}/pinging"), &Value::Null)?;
    let mut leader = leader;
    leader.served.daemon.wait_until(|| {
        let notes = etcd.ctl(&["get", "--prefix", "/coracle/notes/"])?;
        anyhow::ensure!(notes.is_empty(), "a deleted server's ping is kept: {notes}");
        Ok(())
    })
}

fn service(name: &str, ports: Value) -> Value {
    json!({"metadata": {"name": name}, "spec": {"type": "NodePort", "ports": ports}})
}

fn definition(plural: &str, group: &str) -> Value {
    let version =
        json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}});
    json!({
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {"group": group, "scope": "Cluster", "names": {"plural": plural, "kind": "Widget"}, "versions": [version]},
    })
}

fn game_server(name: &str) -> Value {
    crate::agones::game_server(name, "simulated")
}
