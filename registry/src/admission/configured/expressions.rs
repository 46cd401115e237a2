//! The CEL of policies and match conditions: the names that it may use, and their values for a write.

use std::sync::LazyLock;

use coracle_cel::{self as cel, Authorizer, Decision, Environment, Evaluator, Program, Question, Type};
use coracle_schema::status::aggregate;
use serde::Deserialize;
use serde_json::Value;

use super::attempt::{Attempt, View};
use crate::{Access, AccessTarget, User};

/// What the match conditions of one policy or webhook may cost together.
const CONDITIONS_BUDGET: u64 = 2_500_000;

/// The names that only some expressions may use.
#[derive(Clone, Copy)]
pub(crate) struct Names {
    pub params: bool,
    pub authorizer: bool,
}

impl Names {
    /// A stored expression has been checked against its own names, so it can run with all.
    pub(super) const ALL: Self = Self { params: true, authorizer: true };

    pub fn environment(self) -> Environment {
        static TYPES: LazyLock<[Type; 2]> = LazyLock::new(|| [request_type(), namespace_type()]);
        let [request, namespace] = TYPES.clone();
        let names = [
            (true, "object", Type::Dyn),
            (true, "oldObject", Type::Dyn),
            (true, "request", request),
            (true, "namespaceObject", namespace),
            (self.params, "params", Type::Dyn),
            (self.authorizer, "authorizer", Type::AUTHORIZER),
            (self.authorizer, "authorizer.requestResource", Type::RESOURCE_CHECK),
        ];
        Environment::new(names.into_iter().filter_map(|(is_there, name, ty)| is_there.then_some((name, ty))))
    }
}

/// An object's type, given the fields that are text and then the others.
fn object<const N: usize>(name: &str, texts: &[&'static str], others: [(&'static str, Type); N]) -> Type {
    Type::object(format!("kubernetes.{name}"), texts.iter().map(|field| (*field, Type::String)).chain(others))
}

fn request_type() -> Type {
    let kind = object("GroupVersionKind", &["group", "version", "kind"], []);
    let resource = object("GroupVersionResource", &["group", "version", "resource"], []);
    let texts = Type::String.list();
    let user = object("UserInfo", &["username", "uid"], [("groups", texts.clone()), ("extra", texts.by_name())]);
    let others = [
        ("kind", kind.clone()),
        ("requestKind", kind),
        ("resource", resource.clone()),
        ("requestResource", resource),
        ("userInfo", user),
        ("dryRun", Type::Bool),
        ("options", Type::Dyn),
    ];
    object("AdmissionRequest", &["name", "namespace", "operation", "subResource", "requestSubResource"], others)
}

fn namespace_type() -> Type {
    let others = [
        ("labels", Type::String.by_name()),
        ("annotations", Type::String.by_name()),
        ("creationTimestamp", Type::Timestamp),
        ("deletionTimestamp", Type::Timestamp),
        ("deletionGracePeriodSeconds", Type::Int),
        ("generation", Type::Int),
        ("finalizers", Type::String.list()),
    ];
    let metadata =
        object("NamespaceMetadata", &["name", "generateName", "namespace", "UID", "resourceVersion"], others);
    let spec = object("NamespaceSpec", &[], [("finalizers", Type::String.list())]);
    let since = [("lastTransitionTime", Type::Timestamp)];
    let condition = object("NamespaceCondition", &["type", "status", "reason", "message"], since);
    let status = object("NamespaceStatus", &["phase"], [("conditions", condition.list())]);
    object("Namespace", &[], [("metadata", metadata), ("spec", spec), ("status", status)])
}

/// What expressions run on.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a> {
    pub attempt: Attempt<'a>,
    pub view: &'a View,
    pub params: &'a Value,
    pub namespace: &'a Value,
}

