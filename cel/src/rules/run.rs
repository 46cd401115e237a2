//! Runs the rules of a schema on an object.

use std::ops::ControlFlow::{self, Break, Continue};

use coracle_schema::{
    check::{Check, FieldError, Problem},
    go::quote,
    model::Shape,
    structural::{self, Prior},
};
use serde_json::Value as Json;

use super::{Rule, Validator};
use crate::{EvalError, Evaluator, Value};

/// What all the rules for one object may cost.
const BUDGET: u64 = 10_000_000;
const NO_FURTHER: &str = "no further validation rules will be run";

impl Validator {
    /// Reports the rules that an object breaks. Those that an unchanged part of it broke before an update are
    /// forgiven. None are run if the faults so far leave the object's types or sizes in doubt.
    pub fn validate(&self, object: &Check<'_>, old: Option<&Json>) {
        use Problem::{NotSupported, Required, TooLong, TooMany, TypeInvalid};
        if object.has_fault(&[NotSupported, Required, TooLong, TooMany, TypeInvalid]) {
            let detail = "some validation rules were not checked because the object was invalid; \
                          correct the existing errors to complete validation";
            return object.report(FieldError::invalid("<nil>", Json::Null, detail));
        }
        self.run(object, old, true);
    }

    /// As [`validate`](Self::validate), with nothing forgiven.
    pub(super) fn validate_strictly(&self, object: &Check<'_>, old: Option<&Json>) {
        self.run(object, old, false);
    }

    fn run(&self, object: &Check<'_>, old: Option<&Json>, forgives: bool) {
        let mut run = Run { budget: BUDGET, forgives };
        let prior = old.map(|value| Prior { value, schema: &self.schema });
        _ = run.visit(self, object, History { prior, paired: prior.map(|prior| (prior, object.value())) });
    }
}

/// What a value was before an update.
#[derive(Clone, Copy, Default)]
struct History<'a> {
    prior: Option<Prior<'a>>,
    /// The value, or else the nearest around it, that can be paired with what it was.
    paired: Option<(Prior<'a>, &'a Json)>,
}

impl<'a> History<'a> {
    fn below(self, prior: Option<Prior<'a>>, value: &'a Json) -> Self {
        Self { prior, paired: prior.map(|prior| (prior, value)).or(self.paired) }
    }
}

struct Run {
    budget: u64,
    forgives: bool,
}

impl Run {
    fn visit(&mut self, node: &Validator, place: &Check<'_>, history: History<'_>) -> ControlFlow<()> {
        if place.is_null() {
            return Continue(());
        }
        self.apply_rules(node, place, history)?;
        let member = |name, value| history.below(history.prior.and_then(|prior| prior.member(name)), value);
        for (name, property) in &node.properties {
            if let Some(value) = place.value().get(name) {
                self.visit(property, &place.member(name, value), member(name, value))?;
            }
        }
        let Some(element) = &node.elements else { return Continue(()) };
        if matches!(node.schema.shape, Shape::Map(_)) {
            return place.each_entry().try_for_each(|(key, at)| self.visit(element, &at, member(key, at.value())));
        }
        let prior_of = history.prior.and_then(Prior::items);
        place.each().try_for_each(|item| {
            let prior = prior_of.as_ref().and_then(|prior_of| prior_of(&item));
            self.visit(element, &item, history.below(prior, item.value()))
        })
    }

    fn apply_rules(&mut self, node: &Validator, place: &Check<'_>, history: History<'_>) -> ControlFlow<()> {
        let Some(layout) = node.layout.as_deref().filter(|_| !node.rules.is_empty()) else { return Continue(()) };
        let site = Site { place, ty: structural::type_name(&node.schema).unwrap_or_default() };
        let old = history.prior.filter(|prior| !prior.value.is_null()).map(|prior| Value::read(prior.value, layout));
        let value = Value::read(place.value(), layout);
        let mut is_unchanged = None;
        for rule in &node.rules {
            let old = match (&old, rule.source.optional_old_self == Some(true)) {
                _ if !rule.is_transition() => Ok(Value::Null),
                (old, true) => old.clone().transpose().map(Value::optional),
                (Some(old), false) => old.clone(),
                (None, false) => continue,
            };
            let globals = value.clone().and_then(|value| Ok([value, old?]));
            let Some(fault) = self.apply(rule, globals, site)? else { continue };
            let unchanged = || history.paired.is_some_and(|(prior, value)| prior.is_unchanged(value));
            if self.forgives && !rule.is_transition() && *is_unchanged.get_or_insert_with(unchanged) {
                place.forgive(&fault);
            } else {
                place.report(fault);
            }
        }
        Continue(())
    }

