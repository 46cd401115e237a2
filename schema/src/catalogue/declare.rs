//! The vocabulary of the generated files, in which a field takes one line.

use std::{borrow::Cow, mem};

use crate::model::{Field, GroupVersionKind, Marker, Presence, Schema, Shape, Shared, Union};
pub(super) use crate::model::{ListIdentity::*, Marker::*, Struct};

pub(super) const STRING: Schema = Schema::of(Shape::String);
pub(super) const BOOL: Schema = Schema::of(Shape::Bool);
pub(super) const INT32: Schema = Schema::of(Shape::Int32);
pub(super) const INT64: Schema = Schema::of(Shape::Int64);
pub(super) const FLOAT: Schema = Schema::of(Shape::Float);
pub(super) const BYTES: Schema = Schema::of(Shape::Bytes);
pub(super) const QUANTITY: Schema = Schema::of(Shape::Quantity);
pub(super) const INT_OR_STRING: Schema = Schema::of(Shape::IntOrString);
pub(super) const TIME: Schema = Schema::of(Shape::Time);
pub(super) const MICRO_TIME: Schema = Schema::of(Shape::MicroTime);

pub(super) const fn any(name: &'static str) -> Schema {
    Schema::of(Shape::Any(Some(name)))
}

pub(super) const fn of(fields: &'static Struct) -> Schema {
    Schema::of(Shape::Struct(Shared::Static(fields)))
}

// What follows are macros because a `const fn` cannot give its argument a static's life.

macro_rules! structure {
    ($name:literal, $fields:expr) => {{
        static FIELDS: &[$crate::model::Field] = &$fields;
        Struct::new(std::borrow::Cow::Borrowed($name), std::borrow::Cow::Borrowed(FIELDS))
    }};
}

macro_rules! shared {
    ($shape:ident { $($members:tt)* }) => {{
        use $crate::model::{self, Schema, Shape, Shared};
        static PART: model::$shape = model::$shape { $($members)* };
        Schema::of(Shape::$shape(Shared::Static(&PART)))
    }};
}

macro_rules! list {
    ($item:expr, $identity:expr) => {
        shared!(List { item: $item, identity: $identity, wrapped: false })
    };
    ($item:expr, $identity:expr, wrapped) => {
        shared!(List { item: $item, identity: $identity, wrapped: true })
    };
}

macro_rules! keys {
    ($($key:literal),+) => {
        Keys(std::borrow::Cow::Borrowed(&[$(std::borrow::Cow::Borrowed($key)),+]))
    };
}

macro_rules! map {
    ($value:expr) => {
        shared!(Map { value: $value, atomic: false })
    };
    ($value:expr, atomic) => {
        shared!(Map { value: $value, atomic: true })
    };
}

impl Schema {
    pub(super) const fn one_of(mut self, values: &'static [&'static str]) -> Self {
        self.values = values;
        self
    }

    /// Sets the default, given as JSON text.
    pub(super) const fn or(mut self, default: &'static str) -> Self {
        // A plain assignment would drop the old value, which a `const fn` may not do.
        mem::forget(self.default.replace(Cow::Borrowed(default)));
        self
    }

    /// Makes the zero value the default.
    pub(super) const fn or_zero(self) -> Self {
        let zero = match self.shape {
            Shape::String => "\"\"",
            Shape::Bool => "false",
            Shape::Int32 | Shape::Int64 => "0",
            _ => "{}",
        };
        self.or(zero)
    }
}

macro_rules! field_constructors {
    ($($constructor:ident => $presence:ident),+) => {$(
        pub(super) const fn $constructor(
            name: &'static str,
            protobuf: &'static [u32],
            schema: Schema,
            go_type: &'static str,
        ) -> Field {
            let mut field = Field::new(Cow::Borrowed(name), schema, Presence::$presence);
            field.protobuf = protobuf;
            field.go_type = go_type;
            field
        }
    )+};
}

field_constructors!(unless_zero => UnlessZero, if_set => IfSet, always => Always, or_null => OrNull);

impl Field {
    pub(super) const fn required(mut self) -> Self {
        self.required = true;
        self
    }

    pub(super) const fn inlined(mut self, from: &'static str) -> Self {
        self.inlined_from = from;
        self
    }

    pub(super) const fn marked(mut self, marker: Marker) -> Self {
        self.marker = Some(marker);
        self
    }

    pub(super) const fn merge(mut self) -> Self {
        self.patch.merge = true;
        self
    }

    pub(super) const fn merge_key(mut self, key: &'static str) -> Self {
        self.patch.merge_key = Some(key);
        self
    }

    pub(super) const fn retain_keys(mut self) -> Self {
        self.patch.retain_keys = true;
        self
    }

    pub(super) const fn replace(mut self) -> Self {
        self.patch.replace = true;
        self
    }
}

impl Struct {
    pub(super) const fn atomic(mut self) -> Self {
        self.atomic = true;
        self
    }

    pub(super) const fn kinds(mut self, kinds: &'static [GroupVersionKind]) -> Self {
        self.kinds = kinds;
        self
    }

    pub(super) const fn unions(mut self, unions: &'static [Union]) -> Self {
        self.unions = unions;
        self
    }
}

pub(super) const fn kind(group: &'static str, version: &'static str, kind: &'static str) -> GroupVersionKind {
    GroupVersionKind { group, version, kind }
}

pub(super) const fn union(discriminator: &'static str, members: &'static [(&'static str, &'static str)]) -> Union {
    Union { discriminator, members }
}
