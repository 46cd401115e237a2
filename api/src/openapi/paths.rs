//! The paths and operations of one endpoint.

use coracle_registry::{Connect, Endpoint, Handler, Verb};
use coracle_schema::{
    Dialect, Kind, Scope, Tree,
    catalogue::{self, meta_v1},
    model::{Field, List, ListIdentity, Presence, Schema, Shape, Shared, Struct},
    openapi::Components,
};
use serde_json::{Map, Value, json};

use crate::{
    discovery::base_path,
    media::{self, Media},
};

type Parameters = &'static [(&'static str, &'static str)];

const FORCE: Parameters = &[("force", "boolean")];
const WRITE: Parameters = &[("dryRun", "string"), ("fieldManager", "string"), ("fieldValidation", "string")];
const DELETE: Parameters = &[
    ("dryRun", "string"),
    ("gracePeriodSeconds", "integer"),
    ("orphanDependents", "boolean"),
    ("propagationPolicy", "string"),
];
const SELECT: Parameters = &[
    ("continue", "string"),
    ("fieldSelector", "string"),
    ("labelSelector", "string"),
    ("limit", "integer"),
    ("resourceVersion", "string"),
    ("resourceVersionMatch", "string"),
];
const WATCH: Parameters = &[
    ("allowWatchBookmarks", "boolean"),
    ("sendInitialEvents", "boolean"),
    ("timeoutSeconds", "integer"),
    ("watch", "boolean"),
];

/// Each path of an endpoint, with its operations.
pub(super) fn of(endpoint: &Endpoint, components: &mut Components) -> Map<String, Value> {
    let mut paths = Value::Object(Map::new());
    let own_scope = endpoint.scope == Scope::Namespaced;
    for &verb in endpoint.verbs().iter().filter(|verb| **verb != Verb::Watch) {
        let scopes: &[bool] = if verb == Verb::List && own_scope { &[true, false] } else { &[own_scope] };
        for &in_namespace in scopes {
            let operation = Operation { endpoint, verb, in_namespace };
            if let Handler::Connect(_, connect) = &endpoint.handler {
                operation.add_connect(connect.as_ref(), &mut paths);
                continue;
            }
            let item = &mut paths[operation.path()];
            item.set("parameters", operation.path_parameters());
            item.set(operation.names().0, operation.describe(components));
        }
    }
    paths.as_object_mut().map(std::mem::take).unwrap_or_default()
}

struct Operation<'a> {
    endpoint: &'a Endpoint,
    verb: Verb,
    in_namespace: bool,
}

