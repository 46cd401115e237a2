//! The values of expressions. Lists, maps and text borrow from the JSON that they come from.

mod collections;
mod compare;
mod read;

use std::{net::IpAddr, ops::Deref, rc::Rc};

use chrono::{DateTime, FixedOffset};
pub(crate) use collections::{Key, List, Map};
use coracle_schema::structural::Pattern;
use ipnet::IpNet;

use crate::{
    EvalError,
    library::{authorizer::Inquiry, named_formats::NamedFormat, quantity::Amount, url::Url},
};

pub(crate) type Outcome<'a> = Result<Value<'a>, EvalError>;

/// The value of an expression.
#[derive(Clone)]
pub enum Value<'a> {
    /// `null`.
    Null,
    /// True or false.
    Bool(bool),
    /// A signed integer.
    Int(i64),
    /// An unsigned integer.
    Uint(u64),
    /// A floating point number.
    Double(f64),
    /// Text.
    String(Text<'a>),
    /// Text that is compiled as a regular expression.
    Pattern(&'a Pattern),
    /// Bytes.
    Bytes(Rc<[u8]>),
    /// Nanoseconds.
    Duration(i64),
    /// A point in time.
    Timestamp(DateTime<FixedOffset>),
    /// A type, by its name.
    Type(&'static str),
    /// A value or none.
    Optional(Option<Rc<Value<'a>>>),
    /// A sequence.
    List(List<'a>),
    /// A map or an object.
    Map(Map<'a>),
    /// An address.
    Ip(IpAddr),
    /// An address with a prefix length.
    Cidr(IpNet),
    /// An amount of a resource.
    Quantity(Rc<Amount>),
    /// A semantic version.
    Semver(Rc<semver::Version>),
    /// A URL.
    Url(Rc<Url>),
    /// One of the formats of `format.named`.
    Format(&'static NamedFormat),
    /// A question for the authorizer at any stage, or its answer.
    Inquiry(Rc<Inquiry<'a>>),
}

/// Text that is borrowed from JSON or from the expression, or else computed.
#[derive(Clone)]
pub enum Text<'a> {
    Borrowed(&'a str),
    Computed(Rc<str>),
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Computed(text) => text,
        }
    }
}

impl<'a> Value<'a> {
    /// Whether this is `true`.
    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    /// The text, if this is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub(crate) fn text(text: impl Into<Rc<str>>) -> Self {
        Self::String(Text::Computed(text.into()))
    }

    pub(crate) fn borrowed(text: &'a str) -> Self {
        Self::String(Text::Borrowed(text))
    }

    pub(crate) fn optional(value: Option<Self>) -> Self {
        Self::Optional(value.map(Rc::new))
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(List::built(items.into_iter().collect()))
    }

    pub(crate) fn count(count: usize) -> Self {
        Self::Int(count.try_into().unwrap_or(i64::MAX))
    }

    /// The size that costs are reckoned by: characters, bytes or members, and otherwise one.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::String(text) => text.chars().count(),
            Self::Pattern(pattern) => pattern.as_str().chars().count(),
            Self::Bytes(bytes) => bytes.len(),
            Self::List(list) => list.len(),
            Self::Map(map) => map.len(),
            Self::Optional(Some(value)) => value.size(),
            Self::Ip(IpAddr::V4(_)) => 4,
            Self::Ip(IpAddr::V6(_)) => 16,
            Self::Cidr(network) => network.prefix_len().div_ceil(8).into(),
            _ => 1,
        }
    }

    /// The name of the value's type.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::String(_) | Self::Pattern(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::Type(_) => "type",
            Self::Optional(_) => "optional_type",
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Ip(_) => "net.IP",
            Self::Cidr(_) => "net.CIDR",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Semver(_) => "kubernetes.Semver",
            Self::Url(_) => "kubernetes.URL",
            Self::Format(_) => "kubernetes.NamedFormat",
            Self::Inquiry(_) => "kubernetes.authorization.Authorizer",
        }
    }

    /// How much there is to walk in the value. Sharing lets a cheap expression make a vast one.
    pub(crate) fn bulk(&self) -> Bulk {
        let flat = |parts: usize| Bulk { parts: 1 + parts as u64, depth: 0 };
        match self {
            Self::String(text) => flat(text.len() / 16),
            Self::Bytes(bytes) => flat(bytes.len() / 16),
            Self::Optional(Some(value)) => Bulk::around([&**value]),
            Self::List(List::Built(list)) => list.bulk,
            Self::Map(Map::Built(map)) => map.bulk,
            Self::List(list) => flat(list.len()),
            Self::Map(map) => flat(map.len()),
            _ => flat(0),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Bulk {
    pub parts: u64,
    pub depth: usize,
}

impl Bulk {
    /// The bulk of what holds these values.
    fn around<'a: 'b, 'b>(values: impl IntoIterator<Item = &'b Value<'a>>) -> Self {
        values.into_iter().map(Value::bulk).fold(Self { parts: 1, depth: 1 }, |whole, part| Self {
            parts: whole.parts.saturating_add(part.parts),
            depth: whole.depth.max(part.depth + 1),
        })
    }
}

impl From<bool> for Value<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}
