//! Keeps the status of each PodDisruptionBudget, from which evictions are paid.

use std::{collections::BTreeMap, sync::Arc};

use coracle_registry::{Change, Handler, Interest, ObjectKey, Record, kinds::allow_disruptions};
use coracle_schema::{
    Object, OwnerReference, Result, Tree, conditions,
    go::{self, quote},
    selector::LabelSelector,
    time::Time,
};
use imbl::{OrdMap, OrdSet};
use serde::Deserialize;
use serde_json::json;

use super::shared::{Amount, Member, Pod, Sign, View, after, earliest, in_namespace, selector_of};
use crate::{
    resources::{POD_DISRUPTION_BUDGETS, PODS},
    runtime::{Context, Controller, Next, Notice, Queue},
};

const COMPONENT: &str = "controllermanager";
/// How long a Pod counts as evicted although it has not been deleted.
const EVICTION_SECONDS: i64 = 120;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    min_available: Option<Amount>,
    max_unavailable: Option<Amount>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    disrupted_pods: BTreeMap<String, Time>,
}

#[derive(Clone, Default)]
pub struct Budgets {
    pods: OrdMap<ObjectKey, Record>,
    budgets: OrdMap<ObjectKey, Coverage>,
}

/// The Pods that a budget selects.
#[derive(Clone, Default)]
struct Coverage {
    selector: Option<Arc<LabelSelector>>,
    pods: i64,
    /// How many of them have no controller.
    unmanaged: i64,
    healthy: OrdSet<ObjectKey>,
    /// By the uid of their controller.
    by_controller: OrdMap<String, OrdSet<ObjectKey>>,
}

impl Coverage {
    fn selects(&self, pod: &Record) -> bool {
        self.selector.as_ref().is_some_and(|selector| selector.matches(|key| pod.label(key)))
    }

    fn count(&mut self, pod: &Record, sign: Sign) {
        self.pods += sign as i64;
        if !pod.is_deleting() && Pod::read(pod).is_ok_and(|pod| pod.ready_since.is_some()) {
            sign.apply(&mut self.healthy, pod.key());
        }
        match pod.controller() {
            Some(controller) => sign.apply_in(&mut self.by_controller, &controller.uid, pod.key()),
            None => self.unmanaged += sign as i64,
        }
    }
}

impl Controller for Budgets {
    type Key = ObjectKey;
    const NAME: &str = "disruption";
    const INTEREST: Interest = Interest::In(&[POD_DISRUPTION_BUDGETS, PODS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        let key = change.record().key();
        if key.is(PODS) {
            change.before().inspect(|pod| self.count(pod, Sign::Leaves, queue));
            change.after().inspect(|pod| self.count(pod, Sign::Joins, queue));
            match change.after() {
                Some(pod) => self.pods.insert(key, pod.clone()),
                None => self.pods.remove(&key),
            };
            return;
        }
        let Some(budget) = change.after() else { return drop(self.budgets.remove(&key)) };
        let mut coverage = Coverage { selector: selector_of(budget).map(Arc::new), ..Coverage::default() };
        if self.budgets.get(&key).is_none_or(|known| known.selector != coverage.selector) {
            for (_, pod) in in_namespace(&self.pods, PODS, budget.namespace()) {
                if coverage.selects(pod) {
                    coverage.count(pod, Sign::Joins);
                }
            }
            self.budgets.insert(key.clone(), coverage);
        }
        queue.push(key);
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some((budget, coverage)) = context.get(key).zip(self.budgets.get(key)) else { return Ok(Next::Idle) };
        if selector_of(&budget).as_ref() != coverage.selector.as_deref() {
            return Ok(Next::Idle);
        }
        let (View::<Spec, Status> { metadata, spec, status }, now) = (budget.view()?, context.now());
        let (expected, desired) = match self.expectation(&spec, coverage, context) {
            Ok(expectation) => expectation,
            Err(why) => return fail_safe(&budget, &why, context).await.map(|()| Next::Idle),
        };
        let mut evicted = status.disrupted_pods;
        let key_of = |name: &str| PODS.key(budget.namespace(), name);
        let staying = |name: &str| self.pods.get(&key_of(name)).filter(|pod| !pod.is_deleting());
        evicted.retain(|name, _| staying(name).is_some());
        let overdue = evicted.extract_if(.., |_, at| after(*at, EVICTION_SECONDS) <= now);
        let overdue: Vec<_> = overdue.filter_map(|(name, _)| staying(&name)).collect();
        let healthy = (coverage.healthy.len()
            - evicted.keys().filter(|name| coverage.healthy.contains(&key_of(name))).count())
            as i64;
        let change = |budget: &mut Object| {
            let conditions = budget.at("status.conditions").clone();
            let status = json!({
                "observedGeneration": metadata.generation, "expectedPods": expected, "desiredHealthy": desired,
                "currentHealthy": healthy, "disruptedPods": evicted, "conditions": conditions,
            });
            budget.set("status", status);
            allow_disruptions(budget, if expected > 0 { (healthy - desired).max(0) } else { 0 }, now);
        };
        let written = context.update_status(&budget, change).await?;
        if written.revision() != budget.revision() {
            announce(&written, &spec, coverage, &overdue, context).await?;
        }
        Ok(earliest(evicted.values().map(|at| Some(after(*at, EVICTION_SECONDS)))))
    }
}

impl Budgets {
    fn count(&mut self, pod: &Record, sign: Sign, queue: &mut Queue<ObjectKey>) {
        let budgets = in_namespace(&self.budgets, POD_DISRUPTION_BUDGETS, pod.namespace());
        let covering: Vec<_> =
            budgets.filter(|(_, coverage)| coverage.selects(pod)).map(|(key, _)| key.clone()).collect();
        for key in covering {
            self.budgets.entry(key.clone()).or_default().count(pod, sign);
            queue.push(key);
        }
    }

