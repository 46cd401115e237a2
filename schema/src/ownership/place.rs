//! What a schema says about ownership: which values have parts that are owned one by one, and what names each part.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::{
    set::FieldSet,
    step::{By, Step},
};
use crate::{
    catalogue::meta_v1::OBJECT_META,
    go::quote,
    model::{ListIdentity, Marker, Schema, Shape, Shared, Text},
    structural::{self, Rules},
};

static ANYTHING: Schema = Schema::of(Shape::Any(None));
static TEXT: Schema = Schema::of(Shape::String);
static METADATA: Schema = Schema::of(Shape::Struct(Shared::Static(&OBJECT_META)));

/// One place in an object.
#[derive(Clone, Copy)]
pub(super) struct Place<'s> {
    pub schema: &'s Schema,
    /// Whether its parent's schema names it, as a struct's does and a map's or a list's does not.
    pub is_declared: bool,
    /// It or something around it preserves unknown fields.
    is_open: bool,
    /// It has `apiVersion`, `kind` and `metadata`, whatever its schema says.
    is_resource: bool,
    /// Its parent has its members owned one by one, although its struct is atomic elsewhere.
    is_granular: bool,
}

/// The parts of a value that are owned one by one.
pub(super) enum Parts<'v> {
    /// There are none: the value is a scalar, or atomic.
    Whole,
    Members(&'v Map<String, Value>),
    Items(&'v [Value]),
}

/// Why an item of a set or keyed list has no identity.
pub(super) type Nameless = String;

impl<'s> Place<'s> {
    /// A whole object, given what [`structural::root`] makes of its kind.
    pub fn root(schema: &'s Schema) -> Self {
        Self { is_resource: true, ..Self::new(schema, true, false) }
    }

    fn new(schema: &'s Schema, is_declared: bool, is_open: bool) -> Self {
        let rules = Rules::of(schema);
        let is_open = is_open || rules.preserves_unknown;
        Self { schema, is_declared, is_open, is_resource: rules.embedded, is_granular: false }
    }

    /// The place of a member, unless the schema has none for it.
    pub fn member(self, name: &str) -> Option<Self> {
        match (&self.schema.shape, name) {
            (_, "apiVersion" | "kind") if self.is_resource => Some(Self::new(&TEXT, true, false)),
            (_, "metadata") if self.is_resource => Some(Self::new(&METADATA, true, false)),
            (Shape::Struct(Shared::Static(owner)), _) if !owner.fields.is_empty() => owner.field(name).map(|field| {
                Self { is_granular: field.marker == Some(Marker::Granular), ..Self::new(&field.schema, true, false) }
            }),
            (Shape::Map(map), _) => Some(Self::new(&map.value, false, self.is_open)),
            (Shape::Struct(owner), _) => match structural::member(self.schema, name) {
                Some(schema) => Some(Self::new(schema, true, self.is_open)),
                None => {
                    let is_free = self.is_open || owner.fields.is_empty() && !self.is_resource;
                    Rules::of(self.schema).allows_others.unwrap_or(is_free).then(Self::anything)
                }
            },
            _ => Some(Self::anything()),
        }
    }

    /// The place of a list's items.
    pub fn item(self) -> Self {
        match &self.schema.shape {
            Shape::List(list) => Self::new(&list.item, false, self.is_open),
            _ => Self::anything(),
        }
    }

    /// The place that a step leads to.
    pub fn after(self, step: &Step<'_>) -> Self {
        if step.by == By::Name { self.member(&step.text).unwrap_or_else(Self::anything) } else { self.item() }
    }

    fn anything() -> Self {
        Self::new(&ANYTHING, false, true)
    }

    /// Whether an object or list here has one owner for all of it.
    pub fn is_atomic(self) -> bool {
        match &self.schema.shape {
            Shape::Struct(owner) => owner.atomic && !self.is_granular,
            Shape::Map(map) => map.atomic,
            Shape::List(list) => matches!(list.identity, ListIdentity::Unspecified | ListIdentity::Atomic),
            Shape::Any(name) => *name == Some("RawExtension"),
            _ => false,
        }
    }

    pub fn parts(self, value: &Value) -> Parts<'_> {
        match (&self.schema.shape, value) {
            _ if self.is_atomic() => Parts::Whole,
            (Shape::Struct(_) | Shape::Map(_) | Shape::Any(_), Value::Object(members)) => Parts::Members(members),
            (Shape::List(_), Value::Array(items)) => Parts::Items(items),
            _ => Parts::Whole,
        }
    }

    /// A value's parts, sorted by their steps. Only a list can have one step twice.
    pub fn sorted_parts(self, value: &Value) -> Result<Vec<(Step<'_>, &Value)>, Nameless> {
        let mut parts = match self.parts(value) {
            Parts::Whole => Vec::new(),
            Parts::Members(members) => members.iter().map(|(name, member)| (Step::name(name), member)).collect(),
            Parts::Items(items) => {
                items.iter().map(|item| Ok((self.step_to(item)?, item))).collect::<Result<_, Nameless>>()?
            }
        };
        parts.sort_by(|(one, _), (other, _)| one.cmp(other));
        Ok(parts)
    }

    /// What identifies an item of the set or keyed list here.
    pub fn step_to(self, item: &Value) -> Result<Step<'static>, Nameless> {
        if let Shape::List(list) = &self.schema.shape
            && let ListIdentity::Keys(names) = &list.identity
        {
            return self.step_by_keys(item, names);
        }
        match item {
            Value::Object(_) => Err("associative list without keys has an element that's a map type".into()),
            Value::Array(_) => Err("not supported: associative list with lists as elements".into()),
            Value::Null => Err("associative list without keys has an element that's an explicit null".into()),
            scalar => Ok(Step::value(scalar)),
        }
    }

    fn step_by_keys(self, item: &Value, names: &[Text]) -> Result<Step<'static>, Nameless> {
        let members = item.as_object().ok_or(match item {
            Value::Null => "associative list with keys may not have a null element",
            _ => "associative list with keys may not have non-map elements",
        })?;
        let default = |name| serde_json::from_str(self.item().member(name)?.schema.default.as_deref()?).ok();
        let key = |name| members.get(name).map(Cow::Borrowed).or_else(|| default(name).map(Cow::Owned));
        let mut keys = names.iter().filter_map(|name| Some((&**name, key(name)?))).peekable();
        if keys.peek().is_none() {
            let names = Vec::from_iter(names.iter().map(|name| quote(name).to_string())).join(" ");
            return Err(format!(
                "associative list with keys has an element that omits all key fields [{names}] \
                 (and doesn't have default values for any key fields)"
            ));
        }
        Ok(Step::keys(keys))
    }

    /// Gives whoever owns a part of something atomic the whole of it, as is needed once a definition has made it
    /// atomic. Tells whether the set changed.
    pub fn round_up(self, set: &mut FieldSet<'_>) -> bool {
        if self.is_atomic() && !set.below().is_empty() && !matches!(self.schema.shape, Shape::Any(_)) {
            *set = FieldSet::MEMBER;
            return true;
        }
        let mut has_changed = false;
        set.edit(|step, set| has_changed |= !set.below().is_empty() && self.after(step).round_up(set));
        has_changed
    }
}
