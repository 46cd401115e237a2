//! What a DaemonSet has to do on each node, and how its nodes stand. Nothing here writes.

use std::sync::Arc;

use coracle_schema::time::Time;

use super::{Spec, Status, Strategy};
use crate::{
    placement::{Effect, Node, NodeName, NodeRules},
    workloads::shared::{Pod, REVISION_LABEL},
};

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub create: Vec<NodeName>,
    pub delete: Vec<&'a Pod>,
    /// Only the counts are filled in.
    pub status: Status,
    /// When there will be more to do without any change.
    pub due: Option<Time>,
    /// The nodes whose old Pod is available, so that replacing it uses up some of what is allowed.
    outdated: Vec<(NodeName, &'a Pod)>,
    /// How many nodes use some of that now.
    in_flux: i64,
}

pub(super) struct Planner<'a> {
    pub spec: &'a Spec,
    pub rules: NodeRules,
    pub pinned_to: &'a str,
    pub hash: &'a str,
    pub now: Time,
}

impl Planner<'_> {
    /// Takes each node with its Pods.
    pub fn plan<'a>(&self, nodes: impl Iterator<Item = (&'a Node, Vec<&'a Arc<Pod>>)>) -> Plan<'a> {
        let mut plan = Plan::default();
        for (node, mut pods) in nodes {
            pods.sort_by_key(|pod| (pod.node.is_none(), pod.created));
            let is_fit = |effects: &[Effect]| {
                (self.pinned_to.is_empty() || *self.pinned_to == *node.name)
                    && self.rules.selects(node)
                    && self.rules.untolerated(node, effects).next().is_none()
            };
            let should_run = is_fit(&[Effect::NoSchedule, Effect::NoExecute]);
            let staying: Vec<_> = pods.iter().map(|pod| &***pod).filter(|pod| !pod.record.is_deleting()).collect();
            self.count(
                &mut plan,
                should_run,
                pods.iter().map(|pod| &***pod).find(|pod| !pod.phase.has_ended() || !pod.record.is_deleting()),
            );
            if !should_run && !is_fit(&[Effect::NoExecute]) {
                plan.delete.extend(staying);
                continue;
            }
            // Without a surge, the next Pod waits until the last is gone.
            if should_run && (pods.is_empty() || staying.is_empty() && self.surges()) {
                plan.create.push(node.name.clone());
            }
            self.keep_one(&mut plan, node, staying, should_run);
        }
        plan.status.number_unavailable = plan.status.desired_number_scheduled - plan.status.number_available;
        self.roll(&mut plan);
        plan
    }

    fn count(&self, plan: &mut Plan<'_>, should_run: bool, pod: Option<&Pod>) {
        plan.status.desired_number_scheduled += i64::from(should_run);
        match pod {
            Some(pod) if should_run => {
                plan.status.current_number_scheduled += 1;
                plan.status.number_ready += i64::from(pod.ready_since.is_some());
                plan.status.number_available += i64::from(self.is_available(pod, plan));
                plan.status.updated_number_scheduled += i64::from(self.is_updated(pod));
            }
            Some(_) => plan.status.number_misscheduled += 1,
            None => {}
        }
    }

    /// Leaves a node one Pod or, during a surge, an old one and a new one.
    fn keep_one<'a>(&self, plan: &mut Plan<'a>, node: &Node, pods: Vec<&'a Pod>, should_run: bool) {
        let (mut old, mut new) = (None, None);
        for pod in pods {
            let has_room = self.surges() || old.or(new).is_none();
            let place = if self.is_updated(pod) { &mut new } else { &mut old };
            if pod.phase.has_ended() && pod.replaceable_at() > self.now {
                plan.wake_at(pod.replaceable_at());
            } else if !pod.phase.has_ended() && has_room && place.is_none() {
                *place = Some(pod);
            } else {
                plan.delete.push(pod);
            }
        }
        if matches!(self.spec.update_strategy, Strategy::OnDelete) {
            return;
        }
        let is_new_available = new.is_some_and(|new| self.is_available(new, plan));
        match (old, new) {
            (Some(old), Some(_)) if is_new_available || old.ready_since.is_none() => plan.delete.push(old),
            (Some(_), Some(_)) => plan.in_flux += 1,
            (Some(_), None) if self.surges() && !should_run => {}
            (Some(old), None) if self.is_available(old, plan) => plan.outdated.push((node.name.clone(), old)),
            (Some(_), None) if self.surges() => plan.create.push(node.name.clone()),
            (Some(old), None) => {
                plan.delete.push(old);
                plan.in_flux += 1;
            }
            (None, _) => plan.in_flux += i64::from(should_run && !is_new_available && !self.surges()),
        }
    }

    fn roll(&self, plan: &mut Plan<'_>) {
        let Strategy::RollingUpdate { rolling_update: limits } = &self.spec.update_strategy else { return };
        let limit = if self.surges() { &limits.max_surge } else { &limits.max_unavailable };
        let room = limit.rounded_up(plan.status.desired_number_scheduled).max(1) - plan.in_flux;
        for (node, pod) in plan.outdated.iter().take(room.try_into().unwrap_or_default()) {
            if self.surges() { plan.create.push(node.clone()) } else { plan.delete.push(pod) }
        }
    }

    fn surges(&self) -> bool {
        matches!(&self.spec.update_strategy, Strategy::RollingUpdate { rolling_update } if rolling_update.max_surge.rounded_up(1) > 0)
    }

    fn is_updated(&self, pod: &Pod) -> bool {
        pod.record.label(REVISION_LABEL) == Some(self.hash)
    }

    /// If a Pod has only to wait for it, the plan notes when.
    fn is_available(&self, pod: &Pod, plan: &mut Plan<'_>) -> bool {
        let at = pod.available_at(self.spec.min_ready_seconds);
        at.filter(|at| *at > self.now).inspect(|at| plan.wake_at(*at));
        at.is_some_and(|at| at <= self.now)
    }
}

impl Plan<'_> {
    fn wake_at(&mut self, time: Time) {
        self.due = Some(self.due.map_or(time, |due| due.min(time)));
    }
}
