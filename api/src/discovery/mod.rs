//! Discovery, plain and aggregated, read off the storage map and the APIServices.

mod group;
mod remote;

use axum::response::Response;
use base64::{Engine, prelude::BASE64_STANDARD};
use coracle_registry::{Endpoint, GroupVersion, Handler, Verb};
use coracle_schema::{Dialect, Kind, Result, Scope, Tree, catalogue::meta_v1, tree::is_zero};
use futures_util::future::join_all;
use group::Group;
use http::{
    HeaderValue, StatusCode,
    header::{CONTENT_TYPE, VARY},
};
use serde_json::{Value, json};

use crate::{
    call::Call,
    health,
    media::{Format, MediaRange},
    render::{Answer, EntityTag},
    router::not_found,
};

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";

static VERSIONS: Kind = Kind::built_in("v1", "APIVersions", &meta_v1::API_VERSIONS);
static GROUP: Kind = Kind::built_in("v1", "APIGroup", &meta_v1::API_GROUP);
static GROUP_LIST: Kind = Kind::built_in("v1", "APIGroupList", &meta_v1::API_GROUP_LIST);
static RESOURCE_LIST: Kind = Kind::built_in("v1", "APIResourceList", &meta_v1::API_RESOURCE_LIST);

/// The path under which a version of a group is served, without its leading slash.
pub(crate) fn base_path(api_version: &str) -> String {
    format!("{}/{api_version}", if api_version.contains('/') { "apis" } else { "api" })
}

pub(crate) async fn paths(call: Call) -> Answer {
    let map = call.shared.registry.storage_map();
    let fixed = ["/api", "/apis", "/metrics", "/openapi/v2", "/openapi/v3", "/version"].map(String::from);
    let groups = Group::named(&map, &call.shared.registry).into_iter().map(|group| format!("/apis/{}", group.name));
    let versions = map.group_versions().iter().map(|version| format!("/{}", base_path(&version.api_version)));
    let mut paths: Vec<_> = fixed.into_iter().chain(groups).chain(versions).chain(health::paths()).collect();
    paths.sort();
    Answer::from_json(
        StatusCode::OK,
        Format { pretty: true, ..Format::default() },
        json!({"paths": paths}).to_string().into(),
    )
}

pub(crate) async fn core_group(call: Call) -> Response {
    let map = call.shared.registry.storage_map();
    let core = Group::core(&map);
    if wants_aggregated(&call) {
        return call.respond(Ok(aggregated(&call, &[core]).await));
    }
    let versions = json!({
        "versions": core.versions.iter().map(|version| &version.name).collect::<Vec<_>>(),
        "serverAddressByClientCIDRs": [{"clientCIDR": "0.0.0.0/0", "serverAddress": call.authority()}],
    });
    call.respond(unversioned(&call, versions, &VERSIONS))
}

pub(crate) async fn groups(call: Call) -> Response {
    let map = call.shared.registry.storage_map();
    let groups = Group::named(&map, &call.shared.registry);
    if wants_aggregated(&call) {
        return call.respond(Ok(aggregated(&call, &groups).await));
    }
    call.respond(answer(&call, &json!({"groups": groups.iter().map(Group::plain).collect::<Vec<_>>()}), &GROUP_LIST))
}

pub(crate) async fn group(call: Call) -> Response {
    let map = call.shared.registry.storage_map();
    let name = call.parts.uri.path().trim_start_matches("/apis/");
    let group = Group::named(&map, &call.shared.registry).into_iter().find(|group| group.name == name);
    call.respond(group.map_or_else(|| not_found(&call), |group| answer(&call, &group.plain(), &GROUP)))
}

pub(crate) async fn resources(call: Call) -> Response {
    let map = call.shared.registry.storage_map();
    let api_version = call.parts.uri.path().splitn(3, '/').nth(2).unwrap_or_default();
    let Some(version) = map.group_version(api_version) else { return call.respond(not_found(&call)) };
    let resources: Vec<_> = in_order(version).into_iter().map(plain_resource).collect();
    let list = json!({"groupVersion": api_version, "resources": resources});
    call.respond(if api_version.contains('/') {
        answer(&call, &list, &RESOURCE_LIST)
    } else {
        unversioned(&call, list, &RESOURCE_LIST)
    })
}

fn answer(call: &Call, tree: &Value, kind: &Kind) -> Result<Answer> {
    Ok(Answer::from_tree(StatusCode::OK, Format::negotiate(&call.parts, Dialect::BuiltIn)?, tree, kind))
}

/// The core group's discovery is older than `apiVersion`, and has none.
fn unversioned(call: &Call, tree: Value, kind: &Kind) -> Result<Answer> {
    answer(call, &tree, &Kind { api_version: "".into(), ..kind.clone() })
}

fn wants_aggregated(call: &Call) -> bool {
    let wanted = [("g", "apidiscovery.k8s.io"), ("v", "v2"), ("as", "APIGroupDiscoveryList")];
    let mut ranges = MediaRange::accepted(&call.parts).into_iter();
    ranges.any(|range| wanted.iter().all(|(name, value)| range.parameter(name) == Some(value)))
}

