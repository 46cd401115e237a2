//! One look at one Pod: what it reads, and what it leaves besides a new status.

use std::{borrow::Cow, collections::BTreeMap};

use chrono::{SubsecRound, TimeDelta};
use coracle_registry::{ObjectKey, Record};
use coracle_schema::time::Time;

use super::spec::Spec;
use crate::runtime::{Context, Notice};

/// A stretch of a container's life that a script can make last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Starting,
    Running,
    Stopping,
    BackingOff,
}

/// A container's name (none for the whole Pod), which of its runs it is, and a stage of that run.
pub type Moment = (String, i32, Stage);

/// When stages began. A status tells that only to the second, and for some stages not at all.
pub type Marks = BTreeMap<Moment, Time>;

/// What a kubelet has to say about a Pod, and about which of its containers.
#[derive(Clone)]
pub struct Report {
    is_warning: bool,
    field_path: String,
    reason: Cow<'static, str>,
    message: String,
}

impl Report {
    pub fn notice<'a>(&'a self, node: &'a str) -> Notice<'a> {
        let notice = if self.is_warning { Notice::warning } else { Notice::normal };
        notice("kubelet", &self.reason, self.message.clone()).from_host(node).about(&self.field_path)
    }
}

pub struct Turn<'a> {
    pub context: &'a Context,
    pub pod: &'a Record,
    pub spec: &'a Spec,
    pub now: Time,
    earlier: Marks,
    pub marks: Marks,
    /// When the Pod next needs a look, if nothing changes.
    pub wake: Option<Time>,
    /// The objects whose change the Pod waits for.
    pub awaited: Vec<ObjectKey>,
    pub reports: Vec<Report>,
}

impl<'a> Turn<'a> {
    pub fn new(context: &'a Context, pod: &'a Record, spec: &'a Spec, earlier: Marks) -> Self {
        let (marks, awaited, reports) = Default::default();
        Self { context, pod, spec, now: context.now(), earlier, marks, wake: None, awaited, reports }
    }

    /// The time as a status shows it.
    pub fn stamp(&self) -> Option<Time> {
        Some(self.now.trunc_subsecs(0))
    }

    /// Notes that a stage begins now.
    pub fn begin(&mut self, moment: Moment) {
        self.marks.insert(moment, self.now);
    }

    pub fn has_begun(&self, moment: &Moment) -> bool {
        self.earlier.contains_key(moment)
    }

    /// When a stage began: as it was noted, or else as the status shows, or else now.
    pub fn since(&mut self, moment: Moment, shown: Option<Time>) -> Time {
        let known = self.earlier.get(&moment).copied().or(shown);
        *self.marks.entry(moment).or_insert(known.unwrap_or(self.now))
    }

    /// Whether a length of time has passed. If not, the Pod gets another look when it has.
    pub fn has_passed(&mut self, since: Time, length: TimeDelta) -> bool {
        let Some(due) = since.checked_add_signed(length) else { return false };
        if due > self.now {
            self.wake = Some(self.wake.map_or(due, |sooner| sooner.min(due)));
        }
        due <= self.now
    }

    pub fn tell(&mut self, field_path: String, reason: &'static str, message: String) {
        self.reports.push(Report { is_warning: false, field_path, reason: reason.into(), message });
    }

    pub fn warn(&mut self, field_path: String, reason: impl Into<Cow<'static, str>>, message: String) {
        self.reports.push(Report { is_warning: true, field_path, reason: reason.into(), message });
    }
}
