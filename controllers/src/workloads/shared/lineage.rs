//! The members of a kind that keeps its templates in ControllerRevisions.

use coracle_registry::{Change, ObjectKey};
use coracle_schema::Result;

use super::{Family, History, Owner, OwnerKind, Pod, Revision, Totals};
use crate::runtime::{Context, Queue};

/// The Pods and the revisions of each owner of one kind.
#[derive(Clone)]
pub struct Lineage<T> {
    pub pods: Family<Pod, T>,
    revisions: Family<Revision>,
}

impl<T: Totals<Pod>> Lineage<T> {
    /// The kind may claim its Pods by other rules than its revisions.
    pub fn new(of_pods: &'static OwnerKind, of_revisions: &'static OwnerKind) -> Self {
        Self { pods: Family::new(of_pods), revisions: Family::new(of_revisions) }
    }

    pub fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>) {
        self.pods.observe(change, queue);
        self.revisions.observe(change, queue);
    }

    /// An owner with its history, once it has [settled](Family::settled) both.
    pub async fn settled<'a>(&self, key: &ObjectKey, context: &'a Context) -> Result<Option<(Owner<'a>, History)>> {
        let both = self.pods.settled(key, context).await?.zip(self.revisions.settled(key, context).await?);
        Ok(both.map(|(owner, _)| {
            let history = History::of(&self.revisions.brood(&owner.record));
            (owner, history)
        }))
    }
}
