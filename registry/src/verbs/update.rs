//! The one read-modify-write, which update, patch and the subresources all go through.

use coracle_schema::{
    ApiError, Object, Result, Subject, Tree,
    check::{FieldError, check_with_warnings, metadata},
    codec::{Body, decode_tree},
    names,
};

use super::{
    commit::Current,
    owners::{Before, Draft},
    scale, version,
};
use crate::{Context, Handler, Operation, Record, Registry, Request, Resource, Review, UpdateStrategy, quota::Charge};

/// Why a write with an old resourceVersion is refused.
pub const MODIFIED: &str =
    "the object has been modified; please apply your changes to the latest version and try again";

/// The answer to an update.
#[derive(Debug)]
pub struct Updated {
    /// The object as it now is.
    pub record: Record,
    /// Whether the update made it, as it may for a few kinds.
    pub created: bool,
}

impl Registry {
    /// Replaces an object.
    pub async fn update(&self, request: &Request, body: Body<'_>) -> Result<Updated> {
        loop {
            let mut object = request.decode(body)?;
            request.identify(&mut object)?;
            let (record, created) = match (self.find(request).await?, &request.endpoint.handler) {
                (Some(record), _) => {
                    require_same_uid(request, &object, Some(&record))?;
                    let propose = |old: Before<'_>| Ok(self.track(request, Some(old), object));
                    (self.try_update(request, &Current::of(record)?, propose).await?, false)
                }
                (None, Handler::Objects(resource) | Handler::Part(resource, _)) if resource.habits.update_creates => {
                    require_same_uid(request, &object, None)?;
                    version::take_from(&mut object)?;
                    (self.try_create(request, resource, self.track(request, None, object), None).await?, true)
                }
                (None, _) => return Err(ApiError::not_found(request.subject())),
            };
            if let Some(record) = record {
                return Ok(Updated { record, created });
            }
        }
    }

    /// Changes the latest state of an object under all the rules of an update. The change runs again
    /// if another write comes first.
    pub async fn modify(&self, request: &Request, mut change: impl FnMut(&mut Object) -> Result<()>) -> Result<Record> {
        self.update_with(request, |old| {
            let mut object = old.object.clone();
            change(&mut object)?;
            let decoded = decode_tree(object.into(), &request.endpoint.kind);
            decoded.and_then(|decoded| request.accept(decoded)).map_err(ApiError::bad_request)
        })
        .await
    }

    /// Changes a stored object without admission or its kind's rules, for an action that has checks of its own.
    pub async fn rewrite(
        &self,
        request: &Request,
        mut change: impl FnMut(&mut Object) -> Result<()>,
    ) -> Result<Record> {
        loop {
            let current = Current::of(self.load(request).await?)?;
            let mut object = current.object.clone();
            change(&mut object)?;
            if let Some(record) =
                self.put(request, request.resource()?, current.changed_to(object), Some(&current)).await?
            {
                return Ok(record);
            }
        }
    }

    /// Stores what `propose` makes of the latest state, as the request's endpoint shows it.
    pub(super) async fn update_with(
        &self,
        request: &Request,
        mut propose: impl FnMut(&Before<'_>) -> Result<Object>,
    ) -> Result<Record> {
        loop {
            let current = Current::of(self.load(request).await?)?;
            let tracked = |old: Before<'_>| {
                let mut object = propose(&old)?;
                request.identify(&mut object)?;
                Ok(self.track(request, Some(old), object))
            };
            if let Some(record) = self.try_update(request, &current, tracked).await? {
                return Ok(record);
            }
        }
    }

