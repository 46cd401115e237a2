//! The FleetAutoscaler's policies. A new autoscaler decides at once, so each case makes one.

use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpListener,
};

use super::*;

/// The autoscaler's status after its first decision.
async fn decide(test: &Test, policy: Value) -> Result<Value> {
    test.cluster.settle().await;
    test.post(AUTOSCALERS, &autoscaler(policy)).await?;
    let status = test.settled_list(AUTOSCALERS).await?[0]["status"].take();
    test.delete(&format!("{AUTOSCALERS}/game")).await?;
    Ok(status)
}

fn buffer(size: Value, min: i64, max: i64) -> Value {
    json!({"type": "Buffer", "buffer": {"bufferSize": size, "minReplicas": min, "maxReplicas": max}})
}

#[tokio::test]
async fn buffers_are_kept_within_their_bounds() -> Result<()> {
    let test = Test::with_fleet(4, json!({})).await?;
    for _ in 0..2 {
        test.allocate(json!({"lists": {"players": {"addValues": ["a", "b", "c"]}}})).await?;
    }
    let room = |kind: &str, key: &str, size: Value, min: i64, max: i64| {
        let settings = json!({"key": key, "bufferSize": size, "minCapacity": min, "maxCapacity": max});
        json!({"type": kind, kind.to_ascii_lowercase(): settings})
    };
    // Each begins from four servers, which have 36 of 40 rooms free and 10 of 16 places.
    let cases = [
        (buffer(json!(3), 0, 9), 5, false),
        (buffer(json!(3), 0, 4), 4, true),
        (buffer(json!(1), 6, 9), 6, true),
        (buffer(json!("70%"), 1, 9), 7, false),
        (room("Counter", "rooms", json!(36), 0, 100), 4, false),
        (room("Counter", "rooms", json!(46), 0, 100), 6, false),
        (room("Counter", "rooms", json!(46), 0, 55), 5, true),
        (room("Counter", "rooms", json!(20), 0, 100), 3, false),
        (room("Counter", "rooms", json!(1), 25, 100), 3, true),
        (room("Counter", "rooms", json!(1), 61, 100), 7, true),
        (room("List", "players", json!("70%"), 1, 100), 5, false),
    ];
    for (policy, replicas, is_limited) in cases {
        test.scale_fleet(4).await?;
        let status = decide(&test, policy.clone()).await?;
        assert_eq!((status.int("desiredReplicas"), status.flag("scalingLimited")), (replicas, is_limited), "{policy}");
        assert_eq!(test.fleet_counts().await?, [replicas, replicas - 2, 2], "{policy}");
    }
    assert!(!decide(&test, room("List", "absent", json!(1), 0, 9)).await?.flag("ableToScale"));
    Ok(())
}

#[tokio::test]
async fn it_decides_again_in_each_interval() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let mut quick = autoscaler(buffer(json!(2), 0, 9));
    quick.set("spec.sync", json!({"type": "FixedInterval", "fixedInterval": {"seconds": 1}}));
    test.post(AUTOSCALERS, &quick).await?;
    assert_eq!(test.messages_of("FailedGetFleet").await?, ["could not fetch fleet: game"]);
    test.post(FLEETS, &fleet(0, json!({}))).await?;
    let mut watch = test.watch(FLEETS).await?;
    while watch.next().await?.1.int("status.readyReplicas") < 2 {}
    assert_eq!(test.messages_of("AutoScalingFleet").await?, ["Scaling fleet game from 0 to 2"]);
    Ok(())
}

#[tokio::test]
async fn a_chain_takes_the_first_entry_that_is_due_and_works() -> Result<()> {
    let test = Test::with_fleet(0, json!({})).await?;
    let scheduled = |id: &str, when: Value| {
        let mut entry = json!({"id": id, "type": "Schedule", "schedule": when});
        entry.set("schedule.policy", buffer(json!(2), 0, 9));
        entry
    };
    let chain = json!([
        scheduled("later", json!({"between": {"start": "2999-01-01T00:00:00Z"}})),
        scheduled("never", json!({"activePeriod": {"startCron": "0 0 30 2 *", "duration": "1h"}})),
        {"id": "unmapped", "type": "Webhook", "webhook": {"service": {"namespace": "default", "name": "scaler"}}},
        scheduled("hourly", json!({"activePeriod": {"startCron": "0 * * * *", "duration": "1h", "timezone": "Asia/Tokyo"}})),
    ]);
    let status = decide(&test, json!({"type": "Chain", "chain": chain})).await?;
    assert_eq!((status.text("lastAppliedPolicy"), status.int("desiredReplicas")), ("Chain:hourly:Schedule", 2));
    Ok(())
}

/// Answers one review with a number of replicas, and gives what it was asked.
async fn answer_once(listener: &TcpListener, replicas: i64) -> Result<(String, Value)> {
    let (mut socket, mut head) = (BufReader::new(listener.accept().await?.0), String::new());
    while !head.ends_with("\r\n\r\n") && socket.read_line(&mut head).await? > 0 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap_or_default();
    let mut review = vec![0; length.parse()?];
    socket.read_exact(&mut review).await?;
    let answer = json!({"response": {"scale": true, "replicas": replicas}});
    socket.write_all(format!("HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{answer}").as_bytes()).await?;
    Ok((head, serde_json::from_slice(&review)?))
}

#[tokio::test]
async fn a_webhook_is_reached_by_its_url_or_where_its_service_is_mapped() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    let test = Test::start(Cluster::builder().map_service(format!("default/mapped={address}").parse()?)).await?;
    test.post(FLEETS, &fleet(1, json!({}))).await?;
    let metadata = json!({"name": "annotated", "annotations": {"coracle.test/local-address": address}});
    test.post("/api/v1/namespaces/default/services", &json!({"metadata": metadata, "spec": {"ports": [{"port": 80}]}}))
        .await?;
    let policy = |webhook| json!({"type": "Webhook", "webhook": webhook});
    let service = |name| json!({"service": {"namespace": "default", "name": name, "path": "scale"}});

    let webhooks = [json!({"url": format!("http://{address}/scale")}), service("mapped"), service("annotated")];
    for (before, webhook) in (1..).zip(webhooks) {
        let (status, (head, review)) =
            tokio::try_join!(decide(&test, policy(webhook)), answer_once(&listener, before + 1))?;
        assert!(head.starts_with("POST /scale "), "{head}");
        assert_eq!((review.text("request.name"), review.int("request.status.readyReplicas")), ("game", before));
        assert_eq!(status.int("desiredReplicas"), before + 1);
    }
    assert!(!decide(&test, policy(service("unmapped"))).await?.flag("ableToScale"));
    assert!(test.messages_of("FleetAutoscaler").await?[0].contains("--map-service default/unmapped=127.0.0.1:PORT"));
    assert!("default/far=192.0.2.1:80".parse::<coracle::ServiceMapping>().is_err());
    Ok(())
}
