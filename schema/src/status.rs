//! The API's one error: a Status, with the reasons and message forms that clients match on.

use std::{collections::HashSet, fmt};

use serde::{Deserialize, Serialize};

use crate::{check::FieldError, go::quote};

/// The result of anything that a client asked for.
pub type Result<T, E = ApiError> = std::result::Result<T, E>;

/// Why a request failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Reason {
    /// The request makes no sense.
    BadRequest,
    /// The credentials are wrong.
    Unauthorized,
    /// The user may not do this, or admission refused it.
    Forbidden,
    /// There is no such object or path.
    NotFound,
    /// The resource does not have this verb.
    MethodNotAllowed,
    /// None of the accepted media types can be given.
    NotAcceptable,
    /// The name is taken.
    AlreadyExists,
    /// The object is not as the client expected.
    Conflict,
    /// The revision has been compacted.
    Expired,
    /// The body is too large.
    RequestEntityTooLarge,
    /// The body's media type cannot be read.
    UnsupportedMediaType,
    /// The object breaks its kind's rules.
    Invalid,
    /// The client must slow down.
    TooManyRequests,
    /// The server failed.
    InternalError,
    /// The server cannot serve this for now.
    ServiceUnavailable,
    /// The request did not finish in time.
    Timeout,
    /// The real server gives no reason for this failure.
    Unknown,
}

impl Reason {
    /// The code that goes with the reason.
    pub fn code(self) -> u16 {
        match self {
            Self::BadRequest => 400,
            Self::Unauthorized => 401,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::MethodNotAllowed => 405,
            Self::NotAcceptable => 406,
            Self::AlreadyExists | Self::Conflict => 409,
            Self::Expired => 410,
            Self::RequestEntityTooLarge => 413,
            Self::UnsupportedMediaType => 415,
            Self::Invalid => 422,
            Self::TooManyRequests => 429,
            Self::InternalError | Self::Unknown => 500,
            Self::ServiceUnavailable => 503,
            Self::Timeout => 504,
        }
    }
}

/// What a Status is about.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Details {
    /// The object's name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The object's group.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub group: String,
    /// The object's kind or, more often, its resource.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub kind: String,
    /// The object's uid.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub uid: String,
    /// Each thing that is wrong.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<Cause>,
    /// How long to wait before trying again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after_seconds: Option<u32>,
}

/// One thing that is wrong.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Cause {
    /// Its class, such as `FieldValueRequired`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// What is wrong.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The field at fault.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub field: String,
}

/// The object that an error names.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subject<'a> {
    /// Its group, empty for the core group.
    pub group: &'a str,
    /// Its resource, or for [`ApiError::invalid`] its kind.
    pub kind: &'a str,
    /// Its name, which may be empty.
    pub name: &'a str,
}

impl Subject<'_> {
    /// Details that name the object.
    pub fn details(self) -> Details {
        Details { name: self.name.into(), group: self.group.into(), kind: self.kind.into(), ..Details::default() }
    }

    /// The resource or kind with its group, such as `deployments.apps`.
    pub fn qualified_kind(self) -> String {
        if self.group.is_empty() { self.kind.into() } else { format!("{}.{}", self.kind, self.group) }
    }
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.qualified_kind(), quote(self.name))
    }
}

/// A refused request. It serializes as the Status that a client receives.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct ApiError {
    /// Why it was refused.
    pub reason: Reason,
    /// The Status code.
    pub code: u16,
    /// What a person reads.
    pub message: String,
    /// What it is about.
    pub details: Option<Box<Details>>,
    /// Lets a list go on, inconsistently, after its revision has been compacted.
    pub continue_token: Option<String>,
    /// The reason that another server gave, if it is none of ours.
    pub foreign_reason: Option<Box<str>>,
}

impl ApiError {
    /// An error with no details.
    pub fn new(reason: Reason, message: impl fmt::Display) -> Self {
        Self {
            reason,
            code: reason.code(),
            message: message.to_string(),
            details: None,
            continue_token: None,
            foreign_reason: None,
        }
    }

