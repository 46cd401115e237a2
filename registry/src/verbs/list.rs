//! Get and list, with consistent paging.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use coracle_schema::{
    ApiError, Reason, Result, Subject,
    check::{Check, check},
    selector::{FieldSelector, LabelSelector},
};
use coracle_storage::{Revision, Snapshot};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{filter::Filter, version};
use crate::{Handler, Record, Registry, Request, Summary, registry::storage_failure};

/// What a list, a watch or a delete-collection asks for, as the query parameters of the same names do.
#[derive(Clone, Debug, Default)]
pub struct ListOptions {
    /// The labels that objects must have.
    pub label_selector: LabelSelector,
    /// The fields that objects must have.
    pub field_selector: FieldSelector,
    /// The revision to read at or after, or to watch from.
    pub resource_version: String,
    /// `Exact`, `NotOlderThan` or empty.
    pub resource_version_match: String,
    /// The most objects in a page, or zero for no limit.
    pub limit: usize,
    /// Where the last page ended.
    pub continue_token: String,
    /// Whether a watch begins with the objects that exist.
    pub send_initial_events: Option<bool>,
    /// Whether a watch gets bookmarks.
    pub allow_watch_bookmarks: bool,
    /// When a watch ends by itself.
    pub timeout: Option<std::time::Duration>,
}

impl ListOptions {
    /// Runs a verb's checks, which report at `resourceVersionMatch` and `sendInitialEvents`.
    pub(super) fn validate(&self, checks: impl FnOnce(&Check<'_>, &Check<'_>)) -> Result<()> {
        if self.resource_version_match.is_empty() && self.send_initial_events.is_none() {
            return Ok(());
        }
        let options =
            json!({"resourceVersionMatch": self.resource_version_match, "sendInitialEvents": self.send_initial_events});
        let errors = check(&options, |options| {
            checks(&options.field("resourceVersionMatch"), &options.field("sendInitialEvents"))
        });
        ApiError::unless_valid(Subject { group: "meta.k8s.io", kind: "ListOptions", name: "" }, &errors)
    }

    fn validate_for_list(&self) -> Result<()> {
        self.validate(|matching, initial_events| {
            let (matching, version) = (matching.optional(), self.resource_version.as_str());
            matching
                .when(version.is_empty())
                .forbidden("resourceVersionMatch is forbidden unless resourceVersion is provided");
            matching
                .when(!self.continue_token.is_empty())
                .forbidden("resourceVersionMatch is forbidden when continue is provided");
            matching.one_of(&["Exact", "NotOlderThan", ""]);
            matching
                .when(self.resource_version_match == "Exact" && version == "0")
                .forbidden("resourceVersionMatch \"exact\" is forbidden for resourceVersion \"0\"");
            initial_events.if_set().forbidden("sendInitialEvents is forbidden for list");
        })
    }
}

/// Some or all of a list.
#[derive(Debug)]
pub struct Page {
    /// The objects, in the order of their namespaces and names.
    pub items: Vec<Record>,
    /// The revision at which they were read.
    pub revision: Revision,
    /// What asks for the next page, if there may be one.
    pub continue_token: Option<String>,
    /// How many objects are left, where there is no selector.
    pub remaining: Option<usize>,
}

impl Registry {
    /// Reads one object, at a revision no older than the one named.
    pub async fn get(&self, request: &Request, resource_version: &str) -> Result<Record> {
        if let Some(mut records) = fixed_records(self, request) {
            let missing = || {
                ApiError::not_found(Subject { kind: &request.endpoint.kind.name.to_lowercase(), ..request.subject() })
            };
            return records.find(|record| record.name() == request.name).ok_or_else(missing);
        }
        if let Handler::View(view) = &request.endpoint.handler {
            return self.get_view(request, view.as_ref()).await;
        }
        let revision = version::parse(resource_version).map_err(|fault| ApiError::new(Reason::Unknown, fault))?;
        if revision != 0 {
            self.reach(request, revision).await?;
        }
        request.show(self.load(request).await?)
    }

    /// Reads the objects that match, or one page of them.
    pub async fn list(&self, request: &Request, options: &ListOptions) -> Result<Page> {
        match &request.endpoint.handler {
            Handler::View(view) => self.list_view(request, view.as_ref(), options).await,
            _ => self.list_stored(request, options).await,
        }
    }

