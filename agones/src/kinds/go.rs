//! The words in which a kind says how Agones holds it in Go, which decides what becomes of zero values.

use coracle_schema::{
    catalogue::meta_v1::OBJECT_META,
    model::{Field, List, ListIdentity, Map, Presence, Schema, Shape, Shared, Struct},
};

/// Fields of one type and presence.
pub(super) type Fields = (Presence, &'static [&'static str], Shape);

pub(super) fn structure<const N: usize>(name: &'static str, groups: [Fields; N]) -> Shape {
    let fields = groups.into_iter().flat_map(|(presence, names, shape)| {
        // The schema has checked the types by the time that an error is shown, so only a range is left to name.
        let go_type = if matches!(shape, Shape::Int32) { "int32" } else { "int64" };
        names.iter().map(move |&name| Field { go_type, ..Field::new(name.into(), Schema::of(shape.clone()), presence) })
    });
    Shape::Struct(Shared::Owned(Struct::new(name.into(), fields.collect()).into()))
}

/// A whole object. Its status is the server's to write, so it is passed through.
pub(super) fn with_spec(name: &'static str, spec: Shape) -> Shape {
    structure(
        name,
        [
            (Presence::UnlessZero, &["kind", "apiVersion"], Shape::String),
            (Presence::Always, &["metadata"], built_in(&OBJECT_META)),
            (Presence::Always, &["spec"], spec),
            (Presence::IfSet, &["status"], Shape::Any(None)),
        ],
    )
}

pub(super) fn built_in(fields: &'static Struct) -> Shape {
    Shape::Struct(Shared::Static(fields))
}

pub(super) fn list(item: Shape) -> Shape {
    Shape::List(Shared::Owned(List::new(Schema::of(item), ListIdentity::Unspecified).into()))
}

pub(super) fn map(value: Shape) -> Shape {
    Shape::Map(Shared::Owned(Map { value: Schema::of(value), atomic: false }.into()))
}
