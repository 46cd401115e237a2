//! The templates that a workload has had, and the hashes that name them.

use std::sync::Arc;

use coracle_registry::{Record, ResourceName};
use coracle_schema::{ApiError, Reason, Result, Tree, catalogue::core_v1::POD_TEMPLATE_SPEC, equivalence::same_fields};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Brood, Member, Metadata, Owner};
use crate::resources::CONTROLLER_REVISIONS;

/// The label that tells which revision a Pod was made from.
pub const REVISION_LABEL: &str = "controller-revision-hash";

/// A template's hash in the real form: the digits of a 32-bit FNV-1a, each as a symbol that spells no word.
pub fn hash_of(template: &Value, collisions: Option<i64>) -> String {
    const SYMBOLS: &[u8; 10] = b"456789bcdf";
    let text = format!("{template}{}", collisions.unwrap_or_default());
    let hash = text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    hash.to_string().bytes().map(|digit| char::from(SYMBOLS[usize::from(digit - b'0')])).collect()
}

/// The name of what holds one of an owner's templates.
pub fn name_with_hash(owner: &str, hash: &str) -> String {
    format!("{}-{hash}", &owner[..owner.floor_char_boundary(252 - hash.len())])
}

pub fn same_template(one: &Value, other: &Value) -> bool {
    same_fields(one, other, &POD_TEMPLATE_SPEC, |_| true)
}

/// A ControllerRevision.
#[derive(Clone)]
pub struct Revision {
    pub record: Record,
    pub template: Value,
    number: i64,
}

impl Member for Revision {
    const RESOURCE: ResourceName = CONTROLLER_REVISIONS;

    fn read(record: &Record) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct View {
            revision: i64,
            data: Value,
        }
        let View { revision, mut data } = record.view()?;
        let mut template = data.remove("spec.template").unwrap_or_default();
        template.remove("$patch");
        Ok(Self { record: record.clone(), template, number: revision })
    }

    fn record(&self) -> &Record {
        &self.record
    }
}

/// One owner's revisions, from the oldest.
pub struct History(Vec<Arc<Revision>>);

impl History {
    pub fn of(revisions: &Brood<Revision, ()>) -> Self {
        let mut revisions: Vec<_> = revisions.members.values().cloned().collect();
        revisions.sort_by_key(|revision| revision.number);
        Self(revisions)
    }

    pub fn named(&self, name: &str) -> Option<&Revision> {
        self.0.iter().map(Arc::as_ref).find(|revision| revision.record.name() == name)
    }

    /// The newest revision, if it holds a template. If not, it is made to, and the next turn finds it.
    pub async fn latest(
        &self,
        owner: &Owner<'_>,
        metadata: &Metadata,
        template: &Value,
        hash_label: &str,
        collisions: Option<i64>,
    ) -> Result<Option<&Revision>> {
        let latest = self.0.last().map(Arc::as_ref).filter(|latest| same_template(&latest.template, template));
        if latest.is_none() && !owner.record.is_deleting() {
            self.record(owner, metadata, template, hash_label, collisions).await?;
        }
        Ok(latest)
    }

    /// Makes a template the newest revision: an earlier one gets the next number, and a new one is stored.
    async fn record(
        &self,
        owner: &Owner<'_>,
        metadata: &Metadata,
        template: &Value,
        hash_label: &str,
        collisions: Option<i64>,
    ) -> Result<()> {
        let number = self.0.last().map_or(0, |latest| latest.number).saturating_add(1);
        if let Some(earlier) = self.0.iter().rfind(|revision| same_template(&revision.template, template)) {
            return owner.context.update(&earlier.record, |revision| revision.set("revision", number)).await.map(drop);
        }
        let hash = hash_of(template, collisions);
        let mut revision = owner.member_from(
            &json!({"metadata": {"labels": template.at("metadata.labels"), "annotations": metadata.annotations}}),
        );
        revision.set("metadata.name", name_with_hash(owner.record.name(), &hash));
        revision.set_label(hash_label, &hash);
        revision.set("revision", number);
        // kubectl rolls back by sending this as a strategic merge patch.
        revision.set("data.spec.template", template.clone());
        revision.set("data.spec.template.$patch", "replace");
        match owner.context.create(CONTROLLER_REVISIONS, &revision).await {
            Err(ApiError { reason: Reason::AlreadyExists, .. }) => owner.count_collision().await,
            outcome => outcome.map(drop),
        }
    }

    /// Deletes the oldest revisions that are not in use, down to a limit. A negative limit keeps them all.
    pub async fn trim(&self, owner: &Owner<'_>, limit: i64, is_in_use: impl Fn(&Record) -> bool) -> Result<()> {
        let earlier = self.0.iter().rev().skip(1).map(|revision| &revision.record);
        let unused = earlier.filter(|revision| !revision.is_deleting() && !is_in_use(revision));
        for revision in unused.skip(limit.try_into().unwrap_or(usize::MAX)).collect::<Vec<_>>() {
            owner.delete(revision).await?;
        }
        Ok(())
    }
}

impl Owner<'_> {
    /// Gives the next hash another seed, since the name that this one made is taken.
    pub async fn count_collision(&self) -> Result<()> {
        let count = self.context.update_status(&self.record, |owner| {
            let collisions = owner.int("status.collisionCount");
            owner.set("status.collisionCount", collisions + 1);
        });
        count.await.map(drop)
    }
}
