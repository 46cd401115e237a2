//! One object, served in several versions or groups.
//!
//! An object is stored in one version. A verb works wholly in the version of its request: it converts what it reads,
//! and converts back what it writes. So selectors, patches, admission and encoders never know of another version.
//! A converted object is a [`Record`] like any other, and is cached for all readers.

mod custom;
mod owners;
mod translated;
mod webhook;

use std::sync::Arc;

use async_trait::async_trait;
use coracle_schema::{Dialect, Kind, Object, Result, Subject, Tree};
use coracle_storage::{Entry, Revision};
pub(crate) use custom::CustomConversion;
pub(crate) use owners::{Conversions, OtherVersions};
pub(crate) use translated::Translation;
use webhook::Webhook;

use crate::{Cache, Record, Registry, Request, Resource, Summary, definitions::DEFINITIONS, record::summary_of};

/// How much is converted in one call, which for a webhook is one request.
const BATCH_BYTES: usize = 1024 * 1024;

/// Turns objects into another version of their kind.
#[async_trait]
pub(crate) trait Conversion: Send + Sync + 'static {
    /// Converts objects as they are read from storage. They may be in different versions, `to` among them.
    async fn read(&self, objects: &mut [Object], to: &Kind, registry: &Registry) -> Result<()>;

    /// Converts an object from the version of a request to the one that is stored.
    async fn write(&self, object: &mut Object, stored: &Kind, registry: &Registry) -> Result<()>;

    /// What does the converting.
    fn means(&self) -> Means<'_>;
}

/// What converts an object.
pub(crate) enum Means<'a> {
    /// Nothing: it only gets another `apiVersion`.
    None,
    Translation(Translation),
    Webhook(&'a Webhook),
}

/// How one version of a resource relates to what is stored.
pub struct Versioning {
    stored: Kind,
    conversion: Arc<dyn Conversion>,
    /// What was stored up to this revision met another schema, and is read through the conversion whatever its version.
    since: Revision,
    /// Watchers wake together. They take turns, so that the first converts and the rest find its work in the cache.
    watchers: tokio::sync::Mutex<()>,
}

impl Versioning {
    pub(crate) fn new(stored: Kind, conversion: Arc<dyn Conversion>, since: Revision) -> Arc<Self> {
        Arc::new(Self { stored, conversion, since, watchers: Default::default() })
    }
}

/// Converted objects, by the addresses of the stored entry and of the versioning. Each value keeps both alive.
pub(crate) type Converted = Cache<(usize, usize), (Record, Arc<Versioning>)>;

impl Resource {
    /// The version in which its objects are written to storage.
    pub fn stored_kind(&self) -> &Kind {
        self.versioning.as_ref().map_or(&self.kind, |versioning| &versioning.stored)
    }

    /// The group, version and kind that discovery says its objects are stored as.
    pub fn storage_version(&self) -> String {
        let kind = self.stored_kind();
        // The real server still stores definitions in a version that it no longer serves.
        let version = if kind.api_version == DEFINITIONS.api_version {
            "v1beta1"
        } else {
            self.habits.stored_as.unwrap_or(kind.version())
        };
        format!("{}/{version}/{}", kind.group(), kind.name)
    }

    /// An object as a validation error names it: a built-in one by the group in which it is stored.
    pub(crate) fn subject_of<'a>(&'a self, object: &'a Object) -> Subject<'a> {
        match self.kind.dialect {
            Dialect::BuiltIn => Subject { group: self.stored_kind().group(), ..object.subject() },
            Dialect::Custom => object.subject(),
        }
    }

    /// Whether a stored object has to be converted to be one of this resource's.
    pub(crate) fn must_convert(&self, entry: &Entry<Summary>) -> bool {
        self.versioning.as_ref().is_some_and(|versioning| {
            entry.mod_revision <= versioning.since
                || summary_of(entry).api_version(&entry.value) != self.kind.api_version.as_bytes()
        })
    }

    fn other_stored_version(&self) -> Option<&Versioning> {
        self.versioning.as_deref().filter(|versioning| versioning.stored.api_version != self.kind.api_version)
    }

