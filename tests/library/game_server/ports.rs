//! Port policies, and who gets which number.

use std::collections::HashSet;

use anyhow::Result;
use coracle::{Cluster, Tree};
use futures_util::future::try_join_all;
use serde_json::{Value, json};

use super::{ARENA, SERVERS, server, settled};
use crate::support::Test;

#[tokio::test]
async fn each_policy_gives_its_port() -> Result<()> {
    let mut arena = server("arena");
    arena.set(
        "spec.ports",
        json!([
            {"name": "both", "containerPort": 1, "protocol": "TCPUDP"},
            {"name": "through", "portPolicy": "Passthrough"},
            {"name": "fixed", "portPolicy": "Static", "containerPort": 2, "hostPort": 9000, "protocol": "TCPUDP"},
            {"name": "inside", "portPolicy": "None", "containerPort": 3},
        ]),
    );
    let arena = settled(&arena).await?.get(ARENA).await?;
    let [both, through] = [0, 1].map(|index| arena.items("spec.ports")[index].int("hostPort"));
    assert!(both != through && [both, through].iter().all(|port| (7000..=8000).contains(port)));
    assert_eq!(arena.items("spec.ports")[1].int("containerPort"), through);
    assert_eq!(arena.text("status.state"), "Ready");
    assert_eq!(
        arena.items("status.ports").iter().map(|port| (port.text("name"), port.int("port"))).collect::<Vec<_>>(),
        [
            ("both-tcp", both),
            ("through", through),
            ("fixed-tcp", 9000),
            ("inside", 3),
            ("both-udp", both),
            ("fixed-udp", 9000)
        ]
    );
    Ok(())
}

/// Ten servers with a hundred ports each take all but one number of the range.
#[tokio::test(flavor = "multi_thread")]
async fn no_port_of_a_node_is_given_twice_across_races_and_a_restart() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let greedy = |number| {
        let mut server = server(&format!("server-{number}"));
        server.set("spec.ports", vec![json!({"portPolicy": "Passthrough"}); 100]);
        server
    };
    let mut numbers = Vec::new();
    for batch in [0..5, 5..10] {
        let test = Test::start(Cluster::builder().data_dir(folder.path())).await?;
        let servers: Vec<_> = batch.map(greedy).collect();
        try_join_all(servers.iter().map(|server| test.post(SERVERS, server))).await?;
        test.cluster.settle().await;
        let servers = test.get(SERVERS).await?;
        let ports = servers.items("items").iter().flat_map(|server| server.items("status.ports"));
        numbers = ports.map(|port: &Value| port.int("port")).collect();
        test.cluster.close().await;
    }
    assert_eq!(numbers.into_iter().collect::<HashSet<_>>().len(), 1000);
    Ok(())
}

#[tokio::test]
async fn numbers_are_shared_between_nodes_once_the_range_is_used_up() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    for name in ["a", "b", "c"] {
        let mut server = server(name);
        server.set("spec.ports", vec![json!({"portPolicy": "Passthrough"}); 1001]);
        test.post(SERVERS, &server).await?;
    }
    test.cluster.settle().await;
    let servers = test.get(&format!("{SERVERS}?fieldSelector=status.state=Ready")).await?;
    let places = servers.items("items").iter().flat_map(|server| {
        server.items("status.ports").iter().map(|port| (server.text("status.nodeName"), port.int("port")))
    });
    assert_eq!(places.collect::<HashSet<_>>().len(), 3003);
    Ok(())
}
