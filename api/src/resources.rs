//! From a request for a resource to the registry's verb, and back.

use std::{sync::Arc, time::Duration};

use axum::{body::Body, response::Response};
use coracle_registry::{
    Configuration, Deleted, Endpoint, Handler, ListOptions, Record, Request, Updated, Verb, no_such_resource,
    no_such_verb,
};
use coracle_schema::{ApiError, Dialect, Reason, Result, Scope, selector::FieldSelector, status::Details};
use http::{
    Method, StatusCode,
    header::{CONTENT_TYPE, USER_AGENT},
};

use crate::{
    call::Call,
    connect,
    filter::Named,
    media::{self, Format, Patch},
    metrics::Observation,
    options::{Deletion, Write},
    path::ResourcePath,
    render::{Answer, Renderer, add_warnings},
    router::not_found,
};

/// A watch without a timeout ends after between one and two times this, so that clients cope with that.
const WATCH_SECONDS: usize = 1800;

pub(crate) async fn serve(mut call: Call, body: Body) -> Response {
    let Some((path, verb)) = call.pass.resource.take() else { return call.respond(not_found(&call)) };
    let Ok(endpoint) = call.shared.registry.endpoint(&path.api_version, &path.endpoint) else {
        return no_such_endpoint(&call, &path);
    };
    let observation = Observation::begin(&call, &endpoint, &path, verb);
    observation.end(answer(&call, endpoint.clone(), path, verb, body).await)
}

async fn answer(call: &Call, endpoint: Arc<Endpoint>, path: ResourcePath, verb: Option<Verb>, body: Body) -> Response {
    if let Handler::Connect(_, handler) = &endpoint.handler {
        let request = Request::new(endpoint.clone(), path.namespace, path.name, call.pass.user.clone());
        let answer = connect::serve(call, handler.as_ref(), request, path.rest, verb, body).await;
        return answer.unwrap_or_else(|error| call.respond(Err(error)));
    }
    let verb = match route(&endpoint, &path, verb.filter(|_| call.parts.method != Method::HEAD)) {
        Ok(verb) => verb,
        Err(error) => return call.respond(Err(error)),
    };
    let mut request = Request::new(endpoint, path.namespace, path.name, call.pass.user.clone());
    request.is_caught_up = true;
    request.warn(deprecation(&request.endpoint));
    let mut response = call.respond(dispatch(call, verb, &mut request, body).await);
    add_warnings(response.headers_mut(), request.take_warnings());
    if verb == Verb::Create && !request.name.is_empty() {
        response.extensions_mut().insert(Named(request.name));
    }
    response
}

fn deprecation(endpoint: &Endpoint) -> Option<String> {
    endpoint.resource()?.deprecation.clone()
}

/// A subresource that a custom resource lacks is reported as if the object were missing.
fn no_such_endpoint(call: &Call, path: &ResourcePath) -> Response {
    let plural = path.endpoint.split('/').next().unwrap_or_default();
    match call.shared.registry.endpoint(&path.api_version, plural) {
        Ok(objects) if objects.kind.dialect == Dialect::Custom => {
            let mut response = call.respond(Err(ApiError::not_found(objects.subject(&path.name))));
            add_warnings(response.headers_mut(), Vec::from_iter(deprecation(&objects)));
            response
        }
        _ => call.respond(not_found(call)),
    }
}

/// Checks that the path has the form that the endpoint's scope and the verb call for.
fn route(endpoint: &Endpoint, path: &ResourcePath, verb: Option<Verb>) -> Result<Verb> {
    let (is_collection, has_namespace) = (path.name.is_empty(), !path.namespace.is_empty());
    let across_namespaces = endpoint.scope == Scope::Namespaced && !has_namespace;
    let has_objects = endpoint.verbs().contains(&Verb::List) || endpoint.subresource().is_some();
    if !path.rest.is_empty()
        || endpoint.scope == Scope::Cluster && has_namespace
        || across_namespaces && !(is_collection && has_objects)
        || !is_collection && !has_objects
    {
        return Err(no_such_resource());
    }
    let fits = |verb: &Verb| match verb {
        Verb::List | Verb::Watch => true,
        Verb::Create => !across_namespaces && is_collection == endpoint.subresource().is_none(),
        Verb::DeleteCollection => !across_namespaces,
        Verb::Get | Verb::Update | Verb::Patch | Verb::Delete => !is_collection,
    };
    verb.filter(|verb| endpoint.verbs().contains(verb) && fits(verb)).ok_or_else(no_such_verb)
}

