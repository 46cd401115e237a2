//! Content negotiation: what a body is, and what an answer should be.

use coracle_registry::{Endpoint, Handler, Verb};
use coracle_schema::{
    ApiError, Dialect, Reason, Result,
    codec::{Body, protobuf},
    go,
    patch::PatchType,
};
use http::{
    header::{ACCEPT, CONTENT_TYPE, USER_AGENT},
    request::Parts,
};

use crate::{call::header, options::Query};

pub(crate) const APPLY_PATCH: &str = "application/apply-patch+yaml";
/// The encodings that a watch has.
pub(crate) const STREAMS: [&str; 2] =
    ["application/json;stream=watch", "application/vnd.kubernetes.protobuf;stream=watch"];

/// An encoding of objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Media {
    #[default]
    Json,
    Yaml,
    Protobuf,
}

impl Media {
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Yaml => "application/yaml",
            Self::Protobuf => protobuf::MEDIA_TYPE,
        }
    }

    /// The encodings that a dialect's objects have.
    pub fn of(dialect: Dialect) -> &'static [Self] {
        match dialect {
            Dialect::BuiltIn => &[Self::Json, Self::Yaml, Self::Protobuf],
            Dialect::Custom => &[Self::Json, Self::Yaml],
        }
    }
}

/// What an answer shows of its objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum View {
    #[default]
    Whole,
    Table,
    Metadata,
    MetadataList,
}

/// The form of an answer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Format {
    pub media: Media,
    pub view: View,
    /// The `apiVersion` of a table or of metadata.
    pub view_version: &'static str,
    pub pretty: bool,
}

/// One alternative in an Accept header, or a Content-Type.
#[derive(Clone, Copy)]
pub(crate) struct MediaRange<'a>(&'a str);

impl<'a> MediaRange<'a> {
    /// The alternatives that a client accepts, the most wanted first.
    pub fn accepted(parts: &'a Parts) -> Vec<Self> {
        let mut ranges: Vec<_> = header(parts, ACCEPT).split(',').map(Self).collect();
        let rank = |range: &Self| {
            (range.parameter("q").map_or(1.0, |q| q.parse().unwrap_or(0.0)), range.0.matches('*').count())
        };
        ranges.sort_by(|a, b| f32::total_cmp(&rank(b).0, &rank(a).0).then(rank(a).1.cmp(&rank(b).1)));
        ranges
    }

    fn essence(self) -> &'a str {
        self.0.split(';').next().unwrap_or_default().trim()
    }

    pub fn parameter(self, name: &str) -> Option<&'a str> {
        self.0
            .split(';')
            .skip(1)
            .filter_map(|pair| pair.split_once('='))
            .find(|(key, _)| key.trim() == name)
            .map(|(_, value)| value.trim())
    }

    fn media(self) -> Option<Media> {
        match self.essence() {
            "" | "*" | "*/*" | "application/*" => Some(Media::Json),
            name => Media::of(Dialect::BuiltIn).iter().copied().find(|media| media.name() == name),
        }
    }

    fn format(self, dialect: Dialect) -> Option<Format> {
        let media = self.media()?;
        let (view, view_version) = match [self.parameter("as"), self.parameter("g"), self.parameter("v")] {
            [None, None, None] if Media::of(dialect).contains(&media) => (View::Whole, ""),
            [Some(kind), Some("meta.k8s.io"), Some(version)] => (
                match kind {
                    "Table" if media != Media::Protobuf => View::Table,
                    "PartialObjectMetadata" => View::Metadata,
                    "PartialObjectMetadataList" => View::MetadataList,
                    _ => return None,
                },
                ["meta.k8s.io/v1", "meta.k8s.io/v1beta1"]
                    .into_iter()
                    .find(|known| known.split('/').nth(1) == Some(version))?,
            ),
            _ => return None,
        };
        Some(Format { media, view, view_version, pretty: self.parameter("pretty") == Some("1") })
    }
}

impl Format {
    /// The first form that the client accepts and that objects of the dialect can take.
    pub fn negotiate(parts: &Parts, dialect: Dialect) -> Result<Self> {
        Self::first_accepted(parts, dialect, |_| true)
    }

    /// As [`negotiate`](Self::negotiate), for an endpoint. One that only acts, as a review does, has no table.
    pub fn for_endpoint(parts: &Parts, endpoint: &Endpoint, dialect: Dialect) -> Result<Self> {
        let has_table = !matches!(endpoint.handler, Handler::Action(_));
        Self::first_accepted(parts, dialect, |format| has_table || format.view != View::Table)
    }

    fn first_accepted(parts: &Parts, dialect: Dialect, is_offered: impl Fn(&Self) -> bool) -> Result<Self> {
        let mut formats = MediaRange::accepted(parts).into_iter().filter_map(|range| range.format(dialect));
        formats
            .find(is_offered)
            .map(|format| Self { pretty: format.pretty || wants_pretty(parts), ..format })
            .ok_or_else(|| not_acceptable(Media::of(Dialect::BuiltIn).iter().map(|media| media.name())))
    }

