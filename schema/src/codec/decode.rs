//! Turns a request's body into an object of the kind that its URL names.

use serde_json::Value;

use super::{
    custom, protobuf,
    read::{Read, read, read_json},
    yaml,
};
use crate::{ApiError, Dialect, Kind, Object, Tree, catalogue, go::quote, model::Shape};

/// A request's body.
#[derive(Clone, Copy, Debug)]
pub enum Body<'a> {
    /// JSON text.
    Json(&'a [u8]),
    /// YAML text.
    Yaml(&'a [u8]),
    /// Kubernetes' protobuf envelope.
    Protobuf(&'a [u8]),
    /// A tree from a caller in this process.
    Tree(&'a Value),
}

/// An object, and what `fieldValidation` has to say about how it was written.
#[derive(Debug)]
pub struct Decoded {
    /// The object, pruned and canonical. A built-in kind's defaults are not yet applied.
    pub object: Object,
    /// Unknown and duplicate fields.
    pub remarks: Vec<String>,
}

/// Why a body is not an object of the wanted kind.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    /// It does not even tell its kind.
    #[error("{0}")]
    Unreadable(String),
    /// It is a custom resource without a `kind`.
    #[error("Object 'Kind' is missing")]
    NoKind,
    /// It is another kind, or has a value of the wrong type.
    #[error("{cause}")]
    Unfit {
        /// The kind that it claims to be.
        kind: String,
        /// The version that it claims to be.
        version: String,
        /// What is wrong.
        cause: String,
    },
    /// It is a custom resource of another group or version.
    #[error("the API version in the data ({found}) does not match the expected API version ({wanted})")]
    OtherVersion {
        /// Its `apiVersion`.
        found: String,
        /// The URL's.
        wanted: String,
        /// What `fieldValidation` says if the kind has no such version, and so knows none of its fields.
        remarks: Vec<String>,
    },
}

impl DecodeError {
    /// An object of the right kind that cannot be taken.
    pub fn unfit(kind: &Kind, cause: String) -> Self {
        Self::Unfit { kind: kind.name.to_string(), version: kind.version().into(), cause }
    }

    /// The answer to a create or an update that had this body.
    pub fn refusal(self, wanted: &Kind, body: Body<'_>) -> ApiError {
        if let (Self::NoKind, Body::Json(text) | Body::Yaml(text)) = (&self, body) {
            return Self::Unreadable(format!("{self} in '{}'", String::from_utf8_lossy(text))).refusal(wanted, body);
        }
        let wanted = &wanted.name;
        ApiError::bad_request(match self {
            Self::Unreadable(cause) => {
                format!("the object provided is unrecognized (must be of type {wanted}): {cause} ({})", body.excerpt())
            }
            Self::Unfit { kind, version, cause } => {
                format!("{kind} in version {} cannot be handled as a {wanted}: {cause}", quote(&version))
            }
            Self::NoKind | Self::OtherVersion { .. } => self.to_string(),
        })
    }
}

impl Body<'_> {
    /// Reads the body as it stands, whatever kind it claims to be.
    pub fn read(self, kind: &Kind) -> Result<Read, DecodeError> {
        let shape = shape_to_read(kind);
        let unreadable = |error: &dyn std::error::Error| DecodeError::Unreadable(error.to_string());
        match self {
            Self::Json(text) => read_json(text, &shape).map_err(|error| not_json(&syntax_message(&error))),
            Self::Tree(tree) => read(tree, &shape).map_err(|error| unreadable(&error)),
            Self::Protobuf(message) => {
                let tree = protobuf::decode(message, &kind.schema).map_err(|error| match error {
                    protobuf::Error::Envelope(_) => unreadable(&error),
                    protobuf::Error::Message { .. } => DecodeError::unfit(kind, error.to_string()),
                })?;
                let document = read(tree, &shape).map_err(|error| unreadable(&error))?;
                Ok(Read { remarks: Vec::new(), ..document })
            }
            Self::Yaml(text) => {
                let (tree, duplicate) = match yaml::parse_strict(text) {
                    Ok(tree) => (tree, None),
                    Err(strict) => (yaml::parse(text).map_err(|error| unreadable(&error))?, Some(strict.to_string())),
                };
                let mut document = read(tree, &shape).map_err(|error| unreadable(&error))?;
                document.remarks.splice(..0, duplicate);
                Ok(document)
            }
        }
    }

    /// Reads the body as an object of a kind.
    pub fn decode(self, kind: &Kind) -> Result<Decoded, DecodeError> {
        let decoded = finish(self.read(kind)?, kind)?;
        match decoded.object.api_version() {
            found if found == kind.api_version => Ok(decoded),
            found => {
                let is_unknown = |name: &&str| {
                    crate::split_api_version(found).0 == kind.group()
                        && !["apiVersion", "kind", "metadata"].contains(name)
                };
                let unknown = decoded.object.entries("").map(|(name, _)| name).filter(is_unknown);
                let remarks = unknown.map(|name| format!("unknown field {}", quote(name))).collect();
                Err(DecodeError::OtherVersion { found: found.into(), wanted: kind.api_version.to_string(), remarks })
            }
        }
    }

    fn excerpt(self) -> String {
        const SHOWN: usize = 30;
        let (Self::Json(bytes) | Self::Yaml(bytes) | Self::Protobuf(bytes)) = self else { return "<object>".into() };
        let (head, more) = bytes.split_at_checked(SHOWN).unwrap_or((bytes, &[]));
        let more = if more.is_empty() { "" } else { " ..." };
        match head {
            [] => "<empty>".into(),
            [b'{', ..] => String::from_utf8_lossy(head).into_owned() + more,
            _ => head.iter().map(|byte| format!("{byte:02x}")).collect::<String>() + more,
        }
    }
}

/// Reads a tree, such as the result of a patch, as an object of a kind.
pub fn decode_tree(tree: Value, kind: &Kind) -> Result<Decoded, DecodeError> {
    finish(read(tree, &shape_to_read(kind)).map_err(|error| DecodeError::Unreadable(error.to_string()))?, kind)
}

/// Reads the result of an apply as an object of a kind.
pub(crate) fn decode_applied(tree: Value, kind: &Kind) -> Result<Object, String> {
    match kind.dialect {
        Dialect::BuiltIn => decode_tree(tree, kind).map(|decoded| decoded.object).map_err(|error| error.to_string()),
        Dialect::Custom => custom::finish_applied(tree, kind).map(Object::from),
    }
}

/// Says why text is not JSON, in Go's words for the one case that clients match on.
pub fn syntax_message(error: &serde_json::Error) -> String {
    if error.is_eof() { "unexpected end of JSON input".into() } else { error.to_string() }
}

pub(super) fn not_json(cause: &str) -> DecodeError {
    DecodeError::Unreadable(format!("couldn't get version/kind; json parse error: {cause}"))
}

fn shape_to_read(kind: &Kind) -> Shape {
    match kind.dialect {
        Dialect::BuiltIn => Shape::Struct(kind.schema.clone()),
        Dialect::Custom => Shape::Any(None),
    }
}

fn finish(document: Read, kind: &Kind) -> Result<Decoded, DecodeError> {
    match kind.dialect {
        Dialect::BuiltIn => finish_built_in(document, kind),
        Dialect::Custom => custom::finish(document, kind),
    }
}

fn finish_built_in(document: Read, kind: &Kind) -> Result<Decoded, DecodeError> {
    let Read { mut tree, remarks, mismatch } = document;
    if let Some(cause) = mismatch.as_deref().filter(|_| tree.is_null()) {
        return Err(not_json(cause));
    }
    if tree.is_null() {
        return decode_tree(Value::Object(serde_json::Map::new()), kind);
    }
    tree.set_default("kind", &*kind.name);
    tree.set_default("apiVersion", &*kind.api_version);
    // The one retired version that the real server still takes.
    if kind.name == "Eviction" && tree.text("apiVersion") == "policy/v1beta1" {
        tree.set("apiVersion", &*kind.api_version);
    }
    let (name, api_version) = (tree.text("kind"), tree.text("apiVersion"));
    if name != kind.name || api_version != kind.api_version {
        return Err(other_kind(api_version, name, kind));
    }
    match mismatch {
        Some(cause) => Err(DecodeError::unfit(kind, cause)),
        None => Ok(Decoded { object: tree.into(), remarks }),
    }
}

fn other_kind(api_version: &str, name: &str, wanted: &Kind) -> DecodeError {
    let (_, version) = crate::split_api_version(api_version);
    if version.contains('/') {
        return DecodeError::Unreadable(format!("unexpected GroupVersion string: {api_version}"));
    }
    let cause = if catalogue::find(api_version, name).is_some() {
        format!("converting ({version}.{name}) to ({}.{}): unknown conversion", wanted.go_package(), wanted.name)
    } else {
        let (name, api_version) = (quote(name), quote(api_version));
        format!(
            "no kind {name} is registered for version {api_version} in scheme \"pkg/api/legacyscheme/scheme.go:30\""
        )
    };
    DecodeError::Unfit { kind: name.into(), version: version.into(), cause }
}