async fn dispatch(call: &Call, verb: Verb, request: &mut Request, body: Body) -> Result<Answer> {
    let registry = call.shared.registry.keeper_of(&request.endpoint);
    let (query, content_type) = (&call.pass.query, call.header(CONTENT_TYPE));
    let dialect = request.endpoint.resource().map_or(&request.endpoint.kind, |resource| &resource.kind).dialect;
    if dialect == Dialect::BuiltIn {
        media::require_routable(&call.parts, verb)?;
    }
    if verb != Verb::Watch {
        query.check_timeout()?;
    }
    let renderer =
        Renderer::new(call, request.endpoint.clone(), Format::for_endpoint(&call.parts, &request.endpoint, dialect)?);
    let agent = call.header(USER_AGENT);
    let updated = |Updated { record, created }| {
        renderer.object(if created { StatusCode::CREATED } else { StatusCode::OK }, &record)
    };
    match verb {
        Verb::Get if query.flag("export") == Some(true) => {
            Err(ApiError::bad_request("the export parameter, deprecated since v1.14, is no longer supported"))
        }
        Verb::Get => renderer.object(StatusCode::OK, &registry.get(request, query.text("resourceVersion")).await?),
        Verb::List => renderer.list(registry.list(request, &query.list_options()?).await?),
        Verb::Watch => renderer.watch(&call.parts, registry.watch(request, &watch_options(call, request)?).await?),
        Verb::Create => {
            let bytes = call.shared.bodies.read(body).await?;
            let body = media::body(content_type, &bytes, dialect)?;
            query.apply_write_options(Write::Create, agent, request)?;
            let created = registry.create(request, body).await;
            if request.name.is_empty() {
                request.name = name_of(&created).unwrap_or_default().into();
            }
            match created? {
                Some(record) => renderer.object(StatusCode::CREATED, &record),
                None => Ok(renderer.success(StatusCode::CREATED, None)),
            }
        }
        Verb::Update => {
            let bytes = call.shared.bodies.read(body).await?;
            query.apply_write_options(Write::Update, agent, request)?;
            updated(registry.update(request, media::body(content_type, &bytes, dialect)?).await?)
        }
        Verb::Patch => {
            let bytes = call.shared.bodies.read(body).await?;
            match media::patch_type(content_type, dialect)? {
                Patch::Edit(patch_type) => {
                    query.apply_write_options(Write::Patch, agent, request)?;
                    renderer.object(StatusCode::OK, &registry.patch(request, patch_type, &bytes).await?)
                }
                Patch::Apply => {
                    query.apply_write_options(Write::Apply, agent, request)?;
                    let force = query.flag("force").unwrap_or(false);
                    updated(registry.apply(request, &Configuration::parse(&bytes)?, force).await?)
                }
            }
        }
        Verb::Delete => {
            let deletion = deletion(call, request, body).await?;
            let returns_object =
                request.endpoint.resource().is_some_and(|resource| resource.habits.delete_returns_object);
            match registry.delete(request, &deletion.options).await? {
                Deleted::Pending(record) if deletion.wants_accepted => renderer.object(StatusCode::ACCEPTED, &record),
                Deleted::Gone(record) if !returns_object => {
                    let details = Details { uid: record.uid().into(), ..request.subject().details() };
                    Ok(renderer.success(StatusCode::OK, Some(details)))
                }
                Deleted::Pending(record) | Deleted::Gone(record) => renderer.object(StatusCode::OK, &record),
            }
        }
        Verb::DeleteCollection => {
            let (list, deletion) = (query.list_options()?, deletion(call, request, body).await?);
            renderer.list(registry.delete_collection(request, &list, &deletion.options).await?)
        }
    }
}

/// The name of what a create made, or was refused for.
fn name_of(created: &Result<Option<Record>>) -> Option<&str> {
    match created {
        Ok(record) => record.as_ref().map(Record::name),
        Err(error) if error.reason == Reason::NotFound => None,
        Err(error) => Some(&error.details.as_ref()?.name),
    }
}

fn watch_options(call: &Call, request: &Request) -> Result<ListOptions> {
    let mut options = call.pass.query.list_options()?;
    let seconds = WATCH_SECONDS + call.shared.registry.random().below(WATCH_SECONDS);
    options.timeout.get_or_insert(Duration::from_secs(seconds as u64));
    if !request.name.is_empty() {
        let by_name = FieldSelector::equals("metadata.name", &request.name);
        if options.field_selector.is_empty() {
            options.field_selector = by_name;
        } else if !by_name.terms().iter().all(|term| options.field_selector.terms().contains(term)) {
            return Err(ApiError::bad_request("fieldSelector metadata.name doesn't match requested name"));
        }
    }
    Ok(options)
}

async fn deletion(call: &Call, request: &mut Request, body: Body) -> Result<Deletion> {
    let bytes = call.shared.bodies.read(body).await?;
    let body =
        (!bytes.is_empty()).then(|| media::body(call.header(CONTENT_TYPE), &bytes, Dialect::BuiltIn)).transpose()?;
    let deletion = Deletion::read(&call.pass.query, body)?;
    request.dry_run = deletion.dry_run;
    request.options.clone_from(&deletion.given);
    Ok(deletion)
}
