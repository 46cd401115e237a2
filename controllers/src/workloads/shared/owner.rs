//! What a controller does in the name of the object that it works on.

use coracle_registry::{DeleteOptions, Propagation, Record, ResourceName};
use coracle_schema::{ApiError, Object, Result, Tree};
use futures_util::future::join_all;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    resources::PODS,
    runtime::{Context, Notice, controller_reference},
};

/// The most writes of one sort that an object gets in one turn, so that a large one does not hold up the others.
pub const BURST: usize = 500;

/// A kind that owns others.
pub struct OwnerKind {
    pub resource: ResourceName,
    pub name: &'static str,
    /// The source of its Events.
    pub component: &'static str,
    /// What it puts on each of its Pods.
    pub finalizer: Option<&'static str>,
    /// Whether an owner with one name may have a member with another.
    pub owns_name: fn(&str, &str) -> bool,
}

impl OwnerKind {
    pub const fn new(resource: ResourceName, name: &'static str, component: &'static str) -> Self {
        Self { resource, name, component, finalizer: None, owns_name: |_, _| true }
    }
}

/// The object of one turn.
pub struct Owner<'a> {
    pub record: Record,
    pub kind: &'static OwnerKind,
    pub context: &'a Context,
}

impl Owner<'_> {
    /// What its members name it by.
    pub fn reference(&self) -> Value {
        controller_reference(self.kind.resource, self.kind.name, &self.record)
    }

    /// A member with a template's labels, annotations and spec. It has no name yet.
    pub fn member_from(&self, template: &Value) -> Object {
        let mut member =
            json!({"metadata": {"namespace": self.record.namespace(), "ownerReferences": [self.reference()]}});
        ["metadata.labels", "metadata.annotations", "spec"].iter().for_each(|path| member.copy_from(template, path));
        member.into()
    }

    /// A Pod made from a template.
    pub fn pod_from(&self, template: &Value) -> Object {
        let (mut pod, name) = (self.member_from(template), self.record.name());
        pod.copy_from(template, "metadata.finalizers");
        self.kind.finalizer.inspect(|finalizer| pod.add_finalizer(finalizer));
        pod.set("metadata.generateName", if name.len() < 253 { format!("{name}-") } else { name.into() });
        pod
    }

    pub async fn create_pods(&self, pods: Vec<Object>) -> Result<()> {
        for batch in in_doubling_batches(&pods) {
            let outcomes = join_all(batch.iter().map(|pod| self.context.create(PODS, pod))).await;
            self.report_each(outcomes, ["Create", "Created", "creating"]).await?;
        }
        Ok(())
    }

    pub async fn delete_pods(&self, pods: Vec<Record>) -> Result<()> {
        let delete = async |pod: Record| self.context.delete(&pod, DeleteOptions::default()).await.map(|()| pod);
        let outcomes = join_all(pods.into_iter().take(BURST).map(delete)).await;
        self.report_each(outcomes, ["Delete", "Deleted", "deleting"]).await
    }

    /// Deletes a member, and leaves what that owns to the garbage collector.
    pub async fn delete(&self, member: &Record) -> Result<()> {
        let options = DeleteOptions { propagation: Some(Propagation::Background), ..DeleteOptions::default() };
        self.context.delete(member, options).await
    }

    /// Writes a status, unless it is the one that the object has.
    pub async fn set_status<S: PartialEq + Serialize>(&self, old: &S, new: &S) -> Result<()> {
        if old != new {
            let status = serde_json::to_value(new).map_err(ApiError::internal)?;
            self.context.update_status(&self.record, |owner| owner.set("status", status.clone())).await?;
        }
        Ok(())
    }

    pub async fn tell(&self, reason: &str, message: impl Into<String>) {
        self.context.report(&self.record, Notice::normal(self.kind.component, reason, message)).await;
    }

    pub async fn warn(&self, reason: &str, message: impl Into<String>) {
        self.context.report(&self.record, Notice::warning(self.kind.component, reason, message)).await;
    }

    /// Reports a refused write, unless it only lost a race or its namespace is on the way out.
    pub async fn warn_of(&self, error: &ApiError, reason: &str, prefix: impl std::fmt::Display) {
        if Context::is_failure(error) {
            self.warn(reason, format!("{prefix}: {}", error.message)).await;
        }
    }

    async fn report_each(&self, outcomes: Vec<Result<Record>>, [verb, done, doing]: [&str; 3]) -> Result<()> {
        for outcome in &outcomes {
            match outcome {
                Ok(pod) => self.tell(&format!("Successful{verb}"), format!("{done} pod: {}", pod.name())).await,
                Err(error) => self.warn_of(error, &format!("Failed{verb}"), format!("Error {doing}")).await,
            }
        }
        outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))
    }
}

/// Batches of one, two, four and so on, so that a template that is refused is refused only once.
pub fn in_doubling_batches<T>(items: &[T]) -> Vec<&[T]> {
    let starts = (0..usize::BITS).map(|power| (1 << power) - 1).take_while(|start| *start < items.len());
    starts.map(|start: usize| &items[start..items.len().min(2 * start + 1)]).collect()
}
