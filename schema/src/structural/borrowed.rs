//! Built-in types as parts of a custom resource, such as a Pod template.

use std::{collections::HashMap, sync::Arc};

use super::{Rules, compile::sorted_struct};
use crate::model::{Field, List, ListIdentity, Map, Schema, Shape, Shared, Struct, Text};

/// The structs that have been converted, so that each is held once however often it is used.
#[derive(Default)]
pub(super) struct Borrowed(HashMap<Text, Schema>);

impl Borrowed {
    pub(super) fn object(&mut self, owner: &Struct) -> Schema {
        if let Some(known) = self.0.get(&owner.name) {
            return known.clone();
        }
        // A structural schema cannot contain itself, so such a place takes anything.
        let anything = Rules { preserves_unknown: true, ..Rules::default() };
        self.0.insert(owner.name.clone(), with(Shape::Any(None), anything));

        let fields = owner.fields.iter().map(|field| (field.name.clone(), self.field(field)));
        let shape = Shape::Struct(Shared::Owned(sorted_struct(fields, owner.atomic).into()));
        let required = owner.fields.iter().filter(|field| field.required).map(|field| field.name.to_string()).collect();
        let schema = with(shape, Rules { required, ..ownership(owner.atomic) });
        self.0.insert(owner.name.clone(), schema.clone());
        schema
    }

    fn field(&mut self, field: &Field) -> Schema {
        match &*field.name {
            // Go clients before 1.34 send it as `null`.
            "creationTimestamp" => with(Shape::String, Rules { nullable: true, ..format("date-time") }),
            _ => self.schema(&field.schema),
        }
    }

    fn schema(&mut self, schema: &Schema) -> Schema {
        match &schema.shape {
            Shape::String if !schema.values.is_empty() => {
                let allowed = schema.values.iter().map(|&value| value.into()).collect();
                with(Shape::String, Rules { allowed, ..Rules::default() })
            }
            Shape::String | Shape::Quantity => Schema::of(Shape::String),
            Shape::Bool => Schema::of(Shape::Bool),
            Shape::Int32 => with(Shape::Int64, format("int32")),
            Shape::Int64 => with(Shape::Int64, format("int64")),
            Shape::Float => with(Shape::Float, format("double")),
            Shape::Bytes => with(Shape::String, format("byte")),
            Shape::IntOrString => with(Shape::IntOrString, format("int-or-string")),
            Shape::Time | Shape::MicroTime => with(Shape::String, format("date-time")),
            Shape::Any(_) => Schema::of(Shape::Struct(Shared::Owned(sorted_struct([], false).into()))),
            Shape::List(list) => {
                let list = List::new(self.schema(&list.item), ListIdentity::Unspecified);
                Schema::of(Shape::List(Shared::Owned(list.into())))
            }
            Shape::Map(map) => {
                let shape =
                    Shape::Map(Shared::Owned(Map { value: self.schema(&map.value), atomic: map.atomic }.into()));
                with(shape, ownership(map.atomic))
            }
            Shape::Struct(owner) => self.object(owner),
        }
    }
}

fn format(name: &str) -> Rules {
    Rules { format: Some(name.to_owned().into()), ..Rules::default() }
}

fn ownership(atomic: bool) -> Rules {
    Rules { map_type: atomic.then(|| "atomic".into()), ..Rules::default() }
}

fn with(shape: Shape, rules: Rules) -> Schema {
    Schema { rules: Some(Arc::new(rules)), ..Schema::of(shape) }
}
