//! Nothing is written to a namespace that is missing, or created in one that is being deleted.

use async_trait::async_trait;
use coracle_schema::{ApiError, Object, Result, Subject};

use super::{Admission, Operation, Review};

const IMMORTAL: [&str; 3] = ["default", "kube-system", "kube-public"];

pub(super) struct NamespaceLifecycle;

#[async_trait]
impl Admission for NamespaceLifecycle {
    fn handles(&self, review: &Review<'_>) -> bool {
        match review.operation {
            Operation::Delete => review.is(Operation::Delete, "", "namespaces"),
            // An answer about access must not tell whether the namespace exists.
            _ if review.request.endpoint.name == "localsubjectaccessreviews" => false,
            Operation::Connect => false,
            Operation::Create | Operation::Update => !review.request.namespace.is_empty(),
        }
    }

    async fn mutate(&self, object: &mut Object, review: &Review<'_>) -> Result<()> {
        let name = &review.request.namespace;
        match review.registry.peek("v1", "namespaces", "", name) {
            None => Err(ApiError::not_found(Subject { group: "", kind: "namespaces", name })),
            Some(namespace) if namespace.is_deleting() && review.operation == Operation::Create => Err(review
                .forbid(
                    object,
                    format_args!("unable to create new content in namespace {name} because it is being terminated"),
                )
                .with_cause(
                    "NamespaceTerminating",
                    format_args!("namespace {name} is being terminated"),
                    "metadata.namespace",
                )),
            Some(_) => Ok(()),
        }
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        if review.operation == Operation::Delete && IMMORTAL.contains(&object.meta().name()) {
            return Err(review.forbid(object, "this namespace may not be deleted"));
        }
        Ok(())
    }
}
