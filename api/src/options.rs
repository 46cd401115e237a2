//! A verb's options, from the query or, for a delete, from the body.

use std::time::Duration;

use coracle_registry::{DeleteOptions, FieldValidation, ListOptions, Request};
use coracle_schema::{
    ApiError, Kind, Result, Subject, Tree,
    catalogue::meta_v1,
    check::{Check, check, metadata},
    codec::Body,
    go, names,
    selector::{FieldSelector, LabelSelector},
};
use serde_json::{Value, json};

/// The writes whose options are in the query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Write {
    Create,
    Update,
    Patch,
    Apply,
}

impl Write {
    fn options_kind(self) -> &'static str {
        match self {
            Self::Create => "CreateOptions",
            Self::Update => "UpdateOptions",
            Self::Patch | Self::Apply => "PatchOptions",
        }
    }
}

/// The parameters of a URL.
#[derive(Clone, Debug, Default)]
pub(crate) struct Query(Vec<(String, String)>);

impl Query {
    pub fn parse(query: Option<&str>) -> Self {
        Self(form_urlencoded::parse(query.unwrap_or_default().as_bytes()).into_owned().collect())
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// Anything but `false` and `0` is true, even nothing at all.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| value != "0" && !value.eq_ignore_ascii_case("false"))
    }

    fn number(&self, name: &str) -> Result<Option<i64>> {
        self.get(name).map(|text| go::parse_integer("ParseInt", text).map_err(ApiError::bad_request)).transpose()
    }

    pub fn check_timeout(&self) -> Result<()> {
        let invalid =
            |error| ApiError::bad_request(format_args!("invalid timeout specified in the request URL - {error}"));
        self.get("timeout")
            .filter(|text| !text.is_empty())
            .map(go::parse_duration)
            .transpose()
            .map(drop)
            .map_err(invalid)
    }

    /// The one name that a field selector allows, if there is one.
    pub fn selected_name(&self) -> Option<String> {
        let selector = FieldSelector::parse(self.get("fieldSelector")?).ok()?;
        let term = selector.terms().iter().find(|term| term.field == "metadata.name" && !term.negated)?;
        Some(term.value.clone()).filter(|name| names::path_segment(name).is_empty())
    }

    pub fn list_options(&self) -> Result<ListOptions> {
        let timeout = self.number("timeoutSeconds")?.filter(|seconds| *seconds != 0);
        Ok(ListOptions {
            limit: self.number("limit")?.and_then(|limit| limit.try_into().ok()).unwrap_or(0),
            label_selector: LabelSelector::parse(self.text("labelSelector")).map_err(ApiError::bad_request)?,
            field_selector: FieldSelector::parse(self.text("fieldSelector")).map_err(ApiError::bad_request)?,
            resource_version: self.text("resourceVersion").into(),
            resource_version_match: self.text("resourceVersionMatch").into(),
            continue_token: self.text("continue").into(),
            send_initial_events: self.flag("sendInitialEvents"),
            allow_watch_bookmarks: self.flag("allowWatchBookmarks").unwrap_or(false),
            timeout: timeout.map(|seconds| Duration::from_secs(seconds.try_into().unwrap_or(0))),
        })
    }

    /// Reads the options of a create, an update or a patch into its request.
    pub fn apply_write_options(&self, write: Write, user_agent: &str, request: &mut Request) -> Result<()> {
        request.field_manager = match self.text("fieldManager") {
            "" => manager_of(user_agent),
            named => named.into(),
        };
        if self.0.is_empty() && write != Write::Apply {
            return Ok(());
        }
        let options = json!({
            "force": self.flag("force").filter(|_| write == Write::Patch),
            "fieldManager": self.text("fieldManager"),
            "dryRun": self.all("dryRun").collect::<Vec<_>>(),
            "fieldValidation": self.text("fieldValidation"),
        });
        validate(write.options_kind(), &options, |options| {
            options.field("force").if_set().forbidden("may not be specified for non-apply patch");
            options.field("fieldManager").when(write == Write::Apply).required_because("is required for apply patch");
            metadata::field_manager(&options.field("fieldManager"));
            dry_run(&options.field("dryRun"));
            options.field("fieldValidation").one_of(&["", "Ignore", "Strict", "Warn"]);
        })?;
        request.dry_run = !options.items("dryRun").is_empty();
        request.field_validation = match options.text("fieldValidation") {
            "Ignore" => FieldValidation::Ignore,
            "Strict" => FieldValidation::Strict,
            _ => FieldValidation::Warn,
        };
        request.options = options;
        Ok(())
    }

