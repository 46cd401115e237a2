//! The volume claims of a StatefulSet's Pods, and who owns them.

use coracle_registry::Record;
use coracle_schema::{ApiError, Meta, Object, Reason, Result, Tree};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Turn;
use crate::{
    resources::{PERSISTENT_VOLUME_CLAIMS, PODS},
    runtime::controller_reference,
};

/// What becomes of a claim that is no longer needed.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Retention {
    when_deleted: Fate,
    when_scaled: Fate,
}

#[derive(Default, PartialEq, Deserialize)]
enum Fate {
    #[default]
    Retain,
    Delete,
}

impl Turn<'_> {
    /// Gives a Pod a volume for each of its claims, in place of any that has the same name.
    pub(super) fn attach_claims(&self, pod: &mut Object) {
        let volume = |(template, claim): (&Value, String)| json!({"name": Meta::of(template).name(), "persistentVolumeClaim": {"claimName": claim}});
        let claimed: Vec<_> = self.claims_of(pod.meta().name()).into_iter().map(volume).collect();
        pod.retain("spec.volumes", |own| claimed.iter().all(|volume| volume.at("name") != own.at("name")));
        let volumes: Value = claimed.into_iter().chain(pod.items("spec.volumes").iter().cloned()).collect();
        pod.set("spec.volumes", volumes);
    }

    /// Makes the claims that a Pod lacks. It fails while one is on its way out, with an earlier Pod or by itself.
    pub(super) async fn create_claims(&self, pod: &str, uid: &str) -> Result<()> {
        for (template, name) in self.claims_of(pod) {
            if let Some(claim) = self.claim(&name) {
                let has_earlier_pod =
                    claim.owners().iter().any(|owner| owner.kind == "Pod" && owner.name == pod && owner.uid != uid);
                if claim.is_deleting()
                    || has_earlier_pod && self.spec.persistent_volume_claim_retention_policy.when_scaled == Fate::Delete
                {
                    return Err(ApiError::new(Reason::Conflict, format_args!("pvc {name} is being deleted")));
                }
                continue;
            }
            let mut claim = Object::from(template.clone());
            claim.set("metadata.name", name.as_str());
            claim.set("metadata.namespace", self.owner.record.namespace());
            self.spec.selector.entries("matchLabels").for_each(|(key, value)| claim.set_label(key, value.text("")));
            self.claim_owner(None).inspect(|owner| claim.push("metadata.ownerReferences", owner.clone()));
            let (outcome, set) =
                (self.owner.context.create(PERSISTENT_VOLUME_CLAIMS, &claim).await, self.owner.record.name());
            match &outcome {
                Ok(_) => {
                    self.owner
                        .tell("SuccessfulCreate", format!("create Claim {name} Pod {pod} in StatefulSet {set} success"))
                        .await
                }
                Err(error) => {
                    let prefix = format!("create Claim {name} for Pod {pod} in StatefulSet {set} failed error");
                    self.owner.warn_of(error, "FailedCreate", prefix).await;
                }
            }
            outcome?;
        }
        Ok(())
    }

    /// Gives a Pod's claims the owner with which they are to be collected, if any.
    pub(super) async fn retain_claims(&self, pod: &Record, is_surplus: bool) -> Result<()> {
        let is_ours = |kind: &str, name: &str| {
            [("Pod", pod.name()), ("StatefulSet", self.owner.record.name())].contains(&(kind, name))
        };
        for (_, name) in self.claims_of(pod.name()) {
            let Some(claim) = self.claim(&name) else { continue };
            let is_free = claim.controller().is_none_or(|owner| is_ours(&owner.kind, &owner.name));
            let wanted = self.claim_owner(is_surplus.then_some(pod)).filter(|_| is_free);
            let held = claim.owners().iter().filter(|owner| is_ours(&owner.kind, &owner.name));
            if held.map(|owner| owner.uid.as_str()).ne(wanted.iter().map(|owner| owner.text("uid"))) {
                let change = |claim: &mut Object| {
                    claim.retain("metadata.ownerReferences", |owner| !is_ours(owner.text("kind"), owner.text("name")));
                    wanted.iter().for_each(|owner| claim.push("metadata.ownerReferences", owner.clone()));
                };
                self.owner.context.update(&claim, change).await?;
            }
        }
        Ok(())
    }

    fn claim_owner(&self, surplus_pod: Option<&Record>) -> Option<Value> {
        let retention = &self.spec.persistent_volume_claim_retention_policy;
        match surplus_pod.filter(|_| retention.when_scaled == Fate::Delete) {
            Some(pod) => Some(controller_reference(PODS, "Pod", pod)),
            None => (retention.when_deleted == Fate::Delete).then(|| self.owner.reference()),
        }
    }

    /// Each template, with the name of the claim that a Pod gets from it.
    fn claims_of(&self, pod: &str) -> Vec<(&Value, String)> {
        let templates = self.spec.volume_claim_templates.iter();
        templates.map(|template| (template, format!("{}-{pod}", Meta::of(template).name()))).collect()
    }

    fn claim(&self, name: &str) -> Option<Record> {
        self.owner.context.get(&PERSISTENT_VOLUME_CLAIMS.key(self.owner.record.namespace(), name))
    }
}
