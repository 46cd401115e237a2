//! Seeded random histories, checked against a model that keeps a full copy of every revision.

use std::collections::{BTreeMap, BTreeSet};

use coracle_storage::{Change, Error, KeyRange, Outcome, Revision, Watcher};
use fastrand::Rng;

use crate::support::{Backend, Fixture, Memo, Store, Txn, connect, keep_changes, ready, show};

on_every_backend!(random_histories_match_the_model);

const KEPT_CHANGES: usize = 40;

async fn random_histories_match_the_model(backend: Backend) {
    let seeds = match backend {
        Backend::Memory => 0..40,
        Backend::Disk => 40..44,
        Backend::Etcd => 44..48,
    };
    for seed in seeds {
        println!("seed {seed}");
        let fixture = backend.start_with(keep_changes(KEPT_CHANGES));
        let mut run = Run { rng: Rng::with_seed(seed), fixture, model: Model::new(), watches: Vec::new() };
        for _ in 0..600 {
            match run.rng.u8(..100) {
                0..45 => run.commit().await,
                45..70 => run.read(),
                70..80 => run.start_watch(),
                80..97 => run.poll_watch(),
                97..99 => run.compact(),
                _ => run.restart().await,
            }
        }
    }
}

#[derive(Clone)]
struct Stored {
    value: u32,
    created: Revision,
    modified: Revision,
    version: i64,
}

struct Model {
    /// The contents at each revision, from 0.
    states: Vec<BTreeMap<Vec<u8>, Stored>>,
    /// Which revision changed which key, in order.
    log: Vec<(Revision, Vec<u8>)>,
    oldest: Revision,
}

impl Model {
    fn new() -> Self {
        Self { states: vec![BTreeMap::new(); 2], log: Vec::new(), oldest: 0 }
    }

    fn revision(&self) -> Revision {
        self.states.len() as Revision - 1
    }

    fn show(&self, revision: Revision, key: &[u8]) -> Option<String> {
        let Stored { value, created, modified, version } = self.states[revision as usize].get(key)?;
        Some(format!("{}={value} {created}/{modified}/{version}", key.escape_ascii()))
    }

    fn readable(&self, requested: Revision) -> Result<(), Error> {
        let (oldest, current) = (self.oldest, self.revision());
        match requested {
            _ if requested < oldest => Err(Error::Compacted { requested, oldest }),
            _ if requested > current => Err(Error::FutureRevision { requested, current }),
            _ => Ok(()),
        }
    }

    /// Puts each value, and deletes each key without one.
    fn write(&mut self, operations: Vec<(Vec<u8>, Option<u32>)>) {
        let modified = self.revision() + 1;
        let mut state = self.states.last().unwrap().clone();
        for (key, value) in operations {
            let old = state.remove(&key);
            if old.is_some() || value.is_some() {
                self.log.push((modified, key.clone()));
            }
            let (created, version) = old.map_or((modified, 1), |old| (old.created, old.version + 1));
            state.extend(value.map(|value| (key, Stored { value, created, modified, version })));
        }
        if self.log.last().is_some_and(|(revision, _)| *revision == modified) {
            self.states.push(state);
        }
        if let Some((dropped, _)) = self.log.iter().nth_back(KEPT_CHANGES) {
            self.oldest = self.oldest.max(*dropped);
        }
    }
}

type KeyTest = Box<dyn Fn(&[u8]) -> bool>;

/// A range, and what it means, said without its bounds.
struct Span {
    range: KeyRange,
    holds: KeyTest,
}

struct Watch {
    watcher: Watcher<Memo>,
    span: Span,
    seen: Revision,
}

struct Run {
    rng: Rng,
    fixture: Fixture,
    model: Model,
    watches: Vec<Watch>,
}

impl Run {
    /// Short keys over few bytes, so that they collide, nest and meet both ends of the byte order.
    fn key(&mut self) -> Vec<u8> {
        (0..self.rng.usize(..=3)).map(|_| self.rng.choice([0, b'a', b'b', 0xff]).unwrap()).collect()
    }

    fn span(&mut self) -> Span {
        let (key, start) = (self.key(), self.key());
        let (range, holds): (_, KeyTest) = match self.rng.u8(..5) {
            0 => (KeyRange::all(), Box::new(|_| true)),
            1 => (KeyRange::single(key.clone()), Box::new(move |other| other == key)),
            _ => (KeyRange::prefix(key.clone()), Box::new(move |other| other.starts_with(&key))),
        };
        if self.rng.u8(..3) > 0 {
            return Span { range, holds };
        }
        Span { range: range.starting_at(start.clone()), holds: Box::new(move |key| holds(key) && *key >= *start) }
    }

    fn nearby_revision(&mut self) -> Revision {
        self.rng.i64(self.model.oldest - 2..=self.model.revision() + 2)
    }

