//! The SDK's methods by their REST paths.

use bytes::Bytes;
use futures_util::StreamExt;
use http::{Request, Response};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::Frame;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{
    Outcome, Sdk,
    beta::LIST_FIELDS,
    messages::{CounterUpdate, Empty, FieldMask, List, ListValue, Name, PlayerId, UpdateCounter, UpdateList},
    web_socket,
};
use crate::rpc::{
    Body, Status,
    gateway::{self, answer, parse},
};

const METHODS: [&str; 4] = ["GET", "POST", "PUT", "PATCH"];

pub(super) async fn serve(sdk: &Sdk, path: &str, request: Request<Body>) -> Response<Body> {
    let route = match Route::find(request.method().as_str(), path) {
        Some(route) => route,
        None if METHODS.iter().any(|method| Route::find(method, path).is_some()) => {
            return refusal(Status::unimplemented("Method Not Allowed"));
        }
        None => return refusal(Status::not_found("Not Found")),
    };
    route.call(sdk, request).await.unwrap_or_else(refusal)
}

pub(super) fn refusal(error: Status) -> Response<Body> {
    answer(Outcome::<Empty>::Err(error))
}

/// A method, with what its path names.
enum Route<'a> {
    Ready,
    Allocate,
    Shutdown,
    Reserve,
    Health,
    GetGameServer,
    WatchGameServer,
    SetLabel,
    SetAnnotation,
    PlayerConnect,
    PlayerDisconnect,
    SetPlayerCapacity,
    GetPlayerCapacity,
    GetPlayerCount,
    IsPlayerConnected(&'a str),
    GetConnectedPlayers,
    GetCounter(&'a str),
    UpdateCounter(&'a str),
    GetList(&'a str),
    UpdateList(&'a str),
    AddListValue(&'a str),
    RemoveListValue(&'a str),
}

impl<'a> Route<'a> {
    fn find(method: &str, path: &'a str) -> Option<Self> {
        Some(match (method, &path.split('/').skip(1).collect::<Vec<_>>()[..]) {
            ("POST", ["ready"]) => Self::Ready,
            ("POST", ["allocate"]) => Self::Allocate,
            ("POST", ["shutdown"]) => Self::Shutdown,
            ("POST", ["reserve"]) => Self::Reserve,
            ("POST", ["health"]) => Self::Health,
            ("GET", ["gameserver"]) => Self::GetGameServer,
            ("GET", ["watch", "gameserver"]) => Self::WatchGameServer,
            ("PUT", ["metadata", "label"]) => Self::SetLabel,
            ("PUT", ["metadata", "annotation"]) => Self::SetAnnotation,
            ("POST", ["alpha", "player", "connect"]) => Self::PlayerConnect,
            ("POST", ["alpha", "player", "disconnect"]) => Self::PlayerDisconnect,
            ("PUT", ["alpha", "player", "capacity"]) => Self::SetPlayerCapacity,
            ("GET", ["alpha", "player", "capacity"]) => Self::GetPlayerCapacity,
            ("GET", ["alpha", "player", "count"]) => Self::GetPlayerCount,
            ("GET", ["alpha", "player", "connected", id]) => Self::IsPlayerConnected(id),
            ("GET", ["alpha", "player", "connected"]) => Self::GetConnectedPlayers,
            ("GET", ["v1beta1", "counters", name]) => Self::GetCounter(name),
            ("PATCH", ["v1beta1", "counters", name]) => Self::UpdateCounter(name),
            ("GET", ["v1beta1", "lists", name]) => Self::GetList(name),
            ("PATCH", ["v1beta1", "lists", name]) => Self::UpdateList(name),
            ("POST", ["v1beta1", "lists", call]) => match call.rsplit_once(':')? {
                (name, "addValue") => Self::AddListValue(name),
                (name, "removeValue") => Self::RemoveListValue(name),
                _ => return None,
            },
            _ => return None,
        })
    }

    async fn call(self, sdk: &Sdk, request: Request<Body>) -> Outcome<Response<Body>> {
        Ok(match self {
            Self::Ready => answer(sdk.ready(message(request).await?).await),
            Self::Allocate => answer(sdk.allocate(message(request).await?).await),
            Self::Shutdown => answer(sdk.shutdown(message(request).await?).await),
            Self::Reserve => answer(sdk.reserve(message(request).await?).await),
            Self::Health => answer(health(sdk, request.into_body()).await),
            Self::GetGameServer => answer(sdk.get_game_server(Empty {}).await),
            Self::WatchGameServer => watch(sdk, request).await?,
            Self::SetLabel => answer(sdk.set_label(message(request).await?).await),
            Self::SetAnnotation => answer(sdk.set_annotation(message(request).await?).await),
            Self::PlayerConnect => answer(sdk.player_connect(message(request).await?).await),
            Self::PlayerDisconnect => answer(sdk.player_disconnect(message(request).await?).await),
            Self::SetPlayerCapacity => answer(sdk.set_player_capacity(message(request).await?).await),
            Self::GetPlayerCapacity => answer(sdk.get_player_capacity(Empty {}).await),
            Self::GetPlayerCount => answer(sdk.get_player_count(Empty {}).await),
            Self::IsPlayerConnected(id) => answer(sdk.is_player_connected(PlayerId { id: id.into() }).await),
            Self::GetConnectedPlayers => answer(sdk.get_connected_players(Empty {}).await),
            Self::GetCounter(name) => answer(sdk.get_counter(Name { name: name.into() }).await),
            Self::UpdateCounter(name) => {
                let update = Some(CounterUpdate { name: name.into(), ..message(request).await? });
                answer(sdk.update_counter(UpdateCounter { update }).await)
            }
            Self::GetList(name) => answer(sdk.get_list(Name { name: name.into() }).await),
            Self::UpdateList(name) => answer(sdk.update_list(list_update(name, request).await?).await),
            Self::AddListValue(name) => {
                answer(sdk.add_list_value(ListValue { name: name.into(), ..message(request).await? }).await)
            }
            Self::RemoveListValue(name) => {
                answer(sdk.remove_list_value(ListValue { name: name.into(), ..message(request).await? }).await)
            }
        })
    }
}

async fn message<T: DeserializeOwned + Default>(request: Request<Body>) -> Outcome<T> {
    parse(&gateway::read(request.into_body()).await?)
}

/// The fields to update are those that the query names, or else those in the body.
async fn list_update(name: &str, request: Request<Body>) -> Outcome<UpdateList> {
    let (head, body) = request.into_parts();
    let body = gateway::read(body).await?;
    let fields: Vec<_> =
        serde_json::from_slice::<Map<String, Value>>(&body).unwrap_or_default().keys().cloned().collect();
    if let Some(unknown) = fields.iter().find(|field| !LIST_FIELDS.contains(&field.as_str())) {
        return Err(Status::invalid_argument(format!(
            "could not find field {unknown:?} in \"agones.dev.sdk.beta.List\""
        )));
    }
    let named = form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes())
        .find(|(key, _)| key == "update_mask" || key == "updateMask");
    let paths = named.map_or(fields, |(_, paths)| paths.split(',').map(Into::into).collect());
    Ok(UpdateList { list: Some(List { name: name.into(), ..parse(&body)? }), update_mask: Some(FieldMask { paths }) })
}

/// The body is a stream of `{}`, which a game may keep open.
async fn health(sdk: &Sdk, body: Body) -> Outcome<Empty> {
    let (mut chunks, mut outcome) =
        (body.into_data_stream(), Err(Status::invalid_argument("a ping needs the body {}")));
    while let Some(Ok(chunk)) = chunks.next().await {
        if chunk.contains(&b'}') {
            sdk.ping().await;
            outcome = Ok(Empty {});
        }
    }
    outcome
}

/// Each version of the server is a line of the body, or a message on a WebSocket.
async fn watch(sdk: &Sdk, request: Request<Body>) -> Outcome<Response<Body>> {
    let versions = sdk.watch_game_server(Empty {}).await?.map(|version| match version {
        Ok(server) => json!({"result": server}).to_string(),
        Err(error) => json!({"error": gateway::error_message(&error)}).to_string(),
    });
    if coracle_api::web_socket::is_asked_for(request.headers()) {
        return web_socket::send(request, versions);
    }
    let lines = versions.map(|version| Ok(Frame::data(Bytes::from(version + "\n"))));
    Ok(gateway::json_response(StreamBody::new(lines).boxed_unsync()))
}
