//! What Agones' two admission webhooks do around a kind's own defaults and rules.

use std::sync::LazyLock;

use async_trait::async_trait;
use coracle_registry::{Admission, Operation, ResourceName, Review};
use coracle_schema::{
    ApiError, Object, Reason, Result,
    check::{Check, check},
    codec::read,
    model::Shape,
    split_api_version, structural,
};

/// Defaults and validates the objects of one kind.
pub(crate) struct Webhook {
    pub(crate) resource: ResourceName,
    /// The Go struct that Agones reads an object into.
    pub(crate) go_type: &'static LazyLock<Shape>,
    pub(crate) mutates: &'static [Operation],
    pub(crate) apply_defaults: fn(&mut Object),
    pub(crate) validates: &'static [Operation],
    pub(crate) validate: fn(&Check<'_>, &Review<'_>),
}

impl Webhook {
    /// The object as Go would write it after reading it, or why Go cannot read it.
    fn through_go(&self, object: &Object) -> Result<Object, String> {
        let document = read(&**object, self.go_type).map_err(|error| error.to_string())?;
        document.mismatch.map_or(Ok(document.tree.into()), Err)
    }
}

#[async_trait]
impl Admission for Webhook {
    fn handles(&self, review: &Review<'_>) -> bool {
        let (group, _) = split_api_version(self.resource.api_version);
        self.validates.iter().any(|operation| review.is(*operation, group, self.resource.plural))
    }

    /// Agones answers with a patch to the whole of its Go struct, so zero values come and go as they do in Go.
    /// What it cannot read is left for the schema to refuse.
    async fn mutate(&self, object: &mut Object, review: &Review<'_>) -> Result<()> {
        if !self.mutates.contains(&review.operation) {
            return Ok(());
        }
        let Ok(mut patched) = self.through_go(object) else { return Ok(()) };
        (self.apply_defaults)(&mut patched);
        structural::settle(&mut patched, &structural::root(&review.request.endpoint.kind.schema))
            .map_err(ApiError::internal)?;
        *object = patched;
        Ok(())
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        let subject = object.subject();
        let verdict = match self.through_go(object) {
            Ok(object) => ApiError::unless_valid(subject, &check(&object, |object| (self.validate)(object, review))),
            Err(cause) => {
                let message =
                    format!("error unmarshalling {} json after schema validation: {}: {cause}", subject.kind, **object);
                let error = ApiError::new(Reason::InternalError, &message).with_details(subject.details());
                Err(ApiError { code: Reason::BadRequest.code(), ..error.with_cause("InternalError", message, "") })
            }
        };
        verdict.map_err(|error| ApiError {
            message: format!("admission webhook \"validations.agones.dev\" denied the request: {}", error.message),
            ..error
        })
    }
}
