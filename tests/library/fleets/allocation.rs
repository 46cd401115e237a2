//! The GameServerAllocation.

use std::collections::BTreeSet;

use super::*;
use crate::support::refusal;

#[tokio::test]
async fn an_allocation_changes_its_server_in_one_write() -> Result<()> {
    let test = Test::with_fleet(1, json!({})).await?;
    let spec = json!({
        "selectors": [{"matchLabels": {"agones.dev/fleet": "other"}}, {"matchLabels": {"agones.dev/fleet": "game"}}],
        "metadata": {"labels": {"mode": "duel"}},
        "counters": {"rooms": {"capacity": 5, "action": "Increment", "amount": 9}, "absent": {"capacity": 1}},
        "lists": {"players": {"capacity": 3, "addValues": ["a", "b", "a", "c", "d"], "deleteValues": ["b"]}},
    });
    let rehearsal = test.post(&format!("{ALLOCATIONS}?dryRun=All"), &allocation(spec.clone())).await?;
    let answer = test.post(ALLOCATIONS, &allocation(spec.clone())).await?;
    let server = test.get(&format!("{SERVERS}/{}", name(&answer))).await?;
    assert_eq!(name(&rehearsal), name(&server));
    assert_eq!(answer.at("status.counters"), &json!({"rooms": {"count": 5, "capacity": 5}}));
    assert_eq!(answer.at("status.lists"), &json!({"players": {"capacity": 3, "values": ["a", "c"]}}));
    for field in ["state", "address", "addresses", "ports", "nodeName", "counters", "lists"] {
        assert_eq!(answer["status"][field], server["status"][field], "{field}");
    }
    assert_eq!(Meta::of(&server).label("mode"), Some("duel"));
    assert!(Meta::of(&answer["status"]).annotation("agones.dev/last-allocated").is_some());
    assert_eq!(test.messages_of("CounterActionError").await?.len(), 1);

    assert_eq!(test.allocate(spec).await?, json!({"state": "UnAllocated", "gameServerName": "", "source": ""}));
    assert_eq!(refusal(test.get(ALLOCATIONS).await), Some(405));
    Ok(())
}

#[tokio::test]
async fn allocated_servers_fill_up_before_a_ready_one_is_taken() -> Result<()> {
    let test = Test::with_fleet(2, json!({})).await?;
    let mut names = Vec::new();
    for player in 0..9 {
        let spec = json!({
            "selectors": [{"gameServerState": "Allocated", "lists": {"players": {"minAvailable": 1}}}, {}],
            "lists": {"players": {"addValues": [player.to_string()]}},
        });
        names.push(test.allocate(spec).await?.text("gameServerName").to_owned());
    }
    assert_eq!(names.chunk_by(String::eq).map(<[_]>::len).collect::<Vec<_>>(), [4, 4, 1]);
    assert_eq!(names[8], "");

    let by_player = json!({"required": {"gameServerState": "Allocated", "lists": {"players": {"containsValue": "5"}}}});
    assert_eq!(test.allocate(by_player).await?.text("gameServerName"), names[5]);
    Ok(())
}

#[tokio::test]
async fn distributed_allocation_follows_priorities_or_else_chance() -> Result<()> {
    let test = Test::with_fleet(8, json!({})).await?;
    let names = test.server_names("").await?;
    for (at, count) in [(3, 9), (5, 0)] {
        let patch = json!({"status": {"counters": {"rooms": {"count": count}}}});
        test.patch(&format!("{SERVERS}/{}", names[at]), &patch).await?;
    }
    let mut drawn = BTreeSet::new();
    for _ in 0..40 {
        let body = allocation(json!({"scheduling": "Distributed"}));
        drawn.insert(name(&test.post(&format!("{ALLOCATIONS}?dryRun=All"), &body).await?).to_owned());
    }
    assert!(drawn.len() > 1 && !drawn.contains(""), "{drawn:?}");
    for (order, at) in [("Ascending", 3), ("Descending", 5)] {
        let spec =
            json!({"scheduling": "Distributed", "priorities": [{"type": "Counter", "key": "rooms", "order": order}]});
        assert_eq!(test.allocate(spec).await?.text("gameServerName"), names[at]);
    }
    Ok(())
}
