//! The Events that controllers report.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use chrono::TimeDelta;
use coracle_registry::{ObjectKey, Record, Registry, Request, no_such_resource};
use coracle_schema::{Object, Result, Tree, codec::Body, time};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::Context;
use crate::resources::EVENTS;

/// How many Events a recorder remembers, to count a repeat on the first one.
const REMEMBERED: usize = 4096;
const BURST: i32 = 25;
const REFILL: TimeDelta = TimeDelta::minutes(5);

/// Something to report about an object.
#[derive(Clone, Debug, Hash)]
pub struct Notice<'a> {
    severity: &'static str,
    component: &'a str,
    reason: &'a str,
    message: String,
    host: &'a str,
    field_path: &'a str,
    action: &'a str,
}

impl<'a> Notice<'a> {
    /// Something that is as it should be, from a component such as `default-scheduler`.
    pub fn normal(component: &'a str, reason: &'a str, message: impl Into<String>) -> Self {
        Self { severity: "Normal", component, reason, message: message.into(), host: "", field_path: "", action: "" }
    }

    /// Something that went wrong.
    pub fn warning(component: &'a str, reason: &'a str, message: impl Into<String>) -> Self {
        Self { severity: "Warning", ..Self::normal(component, reason, message) }
    }

    /// Names the node that reports.
    pub fn from_host(self, host: &'a str) -> Self {
        Self { host, ..self }
    }

    /// Names the part of the object, such as `spec.containers{app}`.
    pub fn about(self, field_path: &'a str) -> Self {
        Self { field_path, ..self }
    }

    /// Names what was being done. The Event then has the form of `events.k8s.io`, as the scheduler's do.
    pub fn action(self, action: &'a str) -> Self {
        Self { action, ..self }
    }

    /// Says on an Event who reports it, how many times and when.
    fn stamp(&self, event: &mut Value, now: time::Time) {
        event.set("reportingComponent", self.component);
        if self.action.is_empty() {
            event.set("source", json!({"component": self.component, "host": self.host}));
            event.set("reportingInstance", self.host);
            event.set("count", event.int("count") + 1);
            event.set_default("firstTimestamp", time::seconds(now));
            event.set("lastTimestamp", time::seconds(now));
        } else if event.has("eventTime") {
            let count = event.int("series.count").max(1) + 1;
            event.set("series", json!({"count": count, "lastObservedTime": time::micros(now)}));
        } else {
            event.set("action", self.action);
            event.set("reportingInstance", format!("{}-coracle", self.component));
            event.set("eventTime", time::micros(now));
        }
    }
}

/// Reports Events. A controller has one in its [`Context`]; this is for what acts outside a controller.
#[derive(Default)]
pub struct Recorder(Mutex<Memory>);

#[derive(Default)]
struct Memory {
    reported: HashMap<u64, ObjectKey>,
    /// For each object and component, when its allowance of Events is whole again.
    rested_at: HashMap<u64, time::Time>,
}

impl Context {
    /// Reports an Event. As on a cluster, one that is refused is lost, and holds nothing up.
    pub async fn report(&self, subject: &Record, notice: Notice<'_>) {
        self.recorder.report_as(self.registry(), |request| self.own(request), subject, notice).await;
    }
}

impl Recorder {
    /// As [`Context::report`], in the name of the server itself.
    pub async fn report(&self, registry: &Registry, subject: &Record, notice: Notice<'_>) {
        self.report_as(registry, |request| request, subject, notice).await;
    }

    async fn report_as(
        &self,
        registry: &Registry,
        sign: impl Fn(Request) -> Request,
        subject: &Record,
        notice: Notice<'_>,
    ) {
        if self.allows(hash((subject.uid(), notice.component, notice.severity)), registry.clock().now())
            && let Err(error) = self.write(registry, sign, subject, &notice).await
        {
            log::debug!("the event {} on {:?} was refused: {:?}", notice.reason, subject.key(), error.message);
        }
    }

    async fn write(
        &self,
        registry: &Registry,
        sign: impl Fn(Request) -> Request,
        subject: &Record,
        notice: &Notice<'_>,
    ) -> Result<()> {
        let (identity, now) = (hash((subject.uid(), notice)), registry.clock().now());
        let request = |namespace, name| registry.request(EVENTS.api_version, EVENTS.plural, namespace, name).map(&sign);
        let earlier = self.0.lock().reported.get(&identity).and_then(|key| registry.peek_key(key));
        if let Some(earlier) = &earlier {
            let repeat = |event: &mut Object| {
                notice.stamp(event, now);
                Ok(())
            };
            return registry.modify(&request(earlier.namespace(), earlier.name())?, repeat).await.map(drop);
        }

        let map = registry.storage_map();
        let kind = &map.endpoint_for_key(&subject.key()).ok_or_else(no_such_resource)?.kind;
        let namespace = if subject.namespace().is_empty() { "default" } else { subject.namespace() };
        // Names end in the time, so that an object's Events are listed in the order in which they came.
        let stem = &subject.name()[..subject.name().floor_char_boundary(236)];
        let name = format!("{stem}.{:x}", registry.clock().tick());
        let mut event = json!({
            "metadata": {"name": name, "namespace": namespace},
            "involvedObject": {
                "apiVersion": kind.api_version,
                "kind": kind.name,
                "namespace": subject.namespace(),
                "name": subject.name(),
                "uid": subject.uid(),
                "resourceVersion": subject.revision().to_string(),
                "fieldPath": notice.field_path,
            },
            "type": notice.severity,
            "reason": notice.reason,
            "message": notice.message,
        });
        notice.stamp(&mut event, now);
        let created = registry.create(&request(namespace, "")?, Body::Tree(&event)).await?;
        self.remember(identity, created.ok_or_else(no_such_resource)?.key());
        Ok(())
    }

    /// Go's recorder drops what a component says about one object past a burst, and then lets one through at a time.
    fn allows(&self, source: u64, now: time::Time) -> bool {
        let rested_at = &mut self.0.lock().rested_at;
        if rested_at.len() == REMEMBERED {
            rested_at.clear();
        }
        let rested_at = rested_at.entry(source).or_insert(now);
        let is_allowed = *rested_at - now <= REFILL * (BURST - 1);
        if is_allowed {
            *rested_at = now.max(*rested_at) + REFILL;
        }
        is_allowed
    }

    fn remember(&self, identity: u64, event: ObjectKey) {
        let reported = &mut self.0.lock().reported;
        if reported.len() == REMEMBERED {
            reported.clear();
        }
        reported.insert(identity, event);
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
