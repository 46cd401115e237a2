//! The one description of an object's structure, shared by built-in kinds and custom resources.
//!
//! Decoding, encoding, protobuf, strategic merge and OpenAPI each walk this model. The built-in
//! types are statics in the [catalogue](crate::catalogue); a custom resource's are built at run time.

use std::{
    borrow::Cow,
    ops::Deref,
    sync::{Arc, LazyLock},
};

use crate::structural::Rules;

/// Text that is either compiled in or owned.
pub type Text = Cow<'static, str>;

/// A part of the model that is either compiled in or shared at run time.
#[derive(Debug)]
pub enum Shared<T: 'static> {
    /// From the catalogue.
    Static(&'static T),
    /// From a custom resource's schema.
    Owned(Arc<T>),
    /// From a constant schema that is compiled when it is first needed.
    Deferred(Arc<LazyLock<Shared<T>, Recipe<T>>>),
}

type Recipe<T> = Box<dyn FnOnce() -> Shared<T> + Send>;

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Static(part) => Self::Static(part),
            Self::Owned(part) => Self::Owned(Arc::clone(part)),
            Self::Deferred(part) => Self::Deferred(Arc::clone(part)),
        }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Static(part) => part,
            Self::Owned(part) => part,
            Self::Deferred(part) => part,
        }
    }
}

/// What may stand at one place in an object.
#[derive(Clone)]
pub struct Schema {
    /// The type of the value.
    pub shape: Shape,
    /// The values that a built-in enumeration documents. Strategies enforce them, not the decoder.
    pub values: &'static [&'static str],
    /// The default that OpenAPI shows, as JSON text. Only custom resources are defaulted from it.
    pub default: Option<Text>,
    /// What else a custom resource's schema says.
    pub rules: Option<Arc<Rules>>,
}

impl Schema {
    /// A schema that only fixes the type.
    pub const fn of(shape: Shape) -> Self {
        Self { shape, values: &[], default: None, rules: None }
    }
}

/// The type of a value.
#[derive(Clone)]
pub enum Shape {
    /// Text.
    String,
    /// True or false.
    Bool,
    /// A 32-bit integer.
    Int32,
    /// A 64-bit integer.
    Int64,
    /// A 64-bit floating point number.
    Float,
    /// Bytes, written as base64.
    Bytes,
    /// A resource quantity, such as `100m`.
    Quantity,
    /// A 32-bit integer or text.
    IntOrString,
    /// An RFC 3339 time in whole seconds.
    Time,
    /// An RFC 3339 time in microseconds.
    MicroTime,
    /// Any JSON, kept as it is. Built-in ones name their type, such as `FieldsV1`, as OpenAPI does.
    Any(Option<&'static str>),
    /// A sequence.
    List(Shared<List>),
    /// Any keys, with values of one schema.
    Map(Shared<Map>),
    /// Known fields.
    Struct(Shared<Struct>),
}

/// A sequence of items of one schema.
pub struct List {
    /// The schema of each item.
    pub item: Schema,
    /// What identifies an item.
    pub identity: ListIdentity,
    /// Whether protobuf carries the items in a message of their own, as it does for a named Go slice.
    pub wrapped: bool,
}

impl List {
    /// A list that is no protobuf message of its own.
    pub const fn new(item: Schema, identity: ListIdentity) -> Self {
        Self { item, identity, wrapped: false }
    }
}

/// What identifies the items of a list: `x-kubernetes-list-type`.
#[derive(Clone, Debug)]
pub enum ListIdentity {
    /// The schema does not say. Such a list is treated as one value.
    Unspecified,
    /// Nothing: the list is one value.
    Atomic,
    /// Each item is its own identity.
    Set,
    /// The values of these fields.
    Keys(Cow<'static, [Text]>),
}

/// A map from any keys to values of one schema.
pub struct Map {
    /// The schema of each value.
    pub value: Schema,
    /// Whether one manager owns the whole map.
    pub atomic: bool,
}

/// An object with known fields.
pub struct Struct {
    /// The OpenAPI name, such as `io.k8s.api.core.v1.Pod`. Empty inside a custom resource.
    pub name: Text,
    /// The fields in the order in which the real server writes them, with inlined structs flattened.
    /// Those of a custom resource are sorted by name.
    pub fields: Cow<'static, [Field]>,
    /// Whether one manager owns the whole struct.
    pub atomic: bool,
    /// The kinds that a built-in struct is registered as. Only a few meta types have several.
    pub kinds: &'static [GroupVersionKind],
    /// The unions that OpenAPI documents. Strategies enforce them, not the decoder.
    pub unions: &'static [Union],
    /// Set on the whole of a custom resource, which has no [`Schema`] around it to hold its rules.
    pub rules: Option<Arc<Rules>>,
}

impl Struct {
    /// A struct that is no built-in kind, and whose fields are owned one by one.
    pub const fn new(name: Text, fields: Cow<'static, [Field]>) -> Self {
        Self { name, fields, atomic: false, kinds: &[], unions: &[], rules: None }
    }

