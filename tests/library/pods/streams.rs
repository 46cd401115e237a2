//! Exec, port forwarding and the proxy, through a kube client and through a bare WebSocket.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use axum::{body::Body, response::IntoResponse};
use coracle::Cluster;
use coracle_schema::Tree;
use futures_util::{SinkExt, TryStreamExt};
use http::{Request, Response, StatusCode};
use http_body_util::BodyExt;
use hyper_util::rt::TokioIo;
use k8s_openapi::api::core::v1::Pod;
use kube::{Api, api::AttachParams};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpListener,
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, client::IntoClientRequest, protocol::Role},
};
use tower::ServiceExt;

use super::{PODS, cluster, pod};
use crate::support::Test;

impl Test {
    fn pods(&self) -> Api<Pod> {
        Api::default_namespaced(self.client.clone())
    }

    /// Runs a command in the Pod `web`, and gives its output and its Status.
    async fn exec(&self, command: &[&str], input: &str) -> Result<(String, Value)> {
        let params = AttachParams::default().stdin(true).stderr(false);
        let mut process = self.pods().exec("web", command.iter().copied(), &params).await?;
        let (mut stdin, mut output) = (process.stdin().context("no input")?, String::new());
        let status = process.take_status().context("no status")?;
        stdin.write_all(input.as_bytes()).await?;
        stdin.shutdown().await?;
        process.stdout().context("no output")?.read_to_string(&mut output).await?;
        Ok((output, json!(status.await)))
    }

    async fn call(&self, request: Request<Body>) -> Result<Response<Body>> {
        Ok(self.cluster.service().oneshot(request).await?)
    }

    /// Sends some messages to a subresource of the Pod `web`, and gives all that comes back.
    async fn converse(&self, path: &str, protocol: &str, messages: &[Message]) -> Result<Vec<String>> {
        let mut request = format!("ws://localhost{PODS}/web/{path}").into_client_request()?;
        request.headers_mut().insert("sec-websocket-protocol", protocol.parse()?);
        let connection = hyper::upgrade::on(self.call(request.map(|()| Body::empty())).await?).await?;
        let mut socket = WebSocketStream::from_raw_socket(TokioIo::new(connection), Role::Client, None).await;
        for message in messages {
            socket.send(message.clone()).await?;
        }
        let mut received = Vec::new();
        while let Some(message) = socket.try_next().await?.filter(|message| !message.is_close()) {
            received.push(message.into_text()?.to_string());
        }
        Ok(received)
    }

    /// Runs the Pod `web`, with a server behind its port 80 that shows each request, or redirects `/old`.
    async fn run_server(&self) -> Result<()> {
        let listener = TcpListener::bind(SocketAddr::from(([127, 0, 0, 1], 0))).await?;
        self.script("web", json!({"ports": [{"containerPort": 80, "address": listener.local_addr()?}]})).await?;
        tokio::spawn(coracle_api::transport::serve_loopback(listener, |request: Request<Body>| async move {
            let shown =
                format!("{} {} {:?}", request.method(), request.uri(), request.headers().get("impersonate-user"));
            match request.uri().path() {
                "/old" => (StatusCode::FOUND, [("location", "/new")]).into_response(),
                _ => shown.into_response(),
            }
        }));
        self.run_pod(&pod("web", json!({}))).await.map(drop)
    }
}

