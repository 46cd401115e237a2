//! The HorizontalPodAutoscaler controller. It wakes when a Pod, a script or a target changes, or a window lapses.
//! Only an adapter's metrics are asked for again and again, since nothing tells when they change.

mod adapter;
mod history;
mod metric;
mod sizing;
mod turn;
mod workload;

use std::{collections::BTreeMap, sync::Arc};

use coracle_registry::{Change, Endpoint, Interest, ObjectKey, Record, aggregation::API_SERVICES};
use coracle_schema::{Result, Tree, conditions, go::quote, selector::LabelSelector, split_api_version};
use imbl::OrdSet;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use turn::{News, Spec, Turn};

use crate::{
    behavior::POD_BEHAVIORS,
    resources::{AUTOSCALERS, PODS},
    runtime::{Context, Controller, Index, Next, Notice, Queue},
};

#[derive(Clone, Default)]
pub struct Autoscalers {
    all: OrdSet<ObjectKey>,
    in_namespace: Index<String>,
    /// By their namespace and the name of their target.
    by_target: Index<(String, String)>,
}

/// What no object shows, and a restart forgets, as it does on a cluster.
#[derive(Default)]
struct Memories(Mutex<BTreeMap<ObjectKey, Memory>>);

#[derive(Clone, Default)]
struct Memory {
    history: history::History,
    answers: adapter::Answers,
    /// The Pods that were last measured.
    selector: Option<LabelSelector>,
    /// The other autoscalers that pick some of them.
    rivals: Vec<ObjectKey>,
    /// What was last reported to be wrong.
    warnings: Vec<News>,
}

#[derive(Deserialize)]
struct View {
    spec: Spec,
}

/// An object in the autoscaler's namespace.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reference {
    api_version: String,
    kind: String,
    name: String,
}

impl Reference {
    fn group(&self) -> &str {
        split_api_version(&self.api_version).0
    }

    /// Where objects of its kind are served. Its version does not count.
    fn endpoint(&self, context: &Context) -> Result<Arc<Endpoint>, String> {
        let (map, kind, group) = (context.registry().storage_map(), self.kind.as_str(), self.group());
        let objects = map.stored().find(|objects| objects.group() == group && objects.kind.name == kind);
        objects.cloned().ok_or_else(|| format!("no matches for kind {} in group {}", quote(kind), quote(group)))
    }
}

impl Controller for Autoscalers {
    type Key = ObjectKey;
    const NAME: &str = "horizontal-pod-autoscaler";
    /// A target may be of any kind.
    const INTEREST: Interest = Interest::Everything;

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let record = change.record();
        let neighbours = || self.in_namespace.get(record.namespace()).cloned();
        if record.is(AUTOSCALERS) {
            self.observe_autoscaler(change, queue, context);
        } else if record.is(API_SERVICES) {
            queue.extend(self.all.iter().cloned());
        } else if record.is(POD_BEHAVIORS) {
            queue.extend(neighbours());
        } else if self.all.is_empty() {
            // Most clusters have none, and pay no more than this for each write.
        } else if record.is(PODS) {
            let memories = context.registry().transient::<Memories>();
            let memories = memories.0.lock();
            let picks = |selector: &LabelSelector| {
                change.before().into_iter().chain(change.after()).any(|pod| selector.matches(|key| pod.label(key)))
            };
            // A fork has no memories yet.
            let is_concerned = |key: &ObjectKey| memories.get(key).is_none_or(|it| it.selector.iter().any(picks));
            queue.extend(neighbours().filter(is_concerned));
        } else {
            queue.extend(self.by_target.get(&(record.namespace().into(), record.name().into())).cloned());
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(record) = context.get(key) else { return Ok(Next::Idle) };
        let (View { spec }, memories) = (record.view()?, context.registry().transient::<Memories>());
        let memory = memories.0.lock().get(key).cloned().unwrap_or_default();
        let others = self.in_namespace.get(key.namespace()).filter(|other| *other != key);
        let others = others.filter_map(|other| Some((other.clone(), memories.0.lock().get(other)?.selector.clone()?)));
        let mut turn = Turn::new(context, &spec, record.object()?, memory, others.collect());
        let success = turn.take().await;
        let Turn { mut autoscaler, conditions, mut memory, warnings, wake, now, .. } = turn;
        let lapses = [wake, memory.history.next_lapse(spec.behavior.as_ref(), now), memory.answers.next_lapse()];
        let reported = std::mem::replace(&mut memory.warnings, warnings.clone());
        memories.0.lock().insert(key.clone(), memory);

        conditions.into_iter().for_each(|condition| conditions::set(&mut autoscaler, condition, now));
        let written = context.update_status(&record, |stored| stored.copy_from(&autoscaler, "status")).await;
        for (reason, message) in warnings.iter().filter(|warning| !reported.contains(warning)) {
            context.report(&record, Notice::warning(Self::NAME, reason, message)).await;
        }
        if let Some(message) = success {
            context.report(&record, Notice::normal(Self::NAME, "SuccessfulRescale", message)).await;
        }
        written.map(|_| lapses.into_iter().flatten().min().map_or(Next::Idle, Next::At))
    }
}

impl Autoscalers {
    fn observe_autoscaler(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let key = change.record().key();
        self.in_namespace.update(change, |autoscaler| [autoscaler.namespace().to_owned()]);
        self.by_target.update(change, |autoscaler: &Record| {
            Some((autoscaler.namespace().to_owned(), autoscaler.view::<View>().ok()?.spec.scale_target_ref.name))
        });
        let memories = context.registry().transient::<Memories>();
        let mut memories = memories.0.lock();
        if change.after().is_some() {
            self.all.insert(key.clone());
        } else {
            self.all.remove(&key);
            memories.remove(&key);
        }
        // Each of two that pick the same Pods has to learn when the other comes, and when it goes.
        let are_rivals = |one, other| memories.get(one).is_some_and(|memory| memory.rivals.contains(other));
        let neighbours = self.in_namespace.get(key.namespace());
        queue.extend(neighbours.filter(|other| are_rivals(&key, other) || are_rivals(other, &key)).cloned());
        queue.push(key);
    }
}
