//! What an autoscaler scales, with its Pods.

use std::{collections::HashMap, sync::Arc};

use chrono::TimeDelta;
use coracle_registry::{Record, kinds::pod_spec::resources};
use coracle_schema::{Object, Tree, selector::LabelSelector, time::Time};

use super::{
    adapter::{Adapters, ContainerSample, Named, Sample},
    sizing::{Census, Group, thousandths},
};
use crate::{behavior::Behaviors, kubelet::Reading, metrics, placement::Phase, resources::PODS, runtime::Context};

/// For so long after its start, a Pod's CPU counts only while it is ready.
const WARMING_UP: TimeDelta = TimeDelta::minutes(5);
/// A Pod that has not been ready since this soon after its start is taken never to have been.
const FIRST_PROBES: TimeDelta = TimeDelta::seconds(30);
const NO_PODS: &str = "no pods returned by selector while calculating replica count";

pub struct Workload {
    pub selector: LabelSelector,
    /// The replicas in its spec.
    pub wanted: i64,
    /// The replicas in its status.
    pub running: i64,
    pods: Vec<(Record, Reading)>,
    now: Time,
}

impl Workload {
    pub fn read(scale: &Object, selector: LabelSelector, context: &Context) -> Self {
        let namespace = scale.meta().namespace();
        let behaviors = Behaviors::read(context.registry(), namespace);
        let pods = context.list(PODS, namespace).into_iter().filter(|pod| selector.matches(|key| pod.label(key)));
        let pods = pods.filter_map(|pod| Reading::of(&pod, &behaviors).ok().map(|reading| (pod, reading))).collect();
        let (wanted, running) = (scale.int("spec.replicas"), scale.int("status.replicas"));
        Self { selector, wanted, running, pods, now: context.now() }
    }

    pub fn shares_a_pod_with(&self, other: &LabelSelector) -> bool {
        self.pods.iter().any(|(pod, _)| other.matches(|key| pod.label(key)))
    }

    /// How many of its Pods are ready.
    pub fn ready(&self) -> Result<usize, String> {
        if self.pods.is_empty() {
            return Err(format!("unable to calculate ready pods: {NO_PODS}"));
        }
        Ok(self.pods.iter().filter(|(_, pod)| pod.phase == Phase::Running && pod.is_ready).count())
    }

    /// When the CPU of one more Pod that is not ready may begin to count.
    pub fn next_lapse(&self) -> Option<Time> {
        let unready = self.pods.iter().filter(|(_, pod)| !pod.is_ready);
        unready.filter_map(|(_, pod)| Some(pod.start_time? + WARMING_UP)).filter(|time| *time > self.now).min()
    }

    /// What Coracle's own `metrics.k8s.io` has for its Pods, if that is what serves the group.
    pub fn own_samples(&self, adapters: &Adapters<'_>) -> Option<Result<Arc<[Sample]>, String>> {
        if !metrics::is_served(adapters.context.registry()) || adapters.has_resource_metrics() {
            return None;
        }
        let sample = |(pod, reading): &(Record, Reading)| {
            let containers = reading.running().map(|(name, usage)| ContainerSample {
                name: name.into(),
                usage: [("cpu".into(), usage.cpu), ("memory".into(), usage.memory)].into(),
            });
            Sample {
                metadata: Named { name: pod.name().into() },
                containers: containers.collect(),
                ..Sample::default()
            }
        };
        let samples: Arc<[_]> = self.pods.iter().map(sample).filter(|pod| !pod.containers.is_empty()).collect();
        Some(if samples.is_empty() { Err("no metrics returned from resource metrics API".into()) } else { Ok(samples) })
    }

    /// Sorts its Pods by what each uses. `requests_of` asks for their requests too: of one container, or of all.
    pub fn census(
        &self,
        used: &HashMap<&str, f64>,
        resource: &str,
        requests_of: Option<Option<&str>>,
    ) -> Result<Census, String> {
        if self.pods.is_empty() {
            return Err(NO_PODS.into());
        }
        let (mut census, mut lack) = (Census::default(), None);
        for (pod, reading) in &self.pods {
            let requested = requests_of.map_or(Ok(0.0), |container| request(pod, reading, resource, container));
            let requested = requested.unwrap_or_else(|why| {
                lack.get_or_insert(why);
                0.0
            });
            let used = used.get(pod.name()).copied();
            let group = match used {
                _ if pod.is_deleting() || reading.phase == Phase::Failed => continue,
                _ if reading.phase == Phase::Pending => &mut census.unready,
                None => &mut census.missing,
                Some(_) if resource == "cpu" && self.is_warming_up(reading) => &mut census.unready,
                Some(_) => &mut census.measured,
            };
            *group = group.and(Group { pods: 1.0, used: 0.0, requested }, used.unwrap_or(0.0));
        }
        if census.measured.pods == 0.0 {
            Err("did not receive metrics for targeted pods (pods might be unready)".into())
        } else if let Some(why) = lack {
            Err(why)
        } else if requests_of.is_some() && census.measured.requested == 0.0 {
            Err("no metrics returned matched known pods".into())
        } else {
            Ok(census)
        }
    }

    fn is_warming_up(&self, pod: &Reading) -> bool {
        let Some((start, changed)) = pod.start_time.zip(pod.readiness_changed) else { return true };
        !pod.is_ready && (self.now - start < WARMING_UP || changed - start < FIRST_PROBES)
    }
}

/// What a Pod asks for as a whole stands for what its containers do.
fn request(pod: &Record, reading: &Reading, resource: &str, container: Option<&str>) -> Result<f64, String> {
    if reading.has_own_requests && container.is_none() {
        let object = pod.object().map_err(|error| error.message)?;
        let [total, overhead] = [
            resources::pod_total(object.at("spec"), "resources.requests"),
            resources::amounts(object.at("spec.overhead")),
        ]
        .map(|amounts| amounts.get(resource).map(thousandths));
        let missing = || format!("missing pod-level request for {resource} in Pod {}", pod.name());
        return total.map(|total| total + overhead.unwrap_or(0.0)).ok_or_else(missing);
    }
    let counted = reading.containers.iter().filter(|it| container.is_none_or(|name| name == it.name));
    counted
        .map(|it| {
            let missing = || format!("missing request for {resource} in container {} of Pod {}", it.name, pod.name());
            it.requests.get(resource).map(thousandths).ok_or_else(missing)
        })
        .sum()
}