    /// `None` means that the write has to begin again, as it does if another came first.
    pub(super) async fn try_update(
        &self,
        request: &Request,
        current: &Current,
        propose: impl FnOnce(Before<'_>) -> Result<Draft>,
    ) -> Result<Option<Record>> {
        let (resource, old) = (request.resource()?, &current.object);
        let paths = if let Handler::Scale(_, paths) = &request.endpoint.handler { Some(paths) } else { None };
        let old_scale = paths.map(|paths| scale::of(old, paths)).transpose()?;
        let shown = old_scale.as_ref().unwrap_or(old);
        let stored = &current.managers;
        let of_scale = paths.map(|paths| stored.clone().of_scale(&paths.spec_replicas));
        let owners = of_scale.as_ref().unwrap_or(stored);

        let proposal = propose(Before { object: shown, managers: owners.clone() });
        if self.convert_for_owners(request).await {
            return Ok(None);
        }
        let Draft { object: mut proposed, mut managers, is_applied } = proposal?;
        let review = Review::new(self, request, Operation::Update, Some(shown));
        self.mutate_owned(&mut proposed, &mut managers, review.once_owned_by(owners)).await?;
        let (mut object, new_scale) = match paths {
            Some(paths) => {
                managers = stored.clone().after_scale(managers, &paths.spec_replicas, &resource.kind.api_version);
                (scale::apply(&proposed, old, resource, paths)?, Some(proposed))
            }
            None => (proposed, None),
        };
        require_current_version(resource, &mut object, current)?;
        self.prepare_and_validate(request, resource, &mut object, old)?;
        match &new_scale {
            Some(scale) => self.run_validating_admission(scale, &review).await?,
            None => self.run_validating_admission(&object, &review.once_owned_by(stored).owned_by(&managers)).await?,
        }

        let draft = Draft { object, managers, is_applied };
        let record = if is_released(resource, &draft.object, old) {
            self.remove(request, resource, current).await?.map(|_| draft.into_transient(&resource.kind))
        } else {
            let charge = Charge::of(&draft.object, &review).await?;
            self.put_charged(request, resource, draft, Some(current), charge).await?
        };
        record.map(|record| request.show(record)).transpose()
    }

    fn prepare_and_validate(
        &self,
        request: &Request,
        resource: &Resource,
        object: &mut Object,
        old: &Object,
    ) -> Result<()> {
        let strategy: &dyn UpdateStrategy = match &request.endpoint.handler {
            Handler::Part(_, part) => part.as_ref(),
            _ => {
                resource.strategy.allocate(object, Some(old), Context { registry: self, request })?;
                resource.strategy.as_ref()
            }
        };
        object.copy_from(old, "metadata.generation");
        strategy.prepare_update(object, old);
        strategy.stamp_update(object, old, self.clock().now());
        if request.endpoint.subresource() != Some("status") && resource.generation.rises(object, old, &resource.kind) {
            object.set("metadata.generation", old.meta().generation().saturating_add(1));
        }
        keep_server_metadata(object, old);
        let (errors, forgiven) = check_with_warnings(object, |object| {
            metadata::validate(object, resource.scope, names::path_segment);
            metadata::validate_update(object, old);
            strategy.validate_in_cluster(object, Some(old), Context { registry: self, request });
            strategy.validate_update(object, old);
        });
        request.warn(forgiven);
        ApiError::unless_valid(resource.subject_of(object), &errors)?;
        request.warn(strategy.update_warnings(object, old));
        Ok(())
    }
}

impl Request {
    /// Checks that an object is the one that the URL names.
    pub(super) fn identify(&self, object: &mut Object) -> Result<()> {
        self.place(object)?;
        let wanted = &self.name;
        match object.meta().name() {
            name if name == wanted => Ok(()),
            "" => {
                Err(format!("the name of the object ({wanted} based on URL) was undeterminable: name must be provided"))
            }
            name => Err(format!("the name of the object ({name}) does not match the name on the URL ({wanted})")),
        }
        .map_err(ApiError::bad_request)
    }

    /// A stored object as this endpoint shows it.
    pub(super) fn show(&self, record: Record) -> Result<Record> {
        let Handler::Scale(_, paths) = &self.endpoint.handler else { return Ok(record) };
        Ok(Record::transient(&scale::shown(&record.object()?, paths)?, &self.endpoint.kind))
    }
}

/// The one place that says which metadata a client cannot change or clear.
fn keep_server_metadata(object: &mut Object, old: &Object) {
    let (metadata, old) = (object.make("metadata"), old.at("metadata"));
    for overwritten in ["creationTimestamp", "deletionTimestamp"] {
        if old.has(overwritten) {
            metadata.copy_from(old, overwritten);
        }
    }
    // These are only filled in: a different value is left for validation to refuse.
    for filled in ["uid", "deletionGracePeriodSeconds"] {
        if !metadata.has(filled) {
            metadata.copy_from(old, filled);
        }
    }
}

/// Whether the update takes away the last thing that kept a deleted object.
fn is_released(resource: &Resource, object: &Object, old: &Object) -> bool {
    old.meta().is_deleting()
        && old.meta().deletion_grace_period_seconds().unwrap_or(0) == 0
        && object.meta().finalizers().next().is_none()
        && !resource.strategy.holds_deletion(object)
}

fn require_same_uid(request: &Request, object: &Object, stored: Option<&Record>) -> Result<()> {
    let (wanted, found) = (object.meta().uid(), stored.map_or("", Record::uid));
    if wanted.is_empty() || wanted == found {
        return Ok(());
    }
    Err(request.unmet_precondition("UID", wanted, found))
}

fn require_current_version(resource: &Resource, object: &mut Object, current: &Current) -> Result<()> {
    let subject: Subject<'_> = resource.subject(current.record.name());
    match version::of(object)? {
        0 if resource.habits.update_needs_version => Err(ApiError::invalid(
            subject,
            &[FieldError::invalid("metadata.resourceVersion", 0, "must be specified for an update")],
        )),
        0 => {
            object.copy_from(&current.object, "metadata.resourceVersion");
            Ok(())
        }
        version if version == current.record.revision() => Ok(()),
        _ => Err(ApiError::conflict(subject, MODIFIED)),
    }
}