    /// Gives the fault for a rule that does not hold, and reports at once one that cannot be run.
    fn apply(
        &mut self,
        rule: &Rule,
        globals: Result<[Value<'_>; 2], EvalError>,
        site: Site<'_>,
    ) -> ControlFlow<(), Option<FieldError>> {
        let program = match &rule.program {
            Ok(program) => program,
            Err(error) => return site.go_on(format_args!("rule compile error: {error}")),
        };
        let name = if rule.source.message.is_empty() { &rule.source.rule } else { &rule.source.message }.trim();
        let globals = match globals {
            Ok(globals) => globals,
            Err(error) => return site.go_on(format_args!("{error} evaluating rule: {name}")),
        };
        let mut evaluator = Evaluator::new(&globals, &[]);
        let outcome = evaluator.run(program);
        self.spend(evaluator.spent(), site, "validation")?;
        match outcome {
            Ok(Value::Bool(true)) => Continue(None),
            Ok(_) => {
                let fixed =
                    || if rule.source.message.is_empty() { format!("failed rule: {name}") } else { name.into() };
                let message = self.message(rule, &globals, site)?.unwrap_or_else(fixed);
                Continue(Some(site.failure(rule, &message)))
            }
            Err(error @ EvalError::TooCostly) => {
                site.stop(format_args!("'{error}': {NO_FURTHER} due to call cost exceeds limit for rule: {name}"))
            }
            Err(error @ EvalError::NoOverload(_)) => site.go_on(format_args!(
                "'{error}': call arguments did not match a supported operator, function or macro signature \
                 for rule: {name}"
            )),
            Err(error) => site.go_on(format_args!("{error} evaluating rule: {name}")),
        }
    }

    fn message(&mut self, rule: &Rule, globals: &[Value<'_>; 2], site: Site<'_>) -> ControlFlow<(), Option<String>> {
        let Some(Ok(program)) = &rule.message else { return Continue(None) };
        // A message sees the old value bare, even where its rule sees an optional one.
        let mut globals = globals.clone();
        if let Value::Optional(old) = &globals[1] {
            globals[1] = old.as_deref().cloned().unwrap_or(Value::Null);
        }
        let mut evaluator = Evaluator::new(&globals, &[]);
        let outcome = evaluator.run(program);
        self.spend(evaluator.spent(), site, "messageExpression evaluation")?;
        match outcome {
            Err(EvalError::TooCostly) => site.stop(format_args!(
                "{NO_FURTHER} due to call cost exceeds limit for messageExpression: {}",
                quote(&rule.source.message_expression)
            )),
            outcome => Continue(outcome.ok().as_ref().and_then(crate::message)),
        }
    }

    fn spend(&mut self, cost: u64, site: Site<'_>, activity: &str) -> ControlFlow<()> {
        let Some(left) = self.budget.checked_sub(cost) else {
            return site.stop(format_args!("{activity} failed due to running out of cost budget, {NO_FURTHER}"));
        };
        self.budget = left;
        Continue(())
    }
}

/// Where a rule runs.
#[derive(Clone, Copy)]
struct Site<'a> {
    place: &'a Check<'a>,
    /// Faults show the type of the value, not the value.
    ty: &'static str,
}

impl Site<'_> {
    fn fault(self, problem: Problem, below: Option<&str>, detail: impl std::fmt::Display) -> FieldError {
        let field = match (self.place.to_string(), below) {
            (own, None) if own.is_empty() => "<nil>".into(),
            (own, None) => own,
            (own, Some(below)) if own.is_empty() => below.into(),
            (own, Some(below)) => format!("{own}.{below}"),
        };
        let fault = FieldError::new(problem, field, detail);
        if matches!(problem, Problem::Invalid | Problem::Duplicate) { fault.showing(&self.ty.into()) } else { fault }
    }

    fn failure(self, rule: &Rule, message: &str) -> FieldError {
        let (problem, message) = match rule.source.reason.as_deref() {
            Some("FieldValueForbidden") => (Problem::Forbidden, message),
            Some("FieldValueRequired") => (Problem::Required, message),
            Some("FieldValueDuplicate") => (Problem::Duplicate, ""),
            _ => (Problem::Invalid, message),
        };
        self.fault(problem, rule.field_path.as_deref(), message)
    }

    fn go_on<T>(self, detail: impl std::fmt::Display) -> ControlFlow<(), Option<T>> {
        self.place.report(self.fault(Problem::Invalid, None, detail));
        Continue(None)
    }

    fn stop<T>(self, detail: impl std::fmt::Display) -> ControlFlow<(), T> {
        self.go_on::<T>(detail)?;
        Break(())
    }
}
