//! The three access reviews, and the review of a user's own rules.

use async_trait::async_trait;
use coracle_schema::{
    ApiError, Object, Result, Tree,
    check::{Check, check},
    selector::{FieldSelector, LabelSelector},
    status::aggregate,
};
use serde_json::{Value, json};

use crate::{Access, AccessTarget, Action, Context, User};

/// A selector in a review. No decision depends on it, but the answer says if it could not be read.
struct Selector {
    name: &'static str,
    reads_text: fn(&str) -> bool,
    reads_requirement: fn(&Value) -> bool,
}

const SELECTORS: [Selector; 2] = [
    Selector {
        name: "fieldSelector",
        reads_text: |text| FieldSelector::parse(text).is_ok(),
        reads_requirement: |it| matches!(it.text("operator"), "In" | "NotIn") && it.items("values").len() == 1,
    },
    Selector {
        name: "labelSelector",
        reads_text: |text| LabelSelector::parse(text).is_ok(),
        reads_requirement: |it| LabelSelector::from_structured(&json!({"matchExpressions": [it]})).is_ok(),
    },
];

impl Selector {
    fn fault(&self, attributes: &Value) -> Option<String> {
        let Self { name, reads_text, reads_requirement } = self;
        let (text, requirements) = (attributes.at(name).text("rawSelector"), attributes.at(name).items("requirements"));
        let extent = if requirements.iter().any(reads_requirement) { "partially " } else { "" };
        (!reads_text(text) || !requirements.iter().all(reads_requirement))
            .then(|| format!("spec.resourceAttributes.{name} {extent}ignored due to parse error"))
    }
}

/// Whose access is asked about.
#[derive(Clone, Copy, PartialEq)]
pub enum AccessReview {
    /// Anyone's, anywhere.
    Anyones,
    /// Anyone's, in the review's namespace.
    Local,
    /// The asker's.
    Own,
}

#[async_trait]
impl Action for AccessReview {
    async fn perform(&self, mut review: Object, Context { registry, request }: Context<'_>) -> Result<Option<Object>> {
        // The real server has lost the kind by the time that it words this.
        let subject = coracle_schema::Subject { group: "authorization.k8s.io", kind: "", name: "" };
        ApiError::unless_valid(subject, &check(&review, |review| self.validate(review)))?;
        let spec = review.at("spec");
        let named = User {
            name: spec.text("user").into(),
            groups: spec.texts("groups").map(Into::into).collect(),
            ..User::default()
        };
        let user = if *self == Self::Own { &request.user } else { &named };

        let (resource, path) = (spec.at("resourceAttributes"), spec.at("nonResourceAttributes"));
        let endpoint = match resource.text("subresource") {
            "" => resource.text("resource").into(),
            subresource => format!("{}/{subresource}", resource.text("resource")),
        };
        let [group, namespace, name] = ["group", "namespace", "name"].map(|field| resource.text(field));
        let access = match path {
            Value::Null => Access {
                verb: resource.text("verb"),
                target: AccessTarget::Resource { group, endpoint: &endpoint, namespace, name },
            },
            _ => Access { verb: path.text("verb"), target: AccessTarget::Path(path.text("path")) },
        };
        let decision = registry.decide(user, access)?;
        let ignored: Vec<_> = SELECTORS.iter().filter_map(|selector| selector.fault(resource)).collect();
        let status =
            json!({"allowed": decision.allowed, "reason": decision.reason, "evaluationError": ignored.join("; ")});
        review.set("status", status);
        Ok(Some(review))
    }
}

impl AccessReview {
    fn validate(self, review: &Check<'_>) {
        let spec = review.field("spec");
        let (resource, path) = (spec.field("resourceAttributes"), spec.field("nonResourceAttributes"));
        let shown_path = format!(r#"{{"Path":{},"Verb":{}}}"#, json!(path.text("path")), json!(path.text("verb")));
        match (resource.is_null(), path.is_null()) {
            (false, false) => {
                path.invalid_shown_as(&shown_path, "cannot be specified in combination with resourceAttributes")
            }
            (true, true) => resource.invalid_shown_as(
                "null",
                "exactly one of nonResourceAttributes or resourceAttributes must be specified",
            ),
            _ => {}
        }
        if self != Self::Own && !spec.has("user") && !spec.has("groups") {
            spec.field("user").invalid_value("", "at least one of user or group must be specified");
        }
        for Selector { name, .. } in SELECTORS {
            resource.field(name).if_present(selector);
        }
        let is_allowed = |field: &str| field == "managedFields" || self == Self::Local && field == "namespace";
        review.field("metadata").must(
            review.entries("metadata").all(|(field, value)| value.is_null() || is_allowed(field)),
            if self == Self::Local { "must be empty except for namespace" } else { "must be empty" },
        );
        if self == Self::Local {
            let namespace = resource.text("namespace");
            let is_elsewhere = !resource.is_null() && namespace != review.text("metadata.namespace");
            resource.field("namespace").when(is_elsewhere).invalid_value(namespace, "must match metadata.namespace");
            path.if_set().invalid_shown_as(shown_path, "disallowed on this kind of request");
        }
    }
}

fn selector(selector: &Check<'_>) {
    match (selector.has("rawSelector"), selector.has("requirements")) {
        (true, true) => selector.field("rawSelector").invalid("may not specified at the same time as requirements"),
        (false, false) => {
            let why = format_args!("when {selector} is specified, requirements or rawSelector is required");
            selector.field("requirements").missing(why);
        }
        _ => {}
    }
    selector.field("requirements").for_each(|requirement| {
        requirement.field("key").required_because("must be specified");
        // An operator of a newer release is let through.
        if matches!(requirement.text("operator"), "In" | "NotIn" | "Exists" | "DoesNotExist") {
            coracle_schema::check::metadata::set_operator(requirement);
        }
    });
}

pub struct RulesReview;

#[async_trait]
impl Action for RulesReview {
    fn returns_request(&self) -> bool {
        false
    }

    async fn perform(&self, review: Object, Context { registry, request }: Context<'_>) -> Result<Option<Object>> {
        if !review.has("spec.namespace") {
            return Err(ApiError::bad_request("no namespace on request"));
        }
        if !registry.settings().rbac {
            let status = json!({
                "resourceRules": [{"verbs": ["*"], "apiGroups": ["*"], "resources": ["*"]}],
                "nonResourceRules": [{"verbs": ["*"], "nonResourceURLs": ["*"]}],
            });
            return Ok(Some(json!({"status": status}).into()));
        }
        let grants = registry.grants(&request.user, review.text("spec.namespace"))?;
        let status = json!({
            "resourceRules": grants.rules().filter(|rule| !rule.resources.is_empty()).collect::<Vec<_>>(),
            "nonResourceRules": grants.rules().filter(|rule| !rule.paths.is_empty()).collect::<Vec<_>>(),
            "evaluationError": (!grants.faults.is_empty()).then(|| aggregate(&grants.faults)),
        });
        Ok(Some(json!({"status": status}).into()))
    }
}
