//! Saving a cluster's state, and going back to it.

use std::{collections::HashMap, sync::Arc};

use async_trait::async_trait;
use coracle_controllers::runtime::Registration;
use coracle_registry::{Action, Context, Effect, Image, Record, custom::words::*};
use coracle_schema::{ApiError, Object, Result, Tree, check::Check};
use parking_lot::Mutex;

use crate::{
    ControlError, Controls, Keeping,
    kind::{AGE, API_VERSION, Kind, PATIENCE, Serving},
};

/// The controller that fills token Secrets again after their key has changed.
const TOKEN_CONTROLLER: &str = "service-account";

pub(crate) const SNAPSHOT: Kind = Kind {
    name: "Snapshot",
    plural: "snapshots",
    schema: || object([("spec", strict([]))]),
    columns: &[AGE],
    serving: Serving::Stored(|_, _, controls| controls.require_own_storage(SNAPSHOT.name), || Arc::new(Save)),
};

pub(crate) const RESTORE: Kind = Kind {
    name: "Restore",
    plural: "restores",
    schema: || {
        let spec = strict([("snapshot", text()), ("discardStoredObjects", boolean())]);
        object([("spec", spec.requiring(&["snapshot"]))]).requiring(&["spec"])
    },
    columns: &[],
    serving: Serving::Action(restore_rules, || Arc::new(Restore)),
};

/// A cluster's objects, clock and controllers at one moment.
pub struct Snapshot {
    /// The registry's state.
    pub image: Image,
    /// The controllers, as they were then.
    pub controllers: Vec<Registration>,
}

/// What a restore may do to the objects in a data folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoredObjects {
    /// Nothing: it is refused there.
    Keep,
    /// Replace them.
    Discard,
}

/// The snapshots that objects stand for, by their uids.
#[derive(Default)]
pub(crate) struct Snapshots(Mutex<HashMap<String, Arc<Snapshot>>>);

impl Controls {
    /// The cluster's state now.
    pub async fn snapshot(&self) -> Result<Arc<Snapshot>, ControlError> {
        Ok(self.save().await?)
    }

    /// Puts back a snapshot's objects and clock.
    pub async fn restore(self: &Arc<Self>, snapshot: Arc<Snapshot>, stored: StoredObjects) -> Result<(), ControlError> {
        self.require_restorable(stored)?;
        Ok(self.go_back_to(snapshot).await?)
    }

    /// Starts the controllers of a fork where its snapshot left them.
    pub async fn resume(&self) {
        self.runtime.resume();
        self.await_tokens().await;
    }

    pub(crate) async fn save(&self) -> Result<Arc<Snapshot>> {
        self.require_own_storage(SNAPSHOT.name)?;
        let _turn = self.turn.lock().await;
        let stuck = || "the controllers could not be copied".into();
        let (controllers, image) = self.within(PATIENCE, self.runtime.copy(), stuck).await?;
        Ok(Arc::new(Snapshot { image, controllers }))
    }

    /// The snapshot that an object of this name stands for.
    pub(crate) fn saved(&self, name: &str) -> Result<Arc<Snapshot>> {
        let object = self.annex.peek(API_VERSION, SNAPSHOT.plural, "", name);
        match object.and_then(|object| self.snapshots.0.lock().get(object.uid()).cloned()) {
            Some(snapshot) => Ok(snapshot),
            None => Err(ApiError::not_found(self.request(SNAPSHOT.plural, name)?.subject())),
        }
    }

    fn require_restorable(&self, stored: StoredObjects) -> Result<()> {
        if self.keeping == Keeping::Folder && stored == StoredObjects::Keep {
            return Err(ApiError::bad_request(
                "a Restore would discard the objects in the data folder; to allow that, set \
                 spec.discardStoredObjects, or call restore_discarding_stored_objects",
            ));
        }
        self.require_own_storage(RESTORE.name)
    }

    async fn go_back_to(self: &Arc<Self>, snapshot: Arc<Snapshot>) -> Result<()> {
        let controls = self.clone();
        // In a task of its own, so that a client that leaves does not leave the controllers stopped.
        let restore = tokio::spawn(async move {
            let _turn = controls.turn.lock().await;
            controls.runtime.stop().await;
            controls.faults.expire_open_watches();
            let outcome = controls.registry.restore(&snapshot.image).await;
            controls.runtime.start();
            outcome
        });
        restore.await.map_err(ApiError::internal)??;
        self.await_tokens().await;
        Ok(())
    }

    async fn await_tokens(&self) {
        self.runtime.idle(|name| name == TOKEN_CONTROLLER).await;
    }
}

struct Save;

#[async_trait]
impl Effect for Save {
    async fn written(&self, record: Record, context: Context<'_>) -> Result<Record> {
        let controls = Controls::of(context.registry)?;
        if !controls.snapshots.0.lock().contains_key(record.uid()) {
            let snapshot = controls.or_withdraw(&record, controls.save().await).await?;
            let mut snapshots = controls.snapshots.0.lock();
            if controls.annex.peek_key(&record.key()).is_some_and(|stored| stored.uid() == record.uid()) {
                snapshots.entry(record.uid().into()).or_insert(snapshot);
            }
        }
        Ok(record)
    }

    async fn removed(&self, record: &Record, context: Context<'_>) -> Result<()> {
        Controls::of(context.registry)?.snapshots.0.lock().remove(record.uid());
        Ok(())
    }
}

fn restore_rules(spec: &Check<'_>, _: Option<&Object>, controls: &Controls) -> Result<()> {
    let stored = if spec.flag("discardStoredObjects") { StoredObjects::Discard } else { StoredObjects::Keep };
    controls.require_restorable(stored)
}

struct Restore;

#[async_trait]
impl Action for Restore {
    async fn perform(&self, body: Object, context: Context<'_>) -> Result<Option<Object>> {
        let controls = Controls::of(context.registry)?;
        let snapshot = controls.saved(body.text("spec.snapshot"))?;
        if !context.request.dry_run {
            controls.go_back_to(snapshot).await?;
        }
        Ok(Some(body))
    }
}
