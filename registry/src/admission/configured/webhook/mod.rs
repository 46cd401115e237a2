//! The two steps that call webhooks: the mutating ones in turn, and the validating ones all at once.

mod call;

use std::sync::Arc;

use async_trait::async_trait;
use call::Webhook;
use coracle_schema::{ApiError, Object, Result, Tree, go::quote, patch};
use futures_util::future::join_all;
use serde::Deserialize;
use serde_json::Value;

use super::{Compiled, GROUP, MANAGED_FIELDS, attempt::Attempt};
use crate::{Admission, Operation, Record, Review, admission::settle};

#[derive(Deserialize)]
struct Configuration {
    #[serde(default)]
    webhooks: Vec<Webhook>,
}

/// No webhook sees the objects that configure admission, so that a broken one can always be removed.
fn applies(configurations: &Compiled<Configuration>, review: &Review<'_>) -> bool {
    review.request.endpoint.group() != GROUP && !configurations.is_empty(review.registry)
}

fn webhooks(configurations: &[(Record, Arc<Configuration>)]) -> Vec<&Webhook> {
    configurations.iter().flat_map(|(_, configuration)| &configuration.webhooks).collect()
}

pub(in crate::admission) struct ValidatingAdmissionWebhook(Compiled<Configuration>);

impl Default for ValidatingAdmissionWebhook {
    fn default() -> Self {
        Self(Compiled::new("validatingwebhookconfigurations"))
    }
}

#[async_trait]
impl Admission for ValidatingAdmissionWebhook {
    fn handles(&self, review: &Review<'_>) -> bool {
        applies(&self.0, review)
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        let (configurations, attempt, mut calls) =
            (self.0.current(review.registry), Attempt::new(review, object), Vec::new());
        for webhook in webhooks(&configurations) {
            if let Some((_, view)) = webhook.wants(attempt).await? {
                calls.push(async move { webhook.call(review, &view, false).await });
            }
        }
        join_all(calls).await.into_iter().try_for_each(|outcome| outcome.map(drop))
    }
}

pub(in crate::admission) struct MutatingAdmissionWebhook(Compiled<Configuration>);

impl Default for MutatingAdmissionWebhook {
    fn default() -> Self {
        Self(Compiled::new("mutatingwebhookconfigurations"))
    }
}

#[async_trait]
impl Admission for MutatingAdmissionWebhook {
    fn handles(&self, review: &Review<'_>) -> bool {
        applies(&self.0, review)
    }

    /// If a webhook changes the object, the steps before this one run once more. So does each webhook that asks
    /// for it, if the object has changed since its call.
    async fn mutate(&self, object: &mut Object, review: &Review<'_>) -> Result<()> {
        let configurations = self.0.current(review.registry);
        // The number of changes so far, and for each webhook to call again, that number when it was last called.
        let (mut changes, mut repeats) = (0, Vec::new());
        for webhook in webhooks(&configurations) {
            if let Some(has_changed) = invoke(webhook, object, review).await? {
                changes += usize::from(has_changed);
                repeats.extend(webhook.is_reinvoked().then_some((webhook, changes)));
            }
        }
        if changes == 0 {
            return Ok(());
        }
        let before = object.clone();
        let earlier = review.registry.admission.iter().take_while(|step| step.name() != self.name());
        for step in earlier {
            if step.handles(review) {
                step.mutate(object, review).await?;
            }
        }
        changes += usize::from(*object != before);
        for (webhook, seen) in repeats {
            if seen < changes {
                changes += usize::from(invoke(webhook, object, review).await? == Some(true));
            }
        }
        Ok(())
    }

    /// Mutating webhooks hear of a delete too, and may refuse it.
    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        if review.operation == Operation::Delete { self.mutate(&mut object.clone(), review).await } else { Ok(()) }
    }
}

/// Calls a webhook if it wants the write, and tells whether its patch changed the object.
async fn invoke(webhook: &Webhook, object: &mut Object, review: &Review<'_>) -> Result<Option<bool>> {
    let attempt = Attempt::new(review, object);
    let Some((endpoint, view)) = webhook.wants(attempt).await? else { return Ok(None) };
    let Some(operations) = webhook.call(review, &view, true).await? else { return Ok(Some(false)) };
    if review.operation == Operation::Delete {
        return Err(ApiError::internal(format_args!(
            "admission webhook {} attempted to modify the object, which is not supported for this operation",
            quote(&webhook.name)
        )));
    }
    let mut patched = view.object.clone();
    patch::json(&mut patched, &operations).map_err(ApiError::internal)?;
    if patched == view.object {
        return Ok(Some(false));
    }
    if patched.at(MANAGED_FIELDS) == view.object.at(MANAGED_FIELDS) {
        patched.copy_from(object, MANAGED_FIELDS);
    } else {
        patched.set_if_missing(MANAGED_FIELDS, Value::Array(Vec::new()));
    }
    *object = attempt.convert(settle(patched, &endpoint)?, &endpoint, attempt.endpoint()).await?;
    if review.operation != Operation::Connect {
        review.request.place(object)?;
    }
    Ok(Some(true))
}
