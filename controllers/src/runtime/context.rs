//! How a controller reads and writes. Each write goes through the registry, with its admission and validation.

use std::sync::Arc;

use coracle_registry::{DeleteOptions, ObjectKey, Record, Registry, Request, ResourceName, User, no_such_resource};
use coracle_schema::{ApiError, Object, Reason, Result, codec::Body, time::Time};
use serde_json::Value;

use super::{Controller, recorder::Recorder};

const LOST_RACE: &str = "the object changed while a controller worked on it";

/// One controller's view of its cluster.
pub struct Context {
    registry: Arc<Registry>,
    user: Arc<User>,
    manager: &'static str,
    pub(super) recorder: Arc<Recorder>,
}

impl Context {
    pub(crate) fn new<C: Controller>(registry: Arc<Registry>) -> Self {
        Self { recorder: Arc::default(), ..Self::acting_as(registry, &format!("{}-controller", C::NAME), C::MANAGER) }
    }

    /// The view of something that acts as a controller does, but when it is called: its account and field manager.
    pub fn acting_as(registry: Arc<Registry>, account: &str, manager: &'static str) -> Self {
        let user = Arc::new(User::master(format!("system:serviceaccount:kube-system:{account}")));
        Self { recorder: registry.transient(), registry, user, manager }
    }

    /// The registry, for what has no shorthand here.
    pub fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    /// The time on the cluster's clock.
    pub fn now(&self) -> Time {
        self.registry.clock().now()
    }

    /// The latest state of an object, which may be newer than what the controller has observed.
    pub fn get(&self, key: &ObjectKey) -> Option<Record> {
        self.registry.peek_key(key)
    }

    /// The objects in a namespace or, if that is empty, in the cluster.
    pub fn list(&self, resource: ResourceName, namespace: &str) -> Vec<Record> {
        self.registry.peek_all(resource.api_version, resource.plural, namespace)
    }

    /// Creates an object.
    pub async fn create(&self, resource: ResourceName, object: &Value) -> Result<Record> {
        let namespace = coracle_schema::Meta::of(object).namespace();
        let request = self.own(self.registry.request(resource.api_version, resource.plural, namespace, "")?);
        self.registry.create(&request, Body::Tree(object)).await?.ok_or_else(no_such_resource)
    }

    /// Changes an object, if it is still as the record shows it. If it is not, the key is reconciled again.
    pub async fn update(&self, record: &Record, change: impl FnMut(&mut Object)) -> Result<Record> {
        self.update_part(record, "", change).await
    }

    /// As [`update`](Self::update), through the `status` subresource.
    pub async fn update_status(&self, record: &Record, change: impl FnMut(&mut Object)) -> Result<Record> {
        self.update_part(record, "status", change).await
    }

    /// As [`update`](Self::update), through a subresource.
    pub async fn update_part(
        &self,
        record: &Record,
        subresource: &str,
        mut change: impl FnMut(&mut Object),
    ) -> Result<Record> {
        let request = self.request(&record.key(), subresource)?;
        let change = |object: &mut Object| {
            if object.meta().resource_version().parse() != Ok(record.revision()) {
                return Err(ApiError::new(Reason::Conflict, LOST_RACE));
            }
            change(object);
            Ok(())
        };
        self.registry.modify(&request, change).await.map_err(|error| self.unless_changed(record, error))
    }

    /// Deletes an object, if it is still as the record shows it. One that is gone already is no error.
    pub async fn delete(&self, record: &Record, mut options: DeleteOptions) -> Result<()> {
        options.preconditions.resource_version = Some(record.revision().to_string());
        match self.registry.delete(&self.request(&record.key(), "")?, &options).await {
            Err(error) if error.reason != Reason::NotFound => Err(self.unless_changed(record, error)),
            _ => Ok(()),
        }
    }

    /// A request from this controller for an object or, if one is named, for its subresource.
    pub fn request(&self, key: &ObjectKey, subresource: &str) -> Result<Request> {
        let map = self.registry.storage_map();
        let endpoint = map.endpoint_for_key(key).and_then(|objects| match subresource {
            "" => Some(objects),
            _ => map.endpoint(&objects.api_version, &format!("{}/{subresource}", objects.name)),
        });
        let endpoint = endpoint.cloned().ok_or_else(no_such_resource)?;
        Ok(self.own(Request::new(endpoint, key.namespace(), key.name(), self.user.clone())))
    }

    /// Whether a refused write is worth reporting: it did not just lose a race, or come while its namespace is emptied.
    pub fn is_failure(error: &ApiError) -> bool {
        let mut causes = error.details.iter().flat_map(|details| &details.causes);
        !Self::lost_race(error) && causes.all(|cause| cause.reason != "NamespaceTerminating")
    }

    pub(super) fn lost_race(error: &ApiError) -> bool {
        error.message == LOST_RACE
    }

    pub(super) fn own(&self, mut request: Request) -> Request {
        (request.user, request.field_manager) = (self.user.clone(), self.manager.into());
        request
    }

    /// A write's error, unless the object has changed or gone since the record was read.
    fn unless_changed(&self, record: &Record, error: ApiError) -> ApiError {
        let is_current = self.get(&record.key()).is_some_and(|latest| latest.revision() == record.revision());
        if is_current { error } else { ApiError::new(Reason::Conflict, LOST_RACE) }
    }
}

/// What an object's dependents name it by, if it is their controller.
pub fn controller_reference(resource: ResourceName, kind: &str, owner: &Record) -> Value {
    serde_json::json!({
        "apiVersion": resource.api_version, "kind": kind, "name": owner.name(), "uid": owner.uid(),
        "controller": true, "blockOwnerDeletion": true,
    })
}
