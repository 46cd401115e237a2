//! The static types of expressions.

use std::{collections::BTreeMap, fmt, sync::Arc};

/// The type of an expression.
#[derive(Clone, PartialEq)]
pub enum Type {
    /// Any type, which is known only at run time.
    Dyn,
    /// The type of an expression that is already reported as wrong.
    Error,
    /// The type of `null`.
    Null,
    /// True or false.
    Bool,
    /// A signed 64-bit integer.
    Int,
    /// An unsigned 64-bit integer.
    Uint,
    /// A 64-bit floating point number.
    Double,
    /// Text.
    String,
    /// Bytes.
    Bytes,
    /// A span of time.
    Duration,
    /// A point in time.
    Timestamp,
    /// A type of one of the libraries, such as `kubernetes.Quantity`.
    Opaque(&'static str),
    /// The type of a type.
    Meta(Arc<Type>),
    /// A value that may be absent.
    Optional(Arc<Type>),
    /// A sequence.
    List(Arc<Type>),
    /// Keys and values.
    Map(Arc<Type>, Arc<Type>),
    /// Known fields.
    Object(Arc<Object>),
    /// A type that the checker has yet to infer.
    Unknown(usize),
}

/// An object's type. Two with the same fields are still two types.
pub struct Object {
    name: String,
    pub(crate) fields: BTreeMap<String, Type>,
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Type {
    /// The type of `authorizer`.
    pub const AUTHORIZER: Self = Self::Opaque("kubernetes.authorization.Authorizer");
    /// The type of `authorizer.requestResource`.
    pub const RESOURCE_CHECK: Self = Self::Opaque("kubernetes.authorization.ResourceCheck");

    /// A list of this type.
    pub fn list(self) -> Self {
        Self::List(self.into())
    }

    /// A map from text to this type.
    pub fn by_name(self) -> Self {
        Self::Map(Self::String.into(), self.into())
    }

    /// A new type of object.
    pub fn object(name: impl Into<String>, fields: impl IntoIterator<Item = (impl Into<String>, Self)>) -> Self {
        let fields = fields.into_iter().map(|(name, ty)| (name.into(), ty)).collect();
        Self::Object(Object { name: name.into(), fields }.into())
    }

    pub(crate) fn optional(self) -> Self {
        Self::Optional(self.into())
    }

    /// The types that this one is made of.
    pub(crate) fn parameters(&self) -> impl Iterator<Item = &Self> {
        let (first, second) = match self {
            Self::Meta(only) | Self::Optional(only) | Self::List(only) => (Some(&**only), None),
            Self::Map(key, value) => (Some(&**key), Some(&**value)),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }

    /// The same kind of type, made of others.
    pub(crate) fn map_parameters(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Meta(only) => Self::Meta(change(only).into()),
            Self::Optional(only) => change(only).optional(),
            Self::List(item) => change(item).list(),
            Self::Map(key, value) => Self::Map(change(key).into(), change(value).into()),
            other => other.clone(),
        }
    }

    /// The type as a variable keeps it: only scalars, lists and maps stay known.
    pub(crate) fn without_objects(&self) -> Self {
        match self {
            Self::Object(_) | Self::Opaque(_) | Self::Optional(_) | Self::Meta(_) => Self::Dyn,
            other => other.map_parameters(Self::without_objects),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dyn | Self::Unknown(_) => "dyn",
            Self::Error => "!error!",
            Self::Null => "null",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Uint => "uint",
            Self::Double => "double",
            Self::String => "string",
            Self::Bytes => "bytes",
            Self::Duration => "duration",
            Self::Timestamp => "timestamp",
            Self::Opaque(name) => name,
            Self::Object(object) => &object.name,
            Self::Meta(of) => return write!(f, "type({of})"),
            Self::Optional(of) => return write!(f, "optional_type({of})"),
            Self::List(item) => return write!(f, "list({item})"),
            Self::Map(key, value) => return write!(f, "map({key}, {value})"),
        })
    }
}
