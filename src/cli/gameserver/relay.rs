//! A game's own SDK port. Whatever comes to it, gRPC or REST, goes on to its server's `sdk` subresource.

use std::{io, net::Ipv4Addr, sync::Arc};

use axum::body::Body;
use coracle_agones::rpc::{Status, gateway, grpc};
use coracle_api::transport::serve_loopback;
use http::{Request, Response, StatusCode, header::HOST};
use hyper::upgrade::{self, OnUpgrade};
use hyper_util::rt::TokioIo;
use tokio::{net::TcpListener, task::JoinSet};

use super::game::Launcher;

/// How the path of a state call ends, in lower case, in both protocols.
const STATE_CALLS: [&str; 4] = ["/ready", "/allocate", "/reserve", "/shutdown"];

/// The ports of one game. They close when it is dropped.
pub struct Relay {
    pub grpc_port: u16,
    pub http_port: u16,
    _listeners: JoinSet<()>,
}

impl Relay {
    pub async fn open(launcher: &Arc<Launcher>, server: &str) -> io::Result<Self> {
        let sdk: Arc<str> = launcher.client.agones_path(&format!("gameservers/{server}/sdk")).into();
        let (mut listeners, mut ports) = (JoinSet::new(), [0; 2]);
        for port in &mut ports {
            let (listener, launcher, sdk) =
                (TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?, launcher.clone(), sdk.clone());
            *port = listener.local_addr()?.port();
            listeners.spawn(serve_loopback(listener, move |request| forward(launcher.clone(), sdk.clone(), request)));
        }
        Ok(Self { grpc_port: ports[0], http_port: ports[1], _listeners: listeners })
    }
}

async fn forward(launcher: Arc<Launcher>, sdk: Arc<str>, mut request: Request<Body>) -> Response<Body> {
    let (is_grpc, method) = (grpc::is_call(&request), request.uri().path().to_ascii_lowercase());
    let path = match request.uri().path_and_query().map_or("", |path| path.as_str()) {
        path if path.starts_with('/') => format!("{sdk}{path}"),
        _ => return refusal(is_grpc, Status::not_found("Not Found")),
    };
    request.headers_mut().remove(HOST);
    let game_side = upgrade::on(&mut request);
    let mut response = match launcher.client.send(&path, request).await {
        Ok(response) => response,
        Err(error) => return refusal(is_grpc, Status::unavailable(error.to_string())),
    };
    match response.status() {
        StatusCode::SWITCHING_PROTOCOLS => drop(tokio::spawn(splice(game_side, upgrade::on(&mut response)))),
        // A deleted server can be gone before its game is. A sidecar would still be there, and ignore the call.
        StatusCode::NOT_FOUND if STATE_CALLS.iter().any(|call| method.ends_with(call)) => {
            return ignored(is_grpc).await;
        }
        StatusCode::NOT_FOUND if is_grpc => return refusal(is_grpc, Status::not_found("the GameServer is gone")),
        _ => {}
    }
    response
}

async fn splice(game: OnUpgrade, cluster: OnUpgrade) {
    if let (Ok(game), Ok(cluster)) = (game.await, cluster.await) {
        // Either side may leave at any time.
        _ = tokio::io::copy_bidirectional(&mut TokioIo::new(game), &mut TokioIo::new(cluster)).await;
    }
}

async fn ignored(is_grpc: bool) -> Response<Body> {
    if is_grpc { grpc::empty_answer().await } else { gateway::answer(Ok(serde_json::json!({}))) }.map(Body::new)
}

fn refusal(is_grpc: bool, error: Status) -> Response<Body> {
    if is_grpc { grpc::refusal(error) } else { gateway::answer(Err::<(), _>(error)) }.map(Body::new)
}
