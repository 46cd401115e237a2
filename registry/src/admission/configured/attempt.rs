//! A write as policies and webhooks see it.

use std::sync::Arc;

use coracle_schema::{ApiError, Object, Result, Tree, codec, ownership::Managers, split_api_version};
use serde_json::{Value, json};

use super::MANAGED_FIELDS;
use crate::{Endpoint, Operation, Record, Review};

/// A write, with its object as it now is.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub review: &'a Review<'a>,
    /// A delete has none.
    pub object: Option<&'a Object>,
}

/// A write in the version that a policy or webhook asked for.
pub(super) struct View {
    /// An AdmissionRequest, less its uid and its objects.
    pub request: Value,
    pub object: Value,
    pub old: Value,
}

impl<'a> Attempt<'a> {
    pub fn new(review: &'a Review<'a>, object: &'a Object) -> Self {
        Self { review, object: (review.operation != Operation::Delete).then_some(object) }
    }

    pub fn endpoint(self) -> &'a Arc<Endpoint> {
        &self.review.request.endpoint
    }

    pub fn operation(self) -> &'static str {
        match self.review.operation {
            Operation::Create => "CREATE",
            Operation::Update => "UPDATE",
            Operation::Delete => "DELETE",
            Operation::Connect => "CONNECT",
        }
    }

    /// It is empty before a name is generated, and in the delete of a collection.
    pub fn name(self) -> &'a str {
        match self.review.request.name.as_str() {
            _ if self.review.request.is_one_of_many => "",
            "" => self.object.map_or("", |object| object.meta().name()),
            name => name,
        }
    }

    pub fn is_of_namespace(self) -> bool {
        self.endpoint().plural() == "namespaces" && self.endpoint().group().is_empty()
    }

    /// A Namespace counts as lying in itself.
    pub fn namespace(self) -> &'a str {
        if self.is_of_namespace() { self.name() } else { &self.review.request.namespace }
    }

    pub fn stored_namespace(self) -> Result<Record> {
        let (registry, name) = (self.review.registry, self.namespace());
        let missing = || ApiError::not_found(coracle_schema::Subject { group: "", kind: "namespaces", name });
        registry.peek("v1", "namespaces", "", name).ok_or_else(missing)
    }

    /// The write as if it had been made through another version of its endpoint.
    pub async fn view(self, endpoint: &Arc<Endpoint>) -> Result<View> {
        let object = self.show(self.object, self.review.managers, endpoint).await?;
        let old = self.show(self.review.old, self.review.old_managers, endpoint).await?;
        Ok(View { request: self.request(endpoint), object, old })
    }

    /// An object with the zero values that the real server would write, since expressions and patches rely on them.
    async fn show(
        self,
        object: Option<&Object>,
        managers: Option<&Managers>,
        endpoint: &Arc<Endpoint>,
    ) -> Result<Value> {
        let Some(object) = object else { return Ok(Value::Null) };
        let object = self.convert(object.clone(), self.endpoint(), endpoint).await?;
        let mut shown: Value =
            serde_json::from_slice(&codec::to_json(&object, &endpoint.kind)).map_err(ApiError::internal)?;
        // A webhook that has changed the managers has left them in the tree.
        if let Some(managers) = managers.filter(|_| !object.has(MANAGED_FIELDS)) {
            managers.write_into(&mut shown);
        }
        shown.set("apiVersion", &*endpoint.kind.api_version);
        shown.set("kind", &*endpoint.kind.name);
        Ok(shown)
    }

    pub async fn convert(self, mut object: Object, from: &Arc<Endpoint>, to: &Arc<Endpoint>) -> Result<Object> {
        if from.kind.api_version != to.kind.api_version
            && let Some((from, to)) = from.resource().zip(to.resource())
        {
            self.review.registry.convert(&mut object, from, to).await?;
        }
        Ok(object)
    }

    fn request(self, endpoint: &Endpoint) -> Value {
        let kind = |endpoint: &Endpoint| json!({"group": endpoint.kind.group(), "version": endpoint.kind.version(), "kind": endpoint.kind.name});
        let resource = |endpoint: &Endpoint| {
            let (group, version) = split_api_version(&endpoint.api_version);
            json!({"group": group, "version": version, "resource": endpoint.plural()})
        };
        let (request, subresource) = (self.review.request, endpoint.subresource().unwrap_or_default());
        let mut shown = json!({
            "kind": kind(endpoint), "resource": resource(endpoint),
            "requestKind": kind(self.endpoint()), "requestResource": resource(self.endpoint()),
            "operation": self.operation(), "dryRun": request.dry_run, "options": self.options(),
            "userInfo": *request.user,
        });
        let texts = [
            ("name", self.name()),
            ("namespace", self.namespace()),
            ("subResource", subresource),
            ("requestSubResource", subresource),
        ];
        texts.into_iter().filter(|(_, text)| !text.is_empty()).for_each(|(name, text)| shown.set(name, text));
        shown
    }

    /// The options that the client gave. Those of a patch appear as those of the create or update that it comes to.
    fn options(self) -> Value {
        let kind = match self.review.operation {
            Operation::Create => "CreateOptions",
            Operation::Update => "UpdateOptions",
            Operation::Delete => "DeleteOptions",
            Operation::Connect => return Value::Null,
        };
        let mut options = given(&self.review.request.options).unwrap_or_else(|| json!({}));
        options.remove("force");
        options.set("kind", kind);
        options.set("apiVersion", "meta.k8s.io/v1");
        options
    }
}

/// What is set in some options. Zero and false are, but empty text is not.
fn given(value: &Value) -> Option<Value> {
    let kept = match value {
        Value::Object(members) => members.iter().filter_map(|(name, value)| Some((name, given(value)?))).collect(),
        other => other.clone(),
    };
    Some(kept).filter(|kept| ![Value::Null, json!(""), json!([]), json!({})].contains(kept))
}