    pub(super) async fn list_stored(&self, request: &Request, options: &ListOptions) -> Result<Page> {
        options.validate_for_list()?;
        let filter = Filter::new(request, options)?;
        self.publish_definitions(request, || filter.range.clone()).await?;
        if let Some(records) = fixed_records(self, request) {
            let items = records.filter(|record| filter.matches(&record.entry)).collect();
            return Ok(Page { items, revision: 0, continue_token: None, remaining: None });
        }
        let token =
            Some(options.continue_token.as_str()).filter(|text| !text.is_empty()).map(Token::decode).transpose()?;
        let snapshot = self.snapshot_for(request, options, token.as_ref(), &filter).await?;
        let start = token.as_ref().map_or("", |token| token.start.strip_prefix('/').unwrap_or(&token.start));
        let range = filter.range.clone().starting_at([&filter.prefix, start.as_bytes()].concat());

        // The real server answers "any version" from its cache, which does not page.
        let limit = Some(options.limit).filter(|limit| *limit > 0 && options.resource_version != "0");
        let mut entries = snapshot.range(&range).peekable();
        let (mut items, limit) = (Vec::new(), limit.unwrap_or(usize::MAX));
        while items.len() < limit && entries.peek().is_some() {
            let candidates = entries.by_ref().filter(|entry| filter.may_match(entry)).take(limit - items.len());
            let mut found: Vec<_> = candidates.cloned().map(Record::new).collect();
            self.present(&filter.resource, &mut found).await?;
            items.extend(found.into_iter().filter(|record| filter.confirms(record)));
        }
        let mut page = Page { revision: snapshot.revision(), continue_token: None, remaining: None, items };
        if let Some(last) = page.items.last().filter(|_| entries.peek().is_some()) {
            let counted = token.and_then(|token| token.remaining?.checked_sub(page.items.len()));
            page.remaining = filter.is_empty().then(|| counted.unwrap_or_else(|| entries.count()));
            let start = format!("/{}\0", String::from_utf8_lossy(&last.entry.key[filter.prefix.len()..]));
            page.continue_token = Some(Token::new(page.revision, start, page.remaining).encode());
        }
        Ok(page)
    }

    async fn snapshot_for(
        &self,
        request: &Request,
        options: &ListOptions,
        token: Option<&Token>,
        filter: &Filter,
    ) -> Result<Snapshot<Summary>> {
        let named = version::parse(&options.resource_version)
            .map_err(|fault| ApiError::bad_request(format_args!("invalid resource version: {fault}")))?;
        let exact = match (token, options.resource_version_match.as_str()) {
            (Some(_), _) if named != 0 => {
                return Err(ApiError::bad_request("specifying resource version is not allowed when using continue"));
            }
            (Some(token), _) => token.rv.max(0),
            (None, "Exact") => named,
            (None, "") if options.limit > 0 => named,
            (None, _) => 0,
        };
        self.reach(request, exact.max(named)).await?;
        if exact == 0 {
            return Ok(self.store.snapshot());
        }
        self.store.snapshot_at(exact, &filter.range).map_err(|error| match (error, token) {
            (coracle_storage::Error::Compacted { .. }, Some(token)) => token.expired(),
            (coracle_storage::Error::Compacted { .. }, None) => {
                ApiError::new(Reason::Expired, "The resourceVersion for the provided list is too old.")
            }
            (other, _) => storage_failure(other),
        })
    }
}

fn fixed_records(registry: &Registry, request: &Request) -> Option<impl Iterator<Item = Record>> {
    let objects = request.endpoint.resource()?.habits.fixed_objects?(registry);
    Some(objects.into_iter().map(|object| Record::transient(&object, &request.endpoint.kind)))
}

/// Where a page ended.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Token {
    v: String,
    /// The revision of the first page, or -1 to go on at the latest.
    rv: Revision,
    start: String,
    /// Saves counting the rest of the list again for every page.
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<usize>,
}

impl Token {
    const VERSION: &str = "meta.k8s.io/v1";

    fn new(rv: Revision, start: String, remaining: Option<usize>) -> Self {
        Self { v: Self::VERSION.into(), rv, start, remaining }
    }

    fn encode(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(self).unwrap_or_default())
    }

    fn decode(text: &str) -> Result<Self> {
        let invalid = |why: &dyn std::fmt::Display| {
            ApiError::bad_request(format_args!("invalid continue token: continue key is not valid: {why}"))
        };
        let json = BASE64_URL_SAFE_NO_PAD.decode(text).map_err(|_| {
            let stray = text.find(|symbol: char| !symbol.is_ascii_alphanumeric() && !"-_".contains(symbol));
            invalid(&format_args!("illegal base64 data at input byte {}", stray.unwrap_or(text.len() - 1)))
        })?;
        match serde_json::from_slice::<Self>(&json).map_err(|error| invalid(&error))? {
            token if token.v != Self::VERSION => {
                Err(invalid(&format_args!("server does not recognize this encoded version {}", token.v)))
            }
            Self { rv: 0, .. } => Err(invalid(&"incorrect encoded start resourceVersion (version meta.k8s.io/v1)")),
            token if token.start.is_empty() => Err(invalid(&"encoded start key empty (version meta.k8s.io/v1)")),
            token if token.start.split('/').any(|part| matches!(part, "." | "..")) => Err(invalid(&token.start)),
            token => Ok(token),
        }
    }

    fn expired(&self) -> ApiError {
        let message = "The provided continue parameter is too old to display a consistent list result. You can start a new \
            list without the continue parameter, or use the continue token in this response to retrieve the remainder of \
            the results. Continuing with the provided token results in an inconsistent list - objects that were created, \
            modified, or deleted between the time the first chunk was returned and now may show up in the list.";
        let continue_token = Some(Self::new(-1, self.start.clone(), None).encode());
        ApiError { continue_token, ..ApiError::new(Reason::Expired, message) }
    }
}