impl Inputs<'_> {
    /// The values of [all the names](Names::ALL), in their order.
    pub fn globals(&self) -> [cel::Value<'_>; 7] {
        let Self { attempt, view, params, namespace } = *self;
        let resource = Question {
            group: attempt.endpoint().group().into(),
            resource: attempt.endpoint().plural().into(),
            subresource: attempt.endpoint().subresource().unwrap_or_default().into(),
            namespace: attempt.namespace().into(),
            name: attempt.name().into(),
            ..Question::default()
        };
        let [object, old, request, namespace, params] =
            [&view.object, &view.old, &view.request, namespace, params].map(cel::Value::json);
        let [authorizer, resource] = [Question::default(), resource].map(|it| cel::Value::question(self, it));
        [object, old, request, namespace, params, authorizer, resource]
    }
}

impl Authorizer for Inputs<'_> {
    fn decide(&self, verb: &str, question: &Question) -> Decision {
        let Question { service_account, path, group, resource, subresource, namespace, name } = question;
        let account = service_account.as_ref().map(|(namespace, name)| User::service_account(namespace, name));
        let endpoint = &if subresource.is_empty() { resource.clone() } else { format!("{resource}/{subresource}") };
        let resource = AccessTarget::Resource { group, endpoint, namespace, name };
        let (review, target) = (self.attempt.review, path.as_deref().map_or(resource, AccessTarget::Path));
        let verdict = review.registry.decide(account.as_ref().unwrap_or(&review.request.user), Access { verb, target });
        verdict.map(|verdict| Decision { is_allowed: verdict.allowed, reason: verdict.reason }).unwrap_or_default()
    }
}

/// A compiled expression, with its text for messages.
pub(super) struct Expression {
    pub source: String,
    program: Result<Program, cel::CompileError>,
}

/// The value of an expression, or what went wrong with it.
pub(super) type Outcome<'a> = Result<cel::Value<'a>, String>;

impl Expression {
    pub fn new(source: &str, environment: &Environment) -> Self {
        Self { source: source.into(), program: environment.compile(source) }
    }

    /// The outer error means that the budget is spent, so that no other expression may run.
    pub fn run<'a>(&'a self, evaluator: &mut Evaluator<'a>, budget: u64) -> Result<Outcome<'a>, String> {
        let outcome = match &self.program {
            Ok(program) => evaluator
                .run(program)
                .map_err(|error| format!("expression '{}' resulted in error: {error}", self.source)),
            Err(error) => Err(format!("compilation error: {error}")),
        };
        if evaluator.spent() > budget {
            return Err(
                "validation failed due to running out of cost budget, no further validation rules will be run".into()
            );
        }
        Ok(outcome)
    }
}

#[derive(Default, Deserialize)]
#[serde(from = "Vec<Value>")]
pub(super) struct MatchConditions(Vec<Expression>);

impl From<Vec<Value>> for MatchConditions {
    fn from(conditions: Vec<Value>) -> Self {
        let environment = Names::ALL.environment();
        let compile = |condition: &Value| Expression::new(condition["expression"].as_str().unwrap_or(""), &environment);
        Self(conditions.iter().map(compile).collect())
    }
}

impl MatchConditions {
    /// One that is false decides, even if others fail. None of them sees the namespace.
    pub fn hold(&self, attempt: Attempt<'_>, view: &View, params: &Value) -> Result<bool, String> {
        if self.0.is_empty() {
            return Ok(true);
        }
        let inputs = Inputs { attempt, view, params, namespace: &Value::Null };
        let globals = inputs.globals();
        let mut evaluator = Evaluator::new(&globals, &[]);
        let outcomes = self.0.iter().map(|condition| condition.run(&mut evaluator, CONDITIONS_BUDGET));
        let outcomes = outcomes.collect::<Result<Vec<_>, _>>()?;
        if outcomes.iter().flatten().any(|value| !value.is_true()) {
            return Ok(false);
        }
        let failures: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
        if failures.is_empty() { Ok(true) } else { Err(aggregate(&failures)) }
    }
}