#[tokio::test]
async fn a_command_is_answered_by_its_script_or_says_how_to_write_one() -> Result<()> {
    let test = cluster(1).await?;
    let answers = json!([{"command": ["cat"], "stdout": "> ", "echo": true}, {"command": ["false"], "exitCode": 3}]);
    test.script("shell", json!({"exec": answers})).await?;
    test.run_pod(&pod("web", json!({}))).await?;

    let (output, status) = test.exec(&["cat"], "hello").await?;
    assert_eq!((output.as_str(), status.text("status")), ("> hello", "Success"));
    let (_, status) = test.exec(&["false"], "").await?;
    assert_eq!(status["details"]["causes"], json!([{"reason": "ExitCode", "message": "3"}]));
    let (_, status) = test.exec(&["cat", "file"], "").await?;
    assert!(status.text("message").contains(r#"PodBehavior, as in `exec: [{command: ["cat","file"]"#), "{status}");
    Ok(())
}

#[tokio::test]
async fn a_closure_answers_what_no_script_does() -> Result<()> {
    let builder = Cluster::builder().exec(|mut exec| async move {
        assert_ne!(exec.command, ["panic"]);
        while let Some(input) = exec.read().await {
            exec.write(input.to_ascii_uppercase()).await;
        }
        exec.write(format!(" in {}/{}", exec.pod, exec.container)).await;
        0
    });
    let test = Test::start(builder).await?;
    test.script("shell", json!({"exec": [{"command": ["id"], "stdout": "root"}]})).await?;
    test.run_pod(&pod("web", json!({}))).await?;
    assert_eq!(test.exec(&["shout"], "hello").await?.0, "HELLO in web/app");
    assert_eq!(test.exec(&["id"], "").await?.0, "root");
    assert_eq!(test.exec(&["panic"], "").await?.1["code"], 500);
    Ok(())
}

#[tokio::test]
async fn a_command_is_killed_with_its_container() -> Result<()> {
    let test = Test::start(Cluster::builder().exec(|_| std::future::pending())).await?;
    test.run_pod(&pod("web", json!({}))).await?;
    let mut process = test.pods().exec("web", ["sleep"], &AttachParams::default()).await?;
    test.delete(&format!("{PODS}/web")).await?;
    assert_eq!(json!(process.take_status().context("no status")?.await)["details"]["causes"][0]["message"], "137");
    Ok(())
}

#[tokio::test]
async fn each_protocol_has_its_own_framing() -> Result<()> {
    let test = cluster(1).await?;
    let answers = json!([{"command": ["cat"], "echo": true}, {"stdout": "a\n", "stderr": "b", "exitCode": 1}]);
    test.script("shell", json!({"exec": answers, "logs": [{"text": "hi"}]})).await?;
    test.run_pod(&pod("web", json!({}))).await?;
    let exec = "exec?command=ls&stdout=true&stderr=true";

    assert_eq!(test.converse(exec, "v4.base64.channel.k8s.io", &[]).await?[..3], ["1", "1YQo=", "2Yg=="]);
    assert_eq!(test.converse(&format!("{exec}&tty=1"), "v4.channel.k8s.io", &[]).await?[1..3], ["\x01a\r\n", "\x01b"]);
    assert!(test.converse(exec, "channel.k8s.io", &[]).await?[3].starts_with("\x03command terminated"));
    let input = [Message::binary(&b"\x09lost"[..]), Message::binary(&b"\x00in"[..]), Message::binary(&b"\xff\x00"[..])];
    let echoed = test.converse("exec?command=cat&stdin=1&stdout=1", "v5.channel.k8s.io", &input).await?;
    assert_eq!(echoed, ["\x01", "\x01in", "\x03{\"metadata\":{},\"status\":\"Success\"}"]);
    assert_eq!(test.converse("log", "base64.binary.k8s.io", &[]).await?, ["", "aGkK"]);
    Ok(())
}

#[tokio::test]
async fn a_port_leads_only_to_the_address_that_is_scripted() -> Result<()> {
    let test = cluster(1).await?;
    test.run_server().await?;
    let mut forwarder = test.pods().portforward("web", &[80]).await?;
    let (mut stream, mut answer) = (forwarder.take_stream(80).context("no stream")?, String::new());
    stream.write_all(b"GET /hello HTTP/1.0\r\n\r\n").await?;
    stream.read_to_string(&mut answer).await?;
    assert!(answer.ends_with("GET /hello None"), "{answer}");

    let refused = test.converse("portforward?ports=81", "v4.channel.k8s.io", &[]).await?;
    assert_eq!(refused[..2], ["\x00Q\x00", "\x01Q\x00"]);
    assert!(refused[2].contains("no running container has an address behind port 81"), "{refused:?}");
    Ok(())
}

#[tokio::test]
async fn the_proxy_keeps_the_method_the_path_and_the_query() -> Result<()> {
    let test = cluster(1).await?;
    test.run_server().await?;
    let call = async |method: &str, path: &str| {
        let request = Request::builder().method(method).uri(format!("{PODS}/{path}")).header("host", "localhost");
        let request = request.header("impersonate-user", "ann").header("impersonate-group", "system:masters");
        test.call(request.body(Body::empty())?).await
    };
    let answer = call("OPTIONS", "web:80/proxy/a%20b/?c=d").await?;
    assert_eq!(answer.into_body().collect().await?.to_bytes(), "OPTIONS /a%20b/?c=d None");
    assert_eq!(call("GET", "web/proxy").await?.headers()["location"], format!("{PODS}/web/proxy/"));
    assert_eq!(call("GET", "web/proxy/old").await?.headers()["location"], format!("{PODS}/web/proxy/new"));
    assert_eq!(call("GET", "web:81/proxy/").await?.status(), 503);
    Ok(())
}

#[tokio::test]
async fn a_service_leads_to_a_pod_in_its_endpoints() -> Result<()> {
    const NAMESPACE: &str = "/api/v1/namespaces/default";
    let test = cluster(1).await?;
    test.run_server().await?;
    let (name, pod) = (json!({"name": "front"}), test.settled_pod("web").await?);
    let spec = json!({"ports": [{"name": "http", "port": 8000}]});
    test.post(&format!("{NAMESPACE}/services"), &json!({"metadata": name, "spec": spec})).await?;
    let address = json!({"ip": pod["status"]["podIP"], "targetRef": {"namespace": "default", "name": "web"}});
    let subsets = json!([{"addresses": [address], "ports": [{"name": "http", "port": 80}]}]);
    test.post(&format!("{NAMESPACE}/endpoints"), &json!({"metadata": name, "subsets": subsets})).await?;
    for port in ["http", "8000"] {
        let request =
            Request::get(format!("{NAMESPACE}/services/front:{port}/proxy/hello")).header("host", "localhost");
        assert_eq!(test.client.request_text(request.body(Vec::new())?).await?, "GET /hello None");
    }
    Ok(())
}

#[tokio::test]
async fn attaching_goes_by_the_terminal_in_the_spec() -> Result<()> {
    let test = cluster(1).await?;
    test.run_pod(&pod("web", super::with_container(json!({"stdin": true, "tty": true})))).await?;
    let received = test.converse("attach?stdout=true&stderr=true", "v5.channel.k8s.io", &[]).await?;
    assert!(received.concat().contains("tty and stderr cannot both be true"), "{received:?}");
    Ok(())
}

#[tokio::test]
async fn a_terminal_echoes_its_input() -> Result<()> {
    let test = cluster(1).await?;
    test.script("shell", json!({"exec": [{"echo": true}]})).await?;
    test.run_pod(&pod("web", json!({}))).await?;
    let input = [Message::binary(&b"\x00a\n"[..]), Message::binary(&b"\xff\x00"[..])];
    let received = test.converse("exec?command=cat&stdin=1&stdout=1&tty=1", "v5.channel.k8s.io", &input).await?;
    assert_eq!(received[1..3], ["\x01a\r\n"; 2]);
    Ok(())
}