impl Operation<'_> {
    /// The HTTP method, Kubernetes' name for the action, and the word that opens the operation's id.
    fn names(&self) -> (&'static str, &'static str, &'static str) {
        match self.verb {
            Verb::Create => ("post", "post", "create"),
            Verb::Delete => ("delete", "delete", "delete"),
            Verb::DeleteCollection => ("delete", "deletecollection", "delete"),
            Verb::Get => ("get", "get", "read"),
            Verb::List | Verb::Watch => ("get", "list", "list"),
            Verb::Patch => ("patch", "patch", "patch"),
            Verb::Update => ("put", "put", "replace"),
        }
    }

    fn is_named(&self) -> bool {
        self.endpoint.subresource().is_some()
            || matches!(self.verb, Verb::Get | Verb::Update | Verb::Patch | Verb::Delete)
    }

    fn path(&self) -> String {
        let namespace = if self.in_namespace { "/namespaces/{namespace}" } else { "" };
        let name = if self.is_named() { "/{name}" } else { "" };
        let subresource = self.endpoint.subresource().map(|name| format!("/{name}")).unwrap_or_default();
        format!("/{}{namespace}/{}{name}{subresource}", base_path(&self.endpoint.api_version), self.endpoint.plural())
    }

    fn path_parameters(&self) -> Value {
        let used = [("name", self.is_named()), ("namespace", self.in_namespace)].into_iter().filter(|(_, used)| *used);
        used.map(|(name, _)| path_parameter(name)).collect()
    }

    /// Such as `patchAppsV1NamespacedDeploymentScale`, from which client generators name their methods.
    fn id(&self) -> String {
        let endpoint = self.endpoint;
        let group_version = if endpoint.group().is_empty() {
            format!("core/{}", endpoint.api_version)
        } else {
            endpoint.api_version.replace(".k8s.io", "")
        };
        let owner = endpoint.resource().map_or(endpoint.plural().trim_end_matches('s'), |resource| &resource.kind.name);
        let is_connect = matches!(endpoint.handler, Handler::Connect(..)) && !endpoint.is_log();
        let words = group_version.split(['.', '/', '-']).chain([
            if is_connect { self.names().0 } else { "" },
            if self.verb == Verb::DeleteCollection { "collection" } else { "" },
            if self.in_namespace { "namespaced" } else { "" },
            owner,
            endpoint.subresource().unwrap_or_default(),
            if endpoint.scope == Scope::Namespaced && !self.in_namespace { "forAllNamespaces" } else { "" },
        ]);
        let capitalized =
            words.filter_map(|word| word.split_at_checked(1)).map(|(first, rest)| first.to_uppercase() + rest);
        capitalized.fold(if is_connect { "connect" } else { self.names().2 }.into(), |id, word| id + &word)
    }

    /// A conversation has no schema. One that takes a path is listed with and without it.
    fn add_connect(&self, connect: &dyn Connect, paths: &mut Value) {
        let kind = &self.endpoint.kind;
        for with_path in [false].into_iter().chain(connect.takes_path().then_some(true)) {
            let (path, id) = if with_path { ("/{path}", "WithPath") } else { ("", "") };
            let mut parameters = self.path_parameters();
            let more = with_path.then(|| path_parameter("path")).into_iter();
            let fields = connect.options().into_iter().flat_map(|options| options.fields.iter());
            more.chain(fields.map(option_parameter)).for_each(|one| parameters.push("", one));
            let item = &mut paths[self.path() + path];
            item.set("parameters", parameters);
            item[self.names().0] = json!({
                "operationId": self.id() + id,
                "responses": {
                    "200": {"description": "OK", "content": {"*/*": {"schema": {"type": "string"}}}},
                    "401": {"description": "Unauthorized"},
                },
                "x-kubernetes-action": if self.endpoint.is_log() { "get" } else { "connect" },
                "x-kubernetes-group-version-kind": {"group": kind.group(), "version": kind.version(), "kind": kind.name},
            });
        }
    }

    fn describe(&self, components: &mut Components) -> Value {
        let kind = &self.endpoint.kind;
        let object = components.add_kind(&kind.schema, kind.group(), kind.version(), &kind.name);
        let encodings = || Media::of(kind.dialect).iter().map(|media| media.name());
        let (parameters, body): (&[Parameters], _) = match self.verb {
            Verb::Get => (&[], None),
            Verb::List | Verb::Watch => (&[SELECT, WATCH], None),
            Verb::Create | Verb::Update => (&[WRITE], Some(content(encodings(), &object))),
            Verb::Patch => {
                let patches = media::patch_types(kind.dialect).map(|(name, _)| name);
                (&[WRITE, FORCE], Some(content(patches, &components.add(&meta_v1::PATCH))))
            }
            Verb::Delete | Verb::DeleteCollection => (
                if self.verb == Verb::Delete { &[DELETE] } else { &[DELETE, SELECT] },
                Some(content(encodings(), &components.add(&meta_v1::DELETE_OPTIONS))),
            ),
        };
        let returns_object = self.endpoint.resource().is_some_and(|resource| resource.habits.delete_returns_object);
        let result = match self.verb {
            Verb::List | Verb::DeleteCollection => list_of(kind, components),
            Verb::Delete if !returns_object => components.add(&meta_v1::STATUS),
            _ => object,
        };
        let (code, outcome) = if self.verb == Verb::Create { ("201", "Created") } else { ("200", "OK") };
        let mut operation = json!({
            "operationId": self.id(),
            "parameters": parameters.iter().copied().flatten().map(query_parameter).collect::<Vec<_>>(),
            "responses": {
                code: {"description": outcome, "content": content(encodings(), &result)},
                "401": {"description": "Unauthorized"},
            },
            "x-kubernetes-action": self.names().1,
            "x-kubernetes-group-version-kind": {"group": kind.group(), "version": kind.version(), "kind": kind.name},
        });
        if let Some(body) = body {
            operation.set("requestBody", json!({"content": body, "required": self.names().0 != "delete"}));
        }
        operation
    }
}

fn path_parameter(name: &str) -> Value {
    json!({"name": name, "in": "path", "required": true, "schema": {"type": "string"}})
}

fn query_parameter((name, of_type): &(&str, &str)) -> Value {
    json!({"name": name, "in": "query", "schema": {"type": of_type, "uniqueItems": true}})
}

fn option_parameter(field: &Field) -> Value {
    let schema = if let Shape::List(list) = &field.schema.shape { &list.item } else { &field.schema };
    let of_type = match schema.shape {
        Shape::Bool => "boolean",
        Shape::Int32 | Shape::Int64 => "integer",
        _ => "string",
    };
    query_parameter(&(&*field.name, of_type))
}

fn content<'a>(media_types: impl Iterator<Item = &'a str>, schema: &Value) -> Value {
    media_types.map(|name| (name, json!({"schema": schema}))).collect()
}

fn list_of(kind: &Kind, components: &mut Components) -> Value {
    let name = format!("{}List", kind.name);
    if let Some(list) = catalogue::find(&kind.api_version, &name).filter(|_| kind.dialect == Dialect::BuiltIn) {
        return components.add(list);
    }
    let field = |name: &'static str, shape| Field::new(name.into(), Schema::of(shape), Presence::IfSet);
    let items = List::new(Schema::of(Shape::Struct(kind.schema.clone())), ListIdentity::Unspecified);
    let fields = vec![
        field("apiVersion", Shape::String),
        Field { required: true, ..field("items", Shape::List(Shared::Owned(items.into()))) },
        field("kind", Shape::String),
        field("metadata", Shape::Struct(Shared::Static(&meta_v1::LIST_META))),
    ];
    components.add_kind(
        &Struct::new(format!("{}List", kind.schema.name).into(), fields.into()),
        kind.group(),
        kind.version(),
        &name,
    )
}
