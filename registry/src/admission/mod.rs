//! Admission: steps that may change or refuse a write, whatever its kind.

mod certificates;
mod closure;
mod configured;
mod default_ingress_class;
mod default_tolerations;
mod limit_ranger;
mod namespace_lifecycle;
mod pod_security;
mod priority;
mod runtime_class;
mod service_account;
mod storage;
mod taint_nodes;

use std::{fmt::Display, sync::Arc};

use async_trait::async_trait;
use coracle_schema::{ApiError, Object, Result, Subject, codec, ownership::Managers};

pub use closure::Closure;
pub(crate) use configured::expressions::Names;
pub use service_account::ROOT_CERTIFICATE;

use crate::{Endpoint, Handler, Registry, Request};

/// What a write does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// It makes an object, or posts to an action.
    Create,
    /// It replaces or patches an object.
    Update,
    /// It deletes an object.
    Delete,
    /// It opens a stream, such as a shell. Its object holds the options.
    Connect,
}

/// A write that is up for admission.
#[derive(Clone, Copy)]
pub struct Review<'a> {
    /// The cluster.
    pub registry: &'a Registry,
    /// Who asked, and through which endpoint.
    pub request: &'a Request,
    /// What the write does.
    pub operation: Operation,
    /// The stored object, for an update or a delete.
    pub old: Option<&'a Object>,
    /// The managers of the two objects, which are not in their trees. Only policies and webhooks are shown them.
    managers: Option<&'a Managers>,
    old_managers: Option<&'a Managers>,
}

impl<'a> Review<'a> {
    pub(crate) fn new(
        registry: &'a Registry,
        request: &'a Request,
        operation: Operation,
        old: Option<&'a Object>,
    ) -> Self {
        Self { registry, request, operation, old, managers: None, old_managers: None }
    }

    pub(crate) fn owned_by(self, managers: &'a Managers) -> Self {
        Self { managers: Some(managers), ..self }
    }

    pub(crate) fn once_owned_by(self, managers: &'a Managers) -> Self {
        Self { old_managers: Some(managers), ..self }
    }

    /// Whether the write is this operation on this endpoint, given as in the storage map: `("", "pods/status")`.
    pub fn is(&self, operation: Operation, group: &str, endpoint: &str) -> bool {
        self.operation == operation && self.request.endpoint.name == endpoint && self.request.endpoint.group() == group
    }

    /// Refuses the write of an object.
    pub fn forbid(&self, object: &Object, why: impl Display) -> ApiError {
        let (meta, endpoint) = (object.meta(), &self.request.endpoint);
        let names = [self.request.name.as_str(), meta.name(), meta.generate_name()];
        let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or("Unknown");
        ApiError::forbidden(Subject { group: endpoint.group(), kind: endpoint.plural(), name }, why)
    }
}

/// One admission step. A delete is only validated, on the stored object.
#[async_trait]
pub trait Admission: Send + Sync + 'static {
    /// Whether the step has anything to say about this write.
    fn handles(&self, review: &Review<'_>) -> bool;

    /// What `--disable-admission-plugins` calls the step on the real server. It is the name of its type.
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }

    /// Changes or refuses the object, before its kind prepares and validates it. Defaults do not run
    /// again, so a step adds values that are complete.
    async fn mutate(&self, _object: &mut Object, _review: &Review<'_>) -> Result<()> {
        Ok(())
    }

    /// Accepts or refuses the object as it would be stored.
    async fn validate(&self, _object: &Object, _review: &Review<'_>) -> Result<()> {
        Ok(())
    }
}

/// The steps that the real server runs by default, in its order. [Quota](crate::quota) comes after all of them.
pub fn built_in() -> Vec<Arc<dyn Admission>> {
    vec![
        Arc::new(namespace_lifecycle::NamespaceLifecycle),
        Arc::new(crate::authorization::Escalation),
        Arc::new(limit_ranger::LimitRanger),
        Arc::new(service_account::ServiceAccount),
        Arc::new(taint_nodes::TaintNodesByCondition),
        Arc::new(pod_security::PodSecurity),
        Arc::new(priority::Priority),
        Arc::new(priority::ClassesStayUnambiguous),
        Arc::new(default_tolerations::DefaultTolerationSeconds),
        Arc::new(storage::DefaultStorageClass),
        Arc::new(storage::StorageObjectInUseProtection),
        Arc::new(storage::PersistentVolumeClaimResize),
        Arc::new(runtime_class::RuntimeClass),
        Arc::new(certificates::CertificateApproval),
        Arc::new(certificates::CertificateSigning),
        Arc::new(certificates::CertificateSubjectRestriction),
        Arc::new(default_ingress_class::DefaultIngressClass),
        Arc::new(configured::MutatingAdmissionWebhook::default()),
        Arc::new(configured::ParamAccess),
        Arc::new(configured::ValidatingAdmissionPolicy::default()),
        Arc::new(configured::ValidatingAdmissionWebhook::default()),
    ]
}

/// Reads an object that a user's step has changed, as if it had been sent so: unknown fields go, and defaults come.
fn settle(tree: serde_json::Value, endpoint: &Endpoint) -> Result<Object> {
    let mut object = codec::decode_tree(tree, &endpoint.kind).map_err(ApiError::internal)?.object;
    if let Handler::Objects(resource) | Handler::Part(resource, _) = &endpoint.handler {
        resource.strategy.apply_defaults(&mut object);
    }
    Ok(object)
}
