//! Delete and delete-collection: preconditions, grace periods, finalizers and propagation.

use chrono::TimeDelta;
use coracle_schema::{
    ApiError, Object, Reason, Result, Subject, Tree,
    check::metadata::{FOREGROUND_FINALIZER, ORPHAN_FINALIZER},
    time::{self, Time},
};
use serde_json::Value;

use super::{ListOptions, Page, commit::Current};
use crate::{Operation, Record, Registry, Request, Resource, Review};

/// What becomes of a deleted object's dependents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagation {
    /// They stay, without their owner.
    Orphan,
    /// They go after their owner.
    Background,
    /// They go before their owner.
    Foreground,
}

/// What an object must be for a delete to go ahead.
#[derive(Clone, Debug, Default)]
pub struct Preconditions {
    /// Its uid.
    pub uid: Option<String>,
    /// Its resourceVersion.
    pub resource_version: Option<String>,
}

/// How to delete.
#[derive(Clone, Debug, Default)]
pub struct DeleteOptions {
    /// How long the object is given to stop, for a kind that is deleted gracefully.
    pub grace_period_seconds: Option<i64>,
    /// What the object must be.
    pub preconditions: Preconditions,
    /// What becomes of its dependents. Without one, the finalizers that it has decide.
    pub propagation: Option<Propagation>,
}

impl DeleteOptions {
    /// Reads the options as a client sends them, all but `dryRun`.
    pub fn from_tree(options: &Value) -> Self {
        let precondition = |name| options.at("preconditions").at(name).as_str().map(str::to_owned);
        Self {
            grace_period_seconds: options.at("gracePeriodSeconds").as_i64(),
            preconditions: Preconditions {
                uid: precondition("uid"),
                resource_version: precondition("resourceVersion"),
            },
            propagation: match (options.at("orphanDependents").as_bool(), options.at("propagationPolicy").as_str()) {
                (Some(true), _) | (_, Some("Orphan")) => Some(Propagation::Orphan),
                (_, Some("Foreground")) => Some(Propagation::Foreground),
                (None, None) => None,
                _ => Some(Propagation::Background),
            },
        }
    }

    fn warn_of_orphans(&self, request: &Request, resource: &Resource) {
        request.warn(resource.habits.orphan_warning.filter(|_| self.propagation.is_none()).map(str::to_owned));
    }
}

/// What a delete did.
#[derive(Debug)]
pub enum Deleted {
    /// The object is gone. This was its last state.
    Gone(Record),
    /// The object stays until its grace period or its finalizers are done with.
    Pending(Record),
}

/// What a delete has to do to the stored object.
enum Step {
    Nothing,
    Remove,
    Mark(Object),
    /// A grace period of zero is written before the removal, so that watchers see it.
    MarkThenRemove(Object),
}

impl Registry {
    /// Deletes an object, or begins to.
    pub async fn delete(&self, request: &Request, options: &DeleteOptions) -> Result<Deleted> {
        let resource = request.resource()?;
        options.warn_of_orphans(request, resource);
        loop {
            let current = Current::of(self.load(request).await?)?;
            options.preconditions.require(resource, &current.record)?;
            let step = plan(resource, &current.object, options, self.clock().now());
            if !matches!(step, Step::Nothing) && !request.skips_admission {
                let review = Review::new(self, request, Operation::Delete, Some(&current.object))
                    .once_owned_by(&current.managers);
                self.run_validating_admission(&current.object, &review).await?;
            }
            let outcome = match step {
                Step::Nothing => Some(Deleted::Pending(current.record)),
                Step::Remove => self.remove(request, resource, &current).await?.map(Deleted::Gone),
                Step::Mark(object) => {
                    self.put(request, resource, current.changed_to(object), Some(&current)).await?.map(Deleted::Pending)
                }
                Step::MarkThenRemove(object) => {
                    match self.put(request, resource, current.changed_to(object.clone()), Some(&current)).await? {
                        // An update that gets in between removes the object itself, since nothing holds it any more.
                        Some(record) => {
                            let marked = Current { record, object, ..current };
                            Some(Deleted::Gone(self.remove(request, resource, &marked).await?.unwrap_or(marked.record)))
                        }
                        None => None,
                    }
                }
            };
            if let Some(outcome) = outcome {
                return Ok(outcome);
            }
        }
    }

