//! What a URL under `/api` or `/apis` names.

use std::borrow::Cow;

use coracle_registry::Verb;
use http::Method;

/// The parts of a resource's URL. The resource need not exist.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ResourcePath {
    pub api_version: String,
    /// The resource with its subresource, such as `pods/status`.
    pub endpoint: String,
    pub namespace: String,
    pub name: String,
    /// What follows the subresource, with its leading slash.
    pub rest: String,
    /// Whether the path has the old `/watch/` prefix.
    pub watch_prefix: bool,
}

impl ResourcePath {
    pub fn parse(path: &str) -> Option<Self> {
        let path: Cow<'_, str> = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        let segments: Vec<_> = path.trim_matches('/').split('/').collect();
        let (api_version, segments) = match &segments[..] {
            ["api", version, rest @ ..] => ((*version).to_owned(), rest),
            ["apis", group, version, rest @ ..] => ([*group, "/", *version].concat(), rest),
            _ => return None,
        };
        let (watch_prefix, segments) = segments.strip_prefix(&["watch"]).map_or((false, segments), |rest| (true, rest));
        let (namespace, segments) = match segments {
            ["namespaces", _, "status" | "finalize"] => ("", segments),
            ["namespaces", namespace, rest @ ..] if !rest.is_empty() => (*namespace, rest),
            _ => ("", segments),
        };
        let (endpoint, name, rest) = match segments {
            [] => return None,
            [plural] => ((*plural).to_owned(), "", &[][..]),
            [plural, name] => ((*plural).to_owned(), *name, &[][..]),
            [plural, name, subresource, rest @ ..] => ([*plural, "/", *subresource].concat(), *name, rest),
        };
        let rest = rest.iter().flat_map(|segment| ["/", segment]).collect();
        Some(Self { api_version, endpoint, namespace: namespace.into(), name: name.into(), rest, watch_prefix })
    }

    /// The verb that a method means here.
    pub fn verb(&self, method: &Method, asks_to_watch: bool) -> Option<Verb> {
        let is_collection = self.name.is_empty();
        Some(match *method {
            Method::GET | Method::HEAD if self.watch_prefix || is_collection && asks_to_watch => Verb::Watch,
            _ if self.watch_prefix => return None,
            Method::GET | Method::HEAD if is_collection => Verb::List,
            Method::GET | Method::HEAD => Verb::Get,
            Method::POST => Verb::Create,
            Method::PUT => Verb::Update,
            Method::PATCH => Verb::Patch,
            Method::DELETE if is_collection => Verb::DeleteCollection,
            Method::DELETE => Verb::Delete,
            _ => return None,
        })
    }
}