    /// Finds a field by its JSON name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

/// The name under which a built-in struct is a top-level object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupVersionKind {
    /// The API group, which is empty for the core group.
    pub group: &'static str,
    /// The version within the group.
    pub version: &'static str,
    /// The kind.
    pub kind: &'static str,
}

/// Fields of which at most one is set: `x-kubernetes-unions`.
#[derive(Clone, Copy, Debug)]
pub struct Union {
    /// The field that says which member is set.
    pub discriminator: &'static str,
    /// Each member, with the discriminator's value for it.
    pub members: &'static [(&'static str, &'static str)],
}

/// One field of a struct.
#[derive(Clone)]
pub struct Field {
    /// The JSON name.
    pub name: Text,
    /// What the field holds.
    pub schema: Schema,
    /// When the field is written.
    pub presence: Presence,
    /// Whether OpenAPI lists a built-in field as required.
    pub required: bool,
    /// The protobuf field numbers that lead here: more than one for a field of an inlined struct,
    /// and none for a field that protobuf does not carry.
    pub protobuf: &'static [u32],
    /// How a strategic merge patch treats the field.
    pub patch: PatchStrategy,
    /// The Go type without its pointer, such as `[]v1.Container`, which decoding errors name.
    pub go_type: &'static str,
    /// The JSON-less Go struct that the field was inlined from, such as `ProbeHandler`, or empty.
    /// Structs inlined in each other are joined by dots, outermost first.
    pub inlined_from: &'static str,
    /// What OpenAPI says of a built-in field beyond its schema.
    pub marker: Option<Marker>,
}

impl Field {
    /// An optional field that only JSON carries.
    pub const fn new(name: Text, schema: Schema, presence: Presence) -> Self {
        Self {
            name,
            schema,
            presence,
            required: false,
            protobuf: &[],
            patch: PatchStrategy { merge: false, merge_key: None, retain_keys: false, replace: false },
            go_type: "",
            inlined_from: "",
            marker: None,
        }
    }
}

/// A peculiarity of one built-in field in OpenAPI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// Its members are owned one by one, even if its struct is atomic elsewhere.
    Granular,
    /// It is marked as an atomic list, although it is no list.
    AtomicList,
    /// It refers to its type by a `$ref` that no `allOf` surrounds.
    BareReference,
}

/// When a field of a built-in kind is written, which follows from its Go type and tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Dropped when zero or empty, as `hostNetwork: false` is: a plain value with `omitempty` or `omitzero`.
    UnlessZero,
    /// Dropped only when unset, so `automountServiceAccountToken: false` stays: a pointer with `omitempty`.
    IfSet,
    /// Written even when zero: a plain value without `omitempty`, or a struct, on which that tag does nothing.
    Always,
    /// Written as `null` when unset: a pointer without `omitempty`.
    OrNull,
}

/// How a strategic merge patch treats a field.
#[derive(Clone, Copy, Debug, Default)]
pub struct PatchStrategy {
    /// Whether a list is merged, and not replaced.
    pub merge: bool,
    /// The field that identifies the items of a merged list of objects.
    pub merge_key: Option<&'static str>,
    /// Whether clients send `$retainKeys` for the field.
    pub retain_keys: bool,
    /// Whether an object is replaced, and not merged.
    pub replace: bool,
}