    /// The error in a Status that another server sent. Its code may be any number.
    pub fn from_status(status: &serde_json::Value) -> Self {
        let reason = Reason::deserialize(&status["reason"]).unwrap_or(Reason::Unknown);
        let foreign_reason = status["reason"].as_str().filter(|text| reason == Reason::Unknown && !text.is_empty());
        Self {
            code: u16::deserialize(&status["code"]).unwrap_or_default(),
            details: Deserialize::deserialize(&status["details"]).unwrap_or_default(),
            foreign_reason: foreign_reason.map(Into::into),
            ..Self::new(reason, status["message"].as_str().unwrap_or_default())
        }
    }

    /// Adds details.
    pub fn with_details(self, details: Details) -> Self {
        Self { details: Some(Box::new(details)), ..self }
    }

    /// Adds a cause.
    pub fn with_cause(mut self, reason: &str, message: impl fmt::Display, field: &str) -> Self {
        let cause = Cause { reason: reason.into(), message: message.to_string(), field: field.into() };
        self.details.get_or_insert_default().causes.push(cause);
        self
    }

    /// Tells the client when to try again.
    pub fn retry_after(mut self, seconds: u32) -> Self {
        self.details.get_or_insert_default().retry_after_seconds = Some(seconds);
        self
    }

    /// A request that makes no sense.
    pub fn bad_request(message: impl fmt::Display) -> Self {
        Self::new(Reason::BadRequest, message)
    }

    /// A failure of the server.
    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(Reason::InternalError, format_args!("Internal error occurred: {cause}")).with_cause("", cause, "")
    }

    /// An object that does not exist.
    pub fn not_found(subject: Subject<'_>) -> Self {
        Self::new(Reason::NotFound, format_args!("{subject} not found")).with_details(subject.details())
    }

    /// A name that is taken.
    pub fn already_exists(subject: Subject<'_>) -> Self {
        Self::new(Reason::AlreadyExists, format_args!("{subject} already exists")).with_details(subject.details())
    }

    /// An object that is not as the client expected.
    pub fn conflict(subject: Subject<'_>, why: impl fmt::Display) -> Self {
        Self::new(Reason::Conflict, format_args!("Operation cannot be fulfilled on {subject}: {why}"))
            .with_details(subject.details())
    }

    /// Something that may not be done.
    pub fn forbidden(subject: Subject<'_>, why: impl fmt::Display) -> Self {
        let message = match subject {
            Subject { kind: "", .. } => format!("forbidden: {why}"),
            Subject { name: "", .. } => format!("{} is forbidden: {why}", subject.qualified_kind()),
            _ => format!("{subject} is forbidden: {why}"),
        };
        Self::new(Reason::Forbidden, message).with_details(subject.details())
    }

    /// An object that breaks its kind's rules.
    pub fn invalid(subject: Subject<'_>, errors: &[FieldError]) -> Self {
        let causes = errors.iter().map(|error| Cause {
            reason: error.problem.reason().into(),
            message: error.message(),
            field: error.field.clone(),
        });
        Self::new(Reason::Invalid, format_args!("{subject} is invalid: {}", aggregate(errors)))
            .with_details(Details { causes: causes.collect(), ..subject.details() })
    }

    /// Fails with [`invalid`](Self::invalid) if there are any errors.
    pub fn unless_valid(subject: Subject<'_>, errors: &[FieldError]) -> Result<()> {
        if errors.is_empty() { Ok(()) } else { Err(Self::invalid(subject, errors)) }
    }
}

/// Several faults in one message: each once, and in brackets if there is more than one.
pub fn aggregate(errors: &[impl fmt::Display]) -> String {
    let mut seen = HashSet::new();
    let messages: Vec<_> =
        errors.iter().map(ToString::to_string).filter(|message| seen.insert(message.clone())).collect();
    if messages.len() == 1 { messages.concat() } else { format!("[{}]", messages.join(", ")) }
}

impl Serialize for ApiError {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut status = serde_json::json!({
            "kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Failure",
            "message": self.message, "code": self.code,
        });
        if let Some(reason) = &self.foreign_reason {
            status["reason"] = serde_json::json!(reason);
        } else if self.reason != Reason::Unknown {
            status["reason"] = serde_json::json!(self.reason);
        }
        if let Some(details) = &self.details {
            status["details"] = serde_json::json!(details);
        }
        if let Some(token) = &self.continue_token {
            status["metadata"]["continue"] = token.as_str().into();
        }
        status.serialize(serializer)
    }
}
