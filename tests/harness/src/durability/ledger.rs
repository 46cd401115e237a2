//! Concurrent writers, and the record of what a server may hold after them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc;
use std::thread;

use anyhow::{Result, anyhow, bail, ensure};
use fastrand::Rng;
use http::StatusCode;
use serde_json::json;

use crate::config_maps::{Answer, ConfigMaps, Revision};
use crate::{Client, Endpoint};

const WRITERS: usize = 4;
const OBJECTS_EACH: usize = 4;
/// Values of one record, of a few, and of a great many.
const SIZES: [usize; 12] = [20, 20, 20, 20, 2_000, 2_000, 2_000, 2_000, 10_000, 10_000, 60_000, 300_000];
/// A server that takes so many writes on a full disk is not storing them.
const MOST_WRITES_WHEN_FULL: usize = 20_000;

/// A text that is made of its serial number, over and over.
#[derive(Clone, Copy, Debug)]
struct Content {
    serial: u64,
    length: usize,
}

impl Content {
    fn text(self) -> String {
        format!("{:019} ", self.serial).repeat(self.length / 20)
    }
}

/// What an object may hold: nothing, or a content, at a revision if that is known.
type Version = Option<(Content, Option<Revision>)>;

/// Each object has one writer, so the order of its writes is known.
struct Writer {
    rng: Rng,
    /// Each object's last acknowledged version, and those that were tried since.
    objects: Vec<(String, Vec<Version>)>,
}

/// What became of one write.
enum Outcome {
    /// With its revision, which a deletion does not show.
    Acknowledged(Option<Revision>),
    Refused(Answer),
    Unanswered(anyhow::Error),
}

/// The outcomes of writes, as they come.
type Outcomes<'a> = &'a mut dyn Iterator<Item = Outcome>;

pub struct Ledger {
    writers: Vec<Writer>,
    /// The latest revision that any client has seen.
    latest: Revision,
    acknowledged: usize,
}

impl Ledger {
    pub fn new(rng: &mut Rng) -> Self {
        let objects = |writer| (0..OBJECTS_EACH).map(|object| (format!("w{writer}-{object}"), vec![None])).collect();
        let writers = (0..WRITERS).map(|writer| Writer { rng: rng.fork(), objects: objects(writer) }).collect();
        Self { writers, latest: 0, acknowledged: 0 }
    }

    pub fn acknowledged(&self) -> usize {
        self.acknowledged
    }

    /// Requires that the server holds a version of each object that it may, and takes that one as acknowledged.
    pub fn verify(&mut self, server: &Endpoint) -> Result<()> {
        let (revision, held) = ConfigMaps::at(server)?.list()?;
        ensure!(revision >= self.latest, "the server is at revision {revision}, after {} was seen", self.latest);
        self.latest = revision;
        let held = held.iter().map(|(name, it)| Ok((name, (&it.data.text, it.metadata.revision()?))));
        let held = held.collect::<Result<BTreeMap<_, _>>>()?;
        for (name, allowed) in self.writers.iter_mut().flat_map(|writer| &mut writer.objects) {
            let found = held.get(name);
            let is_found = |version: &Version| match (version, found) {
                (Some((content, at)), Some((text, revision))) => {
                    at.is_none_or(|at| at == *revision) && content.text() == **text
                }
                (version, found) => version.is_none() && found.is_none(),
            };
            let Some(place) = allowed.iter().position(is_found) else {
                let found = found.map(|(text, revision)| (text.get(..20), text.len(), revision));
                bail!("{name} holds {found:?}, and may hold only one of {allowed:?}");
            };
            // A refused write that is not there now may still be found after a crash.
            allowed.drain(..place);
        }
        Ok(())
    }

    /// Makes some writes, which must all succeed.
    pub fn write_some(&mut self, server: &Endpoint, count: usize) -> Result<()> {
        self.write_during(server, |outcomes| succeed(outcomes, count))
    }

    /// Ends the server after some writes, while more are under way.
    pub fn write_until_gone(&mut self, server: &Endpoint, count: usize, end: impl FnOnce()) -> Result<()> {
        self.write_during(server, |outcomes| succeed(outcomes, count).map(|()| end()))
    }

