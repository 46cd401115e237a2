//! Checks a value against a structural schema, in the real server's words.

use std::{collections::HashSet, fmt::Display, ops::AddAssign};

use serde_json::{Map, Value};

use super::{Rules, item, member, ratchet::Prior};
use crate::{
    check::{Check, FieldError, Problem, check},
    go::quote,
    model::Schema,
};

/// The faults in a value, with paths that start at it. Given the value before an update, those in parts
/// that have not changed are forgiven. A fault of no particular field has an empty path.
pub fn validate(value: &Value, old: Option<&Value>, schema: &Schema) -> Vec<FieldError> {
    let mut faults = check(value, |root| {
        if Pass::Trial.value(root, schema, None).failed {
            Pass::Report.value(root, schema, old.map(|value| Prior { value, schema }));
        }
    });
    let mut seen = HashSet::new();
    faults.retain(|fault| seen.insert(fault.to_string()));
    faults
}

/// How a value fared.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    failed: bool,
    /// How much of the schema applied. Of several branches that fail, the real server explains the one that got furthest.
    reach: usize,
}

impl AddAssign for Outcome {
    fn add_assign(&mut self, other: Self) {
        self.failed |= other.failed;
        self.reach += other.reach;
    }
}

/// Whether faults are put into words. A valid object, and each branch of an `anyOf`, needs only a trial.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Trial,
    Report,
}

impl Pass {
    pub(super) fn fault_if(self, failed: bool, report: impl FnOnce()) -> Outcome {
        if failed && self == Self::Report {
            report();
        }
        Outcome { failed, reach: 0 }
    }

    fn value(self, place: &Check<'_>, schema: &Schema, prior: Option<Prior<'_>>) -> Outcome {
        if prior.is_some_and(|prior| prior.is_unchanged(place)) {
            return Outcome::default();
        }
        let pass = if self == Self::Report && place.is_full() { Self::Trial } else { self };
        pass.changed_value(place, schema, prior)
    }

    fn changed_value(self, place: &Check<'_>, schema: &Schema, prior: Option<Prior<'_>>) -> Outcome {
        let rules = Rules::of(schema);
        let mut outcome = self.type_of(place, schema);
        outcome.reach = reach(place) + usize::from(!outcome.failed);
        if schema.rules.is_some() && !place.is_null() {
            outcome += self.branches(place, rules, prior);
        }
        match place.value() {
            Value::String(text) => outcome += self.text(place, text, rules),
            Value::Number(number) => outcome += self.number(place, number, rules),
            Value::Array(_) => outcome += self.list(place, schema, prior),
            _ => {}
        }
        outcome += self.enumeration(place, rules);
        if let Value::Object(entries) = place.value() {
            outcome += self.object(place, entries, schema, prior);
        }
        outcome
    }

    fn list(self, place: &Check<'_>, schema: &Schema, prior: Option<Prior<'_>>) -> Outcome {
        let (mut outcome, mut count, rules) = (Outcome::default(), 0, Rules::of(schema));
        let prior_of = prior.and_then(Prior::items);
        for place in place.each() {
            count += 1;
            if let Some(item) = item(schema) {
                outcome += self.value(&place, item, prior_of.as_ref().and_then(|prior_of| prior_of(&place)));
            }
        }
        outcome += self.count(place, count, rules.min_items, rules.max_items, "items");
        outcome
    }

    fn object(
        self,
        place: &Check<'_>,
        entries: &Map<String, Value>,
        schema: &Schema,
        prior: Option<Prior<'_>>,
    ) -> Outcome {
        let rules = Rules::of(schema);
        let mut outcome = self.count(place, entries.len(), rules.min_properties, rules.max_properties, "properties");
        for (name, value) in entries {
            let below = place.member(name, value);
            outcome += match member(schema, name) {
                Some(known) => self.value(&below, known, prior.and_then(|prior| prior.member(name))),
                None => self.fault_if(rules.allows_others == Some(false), || {
                    place.invalid_value(name.as_str(), format_args!("{below} in body is a forbidden property"));
                }),
            };
        }
        for name in &rules.required {
            outcome += self.fault_if(!entries.contains_key(name), || place.member(name, &Value::Null).missing(""));
        }
        outcome
    }

    fn count(self, place: &Check<'_>, count: usize, min: Option<i64>, max: Option<i64>, unit: &str) -> Outcome {
        let (min, max) = (min.unwrap_or(0), max.unwrap_or(i64::MAX));
        let mut outcome = self.fault_if((count as i64) < min, || {
            place.invalid_value(count, format_args!("{place} in body should have at least {min} {unit}"));
        });
        outcome += self.fault_if(count as i64 > max, || match max.try_into() {
            Ok(max) => place.too_many(count, max),
            Err(_) => place.report(place.error(Problem::TooMany, "has too many items").showing(&count.into())),
        });
        outcome
    }

    fn branches(self, place: &Check<'_>, rules: &Rules, prior: Option<Prior<'_>>) -> Outcome {
        let trial = |branch| Self::Trial.changed_value(place, branch, prior);
        let passes = |branch| !trial(branch).failed;
        let complain = |complaint: &dyn Display| {
            let detail = format!("{} must {complaint}", quote(&place.to_string()));
            place.report(FieldError::new(Problem::Invalid, "", detail).showing(&"".into()));
        };
        let explain = |branches: &[Schema]| {
            let reach = |branch: &&Schema| Self::Trial.changed_value(place, branch, prior).reach;
            if let Some(furthest) = branches.iter().rev().max_by_key(reach) {
                self.changed_value(place, furthest, prior);
            }
        };

        let mut outcome = self.fault_if(!rules.any_of.is_empty() && !rules.any_of.iter().any(passes), || {
            complain(&"validate at least one schema (anyOf)");
            explain(&rules.any_of);
        });
        let passed = rules.one_of.iter().filter(|branch| passes(branch)).count();
        outcome += self.fault_if(!rules.one_of.is_empty() && passed != 1, || {
            let found = if passed == 0 { "none valid".into() } else { format!("{passed} valid alternatives") };
            complain(&format_args!("validate one and only one schema (oneOf). Found {found}"));
            explain(if passed == 0 { &rules.one_of } else { &[] });
        });
        let failed = rules.all_of.iter().filter(|branch| self.changed_value(place, branch, prior).failed).count();
        outcome += self.fault_if(failed > 0, || {
            let none = if failed == rules.all_of.len() { ". None validated" } else { "" };
            complain(&format_args!("validate all the schemas (allOf){none}"));
        });
        outcome += self.fault_if(rules.not.as_ref().is_some_and(passes), || complain(&"not validate the schema (not)"));
        outcome
    }
}

/// How many of the real server's checks apply to a value of each type.
fn reach(value: &Value) -> usize {
    match value {
        Value::Null => 0,
        Value::Bool(_) => 3,
        Value::String(_) | Value::Object(_) => 4,
        Value::Number(_) | Value::Array(_) => 5,
    }
}
