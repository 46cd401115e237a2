//! What must hold whatever happens at once.

use std::collections::{BTreeSet, HashMap};

use futures_util::future::try_join_all;

use super::*;
use crate::support::Watch;

/// Tries to allocate a number of times, and gives the servers that it got.
async fn grab(client: kube::Client, attempts: usize) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for _ in 0..attempts {
        let request = http::Request::post(ALLOCATIONS).header("content-type", "application/json");
        let answer: Value = client.request(request.body(serde_json::to_vec(&allocation(json!({})))?)?).await?;
        names.extend(Some(answer.text("status.gameServerName").to_owned()).filter(|name| !name.is_empty()));
        tokio::task::yield_now().await;
    }
    Ok(names)
}

/// Scales, rolls out, and reserves and deletes Ready servers. The last two lose if the server has moved on.
async fn churn(test: &Test) -> Result<()> {
    for (round, replicas) in (0..).zip([3, 20, 0, 18, 6]) {
        test.patch(FLEET, &json!({"spec": {"replicas": replicas}})).await?;
        test.patch(FLEET, &version(round / 3)).await?;
        let ready = test.get(&format!("{SERVERS}?fieldSelector=status.state=Ready&limit=3")).await?;
        // A deleted server keeps its state for a while, and reserving it would not save it.
        for (at, server) in ready.items("items").iter().filter(|server| !Meta::of(server).is_deleting()).enumerate() {
            let (path, version) = (format!("{SERVERS}/{}", name(server)), Meta::of(server).resource_version());
            let reserve = json!({"metadata": {"resourceVersion": version}, "status": {"state": "Reserved"}});
            _ = match at % 2 {
                0 => test.patch(&path, &reserve).await,
                _ => {
                    test.send("DELETE", &path, "application/json", &json!({"preconditions": reserve["metadata"]})).await
                }
            };
        }
    }
    Ok(())
}

/// Reads the whole history, up to a server that marks its end.
async fn check_history(test: &Test, mut watch: Watch) -> Result<()> {
    let spec = fleet(0, json!({})).at("spec.template.spec").clone();
    let last = json!({"apiVersion": "agones.dev/v1", "kind": "GameServer", "metadata": {"name": "last"}, "spec": spec});
    test.post(SERVERS, &last).await?;
    let (mut in_use, mut holders) = (HashMap::new(), HashMap::new());
    loop {
        let (event, server) = watch.next().await?;
        let (own, state) = (name(&server).to_owned(), server.text("status.state").to_owned());
        if own == "last" {
            return Ok(());
        }
        if let Some(held) = in_use.get(&own) {
            assert!(*held == state && !Meta::of(&server).is_deleting(), "taken while {held}: {server}");
        } else if matches!(state.as_str(), "Allocated" | "Reserved") {
            in_use.insert(own.clone(), state);
        }
        let port = (server.text("status.nodeName").to_owned(), server["spec"]["ports"][0].int("hostPort"));
        if event == "DELETED" {
            holders.retain(|_, holder| *holder != own);
        } else if !port.0.is_empty() && !Meta::of(&server).is_deleting() {
            assert_eq!(*holders.entry(port).or_insert(own.clone()), own, "a port was given twice");
        }
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn racing_allocations_scaling_and_deletion_take_nothing_twice() -> Result<()> {
    let folder = tempfile::tempdir()?;
    for builder in [Cluster::builder(), Cluster::builder().data_dir(folder.path())] {
        let test = Test::start(builder).await?;
        test.post(FLEETS, &fleet(14, json!({}))).await?;
        test.cluster.settle().await;
        let watch = test.watch(SERVERS).await?;

        let grabbers: Vec<_> = (0..4).map(|_| tokio::spawn(grab(test.client.clone(), 3))).collect();
        churn(&test).await?;
        let grabbed = try_join_all(grabbers).await?.into_iter().collect::<Result<Vec<_>>>()?;
        let mut allocated = grabbed.concat();
        allocated.sort();
        assert!(!allocated.is_empty());
        assert_eq!(test.server_names("fieldSelector=status.state=Allocated").await?, allocated);
        check_history(&test, watch).await?;

        test.scale_fleet(24).await?;
        assert_eq!(test.fleet_counts().await?[0], 24);
        assert_eq!(test.get(FLEET).await?.int("status.allocations"), i64::try_from(allocated.len())?);
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_restart_in_the_middle_carries_on() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let start = || Test::start(Cluster::builder().data_dir(folder.path()));
    let mut test = start().await?;
    test.post(FLEETS, &fleet(8, json!({}))).await?;
    let mut allocated = BTreeSet::new();
    for (round, state) in (0..).zip(["PortAllocation", "Creating", "Starting", "Scheduled", "RequestReady", "Shutdown"])
    {
        test.cluster.settle().await;
        assert!(allocated.insert(test.allocate_any().await?));
        let mut watch = test.watch(SERVERS).await?;
        test.patch(FLEET, &version(round)).await?;
        while watch.next().await?.1.text("status.state") != state {}
        test.cluster.close().await;
        test = start().await?;
    }
    assert_eq!(test.fleet_counts().await?, [8, 2, 6]);
    assert_eq!(test.server_names("fieldSelector=status.state=Allocated").await?, Vec::from_iter(allocated));
    assert_eq!(test.server_names("fieldSelector=status.state=Ready&labelSelector=version=5").await?.len(), 2);
    let servers = test.settled_list(SERVERS).await?;
    let ports = servers.iter().map(|server| (server.text("status.nodeName"), server["status"]["ports"][0].int("port")));
    assert_eq!(ports.collect::<BTreeSet<_>>().len(), 8);
    Ok(())
}
