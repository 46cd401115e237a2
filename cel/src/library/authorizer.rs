//! Questions about who may do what, as in `authorizer.group('').resource('pods').check('get').allowed()`.

use coracle_schema::names;

use crate::{Value, value::Outcome};

functions! {
    "Authorizer:serviceAccount(string, string) Authorizer", Unit, [Inquiry(it), String(namespace), String(name)] =>
        it.for_service_account(namespace, name);
    "Authorizer:path(string) PathCheck", Unit, [Inquiry(it), String(path)] =>
        filled(path, "path").map(|path| it.with(|question| question.path = Some(path)));
    "Authorizer:group(string) GroupCheck", Unit, [Inquiry(it), String(group)] =>
        it.with(|question| question.group = group.to_string());
    "GroupCheck:resource(string) ResourceCheck", Unit, [Inquiry(it), String(resource)] =>
        filled(resource, "resource").map(|resource| it.with(|question| question.resource = resource));
    "ResourceCheck:subresource(string) ResourceCheck", Unit, [Inquiry(it), String(subresource)] =>
        it.with(|question| question.subresource = subresource.to_string());
    "ResourceCheck:namespace(string) ResourceCheck", Unit, [Inquiry(it), String(namespace)] =>
        it.with(|question| question.namespace = namespace.to_string());
    "ResourceCheck:name(string) ResourceCheck", Unit, [Inquiry(it), String(name)] =>
        it.with(|question| question.name = name.to_string());
    // No answer of RBAC depends on a selector.
    "ResourceCheck:fieldSelector(string) ResourceCheck", Selector, [it @ Inquiry(_), String(_)] => it.clone();
    "ResourceCheck:labelSelector(string) ResourceCheck", Selector, [it @ Inquiry(_), String(_)] => it.clone();
    "T:check(string) Decision | PathCheck ResourceCheck", Authorize, [Inquiry(it), String(verb)] => it.check(verb);

    "Decision:allowed() bool", Unit, [Inquiry(it)] => it.decision.is_allowed;
    "Decision:reason() string", Unit, [Inquiry(it)] => it.decision.reason.clone();
    "Decision:errored() bool", Unit, [Inquiry(_)] => false;
    "Decision:error() string", Unit, [Inquiry(_)] => Value::borrowed("");
}

/// Answers the questions that expressions ask.
pub trait Authorizer {
    /// Whether the one who is asked about may do something.
    fn decide(&self, verb: &str, question: &Question) -> Decision;
}

/// Who and what an expression asks about.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// The namespace and name of a service account, or none for whoever made the request.
    pub service_account: Option<(String, String)>,
    /// A path that is no resource. With it, the rest is empty.
    pub path: Option<String>,
    /// The resource's group.
    pub group: String,
    /// The resource.
    pub resource: String,
    /// The subresource, if any.
    pub subresource: String,
    /// The namespace, if any.
    pub namespace: String,
    /// The object's name, if any.
    pub name: String,
}

/// An authorizer's answer.
#[derive(Clone, Debug, Default)]
pub struct Decision {
    /// Whether it may be done.
    pub is_allowed: bool,
    /// Why, if the authorizer says.
    pub reason: String,
}

#[derive(Clone)]
pub struct Inquiry<'a> {
    authorizer: &'a dyn Authorizer,
    question: Question,
    decision: Decision,
}

impl<'a> Value<'a> {
    /// The start of a question for an authorizer: an empty one for `authorizer` itself.
    pub fn question(authorizer: &'a dyn Authorizer, question: Question) -> Self {
        Self::Inquiry(Inquiry { authorizer, question, decision: Decision::default() }.into())
    }
}

impl<'a> Inquiry<'a> {
    fn with(&self, change: impl FnOnce(&mut Question)) -> Value<'a> {
        let mut question = self.question.clone();
        change(&mut question);
        Value::question(self.authorizer, question)
    }

    fn for_service_account(&self, namespace: &str, name: &str) -> Outcome<'a> {
        if !names::dns_subdomain(name).is_empty() {
            return Err("Invalid service account name".into());
        }
        if !names::dns_label(namespace).is_empty() {
            return Err("Invalid service account namespace".into());
        }
        Ok(self.with(|question| question.service_account = Some((namespace.into(), name.into()))))
    }

    fn check(&self, verb: &str) -> Value<'a> {
        Value::Inquiry(Self { decision: self.authorizer.decide(verb, &self.question), ..self.clone() }.into())
    }
}

fn filled(text: &str, what: &str) -> Result<String, String> {
    if text.trim().is_empty() { Err(format!("{what} must not be empty")) } else { Ok(text.into()) }
}
