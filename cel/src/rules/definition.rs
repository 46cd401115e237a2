//! Checks the rules in a schema, as the real server does before it takes a CustomResourceDefinition.

use std::{cmp::Reverse, collections::BTreeSet};

use coracle_schema::{
    check::{Check, FieldError, Problem},
    go,
    model::Shape,
    structural::{self, Rules, ValidationRule},
};
use serde_json::json;

use super::{Rule, Validator, field_path};
use crate::{
    cost::{Sizes, estimate},
    layout::{Layout, MAX_REQUEST_BYTES, at_least_zero},
};

const VALIDATIONS: &str = "x-kubernetes-validations";
const REASONS: [&str; 4] = ["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"];

/// The most that one rule may be estimated to cost, over all the values that it applies to.
const RULE_LIMIT: u64 = 10_000_000;
const SCHEMA_LIMIT: u64 = 100_000_000;
/// How many of the costliest rules are named when a schema costs too much.
const CULPRITS: usize = 4;

/// Checks the rules of an `openAPIV3Schema`, given what [`structural::validate_definition`] made of it. An expression is
/// judged only if the structure is sound, and nothing else is at fault in its own part of the schema.
pub fn check_definition(root: &Check<'_>, flawed: Option<Vec<String>>) {
    // A schema that does not compile has faults that are reported elsewhere.
    let Ok(fields) = structural::compile_draft(root) else { return };
    let Some(validator) = Validator::new(&structural::root(&fields)) else { return };
    let flawed = flawed.filter(|_| root.passes(|root| defaults(&validator, root)));
    let malformed = root.faulty_fields(|root| forms(&validator, root));
    let Some(flawed) = flawed else { return };
    let mut survey = Survey { flawed: flawed.into_iter().chain(malformed).collect(), costs: Vec::new() };
    survey.visit(&validator, root, Some(1), None);

    let total = survey.costs.iter().fold(0, |total: u64, (cost, _)| total.saturating_add(*cost));
    if total > SCHEMA_LIMIT {
        survey.costs.sort_by_key(|(cost, _)| Reverse(*cost));
        for (_, path) in survey.costs.into_iter().take(CULPRITS).filter(|(cost, _)| *cost >= SCHEMA_LIMIT / 100) {
            let detail = "contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema";
            root.report(FieldError::new(Problem::Forbidden, path, detail));
        }
        let what = "x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema";
        root.forbidden(excess(what, total, SCHEMA_LIMIT));
    }
}

/// Each default must keep the rules, both where it is new and where it stays.
fn defaults(validator: &Validator, schema: &Check<'_>) {
    if let Some(default) = schema.present("default")
        && default.passes(|default| validator.validate_strictly(default, Some(default.value())))
    {
        validator.validate_strictly(&default, None);
    }
    if let (Some(item), Shape::List(_)) = (&validator.elements, &validator.schema.shape) {
        defaults(item, &schema.field("items"));
    }
    for (name, property) in &validator.properties {
        defaults(property, &schema.field("properties").key(name));
    }
}

fn forms(node: &Validator, schema: &Check<'_>) {
    for (name, property) in &node.properties {
        forms(property, &schema.field("properties").key(name));
    }
    if let Some(element) = &node.elements {
        let keyword = if matches!(node.schema.shape, Shape::Map(_)) { "additionalProperties" } else { "items" };
        forms(element, &schema.field(keyword));
    }
    let sources = &Rules::of(&node.schema).validations;
    schema.field(VALIDATIONS).each().zip(sources).for_each(|(at, rule)| form(&at, rule, node));
}

struct Survey {
    /// The paths of the faults that are not those of expressions.
    flawed: BTreeSet<String>,
    /// The estimate for each expression, with its path.
    costs: Vec<(u64, String)>,
}

