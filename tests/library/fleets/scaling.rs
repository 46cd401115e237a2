//! Scaling and rolling out.

use std::collections::BTreeMap;

use super::*;

#[tokio::test]
async fn a_fleet_fills_sums_up_replaces_and_empties() -> Result<()> {
    let test = Test::with_fleet(3, json!({})).await?;
    let allocated = test.allocate_any().await?;
    test.cluster.settle().await;
    let expected = json!({
        "replicas": 3, "readyReplicas": 2, "reservedReplicas": 0, "allocatedReplicas": 1, "allocations": 1,
        "players": {"count": 0, "capacity": 0},
        "counters": {"rooms": {"count": 3, "capacity": 30, "allocatedCount": 1, "allocatedCapacity": 10}},
        "lists": {"players": {"count": 0, "capacity": 12, "allocatedCount": 0, "allocatedCapacity": 4}},
    });
    assert_eq!(test.get(FLEET).await?["status"], expected);

    test.patch_and_settle(&format!("{SERVERS}/{allocated}"), json!({"status": {"state": "Unhealthy"}})).await?;
    assert_eq!(test.fleet_counts().await?, [3, 3, 0]);
    assert_eq!(
        test.messages_of("SuccessfulDelete").await?,
        [format!("Deleted gameserver in state Unhealthy: {allocated}")]
    );

    test.allocate_any().await?;
    test.delete(FLEET).await?;
    assert_eq!(test.server_names("").await?, [""; 0]);
    Ok(())
}

#[tokio::test]
async fn scaling_down_spares_servers_in_use_and_marks_the_overflow() -> Result<()> {
    let test = Test::with_fleet(5, json!({"spec.allocationOverflow.labels.extra": "yes"})).await?;
    let mut in_use = vec![test.allocate_any().await?, test.allocate_any().await?];
    let reserved = test.server_names("fieldSelector=status.state=Ready").await?.remove(0);
    test.patch(&format!("{SERVERS}/{reserved}"), &json!({"status": {"state": "Reserved"}})).await?;
    in_use.push(reserved);
    in_use.sort();

    test.scale_fleet(1).await?;
    assert_eq!(test.server_names("").await?, in_use);
    assert_eq!(test.server_names("labelSelector=extra").await?.len(), 1);
    test.scale_fleet(0).await?;
    assert_eq!(test.server_names("labelSelector=extra").await?.len(), 2);
    Ok(())
}

#[tokio::test]
async fn priorities_choose_what_goes_first() -> Result<()> {
    for (order, survivor) in [("Ascending", 0), ("Descending", 2)] {
        let priorities = json!([{"type": "Counter", "key": "rooms", "order": order}]);
        let test = Test::with_fleet(3, json!({"spec.scheduling": "Distributed"})).await?;
        let names = test.server_names("").await?;
        for (count, name) in names.iter().enumerate() {
            test.patch(&format!("{SERVERS}/{name}"), &json!({"status": {"counters": {"rooms": {"count": count}}}}))
                .await?;
        }
        test.patch_and_settle(FLEET, json!({"spec": {"priorities": priorities, "replicas": 1}})).await?;
        assert_eq!(test.server_names("").await?, [names[survivor].as_str()], "{order}");
    }
    Ok(())
}

#[tokio::test]
async fn packing_allocates_on_the_fullest_node_and_empties_the_others() -> Result<()> {
    let test = Test::with_fleet(6, json!({"spec.scheduling": "Distributed"})).await?;
    let first = test.allocate(json!({})).await?;
    let on_node = format!("fieldSelector=status.nodeName={}", first.text("nodeName"));
    let neighbours = test.server_names(&on_node).await?;
    assert!((2..6).contains(&neighbours.len()), "{neighbours:?}");
    assert_eq!(test.allocate(json!({})).await?["nodeName"], first["nodeName"]);

    let test = Test::with_fleet(6, json!({"spec.scheduling": "Distributed"})).await?;
    test.patch_and_settle(FLEET, json!({"spec": {"scheduling": "Packed", "replicas": 2}})).await?;
    let left = test.settled_list(SERVERS).await?;
    assert_eq!(left[0].text("status.nodeName"), left[1].text("status.nodeName"));
    Ok(())
}

#[tokio::test]
async fn a_rolling_update_keeps_within_its_surge_and_waits_for_allocated_servers() -> Result<()> {
    let test = Test::with_fleet(8, json!({})).await?;
    let allocated = test.allocate_any().await?;
    test.cluster.settle().await;
    let mut watch = test.watch(SERVERS).await?;
    test.patch(FLEET, &version(2)).await?;

    let (mut staying, mut has_begun) = (BTreeMap::new(), false);
    while staying.values().filter(|(is_new, is_ready)| *is_new && *is_ready).count() < 7 {
        let (event, server) = watch.next().await?;
        let (state, is_new) = (server.text("status.state"), Meta::of(&server).label("version").is_some());
        if event == "DELETED" || state == "Shutdown" {
            staying.remove(name(&server));
        } else {
            staying.insert(name(&server).to_owned(), (is_new, state == "Ready"));
        }
        has_begun |= is_new;
        let ready = staying.values().filter(|(_, is_ready)| *is_ready).count();
        assert!(staying.len() <= 10 && (!has_begun || ready >= 4), "{staying:?}");
    }
    assert_eq!(test.fleet_counts().await?, [8, 7, 1]);
    assert_eq!(test.server_names("labelSelector=!version").await?, [allocated.as_str()]);

    test.delete(&format!("{SERVERS}/{allocated}")).await?;
    assert_eq!(test.fleet_counts().await?, [8, 8, 0]);
    assert_eq!(test.settled_list(SETS).await?.len(), 1);
    Ok(())
}

#[tokio::test]
async fn a_template_that_never_gets_ready_stalls_a_rolling_update_but_not_a_recreate() -> Result<()> {
    let broken = json!({"spec": {"template": {"metadata": {"annotations": {"coracle.test/game": "manual"}}}}});
    let mended = json!({"spec": {"template": {"metadata": {"annotations": null}}}});
    for (strategy, ready) in [("RollingUpdate", 6), ("Recreate", 0)] {
        let test = Test::with_fleet(8, json!({"spec.strategy.type": strategy})).await?;
        test.patch_and_settle(FLEET, broken.clone()).await?;
        assert_eq!(test.fleet_counts().await?[1], ready, "{strategy}");
        test.patch_and_settle(FLEET, mended.clone()).await?;
        assert_eq!(test.fleet_counts().await?, [8, 8, 0], "{strategy}");
        assert_eq!(test.settled_list(SETS).await?.len(), 1, "{strategy}");
    }
    Ok(())
}

#[tokio::test]
async fn a_template_that_is_only_spelled_differently_rolls_nothing() -> Result<()> {
    let test = Test::with_fleet(2, json!({})).await?;
    let before = test.server_names("").await?;
    let zeros = json!({"metadata": {"labels": {}}, "spec": {"health": {"disabled": false}, "sdkServer": null}});
    test.patch_and_settle(FLEET, json!({"spec": {"template": zeros}})).await?;
    assert_eq!(test.server_names("").await?, before);
    Ok(())
}

#[tokio::test]
async fn servers_in_error_are_not_replaced_at_once() -> Result<()> {
    let test = Test::with_fleet(2, json!({"spec.template.spec.template.spec.dnsPolicy": "None"})).await?;
    assert_eq!(test.server_names("fieldSelector=status.state=Error").await?.len(), 2);
    assert_eq!(test.messages_of("SuccessfulCreate").await?.len(), 2);
    Ok(())
}
