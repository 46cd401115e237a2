//! A cluster that listens: who gets in, and whom a slow client holds up.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use coracle::{Access, Cluster, Controllers};
use k8s_openapi::api::core::v1::Namespace;
use kube::{
    Api, Client, Config,
    config::{AuthInfo, Kubeconfig},
};
use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use crate::support::{Test, refusal};

pub async fn config(access: &Access) -> Result<Config> {
    Ok(Config::from_custom_kubeconfig(Kubeconfig::read_from(access.kubeconfig())?, &Default::default()).await?)
}

async fn read_namespace(config: Config) -> Result<Namespace> {
    Ok(Api::all(Client::try_from(config)?).get("default").await?)
}

pub fn certificate_beside(kubeconfig: &Path) -> AuthInfo {
    let path = |name| Some(kubeconfig.with_file_name(name).display().to_string());
    AuthInfo { client_certificate: path("admin.crt"), client_key: path("admin.key"), ..AuthInfo::default() }
}

#[tokio::test]
async fn only_a_clusters_own_token_and_certificate_get_in() -> Result<()> {
    let (cluster, stranger) = (Cluster::builder().start().await?, Cluster::builder().start().await?);
    let (own, other) = (cluster.listen().await?, stranger.listen().await?);
    let base = config(own).await?;
    let cases = [
        (base.auth_info.clone(), None),
        (certificate_beside(own.kubeconfig()), None),
        (config(other).await?.auth_info, Some(401)),
        (certificate_beside(other.kubeconfig()), Some(401)),
        (AuthInfo::default(), Some(403)),
    ];
    for (auth_info, refused) in cases {
        let mut config = base.clone();
        config.auth_info = auth_info;
        match (read_namespace(config).await, refused) {
            (outcome, None) => assert_eq!(outcome?.metadata.name.as_deref(), Some("default")),
            (outcome, refused) => assert_eq!(refusal(outcome), refused),
        }
    }
    Ok(())
}

#[tokio::test]
async fn a_closed_cluster_leaves_no_file_and_no_port() -> Result<()> {
    let cluster = Cluster::builder().start().await?;
    let access = cluster.listen().await?;
    let (folder, config) = (access.kubeconfig().with_file_name(""), config(access).await?);
    cluster.close().await;
    assert!(!fs::exists(folder)?);
    assert!(read_namespace(config).await.is_err());
    Ok(())
}

/// Sends a GET to the insecure port, and reads no more than the status line.
async fn plain_get(access: &Access, path: &str, headers: &str) -> Result<(String, BufReader<TcpStream>)> {
    let address = access.insecure_url().and_then(|url| url.strip_prefix("http://")).context("no insecure port")?;
    let (mut socket, mut status) = (BufReader::new(TcpStream::connect(address).await?), String::new());
    socket.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).await?;
    socket.read_line(&mut status).await?;
    Ok((status.trim_end().into(), socket))
}

#[tokio::test]
async fn the_insecure_port_is_closed_to_web_pages() -> Result<()> {
    let cluster = Cluster::builder().insecure_port(0).start().await?;
    let cases = [
        ("Host: localhost:8080", "200 OK"),
        ("Host: 127.0.0.1\r\nOrigin: http://[::1]:3000", "200 OK"),
        ("Host: rebound.example", "403 Forbidden"),
        ("Host: 127.0.0.1\r\nOrigin: https://page.example", "403 Forbidden"),
        ("Host: 127.0.0.1\r\nOrigin: null", "403 Forbidden"),
    ];
    for (headers, status) in cases {
        assert_eq!(
            plain_get(cluster.listen().await?, "/api/v1/secrets", headers).await?.0,
            format!("HTTP/1.1 {status}")
        );
    }
    Ok(())
}

#[tokio::test]
async fn a_watcher_that_stops_reading_delays_no_one() -> Result<()> {
    const PATH: &str = "/api/v1/namespaces/default/configmaps";
    let test = Test::start(Cluster::builder().controllers(Controllers::None).insecure_port(0)).await?;
    let (status, _stalled) =
        plain_get(test.cluster.listen().await?, &format!("{PATH}?watch=true"), "Host: localhost").await?;
    assert_eq!(status, "HTTP/1.1 200 OK");
    let mut lively = test.watch(PATH).await?;

    // Far more than a socket's buffers hold.
    for number in 0..40 {
        let object = json!({"metadata": {"name": format!("big-{number}")}, "data": {"bulk": "x".repeat(500_000)}});
        let created = test.post(PATH, &object).await?;
        assert_eq!(lively.next().await?.1["metadata"], created["metadata"]);
    }
    Ok(())
}

#[tokio::test]
async fn only_a_large_answer_is_compressed() -> Result<()> {
    const PATH: &str = "/api/v1/namespaces/default/secrets";
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    test.post(PATH, &json!({"metadata": {"name": "small"}})).await?;
    test.post(PATH, &json!({"metadata": {"name": "large"}, "stringData": {"bulk": "x".repeat(200_000)}})).await?;
    for (rest, is_compressed) in [("/small", false), ("/large", true), ("", true), ("?watch=true", false)] {
        let request = http::Request::get(format!("{PATH}{rest}")).header("accept-encoding", "gzip");
        let response = test.client.send(request.body(kube::client::Body::empty())?).await?;
        assert_eq!(
            response.headers().get("content-encoding").is_some_and(|name| name == "gzip"),
            is_compressed,
            "{rest}"
        );
    }
    Ok(())
}
