//! The admission steps that stored objects configure: policies in CEL, and webhooks.

mod attempt;
pub(crate) mod expressions;
mod matching;
mod policy;
mod webhook;

use std::sync::Arc;

use coracle_storage::KeyRange;
use parking_lot::Mutex;
pub(super) use policy::{ParamAccess, ValidatingAdmissionPolicy};
use serde::{Deserialize, de::DeserializeOwned};
pub(super) use webhook::{MutatingAdmissionWebhook, ValidatingAdmissionWebhook};

use crate::{Record, Registry, ResourceName};

const GROUP: &str = "admissionregistration.k8s.io";
const API_VERSION: &str = "admissionregistration.k8s.io/v1";
const MANAGED_FIELDS: &str = "metadata.managedFields";

/// What becomes of a write when a policy or webhook cannot judge it.
#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
enum FailurePolicy {
    #[default]
    Fail,
    Ignore,
}

type ByName<T> = Arc<[(Record, Arc<T>)]>;

/// The stored objects of one resource, each read and compiled once. A change holds from the next write on.
struct Compiled<T> {
    range: KeyRange,
    known: Mutex<ByName<T>>,
}

impl<T: DeserializeOwned> Compiled<T> {
    fn new(plural: &'static str) -> Self {
        Self { range: KeyRange::prefix(ResourceName::built_in(API_VERSION, plural).prefix()), known: Mutex::default() }
    }

    /// This is all that a cluster without any pays for a write.
    fn is_empty(&self, registry: &Registry) -> bool {
        registry.store.snapshot().range(&self.range).next().is_none()
    }

    fn current(&self, registry: &Registry) -> ByName<T> {
        let (snapshot, mut known) = (registry.store.snapshot(), self.known.lock());
        let stored = || snapshot.range(&self.range);
        if !stored().map(Arc::as_ptr).eq(known.iter().map(|(record, _)| Arc::as_ptr(&record.entry))) {
            let compile = |record: Record| match find(&known, record.name()) {
                Some(same) if Arc::ptr_eq(&same.0.entry, &record.entry) => Some(same.clone()),
                _ => record.view().ok().map(|compiled| (record, Arc::new(compiled))),
            };
            *known = stored().cloned().map(Record::new).filter_map(compile).collect();
        }
        known.clone()
    }
}

fn find<'a, T>(sorted: &'a [(Record, T)], name: &str) -> Option<&'a (Record, T)> {
    sorted.get(sorted.binary_search_by(|(record, _)| record.name().cmp(name)).ok()?)
}
