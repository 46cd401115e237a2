//! The SDK server, as the subresource `gameservers/NAME/sdk`. Below it are the sidecar's own paths, gRPC and REST.
//!
//! Each method is written once, on `Sdk`, from message to message. The two protocols are only tables of routes.

mod alpha;
mod beta;
mod grpc_routes;
mod messages;
mod rest_routes;
mod session;
mod stable;
mod web_socket;

use std::sync::Arc;

use async_trait::async_trait;
use coracle_registry::{Connect, Connection, Resource, Subresource, Verb};
use coracle_schema::Result;
use http::Response;
use session::Sdk;

use crate::{
    names::GAME_SERVERS,
    rpc::{Body, Status, grpc},
};

/// Gives the subresource to a resource, if that is the GameServers. It is of use only while the controllers run.
pub fn attach(mut resource: Resource) -> Resource {
    if resource.plural == GAME_SERVERS.plural {
        resource.subresources.push(("sdk", Subresource::Connect(resource.kind.clone(), Arc::new(SdkServer))));
    }
    resource
}

struct SdkServer;

#[async_trait]
impl Connect for SdkServer {
    fn verbs(&self) -> &'static [Verb] {
        &[Verb::Create, Verb::Get, Verb::Patch, Verb::Update]
    }

    fn takes_path(&self) -> bool {
        true
    }

    async fn connect(&self, connection: Connection) -> Result<Response<Body>> {
        let Connection { registry, request, path, http, .. } = connection;
        let object = registry.load(&request).await?;
        Ok(match (Sdk::of(registry, &object).await, grpc::is_call(&http)) {
            (Ok(sdk), true) => grpc_routes::serve(&sdk, &path, http).await,
            (Ok(sdk), false) => rest_routes::serve(&sdk, &path, http).await,
            (Err(error), true) => grpc::refusal(error),
            (Err(error), false) => rest_routes::refusal(error),
        })
    }
}

type Outcome<T> = std::result::Result<T, Status>;
