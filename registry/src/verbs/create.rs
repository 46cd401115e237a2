//! Create: of an object, or on an action.

use coracle_schema::{
    ApiError, Object, Reason, Result, Tree,
    check::{check, metadata},
    codec::Body,
    names, time,
};

use super::{commit::Current, owners::Draft};
use crate::{
    Access, AccessTarget, Action, Context, Generation, Handler, Operation, Record, Registry, Request, Resource, Review,
    SharedDefault, Verb, no_such_verb, quota::Charge,
};

/// How many generated names are tried before the client is told to try again.
const NAME_ATTEMPTS: usize = 8;

impl Registry {
    /// Creates an object, or performs an action. Only an action can answer with nothing.
    pub async fn create(&self, request: &Request, body: Body<'_>) -> Result<Option<Record>> {
        match &request.endpoint.handler {
            Handler::Objects(resource) => self.create_object(request, resource, body).await.map(Some),
            Handler::Action(action) => self.perform(request, action.as_ref(), body).await,
            _ => Err(no_such_verb()),
        }
    }

    async fn create_object(&self, request: &Request, resource: &Resource, body: Body<'_>) -> Result<Record> {
        let mut names_left = NAME_ATTEMPTS;
        loop {
            let sent = request.decode_as_sent(body)?;
            let shared = resource.strategy.shared_default(&sent);
            let mut object = request.defaulted(sent);
            drop_server_metadata(&mut object);
            request.place(&mut object)?;
            let is_unnamed = object.meta().name().is_empty();
            match self.try_create(request, resource, self.track(request, None, object), shared).await {
                Ok(Some(record)) => return Ok(record),
                Ok(None) => {}
                Err(error) if is_unnamed && error.reason == Reason::AlreadyExists && names_left > 1 => names_left -= 1,
                Err(error) => return Err(error),
            }
        }
    }

    /// `None` means that the write has to begin again, as it does if another has taken the name or a claim meanwhile.
    pub(super) async fn try_create(
        &self,
        request: &Request,
        resource: &Resource,
        draft: Draft,
        shared: Option<SharedDefault>,
    ) -> Result<Option<Record>> {
        if self.convert_for_owners(request).await {
            return Ok(None);
        }
        let Draft { mut object, mut managers, is_applied } = draft;
        self.require_living_definition(request, object.meta().name())?;
        let review = Review::new(self, request, Operation::Create, None);
        self.mutate_owned(&mut object, &mut managers, review).await?;

        self.stamp(&mut object, resource);
        // A create through `status` is given no values, but may not take those that are held.
        let mut unkept = request.endpoint.subresource().map(|_| object.clone());
        resource.strategy.allocate(
            unkept.as_mut().unwrap_or(&mut object),
            None,
            Context { registry: self, request },
        )?;
        request.warn(resource.strategy.early_warnings(&object));
        prepare(&mut object, resource, shared);
        resource.strategy.stamp_create(&mut object, Context { registry: self, request });
        let mut errors = check(&object, |object| {
            resource.strategy.validate_in_cluster(object, None, Context { registry: self, request });
            resource.strategy.validate_create(object);
        });
        if errors.is_empty() {
            errors = check(&object, |object| metadata::validate(object, resource.scope, names::path_segment));
        }
        ApiError::unless_valid(resource.subject_of(&object), &errors)?;
        request.warn(resource.strategy.create_warnings(&object));
        self.authorize_create_by_name(request)?;
        self.run_validating_admission(&object, &review.owned_by(&managers)).await?;
        let charge = Charge::of(&object, &review).await?;

        if !request.dry_run && object.meta().resource_version().parse::<u64>().is_ok_and(|version| version != 0) {
            return Err(ApiError::new(Reason::Unknown, "resourceVersion should not be set on objects to be created"));
        }
        match self.store.get(&request.key_of(object.meta().name())).map(Record::new) {
            Some(holder) if self.is_stand_in(&holder) => {
                _ = self.remove(request, resource, &Current::of(holder)?).await?
            }
            Some(holder) => return Err(name_taken(resource, &object, &holder)),
            None => {}
        }
        self.put_charged(request, resource, Draft { object, managers, is_applied }, None, charge).await
    }

    /// An update or an apply has only been authorized as such, and may turn out to create its object.
    fn authorize_create_by_name(&self, request: &Request) -> Result<()> {
        let Request { endpoint, namespace, name, .. } = request;
        if name.is_empty() {
            return Ok(());
        }
        let target = AccessTarget::Resource { group: endpoint.group(), endpoint: &endpoint.name, namespace, name };
        self.authorize(&request.user, Access { verb: Verb::Create.name(), target })
    }

    /// Fills in the metadata that the server owns.
    pub(crate) fn stamp(&self, object: &mut Object, resource: &Resource) {
        object.set("metadata.creationTimestamp", time::seconds(self.clock().now()));
        if object.meta().name().is_empty() && !object.meta().generate_name().is_empty() {
            let name = self.random().name(object.meta().generate_name(), (&resource.plural, object.meta().namespace()));
            object.set("metadata.name", name);
        }
        let uid = self.random().uid_of((&resource.plural, object.meta().namespace(), object.meta().name()));
        object.set("metadata.uid", uid);
        if !matches!(resource.generation, Generation::Uncounted) && !resource.habits.generation_starts_as_sent {
            object.set("metadata.generation", 1);
        }
    }

    async fn perform(&self, request: &Request, action: &dyn Action, body: Body<'_>) -> Result<Option<Record>> {
        let mut object = request.decode(body)?;
        action.apply_defaults(&mut object);
        if request.endpoint.subresource().is_none() {
            drop_server_metadata(&mut object);
        }
        request.place(&mut object)?;
        let Draft { mut object, mut managers, is_applied } = self.track(request, None, object);
        let review = Review::new(self, request, Operation::Create, None);
        self.mutate_owned(&mut object, &mut managers, review).await?;
        self.run_validating_admission(&object, &review.owned_by(&managers)).await?;
        let answer = action.perform(object, Context { registry: self, request }).await?;
        let managers = if action.returns_request() { managers } else { Default::default() };
        Ok(answer.map(|object| Draft { object, managers, is_applied }.into_transient(&request.endpoint.kind)))
    }
}

fn prepare(object: &mut Object, resource: &Resource, shared: Option<SharedDefault>) {
    // An admission step that has changed one of the two has parted them.
    let shared = shared.filter(|shared| object.at(shared.defaulted) == object.at(shared.source));
    resource.strategy.prepare_create(object);
    if let Some(SharedDefault { defaulted, source }) = shared {
        let value = object.at(source).clone();
        object.set(defaulted, value);
    }
}

fn drop_server_metadata(object: &mut Object) {
    for name in ["uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "selfLink"] {
        object.make("metadata").remove(name);
    }
}

fn name_taken(resource: &Resource, object: &Object, holder: &Record) -> ApiError {
    let mut error = ApiError::already_exists(resource.subject(holder.name()));
    if !object.meta().generate_name().is_empty() {
        error.message.push_str(", the server was not able to generate a unique name for the object");
        error = error.retry_after(1);
    }
    if holder.is_deleting() {
        error.message.insert_str(0, "object is being deleted: ");
    }
    error
}
