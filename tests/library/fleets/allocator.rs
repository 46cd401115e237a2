//! The allocator service, over TLS.

use kube::{Client, Config, config::AuthInfo};

use super::*;
use crate::sockets::{certificate_beside, config};

async fn call(config: &Config, auth_info: &AuthInfo, body: Value) -> Result<(u16, Value)> {
    let mut config = config.clone();
    (config.auth_info, config.default_retry) = (auth_info.clone(), false);
    let request = http::Request::post("/gameserverallocation").body(serde_json::to_vec(&body)?.into())?;
    let (head, body) = Client::try_from(config)?.send(request).await?.into_parts();
    Ok((head.status.as_u16(), serde_json::from_slice(&body.collect_bytes().await?)?))
}

#[tokio::test]
async fn rest_needs_a_client_certificate_of_the_cluster() -> Result<()> {
    let (test, stranger) = (Test::with_fleet(1, json!({})).await?, Cluster::builder().start().await?);
    let access = test.cluster.listen().await?;
    let (config, admin) = (config(access).await?, certificate_beside(access.kubeconfig()));
    let request = json!({
        "namespace": "default",
        "gameServerSelectors": [{"gameServerState": "READY", "counters": {"rooms": {"minAvailable": "9"}}}],
        "counters": {"rooms": {"action": "Increment", "amount": 2}},
    });
    let foreign = certificate_beside(stranger.listen().await?.kubeconfig());
    for refused in [&AuthInfo::default(), &config.auth_info, &foreign] {
        assert_eq!(call(&config, refused, request.clone()).await?.0, 401);
    }

    let (code, answer) = call(&config, &admin, request.clone()).await?;
    assert_eq!((code, answer.at("counters.rooms")), (200, &json!({"count": "3", "capacity": "10"})));
    assert_eq!(test.server_names("fieldSelector=status.state=Allocated").await?, [answer.text("gameServerName")]);
    let exhausted = json!({"code": 8, "message": "there is no available GameServer to allocate", "details": []});
    assert_eq!(call(&config, &admin, request).await?, (429, exhausted));
    assert_eq!(call(&config, &admin, json!({"multiClusterSetting": {"enabled": true}})).await?.0, 400);
    Ok(())
}

#[tokio::test]
async fn grpc_allocates() -> Result<()> {
    let test = Test::with_fleet(1, json!({})).await?;
    // One frame, with `namespace` as field 1. The answer opens with `gameServerName` as field 2.
    let request = http::Request::post("/allocation.AllocationService/Allocate")
        .header("content-type", "application/grpc")
        .body(b"\0\0\0\0\x09\x0a\x07default".to_vec().into())?;
    let answer = test.client.send(request).await?.into_body().collect_bytes().await?;
    let allocated = test.server_names("fieldSelector=status.state=Allocated").await?.remove(0);
    assert!(answer[5..].starts_with(&[&[0x12, allocated.len().try_into()?], allocated.as_bytes()].concat()));
    Ok(())
}
