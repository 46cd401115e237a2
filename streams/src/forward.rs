//! `pods/portforward`.

use std::collections::HashMap;

use coracle_registry::Connection;
use coracle_schema::{Result, Tree};
use futures_util::{StreamExt, future::join_all, stream::FuturesUnordered};
use http::StatusCode;
use tokio::{
    io::{self, AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::mpsc,
};

use crate::{
    pod::Pod,
    wire::{
        CHUNK_BYTES, Lane, Output, Response,
        channels::{self, MAX_CHANNELS, V4, V4_BASE64},
        handshake::{self, Protocols, refusal},
        spdy,
    },
};

const TUNNEL: &str = "SPDY/3.1+portforward.k8s.io";
const WEB_SOCKET: Protocols = &[TUNNEL, V4, V4_BASE64, ""];
/// Each has a channel for its data and one for its error.
const MAX_PORTS: usize = MAX_CHANNELS as usize / 2;

pub(crate) async fn serve(Connection { registry, request, options, http, .. }: Connection) -> Result<Response> {
    let pod = Pod::load(&registry, &request.namespace, &request.name).await?;
    pod.require_kubelet()?;
    handshake::require_upgrade(&http)?;
    if !handshake::is_web_socket(&http) {
        let serve = |connection, _| spdy::serve(connection, |streams| over_spdy(pod, streams));
        return Ok(handshake::spdy(http, &["portforward.k8s.io"], serve));
    }
    if handshake::web_socket_protocol(&http, WEB_SOCKET) == Some(TUNNEL) {
        let serve = |socket, _| spdy::serve_tunnelled(socket, |streams| over_spdy(pod, streams));
        return Ok(handshake::web_socket(http, WEB_SOCKET, serve));
    }
    let ports: Vec<u16> = options.items("ports").iter().filter_map(|port| port.as_u64()?.try_into().ok()).collect();
    Ok(match ports.len() {
        0 => refusal(StatusCode::BAD_REQUEST, "query parameter \"port\" is required"),
        _ if ports.contains(&0) => refusal(StatusCode::BAD_REQUEST, "port \"0\" must be > 0"),
        count @ ..=MAX_PORTS => handshake::web_socket(http, WEB_SOCKET, move |socket, protocol| {
            channels::serve(socket, protocol, 2 * count as u8, |lanes| over_channels(pod, ports, lanes))
        }),
        _ => refusal(StatusCode::BAD_REQUEST, format_args!("one WebSocket forwards at most {MAX_PORTS} ports")),
    })
}

/// One connection to each port. Both of its channels begin with the port's number.
async fn over_channels(pod: Pod, ports: Vec<u16>, lanes: Vec<Lane>) {
    let (mut lanes, mut connections) = (lanes.into_iter(), Vec::new());
    for port in ports {
        let (Some(data), Some(errors)) = (lanes.next(), lanes.next().map(|lane| lane.output)) else { break };
        data.output.write(&port.to_le_bytes()).await;
        errors.write(&port.to_le_bytes()).await;
        connections.push(forward(&pod, port, data, errors, std::future::pending::<()>()));
    }
    tokio::select! {
        _ = join_all(connections) => {}
        () = pod.gone() => {}
    }
}

/// Any number of connections. For each, the client opens a stream for its data and one for its error.
async fn over_spdy(pod: Pod, mut streams: mpsc::Receiver<spdy::Stream>) {
    let (mut halves, mut connections) = (HashMap::new(), FuturesUnordered::new());
    let mut gone = std::pin::pin!(pod.gone());
    loop {
        let stream = tokio::select! {
            stream = streams.recv() => stream,
            Some(()) = connections.next() => continue,
            () = &mut gone => None,
        };
        let Some(stream) = stream else { return };
        let is_data = stream.headers.get("streamtype") == "data";
        let request = match stream.headers.get("requestid") {
            // An old client opens the two one after the other.
            "" => stream.id.saturating_sub(if is_data { 2 } else { 0 }).to_string(),
            id => id.to_owned(),
        };
        let Some(other) = halves.remove(&request) else {
            halves.retain(|_, half: &mut spdy::Stream| half.is_open());
            halves.insert(request, stream);
            continue;
        };
        let (data, errors) = if is_data { (stream, other) } else { (other, stream) };
        let port = data.headers.get("port").parse().unwrap_or_default();
        connections.push(forward(&pod, port, data.lane, errors.lane.output, data.reset));
    }
}

async fn forward(pod: &Pod, port: u16, data: Lane, errors: Output, abandoned: impl Future) {
    let output = data.output.clone();
    let failure = tokio::select! {
        outcome = relay(pod, port, data) => outcome.err(),
        _ = abandoned => None,
    };
    if let Some(why) = failure {
        let message = format!("error forwarding port {port} to pod {}, uid {}: {why}", pod.name(), pod.record.uid());
        errors.write(message.as_bytes()).await;
    }
    output.end().await;
    errors.end().await;
}

/// Copies both ways until the far side has no more to say.
async fn relay(pod: &Pod, port: u16, Lane { mut input, output }: Lane) -> io::Result<()> {
    let mut socket = TcpStream::connect(pod.address_behind(port).map_err(io::Error::other)?).await?;
    socket.set_nodelay(true)?;
    let (mut reader, mut writer) = socket.split();
    let inwards = async move {
        while let Some(bytes) = input.recv().await {
            writer.write_all(&bytes).await?;
        }
        writer.shutdown().await
    };
    let outwards = async {
        let mut buffer = Vec::with_capacity(CHUNK_BYTES);
        while reader.read_buf(&mut buffer).await? > 0 {
            output.write(&buffer).await;
            buffer.clear();
        }
        io::Result::Ok(())
    };
    let mut outwards = std::pin::pin!(outwards);
    tokio::select! {
        outcome = &mut outwards => outcome,
        _ = inwards => outwards.await,
    }
}
