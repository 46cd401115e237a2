//! The routes, and the layers that every request passes.

use std::sync::Arc;

use axum::{
    Router,
    extract::Request,
    middleware,
    response::{IntoResponse, Response},
    routing::{any, get},
};
use coracle_registry::{Endpoint, Registry, no_such_resource, no_such_verb};
use coracle_schema::{ApiError, Dialect};
use futures_util::FutureExt;
use http::{HeaderValue, StatusCode, header::CACHE_CONTROL};
use tower::{ServiceBuilder, ServiceExt, util::BoxCloneSyncService};
use tower_http::{
    CompressionLevel, catch_panic::CatchPanicLayer, compression::CompressionLayer, set_header::SetResponseHeaderLayer,
};

use crate::{
    Filter, Peer, SideService,
    body::Bodies,
    call::Call,
    discovery, guard, health,
    metrics::{self, Metrics},
    openapi, openid, proxy,
    render::{Answer, IsLarge, Refusal},
    resources,
};

/// What the handlers of one cluster share.
pub(crate) struct Shared {
    pub registry: Arc<Registry>,
    pub bodies: Bodies,
    pub metrics: Metrics,
    pub filter: Arc<dyn Filter>,
    pub openapi: openapi::Documents,
}

/// One cluster's API, ready to answer requests from any transport.
#[derive(Clone)]
pub struct Api {
    pub(crate) shared: Arc<Shared>,
    side_service: Option<SideService>,
    service: BoxCloneSyncService<Request, Response, std::convert::Infallible>,
}

impl Api {
    /// Serves a registry, through a filter.
    pub fn new(registry: Arc<Registry>, filter: Arc<dyn Filter>) -> Self {
        let shared = Arc::new(Shared {
            registry,
            bodies: Bodies::default(),
            metrics: Metrics::default(),
            filter,
            openapi: openapi::Documents::default(),
        });
        let routes = Router::new()
            .route("/", get(discovery::paths))
            .route("/api", get(discovery::core_group))
            .route("/apis", any(discovery::groups))
            .route("/apis/{group}", get(discovery::group))
            .route("/api/{version}", get(discovery::resources))
            .route("/apis/{group}/{version}", get(discovery::resources))
            .route("/openapi/v2", get(openapi::version_2))
            .route("/openapi/v3", get(openapi::index))
            .route("/openapi/v3/{*group_version}", get(openapi::document))
            .route(openid::CONFIGURATION, get(openid::configuration))
            .route(openid::KEYS, get(openid::keys))
            .route("/metrics", get(metrics::serve))
            .route("/version", get(health::version))
            .merge(health::routes())
            .method_not_allowed_fallback(async |call: Call| call.respond(Err(no_such_verb())))
            // The storage map changes while the server runs, so its paths are looked up and not registered.
            .fallback(resources::serve)
            .with_state(shared.clone());
        let service = ServiceBuilder::new()
            .layer(SetResponseHeaderLayer::if_not_present(CACHE_CONTROL, HeaderValue::from_static("no-cache, private")))
            .map_response(IntoResponse::into_response)
            .layer(CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(IsLarge))
            .layer(CatchPanicLayer::custom(|_| {
                Refusal(ApiError::internal("the request's handler panicked")).into_response()
            }))
            .layer(middleware::from_fn_with_state(shared.clone(), guard::admit))
            .layer(middleware::from_fn_with_state(shared.clone(), proxy::divert))
            .service(routes);
        Self { shared, side_service: None, service: BoxCloneSyncService::new(service) }
    }

    /// Lets another service have some paths on the same ports.
    pub fn with_side_service(self, side_service: Option<SideService>) -> Self {
        Self { side_service, ..self }
    }

    /// Answers one request from a peer.
    pub fn handle(&self, peer: Peer, mut request: Request) -> impl Future<Output = Response> + Send + use<> {
        if let Some(side) = self.side_service.filter(|side| side.paths.contains(&request.uri().path())) {
            return side.handle(&self.shared, peer, request).left_future();
        }
        request.extensions_mut().insert(peer);
        let answer = self.service.clone().oneshot(request);
        async {
            let Ok(response) = answer.await;
            response
        }
        .right_future()
    }
}

/// The answer to a path that nothing serves: a Status inside a built-in group, and plain text elsewhere.
pub(crate) fn not_found(call: &Call) -> Result<Answer, ApiError> {
    let mut segments = call.parts.uri.path().split('/').skip(1);
    let map = call.shared.registry.storage_map();
    let is_built_in =
        |endpoint: &Endpoint| endpoint.resource().map_or(&endpoint.kind, |it| &it.kind).dialect == Dialect::BuiltIn;
    let is_known = match (segments.next(), segments.next()) {
        (Some("api"), _) => true,
        (Some("apis"), Some(group)) => {
            map.endpoints().any(|endpoint| endpoint.group() == group && is_built_in(endpoint))
        }
        _ => false,
    };
    if is_known { Err(no_such_resource()) } else { Ok(Answer::text(StatusCode::NOT_FOUND, "404 page not found\n")) }
}