    /// Fills the disk after some writes, and goes on until each writer has been refused.
    pub fn write_until_refused<T>(
        &mut self,
        server: &Endpoint,
        count: usize,
        fill: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        const PADDING: &str = "/api/v1/namespaces/kube-public/configmaps";
        let padding = json!({"metadata": {"generateName": "pad-"}, "data": {"a": "a".repeat(500_000)}});
        let client = Client::new(server)?;
        client.call("DELETE", PADDING, None)?;
        self.write_during(server, |outcomes| {
            succeed(outcomes, count)?;
            let ballast = fill()?;
            let mut taken = 0;
            for outcome in outcomes {
                match outcome {
                    Outcome::Acknowledged(_) => taken += 1,
                    Outcome::Refused(Answer { status, body }) => ensure!(status.is_server_error(), "{status}: {body}"),
                    Outcome::Unanswered(error) => return Err(error.context("a write on a full disk got no answer")),
                }
                if taken % 50 == 49 {
                    // The writers only replace objects, which can go on for ever in the room that the database has.
                    _ = client.call("POST", PADDING, Some(&padding));
                }
                ensure!(taken < MOST_WRITES_WHEN_FULL, "the server takes writes on a full disk");
            }
            Ok(ballast)
        })
    }

    /// Writes for as long as `steer` runs. A writer stops at its first failure.
    fn write_during<T>(&mut self, server: &Endpoint, steer: impl FnOnce(Outcomes<'_>) -> Result<T>) -> Result<T> {
        let (steered, written) = thread::scope(|scope| {
            let (report, outcomes) = mpsc::channel();
            let writers = self.writers.iter_mut().map(|writer| {
                let report = report.clone();
                scope.spawn(move || writer.run(server, &report))
            });
            let writers: Vec<_> = writers.collect();
            drop(report);
            let steered = steer(&mut outcomes.into_iter());
            let written = writers.into_iter().map(|writer| writer.join().map_err(|_| anyhow!("a writer panicked"))?);
            (steered, written.collect::<Vec<_>>())
        });
        let mut given = BTreeSet::new();
        for revision in written.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            let is_new = revision.is_none_or(|revision| revision > self.latest && given.insert(revision));
            ensure!(is_new, "the revision {revision:?} was given twice");
            self.acknowledged += 1;
        }
        self.latest = given.pop_last().unwrap_or(self.latest);
        steered
    }
}

fn succeed(outcomes: Outcomes<'_>, count: usize) -> Result<()> {
    (0..count).try_for_each(|_| match outcomes.next() {
        Some(Outcome::Acknowledged(_)) => Ok(()),
        Some(Outcome::Refused(Answer { status, body })) => bail!("a write was refused with {status}: {body}"),
        Some(Outcome::Unanswered(error)) => Err(error),
        None => bail!("the writers stopped"),
    })
}

impl Writer {
    /// Writes until one write fails or nobody listens, and gives the revisions that were acknowledged.
    fn run(&mut self, server: &Endpoint, report: &mpsc::Sender<Outcome>) -> Result<Vec<Option<Revision>>> {
        let (server, mut acknowledged) = (ConfigMaps::at(server)?, Vec::new());
        loop {
            let outcome = self.write(&server)?;
            let revision = if let Outcome::Acknowledged(revision) = outcome { Some(revision) } else { None };
            acknowledged.extend(revision);
            if report.send(outcome).is_err() || revision.is_none() {
                return Ok(acknowledged);
            }
        }
    }

    fn write(&mut self, server: &ConfigMaps) -> Result<Outcome> {
        let (name, allowed) = &mut self.objects[self.rng.usize(..OBJECTS_EACH)];
        let content = Content { serial: self.rng.u64(..1 << 60), length: SIZES[self.rng.usize(..SIZES.len())] };
        let (content, answer) = match allowed.first() {
            Some(Some(_)) if self.rng.u8(..6) == 0 => (None, server.delete(name)),
            Some(Some(_)) => (Some(content), server.replace(name, &content.text(), None)),
            _ => (Some(content), server.create(name, &content.text())),
        };
        allowed.push(content.map(|content| (content, None)));
        match answer {
            Ok(answer) if matches!(answer.status, StatusCode::OK | StatusCode::CREATED) => {
                let revision = content.map(|_| answer.register()?.metadata.revision()).transpose()?;
                *allowed = vec![content.map(|content| (content, revision))];
                Ok(Outcome::Acknowledged(revision))
            }
            Ok(answer) => Ok(Outcome::Refused(answer)),
            Err(error) => Ok(Outcome::Unanswered(error)),
        }
    }
}
