//! The SDK as a subresource. Agones' own gRPC client makes every call in the interop tests.

use anyhow::{Context, Result};
use axum::body::Body;
use coracle::{Cluster, Meta, Tree};
use futures_util::{StreamExt, future::try_join_all};
use http::{Request, Response};
use http_body_util::BodyExt;
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{client::IntoClientRequest, protocol::Role},
};
use tower::ServiceExt;

use super::{ARENA, SERVERS, events, expect_states, manual, server, settled, settled_state};
use crate::support::{Test, refusal};

/// Each line is a call with its body, then the status and the body of its answer. An error is shown by its message.
const REST_CALLS: &str = r#"
    POST /health {}                                      => 200 {}
    POST /health                                         => 400 a ping needs the body {}
    PUT /metadata/label {"key":"mode","value":"duel"}    => 200 {}
    PUT /metadata/annotation {"key":"map","value":"A B"} => 200 {}
    PUT /metadata/label {"key":"","value":"a"}           => 400 invalid label key ""
    PUT /metadata/label {"key":"a","value":"b c"}        => 400 invalid label value "b c" for key "a"
    PUT /metadata/annotation {"key":"a b"}               => 400 invalid annotation key "a b"
    POST /reserve {"seconds":"soon"}                     => 400 invalid value for int64 type
    POST /ready [                                        => 400 EOF
    GET /ready                                           => 501 Method Not Allowed
    GET /nothing                                         => 404 Not Found

    POST /alpha/player/connect {"playerID":"ann"}        => 500 players are already at capacity
    PUT /alpha/player/capacity {"count":2,"extra":null}  => 200 {}
    GET /alpha/player/capacity                           => 200 {"count":"2"}
    POST /alpha/player/connect {"playerID":"bo"}         => 200 {"bool":true}
    POST /alpha/player/connect {"playerID":"a n"}        => 200 {"bool":true}
    POST /alpha/player/connect {"playerID":"bo"}         => 200 {"bool":false}
    GET /alpha/player/connected                          => 200 {"list":["bo","a n"]}
    GET /alpha/player/connected/a%20n                    => 200 {"bool":true}
    POST /alpha/player/disconnect {"playerID":"bo"}      => 200 {"bool":true}
    POST /alpha/player/disconnect {"playerID":"bo"}      => 200 {"bool":false}
    GET /alpha/player/connected/bo                       => 200 {"bool":false}
    PUT /alpha/player/capacity {"count":"0"}             => 200 {}
    GET /alpha/player/count                              => 200 {"count":"1"}

    GET /v1beta1/counters/rooms                          => 200 {"capacity":"10","count":"1","name":"rooms"}
    GET /v1beta1/counters/absent                         => 500 counter not found: absent
    PATCH /v1beta1/counters/rooms {"countDiff":"4"}      => 200 {"capacity":"10","count":"5","name":"rooms"}
    PATCH /v1beta1/counters/rooms {"countDiff":-6}       => 500 out of range. Count must be within range
    PATCH /v1beta1/counters/rooms {"countDiff":"9223372036854775807"} => 500 out of range. Count
    PATCH /v1beta1/counters/rooms {"capacity":3}         => 200 {"capacity":"3","count":"3","name":"rooms"}
    PATCH /v1beta1/counters/rooms {"capacity":-1}        => 500 out of range. Capacity
    PATCH /v1beta1/counters/rooms {"count":4}            => 500 out of range. Count
    PATCH /v1beta1/counters/rooms {"count":0,"countDiff":7,"capacity":8} => 200 {"capacity":"8","count":"7","name":"rooms"}
    PATCH /v1beta1/counters/rooms {}                     => 500 invalid argument. Malformed

    POST /v1beta1/lists/maps:addValue {"value":"pit"}    => 500 already exists. Value: pit already in List: maps
    POST /v1beta1/lists/maps:addValue {"value":"dune"}   => 200 {"capacity":"2","name":"maps","values":["pit","dune"]}
    POST /v1beta1/lists/maps:addValue {"value":"reef"}   => 500 out of range. No available capacity
    POST /v1beta1/lists/maps:removeValue {"value":"pit"} => 200 {"capacity":"2","name":"maps","values":["dune"]}
    POST /v1beta1/lists/maps:removeValue {"value":"pit"} => 500 not found: value pit not in list maps
    PATCH /v1beta1/lists/maps {"capacity":3,"values":["a","dune","a","b","c"]} => 200 {"capacity":"0","name":"","values":[]}
    GET /v1beta1/lists/maps                              => 200 {"capacity":"3","name":"maps","values":["dune","a","b"]}
    PATCH /v1beta1/lists/maps?update_mask=capacity {"capacity":1,"values":[]} => 200 {"capacity":"0","name":"","values":[]}
    GET /v1beta1/lists/maps                              => 200 {"capacity":"1","name":"maps","values":["dune"]}
    PATCH /v1beta1/lists/maps {"capacity":1001}          => 500 out of range. Capacity must be within range [0,1000]
    GET /v1beta1/lists/absent                            => 500 list not found: absent
"#;

fn arena() -> Value {
    let mut arena = manual(server("arena"));
    arena.set("spec.health.disabled", true);
    arena.set("spec.counters.rooms", json!({"count": 1, "capacity": 10}));
    arena.set("spec.lists.maps", json!({"capacity": 2, "values": ["pit"]}));
    arena
}

async fn send(test: &Test, method: &str, path: &str, media: &str, body: impl Into<Body>) -> Result<Response<Body>> {
    let request = Request::builder().method(method).uri(format!("{ARENA}/sdk{path}")).header("content-type", media);
    Ok(test.cluster.service().oneshot(request.body(body.into())?).await?)
}

async fn call(test: &Test, method: &str, body: Value) -> Result<()> {
    assert_eq!(test.post(&format!("{ARENA}/sdk/{method}"), &body).await?, json!({}));
    Ok(())
}

#[tokio::test]
async fn rest_calls_are_answered_as_the_sidecar_does() -> Result<()> {
    let test = settled(&arena()).await?;
    for (call, expected) in REST_CALLS.lines().filter_map(|line| line.split_once(" => ")) {
        let mut words = call.trim().splitn(3, ' ');
        let [method, path, body] = [(); 3].map(|()| words.next().unwrap_or_default());
        let (head, body) = send(&test, method, path, "application/json", body).await?.into_parts();
        let body: Value = serde_json::from_slice(&body.collect().await?.to_bytes())?;
        let shown = if head.status.is_success() { body.to_string() } else { body.text("message").into() };
        let answer = format!("{} {shown}", head.status.as_u16());
        assert!(answer.starts_with(expected), "{call} => {answer}");
    }

    let (stored, shown) = (test.get(ARENA).await?, test.get(&format!("{ARENA}/sdk/gameserver")).await?);
    assert_eq!(stored.at("status.players"), &json!({"count": 1, "capacity": 0, "ids": ["a n"]}));
    assert_eq!(shown.at("status.players"), &json!({"count": "1", "capacity": "0", "ids": ["a n"]}));
    assert_eq!(shown.at("status.counters"), &json!({"rooms": {"count": "7", "capacity": "8"}}));
    assert_eq!(shown.at("object_meta.labels"), &json!({"agones.dev/sdk-mode": "duel"}));
    assert_eq!(shown.text("object_meta.resource_version"), Meta::of(&stored).resource_version());
    assert_eq!(shown.text("object_meta.deletion_timestamp"), "0");
    assert_eq!(Meta::of(&stored).annotation("agones.dev/sdk-map"), Some("A B"));
    assert!(events(&test).await?.contains(&"Normal UpdateCounter: Counter rooms updated to Count:7 Capacity:8".into()));
    Ok(())
}

#[tokio::test]
async fn state_calls_lead_from_any_state_to_any_other() -> Result<()> {
    let test = settled(&arena()).await?;
    let mut watch = test.watch(SERVERS).await?;
    call(&test, "reserve", json!({"seconds": 1})).await?;
    expect_states(&mut watch, &["Scheduled", "Reserved", "RequestReady", "Ready"]).await?;
    assert!(events(&test).await?.contains(&"Normal Reserved: SDK state change, for 1s".into()));

    for (seconds, has_end) in [(i64::MAX, true), (0, false), (600, true)] {
        call(&test, "reserve", json!({"seconds": seconds})).await?;
        assert_eq!(test.get(ARENA).await?.has("status.reservedUntil"), has_end);
    }
    call(&test, "allocate", json!({})).await?;
    let allocated = test.get(ARENA).await?;
    assert_eq!((allocated.text("status.state"), allocated.has("status.reservedUntil")), ("Allocated", false));
    assert!(Meta::of(&allocated).annotation("agones.dev/last-allocated").is_some());

    call(&test, "ready", json!({})).await?;
    assert_eq!(settled_state(&test).await?, "Ready");
    call(&test, "shutdown", json!({})).await?;
    assert_eq!(refusal(settled_state(&test).await), Some(404));
    assert_eq!(refusal(call(&test, "ready", json!({})).await), Some(404));
    Ok(())
}

#[tokio::test]
async fn a_call_right_after_the_creation_waits_for_the_pod() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    test.post(SERVERS, &arena()).await?;
    call(&test, "ready", json!({})).await?;
    assert_eq!(settled_state(&test).await?, "Ready");
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn racing_calls_all_count() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let test = Test::start(Cluster::builder().data_dir(folder.path())).await?;
    test.post(SERVERS, &arena()).await?;
    let (rooms, one_more) = (format!("{ARENA}/sdk/v1beta1/counters/rooms"), json!({"countDiff": 1}));
    try_join_all((0..9).map(|_| test.patch(&rooms, &one_more))).await?;
    assert_eq!(test.get(&rooms).await?.text("count"), "10");
    Ok(())
}

