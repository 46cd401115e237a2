//! The checks that look at one value and not into it: its type, its enumeration, and the rules for text and numbers.

use std::{cmp::Ordering, fmt::Display};

use serde_json::{Number, Value};

use super::{
    Rules, type_name,
    validate::{Outcome, Pass},
};
use crate::{
    check::{Check, Problem},
    go::{self, quote},
    model::{Schema, Shape},
};

impl Pass {
    pub(super) fn type_of(self, place: &Check<'_>, schema: &Schema) -> Outcome {
        let rules = Rules::of(schema);
        let either = matches!(schema.shape, Shape::IntOrString);
        let wanted = if either { "integer,string" } else { type_name(schema).unwrap_or_default() };
        let format = rules.format.as_ref().filter(|format| format.is_checked());
        let (found, found_format) = json_type(place);
        let fits = match place.value() {
            Value::Null => wanted.is_empty() || rules.nullable,
            _ if wanted == found || wanted.is_empty() && format.is_none() => true,
            Value::Number(number) => wanted == "number" || wanted.starts_with("integer") && is_integer(number),
            Value::String(_) if either => true,
            // The real server lets a list pass for text with a format, and the reverse.
            Value::String(_) | Value::Array(_) => {
                format.is_some() && !either && !matches!(wanted, "number" | "integer")
            }
            _ => false,
        };
        self.fault_if(!fits, || match format {
            Some(format) if !matches!(found, "null" | "string" | "array") => {
                wrong_type(place, format.name(), found_format)
            }
            _ => wrong_type(place, wanted, found),
        })
    }

    pub(super) fn enumeration(self, place: &Check<'_>, rules: &Rules) -> Outcome {
        let is_listed = || !place.is_null() && rules.allowed.contains(place);
        self.fault_if(!rules.allowed.is_empty() && !is_listed(), || {
            let quoted =
                |value: &Value| quote(&value.as_str().map_or_else(|| value.to_string(), Into::into)).to_string();
            let allowed: Vec<_> = rules.allowed.iter().map(quoted).collect();
            let detail = format_args!("supported values: {}", allowed.join(", "));
            place.report(place.error(Problem::NotSupported, detail).showing(place));
        })
    }

    pub(super) fn text(self, place: &Check<'_>, text: &str, rules: &Rules) -> Outcome {
        let length = || text.chars().count() as i64;
        let mut outcome = if let Some(max) = rules.max_length.filter(|max| length() > *max) {
            self.fault_if(true, || match max.try_into() {
                Ok(max) => place.too_long(max),
                Err(_) => place.report(place.error(Problem::TooLong, "value is too long")),
            })
        } else if let Some(min) = rules.min_length.filter(|min| length() < *min) {
            self.should(place, format_args!("be at least {min} chars long"))
        } else if let Some(pattern) = rules.pattern.as_ref().filter(|pattern| !pattern.is_match(text)) {
            self.should(place, format_args!("match '{}'", pattern.as_str()))
        } else {
            Outcome::default()
        };
        if let Some(format) = &rules.format {
            outcome += self.fault_if(!format.accepts(text), || wrong_type(place, format.name(), text));
        }
        outcome
    }

    pub(super) fn number(self, place: &Check<'_>, number: &Number, rules: &Rules) -> Outcome {
        let mut outcome = Outcome::default();
        if let Some(factor) = rules.multiple_of.as_ref().map(|factor| Operands::of(number, factor)) {
            outcome += self.multiple(place, factor);
        }
        for (bound, exclusive, inside, side) in [
            (&rules.minimum, rules.exclusive_minimum, Ordering::Greater, "greater"),
            (&rules.maximum, rules.exclusive_maximum, Ordering::Less, "less"),
        ] {
            let Some(operands) = bound.as_ref().map(|bound| Operands::of(number, bound)) else { continue };
            let order = operands.order();
            if order != inside && (exclusive || order.is_ne()) {
                let or_equal = if exclusive { "" } else { " or equal to" };
                outcome += self.should(place, format_args!("be {side} than{or_equal} {operands}"));
            }
        }
        outcome
    }

    fn multiple(self, place: &Check<'_>, operands: Operands) -> Outcome {
        let divides = match operands {
            Operands::Integers(number, factor) => (factor > 0).then(|| number % factor == 0),
            Operands::Floats(number, factor) => {
                // The two quotients round differently, and so decide differently.
                (factor > 0.0)
                    .then(|| is_nearly_whole(if factor < 1.0 { 1.0 / factor * number } else { number / factor }))
            }
        };
        match divides {
            Some(true) => Outcome::default(),
            Some(false) => self.should(place, format_args!("be a multiple of {operands}")),
            None => self.fault_if(true, || {
                let detail = format_args!("factor MultipleOf declared for {place} must be positive: {operands}");
                place.invalid_shown_as(operands, detail);
            }),
        }
    }

    fn should(self, place: &Check<'_>, rule: impl Display) -> Outcome {
        self.fault_if(true, || place.invalid(format_args!("{place} in body should {rule}")))
    }
}

/// A number and the schema's number. The real server cuts the latter to an integer if the former is one.
#[derive(Clone, Copy)]
enum Operands {
    Integers(i64, i64),
    Floats(f64, f64),
}

impl Operands {
    fn of(number: &Number, operand: &Number) -> Self {
        let operand = operand.as_f64().unwrap_or_default();
        match number.as_i64() {
            Some(whole) => Self::Integers(whole, operand as i64),
            None => Self::Floats(number.as_f64().unwrap_or_default(), operand),
        }
    }

    fn order(self) -> Ordering {
        match self {
            Self::Integers(number, operand) => number.cmp(&operand),
            Self::Floats(number, operand) => number.total_cmp(&operand),
        }
    }
}

/// The schema's number.
impl Display for Operands {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Integers(_, operand) => operand.fmt(f),
            Self::Floats(_, operand) => go::float(operand).fmt(f),
        }
    }
}

fn wrong_type(place: &Check<'_>, wanted: &str, found: &str) {
    let detail = format_args!("{place} in body must be of type {wanted}: {}", quote(found));
    place.report(place.error(Problem::TypeInvalid, detail).showing(&found.into()));
}

/// A value's OpenAPI type and format.
fn json_type(value: &Value) -> (&'static str, &'static str) {
    match value {
        Value::Null => ("null", ""),
        Value::Bool(_) => ("boolean", ""),
        Value::Number(number) if number.is_i64() => ("integer", "int64"),
        Value::Number(_) => ("number", "float64"),
        Value::String(_) => ("string", ""),
        Value::Array(_) => ("array", ""),
        Value::Object(_) => ("object", ""),
    }
}

fn is_integer(number: &Number) -> bool {
    number.is_i64() || number.as_f64().is_some_and(is_nearly_whole)
}

/// The real server forgives a fraction that is a billionth of the whole, above it only.
fn is_nearly_whole(number: f64) -> bool {
    const LARGEST_EXACT: f64 = ((1_u64 << 53) - 1) as f64;
    let whole = number.trunc();
    number.abs() <= LARGEST_EXACT && (number == whole || whole > 0.0 && (number - whole) / (number + whole) < 1e-9)
}