impl Survey {
    /// `count` is how many values the schema can apply to, if that is bounded. `unpaired` is the outermost list
    /// around it whose items cannot be paired with old ones.
    fn visit(&mut self, node: &Validator, schema: &Check<'_>, count: Option<u64>, unpaired: Option<&str>) {
        for (name, property) in &node.properties {
            self.visit(property, &schema.field("properties").key(name), count, unpaired);
        }
        if let Some(element) = &node.elements {
            let (limits, path) = (Rules::of(&node.schema), schema.to_string());
            let (keyword, most, unpaired) = match node.schema.shape {
                Shape::Map(_) => ("additionalProperties", limits.max_properties, unpaired),
                _ if schema["x-kubernetes-list-type"] == "map" => ("items", limits.max_items, unpaired),
                _ => ("items", limits.max_items, unpaired.or(Some(&path))),
            };
            let count = count.zip(most).map(|(count, most)| count.saturating_mul(at_least_zero(most)));
            self.visit(element, &schema.field(keyword), count, unpaired);
        }

        if let Some(list) = schema.present(VALIDATIONS).filter(|_| !self.has_flaw_within(schema)) {
            match &node.layout {
                Some(layout) => {
                    let count = count.unwrap_or(MAX_REQUEST_BYTES / (layout.min_bytes + 1));
                    list.each().zip(&node.rules).for_each(|(at, rule)| self.judge(&at, rule, layout, count, unpaired));
                }
                None => list.report(list.error(
                    Problem::Internal,
                    "internal error: failed to construct type information for x-kubernetes-validations rules: \
                     unable to convert structural schema to CEL declarations",
                )),
            }
        }
    }

    fn has_flaw_within(&self, schema: &Check<'_>) -> bool {
        let start = format!("{schema}.");
        self.flawed.range(start.clone()..).next().is_some_and(|path| path.starts_with(&start))
    }

    fn judge(&mut self, place: &Check<'_>, rule: &Rule, layout: &Layout, count: u64, unpaired: Option<&str>) {
        let expressions = [("rule", Some(&rule.program), count), ("messageExpression", rule.message.as_ref(), 1)];
        for (name, program, count) in expressions {
            let field = place.field(name);
            match program {
                Some(Ok(program)) => {
                    let cost = estimate(program, layout, &Sizes::OF_RULES).saturating_mul(count);
                    if cost > RULE_LIMIT {
                        field.forbidden(excess(&format!("estimated {name} cost"), cost, RULE_LIMIT));
                    }
                    self.costs.push((cost, field.to_string()));
                }
                Some(Err(error)) => field.invalid_shown_as(shown(&rule.source), error),
                None => {}
            }
        }
        if !rule.is_transition() {
            place.field("optionalOldSelf").if_set().invalid("may not be set if oldSelf is not used in rule");
        } else if let Some(list) = unpaired {
            let detail =
                format_args!("oldSelf cannot be used on the uncorrelatable portion of the schema within {list}");
            place.field("rule").invalid(detail);
        }
    }
}

/// What must hold of a rule before its expressions are looked at.
fn form(place: &Check<'_>, rule: &ValidationRule, node: &Validator) {
    let is_blank = |text: &str| !text.is_empty() && text.trim().is_empty();
    let has_lines = |text: &str| text.contains(['\n', '\r']);
    let message = place.field("message");
    if rule.rule.trim().is_empty() {
        place.field("rule").missing("rule is not specified");
    } else if is_blank(&rule.message) {
        message.invalid("must be non-empty if specified");
    } else if has_lines(rule.message.trim()) {
        message.invalid("must not contain line breaks");
    } else if has_lines(rule.rule.trim()) {
        message.required_because("message must be specified if rule contains line breaks");
    }
    place
        .field("messageExpression")
        .when(is_blank(&rule.message_expression))
        .missing("messageExpression must be non-empty if specified");
    place.field("reason").if_set().one_of(&REASONS);
    place
        .field("fieldPath")
        .optional()
        .must(!is_blank(&rule.field_path), "must be non-empty if specified")
        .must(!has_lines(&rule.field_path), "must not contain line breaks")
        .must(field_path::resolve(&rule.field_path, &node.schema).is_some(), "must be a valid path");
}

/// A rule as the real server prints its own type for one.
fn shown(rule: &ValidationRule) -> String {
    let fields = [
        ("Rule", json!(rule.rule)),
        ("Message", json!(rule.message)),
        ("MessageExpression", json!(rule.message_expression)),
        ("Reason", json!(rule.reason)),
        ("FieldPath", json!(rule.field_path)),
        ("OptionalOldSelf", json!(rule.optional_old_self)),
    ];
    go::escape_json(&format!("{{{}}}", fields.map(|(name, value)| format!("\"{name}\":{value}")).join(",")))
}

fn excess(what: &str, cost: u64, limit: u64) -> String {
    let factor = match cost as f64 / limit as f64 {
        factor if factor > 100.0 => "more than 100".into(),
        factor if factor < 1.5 => format!("{factor:.6}"),
        factor => format!("{factor:.1}"),
    };
    format!(
        "{what} exceeds budget by factor of {factor}x (try simplifying the rule, or adding maxItems, maxProperties, \
         and maxLength where arrays, maps, and strings are declared)"
    )
}
