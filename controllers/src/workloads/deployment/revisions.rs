//! A Deployment's ReplicaSets as its history: making one, numbering them, going back to one and forgetting the oldest.

use coracle_schema::{ApiError, Object, Reason, Result, Tree, go::quote};
use serde_json::json;

use super::{
    Rollout, sizes,
    view::{HASH_LABEL, REVISION, REVISION_HISTORY, ROLLBACK_TO, Set, is_passed_on},
};
use crate::{
    resources::REPLICA_SETS,
    runtime::{Context, Next},
    workloads::shared::{hash_of, name_with_hash},
};

const MAX_HISTORY_BYTES: usize = 2000;

impl Rollout<'_> {
    pub(super) async fn create_set(&self) -> Result<Next> {
        let (spec, revision) = (&self.spec, self.next_revision());
        let hash = hash_of(&spec.template, self.status.collision_count);
        let (name, size) = (name_with_hash(self.owner.record.name(), &hash), sizes::grown(spec, 0, &self.old));
        let mut set = self.owner.member_from(&json!({
            "metadata": {"labels": spec.template.at("metadata.labels")},
            "spec": {"minReadySeconds": spec.min_ready_seconds, "selector": spec.selector, "template": spec.template},
        }));
        set.set("metadata.name", name.as_str());
        for labels in ["metadata.labels", "spec.selector.matchLabels", "spec.template.metadata.labels"] {
            set.set_entry(labels, HASH_LABEL, hash.as_str());
        }
        self.set_size(&mut set, size);
        self.annotate(&mut set, revision);

        match self.owner.context.create(REPLICA_SETS, &set).await {
            Ok(_) => {
                self.tell_of_scaling(&name, 0, size).await;
                self.announce(
                    Some(revision),
                    true,
                    "NewReplicaSetCreated",
                    format!("Created new replica set {}", quote(&name)),
                )
                .await?;
            }
            Err(ApiError { reason: Reason::AlreadyExists, .. }) => self.owner.count_collision().await?,
            Err(error) => {
                if Context::is_failure(&error) {
                    let message = format!("Failed to create new replica set {}: {}", quote(&name), error.message);
                    self.owner.warn("ReplicaSetCreateError", &message).await;
                    self.announce(None, false, "ReplicaSetCreateError", message).await?;
                }
                return Err(error);
            }
        }
        Ok(Next::Idle)
    }

    /// Gives a ReplicaSet the highest revision, and the Deployment the same. Tells whether that took a write.
    pub(super) async fn make_latest(&self, new: &Set) -> Result<bool> {
        let revision = self.next_revision().max(new.revision());
        let has_annotations = self.annotations().all(|(key, value)| new.metadata.annotations.get(key) == Some(value));
        if revision != new.revision() || !has_annotations || new.min_ready_seconds != self.spec.min_ready_seconds {
            let change = |set: &mut Object| {
                self.annotate(set, revision);
                set.set("spec.minReadySeconds", self.spec.min_ready_seconds);
            };
            return self.owner.context.update(&new.record, change).await.map(|_| true);
        }
        if self.spec.progress_deadline().is_some() && self.progressing().is_none() {
            let message = format!("Found new replica set {}", quote(new.record.name()));
            return self.announce(Some(revision), true, "FoundNewReplicaSet", message).await.map(|()| true);
        }
        if self.metadata.number(REVISION) != Some(revision) {
            let change = |deployment: &mut Object| deployment.set_annotation(REVISION, &revision.to_string());
            return self.owner.context.update_status(&self.owner.record, change).await.map(|_| true);
        }
        Ok(false)
    }

    /// Answers the annotation by which old clients ask for a revision. Zero is the one before the latest.
    pub(super) async fn roll_back(&self, revision: i64) -> Result<Next> {
        let target = match revision {
            0 => self.old.iter().max_by_key(|set| set.revision()),
            _ => self.all.iter().find(|set| set.revision() == revision),
        };
        let other = target.filter(|target| self.new.is_none_or(|new| new.record.uid() != target.record.uid()));
        let change = |deployment: &mut Object| {
            deployment.remove_entry("metadata.annotations", ROLLBACK_TO);
            if let Some(set) = other {
                deployment.set("spec.template", set.template.clone());
                self.annotations().for_each(|(key, _)| deployment.remove_entry("metadata.annotations", key));
                let passed_on = set.metadata.annotations.iter().filter(|(key, _)| is_passed_on(key));
                passed_on.for_each(|(key, value)| deployment.set_annotation(key, value));
            }
        };
        self.owner.context.update(&self.owner.record, change).await?;
        let name = quote(self.owner.record.name()).to_string();
        match (other, target) {
            (Some(set), _) => {
                self.owner
                    .tell("DeploymentRollback", format!("Rolled back deployment {name} to revision {}", set.revision()))
                    .await
            }
            (None, Some(_)) => {
                let message = format!("The rollback revision contains the same template as current deployment {name}");
                self.owner.warn("DeploymentRollbackTemplateUnchanged", message).await;
            }
            (None, None) => {
                let which = if revision == 0 { "last revision" } else { "the revision to rollback to" };
                self.owner.warn("DeploymentRollbackRevisionNotFound", format!("Unable to find {which}.")).await;
            }
        }
        Ok(Next::Idle)
    }

    pub(super) async fn trim_history(&self) -> Result<()> {
        let mut kept: Vec<_> = self.old.iter().filter(|set| !set.record.is_deleting()).collect();
        kept.sort_by_key(|set| set.revision());
        kept.truncate(kept.len().saturating_sub(self.spec.revision_history_limit));
        for set in kept {
            if set.is_empty() {
                self.owner.delete(&set.record).await?;
            }
        }
        Ok(())
    }

    fn next_revision(&self) -> i64 {
        self.old.iter().map(|set| set.revision()).max().unwrap_or_default().saturating_add(1)
    }

    fn annotations(&self) -> impl Iterator<Item = (&String, &String)> {
        self.metadata.annotations.iter().filter(|(key, _)| is_passed_on(key))
    }

    /// A ReplicaSet that is used again lists the revisions that it was before.
    fn annotate(&self, set: &mut Object, revision: i64) {
        self.annotations().for_each(|(key, value)| set.set_annotation(key, value));
        let revision = revision.to_string();
        if let Some(before) = set.meta().annotation(REVISION).filter(|before| *before != revision) {
            let history = set
                .meta()
                .annotation(REVISION_HISTORY)
                .map_or_else(|| before.into(), |earlier| format!("{earlier},{before}"));
            let mut recent = history.as_str();
            while let Some((_, rest)) = recent.split_once(',').filter(|_| recent.len() > MAX_HISTORY_BYTES) {
                recent = rest;
            }
            set.set_annotation(REVISION_HISTORY, recent);
        }
        set.set_annotation(REVISION, &revision);
    }
}
