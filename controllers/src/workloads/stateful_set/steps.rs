//! What a StatefulSet does next. It fills its ordinals from the lowest, and empties and updates them from the highest.

use coracle_registry::{DeleteOptions, Record};
use coracle_schema::{Object, Result, Tree, time::Time};
use futures_util::future::join_all;

use super::{
    Management, Strategy, Turn,
    roster::{INDEX_LABEL, NAME_LABEL},
};
use crate::{
    placement::Phase,
    resources::PODS,
    workloads::shared::{BURST, REVISION_LABEL, in_doubling_batches},
};

impl Turn<'_> {
    /// Gives a time at which there will be more to do without any change, if there is one.
    pub(super) async fn step(&self) -> Result<Option<Time>> {
        let (roster, wanted) = (self.roster, self.spec.ordinals());
        let is_ordered = self.spec.pod_management_policy == Management::OrderedReady;
        for ordinal in roster.unlabelled.iter().take(BURST) {
            let pod = self.pod(*ordinal);
            self.report("Update", pod.name(), self.owner.context.update(pod, |pod| label(pod, *ordinal)).await).await?;
        }

        let (missing, unavailable) = (roster.present.gaps(wanted.clone()), self.first_unavailable(wanted.clone()));
        let first_gap = missing.first().into_iter().chain(unavailable).min();
        let is_due = |ordinal: &i64| !is_ordered || Some(*ordinal) == first_gap;
        let ended = roster.ended.range(wanted.clone()).copied().take_while(is_due).take(BURST);
        let (ended, too_soon): (Vec<_>, Vec<_>) =
            ended.partition(|ordinal| roster.pods[ordinal].replaceable_at() <= self.owner.context.now());
        self.delete(ended).await?;
        if let Some(waiting) = unavailable
            .map(|ordinal| &roster.pods[&ordinal])
            .filter(|pod| pod.is_active() && pod.phase == Phase::Pending)
        {
            self.create_claims(waiting.record.name(), waiting.record.uid()).await?;
        }
        let pods: Vec<_> = missing.iter().take_while(is_due).take(BURST).map(|ordinal| self.new_pod(ordinal)).collect();
        for batch in in_doubling_batches(&pods) {
            join_all(batch.iter().map(|pod| self.create(pod))).await.into_iter().collect::<Result<()>>()?;
        }

        if !is_ordered || first_gap.is_none() {
            let surplus = self.surplus(is_ordered);
            let has_surplus = roster.pods.range(..wanted.start).chain(roster.pods.range(wanted.end..)).next().is_some();
            for ordinal in &surplus {
                self.retain_claims(self.pod(*ordinal), true).await?;
            }
            if surplus.is_empty() && !(is_ordered && has_surplus) {
                self.delete(self.next_outdated().into_iter().collect()).await?;
            }
            self.delete(surplus).await?;
        }
        Ok(too_soon.iter().map(|ordinal| roster.pods[ordinal].replaceable_at()).min())
    }

    /// Follows a change of the policy for claims, or of which Pods are surplus.
    pub(super) async fn apply_retention(&self) -> Result<()> {
        if !self.spec.volume_claim_templates.is_empty() && !self.owner.record.is_deleting() {
            for (ordinal, pod) in &self.roster.pods {
                self.retain_claims(&pod.record, !self.spec.ordinals().contains(ordinal)).await?;
            }
        }
        Ok(())
    }

    /// The Pods outside the wanted ordinals that may go now.
    fn surplus(&self, is_ordered: bool) -> Vec<i64> {
        let (roster, wanted) = (self.roster, self.spec.ordinals());
        if !is_ordered {
            return roster
                .staying
                .range(..wanted.start)
                .chain(roster.staying.range(wanted.end..))
                .rev()
                .take(BURST)
                .copied()
                .collect();
        }
        let last = roster
            .pods
            .range(..wanted.start)
            .chain(roster.pods.range(wanted.end..))
            .next_back()
            .map(|(ordinal, _)| *ordinal);
        // One that is unavailable goes only if no other is.
        let may_go = |last: &i64| {
            self.first_unavailable(*last..last + 1).is_none() || self.first_unavailable(0..*last).is_none()
        };
        last.filter(|last| roster.staying.contains(last) && may_go(last)).into_iter().collect()
    }

    /// The highest Pod of an old revision, once all those above it are available.
    fn next_outdated(&self) -> Option<i64> {
        let Strategy::RollingUpdate { rolling_update } = &self.spec.update_strategy else { return None };
        let wanted = self.spec.ordinals();
        let first = wanted.end.min(wanted.start + rolling_update.as_ref().map_or(0, |rolling| rolling.partition));
        let outdated = self.roster.last_outdated(&(first..wanted.end), self.latest.record.name())?;
        let above = outdated + 1..wanted.end;
        let is_settled =
            self.roster.present.gaps(above.clone()).first().is_none() && self.first_unavailable(above).is_none();
        // One that has ended is replaced in any case.
        (is_settled && !self.roster.ended.contains(&outdated)).then_some(outdated)
    }

    fn first_unavailable(&self, range: std::ops::Range<i64>) -> Option<i64> {
        self.roster.first_unavailable(&range, self.spec.min_ready_seconds, self.owner.context.now())
    }

    fn pod(&self, ordinal: i64) -> &Record {
        &self.roster.pods[&ordinal].record
    }

    fn new_pod(&self, ordinal: i64) -> Object {
        let held_back = match &self.spec.update_strategy {
            Strategy::RollingUpdate { rolling_update } => {
                rolling_update.as_ref().map_or(self.status.current_replicas, |rolling| rolling.partition)
            }
            Strategy::OnDelete => 0,
        };
        let revision = if ordinal < self.spec.ordinals.start + held_back { self.current } else { self.latest };
        let (mut pod, name) =
            (self.owner.pod_from(&revision.template), format!("{}-{ordinal}", self.owner.record.name()));
        pod.set("metadata.name", name.as_str());
        pod.set("spec.hostname", name);
        pod.set("spec.subdomain", self.spec.service_name.as_str());
        pod.set_label(REVISION_LABEL, revision.record.name());
        label(&mut pod, ordinal);
        self.attach_claims(&mut pod);
        pod
    }

    async fn create(&self, pod: &Object) -> Result<()> {
        let name = pod.meta().name();
        let create = async {
            self.create_claims(name, "").await?;
            self.owner.context.create(PODS, pod).await
        };
        self.report("Create", name, create.await).await
    }

    async fn delete(&self, ordinals: Vec<i64>) -> Result<()> {
        let delete = async |ordinal| {
            let pod = self.pod(ordinal);
            self.report("Delete", pod.name(), self.owner.context.delete(pod, DeleteOptions::default()).await).await
        };
        join_all(ordinals.into_iter().map(delete)).await.into_iter().collect()
    }

    async fn report<T>(&self, verb: &str, pod: &str, outcome: Result<T>) -> Result<()> {
        let what = format!("{} Pod {pod} in StatefulSet {}", verb.to_lowercase(), self.owner.record.name());
        let outcome = outcome.map(drop);
        match &outcome {
            Ok(()) => self.owner.tell(&format!("Successful{verb}"), format!("{what} successful")).await,
            Err(error) => self.owner.warn_of(error, &format!("Failed{verb}"), format!("{what} failed error")).await,
        }
        outcome
    }
}

fn label(pod: &mut Object, ordinal: i64) {
    let name = pod.meta().name().to_owned();
    pod.set_label(NAME_LABEL, &name);
    pod.set_label(INDEX_LABEL, &ordinal.to_string());
}