    /// The form of an answer that has no views, such as a Status. It falls back on JSON.
    pub fn plain(parts: &Parts) -> Self {
        let mut formats = MediaRange::accepted(parts).into_iter().filter_map(|range| range.format(Dialect::BuiltIn));
        let format = formats.find(|format| format.view == View::Whole).unwrap_or_default();
        Self { pretty: format.pretty || wants_pretty(parts), ..format }
    }
}

/// What the real server's router asks of a request for a built-in kind, before the verb has a closer look.
pub(crate) fn require_routable(parts: &Parts, verb: Verb) -> Result<()> {
    let refusal = |reason, message: String| Err(ApiError::new(reason, message).with_details(Default::default()));
    let content_type = header(parts, CONTENT_TYPE);
    if verb == Verb::Patch && patch_type(content_type, Dialect::BuiltIn).is_err() {
        return refusal(Reason::UnsupportedMediaType, "415: Unsupported Media Type".into());
    }
    let offered = || Media::of(Dialect::BuiltIn).iter().map(|media| media.name());
    let mut accepted = header(parts, ACCEPT).split(',').map(|range| MediaRange(range).essence());
    if accepted.any(|wanted| matches!(wanted, "" | "*/*") || offered().any(|name| name == wanted)) {
        return Ok(());
    }
    let streams = STREAMS.into_iter().filter(|_| matches!(verb, Verb::List | Verb::Watch));
    let offered = names(offered().chain(streams));
    refusal(Reason::NotAcceptable, format!("406: Not Acceptable\n\nAvailable representations: {offered}"))
}

/// People at a terminal or a browser get indented JSON without asking.
fn wants_pretty(parts: &Parts) -> bool {
    let asked = parts.uri.query().filter(|query| query.contains("pretty")).map(|query| Query::parse(Some(query)));
    match asked.as_ref().map_or("", |query| query.text("pretty")) {
        "" => ["curl", "Wget", "Mozilla"].iter().any(|agent| header(parts, USER_AGENT).starts_with(agent)),
        value => go::is_true(value),
    }
}

/// A body as its Content-Type declares it.
pub(crate) fn body<'a>(content_type: &str, bytes: &'a [u8], dialect: Dialect) -> Result<Body<'a>> {
    let known = Media::of(dialect);
    let declared =
        Some(MediaRange(content_type).essence()).filter(|name| !name.is_empty()).unwrap_or(Media::Json.name());
    match known.iter().find(|media| media.name().eq_ignore_ascii_case(declared)) {
        Some(Media::Json) => Ok(Body::Json(bytes)),
        Some(Media::Yaml) => Ok(Body::Yaml(bytes)),
        Some(Media::Protobuf) => Ok(Body::Protobuf(bytes)),
        None => Err(unsupported(known.iter().map(|media| media.name()))),
    }
}

/// What the body of a PATCH is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patch {
    Edit(PatchType),
    Apply,
}

/// The patches that a dialect's objects take, by media type.
pub(crate) fn patch_types(dialect: Dialect) -> impl Iterator<Item = (&'static str, Patch)> {
    const ALL: [(&str, Patch); 4] = [
        ("application/json-patch+json", Patch::Edit(PatchType::Json)),
        ("application/merge-patch+json", Patch::Edit(PatchType::Merge)),
        ("application/strategic-merge-patch+json", Patch::Edit(PatchType::Strategic)),
        (APPLY_PATCH, Patch::Apply),
    ];
    ALL.into_iter().filter(move |(_, patch)| dialect == Dialect::BuiltIn || *patch != Patch::Edit(PatchType::Strategic))
}

/// The kind of patch that a Content-Type declares.
pub(crate) fn patch_type(content_type: &str, dialect: Dialect) -> Result<Patch> {
    let declared = MediaRange(content_type).essence();
    let found = patch_types(dialect).find(|(name, _)| *name == declared);
    found.map(|(_, patch)| patch).ok_or_else(|| unsupported(patch_types(dialect).map(|(name, _)| name)))
}

pub(crate) fn not_acceptable<'a>(known: impl Iterator<Item = &'a str>) -> ApiError {
    ApiError::new(Reason::NotAcceptable, format_args!("only the following media types are accepted: {}", names(known)))
}

fn unsupported<'a>(known: impl Iterator<Item = &'a str>) -> ApiError {
    let message =
        format!("the body of the request was in an unknown format - accepted media types include: {}", names(known));
    ApiError::new(Reason::UnsupportedMediaType, message)
}

fn names<'a>(media_types: impl Iterator<Item = &'a str>) -> String {
    media_types.collect::<Vec<_>>().join(", ")
}
