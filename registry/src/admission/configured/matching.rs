//! Which writes a policy, a binding or a webhook applies to.

use std::sync::Arc;

use coracle_schema::{Object, Result, selector::LabelSelector, split_api_version};
use serde::Deserialize;
use serde_json::Value;

use super::attempt::Attempt;
use crate::{Endpoint, Operation};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Criteria {
    #[serde(alias = "resourceRules")]
    rules: Vec<Rule>,
    exclude_resource_rules: Vec<Rule>,
    match_policy: String,
    namespace_selector: Selector,
    object_selector: Selector,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Rule {
    operations: Vec<String>,
    api_groups: Vec<String>,
    api_versions: Vec<String>,
    resources: Vec<String>,
    resource_names: Vec<String>,
    scope: String,
}

#[derive(Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Selector(pub LabelSelector);

impl TryFrom<Value> for Selector {
    type Error = String;

    fn try_from(selector: Value) -> Result<Self, String> {
        LabelSelector::from_structured(&selector).map(Self).map_err(|error| error.to_string())
    }
}

impl Criteria {
    /// The version of the write's endpoint through which the criteria match it, if they do.
    pub fn find_match(&self, attempt: Attempt<'_>) -> Result<Option<Arc<Endpoint>>> {
        let Some(endpoint) = self.search(&self.rules, attempt) else { return Ok(None) };
        Ok(self.selects(attempt)?.then_some(endpoint))
    }

    /// As [`find_match`](Self::find_match), for a binding, which without rules leaves it to its policy's.
    pub fn allows(&self, attempt: Attempt<'_>) -> Result<bool> {
        Ok((self.rules.is_empty() || self.search(&self.rules, attempt).is_some()) && self.selects(attempt)?)
    }

    fn selects(&self, attempt: Attempt<'_>) -> Result<bool> {
        let Selector(labels) = &self.object_selector;
        let has_labels = |object: &Object| object.get("metadata").is_some() && has(labels, object);
        let is_labelled = labels.is_empty() || attempt.object.into_iter().chain(attempt.review.old).any(has_labels);
        Ok(is_labelled
            && self.search(&self.exclude_resource_rules, attempt).is_none()
            && self.selects_namespace(attempt)?)
    }

    fn selects_namespace(&self, attempt: Attempt<'_>) -> Result<bool> {
        let Selector(labels) = &self.namespace_selector;
        if labels.is_empty() || attempt.namespace().is_empty() && !attempt.is_of_namespace() {
            return Ok(true);
        }
        let writes_labels = attempt.review.is(Operation::Create, "", "namespaces")
            || attempt.review.is(Operation::Update, "", "namespaces");
        match attempt.object.filter(|_| writes_labels) {
            Some(namespace) => Ok(has(labels, namespace)),
            None => attempt.stored_namespace().map(|namespace| labels.matches(|key| namespace.label(key))),
        }
    }

    /// A rule for the version that was asked for goes before any for another.
    fn search(&self, rules: &[Rule], attempt: Attempt<'_>) -> Option<Arc<Endpoint>> {
        let (asked, candidates) = (attempt.endpoint(), rules.iter().filter(|rule| rule.covers(attempt)));
        if candidates.clone().any(|rule| rule.covers_version(&asked.api_version)) {
            return Some(asked.clone());
        }
        candidates.filter(|_| self.match_policy == "Equivalent").find_map(|rule| {
            let map = attempt.review.registry.storage_map();
            let versions = map.group_versions().iter().filter(|version| rule.covers_version(&version.api_version));
            let mut namesakes = versions.filter_map(|version| version.endpoints.get(&asked.name));
            namesakes.find(|other| other.key_prefix == asked.key_prefix).cloned()
        })
    }
}

fn has(labels: &LabelSelector, object: &Object) -> bool {
    labels.matches(|key| object.meta().label(key))
}

fn fits(pattern: &str, name: &str) -> bool {
    pattern == "*" || pattern == name
}

impl Rule {
    /// Whether the rule covers a write, whatever its group and version.
    fn covers(&self, attempt: Attempt<'_>) -> bool {
        let endpoint = attempt.endpoint();
        let covers_resource = |pattern: &String| {
            let (plural, subresource) = pattern.split_once('/').unwrap_or((pattern, ""));
            fits(plural, endpoint.plural()) && fits(subresource, endpoint.subresource().unwrap_or_default())
        };
        let is_namespaced = !attempt.review.request.namespace.is_empty() && !attempt.is_of_namespace();
        self.resources.iter().any(covers_resource)
            && self.operations.iter().any(|operation| fits(operation, attempt.operation()))
            && fits(&self.scope, if is_namespaced { "Namespaced" } else { "Cluster" })
            && (self.resource_names.is_empty() || self.resource_names.iter().any(|name| name == attempt.name()))
    }

    fn covers_version(&self, api_version: &str) -> bool {
        let (group, version) = split_api_version(api_version);
        self.api_groups.iter().any(|pattern| fits(pattern, group))
            && self.api_versions.iter().any(|pattern| fits(pattern, version))
    }
}
