//! Authentication and authorization, which stand before every route.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use coracle_registry::{AccessTarget, User, Verb};
use coracle_schema::{ApiError, Reason, Result, go::quote, split_api_version};
use http::{StatusCode, Uri, request::Parts};

use crate::{
    filter::{Attempt, Passage},
    health,
    identity::identify,
    options::Query,
    path::ResourcePath,
    render::{Answer, Refusal},
    router::Shared,
};

/// Proof that a request passed the guard, with what the guard worked out.
#[derive(Clone)]
pub(crate) struct Pass {
    pub user: Arc<User>,
    pub query: Query,
    /// The resource that the path names, and the verb if the method has one there.
    pub resource: Option<(ResourcePath, Option<Verb>)>,
}

pub(crate) async fn admit(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let (mut parts, body) = request.into_parts();
    let mut passage = Passage::new(&shared);
    match catch_up(&shared, parts.uri.path()).await.and_then(|()| inspect(&shared, &mut parts, &mut passage.attempt)) {
        Ok(pass) => {
            if pass.resource.is_none() {
                drop_trailing_slash(&mut parts.uri);
            }
            parts.extensions.insert(pass);
            passage.run(parts, body, next).await
        }
        Err(error) => passage.refuse(&parts, refusal(error, &parts)),
    }
}

/// Tokens, roles, definitions and all that admission reads may have just been written through another replica.
async fn catch_up(shared: &Shared, path: &str) -> Result<()> {
    if health::needs_no_storage(path) { Ok(()) } else { shared.registry.check_storage().await }
}

fn inspect(shared: &Shared, parts: &mut Parts, attempt: &mut Attempt) -> Result<Pass> {
    let user = identify(&shared.registry, parts.extensions.remove().unwrap_or_default(), &mut parts.headers)?;
    let query = Query::parse(parts.uri.query());
    let resource = ResourcePath::parse(parts.uri.path()).map(|path| {
        let verb = path.verb(&parts.method, query.flag("watch").unwrap_or(false));
        (path, verb)
    });
    *attempt = match &resource {
        Some((path, verb)) => {
            let (group, _) = split_api_version(&path.api_version);
            // To authorization, a namespace is inside itself.
            let is_namespace = group.is_empty() && path.endpoint.split('/').next() == Some("namespaces");
            let namespace = if is_namespace { &path.name } else { &path.namespace };
            let selected = matches!(verb, Some(Verb::List | Verb::Watch)).then(|| query.selected_name()).flatten();
            let name = selected.as_ref().filter(|_| path.name.is_empty()).unwrap_or(&path.name);
            let target = AccessTarget::Resource { group, endpoint: &path.endpoint, namespace, name };
            Attempt::of(Some(&user), verb.map_or("", Verb::name).into(), target)
        }
        None => {
            let verb = parts.method.as_str().to_ascii_lowercase();
            Attempt::of(Some(&user), verb.into(), AccessTarget::Path(parts.uri.path()))
        }
    };
    shared.registry.authorize(&user, attempt.access())?;
    Ok(Pass { user, query, resource })
}

/// This early, the real server tells of an internal error in plain text.
fn refusal(error: ApiError, parts: &Parts) -> Answer {
    if error.reason != Reason::InternalError {
        return Refusal(error).negotiate(parts);
    }
    let path = quote(parts.uri.path_and_query().map_or("", |path| path.as_str()));
    Answer::text(StatusCode::INTERNAL_SERVER_ERROR, format!("Internal Server Error: {path}: {}\n", error.message))
}

/// Clients ask for `/apis/` and `/version/` as often as without the slash.
fn drop_trailing_slash(uri: &mut Uri) {
    let with_query = |path: &str| uri.query().map_or_else(|| path.to_owned(), |query| format!("{path}?{query}"));
    let path = uri.path().strip_suffix('/').filter(|path| !path.is_empty());
    if let Some(bare) = path.and_then(|path| with_query(path).parse().ok()) {
        *uri = bare;
    }
}
