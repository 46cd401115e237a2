//! Checks that an applied configuration has the types of its kind. It may leave out whatever it likes.

use std::{collections::HashSet, fmt::Display};

use serde_json::Value;

use super::{
    place::Place,
    step::{By, Step},
};
use crate::{go, model::Shape, structural::Rules};

/// Each fault repeats its path, so their number must have a limit.
const MAX_FAULTS: usize = 100;

/// Fails with the real server's text for all the faults.
pub(super) fn check(root: Place<'_>, config: &Value) -> Result<(), String> {
    let mut walk = Walk::default();
    walk.value(root, config);
    match &walk.faults[..] {
        [] => Ok(()),
        [fault] => Err(fault.clone()),
        faults => Err(format!("errors:\n  {}", faults.join("\n  "))),
    }
}

#[derive(Default)]
struct Walk<'a> {
    path: Vec<Step<'a>>,
    faults: Vec<String>,
}

impl<'a> Walk<'a> {
    fn fault(&mut self, what: impl Display) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(format!("{}: {what}", String::from_iter(self.path.iter().map(Step::to_string))));
        }
    }

    fn within(&mut self, step: Step<'a>, visit: impl FnOnce(&mut Self)) {
        self.path.push(step);
        visit(self);
        self.path.pop();
    }

    fn value(&mut self, place: Place<'_>, value: &'a Value) {
        match (&place.schema.shape, value) {
            (_, Value::Null) | (Shape::Any(_) | Shape::IntOrString, _) => {}
            (Shape::Struct(_) | Shape::Map(_), Value::Object(members)) => {
                for (name, member) in members {
                    let Some(place) = place.member(name) else {
                        return self.within(Step::name(name), |walk| walk.fault("field not declared in schema"));
                    };
                    self.within(Step::name(name), |walk| walk.value(place, member));
                }
            }
            (Shape::List(_), Value::Array(items)) => self.items(place, items),
            _ => mismatch(place, value).into_iter().for_each(|fault| self.fault(fault)),
        }
    }

    fn items(&mut self, place: Place<'_>, items: &'a [Value]) {
        let mut seen = HashSet::new();
        for (index, item) in items.iter().enumerate() {
            let step = match place.is_atomic() {
                true => Step { by: By::Index, text: index.to_string().into() },
                false => match place.step_to(item) {
                    Ok(step) => step,
                    Err(why) => return self.fault(format_args!("element {index}: {why}")),
                },
            };
            if items.len() > 1 && step.by != By::Index && !seen.insert(step.clone()) {
                self.fault(format_args!("duplicate entries for key {step}"));
            }
            self.within(step, |walk| walk.value(place.item(), item));
        }
    }
}

/// What is wrong with a value that is not the list or map that its place may call for.
fn mismatch(place: Place<'_>, value: &Value) -> Option<String> {
    let (rules, is_scalar) = (Rules::of(place.schema), !value.is_object() && !value.is_array());
    let expected = |what: &str| Some(format!("expected {what}, got &{{{}}}", go::value(value)));
    match &place.schema.shape {
        _ if rules.untyped => None,
        Shape::Struct(_) | Shape::Map(_) => expected("map"),
        Shape::List(_) => expected("list"),
        Shape::Bool if value.is_boolean() => None,
        Shape::Bool => expected("boolean"),
        Shape::Int32 | Shape::Int64 | Shape::Float if value.is_number() => None,
        Shape::Int32 | Shape::Int64 | Shape::Float => {
            Some(format!("expected numeric (int or float), got {}", go::type_of(value).unwrap_or_default()))
        }
        Shape::String | Shape::Bytes if value.is_string() => None,
        Shape::String | Shape::Bytes if rules.format.is_none() => {
            Some(format!("expected string, got &value.valueUnstructured{{Value:{}}}", go_syntax(value)))
        }
        _ if is_scalar => None,
        _ => expected("any scalar"),
    }
}

/// A value as Go's `%#v` prints it.
fn go_syntax(value: &Value) -> String {
    let parts: Vec<_> = match value {
        Value::Null => return "interface {}(nil)".into(),
        Value::String(text) => return go::quote(text).to_string(),
        Value::Bool(_) | Value::Number(_) => return go::value(value).to_string(),
        Value::Array(items) => items.iter().map(go_syntax).collect(),
        Value::Object(members) => {
            members.iter().map(|(name, member)| format!("{}:{}", go::quote(name), go_syntax(member))).collect()
        }
    };
    format!("{}{{{}}}", go::type_of(value).unwrap_or_default(), parts.join(", "))
}
