//! Waiting for one object, and showing it if it does not come to be as it should.

use std::{fmt, time::Duration};

use coracle_registry::{Event, ListOptions, Record};
use coracle_schema::{ApiError, Object, Reason, Result, Scope, Tree, codec::yaml, conditions, selector::FieldSelector};
use serde_json::Value;

use crate::{ControlError, Controls, kind::in_words};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const SHOWN_EVENTS: usize = 10;

/// An object to wait for, which need not exist yet. Every version of it is looked at.
#[derive(Clone, Copy)]
#[must_use]
pub struct Wait<'a> {
    controls: &'a Controls,
    api_version: &'a str,
    resource: &'a str,
    namespace: &'a str,
    name: &'a str,
    timeout: Duration,
}

impl Controls {
    /// Names an object to wait for.
    pub fn wait_for<'a>(
        &'a self,
        api_version: &'a str,
        resource: &'a str,
        namespace: &'a str,
        name: &'a str,
    ) -> Wait<'a> {
        Wait { controls: self, api_version, resource, namespace, name, timeout: DEFAULT_TIMEOUT }
    }
}

impl Wait<'_> {
    /// Sets how long to wait in real time, in place of ten seconds.
    pub fn within(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Waits until the object exists and passes a test, and gives it as it then was.
    pub async fn until(self, mut test: impl FnMut(&Object) -> bool) -> Result<Object, ControlError> {
        self.watch("pass the test", |object| object.filter(|object| test(object)).cloned()).await
    }

    /// Waits until a condition such as `Ready` is `True`, and is not about an earlier generation.
    pub async fn condition(self, name: &str) -> Result<Object, ControlError> {
        let holds = |object: &&Object| {
            let observed = [conditions::find(object, name), object.at("status")].map(|it| it.at("observedGeneration"));
            let observed = observed.into_iter().find_map(Value::as_i64);
            conditions::is_true(object, name) && observed.is_none_or(|seen| seen >= object.meta().generation())
        };
        self.watch(&format!("become {name}"), |object| object.filter(holds).cloned()).await
    }

    /// Waits until there is no such object.
    pub async fn gone(self) -> Result<(), ControlError> {
        self.watch("go", |object| object.is_none().then_some(())).await
    }

    async fn watch<T>(self, goal: &str, outcome: impl FnMut(Option<&Object>) -> Option<T>) -> Result<T, ControlError> {
        let mut latest = None;
        match tokio::time::timeout(self.timeout, self.follow(&mut latest, outcome)).await {
            Ok(outcome) => Ok(outcome?),
            Err(_) => Err(ApiError::new(Reason::Timeout, self.report(goal, latest)).into()),
        }
    }

    async fn follow<T>(
        self,
        latest: &mut Option<Object>,
        mut outcome: impl FnMut(Option<&Object>) -> Option<T>,
    ) -> Result<T> {
        let (registry, field_selector) = (&self.controls.registry, FieldSelector::equals("metadata.name", self.name));
        // The bookmark after the initial events tells that an object does not exist.
        let options = ListOptions { field_selector, allow_watch_bookmarks: true, ..ListOptions::default() };
        loop {
            let request = registry.request(self.api_version, self.resource, self.namespace, "").map_err(|_| {
                ApiError::bad_request(format_args!("{:?} is not served in {:?}", self.resource, self.api_version))
            })?;
            if (request.endpoint.scope == Scope::Cluster) != self.namespace.is_empty() {
                let advice =
                    if self.namespace.is_empty() { "need a namespace" } else { "have no namespace; give \"\"" };
                return Err(ApiError::bad_request(format_args!("{} {advice}", self.resource)));
            }
            let mut watch = registry.keeper_of(&request.endpoint).watch(&request, &options).await?;
            *latest = None;
            while let Some(events) = watch.next().await {
                for event in events? {
                    match event {
                        Event::Added(record) | Event::Modified(record) => *latest = Some(record.object()?),
                        Event::Deleted(_) => *latest = None,
                        Event::Bookmark { .. } => {}
                    }
                    if let Some(outcome) = outcome(latest.as_ref()) {
                        return Ok(outcome);
                    }
                }
            }
        }
    }

    fn report(self, goal: &str, latest: Option<Object>) -> String {
        let failure = format!("{self:?} did not {goal} within {}", in_words(self.timeout));
        let Some(mut object) = latest else { return format!("{failure}. It does not exist") };
        object.remove("metadata.managedFields");
        if (self.api_version, self.resource) == ("v1", "secrets") {
            object.remove("metadata.annotations");
            let values = object.at_mut("data").and_then(Value::as_object_mut).into_iter().flatten();
            values.for_each(|(_, value)| *value = "<hidden>".into());
        }
        let events = self.last_events(object.meta().uid());
        let events = if events.is_empty() { "It has no Events".into() } else { format!("Its last Events:{events}") };
        format!("{failure}. It is:\n{}{events}", yaml::to_string(&object))
    }

    fn last_events(self, uid: &str) -> String {
        let mut events = self.controls.registry.peek_all("v1", "events", self.namespace);
        events.sort_by_key(Record::revision);
        let events = events.iter().rev().filter_map(|event| event.object().ok());
        let own: Vec<_> = events.filter(|event| event.text("involvedObject.uid") == uid).take(SHOWN_EVENTS).collect();
        let line = |event: &Object| {
            format!("\n  {} {}: {}", event.text("type"), event.text("reason"), event.text("message").escape_debug())
        };
        own.iter().rev().map(line).collect()
    }
}

impl fmt::Debug for Wait<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.namespace.is_empty() { "" } else { "/" };
        write!(f, "{} {}{separator}{}", self.resource, self.namespace, self.name)
    }
}