    /// How many Pods there should be, and how many of them healthy.
    fn expectation(&self, spec: &Spec, coverage: &Coverage, context: &Context) -> Result<(i64, i64), String> {
        let scale = || {
            let mut scales = BTreeMap::new();
            for pod in coverage.by_controller.values().filter_map(|pods| self.pods.get(pods.get_min()?)) {
                let scale = pod.controller().map_or(Ok(None), |owner| scale_of(owner, pod.namespace(), context))?;
                scales.extend([scale.ok_or_else(|| format!("found no controllers for pod {}", quote(pod.name())))?]);
            }
            Ok::<i64, String>(scales.values().sum())
        };
        Ok(match (&spec.max_unavailable, &spec.min_available) {
            (Some(most), _) => scale().map(|scale| (scale, (scale - most.rounded_up(scale)).max(0)))?,
            (_, Some(least)) if least.is_percentage() => scale().map(|scale| (scale, least.rounded_up(scale)))?,
            (_, Some(least)) => (coverage.pods, least.rounded_up(0)),
            (None, None) => (0, 0),
        })
    }
}

/// The uid and wanted replicas of a controller, if it exists. A Deployment stands for its ReplicaSets.
fn scale_of(owner: &OwnerReference, namespace: &str, context: &Context) -> Result<Option<(String, i64)>, String> {
    let map = context.registry().storage_map();
    let Some(objects) = map.endpoint_for_kind(&owner.api_version, &owner.kind) else { return Ok(None) };
    let scale = map.endpoint(&owner.api_version, &format!("{}/scale", objects.plural()));
    let Some(Handler::Scale(_, paths)) = scale.map(|scale| &scale.handler) else {
        return Err(format!("{} does not implement the scale subresource", objects.subject("").qualified_kind()));
    };
    let found = context.registry().peek(&owner.api_version, objects.plural(), namespace, &owner.name);
    let Some(record) = found.filter(|found| found.uid() == owner.uid) else { return Ok(None) };
    match record.controller().filter(|above| owner.kind == "ReplicaSet" && above.kind == "Deployment") {
        Some(deployment) => scale_of(deployment, namespace, context),
        None => Ok(record.object().ok().map(|object| (owner.uid.clone(), object.int(&paths.spec_replicas)))),
    }
}

/// Reports what is odd about a budget whose status has changed.
async fn announce(
    budget: &Record,
    spec: &Spec,
    coverage: &Coverage,
    overdue: &[&Record],
    context: &Context,
) -> Result<()> {
    if coverage.pods == 0 {
        context.report(budget, Notice::normal(COMPONENT, "NoPods", "No matching pods found")).await;
    }
    let goes_by_scale =
        spec.max_unavailable.is_some() || spec.min_available.as_ref().is_some_and(Amount::is_percentage);
    if goes_by_scale && coverage.unmanaged > 0 {
        let message = format!(
            "Pods selected by this PodDisruptionBudget (selector: {}) were found to be unmanaged. As a result, the \
             status of the PDB cannot be calculated correctly, which may result in undefined behavior. To account for \
             these pods please set \".spec.minAvailable\" field of the PDB to an integer value.",
            go::label_selector(budget.object()?.at("spec.selector"))
        );
        context.report(budget, Notice::warning(COMPONENT, "UnmanagedPods", message)).await;
    }
    for pod in overdue {
        // A cluster gives the namespace twice, and not the name.
        let message = format!("Pod was expected by PDB {0}/{0} to be deleted but it wasn't", budget.namespace());
        context.report(pod, Notice::warning(COMPONENT, "NotDeleted", message)).await;
    }
    Ok(())
}

/// A budget that cannot be worked out allows nothing.
async fn fail_safe(budget: &Record, why: &str, context: &Context) -> Result<()> {
    let message = format!("Failed to calculate the number of expected pods: {why}");
    context.report(budget, Notice::warning(COMPONENT, "CalculateExpectedPodCountFailed", message)).await;
    let change = |budget: &mut Object| {
        let condition = json!({
            "type": "DisruptionAllowed", "status": "False", "reason": "SyncFailed", "message": why,
            "observedGeneration": budget.int("status.observedGeneration"),
        });
        budget.set("status.disruptionsAllowed", 0);
        conditions::set(budget, condition, context.now());
    };
    context.update_status(budget, change).await.map(drop)
}
