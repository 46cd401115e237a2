//! What was asked and answered, in the order of real time, and what a register allows.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use todc_utils::specifications::Specification;
use todc_utils::{Action, WGLChecker};

use crate::config_maps::Revision;

/// What a write stores. No two writes store the same.
pub type Value = usize;

#[derive(Clone, Copy, Debug)]
pub enum Write {
    Create(Value),
    Replace(Value),
    /// Replaces one value with another, by its resourceVersion.
    Swap(Value, Value),
    Delete,
}

/// A call with its outcome.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Read(Option<Value>),
    Made(Write),
    /// Refused with 404 or 409.
    Refused(Write),
    /// It happens at any later time, or never.
    Unanswered(Write),
}

struct Register;

impl Specification for Register {
    type State = Option<Value>;
    type Operation = Call;

    fn init() -> Option<Value> {
        None
    }

    fn apply(call: &Call, &held: &Option<Value>) -> (bool, Option<Value>) {
        let after = |write| match write {
            Write::Create(new) => held.is_none().then_some(Some(new)),
            Write::Replace(new) => held.map(|_| Some(new)),
            Write::Swap(old, new) => (held == Some(old)).then_some(Some(new)),
            Write::Delete => held.map(|_| None),
        };
        match *call {
            Call::Read(seen) => (seen == held, held),
            Call::Made(write) => after(write).map_or((false, held), |after| (true, after)),
            Call::Refused(write) => (after(write).is_none(), held),
            // To happen after everything else is as good as never.
            Call::Unanswered(write) => (true, after(write).unwrap_or(held)),
        }
    }
}

/// A place in the order in which calls began and ended.
pub type Moment = usize;
/// The object and the value that each revision is known to have written.
pub type Writes = BTreeMap<Revision, (String, Value)>;

#[derive(Default)]
pub struct History {
    now: Moment,
    /// Each object's calls, with their beginnings and ends.
    calls: BTreeMap<String, Vec<(Call, [Moment; 2])>>,
    answered: usize,
    writes: Writes,
    /// The first sight of a revision with two contents.
    given_twice: Option<Revision>,
}

impl History {
    pub fn tick(&mut self) -> Moment {
        self.now += 1;
        self.now
    }

    pub fn record(&mut self, name: &str, call: Call, began: Moment) {
        let is_answered = !matches!(call, Call::Unanswered(_));
        let ended = if is_answered { self.tick() } else { Moment::MAX };
        self.calls.entry(name.into()).or_default().push((call, [began, ended]));
        self.answered += usize::from(is_answered);
    }

    pub fn saw(&mut self, revision: Revision, name: &str, value: Value) {
        let written = (name.to_owned(), value);
        if *self.writes.entry(revision).or_insert_with(|| written.clone()) != written {
            self.given_twice.get_or_insert(revision);
        }
    }

    pub fn answered(&self) -> usize {
        self.answered
    }

    pub fn writes(&self) -> &Writes {
        &self.writes
    }

    pub fn summary(&self) -> String {
        let unanswered = self.calls.values().map(Vec::len).sum::<usize>() - self.answered;
        format!("{} calls answered and {unanswered} not, on {} objects", self.answered, self.calls.len())
    }

    /// Objects are checked one by one, since a history is linearizable if that of each object is.
    pub fn check_calls(&self) -> Result<()> {
        for (name, calls) in &self.calls {
            let ends = calls.iter().enumerate().flat_map(|(process, &(call, [began, ended]))| {
                [(began, (process, Action::Call(call))), (ended, (process, Action::Response(call)))]
            });
            let mut actions: Vec<_> = ends.collect();
            actions.sort_by_key(|(moment, _)| *moment);
            let history = todc_utils::History::from_actions(actions.into_iter().map(|(_, action)| action).collect());
            ensure!(WGLChecker::<Register>::is_linearizable(history), "{name} is not linearizable: {calls:?}");
        }
        ensure!(self.given_twice.is_none(), "a revision was given twice: {:?}", self.given_twice);
        Ok(())
    }
}
