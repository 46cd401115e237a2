//! One client, which makes random calls, each on any replica.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::thread;

use anyhow::{Result, bail};
use fastrand::Rng;
use http::StatusCode;

use super::history::{Call, Moment, Value, Write};
use super::{BACK_OFF, Bug, Workload};
use crate::config_maps::{Answer, ConfigMaps, Revision};

/// The clients work on this many objects at a time.
const OBJECTS: usize = 3;
/// After so many calls they go on to new ones, since the check's cost grows quickly with one object's calls.
const CALLS_PER_SET: usize = 300;
/// What a server says of a failed write that it cannot rule out.
const IN_DOUBT: &str = "may or may not";

pub struct Caller<'a> {
    workload: &'a Workload,
    rng: Rng,
    /// The connection to each replica, with the URL that it was made to.
    connections: HashMap<usize, (String, ConfigMaps)>,
    /// What this client last saw in each object.
    seen: HashMap<String, (Value, Revision)>,
    /// After a failure it only reads, until it has an answer. Each write in doubt doubles the check's work.
    is_wary: bool,
}

impl<'a> Caller<'a> {
    pub fn new(workload: &'a Workload, rng: Rng) -> Self {
        Self { workload, rng, connections: HashMap::new(), seen: HashMap::new(), is_wary: false }
    }

    pub fn run(mut self) -> Result<()> {
        while !self.workload.calls_ended.load(Ordering::Relaxed) {
            self.is_wary = !self.call()?;
            if self.is_wary {
                thread::sleep(BACK_OFF);
            }
        }
        Ok(())
    }

    /// Makes one call, and says whether it was answered.
    fn call(&mut self) -> Result<bool> {
        let Some((replica, server)) = self.workload.pick(&mut self.rng) else { return Ok(false) };
        if self.connections.get(&replica).is_none_or(|(url, _)| *url != server.url) {
            self.connections.insert(replica, (server.url.clone(), ConfigMaps::at(&server)?));
        }
        let (set, began) = {
            let history = &mut self.workload.lock().history;
            (history.answered() / CALLS_PER_SET, history.tick())
        };
        let name = format!("set-{set}-{}", self.rng.usize(..OBJECTS));
        let write = self.choose(&name, began);
        let answer = self.send(&self.connections[&replica].1, &name, write);
        let call = match (answer, write) {
            (Ok(answer), _) if !answer.status.is_server_error() => self.understand(&answer, &name, write)?,
            // The check thus holds a server to its word that a write was not made.
            (Ok(answer), _) if !answer.body.contains(IN_DOUBT) => return Ok(false),
            (_, None) => return Ok(false),
            (_, Some(write)) => Call::Unanswered(write),
        };
        self.workload.lock().history.record(&name, call, began);
        self.workload.changed.notify_all();
        Ok(!matches!(call, Call::Unanswered(_)))
    }

    /// A write, or else a read. The moment at which it begins serves as its value.
    fn choose(&mut self, name: &str, new: Moment) -> Option<Write> {
        match (self.rng.u8(..10), self.seen.get(name)) {
            _ if self.is_wary => None,
            (0..2, Some(&(old, _))) => Some(Write::Swap(old, new)),
            (2, _) => Some(Write::Replace(new)),
            (3..5, _) => Some(Write::Create(new)),
            (5, _) => Some(Write::Delete),
            _ => None,
        }
    }

    fn send(&self, server: &ConfigMaps, name: &str, write: Option<Write>) -> Result<Answer> {
        let bug = self.workload.bug;
        match write {
            None => server.get(name),
            Some(Write::Create(new)) => server.create(name, &new.to_string()),
            Some(Write::Replace(new)) if bug == Some(Bug::LostWrite) => {
                server.pretend_to_replace(name, &new.to_string())
            }
            Some(Write::Replace(new)) => server.replace(name, &new.to_string(), None),
            Some(Write::Swap(_, new)) => {
                let revision = self.seen.get(name).filter(|_| bug != Some(Bug::IgnoredPrecondition));
                server.replace(name, &new.to_string(), revision.map(|(_, revision)| *revision))
            }
            Some(Write::Delete) => server.delete(name),
        }
    }

    fn understand(&mut self, answer: &Answer, name: &str, write: Option<Write>) -> Result<Call> {
        match (answer.status, write) {
            (_, None) if self.workload.bug == Some(Bug::StaleRead) && self.seen.contains_key(name) => {
                Ok(Call::Read(Some(self.seen[name].0)))
            }
            (StatusCode::NOT_FOUND, None) => Ok(Call::Read(None)),
            (StatusCode::NOT_FOUND | StatusCode::CONFLICT, Some(write)) => Ok(Call::Refused(write)),
            (StatusCode::OK, Some(Write::Delete)) => Ok(Call::Made(Write::Delete)),
            (StatusCode::OK | StatusCode::CREATED, _) => {
                let register = answer.register()?;
                let (value, revision) = (register.data.text.parse()?, register.metadata.revision()?);
                self.seen.insert(name.into(), (value, revision));
                self.workload.lock().history.saw(revision, name, value);
                Ok(write.map_or(Call::Read(Some(value)), Call::Made))
            }
            (status, _) => bail!("{write:?} on {name} was answered with {status}: {}", answer.body),
        }
    }
}
