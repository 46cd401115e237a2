//! The first steps of every write: decoding, defaults and admission.

use std::collections::HashSet;

use coracle_schema::{
    ApiError, Object, Result, Scope, Tree,
    codec::{Body, DecodeError, Decoded},
};

use crate::{FieldValidation, Handler, Registry, Request, Review, Strategy};

impl Request {
    /// The body as a defaulted object of the endpoint's kind.
    pub(super) fn decode(&self, body: Body<'_>) -> Result<Object> {
        self.decode_as_sent(body).map(|object| self.defaulted(object))
    }

    pub(super) fn decode_as_sent(&self, body: Body<'_>) -> Result<Object> {
        let kind = &self.endpoint.kind;
        let decoded = body.decode(kind);
        if let Err(DecodeError::OtherVersion { remarks, .. }) = &decoded
            && self.field_validation == FieldValidation::Warn
            && self.endpoint.resource().is_some_and(|resource| resource.versioning.is_none())
        {
            self.warn(remarks.clone());
        }
        decoded.and_then(|decoded| self.vet(decoded)).map_err(|error| error.refusal(kind, body))
    }

    /// Applies `fieldValidation` and the kind's defaults.
    pub(super) fn accept(&self, decoded: Decoded) -> Result<Object, DecodeError> {
        self.vet(decoded).map(|object| self.defaulted(object))
    }

    pub(super) fn defaulted(&self, mut object: Object) -> Object {
        if let Some(strategy) = self.strategy() {
            strategy.apply_defaults(&mut object);
        }
        object
    }

    fn strategy(&self) -> Option<&dyn Strategy> {
        let (Handler::Objects(resource) | Handler::Part(resource, _)) = &self.endpoint.handler else { return None };
        Some(resource.strategy.as_ref())
    }

    fn vet(&self, Decoded { object, remarks }: Decoded) -> Result<Object, DecodeError> {
        match self.field_validation {
            _ if remarks.is_empty() => {}
            FieldValidation::Ignore => {}
            // A YAML parser's remark is a heading with a line for each duplicate.
            FieldValidation::Warn => self.warn(remarks.iter().flat_map(|remark| {
                remark.lines().skip(usize::from(remark.contains('\n'))).map(|line| line.trim().to_owned())
            })),
            FieldValidation::Strict => {
                let cause = format!("strict decoding error: {}", remarks.join(", "));
                return Err(DecodeError::unfit(&self.endpoint.kind, cause));
            }
        }
        match self.strategy().and_then(|strategy| strategy.unreadable(&object)) {
            Some(cause) => Err(DecodeError::unfit(&self.endpoint.kind, cause)),
            None => Ok(object),
        }
    }

    /// Makes an object's metadata agree with the URL.
    pub(crate) fn place(&self, object: &mut Object) -> Result<()> {
        match (self.endpoint.scope, object.meta().namespace()) {
            (Scope::Cluster, _) => drop(object.remove("metadata.namespace")),
            (Scope::Namespaced, "") => object.set("metadata.namespace", self.namespace.as_str()),
            (Scope::Namespaced, own) if own == self.namespace => {}
            (Scope::Namespaced, _) => {
                return Err(ApiError::bad_request(
                    "the namespace of the provided object does not match the namespace sent on the request",
                ));
            }
        }
        self.drop_repeated_owners(object);
        Ok(())
    }

    fn drop_repeated_owners(&self, object: &mut Object) {
        if object.items("metadata.ownerReferences").len() < 2 {
            return;
        }
        let (mut seen, mut repeated) = (HashSet::new(), Vec::new());
        object.retain("metadata.ownerReferences", |owner| {
            let is_new = seen.insert(owner.clone());
            if !is_new {
                repeated.push(owner.text("uid").to_owned());
            }
            is_new
        });
        if !repeated.is_empty() {
            self.warn([format!(
                ".metadata.ownerReferences contains duplicate entries; API server dedups owner references in 1.20+, \
                 and may reject such requests as early as 1.24; please fix your requests; duplicate UID(s) observed: {}",
                repeated.join(", ")
            )]);
        }
    }
}

impl Registry {
    pub(super) async fn run_mutating_admission(&self, object: &mut Object, review: &Review<'_>) -> Result<()> {
        for step in &self.admission {
            if step.handles(review) {
                step.mutate(object, review).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn run_validating_admission(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        for step in &self.admission {
            if step.handles(review) {
                step.validate(object, review).await?;
            }
        }
        Ok(())
    }
}
