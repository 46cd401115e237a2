//! Clients and watchers that work on a few objects at once, while servers come and go, and the check of what they saw.
//!
//! The calls on each object must be linearizable, as `todc-utils` decides. Each watcher must get every change, once
//! and in order.

mod calls;
mod history;
mod watchers;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use fastrand::Rng;

use self::calls::Caller;
use self::history::History;
use self::watchers::Watcher;
use crate::Endpoint;
use crate::config_maps::ConfigMaps;

const CALLERS: u64 = 6;
const WATCHERS: u64 = 3;
/// The longest that a cluster may take to recover and answer some more calls.
const RECOVERY: Duration = Duration::from_secs(90);
/// The pause after a failure, which keeps clients from flooding a server that is recovering.
const BACK_OFF: Duration = Duration::from_millis(20);
/// The object whose creation tells the watchers that nothing more will come.
const LAST: &str = "last";

/// A fault between the clients and the servers, with which the servers seem to have a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    /// A read gets what its client saw last, as from a replica that does not catch up.
    StaleRead,
    /// An update's resourceVersion is not checked.
    IgnoredPrecondition,
    /// An update is acknowledged and not stored.
    LostWrite,
    /// A watcher misses an event.
    MissedEvent,
    /// A watcher gets an event twice.
    RepeatedEvent,
    /// A watcher gets two events in the wrong order.
    SwappedEvents,
}

/// The clients of a run, as the test that injects faults steers them.
pub struct Workload {
    bug: Option<Bug>,
    state: Mutex<State>,
    changed: Condvar,
    calls_ended: AtomicBool,
    /// Set once nothing more is to be waited for.
    ended: AtomicBool,
}

struct State {
    /// Each replica, while it runs.
    servers: Vec<Option<Endpoint>>,
    history: History,
}

/// Runs clients on the servers for as long as `faults` takes, and then checks what they saw. It gives a summary.
pub fn check(
    servers: Vec<Endpoint>,
    seed: u64,
    bug: Option<Bug>,
    faults: impl FnOnce(&Workload) -> Result<()>,
) -> Result<String> {
    let state = Mutex::new(State { servers: servers.into_iter().map(Some).collect(), history: History::default() });
    let workload = &Workload { bug, state, changed: Condvar::new(), calls_ended: false.into(), ended: false.into() };
    let rng = |number: u64| Rng::with_seed(seed << 8 | number);
    let spans = thread::scope(|scope| {
        let watch = |number| scope.spawn(move || Watcher::new(workload, rng(CALLERS + number)).run());
        let watchers: Vec<_> = (0..WATCHERS).map(watch).collect();
        let call = |number| scope.spawn(move || Caller::new(workload, rng(number)).run());
        let callers: Vec<_> = (0..CALLERS).map(call).collect();
        let faulted = faults(workload);
        workload.calls_ended.store(true, Ordering::Relaxed);
        let called = callers.into_iter().map(join).fold(Ok(()), Result::and);
        let finished = called.and(faulted).and_then(|()| workload.write_last());
        workload.ended.store(finished.is_err(), Ordering::Relaxed);
        let spans: Vec<_> = watchers.into_iter().map(join).collect();
        finished.and(spans.into_iter().collect::<Result<Vec<_>>>())
    })?;
    let history = &workload.lock().history;
    history.check_calls()?;
    let spans = spans.into_iter().flatten().collect::<Vec<_>>();
    let events = watchers::check(&spans, history.writes())?;
    Ok(format!("{}, and {events} events in {} watches", history.summary(), spans.len()))
}

impl Workload {
    /// Waits until so many more calls have been answered.
    pub fn wait_for_calls(&self, count: usize) -> Result<()> {
        let state = self.lock();
        let goal = state.history.answered() + count;
        let waited = self.changed.wait_timeout_while(state, RECOVERY, |state| state.history.answered() < goal);
        ensure!(waited.is_ok_and(|(_, wait)| !wait.timed_out()), "the servers stopped answering");
        Ok(())
    }

    /// Says where a replica now is, or that it is about to be killed. Calls that are under way go on.
    pub fn set_server(&self, replica: usize, endpoint: Option<&Endpoint>) {
        self.lock().servers[replica] = endpoint.cloned();
    }

    /// Any server that runs, and its place among the replicas.
    fn pick(&self, rng: &mut Rng) -> Option<(usize, Endpoint)> {
        let state = self.lock();
        let running = state.servers.iter().enumerate().filter_map(|(place, server)| Some((place, server.as_ref()?)));
        rng.choice(running.collect::<Vec<_>>()).map(|(place, server)| (place, server.clone()))
    }

    fn write_last(&self) -> Result<()> {
        let (_, server) = self.pick(&mut Rng::with_seed(0)).ok_or_else(|| anyhow!("no server runs at the end"))?;
        let answer = ConfigMaps::at(&server)?.create(LAST, "0")?;
        ensure!(answer.status.is_success(), "the last write failed: {}", answer.body);
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn join<T>(thread: thread::ScopedJoinHandle<'_, Result<T>>) -> Result<T> {
    thread.join().map_err(|_| anyhow!("a client panicked"))?
}