async fn aggregated(call: &Call, groups: &[Group<'_>]) -> Answer {
    let items = join_all(groups.iter().map(|group| group.aggregated(&call.shared.registry)).collect::<Vec<_>>()).await;
    let list = json!({"kind": "APIGroupDiscoveryList", "apiVersion": "apidiscovery.k8s.io/v2", "metadata": {}, "items": items});
    let format = Format { pretty: Format::plain(&call.parts).pretty, ..Format::default() };
    let json = list.to_string().into_bytes();
    let mut answer = EntityTag::of(&json).answer(&call.parts, || Answer::from_json(StatusCode::OK, format, json));
    for (name, value) in [(CONTENT_TYPE, AGGREGATED), (VARY, "Accept")] {
        answer.0.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    answer
}

/// Each resource, and then its subresources. A custom resource's `scale` comes after its `status`.
fn in_order(version: &GroupVersion) -> Vec<&Endpoint> {
    let mut endpoints: Vec<&Endpoint> = version.endpoints.values().map(AsRef::as_ref).collect();
    let is_late = |handler: &Handler| matches!(handler, Handler::Scale(of, _) if of.kind.dialect == Dialect::Custom);
    endpoints.sort_by_key(|endpoint| (endpoint.plural(), is_late(&endpoint.handler)));
    endpoints
}

fn plain_resource(endpoint: &Endpoint) -> Value {
    let mut resource = json!({
        "name": endpoint.name,
        "singularName": singular(endpoint),
        "namespaced": endpoint.scope == Scope::Namespaced,
        "kind": endpoint.kind.name,
        "verbs": verbs(endpoint),
        "shortNames": endpoint.short_names,
    });
    if endpoint.kind.api_version != endpoint.api_version {
        resource.set("group", endpoint.kind.group());
        resource.set("version", endpoint.kind.version());
    }
    if let Handler::Objects(stored) = &endpoint.handler {
        resource.set("categories", json!(stored.categories));
        if stored.habits.fixed_objects.is_none() {
            resource.set("storageVersionHash", storage_version_hash(&stored.storage_version()));
        }
    }
    resource
}

fn aggregated_resources(version: &GroupVersion) -> Vec<Value> {
    let endpoints = in_order(version);
    let families = endpoints.chunk_by(|one, other| one.plural() == other.plural());
    families.filter_map(<[_]>::split_first).map(|(top, below)| aggregated_resource(top, below)).collect()
}

fn aggregated_resource(endpoint: &Endpoint, below: &[&Endpoint]) -> Value {
    let subresources: Vec<_> = below
        .iter()
        .map(|part| json!({"subresource": part.subresource(), "responseKind": response_kind(part), "verbs": verbs(part)}))
        .collect();
    let resource = json!({
        "resource": endpoint.name,
        "responseKind": response_kind(endpoint),
        "scope": if endpoint.scope == Scope::Namespaced { "Namespaced" } else { "Cluster" },
        "singularResource": singular(endpoint),
        "verbs": verbs(endpoint),
        "shortNames": endpoint.short_names,
        "categories": endpoint.resource().map(|stored| &stored.categories),
        "subresources": subresources,
    });
    without_empty(resource, &["shortNames", "categories", "subresources"])
}

/// A built-in kind leaves out the group and version that its URL already has.
fn response_kind(endpoint: &Endpoint) -> Value {
    let kind = &endpoint.kind;
    let is_implied = kind.dialect == Dialect::BuiltIn && kind.api_version == endpoint.api_version;
    let (group, version) = if is_implied { ("", "") } else { (kind.group(), kind.version()) };
    json!({"group": group, "version": version, "kind": kind.name})
}

fn singular(endpoint: &Endpoint) -> String {
    match (endpoint.subresource(), endpoint.resource()) {
        (Some(_), _) => String::new(),
        (None, Some(resource)) => resource.singular.to_string(),
        (None, None) => endpoint.kind.name.to_ascii_lowercase(),
    }
}

fn verbs(endpoint: &Endpoint) -> Vec<&'static str> {
    let mut verbs = endpoint.verbs().to_vec();
    // The real server lists a custom resource's verbs in an order of their own.
    if endpoint.kind.dialect == Dialect::Custom && verbs.first() == Some(&Verb::Create) {
        verbs.sort_by_key(|verb| [Verb::Create, Verb::Update, Verb::Watch].iter().position(|late| late == verb));
    }
    verbs.into_iter().map(Verb::name).collect()
}

fn storage_version_hash(name: &str) -> String {
    BASE64_STANDARD.encode(&ring::digest::digest(&ring::digest::SHA256, name.as_bytes()).as_ref()[..8])
}

fn without_empty(mut object: Value, optional: &[&str]) -> Value {
    for name in optional {
        if is_zero(object.at(name)) {
            object.remove(name);
        }
    }
    object
}
