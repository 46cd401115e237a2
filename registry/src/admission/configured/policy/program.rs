//! A policy's expressions, compiled, and what they find wrong with one write.

use coracle_cel::{self as cel, Evaluator, Variable};
use coracle_schema::{Reason, Tree};
use serde::Deserialize;
use serde_json::Value;

use super::params::ParamKind;
use crate::admission::configured::{
    FailurePolicy,
    expressions::{Expression, Inputs, MatchConditions, Names},
    matching::Criteria,
};

/// What the validations and messages may cost together. The audit annotations have as much again.
const BUDGET: u64 = 10_000_000;

#[derive(Deserialize)]
#[serde(from = "Spec")]
pub(super) struct Policy {
    pub criteria: Criteria,
    pub param_kind: Option<ParamKind>,
    pub failure_policy: FailurePolicy,
    conditions: MatchConditions,
    variables: Vec<Variable>,
    validations: Vec<Validation>,
    annotations: Vec<Expression>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    match_constraints: Criteria,
    param_kind: Option<ParamKind>,
    failure_policy: FailurePolicy,
    match_conditions: MatchConditions,
    variables: Vec<Value>,
    validations: Vec<Value>,
    audit_annotations: Vec<Value>,
}

struct Validation {
    expression: Expression,
    message_expression: Option<Expression>,
    message: String,
    reason: Reason,
}

pub(super) struct Failure {
    pub reason: Reason,
    pub message: String,
    /// Whether it denies the write whatever the binding's actions are.
    pub always_denies: bool,
}

impl From<Spec> for Policy {
    fn from(spec: Spec) -> Self {
        let mut environment = Names::ALL.environment();
        let variables = spec.variables.iter().map(|it| environment.define(it.text("name"), it.text("expression")));
        let variables = variables.collect();
        let compile = |source: &str| Expression::new(source, &environment);
        let validation = |rule: &Value| Validation {
            expression: compile(rule.text("expression")),
            message_expression: rule.at("messageExpression").as_str().map(compile),
            message: match rule.text("message").trim() {
                "" => format!("failed expression: {}", rule.text("expression").trim()),
                message => message.into(),
            },
            reason: Reason::deserialize(rule.at("reason")).unwrap_or(Reason::Invalid),
        };
        Self {
            criteria: spec.match_constraints,
            param_kind: spec.param_kind,
            failure_policy: spec.failure_policy,
            conditions: spec.match_conditions,
            variables,
            validations: spec.validations.iter().map(validation).collect(),
            annotations: spec.audit_annotations.iter().map(|it| compile(it.text("valueExpression"))).collect(),
        }
    }
}

impl Policy {
    pub fn failures(&self, inputs: Inputs<'_>) -> Vec<Failure> {
        self.evaluate(inputs).unwrap_or_else(|message| self.error(message, false).into_iter().collect())
    }

    /// An expression that fails is a failure of the write only if the policy says so.
    fn error(&self, message: String, always_denies: bool) -> Option<Failure> {
        (self.failure_policy == FailurePolicy::Fail).then_some(Failure {
            reason: Reason::Invalid,
            message,
            always_denies,
        })
    }

    fn evaluate(&self, inputs: Inputs<'_>) -> Result<Vec<Failure>, String> {
        let mut failures = Vec::new();
        if !self.conditions.hold(inputs.attempt, inputs.view, inputs.params)? {
            return Ok(failures);
        }
        let globals = inputs.globals();
        let mut evaluator = Evaluator::new(&globals, &self.variables);
        for Validation { expression, message_expression, message, reason } in &self.validations {
            match expression.run(&mut evaluator, BUDGET)? {
                Ok(value) if value.is_true() => {}
                Ok(_) => {
                    let computed = message_expression.as_ref().map(|it| it.run(&mut evaluator, BUDGET)).transpose()?;
                    let message = computed.and_then(|it| cel::message(&it.ok()?)).unwrap_or_else(|| message.clone());
                    failures.push(Failure { reason: *reason, message, always_denies: false });
                }
                Err(message) => failures.extend(self.error(message, false)),
            }
        }
        // There is no audit log to put their values in, but their errors count.
        let budget = evaluator.spent() + BUDGET;
        for annotation in &self.annotations {
            failures
                .extend(annotation.run(&mut evaluator, budget)?.err().and_then(|message| self.error(message, true)));
        }
        Ok(failures)
    }
}
