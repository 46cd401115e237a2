//! Waiting for the built-in controllers, and saying what keeps them busy.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc, time::Duration};

use async_trait::async_trait;
use coracle_registry::{
    Action, Context, Position, Revision,
    custom::{rules::delay, words::*},
};
use coracle_schema::{ApiError, Object, Reason, Result, Tree, check::Check};

use crate::{
    ControlError, Controls,
    kind::{Kind, PATIENCE, Serving, duration, in_words},
};

/// How many of the latest revisions a report looks at, and how many objects it names.
const RECENT: Revision = 1000;
const NAMED: usize = 5;

pub(crate) const KIND: Kind = Kind {
    name: "Settle",
    plural: "settles",
    schema: || object([("spec", strict([("timeout", text())]))]),
    columns: &[],
    serving: Serving::Action(rules, || Arc::new(Settle)),
};

fn rules(spec: &Check<'_>, _: Option<&Object>, controls: &Controls) -> Result<()> {
    delay(&spec.field("timeout"));
    controls.require_own_storage(KIND.name)
}

struct Settle;

#[async_trait]
impl Action for Settle {
    async fn perform(&self, body: Object, context: Context<'_>) -> Result<Option<Object>> {
        if !context.request.dry_run {
            let timeout = duration(body.text("spec.timeout")).unwrap_or(PATIENCE);
            Controls::of(context.registry)?.settled_within(timeout).await?;
        }
        Ok(Some(body))
    }
}

impl Controls {
    /// Waits until the controllers have nothing left to do but wait for a time, or says what is still moving.
    pub async fn settle_within(&self, timeout: Duration) -> Result<(), ControlError> {
        self.require_own_storage(KIND.name)?;
        Ok(self.settled_within(timeout).await?)
    }

    async fn settled_within(&self, timeout: Duration) -> Result<()> {
        self.within(timeout, self.runtime.settle(), || "the cluster did not settle".into()).await.map(drop)
    }

    /// Gives work that waits for the controllers a span of real time.
    pub(crate) async fn within<T>(
        &self,
        timeout: Duration,
        work: impl Future<Output = T>,
        what_failed: impl FnOnce() -> String,
    ) -> Result<T> {
        let began_at = self.registry.revision();
        tokio::time::timeout(timeout, work).await.map_err(|_| {
            let busy = self.runtime.busy().into_iter();
            let busy = busy.map(|(name, key)| format!("the {name} controller is at work on {key}"));
            let moving: String = busy.chain(self.most_written(began_at)).map(|line| format!("\n  {line}")).collect();
            ApiError::new(Reason::Timeout, format_args!("{} within {}{moving}", what_failed(), in_words(timeout)))
        })
    }

    fn most_written(&self, since: Revision) -> Vec<String> {
        let recent = Position::of_everything(since.max(self.registry.revision() - RECENT));
        let mut writes = BTreeMap::<_, usize>::new();
        for change in self.registry.feed_from(&recent).and_then(|mut feed| feed.take()).unwrap_or_default() {
            *writes.entry(change.record().key()).or_default() += 1;
        }
        let mut writes = Vec::from_iter(writes);
        writes.sort_by_key(|(_, count)| Reverse(*count));
        writes.iter().take(NAMED).map(|(key, count)| format!("{key:?} had {count} of the latest writes")).collect()
    }
}
