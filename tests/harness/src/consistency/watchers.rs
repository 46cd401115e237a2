//! Watchers that resume on any replica, as an informer does, and the check of their events.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use serde::Deserialize;
use serde_json::Value as Json;

use super::history::{Value, Writes};
use super::{BACK_OFF, Bug, LAST, RECOVERY, Workload};
use crate::config_maps::{ConfigMaps, Register, Revision};

/// A watcher moves to another replica after at most so many events.
const LONGEST_STAY: usize = 200;

/// A list, and the events that followed it until the watcher had to list again.
pub struct Span {
    listed_at: Revision,
    listed: BTreeMap<String, Value>,
    events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Event {
    revision: Revision,
    kind: Kind,
    name: String,
    value: Value,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "UPPERCASE")]
enum Kind {
    Added,
    Modified,
    Deleted,
    Error,
}

pub struct Watcher<'a> {
    workload: &'a Workload,
    rng: Rng,
    spans: Vec<Span>,
    must_list: bool,
}

impl<'a> Watcher<'a> {
    pub fn new(workload: &'a Workload, rng: Rng) -> Self {
        Self { workload, rng, spans: Vec::new(), must_list: true }
    }

    pub fn run(mut self) -> Result<Vec<Span>> {
        let mut last_success = Instant::now();
        while !self.spans.last().is_some_and(Span::has_last) && !self.workload.ended.load(Ordering::Relaxed) {
            match self.visit() {
                Ok(()) => last_success = Instant::now(),
                Err(error) if last_success.elapsed() > RECOVERY => return Err(error.context("a watcher is stuck")),
                Err(_) => thread::sleep(BACK_OFF),
            }
        }
        if let Some(Span { events, .. }) = self.spans.iter_mut().max_by_key(|span| span.events.len()) {
            let middle = events.len() / 2;
            match self.workload.bug {
                Some(Bug::MissedEvent) => _ = events.remove(middle),
                Some(Bug::RepeatedEvent) => events.insert(middle, events[middle].clone()),
                Some(Bug::SwappedEvents) => events.swap(middle, middle + 1),
                _ => {}
            }
        }
        Ok(self.spans)
    }

    /// Lists on one replica, or follows it for a while.
    fn visit(&mut self) -> Result<()> {
        let Some((_, server)) = self.workload.pick(&mut self.rng) else { bail!("no server runs") };
        let server = ConfigMaps::at(&server)?;
        let Some(span) = self.spans.last_mut().filter(|_| !self.must_list) else {
            let (listed_at, items) = server.list()?;
            let listed = items.into_iter().map(|(name, item)| Ok((name, item.data.text.parse()?)));
            self.spans.push(Span { listed_at, listed: listed.collect::<Result<_>>()?, events: Vec::new() });
            self.must_list = false;
            return Ok(());
        };
        let mut watch = server.watch(span.end())?;
        for _ in 0..self.rng.usize(1..=LONGEST_STAY) {
            let Some(line) = watch.next_line()? else { bail!("the watch ended") };
            let line: Json = serde_json::from_slice(&line)?;
            let kind = Kind::deserialize(&line["type"])?;
            self.must_list = line["object"]["code"] == 410;
            ensure!(kind != Kind::Error, "the watch failed: {line}");
            let Register { metadata, data } = Register::deserialize(&line["object"])?;
            span.events.push(Event {
                revision: metadata.revision()?,
                kind,
                name: metadata.name,
                value: data.text.parse()?,
            });
            if span.has_last() {
                break;
            }
        }
        Ok(())
    }
}

impl Span {
    fn end(&self) -> Revision {
        self.events.last().map_or(self.listed_at, |event| event.revision)
    }

    fn has_last(&self) -> bool {
        self.listed.contains_key(LAST) || self.events.last().is_some_and(|event| event.name == LAST)
    }

    /// Each event must come later than the one before it, and fit the state that those before it left.
    fn check_sequence(&self) -> Result<()> {
        let revisions = [self.listed_at].into_iter().chain(self.events.iter().map(|event| event.revision));
        let late = revisions.zip(&self.events).find(|(before, event)| event.revision <= *before);
        ensure!(late.is_none(), "a watcher got an event again or late: {late:?}");
        let mut state = self.listed.clone();
        for event in &self.events {
            let fits = match event.kind {
                Kind::Added => state.insert(event.name.clone(), event.value).is_none(),
                Kind::Modified => state.insert(event.name.clone(), event.value).is_some(),
                Kind::Deleted | Kind::Error => state.remove(&event.name) == Some(event.value),
            };
            ensure!(fits, "a watcher missed what led to {event:?}");
        }
        Ok(())
    }
}

/// Checks each span by itself, and against every change that any client or watcher saw. It gives the events' number.
pub fn check(spans: &[Span], writes: &Writes) -> Result<usize> {
    let mut changes: BTreeMap<_, _> =
        writes.iter().map(|(revision, (name, value))| (*revision, (name, *value))).collect();
    for span in spans {
        span.check_sequence()?;
        for event @ Event { revision, name, value, .. } in &span.events {
            let known = *changes.entry(*revision).or_insert((name, *value));
            ensure!(known == (name, *value), "a watcher got {event:?} where another saw {known:?}");
        }
    }
    for span in spans {
        let due = changes.range(span.listed_at + 1..).take_while(|(revision, _)| **revision <= span.end());
        let missed = due.map(|(revision, _)| *revision).zip(&span.events).find(|(due, got)| *due != got.revision);
        ensure!(missed.is_none(), "a watcher missed a revision, and got a later one: {missed:?}");
    }
    Ok(spans.iter().map(|span| span.events.len()).sum())
}
