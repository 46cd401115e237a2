//! One look at one autoscaler: the size that it wants, and the status that says why.

use coracle_registry::{ObjectKey, Request};
use coracle_schema::{ApiError, Object, Tree, conditions, selector::LabelSelector, time};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Memory, Reference,
    adapter::Adapters,
    history::Behavior,
    metric::{Metric, Proposal},
    workload::Workload,
};
use crate::runtime::Context;

const ABLE: &str = "AbleToScale";
const ACTIVE: &str = "ScalingActive";
const LIMITED: &str = "ScalingLimited";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Spec {
    pub scale_target_ref: Reference,
    min_replicas: i64,
    max_replicas: i64,
    metrics: Vec<Metric>,
    pub behavior: Option<Behavior>,
}

/// The reason and the message of an Event.
pub type News = (&'static str, String);

pub struct Turn<'a> {
    context: &'a Context,
    spec: &'a Spec,
    /// The other autoscalers in the namespace, with the Pods that each picks.
    others: Vec<(ObjectKey, LabelSelector)>,
    pub autoscaler: Object,
    pub conditions: Vec<Value>,
    pub warnings: Vec<News>,
    pub memory: Memory,
    /// When its Pods will count differently without any change.
    pub wake: Option<time::Time>,
    pub now: time::Time,
}

impl<'a> Turn<'a> {
    pub fn new(
        context: &'a Context,
        spec: &'a Spec,
        autoscaler: Object,
        earlier: Memory,
        others: Vec<(ObjectKey, LabelSelector)>,
    ) -> Self {
        let (now, mut memory) = (context.now(), Memory { selector: None, rivals: Vec::new(), ..earlier });
        memory.answers.forget_lapsed(now);
        let (conditions, warnings) = Default::default();
        Self { context, spec, others, autoscaler, conditions, warnings, memory, wake: None, now }
    }

    /// Scales the target if that is due, and says so.
    pub async fn take(&mut self) -> Option<String> {
        let (request, scale) = self.read_scale().await.map_err(|why| self.fail_to_read(why)).ok()?;
        self.set(ABLE, true, "SucceededGetScale", "the HPA controller was able to get the target's current scale");
        let current = scale.int("spec.replicas");
        self.autoscaler.set("status.currentReplicas", current);
        self.autoscaler.remove("status.currentMetrics");
        let (desired, reason) = match self.choose_size(&scale).await {
            Ok(choice) => choice,
            Err(why) => {
                self.warnings.push(("FailedComputeMetricsReplicas", why));
                return None;
            }
        };
        if desired == current || self.memory.history.rests_until(self.now).is_some() {
            self.autoscaler.set("status.desiredReplicas", current);
            return None;
        }
        self.rescale(&request, current, desired, format!("New size: {desired}; reason: {reason}")).await
    }

    async fn read_scale(&self) -> Result<(Request, Object), String> {
        let (registry, target) = (self.context.registry(), &self.spec.scale_target_ref);
        let (objects, name) = (target.endpoint(self.context)?, &target.name);
        let read = async {
            let target = registry.peek(&objects.api_version, &objects.name, self.autoscaler.meta().namespace(), name);
            let missing = || ApiError::not_found(objects.subject(name));
            let request = self.context.request(&target.ok_or_else(missing)?.key(), "scale")?;
            let scale = registry.get(&request, "").await?.object()?;
            Ok::<_, ApiError>((request, scale))
        };
        read.await.map_err(|error| error.message)
    }

    fn fail_to_read(&mut self, why: String) {
        let message = format!("the HPA controller was unable to get the target's current scale: {why}");
        self.set(ABLE, false, "FailedGetScale", &message);
        self.warnings.push(("FailedGetScale", why));
    }

    /// The size that the target should have, and why.
    async fn choose_size(&mut self, scale: &Object) -> Result<(i64, String), String> {
        let (current, Spec { min_replicas, max_replicas, .. }) = (scale.int("spec.replicas"), self.spec);
        if current == 0 {
            let message = "scaling is disabled since the replica count of the target is zero";
            self.set(ACTIVE, false, "ScalingDisabled", message);
            Ok((0, String::new()))
        } else if current > *max_replicas {
            Ok((*max_replicas, "Current number of replicas above Spec.MaxReplicas".into()))
        } else if current < *min_replicas {
            Ok((*min_replicas, "Current number of replicas below Spec.MinReplicas".into()))
        } else {
            let workload = self.workload(scale)?;
            let Proposal { replicas, name, .. } = self.propose(&workload).await?;
            let desired = self.temper(replicas, current);
            let rises = desired > current;
            Ok((desired, if rises { format!("{name} above target") } else { "All metrics below target".into() }))
        }
    }

    async fn rescale(&mut self, request: &Request, current: i64, desired: i64, what: String) -> Option<String> {
        let resize = |scale: &mut Object| {
            scale.set("spec.replicas", desired);
            Ok(())
        };
        if let Err(ApiError { message: why, .. }) = self.context.registry().modify(request, resize).await {
            // An attempt counts as a step, so that the next one follows in its time.
            self.memory.history.note_change(0, self.now);
            let message = format!("the HPA controller was unable to update the target scale: {why}");
            self.set(ABLE, false, "FailedUpdateScale", &message);
            self.warnings.push(("FailedRescale", format!("{what}; error: {why}")));
            return None;
        }
        let message = format!("the HPA controller was able to update the target scale to {desired}");
        self.set(ABLE, true, "SucceededRescale", &message);
        self.memory.history.note_change(desired - current, self.now);
        self.autoscaler.set("status.desiredReplicas", desired);
        self.autoscaler.set("status.lastScaleTime", time::seconds(self.now));
        Some(what)
    }

