//! The conversions that it takes to weigh a write against the managers of another version.
//!
//! Ownership is worked out without waiting, and a webhook has to be waited for. So a conversion that is not yet known
//! is noted and fails. The write then asks the webhook, and begins again with the answer at hand.

use coracle_schema::{Kind, Object, Tree, codec, model::Text, ownership::Versions};
use serde_json::Value;

use super::Means;
use crate::{Handler, Registry, Request, Resource};

/// The versions of the resource that a request writes.
pub(crate) struct OtherVersions<'a> {
    pub registry: &'a Registry,
    pub request: &'a Request,
}

/// What one request has needed of a conversion webhook.
#[derive(Default)]
pub(crate) struct Conversions {
    answered: Vec<(Question, Result<Value, String>)>,
    open: Option<Question>,
}

#[derive(PartialEq)]
struct Question {
    object: Object,
    api_version: Text,
}

impl OtherVersions<'_> {
    /// Looks at the resource in one version. A Scale has no others.
    fn with_resource<T>(&self, api_version: &str, look: impl FnOnce(&Resource) -> T) -> Option<T> {
        let own = &self.request.endpoint;
        let other = self.registry.endpoint(api_version, &own.name).ok()?;
        let (Handler::Objects(resource) | Handler::Part(resource, _)) = &other.handler else { return None };
        (other.key_prefix == own.key_prefix).then(|| look(resource))
    }

    /// Takes an object from a built-in version to the stored one, or back.
    fn translate(&self, object: &mut Object, kind: &Kind, is_to_stored: bool) {
        self.with_resource(&kind.api_version, |resource| match resource.means() {
            Means::Translation(translation) if is_to_stored => (translation.to_stored)(object),
            Means::Translation(translation) => (translation.from_stored)(object),
            Means::None | Means::Webhook(_) => {}
        });
    }

    fn ask(&self, question: Question) -> Result<Value, String> {
        let mut conversions = self.request.conversions.lock();
        if let Some((_, answer)) = conversions.answered.iter().find(|(asked, _)| *asked == question) {
            return answer.clone();
        }
        conversions.open = Some(question);
        Err("the conversion webhook has not been asked".into())
    }
}

impl Versions for OtherVersions<'_> {
    fn exists(&self, api_version: &str) -> bool {
        self.registry.has_version(&self.request.endpoint, api_version)
    }

    fn unlike(&self, api_version: &str) -> Option<Kind> {
        let converts = |resource: &Resource| !matches!(resource.means(), Means::None);
        let own = self.request.endpoint.resource()?;
        self.with_resource(api_version, |other| (converts(own) || converts(other)).then(|| other.kind.clone()))?
    }

    fn convert(&self, object: &Value, from: &Kind, to: &Kind) -> Result<Value, String> {
        if self.request.endpoint.resource().is_some_and(|resource| matches!(resource.means(), Means::Webhook(_))) {
            return self.ask(Question { object: object.clone().into(), api_version: to.api_version.clone() });
        }
        let read = |tree, kind| codec::decode_tree(tree, kind).map(|read| read.object).map_err(|why| why.to_string());
        let mut object = read(object.clone(), from)?;
        self.translate(&mut object, from, true);
        self.translate(&mut object, to, false);
        object.set("apiVersion", &*to.api_version);
        read(object.into(), to).map(Value::from)
    }
}

impl Registry {
    /// Asks the webhook for the conversion that a write has missed, and tells whether there was one.
    pub(crate) async fn convert_for_owners(&self, request: &Request) -> bool {
        let Some(Means::Webhook(webhook)) = request.endpoint.resource().map(|resource| resource.means()) else {
            return false;
        };
        let Some(question) = request.conversions.lock().open.take() else { return false };
        let mut object = question.object.clone();
        let outcome = webhook.convert(&mut [&mut object], &question.api_version, self).await;
        request.conversions.lock().answered.push((question, outcome.map(|()| object.into())));
        true
    }
}