    /// Whether an object has the same labels in every version.
    pub(crate) fn keeps_labels(&self) -> bool {
        !matches!(self.means(), Means::Webhook(_))
    }

    fn means(&self) -> Means<'_> {
        self.versioning.as_ref().map_or(Means::None, |versioning| versioning.conversion.means())
    }
}

impl Registry {
    /// Turns an object of one version of a resource into another, by way of the stored one.
    pub(crate) async fn convert(&self, object: &mut Object, from: &Resource, to: &Resource) -> Result<()> {
        if let Some(versioning) = from.other_stored_version() {
            versioning.conversion.write(object, &versioning.stored, self).await?;
        }
        if let Some(versioning) = to.other_stored_version() {
            versioning.conversion.read(std::slice::from_mut(object), &to.kind, self).await?;
        }
        Ok(())
    }

    /// Makes stored records those of a resource's version. If the future is dropped, it can be run again on them.
    pub(crate) async fn present<'a>(
        &self,
        resource: &Resource,
        records: impl IntoIterator<Item = &'a mut Record>,
    ) -> Result<()> {
        let Some(versioning) = &resource.versioning else { return Ok(()) };
        let key = |record: &Record| (Arc::as_ptr(record.stored()).addr(), Arc::as_ptr(versioning).addr());
        let mut missing = Vec::new();
        for record in records {
            if !record.is_converted() && resource.must_convert(&record.entry) {
                match self.converted.get(&key(record)) {
                    Some((known, _)) => *record = known.at(record.revision()),
                    None => missing.push(record),
                }
            }
        }
        let mut rest = missing.as_mut_slice();
        while !rest.is_empty() {
            let sizes = rest.iter().scan(0, |sum, record| Some(std::mem::replace(sum, *sum + record.size())));
            let count = sizes.take_while(|before| *before < BATCH_BYTES).count();
            let (batch, later) = rest.split_at_mut(count);
            rest = later;
            let mut objects = batch.iter().map(|record| record.object()).collect::<Result<Vec<_>>>()?;
            versioning.conversion.read(&mut objects, &resource.kind, self).await?;
            for (record, object) in batch.iter_mut().zip(objects) {
                **record = record.converted(object, resource);
                self.converted.insert(key(record), (record.clone(), versioning.clone()), 2 * record.size());
            }
        }
        Ok(())
    }

    /// As [`present`](Self::present), for one record that may be missing.
    pub(crate) async fn presented(&self, resource: &Resource, mut record: Option<Record>) -> Result<Option<Record>> {
        self.present(resource, &mut record).await.map(|()| record)
    }

    /// As [`present`](Self::present), for what many watchers have been told at once.
    pub(crate) async fn present_in_turn(&self, resource: &Resource, records: Vec<&mut Record>) -> Result<()> {
        let Some(versioning) = &resource.versioning else { return Ok(()) };
        if records.iter().any(|record| resource.must_convert(record.stored())) {
            let _turn = versioning.watchers.lock().await;
            self.present(resource, records).await?;
        }
        Ok(())
    }

    /// Converts an object of a request's version to the one that is stored, in place of `current`.
    pub(crate) async fn convert_for_storage(
        &self,
        request: &Request,
        object: &mut Object,
        current: Option<&Record>,
    ) -> Result<()> {
        let resource = request.resource()?;
        let Some(versioning) = resource.other_stored_version() else { return Ok(()) };
        versioning.conversion.write(object, &versioning.stored, self).await?;
        // The real server holds a built-in kind in its fullest form, so the part that a write leaves alone loses nothing.
        if let Some(current) = current.filter(|_| resource.kind.dialect == Dialect::BuiltIn) {
            let untouched = if request.endpoint.subresource() == Some("status") { "spec" } else { "status" };
            object.copy_from(&*current.as_stored().object()?, untouched);
        }
        Ok(())
    }

    /// Converts it back, for a dry run.
    pub(crate) async fn convert_from_storage(&self, resource: &Resource, object: &mut Object) -> Result<()> {
        let Some(versioning) = resource.other_stored_version() else { return Ok(()) };
        versioning.conversion.read(std::slice::from_mut(object), &resource.kind, self).await
    }
}
