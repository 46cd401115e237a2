//! The SDK's methods by their gRPC names.

use http::{Request, Response};
use tonic::Streaming;

use super::{Outcome, Sdk, messages::Empty};
use crate::rpc::{
    Body,
    grpc::{client_stream, server_stream, unary, unknown_method},
};

pub(super) async fn serve(sdk: &Sdk, path: &str, call: Request<Body>) -> Response<Body> {
    match path.strip_prefix("/agones.dev.sdk.").unwrap_or_default() {
        "SDK/Ready" => unary(call, |message| sdk.ready(message)).await,
        "SDK/Allocate" => unary(call, |message| sdk.allocate(message)).await,
        "SDK/Shutdown" => unary(call, |message| sdk.shutdown(message)).await,
        "SDK/Reserve" => unary(call, |message| sdk.reserve(message)).await,
        "SDK/Health" => client_stream(call, |pings| health(sdk, pings)).await,
        "SDK/GetGameServer" => unary(call, |message| sdk.get_game_server(message)).await,
        "SDK/WatchGameServer" => server_stream(call, |message| sdk.watch_game_server(message)).await,
        "SDK/SetLabel" => unary(call, |message| sdk.set_label(message)).await,
        "SDK/SetAnnotation" => unary(call, |message| sdk.set_annotation(message)).await,

        "alpha.SDK/PlayerConnect" => unary(call, |message| sdk.player_connect(message)).await,
        "alpha.SDK/PlayerDisconnect" => unary(call, |message| sdk.player_disconnect(message)).await,
        "alpha.SDK/SetPlayerCapacity" => unary(call, |message| sdk.set_player_capacity(message)).await,
        "alpha.SDK/GetPlayerCapacity" => unary(call, |message| sdk.get_player_capacity(message)).await,
        "alpha.SDK/GetPlayerCount" => unary(call, |message| sdk.get_player_count(message)).await,
        "alpha.SDK/IsPlayerConnected" => unary(call, |message| sdk.is_player_connected(message)).await,
        "alpha.SDK/GetConnectedPlayers" => unary(call, |message| sdk.get_connected_players(message)).await,

        "beta.SDK/GetCounter" => unary(call, |message| sdk.get_counter(message)).await,
        "beta.SDK/UpdateCounter" => unary(call, |message| sdk.update_counter(message)).await,
        "beta.SDK/GetList" => unary(call, |message| sdk.get_list(message)).await,
        "beta.SDK/UpdateList" => unary(call, |message| sdk.update_list(message)).await,
        "beta.SDK/AddListValue" => unary(call, |message| sdk.add_list_value(message)).await,
        "beta.SDK/RemoveListValue" => unary(call, |message| sdk.remove_list_value(message)).await,
        _ => unknown_method(path),
    }
}

async fn health(sdk: &Sdk, mut pings: Streaming<Empty>) -> Outcome<Empty> {
    while pings.message().await?.is_some() {
        sdk.ping().await;
    }
    Ok(Empty {})
}
