//! Only a namespace that is labelled for it may claim an administrator's access to devices.

use async_trait::async_trait;
use coracle_schema::{
    ApiError, Object, Result, Tree,
    check::{FieldError, Problem},
};

use super::{Admission, Operation, Review};

const LABEL: &str = "resource.kubernetes.io/admin-access";

pub(super) struct DeviceAdminAccess;

#[async_trait]
impl Admission for DeviceAdminAccess {
    fn handles(&self, review: &Review<'_>) -> bool {
        let writes = [
            (Operation::Create, "resourceclaims"),
            (Operation::Create, "resourceclaimtemplates"),
            (Operation::Update, "resourceclaims/status"),
        ];
        writes.into_iter().any(|(operation, endpoint)| review.is(operation, "resource.k8s.io", endpoint))
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        let (list, flag) = match review.old {
            Some(_) => ("status.allocation.devices.results", "adminAccess"),
            None => ("spec.devices.requests", "exactly.adminAccess"),
        };
        let position = |claim: &serde_json::Value| claim.items(list).iter().position(|item| item.flag(flag));
        let claim = if object.has("spec.spec") { object.at("spec") } else { object };
        let Some(index) = position(claim).filter(|_| review.old.is_none_or(|old| position(old).is_none())) else {
            return Ok(());
        };
        let namespace = review.registry.peek("v1", "namespaces", "", &review.request.namespace);
        if namespace.is_some_and(|namespace| namespace.label(LABEL) == Some("true")) {
            return Ok(());
        }
        let detail =
            format_args!("admin access to devices requires the `{LABEL}: true` label on the containing namespace");
        Err(ApiError::invalid(
            object.subject(),
            &[FieldError::new(Problem::Forbidden, format!("{list}[{index}].adminAccess"), detail)],
        ))
    }
}
