//! The kinds that configure admission: policies, their bindings, and webhooks.

pub mod binding;
mod matching;
pub mod policy;
pub mod webhooks;

use coracle_cel::{CompileError, Environment, Type};
use coracle_schema::{
    Kind, Scope,
    check::{Check, Problem},
    model::Struct,
};

use crate::{Column, Generation, Habits, Resource, Strategy, Table};

const FAILURE_POLICIES: [&str; 2] = ["Fail", "Ignore"];

/// What the four kinds have in common. The columns go between the name and the age.
fn resource(
    (kind, plural, schema): (&'static str, &'static str, &'static Struct),
    generation: Generation,
    columns: impl IntoIterator<Item = Column>,
    strategy: impl Strategy,
) -> Resource {
    Resource {
        categories: vec!["api-extensions".into()],
        generation,
        habits: Habits { update_needs_version: true, ..Habits::default() },
        table: Table::new([Column::name()].into_iter().chain(columns).chain([Column::age()])),
        ..Resource::new(
            Kind::built_in("admissionregistration.k8s.io/v1", kind, schema),
            plural,
            Scope::Cluster,
            strategy,
        )
    }
}

/// Checks that an expression compiles to one of some types.
fn expression(place: &Check<'_>, source: &str, environment: &Environment, wanted: &[Type]) {
    // The real server names the type of null in another way here.
    let name = |ty: &Type| if *ty == Type::Null { "null_type".into() } else { ty.to_string() };
    let names = wanted.iter().map(name).collect::<Vec<_>>().join(" ");
    let names = if wanted.len() == 1 { names } else { format!("one of [{names}]") };
    match environment.compile(source) {
        Ok(program) if wanted.contains(program.result_type()) => {}
        Ok(program) => {
            place.invalid_value(
                source,
                format_args!("must evaluate to {names} but got {}", name(program.result_type())),
            );
        }
        Err(error) => refuse(place, source, &error),
    }
}

fn refuse(place: &Check<'_>, source: &str, error: &CompileError) {
    match error {
        CompileError::Check(_) => place.invalid_value(source, error),
        CompileError::Constant(_) => place.report(place.error(Problem::Internal, error)),
    }
}