    async fn commit(&mut self) {
        let mut txn = Txn::new();
        let mut failed = None;
        for _ in 0..self.rng.u8(..3) {
            let key = self.key();
            let actual = self.model.states.last().unwrap().get(&key).map_or(0, |stored| stored.modified);
            let wanted = self.rng.choice([actual, actual, actual, actual + 1, 0]).unwrap();
            failed = failed.or((wanted != actual).then(|| key.clone()));
            txn = txn.when_revision(key, wanted);
        }
        let mut keys = Vec::from_iter((0..self.rng.u8(..4)).map(|_| self.key()).collect::<BTreeSet<_>>());
        self.rng.shuffle(&mut keys);
        let operations: Vec<_> = keys.into_iter().map(|key| (key, self.rng.u32(..900).checked_sub(300))).collect();
        for (key, value) in operations.clone() {
            txn = match value {
                Some(value) => txn.put(key, value.to_string()),
                None => txn.delete(key),
            };
        }

        match self.fixture.commit(txn).await.unwrap() {
            Outcome::Failed { key } => assert_eq!(Some(key.to_vec()), failed),
            Outcome::Committed { revision, written } => {
                self.model.write(operations.clone());
                assert_eq!((revision, failed), (self.model.revision(), None));
                let expected: Vec<_> = operations.iter().flat_map(|(key, _)| self.model.show(revision, key)).collect();
                assert_eq!(Vec::from_iter(written.iter().map(|entry| show(entry))), expected);
            }
        }
    }

    fn read(&mut self) {
        let (key, span, revision) = (self.key(), self.span(), self.nearby_revision());
        assert_eq!(self.fixture.get(&key).map(|entry| show(&entry)), self.model.show(self.model.revision(), &key));
        assert_eq!(span.range.contains(&key), (span.holds)(&key), "{key:?} in {:?}", span.range);

        let actual = self.fixture.snapshot_at(revision, &span.range);
        let actual = actual.map(|past| (past.revision(), past.range(&span.range).map(|entry| show(entry)).collect()));
        let expected = self.model.readable(revision).map(|()| {
            let keys = self.model.states[revision as usize].keys().filter(|key| (span.holds)(key));
            (revision, Vec::from_iter(keys.flat_map(|key| self.model.show(revision, key))))
        });
        assert_eq!(actual, expected, "{:?}", span.range);
    }

    fn compact(&mut self) {
        let revision = self.nearby_revision();
        let expected = self.model.readable(revision);
        assert_eq!(self.fixture.compact(revision), expected);
        self.model.oldest = expected.map_or(self.model.oldest, |()| revision);
    }

    fn start_watch(&mut self) {
        let (span, after) = (self.span(), self.nearby_revision());
        let started = self.fixture.watch(span.range.clone(), after);
        assert_eq!(started.as_ref().err(), self.model.readable(after.min(self.model.revision())).as_ref().err());
        if let Ok(watcher) = started {
            // It is drained at once, as the model does not follow a backlog through compaction.
            let mut watch = Watch { watcher, span, seen: after };
            watch.check(&self.model);
            self.watches.push(watch);
        }
    }

    fn poll_watch(&mut self) {
        if let Some(index) = self.rng.choice(0..self.watches.len()) {
            self.watches[index].check(&self.model);
            if self.rng.u8(..5) == 0 {
                self.watches.swap_remove(index);
            }
        }
    }

    async fn restart(&mut self) {
        if self.fixture.folder.is_none() && self.fixture.etcd.is_none() {
            return;
        }
        self.watches.drain(..).for_each(|mut watch| watch.check(&self.model));
        self.fixture.close().await;
        self.fixture.store = match &self.fixture {
            Fixture { folder: Some(folder), .. } => Store::open(folder.path(), keep_changes(KEPT_CHANGES)).unwrap(),
            Fixture { etcd, .. } => connect(etcd.as_ref().unwrap(), keep_changes(KEPT_CHANGES)).await,
        };
        self.model.oldest = self.model.log.last().map_or(0, |(revision, _)| *revision);
    }
}

impl Watch {
    fn check(&mut self, model: &Model) {
        let expected: Vec<_> = (model.log.iter())
            .filter(|(revision, key)| *revision > self.seen && (self.span.holds)(key))
            .map(|(revision, key)| (*revision, [revision - 1, *revision].map(|at| model.show(at, key))))
            .collect();
        self.seen = self.seen.max(model.revision());
        assert_eq!(self.watcher.progress(), expected.first().map_or(self.seen, |(revision, _)| revision - 1));

        let describe = |it: Change<Memo>| (it.revision, [it.previous, it.current].map(|at| at.as_deref().map(show)));
        let actual: Vec<_> = ready(&mut self.watcher).into_iter().flatten().map(describe).collect();
        assert_eq!((actual, self.watcher.progress()), (expected, self.seen), "{:?}", self.span.range);
    }
}