    fn delete_options(&self) -> Result<Value> {
        Ok(json!({
            "gracePeriodSeconds": self.number("gracePeriodSeconds")?,
            "orphanDependents": self.flag("orphanDependents"),
            "propagationPolicy": self.get("propagationPolicy"),
            "dryRun": self.all("dryRun").collect::<Vec<_>>(),
            "preconditions": {"uid": self.get("uid"), "resourceVersion": self.get("resourceVersion")},
        }))
    }
}

/// A delete's options, and what they mean for its answer.
pub(crate) struct Deletion {
    pub options: DeleteOptions,
    pub dry_run: bool,
    /// The options as the client gave them.
    pub given: Value,
    /// Only a client that sends `orphanDependents: false` is told by 202 that the object is still there.
    pub wants_accepted: bool,
}

impl Deletion {
    /// A body replaces the query altogether.
    pub fn read(query: &Query, body: Option<Body<'_>>) -> Result<Self> {
        let options = body.map_or_else(|| query.delete_options(), delete_options_in)?;
        let (orphan, policy) = (options.at("orphanDependents").as_bool(), options.at("propagationPolicy").as_str());
        validate("DeleteOptions", &options, |options| {
            let policy_field = options.field("propagationPolicy").if_set();
            policy_field.must(orphan.is_none(), "orphanDependents and deletionPropagation cannot be both set");
            policy_field.when(!matches!(policy, Some("Foreground" | "Background" | "Orphan"))).unsupported(&[
                "Foreground",
                "Background",
                "Orphan",
                "nil",
            ]);
            dry_run(&options.field("dryRun"));
        })?;
        Ok(Self {
            options: DeleteOptions::from_tree(&options),
            dry_run: !options.items("dryRun").is_empty(),
            wants_accepted: orphan == Some(false),
            given: options,
        })
    }
}

fn delete_options_in(body: Body<'_>) -> Result<Value> {
    static KIND: Kind = Kind::built_in("meta.k8s.io/v1", "DeleteOptions", &meta_v1::DELETE_OPTIONS);
    let unreadable = |why: &dyn std::fmt::Display| ApiError::new(coracle_schema::Reason::Unknown, why);
    let document = body.read(&KIND).map_err(|error| unreadable(&error))?;
    match (document.mismatch, document.tree.text("kind")) {
        (Some(mismatch), _) => Err(unreadable(&mismatch)),
        (None, "" | "DeleteOptions") => Ok(document.tree),
        (None, _) => Err(unreadable(&"decoded object cannot be converted to DeleteOptions")),
    }
}

fn validate(kind: &str, options: &Value, checks: impl FnOnce(&Check<'_>)) -> Result<()> {
    ApiError::unless_valid(Subject { group: "meta.k8s.io", kind, name: "" }, &check(options, checks))
}

fn dry_run(stages: &Check<'_>) {
    if stages.texts("").any(|stage| stage != "All") {
        let error = stages.error(coracle_schema::check::Problem::NotSupported, "supported values: \"All\"");
        stages.report(error.showing(stages));
    }
}

/// The field manager of a client that names none: the product in its User-Agent, made a valid name.
fn manager_of(user_agent: &str) -> String {
    let product = user_agent.split('/').next().unwrap_or_default();
    let mut manager: String = product.chars().filter(|symbol| go::is_printable(*symbol)).collect();
    manager.truncate(manager.floor_char_boundary(metadata::MAX_MANAGER_BYTES));
    manager
}