#[tokio::test]
async fn a_watch_streams_as_lines_and_over_a_web_socket() -> Result<()> {
    let test = settled(&arena()).await?;
    let lines = send(&test, "GET", "/watch/gameserver", "", "").await?;
    let upgrade = format!("ws://localhost{ARENA}/sdk/watch/gameserver").into_client_request()?;
    let accepted = test.cluster.service().oneshot(upgrade.map(|()| Body::empty())).await?;
    let socket =
        WebSocketStream::from_raw_socket(TokioIo::new(hyper::upgrade::on(accepted).await?), Role::Client, None).await;

    call(&test, "allocate", json!({})).await?;
    test.delete(ARENA).await?;
    let lines = lines.collect().await?.to_bytes();
    let messages: Vec<_> =
        socket.filter_map(async |message| message.ok()?.into_text().ok()).map(|text| text.to_string()).collect().await;
    for stream in [str::from_utf8(&lines)?, &messages.concat()] {
        let versions = serde_json::Deserializer::from_str(stream).into_iter().collect::<Result<Vec<Value>, _>>()?;
        let states: Vec<_> = versions.iter().map(|version| version.text("result.status.state")).collect();
        assert_eq!(states, ["Scheduled", "Allocated", "Allocated"]);
    }
    Ok(())
}

#[tokio::test]
async fn the_subresource_speaks_grpc_too() -> Result<()> {
    let test = settled(&arena()).await?;
    let calls: [(&str, &[u8], &str, &[u8]); 4] = [
        ("beta.SDK/GetCounter", b"\x0a\x05rooms", "0", b"\x0a\x05rooms\x10\x01\x18\x0a"),
        ("alpha.SDK/PlayerConnect", b"\x0a\x03ann", "2", b""),
        ("SDK/Health", b"", "0", b""),
        ("SDK/Absent", b"", "12", b""),
    ];
    for (method, message, code, answer) in calls {
        let frame = [&[0, 0, 0, 0, message.len() as u8], message].concat();
        let (head, body) =
            send(&test, "POST", &format!("/agones.dev.sdk.{method}"), "application/grpc", frame).await?.into_parts();
        let body = body.collect().await?;
        assert_eq!(body.trailers().unwrap_or(&head.headers).get("grpc-status").context("no status")?, code, "{method}");
        assert_eq!(body.to_bytes().get(5..).unwrap_or_default(), answer, "{method}");
    }
    Ok(())
}
