//! The HorizontalPodAutoscaler controller. It wakes when a Pod, a script or a target changes, or a window lapses.

mod history;
mod metric;
mod turn;

use std::collections::HashMap;

use coracle_registry::{Change, Interest, ObjectKey};
use coracle_schema::{Result, Tree, conditions, selector::LabelSelector};
use history::History;
use parking_lot::Mutex;
use serde::Deserialize;
use turn::{Spec, Turn};

use crate::{
    behavior::POD_BEHAVIORS,
    resources::{AUTOSCALERS, DEPLOYMENTS, PODS, REPLICA_SETS, REPLICATION_CONTROLLERS, STATEFUL_SETS},
    runtime::{Context, Controller, Index, Next, Notice, Queue},
};

#[derive(Clone, Default)]
pub struct Autoscalers {
    in_namespace: Index<String>,
}

/// What no object shows, and a restart forgets, as it does on a cluster.
#[derive(Default)]
struct Memories(Mutex<HashMap<ObjectKey, Memory>>);

#[derive(Clone, Default)]
struct Memory {
    history: History,
    /// The Pods that were last measured.
    selector: Option<LabelSelector>,
}

impl Controller for Autoscalers {
    type Key = ObjectKey;
    const NAME: &str = "horizontal-pod-autoscaler";
    const INTEREST: Interest = Interest::In(&[
        AUTOSCALERS,
        PODS,
        POD_BEHAVIORS,
        DEPLOYMENTS,
        REPLICA_SETS,
        REPLICATION_CONTROLLERS,
        STATEFUL_SETS,
    ]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let (record, memories) = (change.record(), || context.registry().transient::<Memories>());
        if record.is(AUTOSCALERS) {
            self.in_namespace.update(change, |autoscaler| [autoscaler.namespace().to_owned()]);
            if change.after().is_none() {
                memories().0.lock().remove(&record.key());
            }
            return queue.push(record.key());
        }
        let is_concerned = |key: &&ObjectKey| {
            let memories = memories();
            let memories = memories.0.lock();
            let selector = memories.get(*key).and_then(|memory| memory.selector.as_ref()).filter(|_| record.is(PODS));
            let mut states = change.before().into_iter().chain(change.after());
            selector.is_none_or(|selector| states.any(|pod| selector.matches(|name| pod.label(name))))
        };
        queue.extend(self.in_namespace.get(record.namespace()).filter(is_concerned).cloned());
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        #[derive(Deserialize)]
        struct View {
            spec: Spec,
        }
        let Some(record) = context.get(key) else { return Ok(Next::Idle) };
        let (View { spec }, memories, now) =
            (record.view()?, context.registry().transient::<Memories>(), context.now());
        let memory = memories.0.lock().get(key).cloned().unwrap_or_default();
        let mut turn = Turn { context, spec: &spec, autoscaler: record.object()?, conditions: Vec::new(), memory, now };
        let outcome = turn.take().await;
        let Turn { mut autoscaler, conditions, memory, .. } = turn;
        let wake = memory.history.next_lapse(spec.behavior.as_ref(), now);
        memories.0.lock().insert(key.clone(), memory);

        conditions.into_iter().for_each(|condition| conditions::set(&mut autoscaler, condition, now));
        let written = context.update_status(&record, |stored| stored.copy_from(&autoscaler, "status")).await;
        let is_news = written.as_ref().is_ok_and(|written| written.revision() != record.revision());
        match outcome {
            Ok(Some((reason, message))) => context.report(&record, Notice::normal(Self::NAME, &reason, message)).await,
            Err((reason, message)) if is_news => {
                context.report(&record, Notice::warning(Self::NAME, &reason, message)).await
            }
            _ => {}
        }
        written.map(|_| wake.map_or(Next::Idle, Next::At))
    }
}
