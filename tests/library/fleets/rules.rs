//! What Agones' webhooks add and refuse. The schemas are compared with a real server in the scenarios.

use coracle::Controllers;

use super::*;

/// The fields that a refusal blames.
fn faults(outcome: Result<Value>) -> Vec<String> {
    let Err(Ok(kube::Error::Api(status))) = outcome.map_err(anyhow::Error::downcast) else { return Vec::new() };
    assert_eq!(status.code, 422, "{status:?}");
    status.details.into_iter().flat_map(|details| details.causes).map(|cause| cause.field).collect()
}

#[tokio::test]
async fn fleets_and_autoscalers_get_their_defaults() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    let fleet = test.post(FLEETS, &fleet(1, json!({}))).await?;
    let rolling = json!({"type": "RollingUpdate", "rollingUpdate": {"maxSurge": "25%", "maxUnavailable": "25%"}});
    assert_eq!((fleet.at("spec.strategy"), fleet.text("spec.scheduling")), (&rolling, "Packed"));
    assert_eq!(fleet.at("spec.template.spec.ports"), &json!([{"name": "play", "containerPort": 7654}]));

    let buffer = json!({"type": "Buffer", "buffer": {"bufferSize": 1, "maxReplicas": 2}});
    let autoscaler = test.post(AUTOSCALERS, &autoscaler(buffer)).await?;
    assert_eq!(autoscaler.at("spec.sync"), &json!({"type": "FixedInterval", "fixedInterval": {"seconds": 30}}));
    Ok(())
}

#[tokio::test]
async fn a_bad_fleet_or_a_changed_set_is_refused() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    let cases = [
        ("metadata.name", json!("a".repeat(64)), ""),
        ("spec.strategy.rollingUpdate.maxSurge", json!("100%"), ""),
        ("spec.strategy.rollingUpdate.maxUnavailable", json!(0), ""),
        ("spec.template.spec.ports", json!([{"name": "play"}]), "[0].containerPort"),
        ("spec.template.metadata.labels", json!({"a b": "c"}), ""),
        ("spec.allocationOverflow.labels", json!({"a": "b c"}), ""),
    ];
    for (path, value, below) in cases {
        assert_eq!(faults(test.post(FLEETS, &fleet(1, json!({path: value}))).await), [format!("{path}{below}")]);
    }
    test.post(SETS, &fleet(1, json!({"kind": "GameServerSet"}))).await?;
    test.patch(&format!("{SETS}/game"), &json!({"spec": {"replicas": 2}})).await?;
    assert_eq!(faults(test.patch(&format!("{SETS}/game"), &version(2)).await), ["spec.template"]);
    Ok(())
}

#[tokio::test]
async fn a_bad_policy_is_refused() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    let sound = json!({"type": "Buffer", "buffer": {"bufferSize": 1, "maxReplicas": 2}});
    let cases = [
        ("Buffer", json!(null), ""),
        ("Buffer", json!({"bufferSize": 3, "maxReplicas": 2}), ".maxReplicas"),
        ("Buffer", json!({"bufferSize": "50%", "maxReplicas": 2}), ".minReplicas"),
        ("Counter", json!({"key": "rooms", "bufferSize": "50", "minCapacity": 1, "maxCapacity": 2}), ".bufferSize"),
        ("List", json!({"key": "players", "bufferSize": 1, "minCapacity": 3, "maxCapacity": 2}), ".minCapacity"),
        ("Webhook", json!({}), ""),
        ("Webhook", json!({"url": "https://localhost", "caBundle": "bm8="}), ".caBundle"),
        ("Schedule", json!({"between": {"end": "2001-01-01T00:00:00Z"}, "policy": sound}), ".between.end"),
        ("Schedule", json!({"activePeriod": {"startCron": "* *"}, "policy": sound}), ".activePeriod.startCron"),
        ("Schedule", json!({"activePeriod": {"timezone": "Mars"}, "policy": sound}), ".activePeriod.timezone"),
        ("Chain", json!([sound, sound]), ""),
        ("Wasm", json!({"from": {"url": {"url": "http://localhost"}}}), ""),
    ];
    for (kind, settings, below) in cases {
        let field = kind.to_ascii_lowercase();
        let refused = test.post(AUTOSCALERS, &autoscaler(json!({"type": kind, &field: settings}))).await;
        assert_eq!(faults(refused), [format!("spec.policy.{field}{below}")]);
    }
    Ok(())
}

#[tokio::test]
async fn a_bad_allocation_is_refused() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    let cases = [
        ("scheduling", json!("Anywhere"), ""),
        ("multiClusterSetting", json!({"enabled": true}), ".enabled"),
        ("selectors", json!([{"gameServerState": "Reserved"}]), "[0].gameServerState"),
        ("selectors", json!([{"matchExpressions": [{"key": "a", "operator": "In"}]}]), "[0].labelSelector"),
        ("required", json!({"counters": {"rooms": {"minCount": 2, "maxCount": 1}}}), ".counters[rooms]"),
        ("priorities", json!([{"type": "Gauge", "key": "rooms"}]), "[0]"),
        ("counters", json!({"rooms": {"amount": 1}}), "[rooms]"),
        ("lists", json!({"players": {"capacity": -1}}), "[players].capacity"),
        ("metadata", json!({"labels": {"a b": "c"}}), ".labels"),
    ];
    for (field, value, below) in cases {
        assert_eq!(faults(test.allocate(json!({field: value})).await), [format!("spec.{field}{below}")]);
    }
    Ok(())
}