    /// The target's Pods, unless it is not clear which they are, or whose.
    fn workload(&mut self, scale: &Object) -> Result<Workload, String> {
        let text = scale.text("status.selector");
        if text.is_empty() {
            self.set(ACTIVE, false, "InvalidSelector", "the HPA target's scale is missing a selector");
            self.warnings.push(("SelectorRequired", "selector is required".into()));
            return Err("selector is required".into());
        }
        let selector = LabelSelector::parse(text).map_err(|why| {
            let why = format!("couldn't convert selector into a corresponding internal selector object: {why}");
            self.deactivate("InvalidSelector", why)
        })?;
        self.memory.selector = Some(selector.clone());
        let workload = Workload::read(scale, selector, self.context);
        self.wake = workload.next_lapse();
        let rivals = self.others.iter().filter(|(_, theirs)| workload.shares_a_pod_with(theirs));
        self.memory.rivals = rivals.map(|(rival, _)| rival.clone()).collect();
        if self.memory.rivals.is_empty() {
            return Ok(workload);
        }
        let own = self.autoscaler.meta();
        let names = self.memory.rivals.iter().map(ObjectKey::name).chain([own.name()]);
        let mut names: Vec<_> = names.map(|name| format!("{}/{name}", own.namespace())).collect();
        names.sort_unstable();
        let why = format!("pods by selector {text} are controlled by multiple HPAs: [{}]", names.join(" "));
        Err(self.deactivate("AmbiguousSelector", why))
    }

    fn deactivate(&mut self, reason: &'static str, why: String) -> String {
        self.set(ACTIVE, false, reason, &why);
        self.warnings.push((reason, why.clone()));
        why
    }

    /// The largest size that a metric calls for. While one cannot be read, the others may only scale up.
    async fn propose(&mut self, workload: &Workload) -> Result<Proposal, String> {
        let (metrics, namespace) = (&self.spec.metrics, &self.autoscaler.meta().namespace().to_owned());
        let mut adapters = Adapters { context: self.context, namespace, answers: &mut self.memory.answers };
        let (mut proposals, mut faults) = (Vec::new(), Vec::new());
        for metric in metrics {
            let proposal = metric.propose(workload, &mut adapters).await;
            let status = proposal.as_ref().map_or_else(|_| json!({"type": ""}), |proposal| proposal.status.clone());
            self.autoscaler.push("status.currentMetrics", status);
            match proposal {
                Ok(proposal) => proposals.push(proposal),
                Err(fault) => faults.push((metric, fault)),
            }
        }
        self.warnings.extend(faults.iter().map(|(metric, fault)| (metric.failure(), fault.why.clone())));
        let largest = proposals.into_iter().rev().max_by_key(|proposal| proposal.replicas);
        if let Some(proposal) = largest.filter(|proposal| faults.is_empty() || proposal.replicas >= workload.wanted) {
            let message = format!("the HPA was able to successfully calculate a replica count from {}", proposal.name);
            self.set(ACTIVE, true, "ValidMetricFound", &message);
            return Ok(proposal);
        }
        let (metric, fault) = faults.first().ok_or("the autoscaler has no metrics")?;
        let message = format!("the HPA was unable to compute the replica count: {}", fault.why);
        self.set(ACTIVE, false, metric.failure(), &message);
        Err(format!(
            "invalid metrics ({} invalid out of {}), first error is: {}",
            faults.len(),
            metrics.len(),
            fault.in_full
        ))
    }

    /// Holds a recommendation to the windows, the rates and the bounds.
    fn temper(&mut self, recommended: i64, current: i64) -> i64 {
        let (spec, history) = (self.spec, &mut self.memory.history);
        history.recommend(recommended, current, self.now);
        let stable = history.stabilized(spec.behavior.as_ref(), current, self.now);
        let (fewest, most) = history.reach(spec.behavior.as_ref(), current, self.now);
        let (reason, message) = match stable - recommended {
            0 => ("ReadyForNewScale", "recommended size matches current size"),
            1.. => (
                "ScaleDownStabilized",
                "recent recommendations were higher than current one, applying the highest recent recommendation",
            ),
            _ => (
                "ScaleUpStabilized",
                "recent recommendations were lower than current one, applying the lowest recent recommendation",
            ),
        };
        self.set(ABLE, true, reason, message);
        let desired = stable.min(most.min(spec.max_replicas)).max(fewest.max(spec.min_replicas));
        let (reason, state) = match desired - stable {
            0 => {
                self.set(LIMITED, false, "DesiredWithinRange", "the desired count is within the acceptable range");
                return desired;
            }
            1.. if desired == spec.min_replicas => ("TooFewReplicas", "less than the minimum replica count"),
            1.. => ("ScaleDownLimit", "decreasing faster than the maximum scale rate"),
            _ if desired == spec.max_replicas => ("TooManyReplicas", "more than the maximum replica count"),
            _ => ("ScaleUpLimit", "increasing faster than the maximum scale rate"),
        };
        self.set(LIMITED, true, reason, &format!("the desired replica count is {state}"));
        desired
    }

    /// A condition may be set twice in a turn. Only its last status is compared with the stored one.
    fn set(&mut self, name: &str, holds: bool, reason: &str, message: &str) {
        let condition =
            json!({"type": name, "status": conditions::status(holds), "reason": reason, "message": message});
        match self.conditions.iter_mut().find(|earlier| earlier.text("type") == name) {
            Some(earlier) => *earlier = condition,
            None => self.conditions.push(condition),
        }
    }
}
