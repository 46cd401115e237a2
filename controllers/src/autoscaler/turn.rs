//! One look at one autoscaler: the size that it wants, and the status that says why.

use coracle_registry::{Record, Request};
use coracle_schema::{ApiError, Object, Tree, conditions, go::quote, selector::LabelSelector, split_api_version, time};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Memory,
    history::Behavior,
    metric::{Metric, Proposal},
};
use crate::{behavior::Behaviors, kubelet::Reading, resources::PODS, runtime::Context};

const ABLE: &str = "AbleToScale";
const ACTIVE: &str = "ScalingActive";
const LIMITED: &str = "ScalingLimited";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Spec {
    scale_target_ref: Reference,
    min_replicas: i64,
    max_replicas: i64,
    metrics: Vec<Metric>,
    pub behavior: Option<Behavior>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reference {
    api_version: String,
    kind: String,
    name: String,
}

/// The reason and the message of an Event.
pub type News = (String, String);

pub struct Turn<'a> {
    pub context: &'a Context,
    pub spec: &'a Spec,
    pub autoscaler: Object,
    pub conditions: Vec<Value>,
    pub memory: Memory,
    pub now: time::Time,
}

impl Turn<'_> {
    /// Scales the target if that is due, and says what it did or what is wrong.
    pub async fn take(&mut self) -> Result<Option<News>, News> {
        self.memory.selector = None;
        let (request, scale) = self.read_scale().await.map_err(|why| {
            self.fail(ABLE, "FailedGetScale", "the HPA controller was unable to get the target's current scale", why)
        })?;
        self.set(ABLE, true, "SucceededGetScale", "the HPA controller was able to get the target's current scale");
        let (current, Spec { min_replicas, max_replicas, .. }) = (scale.int("spec.replicas"), self.spec);
        self.autoscaler.set("status.currentReplicas", current);
        self.autoscaler.remove("status.currentMetrics");
        let (desired, reason) = if current == 0 {
            self.set(
                ACTIVE,
                false,
                "ScalingDisabled",
                "scaling is disabled since the replica count of the target is zero",
            );
            (0, String::new())
        } else if current > *max_replicas {
            (*max_replicas, "Current number of replicas above Spec.MaxReplicas".into())
        } else if current < *min_replicas {
            (*min_replicas, "Current number of replicas below Spec.MinReplicas".into())
        } else {
            let Proposal { replicas, name, .. } = self.propose(&scale)?;
            let desired = self.temper(replicas, current);
            (
                desired,
                if desired > current { format!("{name} above target") } else { "All metrics below target".into() },
            )
        };
        if desired == current || self.memory.history.rests_until(self.now).is_some() {
            self.autoscaler.set("status.desiredReplicas", current);
            return Ok(None);
        }
        let resize = |scale: &mut Object| {
            scale.set("spec.replicas", desired);
            Ok(())
        };
        self.context.registry().modify(&request, resize).await.map_err(|error| {
            // An attempt counts as a step, so that the next one follows in its time.
            self.memory.history.note_change(0, self.now);
            self.fail(
                ABLE,
                "FailedUpdateScale",
                "the HPA controller was unable to update the target scale",
                error.message,
            )
        })?;
        self.set(
            ABLE,
            true,
            "SucceededRescale",
            &format!("the HPA controller was able to update the target scale to {desired}"),
        );
        self.memory.history.note_change(desired - current, self.now);
        self.autoscaler.set("status.desiredReplicas", desired);
        self.autoscaler.set("status.lastScaleTime", time::seconds(self.now));
        Ok(Some(("SuccessfulRescale".into(), format!("New size: {desired}; reason: {reason}"))))
    }

    async fn read_scale(&self) -> Result<(Request, Object), String> {
        let (registry, Reference { api_version, kind, name }) = (self.context.registry(), &self.spec.scale_target_ref);
        let (map, (group, _)) = (registry.storage_map(), split_api_version(api_version));
        let objects = map.stored().find(|objects| objects.group() == group && objects.kind.name == kind.as_str());
        let objects =
            objects.ok_or_else(|| format!("no matches for kind {} in group {}", quote(kind), quote(group)))?;
        let read = async {
            let target = registry.peek(&objects.api_version, &objects.name, self.autoscaler.meta().namespace(), name);
            let target = target.ok_or_else(|| ApiError::not_found(objects.subject(name)))?;
            let request = self.context.request(&target.key(), "scale")?;
            let scale = registry.get(&request, "").await?.object()?;
            Ok::<_, ApiError>((request, scale))
        };
        read.await.map_err(|error| error.message)
    }

    /// The largest size that a metric calls for. While one cannot be read, the others may only scale up.
    fn propose(&mut self, scale: &Object) -> Result<Proposal, News> {
        const UNABLE: &str = "the HPA was unable to compute the replica count";
        let selector = LabelSelector::parse(scale.text("status.selector")).ok().filter(|selector| !selector.is_empty());
        let Some(selector) = selector else {
            self.set(ACTIVE, false, "InvalidSelector", "the HPA target's scale is missing a selector");
            return Err(("SelectorRequired".into(), "selector is required".into()));
        };
        let (pods, current) = (self.readings(&selector), scale.int("spec.replicas"));
        self.memory.selector = Some(selector);
        let (mut proposals, mut faults) = (Vec::new(), Vec::new());
        for metric in &self.spec.metrics {
            let proposal = metric.propose(&pods, current);
            let status = proposal.as_ref().map_or_else(|_| json!({"type": ""}), |proposal| proposal.status.clone());
            self.autoscaler.push("status.currentMetrics", status);
            match proposal {
                Ok(proposal) => proposals.push(proposal),
                Err(why) => faults.push((format!("FailedGet{}Metric", metric.r#type), why)),
            }
        }
        let largest = proposals.into_iter().rev().max_by_key(|proposal| proposal.replicas);
        let Some(proposal) = largest.filter(|proposal| faults.is_empty() || proposal.replicas >= current) else {
            let (reason, why) = faults.into_iter().next().unwrap_or_default();
            return Err(self.fail(ACTIVE, &reason, UNABLE, why));
        };
        let message = format!("the HPA was able to successfully calculate a replica count from {}", proposal.name);
        self.set(ACTIVE, true, "ValidMetricFound", &message);
        Ok(proposal)
    }

    fn readings(&self, selector: &LabelSelector) -> Vec<(Record, Reading)> {
        let namespace = self.autoscaler.meta().namespace();
        let behaviors = Behaviors::read(self.context.registry(), namespace);
        let pods = self.context.list(PODS, namespace).into_iter().filter(|pod| selector.matches(|key| pod.label(key)));
        pods.filter_map(|pod| Reading::of(&pod, &behaviors).ok().map(|reading| (pod, reading))).collect()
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

    fn fail(&mut self, condition: &str, reason: &str, outcome: &str, why: String) -> News {
        self.set(condition, false, reason, &format!("{outcome}: {why}"));
        (reason.into(), why)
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
