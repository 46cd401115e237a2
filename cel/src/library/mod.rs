//! The functions that expressions may call. Each module is a table of signatures, costs and bodies.

/// A table with a row for each overload: `"SIGNATURE", COST, ARGUMENTS => RESULT;`. See [`signature`] for the first.
macro_rules! functions {
    ($($signature:literal, $cost:expr, $arguments:pat => $result:expr;)*) => {
        pub(super) const FUNCTIONS: &[super::Row] = {
            #[allow(unused_imports, reason = "no table needs all of them")]
            use crate::{Value::*, cost::Cost::*};
            &[$(($signature, $cost, |arguments| match arguments {
                $arguments => Some(super::IntoOutcome::into_outcome($result)),
                _ => None,
            })),*]
        };
    };
}

pub(crate) mod authorizer;
mod conversions;
pub(crate) mod format;
mod lists;
pub(crate) mod named_formats;
mod net;
mod operators;
mod optional;
pub(crate) mod quantity;
mod semver;
mod signature;
mod strings;
mod time;
pub(crate) mod url;

use std::{collections::HashMap, sync::LazyLock};

use crate::{EvalError, Type, Value, cost::Cost, value::Outcome};

/// Runs a function, unless its arguments are of other types.
type Run = for<'a> fn(&[Value<'a>]) -> Option<Outcome<'a>>;
type Row = (&'static str, Cost, Run);

/// One meaning of a function's name.
pub(crate) struct Overload {
    pub is_method: bool,
    /// With a method's receiver first. `A` and `B` are the unknown types 0 and 1.
    pub parameters: Vec<Type>,
    pub result: Type,
    pub cost: Cost,
    pub run: Run,
}

const TABLES: [&[Row]; 12] = [
    operators::FUNCTIONS,
    conversions::FUNCTIONS,
    strings::FUNCTIONS,
    lists::FUNCTIONS,
    optional::FUNCTIONS,
    time::FUNCTIONS,
    net::FUNCTIONS,
    url::FUNCTIONS,
    quantity::FUNCTIONS,
    semver::FUNCTIONS,
    named_formats::FUNCTIONS,
    authorizer::FUNCTIONS,
];

fn rows() -> impl Iterator<Item = Row> {
    let built_in = operators::BUILT_IN.map(|signature| -> Row { (signature, Cost::Unit, |_| None) });
    TABLES.into_iter().flatten().copied().chain(built_in)
}

/// The overloads of a function. There are none if there is no such function.
pub(crate) fn overloads(function: &str) -> &'static [Overload] {
    static BY_NAME: LazyLock<HashMap<&str, Vec<Overload>>> = LazyLock::new(|| {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (name, overload) in rows().flat_map(signature::expand) {
            by_name.entry(name).or_default().push(overload);
        }
        by_name
    });
    BY_NAME.get(function).map_or(&[], Vec::as_slice)
}

/// What the body of a function may give.
trait IntoOutcome<'a> {
    fn into_outcome(self) -> Outcome<'a>;
}

impl<'a> IntoOutcome<'a> for Value<'a> {
    fn into_outcome(self) -> Outcome<'a> {
        Ok(self)
    }
}

impl<'a> IntoOutcome<'a> for bool {
    fn into_outcome(self) -> Outcome<'a> {
        Ok(self.into())
    }
}

impl<'a> IntoOutcome<'a> for String {
    fn into_outcome(self) -> Outcome<'a> {
        Ok(Value::text(self))
    }
}

impl<'a, T: IntoOutcome<'a>, E: Into<EvalError>> IntoOutcome<'a> for Result<T, E> {
    fn into_outcome(self) -> Outcome<'a> {
        self.map_err(Into::into)?.into_outcome()
    }
}

impl From<&str> for EvalError {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}

impl From<String> for EvalError {
    fn from(message: String) -> Self {
        Self::Failed(message)
    }
}
