//! A Job's own rules for what a failed Pod means, and for when enough indexes have succeeded.

use coracle_schema::indexes::Indexes;
use serde::Deserialize;

use super::attempt::Attempt;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FailurePolicy {
    rules: Vec<FailureRule>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct FailureRule {
    action: Action,
    on_exit_codes: Option<ExitCodes>,
    on_pod_conditions: Vec<Pattern>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Action {
    #[default]
    Count,
    Ignore,
    FailIndex,
    FailJob,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ExitCodes {
    container_name: Option<String>,
    operator: String,
    values: Vec<i64>,
}

#[derive(Deserialize)]
struct Pattern {
    r#type: String,
    status: String,
}

impl FailurePolicy {
    /// What to do about a failed Pod, and why.
    pub fn judge(&self, attempt: &Attempt) -> (Action, String) {
        let verdict = |(index, rule): (usize, &FailureRule)| {
            Some((rule.action, format!("{} matching {:?} rule at index {index}", rule.cause(attempt)?, rule.action)))
        };
        self.rules.iter().enumerate().find_map(verdict).unwrap_or_default()
    }
}

impl FailureRule {
    fn cause(&self, attempt: &Attempt) -> Option<String> {
        let pod = format!("{}/{}", attempt.pod.record.namespace(), attempt.pod.record.name());
        if let Some(codes) = &self.on_exit_codes {
            let (container, code) = attempt.exits.iter().find(|(container, code)| {
                *code != 0
                    && codes.container_name.as_ref().is_none_or(|name| name == container)
                    && codes.values.contains(code) == (codes.operator == "In")
            })?;
            return Some(format!("Container {container} for pod {pod} failed with exit code {code}"));
        }
        let is_met = |pattern: &&Pattern| {
            attempt.conditions.get(&pattern.r#type).is_some_and(|held| held.status == pattern.status)
        };
        self.on_pod_conditions.iter().find(is_met).map(|pattern| format!("Pod {pod} has condition {}", pattern.r#type))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SuccessPolicy {
    rules: Vec<SuccessRule>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SuccessRule {
    succeeded_indexes: Option<String>,
    succeeded_count: Option<i64>,
}

impl SuccessPolicy {
    /// The position of the first rule that some succeeded indexes meet.
    pub fn met_by(&self, succeeded: &Indexes) -> Option<usize> {
        self.rules.iter().position(|rule| {
            let listed = rule.succeeded_indexes.as_ref().and_then(|text| Indexes::parse(text, i32::MAX.into()).ok());
            let have =
                listed.as_ref().map_or_else(|| succeeded.count(), |listed| listed.shared_with(succeeded).count());
            have > 0
                && rule.succeeded_count.or(listed.map(|listed| listed.count())).is_some_and(|needed| have >= needed)
        })
    }
}
