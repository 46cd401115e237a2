//! The Events that controllers report.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use coracle_registry::{ObjectKey, Record, no_such_resource};
use coracle_schema::{Result, Tree, time};
use parking_lot::Mutex;
use serde_json::json;

use super::Context;
use crate::resources::EVENTS;

/// How many Events a controller remembers, to count a repeat on the first one.
const REMEMBERED: usize = 4096;

/// Something to report about an object.
#[derive(Clone, Debug, Hash)]
pub struct Notice<'a> {
    severity: &'static str,
    component: &'a str,
    reason: &'a str,
    message: String,
    host: &'a str,
    field_path: &'a str,
}

impl<'a> Notice<'a> {
    /// Something that is as it should be, from a component such as `default-scheduler`.
    pub fn normal(component: &'a str, reason: &'a str, message: impl Into<String>) -> Self {
        Self { severity: "Normal", component, reason, message: message.into(), host: "", field_path: "" }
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
}

#[derive(Default)]
pub(super) struct Recorder(Mutex<Memory>);

#[derive(Default)]
struct Memory {
    reported: HashMap<u64, ObjectKey>,
    last_stamp: i64,
}

impl Context {
    /// Reports an Event. As on a cluster, one that is refused is lost, and holds nothing up.
    pub async fn report(&self, subject: &Record, notice: Notice<'_>) {
        if let Err(error) = self.try_report(subject, &notice).await {
            log::debug!("the event {} on {:?} was refused: {:?}", notice.reason, subject.key(), error.message);
        }
    }

    async fn try_report(&self, subject: &Record, notice: &Notice<'_>) -> Result<()> {
        let identity = BuildHasherDefault::<DefaultHasher>::new().hash_one((subject.uid(), notice));
        let now = self.now();
        let earlier = self.recorder.0.lock().reported.get(&identity).and_then(|key| self.get(key));
        if let Some(earlier) = earlier {
            let repeat = self.update(&earlier, |event| {
                let count = event.int("count");
                event.set("count", count + 1);
                event.set("lastTimestamp", time::seconds(now));
            });
            return repeat.await.map(drop);
        }

        let map = self.registry().storage_map();
        let kind = &map.endpoint_for_key(&subject.key()).ok_or_else(no_such_resource)?.kind;
        let namespace = if subject.namespace().is_empty() { "default" } else { subject.namespace() };
        let name = self.recorder.new_name(subject.name(), now);
        let event = json!({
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
            "source": {"component": notice.component, "host": notice.host},
            "reportingComponent": notice.component,
            "reportingInstance": notice.host,
            "firstTimestamp": time::seconds(now),
            "lastTimestamp": time::seconds(now),
            "count": 1,
        });
        let key = self.create(EVENTS, &event).await?.key();
        self.recorder.remember(identity, key);
        Ok(())
    }
}

impl Recorder {
    /// Names end in the time in nanoseconds, so that an object's Events are listed in the order in which they came.
    fn new_name(&self, subject: &str, now: time::Time) -> String {
        let mut memory = self.0.lock();
        memory.last_stamp = now.timestamp_nanos_opt().unwrap_or_default().max(memory.last_stamp + 1);
        format!("{}.{:x}", &subject[..subject.floor_char_boundary(236)], memory.last_stamp)
    }

    fn remember(&self, identity: u64, event: ObjectKey) {
        let reported = &mut self.0.lock().reported;
        if reported.len() == REMEMBERED {
            reported.clear();
        }
        reported.insert(identity, event);
    }
}
