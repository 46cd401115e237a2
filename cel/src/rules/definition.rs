//! Checks the rules in a schema, as the real server does before it takes a CustomResourceDefinition.

use std::cmp::Reverse;

use coracle_schema::{
    check::{Check, FieldError, Problem},
    go,
    model::Shape,
    structural::{self, Rules, ValidationRule},
};
use serde_json::json;

use super::{Rule, Validator, field_path};
use crate::{
    cost::estimate,
    layout::{Layout, MAX_REQUEST_BYTES},
};

const VALIDATIONS: &str = "x-kubernetes-validations";
const REASONS: [&str; 4] = ["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"];

/// The most that one rule may be estimated to cost, over all the values that it applies to.
const RULE_LIMIT: u64 = 10_000_000;
const SCHEMA_LIMIT: u64 = 100_000_000;
/// How many of the costliest rules are named when a schema costs too much.
const CULPRITS: usize = 4;

/// Checks the rules of an `openAPIV3Schema`. Their expressions are judged only if the schema is otherwise sound.
pub fn check_definition(root: &Check<'_>, is_sound: bool) {
    // A schema that does not compile has faults that are reported elsewhere.
    let Ok(fields) = structural::compile("", root, &[]) else { return };
    let Some(validator) = Validator::new(&structural::root(&fields)) else { return };
    let judges_expressions = is_sound && root.passes(|root| defaults(&validator, root));
    let mut survey = Survey { judges_expressions, costs: Vec::new() };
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

struct Survey {
    judges_expressions: bool,
    /// The estimate for each expression, with its path.
    costs: Vec<(u64, String)>,
}

impl Survey {
    /// `count` is how many values the schema can apply to, if that is bounded. `unpaired` is the outermost list
    /// around it whose items cannot be paired with old ones. Tells whether every rule in it is well-formed.
    fn visit(&mut self, node: &Validator, schema: &Check<'_>, count: Option<u64>, unpaired: Option<&str>) -> bool {
        let mut is_well_formed = true;
        for (name, property) in &node.properties {
            is_well_formed &= self.visit(property, &schema.field("properties").key(name), count, unpaired);
        }
        if let Some(element) = &node.elements {
            let (limits, path) = (Rules::of(&node.schema), schema.to_string());
            let (keyword, most, unpaired) = match node.schema.shape {
                Shape::Map(_) => ("additionalProperties", limits.max_properties, unpaired),
                _ if schema["x-kubernetes-list-type"] == "map" => ("items", limits.max_items, unpaired),
                _ => ("items", limits.max_items, unpaired.or(Some(&path))),
            };
            let count = count.zip(most).map(|(count, most)| count.saturating_mul(most as u64));
            is_well_formed &= self.visit(element, &schema.field(keyword), count, unpaired);
        }

        let (list, sources) = (schema.field(VALIDATIONS), &Rules::of(&node.schema).validations);
        is_well_formed &= list.passes(|list| list.each().zip(sources).for_each(|(at, rule)| form(&at, rule, node)));
        if is_well_formed && self.judges_expressions && !sources.is_empty() {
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
        is_well_formed
    }

    fn judge(&mut self, place: &Check<'_>, rule: &Rule, layout: &Layout, count: u64, unpaired: Option<&str>) {
        let expressions = [("rule", Some(&rule.program), count), ("messageExpression", rule.message.as_ref(), 1)];
        for (name, program, count) in expressions {
            let field = place.field(name);
            match program {
                Some(Ok(program)) => {
                    let cost = estimate(program, layout).saturating_mul(count);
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