    /// Deletes every object that matches, and answers with them as they were.
    pub async fn delete_collection(
        &self,
        request: &Request,
        list: &ListOptions,
        options: &DeleteOptions,
    ) -> Result<Page> {
        use futures_util::{StreamExt, TryStreamExt, stream};
        /// Deletes that wait together share one write to disk.
        const AT_ONCE: usize = 64;

        options.warn_of_orphans(request, request.resource()?);
        let page = self.list(request, list).await?;
        let delete = async |record: &Record| {
            let mut one = request.redirect(request.endpoint.clone(), record.namespace(), record.name());
            (one.options, one.is_one_of_many) = (request.options.clone(), true);
            let outcome = self.delete(&one, options).await;
            request.warn(one.take_warnings());
            match outcome {
                Err(error) if error.reason != Reason::NotFound => Err(error),
                _ => Ok(()),
            }
        };
        let deletes: Vec<_> = page.items.iter().map(|record| Box::pin(delete(record))).collect();
        stream::iter(deletes).buffered(AT_ONCE).try_collect::<()>().await?;
        Ok(page)
    }
}

impl Preconditions {
    pub(crate) fn require(&self, resource: &Resource, record: &Record) -> Result<()> {
        let subject: Subject<'_> = resource.subject_by_kind(record.name());
        let unmet = |what: &str, wanted: &Option<String>, found: &str, guess: &str| match wanted {
            Some(wanted) if wanted != found && resource.habits.delete_checks_itself => Err(ApiError::conflict(
                resource.subject(record.name()),
                format_args!("Precondition failed: {what} in precondition: {wanted}, {what} in object meta: {found}"),
            )),
            Some(wanted) if wanted != found => Err(ApiError::conflict(
                subject,
                format_args!(
                    "the {what} in the precondition ({wanted}) does not match the {what} in record ({found}). \
                     The object might have been {guess}"
                ),
            )),
            _ => Ok(()),
        };
        unmet("UID", &self.uid, record.uid(), "deleted and then recreated")?;
        unmet("ResourceVersion", &self.resource_version, itoa::Buffer::new().format(record.revision()), "modified")
    }
}

fn plan(resource: &Resource, stored: &Object, options: &DeleteOptions, now: Time) -> Step {
    let (meta, strategy) = (stored.meta(), &resource.strategy);
    let mut object = stored.clone();
    if !resource.habits.no_dependents {
        let by_default = resource.habits.orphans_by_default && !meta.has_finalizer(FOREGROUND_FINALIZER);
        set_propagation_finalizers(&mut object, options.propagation.or(by_default.then_some(Propagation::Orphan)));
    }
    if !meta.is_deleting() && strategy.begin_termination(&mut object, now) {
        object.set("metadata.deletionTimestamp", time::seconds(now));
        return Step::Mark(object);
    }
    if strategy.holds_deletion(stored) {
        return Step::Nothing;
    }

    let requested = options.grace_period_seconds.map(|seconds| if seconds < 0 { 1 } else { seconds });
    let grace = match meta.deletion_timestamp().zip(meta.deletion_grace_period_seconds().filter(|given| *given != 0)) {
        None if meta.is_deleting() => None,
        None => strategy.grace_period(stored, requested).map(|seconds| (after(now, seconds), seconds)),
        // A grace period that is running can only be shortened.
        Some((due, given)) => match requested.filter(|seconds| *seconds < given) {
            None => return Step::Nothing,
            Some(seconds) => Some(match after(due, seconds.saturating_sub(given)) {
                sooner if sooner < now => (now, seconds.min(1)),
                sooner => (sooner, seconds),
            }),
        },
    };
    let has_finalizers = object.meta().finalizers().next().is_some();
    let (due, seconds) = match grace {
        Some(grace) => grace,
        None if has_finalizers => (meta.deletion_timestamp().map_or(now, |due| due.min(now)), 0),
        None => return Step::Remove,
    };
    if !meta.is_deleting() && meta.generation() > 0 {
        object.set("metadata.generation", meta.generation().saturating_add(1));
    }
    object.set("metadata.deletionTimestamp", time::seconds(due));
    object.set("metadata.deletionGracePeriodSeconds", seconds);
    if has_finalizers || seconds > 0 { Step::Mark(object) } else { Step::MarkThenRemove(object) }
}

/// Go's durations end at about 292 years, which also keeps the result a four-digit year.
fn after(time: Time, seconds: i64) -> Time {
    time + TimeDelta::nanoseconds(seconds.saturating_mul(1_000_000_000))
}

fn set_propagation_finalizers(object: &mut Object, propagation: Option<Propagation>) {
    let Some(propagation) = propagation else { return };
    for (policy, finalizer) in
        [(Propagation::Orphan, ORPHAN_FINALIZER), (Propagation::Foreground, FOREGROUND_FINALIZER)]
    {
        if policy == propagation { object.add_finalizer(finalizer) } else { object.remove_finalizer(finalizer) }
    }
}
